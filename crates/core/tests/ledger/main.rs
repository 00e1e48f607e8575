//! What the corpus cannot show of a ledger: its records, its bounds, and its loss.
#![cfg(test)]

mod amounts;
mod approvals;
mod bounds;
mod budgets;
mod cards;
mod changes;
mod folders;
mod large;
mod pauses;
mod quotas;
mod records;
mod snapshots;
mod support;
mod windows;
