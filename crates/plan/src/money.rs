//! Exact amounts of money.

use std::fmt;

use serde_json::{Value as Json, json};
use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;
use tollbar_text::read::{Read, Reader};
use tollbar_text::yaml::Node;

const DECIMALS: usize = 9;
const NANOS_PER_DOLLAR: u64 = 1_000_000_000;
const MAX_DOLLARS: u64 = 1_000_000_000;
const TOO_LARGE: &str = "it is above $1,000,000,000";

/// An amount in nano-dollars.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Money(pub u64);

impl Money {
    /// The amount nearest to `dollars`; `None` unless that is from zero to a billion.
    pub fn from_dollars(dollars: f64) -> Option<Self> {
        if !(0.0..=MAX_DOLLARS as f64).contains(&dollars) {
            return None;
        }
        let nanos = if dollars < 1e6 {
            (dollars * 1e9).round() as u64
        } else {
            // Here the product is no longer exact, but the shortest decimal is what was written.
            let fraction = (dollars.fract() * 1e9).round_ties_even() as u64;
            Self::of_number(dollars).map_or(dollars as u64 * NANOS_PER_DOLLAR + fraction, |it| it.0)
        };
        // However small, a cost is never free.
        Some(Self(nanos.max(u64::from(dollars > 0.0))))
    }

    /// The shortest decimal that reads as `dollars`. serde_json prints it, since `to_string` would
    /// add 5 kB to the wasm.
    fn of_number(dollars: f64) -> Result<Self, &'static str> {
        let json = crate::json::json_text(&json!(dollars));
        match json.split_once("e-") {
            // Only a tiny amount has an exponent, and one digit before its point.
            Some((number, places)) if dollars > 0.0 => {
                let zeros = "0".repeat(places.parse().unwrap_or(1) - 1);
                Self::parse(&["0.", &zeros, &number.replace('.', "")].concat())
            }
            _ if dollars > MAX_DOLLARS as f64 => Err(TOO_LARGE),
            _ => Self::parse(&json),
        }
    }

    /// Reads `5`, `$0.25` or `$1,000.50`. The error says what is wrong.
    fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let number = text.strip_prefix('$').unwrap_or(text).trim_start();
        if number.starts_with('-') {
            return Err("it is negative");
        }
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if !number.bytes().any(|b| b.is_ascii_digit())
            || !number.bytes().all(|b| b.is_ascii_digit() || b == b',' || b == b'.')
            || fraction.contains('.')
        {
            return Err("write dollars as in 5, \"$0.25\" or \"$1,000.50\"");
        }
        if fraction.contains(',') || !commas_mark_thousands(whole) {
            return Err("its comma is ambiguous; use `.` for decimals and `,` only for thousands");
        }
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > DECIMALS {
            return Err("it has more than nine decimals");
        }
        format!("{}{fraction:0<DECIMALS$}", whole.replace(',', ""))
            .parse()
            .ok()
            .filter(|nanos| *nanos <= MAX_DOLLARS * NANOS_PER_DOLLAR)
            .map(Self)
            .ok_or(TOO_LARGE)
    }
}

fn commas_mark_thousands(whole: &str) -> bool {
    whole.split_once(',').is_none_or(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3)
    })
}

impl Read for Money {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let text = reader.scalar(node, key, "an amount of dollars")?;
        let amount = Self::parse(text).or_else(|problem| match node.number() {
            Some(number) => Self::of_number(number),
            None => Err(problem),
        });
        let report = |problem| {
            let message = format!("`{key}` cannot be `{}`: {problem}", excerpt(text));
            reader.report.error(node.at, Code::InvalidAmount, message);
        };
        amount.map_err(report).ok()
    }

    fn schema() -> Json {
        json!({ "type": ["number", "string", "null"], "minimum": 0, "pattern": r"^\s*\$?\s*[0-9,.]+\s*$" })
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = format!("{:0DECIMALS$}", self.0 % NANOS_PER_DOLLAR);
        write!(f, "${}.{:0<2}", self.0 / NANOS_PER_DOLLAR, fraction.trim_end_matches('0'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_to_the_amounts_that_the_standard_library_prints() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut numbers = vec![0.0, -0.0, -1.0, -1e-7, 1e-9, 9e-10, 5e-324, 1e9, 1e16, 1e300];
        for _ in 0..10_000 {
            let digits = random.u32(1..19);
            let decimal = random.u64(..10u64.pow(digits)) as f64 / 10f64.powi(random.i32(0..13));
            numbers.extend([decimal, decimal.next_up()]);
        }
        for number in numbers {
            let shortest = Money::parse(&number.to_string());
            if number <= 1e9 {
                assert_eq!(Money::of_number(number), shortest, "{number}");
            } else {
                assert_eq!(Money::of_number(number), Err(TOO_LARGE), "{number}");
            }
            if (1e6..=1e9).contains(&number) {
                let rounded = shortest.or_else(|_| Money::parse(&format!("{number:.9}")));
                assert_eq!(Money::from_dollars(number), rounded.ok(), "{number}");
            }
        }
    }
}
