//! Bounds the number of series. Prometheus keeps each for good, and callers choose agents and scopes.

use std::collections::{HashMap, HashSet};

/// Stands for all that came too late to get a series of their own.
const OTHER: &str = "(other)";
const MAX_TENANTS: usize = 200;
/// Pairs of an agent and a scope. One tenant cannot take them all.
const MAX_PAIRS_OF_TENANT: usize = 250;
const MAX_PAIRS: usize = 2500;
const USUAL_SCOPES: [&str; 9] = [
    "shell",
    "filesystem",
    "network",
    "browser",
    "data",
    "cost",
    "tool",
    "mcp_tool",
    "coding_agent",
];

#[derive(Default)]
pub(super) struct Labels {
    tenants: HashMap<String, HashSet<[String; 2]>>,
    pairs: usize,
}

impl Labels {
    pub(super) fn tenant<'a>(&mut self, tenant: &'a str) -> &'a str {
        if self.pairs_of(tenant).is_some() { tenant } else { OTHER }
    }

    pub(super) fn bounded<'a>(&mut self, [tenant, agent, scope]: [&'a str; 3]) -> [&'a str; 3] {
        let usual = if USUAL_SCOPES.contains(&scope) { scope } else { OTHER };
        let has_room = self.pairs < MAX_PAIRS;
        let Some(known) = self.pairs_of(tenant) else { return [OTHER, OTHER, usual] };
        let pair = [agent, scope].map(String::from);
        if !known.contains(&pair) {
            if !has_room || known.len() >= MAX_PAIRS_OF_TENANT {
                return [tenant, OTHER, usual];
            }
            known.insert(pair);
            self.pairs += 1;
        }
        [tenant, agent, scope]
    }

    fn pairs_of(&mut self, tenant: &str) -> Option<&mut HashSet<[String; 2]>> {
        if self.tenants.len() < MAX_TENANTS && !self.tenants.contains_key(tenant) {
            self.tenants.insert(tenant.into(), HashSet::new());
        }
        self.tenants.get_mut(tenant)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::{Labels, OTHER};

    #[test]
    fn a_flood_of_names_makes_a_bounded_number_of_series() {
        let (mut labels, mut seen) = (Labels::default(), HashSet::new());
        for nth in 0..30_000 {
            let (tenant, agent) = (format!("t{}", nth / 100), format!("a{nth}"));
            seen.insert(labels.bounded([&tenant, &agent, &agent]).map(String::from));
        }
        // The named pairs, the rest of each tenant that came later, and the rest of the tenants.
        assert_eq!(seen.len(), 2500 + 175 + 1);
        assert_eq!(labels.bounded(["t0", "a0", "a0"]), ["t0", "a0", "a0"]);
        assert_eq!(labels.bounded(["t0", "new", "shell"]), ["t0", OTHER, "shell"]);
        assert_eq!([labels.tenant("t199"), labels.tenant("t200")], ["t199", OTHER]);
    }
}
