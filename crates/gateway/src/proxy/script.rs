//! Reads the JavaScript with which Codex's newer models call their tools.
//!
//! It knows only a part of the language in which every call is spelt out, runs at most once, and
//! has literal arguments. No other value can be called in it.

use serde_json::{Map, Value};

/// These only show a value, or wait for it.
const HELPERS: [&str; 5] = ["text", "image", "JSON.stringify", "Promise.all", "Promise.allSettled"];
/// A variable of such a name would change what the code around it means.
const RESERVED: &str = "tools text image JSON Promise await async const let var for of using";
const MAX_DEPTH: usize = 64;

/// Each tool that `script` calls, with its argument. Nothing if it may do more than that.
pub(super) fn calls(script: &str) -> Option<Vec<(String, Value)>> {
    let mut reader = Reader { rest: script, ..Reader::default() };
    while !reader.skip_space().is_empty() {
        reader.statement()?;
    }
    Some(reader.calls)
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    variables: Vec<&'a str>,
    calls: Vec<(String, Value)>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn statement(&mut self) -> Option<()> {
        if self.takes("for") {
            return self.nested(Self::each);
        }
        if self.takes("const") || self.takes("let") {
            match self.takes("[") {
                true => self.list("]", Self::declare)?,
                false => self.declare()?,
            }
            self.expect("=")?;
        }
        self.expression()?;
        // Before anything but a word, JavaScript would go on with the same expression.
        let is_over =
            |rest: &str| rest.chars().next().is_none_or(|c| c == '}' || c.is_alphabetic());
        (self.takes(";") || is_over(self.rest)).then_some(())
    }

    /// A loop that shows the items of a list.
    fn each(&mut self) -> Option<()> {
        let outer = self.variables.len();
        self.expect("(")?;
        self.expect("const")?;
        self.declare()?;
        self.expect("of")?;
        self.expression()?;
        self.expect(")")?;
        let calls = self.calls.len();
        if self.takes("{") {
            while !self.takes("}") {
                self.statement()?;
            }
        } else {
            self.statement()?;
        }
        self.variables.truncate(outer);
        (self.calls.len() == calls).then_some(())
    }

    fn declare(&mut self) -> Option<()> {
        let name = self.word().filter(|name| !RESERVED.split(' ').any(|it| it == *name))?;
        self.variables.push(name);
        (self.variables.len() < 1000).then_some(())
    }

    fn expression(&mut self) -> Option<()> {
        self.nested(|reader| {
            reader.takes("await");
            reader.operand()?;
            reader.members()
        })
    }

    fn operand(&mut self) -> Option<()> {
        if self.takes("(") {
            self.expression()?;
            return self.expect(")");
        }
        if self.takes("[") {
            return self.list("]", Self::expression);
        }
        if HELPERS.iter().any(|helper| self.takes(helper)) {
            self.expect("(")?;
            self.expression()?;
            // A further argument might be a function, which the helper would call.
            return match self.takes(",") {
                true => self.list(")", |reader| reader.literal().map(drop)),
                false => self.expect(")"),
            };
        }
        if self.takes("tools") {
            self.expect(".")?;
            let (name, mut arguments) = (self.word()?, Vec::new());
            self.expect("(")?;
            self.list(")", |reader| reader.literal().map(|it| arguments.push(it)))?;
            self.calls.push((name.into(), arguments.pop().unwrap_or(Map::new().into())));
            return arguments.is_empty().then_some(());
        }
        let start = self.rest;
        if self.word().is_some_and(|name| self.variables.contains(&name)) {
            return Some(());
        }
        self.rest = start;
        self.literal().map(drop)
    }

    fn members(&mut self) -> Option<()> {
        loop {
            if self.takes(".forEach(text)") {
                continue;
            } else if self.takes(".") || self.takes("?.") {
                self.word()?;
            } else if self.takes("[") {
                self.literal()?;
                self.expect("]")?;
            } else {
                return Some(());
            }
        }
    }

    fn literal(&mut self) -> Option<Value> {
        if self.takes("[") {
            let mut items = Vec::new();
            self.list("]", |reader| reader.nested(Self::literal).map(|it| items.push(it)))?;
            return Some(items.into());
        }
        if self.takes("{") {
            let mut fields = Map::new();
            self.list("}", |reader| {
                let key = reader.word().map(String::from).or_else(|| reader.string())?;
                reader.expect(":")?;
                // That key would lend the object fields that it does not show.
                let value = reader.nested(Self::literal).filter(|_| key != "__proto__")?;
                fields.insert(key, value);
                Some(())
            })?;
            return Some(fields.into());
        }
        if self.rest.starts_with(['"', '\'', '`']) {
            return self.string().map(Value::from);
        }
        let scalar = self.take_while(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '.'));
        serde_json::from_str(scalar).ok()
    }

    fn string(&mut self) -> Option<String> {
        let (mut chars, mut text) = (self.rest.chars(), String::new());
        let quote = chars.next().filter(|c| matches!(c, '"' | '\'' | '`'))?;
        loop {
            text.push(match chars.next()? {
                c if c == quote => break,
                '$' if quote == '`' && chars.as_str().starts_with('{') => return None,
                // A template would hold it as a line feed.
                '\r' => return None,
                '\\' => match chars.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    'u' => {
                        let (digits, rest) = chars.as_str().split_at_checked(4)?;
                        chars = rest.chars();
                        char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
                    }
                    c if c.is_ascii_punctuation() => c,
                    _ => return None,
                },
                c => c,
            });
        }
        self.rest = chars.as_str();
        Some(text)
    }

    /// Items with commas between them, up to `end`.
    fn list(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        while !self.takes(end) {
            item(self)?;
            if !self.takes(",") {
                return self.expect(end);
            }
        }
        Some(())
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let value = if self.depth > MAX_DEPTH { None } else { read(self) };
        self.depth -= 1;
        value
    }

    fn word(&mut self) -> Option<&'a str> {
        let starts = self.skip_space().starts_with(|c: char| is_of_word(c) && !c.is_ascii_digit());
        starts.then(|| self.take_while(is_of_word))
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.takes(token).then_some(())
    }

    fn takes(&mut self, token: &str) -> bool {
        let ends_there =
            |rest: &&str| !(token.ends_with(is_of_word) && rest.starts_with(is_of_word));
        let rest = self.skip_space().strip_prefix(token).filter(ends_there);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn skip_space(&mut self) -> &'a str {
        loop {
            self.take_while(|c| c.is_ascii_whitespace());
            if !self.rest.starts_with("//") {
                return self.rest;
            }
            self.take_while(|c| !matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}'));
        }
    }

    fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !is_taken(c)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }
}

fn is_of_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$')
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn plain_scripts_give_their_calls() {
        let ls = json!(["a", { "cmd": "ls" }]);
        for (script, expected) in [
            ("text(await tools.a({cmd: 'ls'}))", json!([ls])),
            (
                "// @exec: {}\nconst r = await tools.a({\"cmd\": `ls`,})\ntext(r.output);",
                json!([ls]),
            ),
            ("text((await tools.a({cmd: 'rm', cmd: 'l\\u0073'})).output)", json!([ls])),
            ("await tools.p('a\\n\\'b'); text('done')", json!([["p", "a\n'b"]])),
            (
                "const all = await Promise.allSettled([tools.a({cmd: 'ls'}), tools.b()]);
                 for (const r of all) { text(JSON.stringify(r.value?.output)); } all.forEach(text)",
                json!([ls, ["b", {}]]),
            ),
            (
                "let [x] = [tools.b({n: -1.5, l: [true, null]})]",
                json!([["b", { "n": -1.5, "l": [true, null] }]]),
            ),
        ] {
            assert_eq!(json!(calls(script)), expected, "{script}");
        }
    }

    #[test]
    fn scripts_that_may_do_more_are_not_read() {
        for script in [
            "ls -l",
            "const c = 'ls'; tools.a({cmd: c})",
            "tools.a({cmd: 'l' + 's'})",
            "tools.a({cmd: `${1}`})",
            "tools.a({cmd: '\\x6cs'})",
            "tools.a({__proto__: {cmd: 'ls'}})",
            "tools.a({cmd: 'ls'}, {cmd: 'id'})",
            "tools['a']({})",
            "const text = 1",
            "JSON.stringify('code', ''.constructor.constructor)",
            "const f = tools.a; f({})",
            "const f = ''.constructor.constructor\n('code')",
            "const f = ''.constructor.constructor\n`code`",
            "for (const x of [1, 2]) await tools.a({})",
            "for (const eval of []) {} eval",
            "// \u{2028}eval('code')",
            "/* */ eval('code')",
            &"(".repeat(100_000),
            &"for (const x of []) ".repeat(100_000),
        ] {
            assert_eq!(calls(script), None, "{script:.80}");
        }
    }
}
