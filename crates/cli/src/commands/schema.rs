//! `tollbar schema`

use tollbar_core::Policy;

use crate::error::Result;
use crate::output;
use crate::status::Status;

pub fn run() -> Result<Status> {
    output::print(&format!("{:#}\n", Policy::schema()))?;
    Ok(Status::Success)
}
