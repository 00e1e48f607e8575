//! The room that a store takes on its disk.

use crate::error::Result;
use crate::host::Host;
use crate::store::Purpose;

impl Host {
    /// How many bytes its tables and indexes take, with the free space within them.
    pub fn size(&self) -> Result<u64> {
        self.0.pool.with(Purpose::Read, |connection| connection.size())
    }

    /// Writes the trail anew, which gives all its free space back to the file system. It needs room
    /// for a copy, and checks wait meanwhile, so they may be denied.
    pub fn compact(&self) -> Result<()> {
        self.0.pool.connect()?.compact()
    }
}
