//! Takes the secrets and card numbers out of a request, and leaves all that a reviewer must see.

use std::ops::Range;

use serde_json::{Map, Number, Value};
use tollbar_plan::{
    EXACT_KEYS, MAX_ID_BYTES, MAX_REQUEST_BYTES, Request, json_bytes, json_text, rounded_numbers,
};
use tollbar_read::{Argument, Catalog, Invocation, Step};
use tollbar_rules::sensitive::cards;
use tollbar_rules::sensitive::secrets::{self, REDACTED, Secret, is_secret_name};
use tollbar_rules::{Regex, Settings, StepEffects};

use super::excerpt::{self, WHOLE};
use super::stand_ins;

/// It differs from a secret's stand-in, so that a reviewer and a replay know what was there.
pub(crate) const REDACTED_CARD: &str = "[REDACTED:card]";

/// The arguments that may hold a shell line.
const COMMAND_KEYS: [&str; 5] = ["command", "commands", "cmd", "script", "args"];
/// The arguments that may hold a list of names with their values.
const PAIR_KEYS: [&str; 2] = ["headers", "env"];
/// They file a record, so they must stay as they are.
const ID_KEYS: [&str; 6] =
    ["scope", "agent_id", "session_id", "parent_session_id", "approval_id", "call_id"];
/// JSON readers give up at 128, and a record wraps its request.
const MAX_DEPTH: usize = 100;
/// The room in a large request's record of each field but `args`, `command` and `context`.
const FIELD_BYTES: usize = 16 << 10;
/// Each trial reads the whole line again.
const MAX_TRIALS: usize = 32;
/// How many secrets are looked for again in a reason.
const MAX_REMEMBERED: usize = 256;
/// A reason quotes no more of a request.
const MAX_QUOTED_BYTES: usize = 512;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Masker<'a> {
    extra_patterns: &'a [Regex],
}

#[derive(Debug, Default)]
pub(crate) struct Masked {
    pub(crate) request: Value,
    pub(crate) kinds: Option<Vec<String>>,
    secrets: Vec<String>,
    /// Its secrets are only those of an excerpt.
    is_large: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Text,
    Command,
    Secret,
}

/// `request` as its record would have it.
pub fn masked_request(request: &Request<'_>, settings: &Settings) -> Value {
    Masker::of(settings).request(request).request
}

/// A reviewer's comment as it is kept.
pub fn masked_comment(comment: &str) -> String {
    Masker::default().text(comment)
}

impl<'a> Masker<'a> {
    pub(crate) fn of(settings: &'a Settings) -> Self {
        Self { extra_patterns: settings.secret_patterns() }
    }

    pub(crate) fn text(&self, text: &str) -> String {
        replaced(text, &self.find(text, false), REDACTED)
    }

    pub(crate) fn request(&self, request: &Request<'_>) -> Masked {
        let mut masked = self.fields(serde_json::to_value(request).unwrap_or_default());
        if !masked.secrets.is_empty() && !masked.is_large {
            masked.kinds = stand_ins::masked_kinds(request, &masked.request, self.extra_patterns);
        }
        masked
    }

    /// Of a large request, only an excerpt is kept.
    pub(crate) fn fields(&self, mut request: Value) -> Masked {
        let is_large = json_bytes(&request) > MAX_REQUEST_BYTES + 16 * MAX_ID_BYTES;
        let mut masked = Masked::default();
        let notes = EXACT_KEYS.map(|key| exact_note(&mut request, key).map(std::mem::take));
        for (key, value) in request.as_object_mut().into_iter().flatten() {
            let room = match key.as_str() {
                _ if !is_large => WHOLE,
                "args" | "command" | "context" => MAX_REQUEST_BYTES,
                _ => FIELD_BYTES,
            };
            match value {
                Value::String(text) if ID_KEYS.contains(&key.as_str()) => {
                    text.truncate(text.floor_char_boundary(MAX_ID_BYTES));
                    text.shrink_to(MAX_ID_BYTES);
                }
                Value::Number(_) if key == "est_cost" => {}
                _ => {
                    let holds = if key == "command" { Holds::Command } else { Holds::Text };
                    self.value(value, holds, (0, room), &mut masked.secrets);
                }
            }
        }
        // The digits of a number that is masked or cut away must not show in its note.
        for ((key, field), note) in EXACT_KEYS.into_iter().zip(["args", "context"]).zip(notes) {
            let Some(Value::String(note)) = note else { continue };
            let written: Value = serde_json::from_slice(note.as_bytes()).unwrap_or_default();
            let shown = request.get_mut(field).and_then(|it| rounded_numbers(it, &written));
            let shown = shown.filter(|it| json_bytes(it) <= MAX_REQUEST_BYTES);
            if let Some(note) = exact_note(&mut request, key) {
                *note = json_text(&shown.unwrap_or_default()).into();
            }
        }
        Masked { request, is_large, ..masked }
    }

    fn value(
        &self,
        value: &mut Value,
        holds: Holds,
        (depth, room): (usize, usize),
        hidden: &mut Vec<String>,
    ) {
        if depth >= MAX_DEPTH && (value.is_array() || value.is_object()) {
            *value = json_text(value).into();
        }
        let secrets = |text: &str| {
            self.find(text, holds == Holds::Command).into_iter().map(|it| it.range).collect()
        };
        let (room, note) = excerpt::cut(value, room, &secrets);
        match value {
            Value::String(text) if holds == Holds::Secret => {
                hidden.push(std::mem::replace(text, REDACTED.into()));
            }
            Value::Number(_) if holds == Holds::Secret => *value = REDACTED.into(),
            Value::Number(number) if may_be_card(number) => {
                let digits = number.to_string();
                if !cards::find(&digits).is_empty() {
                    hidden.push(digits);
                    *value = REDACTED_CARD.into();
                }
            }
            Value::String(text) => {
                let found = if holds == Holds::Command {
                    self.in_command(text)
                } else {
                    self.find(text, false)
                };
                if !found.is_empty() {
                    hidden.extend(
                        found.iter().filter_map(|it| text.get(it.range.clone())).map(String::from),
                    );
                    *text = replaced(text, &found, REDACTED);
                }
            }
            Value::Array(items) => {
                if holds == Holds::Command {
                    self.words(items, hidden);
                }
                items
                    .iter_mut()
                    .for_each(|item| self.value(item, holds, (depth + 1, room), hidden));
            }
            Value::Object(fields) => {
                // As in a container's `env`, or a list of headers.
                let is_setting = ["name", "key"].iter().any(|key| {
                    fields.get(*key).and_then(Value::as_str).is_some_and(is_secret_name)
                });
                for (key, field) in fields.iter_mut() {
                    let holds = match key.as_str() {
                        key if COMMAND_KEYS.contains(&key) => Holds::Command,
                        key if holds == Holds::Secret || is_secret_name(key) => Holds::Secret,
                        "value" if is_setting => Holds::Secret,
                        _ => Holds::Text,
                    };
                    let pairs = field.as_array_mut().filter(|_| PAIR_KEYS.contains(&key.as_str()));
                    for pair in pairs.into_iter().flatten().filter_map(Value::as_array_mut) {
                        if let [Value::String(name), value] = &mut pair[..]
                            && is_secret_name(name)
                        {
                            self.value(value, Holds::Secret, (depth + 3, room), hidden);
                        }
                    }
                    self.value(field, holds, (depth + 1, room), hidden);
                }
                Self::keys(fields);
            }
            _ => {}
        }
        if let Some(note) = note {
            excerpt::add(value, note);
        }
    }

    /// A key may be a secret itself. No entry takes the place of another.
    fn keys(fields: &mut Map<String, Value>) {
        let masked = |key: &String| {
            let mut found = Masker::default().find(key, false);
            found.retain(|secret| secret.is_key);
            (!found.is_empty()).then(|| replaced(key, &found, REDACTED))
        };
        if fields.keys().all(|key| masked(key).is_none()) {
            return;
        }
        // Removing from a map would cost kilobytes of wasm.
        let mut renamed = Vec::new();
        for (key, value) in std::mem::take(fields) {
            match masked(&key) {
                Some(shown) => renamed.push((shown, value)),
                None => drop(fields.insert(key, value)),
            }
        }
        let mut numbers = 1..;
        for (shown, value) in renamed {
            let numbered = numbers.by_ref().map(|number: u64| format!("{shown} {number}"));
            let free =
                [shown.clone()].into_iter().chain(numbered).find(|it| !fields.contains_key(it));
            fields.insert(free.unwrap_or_default(), value);
        }
    }

    /// A command as a list of words, where a secret may be the item after its option.
    fn words(&self, items: &mut [Value], hidden: &mut Vec<String>) {
        let line = items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ");
        let mut found = self.in_command(&line).into_iter().map(|secret| secret.range).peekable();
        let mut start = 0;
        for item in items {
            let Value::String(word) = item else { continue };
            let end = start + word.len();
            while let Some(range) = found.next_if(|range| range.start <= end) {
                // A card is masked within its word afterwards.
                let is_card = line.get(range.clone()).is_some_and(is_card);
                if range.start == start && !word.contains(' ') && !is_card {
                    hidden.push(std::mem::replace(word, REDACTED.into()));
                }
            }
            start = end + 1;
        }
    }

    /// In order of their starts.
    fn find(&self, text: &str, is_command: bool) -> Vec<Secret> {
        let mut found = secrets::find(text, is_command);
        let of_patterns = self.extra_patterns.iter().map(|it| (it.find_all(text), false));
        for (ranges, are_cards) in of_patterns.chain([(cards::find(text), true)]) {
            if ranges.is_empty() {
                continue;
            }
            let ranges = ranges.into_iter().filter(|range| !range.is_empty());
            let (mut earlier, mut merged) = (found.into_iter().peekable(), Vec::new());
            for range in ranges {
                merged.extend(std::iter::from_fn(|| {
                    earlier.next_if(|it| it.range.start <= range.start)
                }));
                let is_key = are_cards
                    || text
                        .get(range.clone())
                        .is_some_and(|it| it.bytes().all(secrets::is_name_byte));
                merged.push(Secret { range, is_key });
            }
            merged.extend(earlier);
            found = merged;
        }
        found
    }

    /// The secrets that can be masked with the line still showing what it runs and touches.
    fn in_command(&self, line: &str) -> Vec<Secret> {
        let found = self.find(line, true);
        if found.iter().all(|secret| secret.is_key) {
            return found;
        }
        let outline_without = |secrets: &[Secret]| outline(&replaced(line, secrets, "REDACTED"));
        let keys: Vec<_> = found.iter().filter(|secret| secret.is_key).cloned().collect();
        let narrowed = |secret: &Secret| {
            let word = secrets::first_word(line.get(secret.range.clone()).unwrap_or_default());
            Secret { range: secret.range.start..secret.range.start + word, ..*secret }
        };
        let Some(whole) = outline_without(&keys) else {
            return found.iter().map(narrowed).collect();
        };
        let shows_all = |secrets: &[Secret]| outline_without(secrets).as_ref() == Some(&whole);
        if shows_all(&found) {
            return found;
        }
        let mut kept = keys;
        for secret in found.iter().filter(|secret| !secret.is_key).take(MAX_TRIALS) {
            let place = kept.partition_point(|it| it.range.start <= secret.range.start);
            for attempt in [secret.clone(), narrowed(secret)] {
                kept.insert(place, attempt);
                if shows_all(&kept) {
                    break;
                }
                kept.remove(place);
            }
        }
        kept
    }
}

impl Masked {
    /// Each step quotes the request as a reason does.
    pub(crate) fn steps(&self, masker: Masker<'_>, steps: &[StepEffects]) -> Vec<StepEffects> {
        let mut steps = steps.to_vec();
        for step in &mut steps {
            let quoted = self.reason(masker, &["`", &step.text, "`"].concat());
            let text = quoted.strip_prefix('`').unwrap_or(&quoted);
            step.text = text.strip_suffix('`').unwrap_or(text).into();
        }
        steps
    }

    /// A reason may quote the request, without its quotes and cut short.
    pub(crate) fn reason(&self, masker: Masker<'_>, reason: &str) -> String {
        let Some((cause, quoted)) = reason.split_once('`') else { return without_cards(reason) };
        let mut is_hidden = vec![false; quoted.len()];
        let mut hide =
            |range: Range<usize>| is_hidden.get_mut(range).unwrap_or_default().fill(true);
        let cut = quoted.rfind("…`").map(|end| end.saturating_sub(MAX_QUOTED_BYTES)..end);
        for secret in self.secrets.iter().filter(|it| !it.is_empty()).take(MAX_REMEMBERED) {
            quoted.match_indices(secret).for_each(|(at, _)| hide(at..at + secret.len()));
            let tails = cut.iter().flat_map(|cut| cut.clone().map(|at| at..cut.end));
            tails
                .filter(|tail| quoted.get(tail.clone()).is_some_and(|it| secret.starts_with(it)))
                .for_each(&mut hide);
        }
        let is_wanted =
            |secret: &Secret| secret.is_key || self.is_large || self.secrets.len() > MAX_REMEMBERED;
        masker
            .find(quoted, false)
            .into_iter()
            .filter(is_wanted)
            .for_each(|secret| hide(secret.range));

        let (mut shown, mut was_hidden) = ([cause, "`"].concat(), false);
        for (at, character) in quoted.char_indices() {
            let is_hidden = is_hidden.get(at) == Some(&true);
            match (is_hidden, std::mem::replace(&mut was_hidden, is_hidden)) {
                (false, _) => shown.push(character),
                (true, false) => shown += REDACTED,
                (true, true) => {}
            }
        }
        without_cards(&shown)
    }
}

fn exact_note<'v>(request: &'v mut Value, key: &str) -> Option<&'v mut Value> {
    request.get_mut("meta")?.get_mut(key)
}

/// A card has at least 13 digits, and most numbers need not be written out to see that.
fn may_be_card(number: &Number) -> bool {
    number.as_f64().is_some_and(|it| it.abs() >= 1e12)
}

fn is_card(text: &str) -> bool {
    matches!(&cards::find(text)[..], [card] if card.len() == text.len())
}

fn without_cards(text: &str) -> String {
    let found: Vec<_> =
        cards::find(text).into_iter().map(|range| Secret { range, is_key: true }).collect();
    replaced(text, &found, REDACTED)
}

/// `secrets` are in order of their starts, and may overlap.
fn replaced(text: &str, secrets: &[Secret], stand_in: &str) -> String {
    let (mut shown, mut at) = (String::with_capacity(text.len()), 0);
    for Secret { range, .. } in secrets.iter().filter(|secret| !secret.range.is_empty()) {
        if let Some(before) = text.get(at..range.start) {
            let is_card = stand_in == REDACTED && text.get(range.clone()).is_some_and(is_card);
            shown.extend([before, if is_card { REDACTED_CARD } else { stand_in }]);
        }
        at = at.max(range.end);
    }
    shown + text.get(at..).unwrap_or_default()
}

/// The programs, subcommands, files and hosts of a line, and how many words each command has.
fn outline(line: &str) -> Option<Vec<String>> {
    let describe = |part: &Step<'_>| match part {
        Step::Command(command) => {
            let words: Vec<_> = command.invoked_words().collect();
            let invocation = Invocation::read(&words, Catalog::FIRST_RELEASE);
            let mut outline = format!("{} {}", command.words.len(), invocation.program);
            for argument in &invocation.arguments {
                if let Argument::Subcommand { name, skippable: false, .. } = argument {
                    outline.extend([" ", name]);
                }
            }
            outline
        }
        Step::File(file) => file.path.clone(),
        Step::Url(url) => {
            let rest = url.text.split_once("://").map_or(&*url.text, |(_, rest)| rest);
            rest.split(['/', '?', '#'])
                .next()
                .and_then(|it| it.rsplit('@').next())
                .unwrap_or_default()
                .into()
        }
        _ => String::new(),
    };
    Some(tollbar_read::trace(line, Catalog::FIRST_RELEASE).ok()?.iter().map(describe).collect())
}
