//! Which agents a key may act as. A server enforces it, and its clients go by the same rule.

use tollbar_plan::Request;
use tollbar_rules::Policy;

/// The agents of one agent's key.
#[derive(Debug, Clone)]
pub struct KeyAgents {
    /// The one that the key was made for.
    pub own: String,
    /// More ids. One that ends in `*` is each id that starts so.
    pub others: Vec<String>,
}

impl KeyAgents {
    /// Whether `agent` is one of them.
    pub fn includes(&self, agent: &str) -> bool {
        let covers =
            |id: &String| id.strip_suffix('*').map_or(id == agent, |it| agent.starts_with(it));
        agent == self.own || !agent.is_empty() && self.others.iter().any(covers)
    }

    /// Who acts when a request names `named`; `None` if the key may not speak for that agent.
    pub fn resolve<'a>(&'a self, named: &'a str, policy: &Policy) -> Option<&'a str> {
        if self.includes(named) {
            return Some(named);
        }
        // Guardyx's clients name their agent by a UUID. One that has rules must not lose them.
        let is_own_uuid = is_uuid(named) && !is_uuid(&self.own) && !policy.has_agent(named);
        (named.is_empty() || is_own_uuid).then_some(&self.own)
    }

    /// Gives `request` the key's own agent, where what it names stands for that.
    pub fn name_in<'a>(&'a self, request: &mut Request<'a>, policy: &Policy) {
        if self.resolve(&request.agent_id, policy) == Some(&self.own) {
            request.agent_id = self.own.as_str().into();
        }
    }
}

fn is_uuid(text: &str) -> bool {
    let fits = |(place, byte): (usize, u8)| match place {
        8 | 13 | 18 | 23 => byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    };
    text.len() == 36 && text.bytes().enumerate().all(fits)
}
