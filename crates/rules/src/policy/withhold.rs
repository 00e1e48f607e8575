//! A policy for guards, which send no notices: the URL or header of one may be a secret.

use tollbar_text::is_unprintable;
use tollbar_text::yaml::{self, Node, Value};

use super::{Policy, Settings};

const WITHHELD: &str = "https://withheld.invalid/";
/// What decides must stay as it is, even where it names such a URL.
const DECIDING_KEYS: [&str; 3] = ["rules", "agents", "programs"];
/// A guard has no use for these, and one of the first release would refuse the whole policy for them.
const DROPPED_KEYS: [&str; 2] = ["on_answer", "authorization"];

impl Policy {
    /// A text that decides alike, with each rule on the same line, and has no notice's URL or header.
    #[doc(hidden)]
    pub fn text_without_notice_urls(&self) -> String {
        let Settings { approval_required, on_deny, on_answer, .. } = &self.written_settings;
        let recipients = [approval_required, on_deny, on_answer].into_iter().flatten();
        let secrets = recipients.flat_map(|it| [it.url.as_str(), &it.authorization]);
        let secrets: Vec<_> = secrets.filter(|secret| !secret.is_empty()).collect();
        if secrets.is_empty() && on_answer.is_empty() {
            return self.text.clone();
        }
        // Written anew from the tree, since anchors and escapes give a URL many spellings.
        let mut writer = Writer { text: String::new(), line: 1 };
        yaml::parse(&self.text).iter().for_each(|tree| writer.node(tree, Some(&secrets)));
        writer.text
    }
}

struct Writer {
    text: String,
    line: u32,
}

impl Writer {
    /// With no `secrets`, it is written as it is.
    fn node(&mut self, node: &Node<'_>, secrets: Option<&[&str]>) {
        let is_secret = |text: &str| secrets.is_some_and(|secrets| secrets.contains(&text));
        match &node.value {
            Value::Null => self.text += "null",
            Value::Plain(text) if is_bare(text) && !is_secret(text) => self.text += text,
            Value::Plain(text) | Value::Quoted(text) => {
                self.quoted(if is_secret(text) { WITHHELD } else { text })
            }
            Value::List(items) => {
                self.text += "[";
                for item in items.iter() {
                    self.go_to(item);
                    self.node(item, secrets);
                    self.text += ",";
                }
                self.text += "]";
            }
            Value::Map(pairs) => {
                self.text += "{";
                for (key, value) in pairs.iter() {
                    if secrets.is_some()
                        && key.text().is_some_and(|key| DROPPED_KEYS.contains(&key))
                    {
                        continue;
                    }
                    self.go_to(key);
                    self.node(key, None);
                    self.text += ": ";
                    let decides = key.text().is_some_and(|key| DECIDING_KEYS.contains(&key));
                    self.node(value, secrets.filter(|_| !decides));
                    self.text += ",";
                }
                self.text += "}";
            }
        }
    }

    fn go_to(&mut self, node: &Node<'_>) {
        (self.line..node.at.line).for_each(|_| self.text += "\n");
        self.line = self.line.max(node.at.line);
        self.text += " ";
    }

    fn quoted(&mut self, text: &str) {
        self.text += "\"";
        for c in text.chars() {
            match c == '"' || c == '\\' || is_unprintable(c) {
                true => self.text += &format!("\\U{:08x}", u32::from(c)),
                false => self.text.push(c),
            }
        }
        self.text += "\"";
    }
}

/// It may be a number or a truth value, which quotes would change.
fn is_bare(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._+-".contains(&byte))
        && text.bytes().any(|byte| byte.is_ascii_alphanumeric())
}
