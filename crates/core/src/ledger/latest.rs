//! A map that keeps only the items that were added last.

use std::collections::{BTreeMap, VecDeque};

/// An older booking can no longer be settled, and a repeat of an older call counts as a new one.
const MAX_ITEMS: usize = 10_000;

#[derive(Debug)]
pub(super) struct Latest<T> {
    /// Oldest first.
    items: VecDeque<(String, T)>,
    /// Each item's place, counted from the first that was ever added.
    places: BTreeMap<String, u64>,
    dropped: u64,
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self { items: VecDeque::new(), places: BTreeMap::new(), dropped: 0 }
    }
}

impl<T> Latest<T> {
    fn place(&self, name: &str) -> Option<usize> {
        Some((self.places.get(name)? - self.dropped) as usize)
    }

    pub(super) fn get(&self, name: &str) -> Option<&T> {
        Some(&self.items.get(self.place(name)?)?.1)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &(String, T)> {
        self.items.iter()
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().map(|(_, value)| value)
    }

    pub(super) fn into_items(self) -> impl Iterator<Item = (String, T)> {
        self.items.into_iter()
    }

    pub(super) fn put(&mut self, item: (String, T)) {
        if let Some(known) = self.place(&item.0).and_then(|place| self.items.get_mut(place)) {
            *known = item;
            return;
        }
        if self.items.len() == MAX_ITEMS
            && let Some((oldest, _)) = self.items.pop_front()
        {
            self.places.remove(&oldest);
            self.dropped += 1;
        }
        self.places.insert(item.0.clone(), self.dropped + self.items.len() as u64);
        self.items.push_back(item);
    }
}
