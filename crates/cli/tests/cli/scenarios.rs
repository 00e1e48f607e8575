//! Runs tests/scenarios. Its README says what each step is for a user of the command.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tollbar_core::Cause;
use tollbar_embed::{Recovery, recover};

use crate::support::{Project, Run, repository};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    name: String,
    modes: Option<Vec<String>>,
    policy: Option<String>,
    key: Option<String>,
    steps: Vec<Step>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    r#do: String,
    id: String,
    tool: String,
    /// As written, for the order of its keys.
    args: Option<Box<RawValue>>,
    sessions: Vec<String>,
    conversation: Option<String>,
    wait_ms: u64,
    meanwhile: Option<Answer>,
    resumed: bool,
    repeats: bool,
    takes_args: Option<bool>,
    by: Option<String>,
    groups: Vec<String>,
    refused: bool,
    answer: Option<Answer>,
    approval: String,
    approved: bool,
    comment: String,
    content: String,
    expect: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Answer {
    approved: bool,
    comment: String,
    args: Option<Value>,
}

impl Step {
    fn args(&self) -> String {
        self.args.as_ref().map_or("{}", |args| args.get()).replace('\n', " ")
    }

    fn is_resumed(&self) -> bool {
        self.resumed || self.answer.is_some()
    }

    fn is_plain(&self) -> bool {
        let is_alone = self.sessions.is_empty() && self.conversation.is_none();
        let has_comment = self.expect.get("text").is_some() && self.answer.is_some();
        ["call", "pending"].contains(&&*self.r#do)
            && is_alone
            && !has_comment
            && self.answer.as_ref().is_none_or(|it| it.args.is_none())
            && !self.repeats
            && self.wait_ms == 0
    }
}

/// A process that ends with its owner.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(command: &mut Command) -> Self {
        let pipes = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = pipes.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.1.read_line(&mut line).unwrap() > 0, "it has ended");
        line
    }

    fn exchange(&mut self, message: &str) -> Value {
        writeln!(self.0.stdin.as_mut().unwrap(), "{message}").unwrap();
        serde_json::from_str(&self.line()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What a coding agent keeps of a call, in one session.
#[derive(Clone)]
struct Transcript {
    /// The scenario's id and arguments.
    call: (String, Value),
    session: String,
    tool_use_id: String,
    approval: Option<String>,
    has_run: bool,
}

struct Stage {
    project: Project,
    store: String,
    /// Where the calls are decided.
    flags: Vec<String>,
    may_approve: bool,
    worker: usize,
    gateway: Option<Running>,
    /// By the scenario's id: the gateway's last request, and the state that its retry is to have.
    requests: HashMap<String, (usize, Option<Value>)>,
    transcripts: Vec<Transcript>,
    labels: HashMap<String, String>,
    /// The arguments that the last call was passed on with.
    passed: Value,
    _server: Option<Running>,
}

impl Stage {
    fn new(scenario: &Scenario, has_host: bool) -> Self {
        let policy = scenario.policy.as_deref().unwrap_or("policy.yaml");
        let policy = fs::read_to_string(repository("tests/scenarios").join(policy)).unwrap();
        let project = Project::with_policy(&policy);
        let [policy, store, key] =
            ["tollbar.yaml", "tollbar.db", "key"].map(|it| project.path(it).display().to_string());
        let (role, mut server) = (scenario.key.as_deref().unwrap_or("admin"), None);
        let flags = if has_host {
            let made = project.run(&["keys", "create", "--role", role, "--name", "agent"]);
            assert_eq!(made.code, 0, "{made:?}");
            project.write("key", made.out);
            let serve = ["serve", "--port", "0", "--api-key", "unused-admin-key"];
            let server = server.insert(Running::start(&mut project.command(&serve)));
            let url = server.line().trim().strip_prefix("Listening on ").unwrap().to_owned();
            ["--url".into(), url, "--api-key-file".into(), key]
        } else {
            ["--policy".into(), policy, "--store".into(), store.clone()]
        };
        let mut stage = Self {
            project,
            store,
            flags: [&flags[..], &["--agent-id".into(), "agent".into()]].concat(),
            may_approve: !has_host || role == "admin",
            worker: 0,
            gateway: None,
            requests: HashMap::new(),
            transcripts: Vec::new(),
            labels: HashMap::new(),
            passed: Value::Null,
            _server: server,
        };
        let steps = &scenario.steps;
        if steps.iter().any(|it| it.r#do == "suspend")
            || !has_host && steps.iter().all(Step::is_plain)
        {
            // `cat` hands back what reaches it, so the runner both sees a call run and speaks for the server.
            let mut command = stage.in_worker(&["mcp", "--name", "shop"]);
            stage.gateway = Some(Running::start(command.args(["--", "cat"])));
        }
        stage
    }

    fn folder(&self) -> std::path::PathBuf {
        self.project.path(&format!("worker-{}", self.worker))
    }

    fn in_worker(&self, args: &[&str]) -> Command {
        fs::create_dir_all(self.folder()).unwrap();
        let mut command = self.project.command(args);
        command.args(&self.flags).current_dir(self.folder()).env("HOME", self.folder());
        command
    }

    fn on_store(&self, args: &[&str]) -> Run {
        self.project.run(&[args, &["--store", &self.store]].concat())
    }

    fn pending(&self) -> Vec<Value> {
        serde_json::from_str(&self.on_store(&["approvals", "list", "--json"]).out)
            .unwrap_or_default()
    }

    fn checks(&self) -> Vec<Value> {
        let mut records = self.on_store(&["audit", "export"]).json_lines();
        records.retain(|record| record["kind"] == "check");
        records
    }

    fn review(&self, id: &str, answer: &Answer) -> Run {
        self.review_with(id, answer, &[])
    }

    fn review_with(&self, id: &str, answer: &Answer, flags: &[&str]) -> Run {
        let verb = if answer.approved { "approve" } else { "deny" };
        let args = answer.args.as_ref().map(|args| format!("--args={args}"));
        let mut words = vec!["approvals", verb, id, "-m", &answer.comment];
        words.extend(args.as_deref());
        self.on_store(&[&words, flags].concat())
    }

    fn take(&mut self, step: &Step, number: usize) {
        match &*step.r#do {
            "call" | "open" | "authorize" => {
                let (outcome, text, call_id) = match self.gateway {
                    Some(_) => self.through_gateway(step, number),
                    None => self.through_hook(step, number),
                };
                self.compare(step, outcome, &text, &call_id);
            }
            "reject" => drop(self.answered(step, number)),
            "suspend" => {
                let (id, state) = self.requests.get_mut(&step.id).unwrap();
                let result = json!({ "resultType": "input_required", "requestState": "more" });
                let reply = json!({ "jsonrpc": "2.0", "id": id, "result": result });
                assert_eq!(self.gateway.as_mut().unwrap().exchange(&reply.to_string()), reply);
                *state = Some("more".into());
            }
            "review" => {
                let args = step.args.as_ref().map(|it| serde_json::from_str(it.get()).unwrap());
                let answer =
                    Answer { approved: step.approved, comment: step.comment.clone(), args };
                let mut flags = Vec::new();
                if let Some(name) = &step.by {
                    let group = step.groups.join(",");
                    let create =
                        ["keys", "create", "--role", "reviewer", "--name", name, "--group", &group];
                    self.project.write("reviewer", self.on_store(&create).out);
                    flags = vec!["--api-key-file", "reviewer"];
                }
                let run = self.review_with(&self.labels[&step.approval], &answer, &flags);
                assert_eq!(run.code, i32::from(step.refused), "{run:?}");
                assert_eq!(run.out.contains(" is "), !step.refused, "{run:?}");
            }
            "recover" => assert_eq!(recovered(&step.content), step.expect),
            "restart" => self.worker += 1,
            "pending" => assert_eq!(json!(self.pending().len()), step.expect),
            "records" => {
                let (checks, expected) = (self.checks(), step.expect.as_array().unwrap());
                assert_eq!(checks.len(), expected.len(), "{checks:#?}");
                for (record, fields) in checks.iter().zip(expected) {
                    for (name, value) in fields.as_object().unwrap() {
                        let holder = if name == "decision" { record } else { &record["request"] };
                        let value = if name == "parent_session_id" { &json!("") } else { value };
                        assert_eq!(holder[name].as_str().unwrap_or_default(), value, "{name}");
                    }
                }
            }
            other => panic!("no step is called `{other}`"),
        }
    }

    /// Gives the outcome, what the model is told, and the call's id on the trail if it is known.
    fn through_gateway(&mut self, step: &Step, number: usize) -> (&'static str, String, String) {
        let state = self.requests.remove(&step.id).and_then(|(_, state)| state);
        let state = state.filter(|state| step.is_resumed() || state == "more");
        let mut params = json!({
            "name": step.tool,
            "arguments": "ARGS",
            "_meta": {
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": { "elicitation": {} },
            },
        });
        if let Some(state) = &state {
            params["requestState"] = state.clone();
        }
        if let Some(answer) = &step.answer {
            let reply = json!({ "action": "accept", "content": { "approved": answer.approved } });
            params["inputResponses"] = json!({ "tollbar": reply });
        }
        let call =
            json!({ "jsonrpc": "2.0", "id": number, "method": "tools/call", "params": params });
        let call = call.to_string().replace("\"ARGS\"", &step.args());
        let back = self.gateway.as_mut().unwrap().exchange(&call);
        self.passed = back["params"]["arguments"].clone();
        let asked = back["result"].get("requestState").cloned();
        let outcome = match (&asked, back["method"] == "tools/call") {
            (_, true) => "runs",
            (Some(_), _) => "paused",
            _ => "refused",
        };
        self.requests.insert(step.id.clone(), (number, asked.or(state)));
        let text = back["result"]["content"][0]["text"].as_str().unwrap_or_default();
        (outcome, text.into(), String::new())
    }

    /// The call's place among the transcripts, once the user has given the step's answer.
    fn answered(&mut self, step: &Step, number: usize) -> usize {
        let call = (step.id.clone(), serde_json::from_str(&step.args()).unwrap_or_default());
        let session = step.conversation.as_ref().or(step.sessions.last());
        let session = session.cloned().unwrap_or_default();
        let like: Vec<_> = (self.transcripts.iter().enumerate())
            .filter(|(_, it)| it.call == call && !step.id.is_empty())
            .collect();
        let is_only = like.len() == 1 && step.is_resumed() && step.conversation.is_none();
        let own = like.iter().rfind(|(_, it)| it.session == session || is_only);
        let at = match own {
            Some((at, it)) if step.is_resumed() || !it.has_run => *at,
            _ => {
                let suffix = own.map(|_| format!("-{number}")).unwrap_or_default();
                let tool_use_id = format!("{}{suffix}", step.id);
                self.transcripts.push(Transcript {
                    call,
                    session,
                    tool_use_id,
                    approval: None,
                    has_run: false,
                });
                self.transcripts.len() - 1
            }
        };
        let answer = step.answer.as_ref().filter(|it| self.may_approve || !it.approved);
        if let (Some(answer), Some(id)) = (answer, &self.transcripts[at].approval) {
            // It may have its answer already.
            self.review(id, answer);
        }
        at
    }

    fn through_hook(&mut self, step: &Step, number: usize) -> (&'static str, String, String) {
        let at = self.answered(step, number);
        let Transcript { session, tool_use_id, .. } = self.transcripts[at].clone();
        let timeout = format!("{}ms", step.wait_ms);
        let agent = if step.takes_args == Some(false) { "codex" } else { "claude-code" };
        let mut hook = self.in_worker(&["hook", agent, "--wait", "--approval-timeout", &timeout]);
        let input = json!({
            "hook_event_name": "PreToolUse",
            "session_id": session,
            "cwd": self.folder(),
            "tool_name": format!("mcp__shop__{}", step.tool),
            "tool_input": "ARGS",
            "tool_use_id": tool_use_id,
        });
        self.project.write("input", input.to_string().replace("\"ARGS\"", &step.args()));
        hook.stdin(fs::File::open(self.project.path("input")).unwrap());
        let run = std::thread::scope(|scope| {
            let run = scope.spawn(|| Run::of(&mut hook));
            if let Some(answer) = &step.meanwhile {
                let started = Instant::now();
                while self.pending().is_empty() && started.elapsed() < Duration::from_secs(60) {
                    std::thread::sleep(Duration::from_millis(20));
                }
                self.review(self.pending()[0]["id"].as_str().unwrap(), answer).assert(0, " is ");
            }
            run.join().unwrap()
        });
        let text = [run.out.as_str(), &run.err].concat();
        let reply: Value = serde_json::from_str(&run.out).unwrap_or_default();
        let changed = reply.pointer("/hookSpecificOutput/updatedInput").cloned();
        self.passed = changed.unwrap_or_else(|| self.transcripts[at].call.1.clone());
        let is_refused = run.code != 0 || run.out.contains("\"deny\"");
        let outcome = match (is_refused, text.contains("Nobody answered in time"), &*step.r#do) {
            (true, true, _) => "paused",
            (_, _, "open") => "passes",
            (true, ..) => "refused",
            _ => "runs",
        };
        let transcript = &mut self.transcripts[at];
        transcript.has_run |= outcome == "runs" && !step.repeats;
        if let Some(start) = text.find("ap_").filter(|_| outcome == "paused") {
            transcript.approval = text.get(start..start + 35).map(String::from);
        }
        (outcome, text, [session, tool_use_id].join(" "))
    }

    /// An agent is shown neither a cause nor an approval that was used, so those come from the trail.
    fn compare(&mut self, step: &Step, outcome: &str, text: &str, call: &str) {
        let is_its = |record: &Value| {
            let id = |name: &str| record["request"][name].as_str().unwrap_or_default();
            call.is_empty() || call == [id("session_id"), id("call_id")].join(" ")
        };
        let record = self.checks().into_iter().rfind(is_its).unwrap_or_default();
        for (name, expected) in step.expect.as_object().unwrap() {
            if name == "args" {
                assert_eq!(self.passed, *expected);
                continue;
            }
            let expected = expected.as_str().unwrap();
            match &**name {
                "outcome" => assert_eq!(outcome, expected, "{text}"),
                "text" => assert!(text.contains(expected), "{text}"),
                "cause" => {
                    let cause = Cause::of_matched_rule(record["matched_rule"].as_str().unwrap());
                    assert_eq!(json!(cause), expected, "{record}");
                }
                "approval" => {
                    let id = record["approval_id"].as_str().unwrap();
                    self.labels.entry(expected.into()).or_insert_with(|| id.into());
                    for (label, known) in &self.labels {
                        assert_eq!(known == id, label == expected, "the approval `{label}`");
                    }
                }
                other => panic!("nothing to expect is called `{other}`"),
            }
        }
    }
}

/// The command writes no audit file, so this does what the engine would have a binding do.
fn recovered(content: &str) -> Value {
    let Ok(Recovery::Continue { torn, append, last_line }) = recover(content.as_bytes(), true)
    else {
        return json!({ "opens": false, "content": content, "torn": "", "last_line": "" });
    };
    let (kept, torn) = content.split_at(content.len() - torn);
    let torn = if torn.is_empty() { String::new() } else { format!("{torn}\n") };
    json!({ "opens": true, "content": format!("{kept}{append}"), "torn": torn, "last_line": last_line })
}

fn run_all(mode: &str) {
    let files = fs::read_dir(repository("tests/scenarios")).unwrap().map(|it| it.unwrap().path());
    let scenarios: Vec<Scenario> = files
        .filter(|path| path.extension().is_some_and(|it| it == "json"))
        .flat_map(|path| serde_json::from_slice::<Vec<_>>(&fs::read(path).unwrap()).unwrap())
        .collect();
    assert!(!scenarios.is_empty());
    let fails = |scenario: &&Scenario| {
        let run = std::panic::catch_unwind(|| {
            let mut stage = Stage::new(scenario, mode == "host");
            for (number, step) in scenario.steps.iter().enumerate() {
                println!("{}: step {number}", scenario.name);
                stage.take(step, number);
            }
        });
        run.is_err()
    };
    let is_for_mode =
        |it: &&Scenario| it.modes.as_ref().is_none_or(|all| all.contains(&mode.into()));
    let failed: Vec<_> =
        scenarios.iter().filter(is_for_mode).filter(fails).map(|it| &it.name).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn on_a_store() {
    run_all("local");
}

#[test]
fn on_a_host() {
    run_all("host");
}
