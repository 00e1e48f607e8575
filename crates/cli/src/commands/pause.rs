//! `tollbar pause` and `tollbar resume`

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use tollbar_host::{Pause, Query, Record, Tenant};

use crate::error::{Error, Result};
use crate::status::Status;
use crate::store::StoreFlags;
use crate::text::printable;
use crate::{output, time};

#[derive(Args)]
pub struct Options {
    /// Show what is paused, and change nothing
    #[arg(long, conflicts_with_all = ["agent_id", "session_id", "all", "reason"])]
    list: bool,
    #[command(flatten)]
    order: Order,
}

#[derive(Args)]
pub struct Order {
    /// One agent
    #[arg(long, visible_alias = "agent", value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    agent_id: Option<String>,
    /// One session, with those below it
    #[arg(long, visible_alias = "session", value_name = "ID", value_parser = NonEmptyStringValueParser::new(), conflicts_with = "agent_id")]
    session_id: Option<String>,
    /// The whole tenant, as does --tenant alone
    #[arg(long, conflicts_with_all = ["agent_id", "session_id"])]
    all: bool,
    /// Who orders it
    #[arg(long, value_name = "NAME", env = "USER", hide_env_values = true, default_value = "cli")]
    by: String,
    /// Why; it is recorded, and a paused agent is told
    #[arg(long, short = 'm', visible_alias = "comment", value_name = "TEXT")]
    reason: Option<String>,
    /// Print what is then paused as a JSON list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    store: StoreFlags,
}

impl Order {
    fn read(&self) -> Result<Pause> {
        let pause = match (&self.agent_id, &self.session_id) {
            (Some(id), _) => Pause::agent(id),
            (_, Some(id)) => Pause::session(id),
            _ if self.all || self.store.tenant.is_some() => Pause::all(),
            _ => {
                let message = "say whom: --agent ID, --session ID, --tenant NAME or --all";
                return Err(Error::Message(message.into()));
            }
        };
        Ok(pause.by(&self.by, self.reason.as_deref().unwrap_or_default()))
    }

    fn show(&self, tenant: &Tenant, pauses: &[Pause]) -> Result<()> {
        match pauses {
            _ if self.json => output::print_json(&pauses)?,
            [] => output::print("Nothing is paused.\n")?,
            _ => output::print(&pauses.iter().map(|it| row(tenant, it)).collect::<String>())?,
        }
        Ok(())
    }
}

pub fn pause(Options { list, order: flags }: &Options) -> Result<Status> {
    let order = if *list { None } else { Some(flags.read()?) };
    let tenant = flags.store.tenant()?;
    let pauses = match &order {
        Some(order) => tenant.pause(order.clone())?,
        None => tenant.pauses()?,
    };
    flags.show(&tenant, &pauses)?;
    if let Some(order) = order.filter(|it| !it.all)
        && !has_acted(&tenant, &order)?
    {
        let whom = subject(&tenant, &order);
        output::note(&format!("The store has no call of the {whom}; check the spelling.\n"));
    }
    Ok(Status::Success)
}

pub fn resume(flags: &Order) -> Result<Status> {
    let (order, tenant) = (flags.read()?, flags.store.tenant()?);
    let was_paused = tenant.pauses()?.iter().any(|it| it.has_same_target(&order));
    let whom = subject(&tenant, &order);
    flags.show(&tenant, &tenant.resume(order)?)?;
    if !was_paused {
        output::note(&Error::Message(format!("the {whom} has no pause of its own")).render());
        return Ok(Status::Failure);
    }
    Ok(Status::Success)
}

/// A pause under a mistyped id would stop nobody.
fn has_acted(tenant: &Tenant, Pause { agent_id, session_id, .. }: &Pause) -> Result<bool> {
    let (mut own, mut below) = (Query::default(), Query::default());
    (own.agent_id, own.session_id, own.limit) = (agent_id.clone(), session_id.clone(), 10);
    (below.parent_session_id, below.limit) = (session_id.clone(), 1);
    let has_check = |query: &Query| -> Result<bool> {
        let is_check =
            |line: &String| Record::from_line(line).is_ok_and(|it| it.decision.is_some());
        Ok(tenant.records(query)?.lines.iter().any(is_check))
    };
    Ok(has_check(&own)? || !session_id.is_empty() && has_check(&below)?)
}

fn subject(tenant: &Tenant, pause: &Pause) -> String {
    match pause {
        Pause { all: true, .. } => format!("tenant {}", tenant.name()),
        _ if pause.session_id.is_empty() => format!("agent {}", printable(&pause.agent_id)),
        _ => format!("session {}", printable(&pause.session_id)),
    }
}

fn row(tenant: &Tenant, pause: &Pause) -> String {
    let (by, reason) = (printable(&pause.by), printable(&pause.reason));
    let text =
        format!("{}  {}  paused by {by}  {reason}", time::shown(pause.at), subject(tenant, pause));
    text.trim_end().to_owned() + "\n"
}
