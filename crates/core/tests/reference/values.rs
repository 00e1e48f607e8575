//! `when` and `context`, as docs/policy.md words them.

use serde_json::Value;

/// The texts of the random calls that hold each kind of content.
pub const CONTENTS: [(&str, &str); 4] = [
    ("secret", "use AKIAIOSFODNN7EXAMPLE"),
    ("card", "pay 4111 1111 1111 1111"),
    ("iban", "to GB82WEST12345698765432"),
    ("email", "ask name@example.com"),
];

/// `*` and `?`, by trying every split.
pub fn fits(pattern: &str, text: &str) -> bool {
    match pattern.chars().next() {
        None => text.is_empty(),
        Some('*') => (0..=text.len()).any(|skip| fits(&pattern[1..], &text[skip..])),
        Some(wanted) => {
            text.chars().next().is_some_and(|it| wanted == '?' || it == wanted)
                && fits(&pattern[1..], &text[1..])
        }
    }
}

/// Null if there is none.
pub fn at<'v>(value: &'v Value, path: &str) -> &'v Value {
    value.pointer(&format!("/{}", path.replace('.', "/"))).unwrap_or(&Value::Null)
}

/// Whether `call` passes all of the rule's tests. `unclear` is the answer where that cannot be told.
pub fn passes(rule: &Value, call: &Value, unclear: bool) -> bool {
    [("when", "args"), ("context", "context")].iter().all(|(key, field)| {
        rule[key].as_object().into_iter().flatten().all(|(path, written)| {
            let Some(tests) = filled(written, &call["context"]).filter(is_well_typed) else {
                return unclear;
            };
            let mut steps: Vec<_> = path.split('.').collect();
            let only_contains = tests.as_object().unwrap().keys().eq(["contains"]);
            if only_contains && (unclear || path == "*") && steps.last() == Some(&"*") {
                steps.pop();
            }
            let test = Test { tests: &tests, is_of_context: *key == "context", unclear };
            test.holds(&steps, call.get(field))
        })
    })
}

/// `None` if the context lacks a value.
fn filled(written: &Value, context: &Value) -> Option<Value> {
    match written {
        Value::Object(fields) => match fields.get("$context") {
            Some(path) => Some(at(context, path.as_str()?).clone()).filter(|it| !it.is_null()),
            None => fields.iter().map(|(key, it)| Some((key, filled(it, context)?))).collect(),
        },
        Value::Array(items) => items.iter().map(|it| filled(it, context)).collect(),
        other => Some(other.clone()),
    }
}

fn is_well_typed(tests: &Value) -> bool {
    tests.as_object().unwrap().iter().all(|(name, operand)| match &**name {
        "in" | "not_in" => operand.is_array(),
        "glob" => operand.is_string(),
        "gt" | "gte" | "lt" | "lte" => operand.is_number(),
        _ => true,
    })
}

struct Test<'t> {
    tests: &'t Value,
    is_of_context: bool,
    unclear: bool,
}

impl Test<'_> {
    fn holds(&self, steps: &[&str], value: Option<&Value>) -> bool {
        match (steps, value) {
            ([], value) => {
                self.tests.as_object().unwrap().iter().all(|(name, operand)| {
                    self.compare(name, operand, value).unwrap_or(self.unclear)
                })
            }
            (_, None | Some(Value::Null)) => self.holds(&[], None),
            (["*", ..], Some(Value::Array(items))) if self.is_of_context && items.is_empty() => {
                self.unclear && self.tests.get("not_in").is_some()
            }
            (["*", rest @ ..], Some(Value::Array(items))) if self.unclear => {
                items.iter().any(|it| self.holds(rest, Some(it)))
            }
            (["*", rest @ ..], Some(Value::Array(items))) => {
                items.iter().all(|it| self.holds(rest, Some(it)))
            }
            (["0", rest @ ..], Some(Value::Array(items))) => self.holds(rest, items.first()),
            ([key, rest @ ..], Some(Value::Object(fields))) if *key != "*" => {
                self.holds(rest, fields.get(*key))
            }
            _ => self.unclear,
        }
    }

    fn compare(&self, name: &str, operand: &Value, value: Option<&Value>) -> Option<bool> {
        let is_there = value.is_some_and(|it| !it.is_null());
        if name == "exists" {
            return Some(*operand == is_there);
        }
        if self.is_of_context && !is_there || name == "not_in" && value.is_none() {
            return None;
        }
        let Some(value) = value else { return Some(false) };
        Some(match name {
            "equals" => is_among(value, std::slice::from_ref(operand))?,
            "in" => is_among(value, operand.as_array()?)?,
            "not_in" => !is_among(value, operand.as_array()?)?,
            "glob" => fits(operand.as_str()?, value.as_str()?),
            "gt" => value.as_f64()? > operand.as_f64()?,
            "gte" => value.as_f64()? >= operand.as_f64()?,
            "lt" => value.as_f64()? < operand.as_f64()?,
            "lte" => value.as_f64()? <= operand.as_f64()?,
            "contains" => CONTENTS.iter().any(|(kind, text)| {
                operand.to_string().contains(kind) && value.to_string().contains(text)
            }),
            _ => panic!("no such test: {name}"),
        })
    }
}

fn is_among(value: &Value, list: &[Value]) -> Option<bool> {
    let is_alike = |it: &Value| std::mem::discriminant(it) == std::mem::discriminant(value);
    let is_equal = |it: &Value| it == value || it.is_number() && it.as_f64() == value.as_f64();
    let can_tell = list.iter().any(is_alike) || list.is_empty() && !value.is_null();
    can_tell.then(|| list.iter().any(is_equal))
}
