//! Patterns in which only `*`, `?` and `**` are special.

use tollbar_text::matches_in_order;
/// A compiled pattern. Matching allocates nothing, and is linear in the text.
#[derive(Debug, Clone)]
pub(crate) enum Glob {
    /// `*` is any text, `/` included.
    Flat(Wildcard),
    /// Compared segment by segment on `/`; `None` is `**`, zero or more segments.
    Segments(Vec<Option<Wildcard>>),
    /// The commonest of those, `folder/**`.
    Under(Box<str>),
    /// Flat, and a closing ` *` may match nothing at all.
    Phrase(Box<Phrase>),
}

impl Glob {
    pub(crate) fn new(pattern: &str) -> Self {
        if !is_segmented(pattern) {
            return Self::Flat(Wildcard::new(pattern));
        }
        if let Some(folder) = pattern.strip_suffix("/**").filter(|rest| !rest.contains(['*', '?']))
        {
            return Self::Under(folder.into());
        }
        let segment = |segment| (segment != "**").then(|| Wildcard::new(segment));
        Self::Segments(pattern.split('/').map(segment).collect())
    }

    pub(crate) fn phrase(pattern: &str) -> Self {
        Self::Phrase(Box::new(Phrase::new(pattern)))
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        match self {
            Self::Flat(wildcard) => wildcard.matches(text.as_bytes()),
            Self::Under(folder) => is_under(text, folder),
            Self::Phrase(phrase) => phrase.matches(text, &[]),
            Self::Segments(segments) => matches_in_order(
                segments,
                text.as_bytes().split(|b| *b == b'/'),
                |wildcard, segment| wildcard.matches(segment),
            ),
        }
    }
}

/// A pattern of words, whose closing ` *` may match nothing at all.
#[derive(Debug, Clone)]
pub(crate) struct Phrase {
    whole: Wildcard,
    without_tail: Option<Wildcard>,
}

impl Phrase {
    pub(crate) fn new(pattern: &str) -> Self {
        Self {
            whole: Wildcard::new(pattern),
            without_tail: pattern.strip_suffix(" *").map(Wildcard::new),
        }
    }

    /// Stretches of `pattern` that every text it matches must hold.
    pub(crate) fn literals(pattern: &str) -> Vec<String> {
        let pieces = pattern.strip_suffix(" *").unwrap_or(pattern).split(['*', '?']);
        pieces.filter(|piece| !piece.is_empty()).map(String::from).collect()
    }

    pub(crate) fn starts_with(&self, literal: &str) -> bool {
        let shortest = self.without_tail.as_ref().unwrap_or(&self.whole);
        shortest.first.bytes.starts_with(literal.as_bytes())
    }

    /// See [`Wildcard::matches_words`].
    pub(crate) fn matches(&self, text: &str, words: &[&str]) -> bool {
        let fits = |wildcard: &Wildcard| wildcard.matches_words(text.as_bytes(), words);
        fits(&self.whole) || self.without_tail.as_ref().is_some_and(fits)
    }
}

/// The offsets of the spaces within `words`, once they are joined.
fn quoted_spaces(words: &[&str]) -> Vec<usize> {
    let (mut offsets, mut start) = (Vec::new(), 0);
    for word in words {
        for (at, _) in word.bytes().enumerate().filter(|(_, byte)| *byte == b' ') {
            offsets.push(start + at);
        }
        start += word.len() + 1;
    }
    offsets
}

/// Whether `path` is `folder` or lies in it.
pub(crate) fn is_under(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether `pattern` holds `**`.
pub(crate) fn is_segmented(pattern: &str) -> bool {
    pattern.as_bytes().windows(2).any(|pair| pair == b"**")
}

/// Stretches of `pattern` that every text it matches must hold.
pub(crate) fn literals(pattern: &str) -> Vec<String> {
    // `a/**` matches `a`, so a slash beside a star is not certain there.
    let uncertain: &[char] = if is_segmented(pattern) { &['/'] } else { &[] };
    let pieces = pattern.split(['*', '?']).map(|piece| piece.trim_matches(uncertain));
    pieces.filter(|piece| !piece.is_empty()).map(String::from).collect()
}

/// A pattern, split at its stars.
#[derive(Debug, Clone)]
pub(crate) struct Wildcard {
    first: Piece,
    /// What follows each star.
    rest: Box<[Piece]>,
}

impl Wildcard {
    pub(crate) fn new(pattern: &str) -> Self {
        let mut pieces = pattern.as_bytes().split(|byte| *byte == b'*').map(Piece::new);
        Self { first: pieces.next().unwrap_or_default(), rest: pieces.collect() }
    }

    /// Stretches that every text it matches must hold.
    pub(crate) fn literals(&self) -> Vec<String> {
        let mut all = Vec::new();
        for piece in [&self.first].into_iter().chain(&self.rest) {
            all.append(&mut literals(str::from_utf8(&piece.bytes).unwrap_or_default()));
        }
        all
    }

    pub(crate) fn matches(&self, text: &[u8]) -> bool {
        let Some(text) = self.first.strip_from(text) else { return false };
        let Some((last, middle)) = self.rest.split_last() else { return text.is_empty() };
        let tail = middle.iter().try_fold(text, |text, piece| piece.skip_past(text));
        tail.is_some_and(|tail| last.start_at_end(tail).is_some())
    }

    /// As `matches`, but a space that follows a star stands between two of the `words` that `text`
    /// is made of, never within one. So `git * push` does not fit `git tag 'a push'`.
    fn matches_words(&self, text: &[u8], words: &[&str]) -> bool {
        if !self.matches(text) {
            return false;
        }
        if !self.rest.iter().any(|piece| piece.bytes.starts_with(b" ")) {
            return true;
        }
        let quoted_spaces = quoted_spaces(words);
        let is_quoted = |piece: &Piece, from: &[u8]| {
            piece.bytes.starts_with(b" ")
                && quoted_spaces.binary_search(&(text.len() - from.len())).is_ok()
        };
        let Some(rest) = self.first.strip_from(text) else { return false };
        let Some((last, middle)) = self.rest.split_last() else { return rest.is_empty() };
        let tail = middle.iter().try_fold(rest, |rest, piece| {
            let starts =
                char_starts(rest).chain([rest.len()]).filter_map(|start| rest.get(start..));
            starts.filter(|from| !is_quoted(piece, from)).find_map(|from| piece.strip_from(from))
        });
        tail.and_then(|tail| last.start_at_end(tail)).is_some_and(|from| !is_quoted(last, from))
    }
}

/// Text without a star.
#[derive(Debug, Clone, Default)]
struct Piece {
    bytes: Box<[u8]>,
    has_question_mark: bool,
}

impl Piece {
    fn new(text: &[u8]) -> Self {
        Self { bytes: text.into(), has_question_mark: text.contains(&b'?') }
    }

    #[inline(always)]
    fn strip_from<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        if !self.has_question_mark {
            return text.strip_prefix(&*self.bytes);
        }
        self.bytes.iter().try_fold(text, |text, wanted| match (wanted, text.split_first()?) {
            (b'?', (_, rest)) => rest.get(char_starts(rest).next().unwrap_or(rest.len())..),
            (_, (first, rest)) => (first == wanted).then_some(rest),
        })
    }

    /// What follows the first occurrence in `text`.
    fn skip_past<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        if self.has_question_mark {
            return char_starts(text).find_map(|start| self.strip_from(text.get(start..)?));
        }
        text.get(memchr::memmem::find(text, &self.bytes)? + self.bytes.len()..)
    }

    /// The end of `text`, if this piece is that.
    fn start_at_end<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        let start = match self.has_question_mark {
            true => char_starts(text).nth_back(char_starts(&self.bytes).count().saturating_sub(1)),
            false => text.len().checked_sub(self.bytes.len()),
        };
        text.get(start?..).filter(|end| self.strip_from(end).is_some())
    }
}

fn char_starts(utf8: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    utf8.iter().enumerate().filter(|(_, b)| *b & 0xc0 != 0x80).map(|(at, _)| at)
}
