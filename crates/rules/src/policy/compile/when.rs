//! A rule's `when` and `context`.

use std::cmp::Ordering;

use serde_json::{Number, Value};
use tollbar_text::diagnostic::{Code, Position};
use tollbar_text::excerpt;
use tollbar_text::read::{At, Filled};

use super::Compiler;
use super::habits::{of_argument, of_context_path};
use crate::matching::argument::{ArgumentTest, Check, Comparison, REFERENCE};
use crate::outcome::Decision;
use crate::policy::document::{RuleText, TestText};
use crate::policy::operand::{Operand, is_like_reference};

const HOW_TO_REFER: &str = "write a value of the context as in `{ $context: user.id }`";

impl Compiler {
    pub(super) fn argument_tests(
        &mut self,
        text: &RuleText,
        decision: Decision,
    ) -> Vec<ArgumentTest> {
        let (mut tests, broadly) = (Vec::new(), decision != Decision::Allow);
        for (is_of_context, written) in [(true, &text.context), (false, &text.when)] {
            for (path, text) in &written.0.0 {
                let mut test = ArgumentTest { is_of_context, ..ArgumentTest::default() };
                self.add_checks(&mut test, text, broadly);
                let mut steps = path.as_str();
                // `contains` looks at every depth, so for it `*` may stand for each argument too.
                if matches!((&*test.checks, &*test.unbound), ([Check::Contains(..)], []))
                    && (broadly || steps == "*")
                {
                    steps = steps.trim_end_matches(".*");
                    if steps == "*" {
                        tests.push(test);
                        continue;
                    }
                }
                self.check_value_path(steps, path.at, is_of_context, true);
                test.path = steps.split('.').map(String::from).collect();
                tests.push(test);
            }
        }
        tests
    }

    /// With `takes_stars`, the path may stand for several values.
    fn check_value_path(
        &mut self,
        path: &str,
        at: Position,
        is_of_context: bool,
        takes_stars: bool,
    ) {
        let is_bad = |step: &str| {
            step.is_empty() || !(step == "*" && takes_stars) && step.contains(['*', '['])
        };
        if path.split('.').any(is_bad) || is_of_context && path.starts_with('*') {
            let (what, example) = match is_of_context {
                true => ("a value of the context", "user.id"),
                false => ("an argument", "items.*.price"),
            };
            let path = excerpt(path);
            let message = format!("`{path}` is not a path to {what}; write it as in `{example}`");
            self.report.error(at, Code::InvalidValue, message);
        }
        self.doubt(at, if is_of_context { of_context_path(path) } else { of_argument(path) });
    }

    fn add_checks(&mut self, test: &mut ArgumentTest, text: &TestText, broadly: bool) {
        let mut operands = Vec::new();
        if let Some(value) = &text.equals {
            operands.push((Comparison::In, self.refers(value, value.at), list_of([value])));
        }
        for (comparison, list) in [(Comparison::In, &text.r#in), (Comparison::NotIn, &text.not_in)]
        {
            if let Some(items) = self.written(list, comparison, test) {
                let refers = items.iter().fold(false, |any, it| self.refers(it, it.at) | any);
                operands.push((comparison, refers, list_of(items)));
            }
        }
        if let Some(glob) = self.written(&text.glob, Comparison::Glob, test) {
            operands.push((Comparison::Glob, false, glob.as_str().into()));
        }
        let bounds = [
            (&text.gt, Ordering::is_gt as fn(Ordering) -> bool),
            (&text.gte, Ordering::is_ge),
            (&text.lt, Ordering::is_lt),
            (&text.lte, Ordering::is_le),
        ];
        for (bound, accepts) in bounds {
            let comparison = Comparison::Order(accepts);
            if let Some(bound) = self.written::<Number>(bound, comparison, test) {
                operands.push((comparison, false, bound.clone().into()));
            }
        }
        for (comparison, refers, operand) in operands {
            match refers {
                true => test.unbound.push((comparison, operand)),
                false => test.checks.extend(comparison.with(operand, broadly)),
            }
        }
        if let Some(regex) = self.written(&text.regex, Comparison::Regex, test) {
            test.checks.extend(self.regex(regex, broadly).map(Check::Regex));
        }
        test.checks.extend(text.exists.as_deref().copied().map(Check::Exists));
        if let Some(kinds) = &text.contains {
            test.checks.push(Check::Contains(kinds.to_vec(), self.own_secrets.clone()));
        }
    }

    /// The operand, if it is written out. One that is a `$context` is added to `test`.
    fn written<'t, T>(
        &mut self,
        operand: &'t Option<Filled<Operand<T>>>,
        comparison: Comparison,
        test: &mut ArgumentTest,
    ) -> Option<&'t T> {
        let operand = operand.as_deref()?;
        if let Operand::Context(reference) = operand {
            self.add_reference(reference, comparison, test);
        }
        operand.written()
    }

    fn add_reference(
        &mut self,
        value: &At<Value>,
        comparison: Comparison,
        test: &mut ArgumentTest,
    ) {
        if value.get(REFERENCE).is_none() {
            return self.report.error(value.at, Code::InvalidValue, HOW_TO_REFER.into());
        }
        self.refers(value, value.at);
        test.unbound.push((comparison, value.value.clone()));
    }

    /// Whether `value` holds a `$context`, each of which is checked.
    fn refers(&mut self, value: &Value, at: Position) -> bool {
        let mut refers = false;
        for item in value.as_array().into_iter().flatten() {
            refers |= self.refers(item, at);
        }
        let Value::Object(fields) = value else { return refers };
        for (key, field) in fields {
            match (key == REFERENCE, field.as_str().filter(|_| fields.len() == 1)) {
                (true, Some(path)) => self.check_value_path(path, at, true, false),
                (true, None) => self.report.error(at, Code::InvalidValue, HOW_TO_REFER.into()),
                _ if fields.len() == 1 && is_like_reference(key) => {
                    self.doubt(at, Some(HOW_TO_REFER))
                }
                _ => {}
            }
            refers |= key == REFERENCE || self.refers(field, at);
        }
        refers
    }
}

fn list_of<'v>(items: impl IntoIterator<Item = &'v At<Value>>) -> Value {
    items.into_iter().map(|item| item.value.clone()).collect()
}
