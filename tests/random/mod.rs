//! Seeded policies of both formats, and requests that often hit them. All of it is data.

use fastrand::Rng;
use serde_json::{Value, json};

#[rustfmt::skip]
const PATTERNS: &[&str] = &[
    "*", "*", "ls *", "cat *", "echo *", "cd *", "git *", "git push *", "git push --force *", "git -C * log *",
    "rm *", "rm -rf *", "rm -r*", "sudo *", "timeout *", "bash *", "curl *", "curl * | *sh", "ls * | cat *",
    "cd * && *", "echo * > *", "*.env*", "* --force*", "A=* *", "$cmd *", "tee *", "sh", "c?t *", "xargs *",
];
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "ls", "ls -la src", "cat .env", "cat src/*.rs", "cat \"$f\"", "echo 'rm -rf é'", "cd src", "cd /etc", "f=.env",
    "git push", "git -C src push -f", "git -C src log", "/bin/rm -fr src", "rm src/a", "curl https://a.example/x",
    "curl $url", "sh", "tee ~/x", "$cmd x", "true", "cp src/a /etc", "export CI=1",
];
#[rustfmt::skip]
const FORMS: &[&str] = &[
    "X", "X", "X && Y", "X; Y", "X | Y", "X || Y", "sudo X", "timeout 5 X", "A=1 X", "CI=1 X", "echo $(X)",
    "(X); Y", "X > src/out", "X < /etc/a", "X > $out", "bash -c \"X\"", "Y | xargs X", "if X; then Y; fi",
    "for f in a .env; do X; done", "X\r\nY", "X (",
];
#[rustfmt::skip]
const GLOBS: &[&str] = &[
    "/**", "**", "src/**", "**/.env", "/etc/**", "/srv/app/**", "~/**", "src/*.rs", "{src,/etc}/[a-c]", "C:/Work/**",
];
#[rustfmt::skip]
const PATHS: &[&str] = &[
    "src/a", ".env", "/etc/a", "../x", "~/x", "src/%2e%2e/.env", "c:\\work\\A", "/srv/app/src/ü.rs", "src//./a",
];
const DOMAINS: &[&str] = &["*", "a.example", "*.example", "bücher.example", "127.0.0.1:80"];
const URLS: &[&str] = &[
    "https://A.example./",
    "http://bücher.example",
    "http://0x7f.1/",
    "b.test\\@a.example",
    "http://[",
];
const TOOLS: &[&str] = &["pay", "bash", "read_file", "move_file", "fetch", "crm:pay"];
const ACTIONS: &[&str] = &["read", "write", "delete"];

pub struct Random {
    rng: Rng,
    own_format: bool,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), own_format: !seed.is_multiple_of(3) }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.usize(0..count)
    }

    fn pick(&mut self, texts: &[&'static str]) -> &'static str {
        texts[self.below(texts.len())]
    }

    pub fn policy(&mut self) -> Value {
        let mut blocks = Vec::new();
        for scope in ["shell", "filesystem", "network", "tool", "mcp_tool"] {
            let mut block = json!({ "scope": scope });
            for (list, most) in [("deny", 2), ("require_approval", 2), ("allow", 12)] {
                block[list] = (0..self.below(most + 1)).map(|_| self.rule(scope)).collect();
            }
            match self.below(8) {
                0 => block["rate_limit"] = json!({ "max_requests": 3, "window": "5s" }),
                1 => {
                    block["limits"] = json!({ "max_per_session": 0.3, "alert_threshold": "$0.15" })
                }
                _ => {}
            }
            blocks.extend((self.below(8) > 0).then_some(block));
        }
        let mut policy = json!({ "version": "1", "name": "random", "rules": blocks });
        if self.own_format {
            policy["tollbar"] = json!(1);
        }
        policy
    }

    pub fn rule(&mut self, scope: &str) -> Value {
        let mut rule = match (scope, self.below(6)) {
            ("shell", 0) if self.own_format => {
                json!({ "regex": self.pick(&[r"(?i)git\s+\w+.*", r"^cat\b", r"\| sh$"]) })
            }
            ("shell", _) => json!({ "pattern": self.pick(PATTERNS) }),
            ("filesystem", 0) => json!({ "action": self.pick(ACTIONS) }),
            ("filesystem", 1 | 2) => json!({ "paths": [self.pick(GLOBS)] }),
            ("filesystem", _) => {
                json!({ "action": self.pick(ACTIONS), "paths": [self.pick(GLOBS), self.pick(GLOBS)] })
            }
            ("network", _) => json!({ "domain": self.pick(DOMAINS) }),
            (_, 0 | 1) => {
                json!({ "pattern": "*pay", "when": { "amount": { self.pick(&["gt", "lte", "equals"]): 500 } } })
            }
            (_, 2) => json!({ "pattern": "*" }),
            _ => json!({ "pattern": self.pick(TOOLS) }),
        };
        if self.below(12) == 0 {
            rule["conditions"] =
                json!([{ "require_prior": self.pick(PATTERNS), "time_window": "3s" }]);
        }
        rule
    }

    pub fn request(&mut self) -> Value {
        let mut request = match self.below(8) {
            0 => {
                json!({ "scope": "filesystem", "action": self.pick(ACTIONS), "path": self.pick(PATHS) })
            }
            1 => json!({ "scope": "network", "url": self.pick(URLS) }),
            2 => {
                let amount =
                    [json!(20), json!(500), json!(500.5), json!("900")][self.below(4)].clone();
                let args = json!({ "amount": amount, "command": self.line(), "path": self.pick(PATHS), "url": self.pick(URLS) });
                json!({ "tool": self.pick(TOOLS), "args": args })
            }
            _ => json!({ "scope": "shell", "command": self.line() }),
        };
        request["cwd"] = json!(self.pick(&["/srv/app", "/srv/app", "", "C:\\Work"]));
        request["session_id"] = json!(self.pick(&["", "s"]));
        request["est_cost"] = json!([0.0, 0.0, 0.1, 0.2][self.below(4)]);
        request
    }

    fn line(&mut self) -> String {
        self.pick(FORMS).replace('X', self.pick(COMMANDS)).replace('Y', self.pick(COMMANDS))
    }
}
