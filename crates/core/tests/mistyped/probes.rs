//! Requests that a policy's own rules and limits are about.

use serde_json::{Value, json};
use tollbar_core::{Decision, MemoryLedger, Policy, Request};
use tollbar_text::yaml::Node;

use crate::lines::{get, items, pairs};

const LISTS: [&str; 3] = ["deny", "require_approval", "allow"];
const MINUTE: u64 = 60_000;

/// Requests in turn, each with its time. The last one's decision counts.
pub struct Probe {
    pub steps: Vec<(Request<'static>, u64)>,
}

impl Probe {
    pub fn decision(&self, policy: &Policy) -> Decision {
        let mut ledger = MemoryLedger::default();
        let check = |(request, now): &(Request<'_>, u64)| {
            ledger.check(policy, request, *now).outcome().decision
        };
        self.steps.iter().map(check).collect::<Vec<_>>().pop().unwrap()
    }
}

pub fn of(policy: &Node<'_>) -> Vec<Probe> {
    let (mut probes, mut marking) = (Vec::new(), Vec::new());
    for block in items(get(policy, "rules")) {
        for rule in items(get(block, "allow")).iter().filter(|it| get(it, "mark").is_some()) {
            marking.extend(requests(text(block, "scope").unwrap(), rule).into_iter().take(1));
        }
    }
    for block in items(get(policy, "rules")) {
        of_block(block, "", &marking, &mut probes);
    }
    for (id, agent) in get(policy, "agents").map(pairs).unwrap_or_default() {
        for block in items(get(agent, "override")) {
            of_block(block, id.text().unwrap(), &marking, &mut probes);
        }
    }
    let lines = ["sudo ls", "printenv", "git push", "frobnicate"];
    let lines = lines.map(|line| json!({ "scope": "shell", "command": line }));
    probes.extend(lines.map(|request| probe("", vec![(request, 0)])));
    for entry in items(get(policy, "tool_scope_map")) {
        let tool = filled(text(entry, "pattern").unwrap());
        let call = json!({ "tool": tool, "args": { "command": "rm -rf x" } });
        probes.push(probe("", vec![(call, 0)]));
    }
    probes
}

fn probe(agent: &str, steps: Vec<(Value, u64)>) -> Probe {
    let step = |(mut request, now): (Value, u64)| {
        (request["agent_id"], request["session_id"]) = (agent.into(), "s".into());
        (Request::from_json(request.to_string().leak().as_bytes()).unwrap(), now)
    };
    Probe { steps: steps.into_iter().map(step).collect() }
}

fn of_block(block: &Node<'_>, agent: &str, marking: &[Value], probes: &mut Vec<Probe>) {
    let scope = text(block, "scope").unwrap();
    let mut add = |steps| probes.push(probe(agent, steps));
    for rule in LISTS.iter().flat_map(|list| items(get(block, list))) {
        for request in requests(scope, rule) {
            for condition in items(get(rule, "conditions")) {
                let scope = text(condition, "scope").unwrap_or(scope);
                let prior = text(condition, "require_prior").map(|it| named(scope, &filled(it)));
                for prior in prior.map_or_else(|| marking.to_vec(), |prior| vec![prior]) {
                    for later in [MINUTE, 45 * MINUTE] {
                        add(vec![(prior.clone(), 0), (request.clone(), later)]);
                    }
                }
            }
            add(vec![(request, 0)]);
        }
    }
    for quota in items(get(block, "quotas")) {
        let mut request = named(scope, &filled(text(quota, "pattern").unwrap()));
        let max = get(quota, "max").unwrap().number().unwrap();
        request["args"] = json!({ "customer": "c", "amount": max });
        let calls = if get(quota, "sum").is_some() { 2 } else { max as usize + 1 };
        add(vec![(request, 0); calls]);
    }
    if let Some(most) = get(block, "rate_limit").and_then(|it| get(it, "max_requests")) {
        let allowed = requests(scope, &items(get(block, "allow"))[0]).remove(0);
        add(vec![(allowed, 0); most.number().unwrap() as usize + 1]);
    }
    for cost in [0.4, 0.75, 1.5, 4.5, 6.0].into_iter().filter(|_| get(block, "limits").is_some()) {
        for count in [1, 70] {
            add(vec![(json!({ "scope": scope, "est_cost": cost }), 0); count]);
        }
    }
}

/// Some that the rule hits, and some that it only just misses.
fn requests(scope: &str, rule: &Node<'_>) -> Vec<Value> {
    let mut all = Vec::new();
    // A rule with a regex gives an example as its message.
    if let Some(pattern) = text(rule, "pattern").or(text(rule, "regex").and(text(rule, "message")))
    {
        let request = named(scope, &filled(pattern));
        let tests = |(key, field)| {
            get(rule, key).map(pairs).unwrap_or_default().iter().map(move |it| (field, &it.0))
        };
        for (field, path) in [("when", "args"), ("context", "context")].into_iter().flat_map(tests)
        {
            let values =
                json!([20, 60, 5000, "prod", "project_delete", "a@example.com", "a@b.example"]);
            for value in values.as_array().unwrap() {
                let nest = |inner, step: &str| match step {
                    "*" | "0" => json!([inner]),
                    key => json!({ key: inner }),
                };
                all.push(request.clone());
                all.last_mut().unwrap()["context"] = json!({ "limit": 50 });
                all.last_mut().unwrap()[field] =
                    path.text().unwrap().rsplit('.').fold(value.clone(), nest);
            }
        }
        all.extend([request, named(scope, &filled(&pattern.replace(" *", "x")))]);
    }
    if let Some(domain) = text(rule, "domain") {
        let hosts = [domain.replace('*', "1"), domain.replace("*.", "x")];
        all.extend(hosts.map(|host| json!({ "scope": scope, "domain": host })));
    }
    let paths = items(get(rule, "paths")).iter().map(|path| filled_path(path.text().unwrap()));
    for path in paths.take(3).chain(get(rule, "paths").map(|_| "/elsewhere/x".into())) {
        for action in ["read", "write", "delete"] {
            all.push(json!({ "scope": scope, "action": action, "path": path }));
        }
    }
    all
}

fn named(scope: &str, name: &str) -> Value {
    match scope {
        "tool" | "mcp_tool" => json!({ "tool": name }),
        _ => json!({ "scope": scope, "command": name }),
    }
}

fn text<'n>(node: &'n Node<'_>, key: &str) -> Option<&'n str> {
    get(node, key)?.text()
}

fn filled(pattern: &str) -> String {
    pattern.replace("*sh", "sh").replace(" *", " x y").replace('*', "x")
}

/// With the first of each `{a,b}`.
fn filled_path(glob: &str) -> String {
    let mut path = glob.replace("**", "x/y").replace('*', "x");
    while let Some(open) = path.rfind('{') {
        let close = open + path[open..].find('}').unwrap();
        let first = path[open + 1..close].split(',').next().unwrap().to_owned();
        path.replace_range(open..=close, &first);
    }
    path
}
