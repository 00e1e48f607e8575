//! `/v1/check` on 64 connections, against the same checks from 64 threads with no server.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tollbar_store_tests::{Engine, POLICY, Scratch, policy};

use crate::rate::{self, EACH, THREADS};
use crate::{call, median, memory_kib};

const ROUND: usize = THREADS * EACH;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(scratch: &Scratch) -> Self {
        let file = scratch.folder.path().join("tollbar.yaml");
        std::fs::write(&file, POLICY).unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap().with_file_name("tollbar"));
        command
            .args([
                "serve",
                "--port",
                "0",
                "--api-key",
                "k",
                "--store",
                &scratch.location,
                "--policy",
            ])
            .arg(file);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.rsplit('/').next().unwrap().into() }
    }

    fn round(&self, done: usize) -> f64 {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
        let started = Instant::now();
        let agents: Vec<_> = (0..THREADS)
            .map(|nth| runtime.spawn(agent(self.address.clone(), done + nth)))
            .collect();
        agents.into_iter().for_each(|agent| runtime.block_on(agent).unwrap());
        rate::rate(started)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

async fn agent(address: String, first: usize) {
    let (mut socket, mut answer) = (TcpStream::connect(address).await.unwrap(), Vec::new());
    for nth in 0..EACH {
        let body = serde_json::to_string(&call(first + nth * THREADS)).unwrap();
        let request = format!(
            "POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        socket.write_all(request.as_bytes()).await.unwrap();
        answer.clear();
        while !answer.ends_with(b"}") {
            assert!(socket.read_buf(&mut answer).await.unwrap() > 0);
        }
        assert!(str::from_utf8(&answer).unwrap().contains("\"id\":\"rc_"), "it was not recorded");
    }
}

pub fn measure(name: &str, engine: Engine, is_quick: bool) -> Value {
    let (served, direct) = (Scratch::new(engine), Scratch::new(engine));
    let (server, tenant, policy) = (Server::start(&served), direct.tenant(), policy(POLICY));
    let (compared, requests) = if is_quick { (3, 100_000usize) } else { (9, 1_000_000) };
    let rates = (0..compared)
        .map(|round| (rate::checks(&tenant, &policy, round * ROUND), server.round(round * ROUND)));
    let (direct, served): (Vec<_>, Vec<_>) = rates.unzip();
    let sample = |rounds: usize| json!({ "requests": rounds * ROUND, "kib": memory_kib(&server.process.id().to_string(), "VmRSS:") });
    let (early, rounds) = (sample(compared), requests.div_ceil(ROUND));
    (compared..rounds).for_each(|round| _ = server.round(round * ROUND));
    json!({ "name": name, "direct": median(direct), "served": median(served), "memory": [early, sample(rounds)] })
}
