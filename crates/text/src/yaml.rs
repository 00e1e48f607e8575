//! Reads YAML or JSON into a tree that remembers where each value stood and how it was written.
//!
//! It takes the parser's events directly: through serde, a large policy loads three times slower.

use std::borrow::Cow;
use std::rc::Rc;

use granit_parser::{Event, Marker, Parser, ScalarStyle, StrInput};
use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Position, Severity};
use crate::{excerpt, parse_decimal, syntax};

/// The largest policy text.
pub const MAX_POLICY_BYTES: usize = 16 << 20;

/// With aliases expanded, each value counting as its text and `NODE_WEIGHT` more.
const MAX_WEIGHT: usize = 4 * MAX_POLICY_BYTES;
const NODE_WEIGHT: usize = 12;
const MAX_DEPTH: usize = 64;

#[derive(Debug, Clone)]
pub struct Node<'s> {
    pub value: Value<'s>,
    pub at: Position,
}

/// An alias shares its anchor's items, so a bomb is refused without being expanded.
#[derive(Debug, Clone)]
pub enum Value<'s> {
    Null,
    /// Unquoted, so it may be a number. Where text is wanted, `1.10` and `007` stay as written.
    Plain(Cow<'s, str>),
    Quoted(Cow<'s, str>),
    List(Rc<[Node<'s>]>),
    Map(Rc<[Pair<'s>]>),
}

type Pair<'s> = (Node<'s>, Node<'s>);

impl Node<'_> {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Plain(text) | Value::Quoted(text) => Some(text),
            _ => None,
        }
    }

    /// The value of an unquoted decimal number, such as `5`, `1_000` or `1e3`.
    pub fn number(&self) -> Option<f64> {
        let Value::Plain(text) = &self.value else { return None };
        parse_decimal(&text.replace('_', ""))
    }
}

pub fn parse(source: &str) -> Result<Node<'_>, Diagnostic> {
    if source.len() > MAX_POLICY_BYTES {
        return Err(error(Position::default(), Code::TooLarge, "the policy is larger than 16 MiB"));
    }
    let source = source.trim_start_matches('\u{feff}');
    let parser = Parser::new_from_str(source);
    let mut builder =
        Builder { source, parser, anchors: FxHashMap::default(), weight: 0, deepest: 0 };
    let mut root = Node { value: Value::Null, at: Position::default() };
    let hinted = |mut error: Diagnostic| {
        error.message += &crate::odd_space_hint(source);
        error
    };
    while let Some(document) = builder.node(0).map_err(hinted)? {
        match (&root.value, &document.value) {
            (_, Value::Null) => {}
            (Value::Null, _) => root = document,
            _ => {
                let message = "a policy is one YAML document, but a second starts here";
                return Err(error(document.at, Code::Syntax, message));
            }
        }
    }
    Ok(root)
}

struct Builder<'s> {
    source: &'s str,
    parser: Parser<'s, StrInput<'s>>,
    /// Each with its weight and height.
    anchors: FxHashMap<usize, (Node<'s>, usize, usize)>,
    weight: usize,
    /// The greatest depth within the value that is being read, with its aliases expanded.
    deepest: usize,
}

impl<'s> Builder<'s> {
    /// The next value, or `None` at the end of its list, mapping or file.
    fn node(&mut self, depth: usize) -> Result<Option<Node<'s>>, Diagnostic> {
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        loop {
            let Some(next) = self.parser.next() else { return Ok(None) };
            let (event, span) = next.map_err(|fault| syntax::describe(&fault, self.source))?;
            let at = position(&span.start);
            if depth > MAX_DEPTH {
                return Err(error(at, Code::TooLarge, TOO_DEEP));
            }
            if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
                return Err(error(at, Code::Syntax, "text that starts with `!` needs quotes"));
            }
            let (anchor, weight_before) = (event.anchor_id(), self.weight);
            let node = match event {
                Event::Scalar { mut value, style, tag, .. } => {
                    self.weigh(value.len(), at)?;
                    let is_text = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                    let is_plain = matches!(style, ScalarStyle::Plain { .. });
                    // People put a one-line pattern in a block to be rid of quotes, not for a line break.
                    if matches!(style, ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. })
                        && !value.trim_end_matches('\n').contains('\n')
                    {
                        value = value.trim_end_matches('\n').to_owned().into();
                    }
                    Node { value: scalar(value, is_text || !is_plain), at }
                }
                Event::SequenceStart { .. } => {
                    self.weigh(0, at)?;
                    let items = std::iter::from_fn(|| self.node(depth + 1).transpose());
                    Node { value: Value::List(items.collect::<Result<_, _>>()?), at }
                }
                Event::MappingStart { .. } => {
                    self.weigh(0, at)?;
                    Node { value: self.mapping(depth + 1)?, at }
                }
                Event::Alias { anchor_id, .. } => {
                    let known = self.anchors.get(&anchor_id).cloned();
                    let (node, weight, height) =
                        known.ok_or_else(|| error(at, Code::Syntax, "this alias holds itself"))?;
                    self.weigh(weight, at)?;
                    self.deepest = deepest_before.max(depth + height);
                    if self.deepest > MAX_DEPTH {
                        return Err(error(at, Code::TooLarge, TOO_DEEP));
                    }
                    return Ok(Some(node));
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    self.deepest = deepest_before;
                    return Ok(None);
                }
                _ => continue,
            };
            if let Some(anchor) = anchor {
                self.anchors.insert(
                    anchor,
                    (node.clone(), self.weight - weight_before, self.deepest - depth),
                );
            }
            self.deepest = self.deepest.max(deepest_before);
            return Ok(Some(node));
        }
    }

    fn mapping(&mut self, depth: usize) -> Result<Value<'s>, Diagnostic> {
        let mut pairs = Vec::new();
        while let Some(key) = self.node(depth)? {
            if key.text().is_none() {
                return Err(error(key.at, Code::WrongType, "a key must be text"));
            }
            pairs.extend(self.node(depth)?.map(|value| (key, value)));
        }
        if let Some((key, _)) = repeats(&pairs).first().and_then(|place| pairs.get(*place)) {
            let name = excerpt(key.text().unwrap_or_default());
            let message = format!("the key `{name}` appears twice; merge the two");
            return Err(error(key.at, Code::DuplicateKey, &message));
        }
        let is_merge =
            |(key, _): &Pair<'_>| matches!(&key.value, Value::Plain(text) if text == "<<");
        if let Some(place) = pairs.iter().position(is_merge) {
            let (_, sources) = pairs.remove(place);
            merge(&mut pairs, &sources)?;
        }
        Ok(Value::Map(pairs.into()))
    }

    fn weigh(&mut self, weight: usize, at: Position) -> Result<(), Diagnostic> {
        self.weight += weight + NODE_WEIGHT;
        match self.weight <= MAX_WEIGHT {
            true => Ok(()),
            false => Err(error(at, Code::TooLarge, "the policy expands to more than 64 MiB")),
        }
    }
}

pub(crate) const TOO_DEEP: &str = "the policy nests deeper than 64";

fn scalar(text: Cow<'_, str>, is_quoted: bool) -> Value<'_> {
    match &*text {
        _ if is_quoted => Value::Quoted(text),
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        _ => Value::Plain(text),
    }
}

/// Adds the pairs of `<<: sources`. A mapping's own keys win, then those of earlier sources.
fn merge<'s>(pairs: &mut Vec<Pair<'s>>, sources: &Node<'s>) -> Result<(), Diagnostic> {
    let sources = match &sources.value {
        Value::List(sources) => sources,
        _ => std::slice::from_ref(sources),
    };
    for source in sources {
        let Value::Map(more) = &source.value else {
            return Err(error(
                source.at,
                Code::WrongType,
                "`<<` needs a mapping or a list of them",
            ));
        };
        pairs.extend_from_slice(more);
    }
    let (mut overridden, mut places) = (repeats(pairs).into_iter().peekable(), 0..);
    pairs.retain(|_| places.next().and_then(|place| overridden.next_if_eq(&place)).is_none());
    Ok(())
}

/// The places of the pairs whose key an earlier pair has, in order.
fn repeats(pairs: &[Pair<'_>]) -> Vec<usize> {
    if pairs.len() < 2 {
        return Vec::new();
    }
    let mut seen = std::collections::BTreeSet::new();
    let keys = pairs.iter().map(|(key, _)| key.text()).enumerate();
    keys.filter(|(_, key)| !seen.insert(*key)).map(|(place, _)| place).collect()
}

pub(crate) fn error(at: Position, code: Code, message: &str) -> Diagnostic {
    at.diagnostic(Severity::Error, code, message.into())
}

pub(crate) fn position(marker: &Marker) -> Position {
    Position { line: marker.line() as u32, column: marker.col() as u32 + 1 }
}
