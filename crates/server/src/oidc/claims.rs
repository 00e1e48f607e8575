//! From what the provider says of a person to their name, role, groups and tenant.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tollbar_host::{Account, Role};

use super::{Oidc, OidcTenant};

/// The standard claims that may hold another name of the same person.
const OTHER_NAMES: [&str; 3] = ["sub", "email", "preferred_username"];

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Claims {
    #[serde(flatten)]
    pub(super) all: Map<String, Value>,
}

impl openidconnect::AdditionalClaims for Claims {}

impl Claims {
    /// A claim's own name may have dots too, as a URL has.
    fn get(&self, name: &str) -> Option<&Value> {
        let mut path = name.split('.');
        let nested =
            || path.next().and_then(|first| path.try_fold(self.all.get(first)?, Value::get));
        self.all.get(name).or_else(nested)
    }

    /// Providers give a list of one as a bare value.
    fn texts(&self, name: &str) -> Vec<String> {
        let text = |value: &Value| match value {
            Value::String(text) => Some(text.trim().to_owned()).filter(|it| !it.is_empty()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        match self.get(name) {
            Some(Value::Array(items)) => items.iter().filter_map(text).collect(),
            value => value.and_then(text).into_iter().collect(),
        }
    }

    fn only(&self, name: &str) -> Result<String, String> {
        match <[String; 1]>::try_from(self.texts(name)) {
            Ok([text]) => Ok(text),
            Err(texts) if texts.is_empty() => Err(format!("the provider gave no `{name}` claim")),
            Err(_) => Err(format!("your `{name}` claim has several values, and must have one")),
        }
    }

    pub(crate) fn subject(&self) -> &str {
        self.all.get("sub").and_then(Value::as_str).unwrap_or_default()
    }

    /// Whether all that `oidc` reads is there.
    pub(super) fn suffice_for(&self, oidc: &Oidc) -> bool {
        let has = |name: &str| self.get(name).is_some();
        [&oidc.name_claim, &oidc.groups_claim, oidc.role_claim()].into_iter().all(has)
            && !matches!(&oidc.tenant, OidcTenant::Claim(name) if !has(name))
    }

    /// The person, or why they may not sign in.
    pub(crate) fn account(&self, oidc: &Oidc) -> Result<Account, String> {
        let is_unverified = self.all.get("email_verified") == Some(&Value::Bool(false));
        if is_unverified && oidc.name_claim == "email" {
            return Err("the provider has not verified your email address".into());
        }
        let name = self.only(&oidc.name_claim)?;
        let (claim, roles) = (oidc.role_claim(), self.texts(oidc.role_claim()));
        let has_one_of = |values: &[String]| values.iter().any(|value| roles.contains(value));
        let role = match () {
            () if has_one_of(&oidc.admins) => Role::Admin,
            () if has_one_of(&oidc.reviewers) => Role::Reviewer,
            () if roles.is_empty() => {
                return Err(format!(
                    "{name} has no role here: the provider gave no `{claim}` claim"
                ));
            }
            () => {
                return Err(format!(
                    "{name} has no role here: nothing in their `{claim}` claim gives one"
                ));
            }
        };
        let tenant = match &oidc.tenant {
            OidcTenant::Named(name) => Some(name.clone()),
            OidcTenant::Claim(claim) => Some(self.only(claim)?),
            OidcTenant::All => None,
        };
        let others = OTHER_NAMES.iter().filter(|claim| !(is_unverified && **claim == "email"));
        let aliases = others.flat_map(|claim| self.texts(claim)).collect();
        Ok(Account { name, aliases, role, groups: self.texts(&oidc.groups_claim), tenant })
    }
}
