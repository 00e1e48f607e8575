//! What models cost. Only `tollbar proxy` uses the prices, so the wasm checks them and keeps none.

use serde_json::{Value as Json, json};
use tollbar_plan::Money;
use tollbar_text::read::{Read, Reader, section_schema};
use tollbar_text::yaml::{Node, Value};

const KEYS: [&str; 4] = ["input", "output", "cache_read", "cache_write"];

/// Each is for a million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Price {
    /// Of those that the model reads.
    pub input: Money,
    /// Of those that it writes, its reasoning included.
    pub output: Money,
    /// Of those that it reads from the provider's cache.
    pub cache_read: Money,
    /// Of those that it reads, and that go into the cache.
    pub cache_write: Money,
}

/// By a pattern for the model's name.
#[derive(Debug, Default)]
pub(crate) struct Prices {
    #[cfg(not(target_family = "wasm"))]
    models: Vec<(String, Price)>,
}

impl Prices {
    #[cfg(not(target_family = "wasm"))]
    fn keep(&mut self, model: &str, price: Price) {
        self.models.push((model.into(), price));
    }

    #[cfg(target_family = "wasm")]
    fn keep(&mut self, _: &str, _: Price) {}
}

impl Read for Prices {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let Value::Map(entries) = &node.value else {
            return reader.wrong_type(node, key, "a mapping");
        };
        let mut prices = Self::default();
        for (name, value) in entries.iter() {
            let (model, mut amounts) = (name.text().unwrap_or_default(), [None; 4]);
            reader.fields(value, model, (&KEYS, &[]), &mut |key, value, reader| {
                for (known, amount) in KEYS.iter().zip(&mut amounts) {
                    if *known == key {
                        *amount = Money::read(value, key, reader);
                    }
                }
            });
            let [Some(input), Some(output), read, write] = amounts else {
                reader.report.missing_key(name.at, "a price needs `input` and `output`".into());
                continue;
            };
            let (cache_read, cache_write) = (read.unwrap_or(input), write.unwrap_or(input));
            prices.keep(model, Price { input, output, cache_read, cache_write });
        }
        Some(prices)
    }

    fn schema() -> Json {
        let docs = [
            "Of the tokens that the model reads.",
            "Of those that it writes.",
            "Of those that it reads from the provider's cache. `input` by default.",
            "Of those that go into that cache. `input` by default.",
        ];
        let fields = KEYS.into_iter().zip(docs).map(|(key, doc)| (key, doc, Money::schema()));
        let price = section_schema("Dollars for a million tokens.", fields.collect());
        let price =
            json!({ "allOf": [price, { "type": "object", "required": ["input", "output"] }] });
        json!({ "type": ["object", "null"], "additionalProperties": price })
    }
}

#[cfg(not(target_family = "wasm"))]
impl super::Policy {
    /// Whether what `agent` spends has a maximum, and not only a threshold for asking.
    #[doc(hidden)]
    pub fn has_budget(&self, agent: &str) -> bool {
        let limits = self.scope(agent, tollbar_plan::scope::COST).and_then(|scope| scope.limits);
        limits.is_some_and(|it| {
            it.max_per_action.or(it.max_per_session).is_some() || it.max_per_agent.is_some()
        })
    }

    /// That of the model's own name, or else of the longest pattern that it matches.
    #[doc(hidden)]
    pub fn price(&self, model: &str) -> Option<Price> {
        use crate::matching::glob::Wildcard;
        let models = self.prices.models.iter().rev();
        let hits = models.filter(|(name, _)| Wildcard::new(name).matches(model.as_bytes()));
        hits.max_by_key(|(name, _)| (name == model, name.len())).map(|(_, price)| *price)
    }
}
