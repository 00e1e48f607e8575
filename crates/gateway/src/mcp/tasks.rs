//! Denied calls that were made as tasks. Their client expects a task, which the server never had.

use std::collections::VecDeque;

use serde_json::{Value, json};
use tollbar_core::Millis;
use tollbar_host::time::{self, now};

use super::calls::tool_error;
use super::message::{self, INVALID_PARAMS};

const TTL: Millis = 600_000;
const MAX_TASKS: usize = 1000;

/// Oldest first.
#[derive(Default)]
pub struct DeniedTasks(VecDeque<Task>);

struct Task {
    id: String,
    reason: String,
    created_at: Millis,
}

impl DeniedTasks {
    /// Gives the call's result. A task must begin as `working`; from then on it has `failed`.
    pub fn add(&mut self, id: String, reason: String) -> Value {
        let task = Task { id, reason, created_at: now() };
        let created = json!({ "task": task.shown("working") });
        if self.0.len() >= MAX_TASKS {
            self.0.pop_front();
        }
        self.0.push_back(task);
        created
    }

    /// Answers `tasks/get`, `tasks/result` or `tasks/cancel`.
    pub fn answer(&self, id: &Value, method: &str, task_id: &str) -> Vec<u8> {
        match (self.live().find(|task| task.id == task_id), method) {
            (None, _) => message::error(Some(id), INVALID_PARAMS, "There is no such task"),
            (Some(task), "tasks/get") => message::result(id, &task.shown("failed")),
            (Some(task), "tasks/result") => {
                let meta = json!({ "io.modelcontextprotocol/related-task": { "taskId": task_id } });
                message::result(id, &tool_error(&task.reason, Some(("_meta", meta))))
            }
            _ => message::error(Some(id), INVALID_PARAMS, "The task has already failed"),
        }
    }

    pub fn list(&self) -> Vec<Value> {
        self.live().map(|task| task.shown("failed")).collect()
    }

    fn live(&self) -> impl Iterator<Item = &Task> {
        self.0.iter().filter(|task| now() < task.created_at + TTL)
    }
}

impl Task {
    fn shown(&self, status: &str) -> Value {
        let at = time::exact(self.created_at);
        json!({
            "taskId": self.id,
            "status": status,
            "statusMessage": self.reason,
            "createdAt": at,
            "lastUpdatedAt": at,
            "ttl": TTL,
            "pollInterval": 100,
        })
    }
}
