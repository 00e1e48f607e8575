//! A slip in YAML is reported on its own line, in plain words.
#![cfg(test)]

use tollbar_text::yaml;

const POLICY: &str = r#"tollbar: 1
name: tour
rules:
  - scope: shell
    deny:
      - pattern: "git push --force *"
        message: History is shared
    require_approval:
      - pattern: git push *
    allow:
      - pattern: "git *"
      - pattern: ls *
      - pattern: cat *

  # Files
  - scope: filesystem
    deny:
      - { paths: ["**/.env"], message: No secrets }
    allow:
      - paths: ["./**"]
      - paths: ["/tmp/**"]
"#;

/// Gives each line each of `indents`, and lists the faults that miss that line or lack `words`.
fn misreported(indents: fn(usize) -> Vec<String>, words: &str) -> Vec<String> {
    let (mut faults, mut wrong) = (0, Vec::new());
    for (start, end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        for (nth, line) in POLICY.lines().enumerate() {
            for indent in indents(line.len() - line.trim_start().len()) {
                let moved = format!("{indent}{}", line.trim_start());
                let mut lines: Vec<_> = POLICY.lines().collect();
                lines[nth] = &moved;
                let Err(fault) = yaml::parse(&format!("{start}{}", lines.join(end))).map(drop)
                else {
                    continue;
                };
                faults += 1;
                if fault.line as usize != nth + 1 || !fault.message.contains(words) {
                    wrong.push(format!("{moved:?} on line {}: {fault}", nth + 1));
                }
            }
        }
    }
    assert!(faults > 50, "only {faults} of the changes broke the text");
    wrong
}

#[test]
fn a_tab_is_reported_on_its_line() {
    let tabs = |width| vec!["\t".into(), "\t\t".into(), " ".repeat(width) + "\t"];
    assert_eq!(misreported(tabs, "indented with a tab"), [""; 0]);
}

#[test]
fn a_wrong_indent_is_reported_on_its_line() {
    let shifts = |width: usize| {
        let widths = [-2, -1, 1, 2].iter().filter_map(|by| width.checked_add_signed(*by));
        widths.map(|width| " ".repeat(width)).collect()
    };
    assert_eq!(misreported(shifts, "does not line up"), [""; 0]);
}

#[test]
fn other_slips_are_not_taken_for_a_wrong_indent() {
    let mut wrong = Vec::new();
    for (text, line, words) in [
        ("a: 1\nmessage: Stop: no\nb: 2\n", 2, "text with `: ` needs quotes"),
        ("a: 1\nrules\nb: 2\n", 2, "needs a `:`"),
        ("a: 1\nname:x\nb: 2\n", 2, "needs a `:` and a space"),
        ("a: 1\nb: *.env\n", 2, "starts with `*`"),
        ("a: 1\nb: \"\\d\"\n", 2, "single quotes"),
        ("a: 1\nb: \"x\n", 2, "quote is not closed"),
        ("a: 1\nb: \"x\nc: 2\n", 2, "quote is not closed"),
        ("a: 1\nb: \"x\" y\n", 2, "follows a closing quote"),
        ("a: 1\nb: [x, y\n", 2, "bracket"),
        ("a: 1\nb: - x\n", 2, "must start its line"),
        ("a: 1\nb: @x\n", 2, "put it in quotes"),
        ("a: 1\nb: [x] y\n", 2, "quotes"),
        ("{\n\t\"a\": [1]\n\t\"b\": 2\n}\n", 3, "comma"),
        ("a: x\n\n\t# note\n\tb: 2\n", 4, "indented with a tab"),
    ] {
        let fault = yaml::parse(text).unwrap_err();
        if fault.line != line || !fault.message.contains(words) {
            wrong.push(format!("{text:?}: {fault}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn the_first_of_two_slips_is_reported() {
    let text = POLICY.replace("  - scope", "   - scope");
    assert_eq!(yaml::parse(&text).unwrap_err().line, 4);
}

#[test]
fn a_long_text_is_reported_where_the_parser_stopped() {
    let text = format!("a:\n{} - b\n", "  - a\n".repeat(30_000));
    let fault = yaml::parse(&text).unwrap_err();
    assert_eq!((fault.line, fault.message.contains("does not line up")), (30_002, true));
}
