//! Judges a tool call, step by step.

use tollbar_shell::{Access, File, Reach};

use super::{About, Judge, Need, PartKind};
use crate::money::Money;
use crate::policy::Format;
use crate::policy::scope::TOOL;
use crate::request::{CODING_AGENT, Request};
use crate::tool::{Reading, Step};
use crate::verdict::{Builtin, Decision};

impl<'r> Judge<'_, 'r> {
    pub(super) fn tool_call(&mut self, tool: &'r str, cost: Money) {
        let (steps, problem) = self.policy.steps(tool, self.request);
        for Step { request, reading } in &steps {
            match reading {
                Reading::PowerShell => self.powershell_line(&request.command),
                Reading::Tree | Reading::Filter if self.policy.format() == Format::Tollbar => {
                    self.search(request, *reading == Reading::Filter);
                }
                Reading::NoObjection | Reading::Filter => {
                    self.step(request, PartKind::Tool, false, cost)
                }
                Reading::Plain | Reading::Tree => self.step(request, PartKind::Tool, true, cost),
            }
        }
        let about = About { kind: PartKind::Request, scope: TOOL, action: "", text: tool };
        if let Some(problem) = problem {
            let reason = format!("The tool call cannot be judged: {problem}");
            self.record(about, Builtin::deny("tool:invalid_arguments", reason));
        } else if self.worst.is_none() && self.request.scope == CODING_AGENT {
            let reason = "No rule is against this tool of the agent's".into();
            self.record(about, Builtin::cause(Decision::Allow, "tool:unopposed", reason));
        }
    }

    /// As `grep -r` is judged.
    fn search(&mut self, step: &Request<'_>, is_filter: bool) {
        let file = File {
            path: step.path.to_string(),
            access: Access::Read,
            dynamic: false,
            glob: step.path.contains(['*', '?', '[']),
            tree: !is_filter,
            is_argument: false,
            doubtful: is_filter,
            reach: Reach::Direct,
        };
        self.file(&file, &step.cwd, Need::Allow);
    }
}
