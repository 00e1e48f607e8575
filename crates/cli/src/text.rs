//! Text for a terminal.

use anstyle::{AnsiColor, Style};
use similar::TextDiff;
use tollbar_core::{Decision, Outcome};
pub use tollbar_core::{is_unprintable, printable};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARY: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn decision_name(decision: Decision) -> String {
    decision.keyword().to_ascii_uppercase()
}

pub fn decision_style(decision: Decision) -> Style {
    match decision {
        Decision::Allow => GOOD,
        Decision::RequireApproval => WARY,
        Decision::Deny => BAD,
    }
}

/// The decision and its reason, on one line.
pub fn headline(outcome: &Outcome) -> String {
    let painted = |decision| {
        let style = decision_style(decision);
        format!("{style}{}{style:#}", decision_name(decision))
    };
    let observed = outcome.observed.map(|decision| format!(" (observed: {})", painted(decision)));
    let reason = printable(&outcome.reason);
    format!("{}{}  {reason}\n", painted(outcome.decision), observed.unwrap_or_default())
}

/// A unified diff in colour, under the names of the two texts.
pub fn diff([old_name, new_name]: [&str; 2], old: &str, new: &str) -> String {
    let diff = TextDiff::from_lines(old, new).unified_diff().header(old_name, new_name).to_string();
    let painted = |line: &str| {
        let style = match line.as_bytes().first() {
            Some(b'+') => GOOD,
            Some(b'-') => BAD,
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", printable(line))
    };
    diff.lines().map(painted).collect()
}
