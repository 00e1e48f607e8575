//! What a quota adds up, as a whole number of millionths.

use std::fmt;

use serde_json::Number;
use tollbar_plan::Money;

/// An exact amount of anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(pub u64);

impl Amount {
    pub(crate) const ONE: Self = Self(1_000_000);
    /// The highest `max` of a quota.
    pub(crate) const MAX: Self = Self(1_000_000_000_000 * Self::ONE.0);

    /// Rounded up, and never much above [`Self::MAX`]. `None` if `number` is negative.
    pub(crate) fn of(number: f64) -> Option<Self> {
        match Money::from_dollars(number) {
            Some(billionths) => Some(Self(billionths.0.div_ceil(1000))),
            None if number > 0.0 => {
                let whole = (number.ceil() as u64).saturating_mul(Self::ONE.0);
                Some(Self(whole.min(Self::MAX.0 + 1)))
            }
            None => None,
        }
    }

    pub(crate) fn of_number(number: &Number) -> Option<Self> {
        Self::of(number.as_f64()?)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimal = format!("{}.{:06}", self.0 / Self::ONE.0, self.0 % Self::ONE.0);
        f.write_str(decimal.trim_end_matches('0').trim_end_matches('.'))
    }
}
