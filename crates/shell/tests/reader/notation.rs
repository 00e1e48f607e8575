//! A whole reading as one line of text, for tables of expectations.
//!
//! Parts are separated by ` ¦ `. `~` marks a wrapped part; `pipe2:` and `script2:` are groups of two
//! parts, with `?` if dynamic.

use tollbar_shell::{Access, Form, Group, Part, Reach, read};

fn show(part: &Part) -> String {
    let mark = |reach| if reach == Reach::Wrapped { "~" } else { "" };
    let group = |kind, group: &Group| {
        format!("{kind}{}{}:{}", group.len, if group.dynamic { "?" } else { "" }, group.text)
    };
    match part {
        Part::Command(command) => {
            let form = match command.form {
                Form::Simple => "",
                Form::Test => "test:",
                Form::Timed => "timed:",
            };
            format!("{}{form}{}", mark(command.reach), command.text)
        }
        Part::File(file) => {
            let access = if file.access == Access::Read { "read" } else { "write" };
            format!(
                "{}{access}{}:{}",
                mark(file.reach),
                if file.dynamic { "?" } else { "" },
                file.path
            )
        }
        Part::Pipeline(pipeline) => group("pipe", pipeline),
        Part::Script(script) => group("script", script),
        Part::UnreadableScript(text) => format!("unreadable:{text}"),
    }
}

pub fn reading(line: &str) -> String {
    match read(line) {
        Ok(parts) => parts.iter().map(show).collect::<Vec<_>>().join(" ¦ "),
        Err(error) => format!("error: {error}"),
    }
}

/// Fails once, with every row that `holds` rejects.
fn check_rows(rows: &[(&str, &str)], holds: impl Fn(&str, &str) -> bool) {
    let wrong = rows.iter().filter(|(line, expected)| !holds(&reading(line), expected));
    let report = wrong.map(|(line, expected)| {
        format!("{line:?}\n  want {expected:?}\n  got  {:?}\n", reading(line))
    });
    let report: String = report.collect();
    assert!(report.is_empty(), "\n{report}");
}

pub fn assert_readings(rows: &[(&str, &str)]) {
    check_rows(rows, |got, expected| got == expected);
}

/// Asserts that each line has `part` among its parts.
pub fn assert_each_has(part: &str, lines: &[&str]) {
    let rows: Vec<_> = lines.iter().map(|line| (*line, part)).collect();
    check_rows(&rows, |got, part| got.split(" ¦ ").any(|found| found == part));
}

/// Asserts that each line is read into one part.
pub fn assert_each_stands_alone(lines: &[&str]) {
    let rows: Vec<_> = lines.iter().map(|line| (*line, "one part")).collect();
    check_rows(&rows, |got, _| !got.contains(" ¦ ") && !got.starts_with("error"));
}
