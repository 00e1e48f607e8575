//! Signing in with OpenID Connect.

mod claims;
mod provider;

use tollbar_core::LOCAL_TENANT;

pub(crate) use claims::Claims;
pub(crate) use provider::{Attempt, Provider};

/// Where the provider sends the browser back to.
pub(crate) const CALLBACK: &str = "/sign-in/oidc/callback";

/// An OpenID Connect provider, and what its claims mean. Start from [`Oidc::new`] and set fields.
///
/// A claim's name may be a path into an object, such as `realm_access.roles`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Oidc {
    /// The provider's URL, exactly as its tokens have it.
    pub issuer: String,
    /// The server's id there.
    pub client_id: String,
    /// `None` for a public client.
    pub client_secret: Option<String>,
    /// What is asked for besides `openid`. `email` and `profile` by default.
    pub scopes: Vec<String>,
    /// The claim with a person's name. `email` by default.
    pub name_claim: String,
    /// The claim with their groups. `groups` by default.
    pub groups_claim: String,
    /// The claim that gives their role. That of their groups by default.
    pub role_claim: Option<String>,
    /// The values of that claim which make a reviewer.
    pub reviewers: Vec<String>,
    /// Those which make an admin.
    pub admins: Vec<String>,
    /// Where a sign-in counts.
    pub tenant: OidcTenant,
}

/// Where a sign-in counts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum OidcTenant {
    /// In the tenant with this name.
    Named(String),
    /// In the tenant that this claim names.
    Claim(String),
    /// In all.
    All,
}

impl Oidc {
    /// For the tenant `local`. Nobody has a role yet.
    pub fn new(issuer: String, client_id: String) -> Self {
        Self {
            issuer,
            client_id,
            client_secret: None,
            scopes: vec!["email".into(), "profile".into()],
            name_claim: "email".into(),
            groups_claim: "groups".into(),
            role_claim: None,
            reviewers: Vec::new(),
            admins: Vec::new(),
            tenant: OidcTenant::Named(LOCAL_TENANT.into()),
        }
    }

    fn role_claim(&self) -> &str {
        self.role_claim.as_ref().unwrap_or(&self.groups_claim)
    }
}
