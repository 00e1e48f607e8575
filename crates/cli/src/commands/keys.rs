//! `tollbar keys`

use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;
use tollbar_core::{LOCAL_TENANT, Millis};
use tollbar_host::{ApiKey, NewKey, Role};

use crate::error::Result;
use crate::status::Status;
use crate::store::{self, AuthorFlag, Location};
use crate::text::printable;
use crate::{output, time};

#[derive(Subcommand)]
pub enum Command {
    /// Make a key and print it; only its hash is stored
    #[command(visible_alias = "add")]
    Create(Create),
    /// Show all keys, without their secrets
    List {
        /// Print a JSON list
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        location: Location,
    },
    /// End a key, the browsers that signed in with it, and its yes to each open approval
    Revoke {
        /// The key's id, or the key itself
        id: String,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        location: Location,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum RoleName {
    /// Acts as its agent, and reads its own records
    Agent,
    /// Answers approvals and reads all records
    Reviewer,
    /// Both, and manages keys and tools
    Admin,
}

#[derive(Args)]
pub struct Create {
    #[arg(long, value_enum, default_value = "agent")]
    role: RoleName,
    /// The agent's id, or the name under which a person's answers are recorded
    #[arg(long, visible_aliases = ["agent-id", "agent"])]
    name: String,
    /// More agents that an agent's key may act as, such as its sub-agents; `worker-*` is each id that starts so
    #[arg(long, value_name = "AGENT", value_delimiter = ',')]
    may_act_as: Vec<String>,
    /// A reviewer's groups, which a rule's `approvers` may ask for
    #[arg(long = "group", visible_alias = "groups", value_name = "GROUP", value_delimiter = ',')]
    groups: Vec<String>,
    /// Where it counts
    #[arg(long, value_name = "NAME", default_value = LOCAL_TENANT)]
    tenant: String,
    /// It counts in all tenants; not for an agent
    #[arg(long, conflicts_with = "tenant")]
    all_tenants: bool,
    /// When it stops counting: after 12h or 90d, or at 2027-03-01 in UTC [default: never]
    #[arg(long, visible_aliases = ["expires-in", "expires-at"], value_name = "TIME", value_parser = time::parse_future)]
    expires: Option<Millis>,
    /// Print it as JSON, with the secret as `key`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    by: AuthorFlag,
    #[command(flatten)]
    location: Location,
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::Create(options) => create(&options)?,
        Command::List { json, location } => match store::open(&location.store(), false)?.keys()? {
            keys if json => output::print_json(&keys)?,
            keys if keys.is_empty() => output::print("There are no keys.\n")?,
            keys => output::print(&keys.iter().map(row).collect::<String>())?,
        },
        Command::Revoke { id, by, location } => {
            let host = store::open(&location.store(), false)?.by(by.author());
            let id = host.key_with_secret(id.trim())?.map_or(id, |key| key.id);
            let key = host.revoke_key(id.trim())?;
            // So that no server takes it once this has returned.
            std::thread::sleep(tollbar_server::KEY_LAG);
            output::print(&row(&key))?;
        }
    }
    Ok(Status::Success)
}

fn create(options: &Create) -> Result<()> {
    let host = store::open(&options.location.store(), true)?.by(options.by.author());
    let role = match options.role {
        RoleName::Agent => Role::Agent,
        RoleName::Reviewer => Role::Reviewer,
        RoleName::Admin => Role::Admin,
    };
    let tenant = store::served_tenant(&host, &options.tenant)?;
    let tenant = (!options.all_tenants).then_some(tenant.name());
    let others: Vec<_> = options.may_act_as.iter().map(String::as_str).collect();
    let groups: Vec<_> = options.groups.iter().map(String::as_str).collect();
    let mut new = NewKey::new(role, &options.name, tenant);
    (new.may_act_as, new.groups, new.expires_at) = (&others, &groups, options.expires);
    let (key, secret) = host.create_key_from(new)?;
    if options.json {
        let ApiKey { id, role, name, may_act_as, groups, tenant, created_at, expires_at, .. } = key;
        let made = json!({ "id": id, "key": secret, "role": role, "name": name, "may_act_as": may_act_as, "groups": groups, "tenant": tenant, "created_at": created_at, "expires_at": expires_at });
        return Ok(output::print_json(&made)?);
    }
    output::note(&row(&key));
    Ok(output::print(&(secret + "\n"))?)
}

fn row(key: &ApiKey) -> String {
    let end = match (key.revoked_at, key.expires_at) {
        (Some(at), _) => format!("  revoked {}", time::shown(at)),
        (_, Some(at)) if at > time::now() => format!("  expires {}", time::shown(at)),
        (_, Some(at)) => format!("  expired {}", time::shown(at)),
        _ => String::new(),
    };
    let issuer = key
        .issuer
        .as_ref()
        .map(|it| format!("  signed in with {}", printable(it)))
        .unwrap_or_default();
    let tenant = key.tenant.as_deref().unwrap_or("all tenants");
    let others = match key.may_act_as.as_slice() {
        [] => String::new(),
        ids => format!("  may act as {}", printable(&ids.join(", "))),
    };
    let groups = match key.groups.as_slice() {
        [] => String::new(),
        names => format!("  groups: {}", printable(&names.join(", "))),
    };
    format!(
        "{}  {}  {}  in {tenant}{others}{groups}{issuer}{end}\n",
        key.id,
        key.role.name(),
        printable(&key.name)
    )
}
