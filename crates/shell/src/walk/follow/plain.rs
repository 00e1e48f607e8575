//! Traces a line that is one command of literal words, without parsing it.

use smallvec::SmallVec;

use super::builtin::Builtin;
use super::files::{Files, Setting};
use crate::limits::Budget;
use crate::part::{Command, Form, Joint, Part, Reach, Word};
use crate::plain::is_plain;
use crate::programs::Invocation;
use crate::runtime::marked::LEAD_BYTE;

/// `None` says only that the line has to be walked.
pub(in crate::walk) fn plain(line: &str) -> Option<Vec<Part>> {
    if !is_plain(line) {
        return None;
    }
    let (mut texts, mut start) = (SmallVec::<[&str; 12]>::new(), 0);
    let mut words = Vec::with_capacity(8);
    for (at, byte) in line.bytes().chain([b' ']).enumerate() {
        match byte {
            b' ' => {
                texts.push(line.get(start..at)?);
                words.push(Word { range: start..at, dynamic: false });
                start = at + 1;
            }
            b'*' | b'?' | b'[' | b'{' | LEAD_BYTE => return None,
            b'~' if at == start || line.get(..at)?.ends_with(['=', ':']) => return None,
            _ => {}
        }
    }
    if Builtin::named(texts.first()?).is_some() {
        return None;
    }
    let (mut parts, reach) = (Vec::with_capacity(4), Reach::Direct);
    parts.push(Part::Command(Command {
        text: line.into(),
        words,
        assignments: 0,
        form: Form::Simple,
        reach,
        joint: Joint::First,
        unknown: false,
    }));
    let mut files = Files {
        parts: &mut parts,
        budget: &mut Budget::new(),
        first: 1,
        folders: None,
        is_remote: false,
        reach,
    };
    let mut setting = Setting::default();
    files.arguments(&Invocation::read(&texts), &texts, &mut setting).ok()?;
    (!setting.has_asides).then_some(parts)
}
