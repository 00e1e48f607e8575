//! Marks, earlier calls, quotas and approvers, as docs/business-rules.md and docs/approvals.md word
//! them. It keeps all that has ever happened, and works each answer out from that.

use serde_json::{Value, json};
use tollbar_core::ApprovalState::{self, Approved, Denied, Expired, Pending, Used};
use tollbar_core::Decision::{self, Allow, Deny, RequireApproval};

use crate::rules::{decide, hits, is_named, items, listed, scope_of};
use crate::values::at;

pub const MINUTE: u64 = 60_000;

/// A name, and that person's groups.
pub type Person = (&'static str, &'static [&'static str]);

pub struct Allowed {
    call: Value,
    at: u64,
    marks: Vec<Value>,
    pub has_failed: bool,
}

pub struct Question {
    pub call: Value,
    state: ApprovalState,
    lapses_at: u64,
    /// The `approvers` of each rule that asked.
    demands: Vec<Value>,
    agreed: Vec<Person>,
    is_forgotten: bool,
}

#[derive(Default)]
pub struct World {
    pub policy: Value,
    pub now: u64,
    pub allowed: Vec<Allowed>,
    pub questions: Vec<Question>,
    /// Each session that has named a parent, with that one.
    links: Vec<[String; 2]>,
}

/// With the place of its question, and a word for why.
pub type Ruling = (Decision, Option<usize>, &'static str);

fn span(written: &Value) -> Option<u64> {
    Some(written.as_str()?.strip_suffix('m')?.parse::<u64>().ok()? * MINUTE)
}

fn session_of(call: &Value) -> String {
    call["session_id"].as_str().map_or(format!("of {}", call["agent_id"]), String::from)
}

fn value_of<'c>(call: &'c Value, path: &Value) -> &'c Value {
    match path.as_str().unwrap() {
        "agent" => &call["agent_id"],
        "session" => &call["session_id"],
        path if path.contains('.') => at(call, path),
        name => &call["args"][name],
    }
}

fn is_in(demand: &Value, (_, groups): &Person) -> bool {
    demand["group"].as_str().is_none_or(|group| groups.contains(&group))
}

fn are_enough(people: &[Person], demands: &[Value]) -> bool {
    demands.iter().all(|demand| {
        let count = people.iter().filter(|person| is_in(demand, person)).count();
        count as u64 >= demand["count"].as_u64().unwrap_or(1)
    })
}

impl World {
    pub fn new(policy: Value) -> Self {
        Self { policy, ..Self::default() }
    }

    /// `named` is the question whose id the call carries.
    pub fn check(&mut self, call: &Value, named: Option<usize>) -> Ruling {
        if let Some(parent) = call["parent_session_id"].as_str() {
            self.links.push([session_of(call), parent.into()]);
        }
        let past = |condition: &Value| self.holds(condition, call);
        let hit = |list| {
            let rules = listed(&self.policy, call, list).into_iter();
            rules.filter(|rule| hits(rule, call, true, &past)).cloned().collect::<Vec<_>>()
        };
        let (asking, allowing) = (hit("require_approval"), hit("allow"));
        let (decision, rule) = decide(&self.policy, call, &past);
        let mut why = match rule.map(|rule| rule["conditions"].to_string()).unwrap_or_default() {
            conditions if conditions.contains("marked") => "mark",
            conditions if conditions.contains("require_prior") => "earlier call",
            _ => "rule",
        };
        let quotas = listed(&self.policy, call, "quotas").into_iter();
        let quotas: Vec<_> = quotas.filter(|quota| is_named(&quota["pattern"], call)).collect();
        let any = |over: &str, answers: &[Option<bool>]| {
            quotas.iter().any(|it| it["over"] == over && answers.contains(&self.is_over(it, call)))
        };
        let (is_unreadable, is_spent) = (any("deny", &[None]), any("deny", &[Some(true)]));
        let quota_asks = any("require_approval", &[None, Some(true)]);
        if decision == Deny || is_unreadable {
            return (Deny, None, if decision == Deny { why } else { "unreadable" });
        }

        let demands = asking.iter().filter_map(|rule| rule.get("approvers").cloned()).collect();
        let wait = asking.iter().filter_map(|rule| span(&rule["timeout"])).min();
        let lapses_at = self.now + wait.unwrap_or(60 * MINUTE);
        let asked = Question {
            call: call.clone(),
            state: Pending,
            lapses_at,
            demands,
            agreed: vec![],
            is_forgotten: false,
        };
        let named = named.filter(|it| self.is_about(*it, call));
        match named.map(|it| (it, self.state(it))) {
            Some((it, Denied)) => return (Deny, Some(it), "rejected"),
            Some((it, Pending)) => return (RequireApproval, Some(it), "pending"),
            Some((it, Approved)) if !are_enough(&self.questions[it].agreed, &asked.demands) => {
                let agreed = self.questions[it].agreed.clone();
                self.questions[it] = Question { agreed, ..asked };
                return (RequireApproval, Some(it), "pending");
            }
            _ if is_spent => return (Deny, None, "quota"),
            Some((it, Approved)) => {
                why = if self.questions[it].agreed.len() > 1 { "several" } else { "one" };
                self.questions[it].state = Used;
            }
            _ if decision == RequireApproval || quota_asks => {
                let is_open = |it: &usize| {
                    self.is_about(*it, call) && matches!(self.state(*it), Pending | Approved)
                };
                let open = (0..self.questions.len()).find(is_open);
                let place = open.unwrap_or(self.questions.len());
                self.questions.extend(open.is_none().then_some(asked));
                return (
                    RequireApproval,
                    Some(place),
                    if decision == Allow { "quota" } else { why },
                );
            }
            _ => {}
        }
        let marks = asking.iter().chain(&allowing).flat_map(|it| items(&it["mark"])).cloned();
        let (call, marks) = (call.clone(), marks.collect());
        self.allowed.push(Allowed { call, at: self.now, marks, has_failed: false });
        (Allow, named.filter(|_| matches!(why, "one" | "several")), why)
    }

    /// The error is a code.
    pub fn answer(
        &mut self,
        it: usize,
        person: Person,
        yes: bool,
    ) -> Result<ApprovalState, &'static str> {
        let (state, question) = (self.state(it), &mut self.questions[it]);
        if question.is_forgotten {
            return Err("unknown_id");
        }
        if question.state != Pending && (question.state != Denied) != yes {
            return Err("already_resolved");
        }
        match state {
            Expired => return Err("approval_expired"),
            Pending => {}
            settled => return Ok(settled),
        }
        let user = at(&question.call, "context.user.id");
        let is_anybody = !user.is_null() && !user.is_string() && !user.is_number();
        let is_needed = question.demands.iter().any(|demand| is_in(demand, &person));
        if yes && (user == person.0 || is_anybody || !is_needed && !question.demands.is_empty()) {
            return Err("not_an_approver");
        }
        if is_needed && !question.agreed.contains(&person) {
            question.agreed.push(person);
        }
        if !yes || are_enough(&question.agreed, &question.demands) {
            question.state = if yes { Approved } else { Denied };
            question.lapses_at = self.now + 5 * MINUTE;
        }
        Ok(question.state)
    }

    /// A snapshot holds nothing that could allow a call a second time.
    pub fn restart(&mut self) {
        for it in 0..self.questions.len() {
            let is_kept = matches!(self.state(it), Pending | Denied);
            self.questions[it].is_forgotten |= !is_kept;
        }
    }

    fn is_about(&self, it: usize, call: &Value) -> bool {
        self.questions[it].call == *call && !self.questions[it].is_forgotten
    }

    pub fn state(&self, it: usize) -> ApprovalState {
        match self.questions[it] {
            Question { state: Pending | Approved, lapses_at, .. } if self.now >= lapses_at => {
                Expired
            }
            Question { state, .. } => state,
        }
    }

    fn holds(&self, condition: &Value, call: &Value) -> Option<bool> {
        if let Some(mark) = condition.get("marked") {
            let mut tree = vec![session_of(call)];
            while let Some(link) =
                self.links.iter().find(|[a, b]| tree.contains(a) != tree.contains(b))
            {
                tree.extend(link.clone());
            }
            let marked =
                |it: &Allowed| it.marks.contains(mark) && tree.contains(&session_of(&it.call));
            return Some(self.allowed.iter().any(marked));
        }
        let owner = json!(condition["per"].as_str().unwrap_or("agent"));
        let same: Vec<_> = items(&condition["same"]).iter().chain([&owner]).collect();
        let scope = condition["scope"].as_str().unwrap_or(scope_of(call));
        let meets = |it: &Allowed| {
            self.now < it.at + span(&condition["time_window"]).unwrap_or(60 * MINUTE)
                && scope_of(&it.call) == scope
                && is_named(&condition["require_prior"], &it.call)
                && same.iter().all(|path| value_of(&it.call, path) == value_of(call, path))
        };
        same.iter().all(|it| !value_of(call, it).is_null()).then(|| self.allowed.iter().any(meets))
    }

    /// `None` if the call's amount or owner cannot be read.
    fn is_over(&self, quota: &Value, call: &Value) -> Option<bool> {
        let amount =
            |call: &Value| quota.get("sum").map_or(json!(1), |it| value_of(call, it).clone());
        let per = items(&quota["per"]);
        let is_id = |it: &Value| it.is_string() || it.is_number() || it.is_boolean();
        let own = amount(call).as_f64().filter(|it| *it >= 0.0)?;
        let counts = |it: &&Allowed| {
            !it.has_failed
                && self.now < it.at + span(&quota["window"]).unwrap()
                && scope_of(&it.call) == scope_of(call)
                && is_named(&quota["pattern"], &it.call)
                && per.iter().all(|path| value_of(&it.call, path) == value_of(call, path))
        };
        // An amount that is text counts once a person has approved it.
        let taken = |it: &Allowed| amount(&it.call).to_string().trim_matches('"').parse().ok();
        let used: f64 =
            self.allowed.iter().filter(counts).filter_map(taken).filter(|it: &f64| *it > 0.0).sum();
        let can_tell = per.iter().all(|path| is_id(value_of(call, path)));
        can_tell.then(|| used + own > quota["max"].as_f64().unwrap())
    }
}
