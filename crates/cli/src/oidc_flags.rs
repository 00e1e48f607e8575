//! The flags of `tollbar serve` for signing in with OpenID Connect.

use clap::Args;
use tollbar_server::{Oidc, OidcTenant};

#[derive(Args)]
#[command(next_help_heading = "Signing in with OpenID Connect")]
pub struct OidcFlags {
    /// The provider's URL; register BASE_URL/sign-in/oidc/callback there
    #[arg(long, value_name = "URL", requires = "oidc_client_id")]
    oidc_issuer: Option<String>,
    /// The server's id at the provider
    #[arg(long, value_name = "ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,
    /// Its secret, unless it is a public client
    #[arg(long, value_name = "SECRET", env = "TOLLBAR_OIDC_CLIENT_SECRET", hide_env_values = true)]
    oidc_client_secret: Option<String>,
    /// Whoever has this value in the role's claim is a reviewer; repeat it for more
    #[arg(long, value_name = "VALUE", requires = "oidc_issuer")]
    oidc_reviewer: Vec<String>,
    /// Likewise, an admin
    #[arg(long, value_name = "VALUE", requires = "oidc_issuer")]
    oidc_admin: Vec<String>,
    /// What to ask for besides `openid` [default: email,profile]
    #[arg(long, value_name = "SCOPES", requires = "oidc_issuer")]
    oidc_scopes: Option<String>,
    /// The claim with a person's name [default: email]
    #[arg(long, value_name = "CLAIM", requires = "oidc_issuer")]
    oidc_name_claim: Option<String>,
    /// The claim with their groups, such as realm_access.roles [default: groups]
    #[arg(long, value_name = "CLAIM", requires = "oidc_issuer")]
    oidc_groups_claim: Option<String>,
    /// The claim that gives their role [default: that of their groups]
    #[arg(long, value_name = "CLAIM", requires = "oidc_issuer")]
    oidc_role_claim: Option<String>,
    /// Where a sign-in counts [default: local]
    #[arg(long, value_name = "NAME", requires = "oidc_issuer", group = "oidc_place")]
    oidc_tenant: Option<String>,
    /// It counts in the tenant that this claim names
    #[arg(long, value_name = "CLAIM", requires = "oidc_issuer", group = "oidc_place")]
    oidc_tenant_claim: Option<String>,
    /// It counts in all tenants
    #[arg(long, requires = "oidc_issuer", group = "oidc_place")]
    oidc_all_tenants: bool,
}

impl OidcFlags {
    pub fn config(self) -> Option<Oidc> {
        let trimmed = |text: String| text.trim().to_owned();
        let mut oidc = Oidc::new(trimmed(self.oidc_issuer?), trimmed(self.oidc_client_id?));
        oidc.client_secret = self.oidc_client_secret.map(trimmed).filter(|it| !it.is_empty());
        [oidc.reviewers, oidc.admins] =
            [self.oidc_reviewer, self.oidc_admin].map(|all| all.into_iter().map(trimmed).collect());
        if let Some(scopes) = self.oidc_scopes {
            oidc.scopes = scopes.replace(',', " ").split_whitespace().map(String::from).collect();
        }
        oidc.name_claim = self.oidc_name_claim.unwrap_or(oidc.name_claim);
        oidc.groups_claim = self.oidc_groups_claim.unwrap_or(oidc.groups_claim);
        oidc.role_claim = self.oidc_role_claim;
        let all = self.oidc_all_tenants.then_some(OidcTenant::All);
        let named = self.oidc_tenant.map(OidcTenant::Named);
        let claimed = self.oidc_tenant_claim.map(OidcTenant::Claim);
        oidc.tenant = all.or(named).or(claimed).unwrap_or(oidc.tenant);
        Some(oidc)
    }
}
