//! The `tollbar` command.

mod checker;
mod commands;
mod edit;
mod engine;
mod error;
mod folders;
mod history;
mod lines;
mod links;
mod listen;
mod oidc_flags;
mod output;
mod progress;
mod project;
mod request_flags;
mod request_lines;
mod source;
mod status;
mod stops;
mod store;
mod task_files;
mod text;
mod trail;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tollbar_host::time;

use commands::{
    allow, approvals, audit, check, diff, doctor, explain, hook, import, init, keys, learn, mcp,
    notices, pause, pins, policy, programs, proxy, replay, reviewers, schema, serve, tenants, test,
    tools, trust, validate,
};
use status::Status;

/// Write, check, explain and test policies for AI agents
#[derive(Parser)]
#[command(name = "tollbar", version, after_help = status::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a starter policy and its tests into the working folder
    Init(init::Options),
    /// Decide on a request, or on a stream of them
    #[command(after_help = status::HELP)]
    Check(check::Options),
    /// Show each part of a request and the rule that decided it
    #[command(after_help = status::HELP)]
    Explain(explain::Options),
    /// Run a policy's tests
    #[command(after_help = status::HELP)]
    Test(test::Options),
    /// Show every error and warning in a policy
    #[command(after_help = status::HELP)]
    Validate(validate::Options),
    /// Show how the policy has changed, as by a pull, and accept that
    Trust(trust::Options),
    /// Show requests that two policies decide differently
    #[command(after_help = diff::HELP)]
    Diff(diff::Options),
    /// Make rules of a coding agent's own permission settings
    Import(import::Options),
    /// Show what Tollbar knows of programs, and what their commands do
    Programs(programs::Options),
    /// Print the JSON Schema of a policy file, for editors
    Schema,
    /// Judge a coding agent's tool calls, or set that up
    #[command(subcommand)]
    Hook(hook::Command),
    /// Check that each coding agent is really guarded, and exit 1 if one is not
    Doctor(doctor::Options),
    /// Add the narrowest rules that allow a request
    Allow(allow::Options),
    /// Propose rules that would have saved prompts, from what agents have done
    Learn(learn::Options),
    /// Stand between an MCP client and its server, and judge each tool call
    Mcp(mcp::Options),
    /// Show the MCP tools that have changed since they were first seen, and accept that
    #[command(subcommand)]
    Pins(pins::Command),
    /// Stand between an agent and its model's API, and judge the tool calls in each answer
    Proxy(proxy::Options),
    /// List the actions that wait for a person, and answer them
    #[command(subcommand)]
    Approvals(approvals::Command),
    /// Deny every call of an agent, a session or a tenant, or list what is paused
    Pause(pause::Options),
    /// Lift a pause
    Resume(pause::Order),
    /// Search, export, verify and prune an audit trail
    #[command(subcommand)]
    Audit(audit::Command),
    /// List the recorded decisions that another policy would change
    Replay(replay::Options),
    /// Send the notices that wait in a store
    #[command(subcommand)]
    Notices(notices::Command),
    /// Serve shared budgets, approvals and the audit trail over HTTP, with pages for reviewers
    Serve(serve::Options),
    /// Make, list and revoke a server's keys
    #[command(subcommand)]
    Keys(keys::Command),
    /// Give reviewers their other names and Slack accounts
    #[command(subcommand)]
    Reviewers(reviewers::Command),
    /// Register the tools that agents call in runs
    #[command(subcommand)]
    Tools(tools::Command),
    /// Give tenants their policies
    #[command(subcommand)]
    Tenants(tenants::Command),
    /// Show the history of a server's policy, roll it back, or try another in shadow
    #[command(subcommand)]
    Policy(policy::Command),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Init(options) => init::run(&options),
        Command::Check(options) => check::run(options),
        Command::Explain(options) => explain::run(options),
        Command::Test(options) => test::run(&options),
        Command::Validate(options) => validate::run(&options),
        Command::Trust(options) => trust::run(&options),
        Command::Diff(options) => diff::run(&options),
        Command::Import(options) => import::run(&options),
        Command::Programs(options) => programs::run(&options),
        Command::Schema => schema::run(),
        Command::Hook(command) => hook::run(command),
        Command::Doctor(options) => doctor::run(&options),
        Command::Allow(options) => allow::run(options),
        Command::Learn(options) => learn::run(&options),
        Command::Mcp(options) => mcp::run(&options),
        Command::Pins(command) => pins::run(command),
        Command::Proxy(options) => proxy::run(&options),
        Command::Approvals(command) => approvals::run(command),
        Command::Pause(options) => pause::pause(&options),
        Command::Resume(order) => pause::resume(&order),
        Command::Audit(command) => audit::run(command),
        Command::Replay(options) => replay::run(&options),
        Command::Notices(command) => notices::run(&command),
        Command::Serve(options) => serve::run(options),
        Command::Keys(command) => keys::run(command),
        Command::Reviewers(command) => reviewers::run(command),
        Command::Tools(command) => tools::run(command),
        Command::Tenants(command) => tenants::run(command),
        Command::Policy(command) => policy::run(command),
    };
    let status = result.unwrap_or_else(|error| {
        output::note(&error.render());
        Status::Unusable
    });
    ExitCode::from(status as u8)
}
