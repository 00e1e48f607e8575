//! The tokens that an answer has used, and what they cost.

use tollbar_core::Price;

use super::json::{Object, Parsed};

/// A rough figure, for what the provider has not counted.
const BYTES_PER_TOKEN: u64 = 4;
/// An image or file in base64 takes far fewer tokens than text would.
const BASE64_DISCOUNT: usize = 100;

/// No token is in two of these.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tokens {
    pub input: u64,
    pub output: u64,
    pub cache_read: u64,
    pub cache_write: u64,
}

impl Tokens {
    /// A guess at those of a request.
    pub fn of_request(body: &[u8]) -> Self {
        let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
        let weight = |part: &[u8]| match part.iter().take(64).all(is_base64) {
            true => part.len() / BASE64_DISCOUNT,
            false => part.len(),
        };
        let bytes: usize = body.chunks(1024).map(weight).sum();
        Self { input: (bytes as u64).div_ceil(BYTES_PER_TOKEN), ..Self::default() }
    }

    /// OpenAI's input includes what is cached.
    pub fn of_openai(usage: &Object, input: &str, output: &str) -> Parsed<Option<Self>> {
        let (Some(all), Some(output)) = (usage.get::<u64>(input)?, usage.get(output)?) else {
            return Ok(None);
        };
        let details = usage.object(&[input, "_details"].concat())?;
        let cache_read = details.get("cached_tokens")?.unwrap_or(0);
        let cache_write = details.get("cache_write_tokens")?.unwrap_or(0);
        let input = all.saturating_sub(cache_read).saturating_sub(cache_write);
        Ok(Some(Self { input, output, cache_read, cache_write }))
    }

    /// Anthropic's later figures replace the earlier ones, and leave out those that stand.
    pub fn with_anthropic(self, usage: &Object) -> Parsed<Self> {
        let mut tokens = Self {
            input: usage.get("input_tokens")?.unwrap_or(self.input),
            output: usage.get("output_tokens")?.unwrap_or(self.output),
            cache_read: usage.get("cache_read_input_tokens")?.unwrap_or(self.cache_read),
            cache_write: usage.get("cache_creation_input_tokens")?.unwrap_or(self.cache_write),
        };
        // The figures above leave out a compaction's tokens.
        for step in usage.list("iterations")? {
            if step.text("type")? == "compaction" {
                tokens =
                    tokens.plus(Self::default().with_anthropic(&step.without(&["iterations"]))?);
            }
        }
        Ok(tokens)
    }

    fn plus(self, more: Self) -> Self {
        Self {
            input: self.input.saturating_add(more.input),
            output: self.output.saturating_add(more.output),
            cache_read: self.cache_read.saturating_add(more.cache_read),
            cache_write: self.cache_write.saturating_add(more.cache_write),
        }
    }

    /// Rounded up to a nano-dollar, and at most the largest amount that a ledger takes.
    pub fn dollars(self, price: &Price) -> f64 {
        let parts = [
            (self.input, price.input),
            (self.output, price.output),
            (self.cache_read, price.cache_read),
            (self.cache_write, price.cache_write),
        ];
        let sum: u128 = parts.iter().map(|(n, rate)| u128::from(*n) * u128::from(rate.0)).sum();
        (sum.div_ceil(1_000_000) as f64 / 1e9).min(1e9)
    }
}

/// What an answer has shown of its usage so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Usage {
    pub reported: Option<Tokens>,
    /// Whether the report covers all that the model wrote.
    pub is_final: bool,
    pub written_bytes: u64,
}

impl Usage {
    pub fn report(&mut self, tokens: Option<Tokens>) {
        if tokens.is_some() {
            (self.reported, self.is_final) = (tokens, true);
        }
    }

    /// Counts a delta by its longest field, which has the new text.
    pub fn count(&mut self, delta: &Object) {
        self.written_bytes += delta.values().map(str::len).max().unwrap_or(0) as u64;
    }

    /// What the provider has not reported is guessed, starting from the request's `estimate`.
    pub fn tokens(self, estimate: Tokens) -> Tokens {
        let tokens = self.reported.unwrap_or(estimate);
        let guess = if self.is_final { 0 } else { self.written_bytes.div_ceil(BYTES_PER_TOKEN) };
        Tokens { output: tokens.output.max(guess), ..tokens }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_not_guessed_to_be_text() {
        let guess = |piece: &str| Tokens::of_request(piece.repeat(1 << 18).as_bytes()).input;
        assert_eq!((guess("Hi. "), guess("aB3+")), (1 << 18, 2560));
    }

    #[test]
    fn a_compaction_is_added_and_cache_writes_are_told_apart() {
        let usage = |json: &str| Object::parse(json.as_bytes()).unwrap();
        let expected = Tokens { input: 15, output: 3, cache_read: 0, cache_write: 4 };
        let anthropic = usage(
            r#"{"input_tokens": 5, "output_tokens": 2, "cache_creation_input_tokens": 4, "iterations": [
                {"type": "compaction", "input_tokens": 10, "output_tokens": 1},
                {"type": "message", "input_tokens": 5, "output_tokens": 2}]}"#,
        );
        assert_eq!(Tokens::default().with_anthropic(&anthropic), Ok(expected));
        let openai = usage(r#"{"in": 19, "out": 3, "in_details": {"cache_write_tokens": 4}}"#);
        assert_eq!(Tokens::of_openai(&openai, "in", "out"), Ok(Some(expected)));
    }
}
