//! Who must agree to an action.

use serde::{Deserialize, Serialize};

/// So many different people from one group must approve.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approvers {
    /// Empty if they may be any reviewers.
    pub group: String,
    /// How many it takes.
    pub count: u32,
    /// How many of them have yet to approve.
    pub missing: u32,
}

impl Approvers {
    /// Adds this demand to `all`, and tells whether they now demand more.
    #[doc(hidden)]
    pub fn add_to(&self, all: &mut Vec<Self>) -> bool {
        match all.iter_mut().find(|known| known.group == self.group) {
            Some(known) if known.count >= self.count => return false,
            Some(known) => known.clone_from(self),
            None => all.push(self.clone()),
        }
        true
    }

    /// Who is still missing, as in `2 people from finance and 1 person from legal`.
    #[doc(hidden)]
    pub fn missing_in_words(all: &[Self]) -> String {
        let mut text = String::new();
        for Self { group, missing, .. } in all.iter().filter(|it| it.missing > 0) {
            let and = if text.is_empty() { "" } else { " and " };
            let people = if *missing == 1 { "person" } else { "people" };
            let from = if group.is_empty() { "" } else { " from " };
            text += &format!("{and}{missing} {people}{from}{group}");
        }
        text
    }
}
