//! Following, replaying and pruning a trail, also one that is torn or has been changed.

use std::fs::{self, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::Arc;

use serde_json::{Value, json};
use tollbar_host::{Host, Options, Role, http_client, time};
use tollbar_store_tests::{Engine, Scratch};

use crate::support::{POLICY, Project, repository};

fn check(project: &Project, count: usize) {
    let line = "{\"scope\": \"shell\", \"command\": \"ls é\"}\n";
    project.feed(&["check", "--jsonl", "--store", "tollbar.db"], line.repeat(count));
}

/// A project with four records in its store, and their lines, each with its line feed.
fn recorded() -> (Project, Vec<String>) {
    let project = Project::with_policy(POLICY);
    check(&project, 4);
    let export = project.run(&["audit", "export"]).out;
    (project, export.split_inclusive('\n').map(String::from).collect())
}

/// A command that goes on until it is dropped.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn start(project: &Project, args: &[&str]) -> Self {
        let mut command = project.command(args);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap());
        Self(child, out)
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        line
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_torn_last_line_is_left_out_with_a_warning() {
    let (project, lines) = recorded();
    let (whole, last) = (lines[..3].concat(), lines[3].as_bytes());
    let within_a_letter = lines[3].find('é').unwrap() + 1;
    let with = |end: &[u8]| [&last[..90], end].concat();
    let cuts = [1, 12, within_a_letter, last.len() - 2].map(|end| last[..end].to_vec());
    for torn in cuts.into_iter().chain([with(b"\r\n\r\n"), with(&[0; 9]), vec![0; 9]]) {
        project.write("a.jsonl", [whole.as_bytes(), &torn].concat());
        let run = |args: &[&str]| project.run(&[args, &["--file", "a.jsonl"]].concat());
        let listed = run(&["audit", "list", "--json"]);
        listed.assert(0, "a.jsonl:4: left out the last line");
        assert_eq!(listed.json_lines().len(), 3);
        run(&["audit", "stats"]).assert(0, "3 calls");
        run(&["replay"]).assert(0, "0 of 3 decisions");
        assert_eq!(run(&["audit", "tail", "--json"]).out, whole);
        run(&["audit", "verify"]).assert(1, "record 4");
    }
    // Neither of these is what a crash leaves.
    for damaged in [[&with(b"\n"), last].concat(), b"notes".into()] {
        project.write("a.jsonl", [whole.as_bytes(), &damaged].concat());
        project.run(&["audit", "list", "--file", "a.jsonl"]).assert(3, "a line is bad");
        project.run(&["audit", "tail", "--file", "a.jsonl"]).assert(3, "record 4");
    }
}

#[test]
fn replay_refuses_a_trail_that_is_not_whole() {
    let (project, lines) = recorded();
    let changed = lines.concat().replacen("ls é", "ls e", 1);
    for (text, fault, left) in [
        (changed, "record 1: it was changed", "of 4"),
        ([&*lines[0], &lines[2]].concat(), "record 2: it is missing", "of 2"),
        (lines[1..].concat(), "record 1: it is missing", "of 3"),
    ] {
        project.write("a.jsonl", text);
        let refused = project.run(&["replay", "--file", "a.jsonl"]);
        refused.assert(3, fault);
        assert_eq!(refused.out, "");
        project.run(&["replay", "--file", "a.jsonl", "--no-verify"]).assert(0, left);
    }
    for engine in [Engine::Sqlite, Engine::Postgres] {
        let scratch = Scratch::new(engine);
        let run = |args: &[&str]| project.run(&[args, &["--store", &scratch.location]].concat());
        (0..2).for_each(|_| run(&["check", "ls"]).assert(0, ""));
        scratch.connect().script("DELETE FROM tollbar_records WHERE seq = 2").unwrap();
        run(&["replay"]).assert(3, "record 2: it is missing from the end");
    }
}

#[test]
fn tail_starts_at_the_same_place_in_a_store_and_a_file() {
    let (project, lines) = recorded();
    project
        .write("a.jsonl", format!("\u{feff}{}", lines.concat().replace('\n', "\r\n\r\n").trim()));
    for source in [["--store", "tollbar.db"], ["--file", "a.jsonl"]] {
        let tail = |args: &[&str]| project.run(&[&["audit", "tail"], args, &source].concat());
        for (flag, number, first) in [
            ("-n", "9", 0),
            ("-n", "1", 3),
            ("-n", "0", 4),
            ("--after", "0", 0),
            ("--after", "2", 2),
            ("--after", "4", 4),
            ("--decision", "deny", 4),
        ] {
            let run = tail(&["--json", flag, number]);
            assert_eq!((run.code, run.out), (0, lines[first..].concat()), "{flag} {number}");
        }
        tail(&[]).assert(0, "ALLOW  ls é");
        tail(&["--after", "5"]).assert(3, "ends at record 4");
    }
    project.write("a.jsonl", lines[2..].concat());
    project.run(&["audit", "tail", "--after", "1", "--file", "a.jsonl"]).assert(3, "from 2 to 2");
    project.run(&["audit", "prune", "--before", "2999-01-01"]).assert(0, "Pruned 4");
    project.run(&["audit", "tail", "--after", "1"]).assert(3, "from 2 to 4");
}

#[test]
fn tail_follows_a_file_through_a_crash_and_ends_when_it_is_replaced() {
    let (project, lines) = recorded();
    project.write("a.jsonl", [&lines[0], lines[2].get(..50).unwrap()].concat());
    let mut tail =
        Running::start(&project, &["audit", "tail", "-f", "--json", "--file", "a.jsonl"]);
    assert_eq!(tail.line(), lines[0]);
    let mut file = OpenOptions::new().append(true).open(project.path("a.jsonl")).unwrap();
    file.set_len(lines[0].len() as u64).unwrap();
    file.write_all(lines[1].as_bytes()).unwrap();
    assert_eq!(tail.line(), lines[1]);
    file.write_all(lines[3].as_bytes()).unwrap();
    assert_eq!((&*tail.line(), tail.0.wait().unwrap().code()), ("", Some(3)));
}

#[test]
fn compacting_shrinks_a_file_of_the_first_release() {
    let project = Project::with_policy(POLICY);
    project.write("tollbar.db", fs::read(repository("tests/formats/1/sqlite.db")).unwrap());
    let size = || fs::metadata(project.path("tollbar.db")).unwrap().len();
    let fill_and_prune = |flags: &[&str]| {
        let line = json!({ "scope": "shell", "command": format!("ls {}", "a".repeat(30_000)) });
        project
            .feed(&["check", "--jsonl", "--store", "tollbar.db"], format!("{line}\n").repeat(30));
        let full = size();
        let prune = ["audit", "prune", "--before", "2999-01-01", "--json"];
        assert_eq!(project.run(&[&prune, flags].concat()).json()["bytes"], size());
        size() < full / 2
    };
    assert_eq!([&[][..], &["--compact"], &[]].map(fill_and_prune), [false, true, true]);
    project.run(&["audit", "verify", "--tenant", "local"]).assert(0, "whole");
}

#[test]
fn a_revoked_or_expired_key_may_upload_for_ten_minutes() {
    let project = Project::with_policy(POLICY);
    let key_revoked_before = |minutes: u64| {
        let mut options = Options::default();
        options.clock = Arc::new(move || time::now() - minutes * 60_000);
        let host = Host::open(project.path("tollbar.db").to_str().unwrap(), options).unwrap();
        let (key, secret) = host.create_key(Role::Agent, "coder", Some("local")).unwrap();
        host.revoke_key(&key.id).unwrap();
        secret
    };
    let [old, recent] = [11, 8].map(key_revoked_before);
    let key_expired_before = |minutes: u64| {
        let mut options = Options::default();
        options.clock = Arc::new(|| time::now() - 3_600_000);
        let host = Host::open(project.path("tollbar.db").to_str().unwrap(), options).unwrap();
        let mut new = tollbar_host::NewKey::new(Role::Agent, "coder", Some("local"));
        new.expires_at = Some(time::now() - minutes * 60_000);
        host.create_key_from(new).unwrap().1
    };
    let [long_expired, just_expired] = [11, 8].map(key_expired_before);
    let mut server = Running::start(&project, &["serve", "--port", "0", "--api-key", "k"]);
    let listening = server.line();
    let url = listening.split_whitespace().find(|it| it.starts_with("http")).unwrap();
    let upload = |key: &str, agent: &str| {
        let record = json!({
            "id": "1", "at": 1, "kind": "check", "tenant": "", "decision": "ALLOW", "agent_id": agent,
        });
        let request = http_client().post(format!("{url}/v1/records")).header("x-api-key", key);
        let mut response = request.send(record.to_string()).unwrap();
        let body: Value = response.body_mut().read_to_string().unwrap().parse().unwrap();
        (response.status().as_u16(), body["added"].as_u64())
    };
    assert_eq!(upload(&old, "coder"), (401, None));
    assert_eq!(upload(&recent, "rival"), (403, None));
    assert_eq!(upload(&recent, "coder"), (401, Some(1)));
    assert_eq!(upload(&long_expired, "coder"), (401, None));
    assert_eq!(upload(&just_expired, "coder"), (401, Some(0)));
    let row = project.run(&["audit", "tail", "-n", "1"]);
    row.assert(0, "1970-01-01T00:00:00Z  coder (reported, received 2");
    row.assert(0, ", key revoked)");
}
