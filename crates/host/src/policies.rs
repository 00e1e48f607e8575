//! The policies of a server's tenants, kept where all its hosts find them.

use std::collections::BTreeMap;

use tollbar_core::{LOCAL_TENANT, Policy};

use crate::error::{Error, Result};
use crate::host::Host;
use crate::store::Purpose;
use crate::tenant::Tenant;

impl Host {
    /// The digest of each stored policy, by tenant.
    pub fn policies(&self) -> Result<BTreeMap<String, String>> {
        let rows =
            self.0.pool.query(Purpose::Read, "SELECT tenant, digest FROM tollbar_policies", &[])?;
        rows.iter().map(|row| Ok((row.text(0)?.into(), row.text(1)?.into()))).collect()
    }
}

impl Tenant {
    /// The text of its stored policy.
    pub fn policy(&self) -> Result<String> {
        let rows = self.query(
            Purpose::Read,
            "SELECT policy FROM tollbar_policies WHERE tenant = $1",
            &[],
        )?;
        Ok(rows.first().ok_or_else(|| self.has_no_policy())?.text(0)?.into())
    }

    /// Stores its policy, in place of any other. One that does not load is refused.
    pub fn set_policy(&self, text: &str) -> Result<()> {
        if self.name() == LOCAL_TENANT {
            return Err(Error::Invalid(
                "the policy of `local` is the file that the server is given".into(),
            ));
        }
        let policy = Policy::parse(text).map_err(|error| Error::Invalid(error.to_string()))?;
        let sql = "INSERT INTO tollbar_policies VALUES ($1, $2, $3)
            ON CONFLICT (tenant) DO UPDATE SET digest = excluded.digest, policy = excluded.policy";
        let digest = policy.settings().policy_digest.as_str();
        self.query(Purpose::Write, sql, &[digest.into(), text.into()]).map(drop)
    }

    /// Removes its policy, so that it is no longer served. All else that it has stays.
    pub fn remove_policy(&self) -> Result<()> {
        let sql = "DELETE FROM tollbar_policies WHERE tenant = $1 RETURNING tenant";
        let removed = self.query(Purpose::Write, sql, &[])?.pop().map(drop);
        removed.ok_or_else(|| self.has_no_policy())
    }

    fn has_no_policy(&self) -> Error {
        Error::NotFound(format!("the tenant `{}` has no stored policy", self.name))
    }
}
