//! Functions: their bodies are walked where they are defined, and again at each call.

use std::mem::replace;
use std::rc::Rc;

use super::Context;
use crate::error::Result;
use crate::runtime::state::Definition;
use crate::syntax::{Function, Mode};
use crate::walk::{Scope, Walk};

/// Whether a POSIX shell finds the builtin before any function, and keeps assignments before it.
#[rustfmt::skip]
pub(super) fn is_special_builtin(name: &str) -> bool {
    matches!(name, ":" | "." | "source" | "break" | "continue" | "eval" | "exec" | "exit" | "export" | "readonly"
        | "return" | "set" | "shift" | "times" | "trap" | "unset")
}

impl Walk {
    pub(super) fn define(
        &mut self,
        function: &Function<'_>,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let name = &*function.name.text;
        self.budget.spend(name.len() + function.source.map_or(0, str::len))?;
        let is_certain = !function.name.is_quoted()
            && !function.name.is_dynamic()
            && !name.contains('/')
            && !is_special_builtin(name);
        let facts = self.trail.state.edit();
        if is_certain {
            facts.functions.retain(|known| &*known.name != name);
        }
        facts.define(Definition {
            name: name.into(),
            source: function.source.map(Rc::from),
            is_certain,
        });
        // A trap or an inner shell may call it, with any values.
        self.subshell(|walk| {
            walk.trail.state.forget_variables();
            walk.within_function(name.into(), body)
        })
    }

    pub(super) fn call(&mut self, function: &Definition, scope: Scope<'_>) -> Result<()> {
        let changes = self.trail.changes;
        match &function.source {
            Some(source) if !self.trail.calls.contains(&function.name) => {
                self.within_function(function.name.clone(), |walk| {
                    walk.deferred(source, Mode::Commands, scope)
                })?;
                // Some of what it set may have been local.
                if self.trail.changes != changes {
                    self.trail.failed.iter_mut().for_each(|failed| failed.forget_variables());
                    self.trail.state.forget_variables();
                }
            }
            source => {
                self.trail.changes += 1;
                self.trail.state.forget_variables();
                if source.as_ref().is_none_or(|source| {
                    ["cd", "pushd", "popd"].iter().any(|it| source.contains(it))
                }) {
                    self.trail.state.edit().places.lose();
                }
            }
        }
        Ok(())
    }

    fn within_function(
        &mut self,
        name: Rc<str>,
        walk: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (context, outer) = (self.trail.context, self.trail.exits.returned.take());
        self.trail.context = Context { in_function: true, in_loop: false, ..context };
        self.trail.calls.push(name);
        walk(self)?;
        self.trail.calls.pop();
        self.trail.context = context;
        if let returned @ Some(_) = replace(&mut self.trail.exits.returned, outer) {
            self.join(returned);
        }
        Ok(())
    }
}
