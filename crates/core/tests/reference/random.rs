//! Policies and calls from so few values that rules often hit, and often nearly hit.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::values::CONTENTS;

pub const TOOLS: [&str; 4] = ["lookup", "refund", "reply", "browse"];
pub const LISTS: [&str; 3] = ["deny", "require_approval", "allow"];

pub struct Random {
    pub rng: Rng,
    /// How many different names and numbers there are.
    pub variety: usize,
}

impl Random {
    pub fn new(seed: u64, variety: usize) -> Self {
        Self { rng: Rng::with_seed(seed), variety }
    }

    pub fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(0..count) == 0
    }

    pub fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())].clone()
    }

    fn name(&mut self) -> Value {
        format!("c{}", self.rng.usize(..self.variety)).into()
    }

    fn number(&mut self) -> Value {
        let number = self.rng.usize(..self.variety) as f64;
        self.pick(&[json!(number as u64), json!(number as u64), json!(number), json!(number + 0.5)])
    }

    /// Sets `key`, mostly to `usual`. Otherwise it is missing or of another type.
    fn set(&mut self, object: &mut Value, key: &str, usual: Value) {
        let odd = [json!(null), json!(true), json!("1"), json!(-1), json!([]), json!({})];
        match self.rng.u8(0..16) {
            0 => {}
            1 => object[key] = self.pick(&odd),
            _ => object[key] = usual,
        }
    }

    fn object(&mut self, fields: Vec<(&str, Value)>) -> Value {
        let mut object = json!({});
        fields.into_iter().for_each(|(key, usual)| self.set(&mut object, key, usual));
        object
    }

    pub fn args(&mut self) -> Value {
        let count = self.pick(&[0, 1, 1, 1, 2, 2, 40]);
        let item = |_| {
            let id = self.name();
            self.object(vec![("id", id)])
        };
        let items = (0..count).map(item).collect();
        let text = if self.one_in(2) { self.pick(&CONTENTS).1 } else { "hello" };
        let body = self.pick(&[json!(text), json!({ "parts": [1, text] })]);
        let fields = vec![
            ("customer", self.name()),
            ("amount", self.number()),
            ("urgent", self.rng.bool().into()),
            ("items", items),
            ("body", body),
        ];
        self.object(fields)
    }

    pub fn context(&mut self) -> Value {
        let user = vec![("id", self.name()), ("role", self.pick(&["admin", "support"]).into())];
        let accounts = (0..self.rng.usize(..3)).map(|_| self.name()).collect();
        let fields = vec![
            ("user", self.object(user)),
            ("limit", self.number()),
            ("accounts", accounts),
            ("region", self.pick(&["c*", "*1", "c?"]).into()),
        ];
        self.object(fields)
    }

    pub fn call(&mut self) -> Value {
        let mut call = json!({ "tool": self.pick(&TOOLS), "args": self.args() });
        if !self.one_in(10) {
            call["context"] = self.context();
        }
        call
    }

    fn or_reference(&mut self, written: Value, path: &str) -> Value {
        if self.one_in(8) { json!({ "$context": path }) } else { written }
    }

    fn test_of_name(&mut self) -> Value {
        let (first, second) = (self.name(), self.name());
        let glob = format!("*{}", self.rng.usize(..self.variety));
        let second = self.or_reference(second, "user.id");
        match self.rng.u8(0..24) {
            0 => json!({ "not_in": self.or_reference(json!([first, second]), "accounts") }),
            1 => json!({ "in": [first, 1, true] }),
            2 => json!({ "exists": true, "equals": second }),
            3..8 => json!({ "in": self.or_reference(json!([first, second]), "accounts") }),
            8..12 => json!({ "glob": self.or_reference(glob.into(), "region") }),
            _ => json!({ "equals": second }),
        }
    }

    fn test_of_number(&mut self) -> Value {
        let number = self.number();
        let (higher, bound) = (number.as_f64().unwrap() + 2.0, self.or_reference(number, "limit"));
        match self.rng.u8(0..4) {
            0 => json!({ "equals": bound }),
            1 => json!({ self.pick(&["gt", "gte", "lt", "lte"]): bound }),
            _ => json!({ self.pick(&["gt", "gte"]): bound, self.pick(&["lt", "lte"]): higher }),
        }
    }

    /// With about this many `tests`.
    pub fn rule(&mut self, tests: usize) -> Value {
        let patterns = [&TOOLS[..], &["refund", "refund", "re*", "*"]].concat();
        let mut rule = json!({ "pattern": self.pick(&patterns) });
        for _ in 0..tests {
            let (key, path, test) = match self.rng.u8(0..16) {
                0..4 => ("when", "customer", self.test_of_name()),
                4..7 => ("when", "amount", self.test_of_number()),
                7 => {
                    ("when", "urgent", json!({ self.pick(&["equals", "exists"]): self.rng.bool() }))
                }
                8..10 => ("when", self.pick(&["items.*.id", "items.0.id"]), self.test_of_name()),
                10 => {
                    let kinds = [self.pick(&CONTENTS).0, self.pick(&CONTENTS).0];
                    (
                        "when",
                        self.pick(&["body", "body.parts.*", "*"]),
                        json!({ "contains": kinds }),
                    )
                }
                11..13 => ("context", self.pick(&["user.id", "accounts.*"]), self.test_of_name()),
                13 => ("context", "limit", self.test_of_number()),
                _ => ("context", "user.role", json!({ "in": [self.pick(&["admin", "support"])] })),
            };
            rule[key][path] = test;
        }
        rule
    }

    /// With this many rules in each list. Each one's message is its own.
    pub fn block(&mut self, scope: &str, counts: [usize; 3], tests: [usize; 2]) -> Value {
        let mut block = json!({ "scope": scope });
        for (list, count) in LISTS.into_iter().zip(counts) {
            let rule = |_| {
                let tests = self.rng.usize(tests[0]..=tests[1]);
                let mut rule = self.rule(tests);
                rule["message"] = format!("rule {}", self.rng.u64(..)).into();
                if list != "allow" && self.one_in(4) {
                    rule["unless"] = (0..self.pick(&[1, 2, 12])).map(|_| self.rule(2)).collect();
                }
                rule
            };
            block[list] = (0..count).map(rule).collect();
        }
        block
    }
}
