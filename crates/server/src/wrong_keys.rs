//! Limits how many keys one address can try.
//!
//! Many agents may share an address, and one of them must not lock the rest out. So the limit holds
//! back no right key that is too long to guess, and a wrong key counts once however often it is sent.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::http::StatusCode;

use crate::app::locked;
use crate::client_address::CLIENT_ADDRESS;
use crate::failure::{Answer, Failure};

/// Every stored key has at least this length. Only the server's own can be shorter.
pub(crate) const LONG_KEY: usize = 32;

const MAX_WRONG: usize = 20;
const WINDOW: Duration = Duration::from_secs(60);
const MAX_ADDRESSES: usize = 10_000;
/// Stands for all the addresses that find the table full.
const OTHERS: IpAddr = IpAddr::V6(Ipv6Addr::from_bits(u128::MAX));

#[derive(Default)]
pub(crate) struct WrongKeys(Mutex<HashMap<IpAddr, Tries>>);

struct Tries {
    since: Instant,
    hashes: Vec<String>,
}

impl WrongKeys {
    /// Notes that the request's client has tried the key with this `hash`. Past the limit, a right
    /// key and a new wrong one get the same refusal, so that a guess tells nothing.
    pub(crate) fn note(&self, hash: &str, is_right: bool) -> Answer<()> {
        let client = CLIENT_ADDRESS.try_with(|address| *address).map_or(OTHERS, network_of);
        self.note_at(Instant::now(), client, hash, is_right)
    }

    fn note_at(&self, now: Instant, client: IpAddr, hash: &str, is_right: bool) -> Answer<()> {
        let is_current = |tries: &Tries| now.duration_since(tries.since) < WINDOW;
        let mut all = locked(&self.0);
        if all.len() >= MAX_ADDRESSES && !all.contains_key(&client) {
            all.retain(|_, tries| is_current(tries));
        }
        let has_place = all.len() < MAX_ADDRESSES || all.contains_key(&client);
        let tries = all
            .entry(if has_place { client } else { OTHERS })
            .or_insert_with(|| Tries { since: now, hashes: Vec::new() });
        if tries.hashes.is_empty() || !is_current(tries) {
            *tries = Tries { since: now, hashes: Vec::new() };
        }
        if tries.hashes.iter().any(|known| known == hash) {
            return Ok(());
        }
        if tries.hashes.len() >= MAX_WRONG {
            return Err(Failure::new(
                StatusCode::TOO_MANY_REQUESTS,
                "too many wrong keys have come from this address; try again in a minute",
            ));
        }
        if !is_right {
            tries.hashes.push(hash.into());
            if tries.hashes.len() == MAX_WRONG {
                tracing::warn!("{client} has sent {MAX_WRONG} wrong keys within a minute");
            }
        }
        Ok(())
    }
}

/// Whoever has an IPv6 address usually has its whole /64.
fn network_of(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guesses(keys: &WrongKeys, now: Instant, client: impl Fn(usize) -> u32) -> usize {
        let is_taken = |nth: &usize| {
            keys.note_at(now, client(*nth).to_be_bytes().into(), &nth.to_string(), false).is_ok()
        };
        (0..100).filter(is_taken).count()
    }

    #[test]
    fn the_limit_ends_with_its_window() {
        let (keys, start) = (WrongKeys::default(), Instant::now());
        assert_eq!(guesses(&keys, start, |_| 1), MAX_WRONG);
        let takes_right = |now| keys.note_at(now, [0, 0, 0, 1].into(), "right", true).is_ok();
        assert_eq!([start + WINDOW / 2, start + WINDOW].map(takes_right), [false, true]);
    }

    #[test]
    fn addresses_that_find_the_table_full_share_one_limit() {
        let (keys, start) = (WrongKeys::default(), Instant::now());
        for client in 0..MAX_ADDRESSES as u32 {
            assert!(keys.note_at(start, client.to_be_bytes().into(), "wrong", false).is_ok());
        }
        let newcomer = |nth| (MAX_ADDRESSES + nth) as u32;
        assert_eq!(guesses(&keys, start, newcomer), MAX_WRONG);
        assert_eq!(guesses(&keys, start + WINDOW, newcomer), 100);
    }
}
