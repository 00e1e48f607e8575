//! What a replay judges in place of a mask, so that a rule's `contains` finds what it would have found.

use serde_json::Value;
use tollbar_plan::Request;
use tollbar_rules::Regex;
use tollbar_rules::sensitive::Content;

use super::{REDACTED, REDACTED_CARD};

const CARD: &str = "4111111111111111";
const SECRET: &str = "secret";
/// Each kind, with its name and a published example.
const KINDS: [(Content, &str, &str); 4] = [
    (Content::Secret, SECRET, "AKIAIOSFODNN7EXAMPLE"),
    (Content::Card, "card", CARD),
    (Content::Iban, "iban", "GB82WEST12345698765432"),
    (Content::Email, "email", "someone@example.com"),
];

/// A record's [`masked_kinds`](super::Record::masked_kinds).
pub(super) fn masked_kinds(
    request: &Request<'_>,
    masked: &Value,
    own_secrets: &[Regex],
) -> Option<Vec<String>> {
    let shown = [masked.get("args"), masked.get("context")];
    let shows = |mask: &str| shown.iter().flatten().any(|it| it.to_string().contains(mask));
    if !shows(REDACTED) {
        return None;
    }
    let has_own = |text: &str| own_secrets.iter().any(|it| it.finds_text(text));
    let mut kinds = Vec::<String>::new();
    for (kind, name, example) in KINDS {
        let is_in = |values: [Option<&Value>; 2]| {
            values.into_iter().flatten().any(|value| kind.is_in(value, &has_own))
        };
        let is_shown = || example == CARD && shows(REDACTED_CARD) || is_in(shown);
        if is_in([request.args.as_ref(), request.context.as_ref()])
            && (name == SECRET || !is_shown())
        {
            kinds.push(name.into());
        }
    }
    (kinds != [SECRET]).then_some(kinds)
}

/// Each mask of one record, with what stands in for it.
pub(crate) struct StandIns(Vec<(&'static str, String)>);

impl StandIns {
    pub(crate) fn new(masked_kinds: Option<&[String]>) -> Self {
        let is_masked =
            |name: &str| masked_kinds.map_or(name == SECRET, |all| all.iter().any(|it| it == name));
        let examples: Vec<_> = KINDS.iter().filter(|it| is_masked(it.1)).map(|it| it.2).collect();
        let mut all = vec![(REDACTED, examples.join(" ")), (REDACTED_CARD, CARD.into())];
        all.retain(|(_, stand_in)| !stand_in.is_empty());
        Self(all)
    }

    pub(crate) fn put_in(&self, value: &mut Value) {
        let unmasked = |text: &str| {
            self.0.iter().fold(text.into(), |text: String, it| text.replace(it.0, &it.1))
        };
        match value {
            Value::String(text) => *text = unmasked(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.put_in(item)),
            Value::Object(fields) => {
                for (key, mut field) in std::mem::take(fields) {
                    self.put_in(&mut field);
                    fields.insert(unmasked(&key), field);
                }
            }
            _ => {}
        }
    }

    /// A reason must not quote a stand-in as if the agent had sent it.
    pub(crate) fn taken_out(&self, reason: &str) -> String {
        self.0.iter().fold(reason.into(), |text: String, it| text.replace(&it.1, it.0))
    }
}
