//! The sessions that share their marks.
//!
//! A child inherits a mark and its parent gets it, so a mark holds in a whole tree of sessions. A
//! request names only its own parent. The ledger therefore keeps links, which lead from each session
//! of a tree to the one that holds the marks of all.

use tollbar_plan::Request;

use crate::digest::{hash, hex};
use crate::duration::{HOUR, Millis};
use crate::facts::{Entry, Fact, Facts, Key, KeyKind};

/// A session that makes no call for this long has ended.
pub const SESSION_LIFE: Millis = 30 * 24 * HOUR;

/// Links are laid so that paths stay far shorter. Two restored snapshots might make a circle.
const MAX_LINKS: usize = 32;

/// A digest of a session's id, so that a link fits in an [`Entry`]. Should two sessions ever have
/// the same one, they would only share their marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SessionDigest(pub u64);

impl SessionDigest {
    fn of(kind: &[u8], id: &str) -> Self {
        let digest = hash(&[kind, id.as_bytes()]);
        Self(u64::from_be_bytes(digest.first_chunk().copied().unwrap_or_default()))
    }

    /// Its link, whose `amount` is the next session.
    pub fn link(self) -> Key {
        Key::new(KeyKind::SessionLink, "", &hex(&self.0.to_be_bytes()))
    }

    /// Its mark of this `name`.
    pub fn mark(self, name: &str) -> Key {
        Key::new(KeyKind::Mark, name, &hex(&self.0.to_be_bytes()))
    }
}

/// Sessions, each with its link to the next. The last one has none.
pub type Path = Vec<(SessionDigest, Option<Entry>)>;

/// The paths from a request's session and from its parent, which is empty if it names none.
#[derive(Debug)]
pub struct Lineage(pub [Path; 2]);

impl Lineage {
    /// `None` if the ledger cannot tell. An agent's requests that name no session make up one.
    pub fn of(request: &Request<'_>, facts: &dyn Facts, now: Millis) -> Option<Self> {
        let own = match &*request.session_id {
            "" => SessionDigest::of(b"a", &request.agent_id),
            id => SessionDigest::of(b"s", id),
        };
        let above = match &*request.parent_session_id {
            "" => Path::new(),
            id => path_from(SessionDigest::of(b"s", id), facts, now)?,
        };
        Some(Self([path_from(own, facts, now)?, above]))
    }

    /// Whether one of its sessions has this mark. `None` if the ledger cannot tell.
    pub fn has_mark(&self, name: &str, facts: &dyn Facts, now: Millis) -> Option<bool> {
        for (session, _) in self.0.iter().flatten() {
            match facts.get(&session.mark(name)).live_at(now) {
                Fact::Known(_) => return Some(true),
                Fact::Absent => {}
                Fact::Unknown => return None,
            }
        }
        Some(false)
    }
}

fn path_from(mut session: SessionDigest, facts: &dyn Facts, now: Millis) -> Option<Path> {
    let mut path = Path::new();
    while path.len() < MAX_LINKS {
        match facts.get(&session.link()).live_at(now) {
            Fact::Known(link) => {
                path.push((session, Some(link)));
                session = SessionDigest(link.amount);
            }
            Fact::Absent => {
                path.push((session, None));
                return Some(path);
            }
            Fact::Unknown => break,
        }
    }
    None
}
