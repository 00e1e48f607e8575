//! Shows on a terminal that a long run goes on.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, which is cleared when it is dropped. Elsewhere it shows nothing.
pub fn bar(label: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    let bar =
        ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_message(label.to_owned()).with_finish(ProgressFinish::AndClear)
}
