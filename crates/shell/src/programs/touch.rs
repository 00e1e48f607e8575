//! The files and hosts that a command's arguments name.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::Invocation;
use crate::part::Access;

/// A file or host that an argument names, or that the program uses when given none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Touch<'a> {
    pub kind: TouchKind,
    /// The path or URL, without what surrounds it in its word (`--file=`, `@`, `if=`).
    pub text: Cow<'a, str>,
    /// The places of the words that it is made of; none if it is implied.
    pub words: SmallVec<[usize; 2]>,
    /// The program itself reads wildcards in it, as `find -name` and `git add` do.
    pub glob: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TouchKind {
    /// `tree`: all that lies in it is deleted or changed too.
    File {
        access: Access,
        tree: bool,
    },
    /// The program moves there, as with `git -C`. The relative paths of the touches after this
    /// one, and of the commands that it starts, lie in that folder.
    Folder,
    /// What `{}` stands for in the commands that `find` or `fd` starts.
    Found,
    Url,
}

/// Calls `each` with all that `invocation`, read from `words`, touches.
pub(crate) fn touches<'a>(
    _invocation: &Invocation<'a>,
    _words: &[&'a str],
    _each: &mut dyn FnMut(Touch<'a>),
) {
}
