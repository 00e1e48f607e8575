//! The order in which the blocks or items of a stream reach the client, which wants no gap in
//! their numbers.

use std::collections::HashMap;

use crate::proxy::json::{Object, Parsed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Call,
    /// Such as reasoning, which the provider wants back in its place before what follows it.
    Other,
}

pub(super) enum Place<'a, C> {
    /// It goes on at once, under this number.
    Passes(u64),
    Held(&'a mut Held<C>),
}

pub(super) enum Held<C> {
    Call(C),
    /// The events of something else, which waits behind a call.
    Events(Vec<Object>),
}

/// `C` is what has come of one call.
#[derive(Default)]
pub(super) struct Order<C> {
    /// By the upstream's name for each: its new number, or else its place in `held`.
    places: HashMap<String, Result<u64, usize>>,
    /// How many have gone on.
    pub passed: u64,
    pub held: Vec<Held<C>>,
    holds_other: bool,
}

impl<C: Default> Order<C> {
    pub fn open(&mut self, key: &str, kind: Kind) -> Parsed<()> {
        let place = match kind {
            Kind::Text if !self.holds_other => Ok(self.passed),
            Kind::Other if self.held.is_empty() => Ok(self.passed),
            _ => Err(self.held.len()),
        };
        if self.places.insert(key.into(), place).is_some() {
            return Err("two of its parts have the same index".into());
        }
        match (place, kind) {
            (Ok(_), _) => self.passed += 1,
            (_, Kind::Call) => self.held.push(Held::Call(C::default())),
            _ => {
                self.holds_other = true;
                self.held.push(Held::Events(Vec::new()));
            }
        }
        Ok(())
    }

    pub fn place(&mut self, key: &str) -> Option<Place<'_, C>> {
        match *self.places.get(key)? {
            Ok(number) => Some(Place::Passes(number)),
            Err(at) => self.held.get_mut(at).map(Place::Held),
        }
    }
}
