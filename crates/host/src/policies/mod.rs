//! The policies of a server's tenants, kept where all its hosts find them.

mod comparison;
mod shadow;
mod versions;

use std::collections::BTreeMap;

use serde_json::json;
use tollbar_core::{LOCAL_TENANT, Policy};

use crate::error::{Error, Result};
use crate::host::Host;
use crate::store::Purpose;
use crate::tenant::Tenant;

pub use comparison::ShadowRunner;
pub use shadow::{Difference, DifferenceKind, Shadow, ShadowCounts};
pub use versions::{PolicyVersion, Replacement};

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

    /// Stores its policy, in place of any other, as a new version. One that does not load is refused.
    pub fn set_policy(&self, text: &str) -> Result<()> {
        if self.name() == LOCAL_TENANT {
            return Err(Error::Invalid(
                "the policy of `local` is the file that the server is given".into(),
            ));
        }
        self.note_policy(text, &digest_of(text)?)
    }

    /// Removes its policy, so that it is no longer served. All else that it has stays.
    pub fn remove_policy(&self) -> Result<()> {
        // A write would start a trail under a mistyped name.
        self.policy()?;
        let (author, name) = (self.author.clone(), self.name.clone());
        let removed = self.host.writer.write(&self.name, move |transaction| {
            let sql = "DELETE FROM tollbar_policies WHERE tenant = $1 RETURNING digest";
            let Some(row) = transaction.query(sql, &[])?.pop() else { return Ok(None) };
            let details = json!({ "previous_digest": row.text(0)? });
            let words = format!("Removed the tenant {name}");
            transaction.record_change(&author, "tenant:removed", words, details);
            Ok(Some(()))
        })?;
        removed.ok_or_else(|| self.has_no_policy())
    }

    fn has_no_policy(&self) -> Error {
        Error::NotFound(format!("the tenant `{}` has no stored policy", self.name))
    }
}

/// A policy that does not load has none.
fn digest_of(text: &str) -> Result<String> {
    let policy = Policy::parse(text).map_err(|error| Error::Invalid(error.to_string()))?;
    Ok(policy.settings().policy_digest.clone())
}
