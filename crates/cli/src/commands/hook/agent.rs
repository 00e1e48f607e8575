//! The coding agents.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Agent {
    ClaudeCode,
    Codex,
    Cursor,
    GeminiCli,
}

impl Agent {
    /// Also its `agent_id`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
            Self::Cursor => "cursor",
            Self::GeminiCli => "gemini-cli",
        }
    }

    /// As Vanzik's records have it.
    pub(super) fn transport(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude_code",
            Self::Codex => "codex_cli",
            Self::Cursor => "cursor",
            Self::GeminiCli => "gemini_cli",
        }
    }

    /// Those that come before a tool runs. The first is for any tool.
    pub(super) fn events(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeCode | Self::Codex => &["PreToolUse"],
            Self::Cursor => {
                &["preToolUse", "beforeShellExecution", "beforeMCPExecution", "beforeReadFile"]
            }
            Self::GeminiCli => &["BeforeTool"],
        }
    }

    /// The root of the rules' paths. It must not follow the model's `cd`, as a call's `cwd` may.
    pub(super) fn project(self, workspace: Option<&Path>) -> PathBuf {
        let variable = match self {
            Self::ClaudeCode => Some("CLAUDE_PROJECT_DIR"),
            Self::GeminiCli => Some("GEMINI_PROJECT_DIR"),
            Self::Codex | Self::Cursor => None,
        };
        let named = variable.and_then(std::env::var_os).filter(|folder| !folder.is_empty());
        named.map_or_else(|| workspace.unwrap_or(Path::new(".")).into(), PathBuf::from)
    }
}
