//! Says in plain words why a text is not YAML, and finds the line to mend.
//!
//! The parser stops where it can go no further, which is often not the line that is wrong.

use granit_parser::{ErrorKind, Parser, ScanError};

use crate::diagnostic::{Code, Diagnostic, Position};
use crate::yaml::{TOO_DEEP, error, position};

/// The search for a wrong indent parses the text up to a hundred times, so it has bounds.
const MAX_SEARCHED_BYTES: usize = 128 << 10;
const MAX_SEARCHED_LINES: usize = 20;

const TAB: &str = "this line is indented with a tab; use spaces";
const INDENT: &str = "this line does not line up with those around it; check its indent and `-`";
const UNREADABLE: &str = "this cannot be read; if it is text, put it in quotes";

/// Why `source` is not YAML, if it is not.
pub fn syntax_error(source: &str) -> Option<Diagnostic> {
    let source = source.trim_start_matches('\u{feff}');
    first_fault(source).map(|fault| describe(&fault, source))
}

pub(crate) fn describe(fault: &ScanError, source: &str) -> Diagnostic {
    use ErrorKind::*;
    let at = position(fault.marker());
    let stop = fault.marker().line();
    let (line, cause) = match fault.kind() {
        RecursionLimitExceeded => return error(at, Code::TooLarge, TOO_DEEP),
        TabNotAllowed
        | TabInBlockIndentation
        | TabInIndentation
        | TabInPlainScalar
        | TabAtBlockScalarStart => (next_tab(source, stop), "use spaces here, not a tab"),
        ExpectedBlockMappingKey
        | ExpectedBlockSequenceEntry
        | ExpectedDocumentStart
        | InvalidBlockScalarIndent => {
            let column = fault.marker().col();
            let is_first = lines(source).any(|it| it.number == stop && it.indent.len() >= column);
            (misindented(source, stop), if is_first { INDENT } else { UNREADABLE })
        }
        MappingValueNotAllowed | InvalidColonPlacement => (
            misindented(source, stop),
            "text with `: ` needs quotes; or check the indent, and the `:` of the line above",
        ),
        kind => (None, cause_of(kind)),
    };
    let (at, cause) = match line {
        Some(Line { number, indent, .. }) => match indent.bytes().position(|it| it == b'\t') {
            Some(tab) => (Position { line: number as u32, column: tab as u32 + 1 }, TAB),
            None => (Position { line: number as u32, column: indent.len() as u32 + 1 }, INDENT),
        },
        None => (at, cause),
    };
    error(at, Code::Syntax, &format!("not valid YAML: {cause}"))
}

fn cause_of(kind: &ErrorKind) -> &'static str {
    use ErrorKind::*;
    match kind {
        UnknownAnchor | MissingAnchorOrAliasName => "text that starts with `*` or `&` needs quotes",
        UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape => {
            "put text with a backslash in single quotes"
        }
        SimpleKeyExpected | InvalidSimpleKey => "this key needs a `:` and a space after it",
        InvalidBlockEntryWhitespace | InvalidMappingValueWhitespace => "use spaces here, not a tab",
        BlockSequenceEntryNotAllowed => "a list's `-` must start its line",
        CommentNotSeparated => "a comment needs a space before its `#`",
        UnclosedQuotedScalar | InvalidQuotedScalarIndent | DocumentIndicatorInQuotedScalar => {
            "a quote is not closed"
        }
        InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
            "text follows a closing quote; put quotes around the whole value"
        }
        ExpectedFlowMappingSeparator | ExpectedFlowSequenceSeparator => {
            "a comma or a closing bracket is missing before this"
        }
        UnclosedFlowCollection { .. }
        | MismatchedFlowCollectionEnd { .. }
        | MisplacedFlowCollectionEnd
        | UnexpectedEofFlowSequence
        | UnexpectedEofFlowMapping
        | UnexpectedEofImplicitFlowMapping => "a bracket has no partner",
        InvalidIndentation | InvalidFlowScalarIndent | BlockEntryInFlowCollection => {
            "a bracket above is not closed, or this line needs more indent"
        }
        _ => UNREADABLE,
    }
}

struct Line<'s> {
    /// From 1.
    number: usize,
    /// In bytes.
    start: usize,
    indent: &'s str,
    /// It is the first line under a key, and not two spaces further in.
    is_unusual: bool,
}

/// The lines that hold more than spaces or a comment.
fn lines(source: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut end, mut usual) = (0, None);
    source.split_inclusive('\n').zip(1..).filter_map(move |(text, number)| {
        let start = end;
        end += text.len();
        let width = text.bytes().position(|it| it != b' ' && it != b'\t')?;
        let (indent, rest) = text.split_at_checked(width)?;
        let rest = rest.as_bytes().trim_ascii_end();
        if matches!(rest, [] | [b'#', ..]) {
            return None;
        }
        let is_unusual = usual.is_some_and(|usual| usual != width);
        usual = rest.ends_with(b":").then_some(width + if rest.starts_with(b"-") { 4 } else { 2 });
        Some(Line { number, start, indent, is_unusual })
    })
}

/// After unquoted text, the parser names the line of that text and not that of the tab.
fn next_tab(source: &str, stop: usize) -> Option<Line<'_>> {
    lines(source).find(|line| line.number >= stop && line.indent.contains('\t'))
}

/// The line, at `stop` or shortly before it, which lets the parser get furthest once it is moved.
fn misindented(source: &str, stop: usize) -> Option<Line<'_>> {
    if source.len() > MAX_SEARCHED_BYTES {
        return None;
    }
    let (mut furthest, mut found) = (stop + 1, None::<Line<'_>>);
    let near =
        lines(source).filter(|it| it.number <= stop && it.number + MAX_SEARCHED_LINES > stop);
    for line in near {
        let (before, rest) = source.split_at_checked(line.start)?;
        let rest = rest.get(line.indent.len()..)?;
        // Only even indents are tried, so that of two lines that differ, the odd one is named.
        let even = line.indent.len() & !1;
        let reach = (even.saturating_sub(4)..even + 5).step_by(2).map(|width| {
            let moved = format!("{before}{:width$}{rest}", "", width = width.min(256));
            first_fault(&moved).map_or(usize::MAX, |fault| fault.marker().line())
        });
        let reach = reach.max()?;
        // Often either of two lines could move. The later one is named, unless the first stands out.
        let keeps_tie = found.as_ref().is_some_and(|it| it.is_unusual);
        if reach > furthest || (reach == furthest && !keeps_tie) {
            (furthest, found) = (reach, Some(line));
        }
    }
    found
}

fn first_fault(source: &str) -> Option<ScanError> {
    Parser::new_from_str(source).find_map(Result::err)
}
