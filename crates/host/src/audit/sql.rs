//! The parameters of a statement that is put together from parts.

use std::ops::Deref;

use crate::store::Cell;

/// The sum of a column `cost`, as far as a whole number reaches. It is exact up to nine million dollars.
pub(super) const COST_SUM: &str = "CAST(CASE WHEN sum(CAST(cost AS DOUBLE PRECISION)) > 9e18 THEN 9e18
    WHEN sum(CAST(cost AS DOUBLE PRECISION)) > 0 THEN sum(CAST(cost AS DOUBLE PRECISION)) ELSE 0 END AS BIGINT)";

/// `$1` is the tenant.
pub(super) struct Parameters(Vec<Cell>);

impl Parameters {
    pub(super) fn new(tenant: &str) -> Self {
        Self(vec![tenant.into()])
    }

    /// Gives what stands for `value` in the statement.
    pub(super) fn add(&mut self, value: impl Into<Cell>) -> String {
        self.0.push(value.into());
        format!("${}", self.0.len())
    }

    /// The condition that `column` has one of `values`, in the form that its index serves.
    pub(super) fn indexed(&mut self, column: &str, values: &[&str]) -> String {
        let slots: Vec<_> = values.iter().map(|value| self.add(*value)).collect();
        // A partial index serves only a query that repeats its condition.
        format!(" AND {column} <> '' AND {column} IN ({})", slots.join(", "))
    }
}

impl Deref for Parameters {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}
