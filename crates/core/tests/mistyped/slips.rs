//! The ways in which people mistype a policy.

use crate::lines::{Line, quoted};

/// From a value's text to another.
type OfText = fn(&str) -> Option<String>;
/// Changes the line at this place, or gives `None` if the slip cannot be made there.
type OfLines = fn(&mut Vec<Line>, usize) -> Option<()>;

const IN_TEXT: &[(&str, OfText)] = &[
    ("closing space", |it| Some(format!("{it} "))),
    ("opening space", |it| Some(format!(" {it}"))),
    ("doubled space", |it| Some(it.replacen(' ', "  ", 1))),
    ("missing space", |it| Some(it.replacen(" *", "*", 1))),
    ("no-break space", |it| Some(it.replace(' ', "\u{a0}"))),
    ("zero-width space", |it| Some(format!("{it}\u{200b}"))),
    ("byte order mark", |it| Some(format!("\u{feff}{it}"))),
    ("soft hyphen", |it| Some(format!("{}\u{ad}{}", it.get(..1)?, it.get(1..)?))),
    ("long dash", |it| Some(it.replace(" --", " —").replace(" -", " –"))),
    ("wide star", |it| Some(it.replace('*', "＊"))),
    ("quotes within quotes", |it| Some(format!("\"{it}\""))),
    ("backticks", |it| Some(format!("`{it}`"))),
    ("upper case", |it| Some(it.to_uppercase())),
    ("capital", |it| Some(it.get(..1)?.to_uppercase() + it.get(1..)?)),
    ("plural", |it| it.ends_with(char::is_alphabetic).then(|| format!("{it}s"))),
    ("missing closing star", |it| Some(it.strip_suffix('*')?.trim_end().into())),
    ("missing opening star", |it| Some(it.strip_prefix('*')?.into())),
    ("missing **/", |it| Some(it.strip_prefix("**/")?.into())),
    ("missing /**", |it| Some(it.strip_suffix("/**")?.into())),
    ("slash for /**", |it| Some(it.strip_suffix("**")?.into())),
    ("* for **", |it| Some(it.replace("**", "*"))),
    ("missing dot", |it| Some(format!("*{}", it.strip_prefix("*.")?))),
    ("regex for a glob", |it| it.contains('*').then(|| format!("^{}$", it.replace('*', ".*")))),
    (".* for *", |it| Some(it.replace('*', ".*"))),
    ("% for *", |it| (!it.contains("**")).then(|| it.replace('*', "%"))),
    ("backslashes", |it| Some(it.replace('/', "\\"))),
    ("doubled backslashes", |it| Some(it.replace('\\', "\\\\"))),
    ("variable for a folder", |it| Some(format!("$PWD/{}", it.strip_prefix("./")?))),
    ("placeholder", |_| Some("${meta.user}".into())),
    ("template", |_| Some("{{ user }}".into())),
    ("two in one, by a comma", |it| Some(format!("{it}, other"))),
    ("two in one, by braces", |it| Some(format!("{{{it},other}}"))),
];

/// From a value's text to how it is written.
const IN_WRITING: &[(&str, OfText)] = &[
    ("no quotes", |it| Some(it.into())),
    ("double quotes", |it| it.contains('\\').then(|| format!("\"{it}\""))),
    ("curly quotes", |it| Some(format!("“{it}”"))),
    ("missing opening quote", |it| Some(format!("{it}\""))),
    ("closing comma", |it| Some(format!("{it},"))),
    ("# in a value", |it| it.rsplit_once(' ').map(|(start, end)| format!("{start} #{end}"))),
    ("list for a value", |it| Some(format!("[{}]", quoted(it)))),
];

const IN_LINES: &[(&str, OfLines)] = &[
    ("literal block", |all, nth| block(&mut all[nth], "|")),
    ("folded block", |all, nth| block(&mut all[nth], ">")),
    ("blank value", |all, nth| empty(all, nth, "")),
    ("empty text", |all, nth| empty(all, nth, "''")),
    ("empty mapping", |all, nth| empty(all, nth, "{}")),
    ("quoted number", |all, nth| {
        let line = Some(&mut all[nth]).filter(|it| it.text.is_none() && !it.written.is_empty())?;
        line.written = quoted(&line.written);
        Some(())
    }),
    ("value for a list", |all, nth| {
        let item = all.get(nth + 1).filter(|it| it.key.is_empty() && !all[nth].key.is_empty())?;
        let written = item.written.clone();
        empty(all, nth, &written)
    }),
    ("missing dash", |all, nth| std::mem::take(&mut all[nth].has_dash).then_some(())),
    ("extra dash", |all, nth| (!std::mem::replace(&mut all[nth].has_dash, true)).then_some(())),
    ("line indented", |all, nth| shift(&mut all[nth..=nth], 2)),
    ("line outdented", |all, nth| shift(&mut all[nth..=nth], -2)),
    ("block indented", |all, nth| shift(whole(all, nth), 4)),
    ("block outdented", |all, nth| shift(whole(all, nth), -4)),
    ("duplicate key", |all, nth| {
        let again = Line { has_dash: false, ..all[nth].clone() };
        (!again.key.is_empty()).then(|| all.insert(nth + 1, again))
    }),
    ("plural key", |all, nth| {
        key(&mut all[nth], |it| it.strip_suffix('s').map_or(format!("{it}s"), Into::into))
    }),
    ("upper-case key", |all, nth| key(&mut all[nth], str::to_uppercase)),
    ("hyphen in a key", |all, nth| key(&mut all[nth], |it| it.replace('_', "-"))),
    ("zero-width space in a key", |all, nth| key(&mut all[nth], |it| format!("{it}\u{200b}"))),
    ("star in a key", |all, nth| key(&mut all[nth], |it| format!("{it}*"))),
    ("args. before a key", |all, nth| {
        (all[nth].field() == "argument").then_some(())?;
        key(&mut all[nth], |it| format!("args.{it}"))
    }),
    ("neighbouring key", |all, nth| {
        let swaps = [("glob", "equals"), ("regex", "pattern"), ("domain", "pattern")];
        let (_, other) = swaps.into_iter().find(|(key, _)| *key == all[nth].key)?;
        key(&mut all[nth], |_| other.into())
    }),
];

/// Each slip that can be made in the line at `nth`, with the policy that it gives.
pub fn at(lines: &[Line], nth: usize) -> Vec<(&'static str, Vec<Line>)> {
    let mut mutants = Vec::new();
    if let Some(text) = &lines[nth].text {
        let texts = IN_TEXT.iter().map(|(name, slip)| (name, slip(text).map(|it| quoted(&it))));
        for (name, written) in texts.chain(IN_WRITING.iter().map(|(name, it)| (name, it(text)))) {
            let Some(written) = written else { continue };
            let mut mutant = lines.to_vec();
            mutant[nth].written = written;
            mutants.push((*name, mutant));
        }
    }
    for (name, slip) in IN_LINES {
        let mut mutant = lines.to_vec();
        mutants.extend(slip(&mut mutant, nth).map(|()| (*name, mutant)));
    }
    mutants
}

fn block(line: &mut Line, style: &str) -> Option<()> {
    line.written = format!("{style}\n{}{}", " ".repeat(line.indent + 2), line.text.as_ref()?);
    Some(())
}

fn key(line: &mut Line, change: impl Fn(&str) -> String) -> Option<()> {
    (!line.key.is_empty()).then(|| line.key = change(&line.key))
}

/// Puts `written` in the place of the value, with all its lines.
fn empty(all: &mut Vec<Line>, nth: usize, written: &str) -> Option<()> {
    let within = all[nth + 1..].iter().take_while(|it| it.indent > all[nth].indent).count();
    all.drain(nth + 1..nth + 1 + within);
    all[nth].written = written.into();
    Some(())
}

/// The line with those of its value, or of its item in a list.
fn whole(all: &mut [Line], nth: usize) -> &mut [Line] {
    let Line { indent, has_dash, .. } = all[nth];
    let belongs =
        |it: &&Line| it.indent > indent || has_dash && it.indent == indent && !it.has_dash;
    let within = all[nth + 1..].iter().take_while(belongs).count();
    &mut all[nth..=nth + within]
}

fn shift(lines: &mut [Line], by: isize) -> Option<()> {
    for line in lines {
        line.indent = line.indent.checked_add_signed(by)?;
    }
    Some(())
}
