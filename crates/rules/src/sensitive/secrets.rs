//! Finds what looks like a secret in a text, in one pass.

use std::ops::Range;

/// What stands in place of a secret that has been masked.
pub const REDACTED: &str = "[REDACTED]";

/// How keys start, with the least number of characters that follow.
const KEY_PREFIXES: [(&[&str], usize); 9] = [
    (&["AKIA", "ASIA"], 16),
    (&["sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"], 16),
    (&["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-"], 16),
    (&["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"], 10),
    (&["AIza", "ya29.", "GOCSPX-"], 20),
    (&["npm_", "hf_", "gsk_", "xai-", "r8_"], 30),
    (&["pypi-", "dop_v1_", "shpat_", "hvs."], 24),
    (&["SG."], 40),
    (&["eyJ"], 16),
];
const SECRET_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "accountkey",
    "signingkey",
    "encryptionkey",
    "authorization",
    "cookie",
    "credential",
    "credentials",
    "signature",
    "secrets",
    "passwords",
];
/// Secret only as a whole last word.
const SECRET_WORDS: [&str; 4] = ["pass", "pwd", "auth", "sig"];
/// Programs, with their option that takes a password or `user:password`.
const PASSWORD_OPTIONS: [(&str, &str); 7] = [
    ("curl", "-u"),
    ("curl", "--user"),
    ("mysql", "-p"),
    ("mysqldump", "-p"),
    ("sshpass", "-p"),
    ("login", "-p"),
    ("redis-cli", "-a"),
];
/// The keys that have dots of their own.
const DOTTED_PREFIXES: [&str; 4] = ["ya29.", "hvs.", "SG.", "eyJ"];
/// No name that a person made up has so many letters and digits in a row.
const RANDOM_RUN: usize = 16;
const MAX_QUOTED_BYTES: usize = 512;

/// A part of a text that looks like a secret.
#[derive(Debug, Clone)]
pub struct Secret {
    /// Where it lies.
    pub range: Range<usize>,
    /// Its own form shows what it is. Otherwise only its place does, which an agent can fake.
    pub is_key: bool,
}

/// Whether a variable, header, option or argument of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    let letters =
        || name.bytes().rev().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase());
    let Some(last) = letters().next() else { return false };
    let may_end = |ending: &&&str| ending.as_bytes().last() == Some(&last);
    let ends_with = |ending: &&str| letters().take(ending.len()).eq(ending.bytes().rev());
    let is_last_word = |word: &&str| {
        name.rsplit(['_', '-', '.']).next().is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    SECRET_ENDINGS.iter().filter(may_end).any(ends_with)
        || name != "PWD" && SECRET_WORDS.iter().filter(may_end).any(is_last_word)
}

/// In a command, a name is also a branch, package or host, so fewer places count.
pub fn find(text: &str, is_command: bool) -> Vec<Secret> {
    scan(text, is_command, None)
}

/// Whether `text` has a secret that `is_wanted` accepts. This takes no memory for the others.
pub(super) fn any(text: &str, is_wanted: &dyn Fn(&Secret) -> bool) -> bool {
    !scan(text, false, Some(is_wanted)).is_empty()
}

fn scan(text: &str, is_command: bool, only: Option<&dyn Fn(&Secret) -> bool>) -> Vec<Secret> {
    let mut scan = Scan { text, is_command, only, found: Vec::new(), program: "", past_value: 0 };
    let mut at = 0;
    while at < text.len() && (only.is_none() || scan.found.is_empty()) {
        let end = scan.run(at, is_name_byte);
        if end > at {
            scan.word(at..end);
        } else if b";|&\n".contains(&scan.byte(at)) && scan.byte(at.wrapping_sub(1)) != b'\\' {
            scan.program = "";
        }
        at = end.max(at + 1);
    }
    scan.found
}

/// The length of the part of `text` that the shell surely takes as one plain word.
pub fn first_word(text: &str) -> usize {
    text.bytes().position(|byte| !is_value_byte(byte)).unwrap_or(text.len())
}

/// Whether a name or a key may hold `byte`.
pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-.".contains(&byte)
}

fn is_value_byte(byte: u8) -> bool {
    byte > b' ' && !b"\"'`\\;&|<>(){}".contains(&byte)
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(&byte)
}

struct Scan<'t> {
    text: &'t str,
    is_command: bool,
    /// Only the first secret that this accepts is wanted.
    only: Option<&'t dyn Fn(&Secret) -> bool>,
    found: Vec<Secret>,
    /// The last of [`PASSWORD_OPTIONS`] in this command.
    program: &'t str,
    /// Values do not nest, so each byte is read as one at most once.
    past_value: usize,
}

impl<'t> Scan<'t> {
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or_default()
    }

    fn rest(&self, at: usize) -> &'t str {
        self.text.get(at..).unwrap_or_default()
    }

    fn before(&self, at: usize) -> &'t str {
        self.text.get(..at).unwrap_or_default()
    }

    /// The words of this command before the one that holds `at`, nearest first.
    fn earlier_words(&self, at: usize) -> impl Iterator<Item = &'t str> {
        let near = self.text.ceil_char_boundary(at.saturating_sub(MAX_QUOTED_BYTES));
        self.text
            .get(near..at)
            .unwrap_or_default()
            .rsplit(' ')
            .skip(1)
            .filter(|word| !word.is_empty())
    }

    fn run(&self, from: usize, holds: impl Fn(u8) -> bool) -> usize {
        let bytes = self.text.as_bytes().get(from..).unwrap_or_default();
        from + bytes.iter().take_while(|byte| holds(**byte)).count()
    }

    fn add(&mut self, range: Range<usize>) {
        self.past_value = self.past_value.max(range.end);
        self.keep((!range.is_empty()).then_some(Secret { range, is_key: false }));
    }

    fn keep(&mut self, secret: Option<Secret>) {
        let is_wanted =
            |it: &Secret| self.only.is_none_or(|only| self.found.is_empty() && only(it));
        let secret = secret.filter(is_wanted);
        self.found.extend(secret);
    }

    fn word(&mut self, range: Range<usize>) {
        let word = self.text.get(range.clone()).unwrap_or_default();
        if word.len() > 14 {
            self.key(range.clone());
        }
        if range.start < self.past_value {
            return;
        }
        let (end, rest) = (range.end, self.rest(range.end));
        let next = self.run(end, |byte| byte == b' ' || byte == b'\t');
        if rest.starts_with("://") {
            self.url_password(end + 3);
        } else if word == "PRIVATE"
            && (rest.starts_with(" KEY-----") || rest.starts_with(" KEY BLOCK-----"))
        {
            self.private_key(end);
        } else if word.eq_ignore_ascii_case("bearer") || word == "Basic" {
            let token = next..self.run(next, is_value_byte);
            let text = self.text.get(token.clone()).unwrap_or_default();
            // Not the next word of a sentence.
            let is_odd = text.bytes().skip(1).any(|byte| !byte.is_ascii_lowercase());
            let is_placed = !self.is_command
                || self.before(range.start).ends_with(['"', '\''])
                || self.before(range.start).trim_end_matches(' ').ends_with([':', '=']);
            if next > end && is_placed && text.len() >= 6 && (is_odd || text.len() >= 16) {
                self.value(next);
            }
        } else if is_secret_name(word) && self.byte(range.start.wrapping_sub(1)) != b'$' {
            self.named(word, end, next);
        } else if word.starts_with('-') {
            self.option(word, range, next);
        } else if PASSWORD_OPTIONS.iter().any(|(program, _)| *program == word) {
            self.program = word;
        }
    }

    fn key(&mut self, word: Range<usize>) {
        let start = word.start
            + match self.byte(word.start.wrapping_sub(1)) {
                // The rest of `\n` or `%3D`.
                b'\\' => 1,
                b'%' => 2,
                _ => 0,
            };
        let key_at = |start: usize| {
            let text = self.text.get(start..word.end)?;
            let is_dotted = DOTTED_PREFIXES.iter().any(|prefix| text.starts_with(prefix));
            let key = if is_dotted { text } else { text.split('.').next()? };
            let is_random = !is_dotted && key.split(['-', '_']).any(|run| run.len() >= RANDOM_RUN);
            is_key(key).then_some(Secret { range: start..start + key.len(), is_key: is_random })
        };
        self.keep(key_at(word.start).or_else(|| key_at(start)));
    }

    /// What follows a secret's name, which ends at `end`.
    fn named(&mut self, name: &str, end: usize, next_word: usize) {
        let closed = self.run(end, |byte| b"\"'\\".contains(&byte));
        let sign = self.run(closed, |byte| byte == b' ');
        let after = self.run(sign + 1, |byte| byte == b' ');
        let is_header = || matches!(self.earlier_words(end).next(), Some("-H" | "--header"));
        let is_setting = || {
            let mut words = self.earlier_words(end);
            words.next() == Some("set") && matches!(words.next(), Some("config" | "configure"))
        };
        match self.byte(sign) {
            // In `TOKEN= make`, the value is empty.
            b'=' => self.unless_code(name, if sign == end { sign + 1 } else { after }),
            // As in `git push origin fix-token:main`.
            b':' if self.is_command
                && after == end + 1
                && !is_header()
                && is_value_byte(self.byte(after)) => {}
            // As in the commit message `auth: fix the form`.
            b':' if closed == end && name.len() <= 4 => {}
            b':' if name.to_ascii_lowercase().ends_with("authorization") => {
                let scheme = self
                    .run(after + usize::from(b"\"'".contains(&self.byte(after))), |byte| {
                        byte.is_ascii_alphabetic()
                    });
                self.value(if self.byte(scheme) == b' ' { scheme + 1 } else { after });
            }
            b':' if name.to_ascii_lowercase().ends_with("cookie") => {
                self.value(after);
                while self.past_value > after && self.rest(self.past_value).starts_with("; ") {
                    let pair = self.past_value + 2;
                    if self.byte(self.run(pair, is_name_byte)) != b'=' {
                        break;
                    }
                    self.add(pair..self.run(pair, is_value_byte));
                }
            }
            b':' => self.unless_code(name, after),
            _ if next_word > end
                && (name.starts_with("--")
                    || name.contains('_') && (!self.is_command || is_setting()))
                && self.byte(next_word) != b'-' =>
            {
                self.value(next_word);
            }
            _ => {}
        }
    }

    /// What stands between two quotes may be code: the first may close an earlier text, or the
    /// variable may be run. Of that, only the first word is taken.
    fn unless_code(&mut self, name: &str, start: usize) {
        let quote = self.byte(start);
        let near = self.rest(start + 1);
        let near = near.get(..near.floor_char_boundary(2 * MAX_QUOTED_BYTES)).unwrap_or_default();
        let is_code = |(inside, rest): (&str, &str)| {
            let is_read =
                || rest.split(name).skip(1).any(|after| after.starts_with([')', ',', ';']));
            inside.starts_with([';', '|', '&', ')'])
                || inside.contains('(') && inside.contains(')')
                || inside.contains(' ') && (inside.contains([';', '|', '&']) || is_read())
        };
        match b"\"'".contains(&quote) && near.split_once(char::from(quote)).is_some_and(is_code) {
            true if self.byte(start + 1) == b'$' => {}
            true => self.plain(start + 1),
            false => self.value(start),
        }
    }

    fn option(&mut self, word: &str, range: Range<usize>, next_word: usize) {
        // As in `curl -sSu`.
        let is_cluster = self.program == "curl"
            && word.trim_start_matches(['-', 's', 'S', 'f', 'L', 'k', 'v', 'i']) == "u";
        let is_it = |(program, option): &&(&str, &str)| {
            *program == self.program
                && (word == *option
                    || option.len() == 2 && (is_cluster || word.starts_with(option)))
        };
        let Some((program, option)) = PASSWORD_OPTIONS.iter().find(is_it) else { return };
        let attached = if is_cluster { range.end } else { range.start + option.len() };
        let start = if self.byte(attached) == b' ' { next_word } else { attached };
        if *program == "curl" {
            let quote = Some(self.byte(start)).filter(|byte| b"\"'".contains(byte));
            let colon = self.run(start + usize::from(quote.is_some()), |byte| {
                is_value_byte(byte) && byte != b':'
            });
            match quote {
                _ if self.byte(colon) != b':' => self.past_value = colon,
                Some(quote) => self.quoted(colon + 1, quote),
                None => self.value(colon + 1),
            }
        } else if start == attached || !program.starts_with("mysql") {
            self.value(start);
        }
    }

    fn value(&mut self, start: usize) {
        let start = start + usize::from(self.rest(start).starts_with("\\\""));
        match self.byte(start) {
            quote @ (b'"' | b'\'') => self.quoted(start + 1, quote),
            b'$' | b'[' | b'=' => {}
            _ => self.plain(start),
        }
    }

    fn plain(&mut self, start: usize) {
        let end = self.run(start, is_value_byte);
        let opens_expansion =
            end > start && self.byte(end - 1) == b'$' && b"({".contains(&self.byte(end));
        self.add(start..end - usize::from(opens_expansion));
    }

    fn quoted(&mut self, start: usize, quote: u8) {
        // Where the opening quote is escaped, so is the closing one.
        let has_escapes = quote == b'"' && self.byte(start.wrapping_sub(2)) != b'\\';
        let (inside, mut is_escaped) = (self.rest(start).bytes().take(MAX_QUOTED_BYTES), false);
        let goes_on = |byte: &u8| {
            let is_inner_quote = is_escaped && *byte == b'"';
            is_escaped = has_escapes && !is_escaped && *byte == b'\\';
            is_inner_quote || !b"\"'`\n".contains(byte)
        };
        let end = start + inside.take_while(goes_on).count();
        let text = self.text.get(start..end).unwrap_or_default();
        if quote == b'"' && text.starts_with('$') || text.starts_with(REDACTED) {
            return;
        }
        match self.byte(end) == quote && !text.contains("$(") {
            true => self.add(start..start + text.trim_end_matches('\\').len()),
            false => self.plain(start),
        }
    }

    fn url_password(&mut self, start: usize) {
        let is_in_url = |byte: u8| byte > b' ' && !b"?#\\\"'`".contains(&byte);
        let mut end = self.run(start, |byte| is_in_url(byte) && byte != b'/');
        let authority = |end| self.text.get(start..end).unwrap_or_default();
        // What is no port starts a password that holds a slash.
        let has_odd_port = authority(end).split_once(':').is_some_and(|(_, port)| {
            port.starts_with(|c: char| c.is_ascii_alphanumeric()) && port.parse::<u16>().is_err()
        });
        if has_odd_port && !authority(end).contains(['@', '[']) {
            end = self
                .rest(end)
                .bytes()
                .take(MAX_QUOTED_BYTES)
                .take_while(|byte| is_in_url(*byte))
                .count()
                + end;
        }
        let Some((user, _)) = authority(end).rsplit_once('@') else { return };
        match user.split_once(':') {
            Some((_, password)) if password.starts_with('$') || password.contains("$(") => {}
            Some((name, _)) => self.add(start + name.len() + 1..start + user.len()),
            None if user.len() >= 2 * RANDOM_RUN && user.bytes().all(is_name_byte) => {
                self.add(start..start + user.len())
            }
            None => {}
        }
    }

    /// The lines of base64 after `BEGIN … PRIVATE`, for as long as nothing else comes between.
    fn private_key(&mut self, start: usize) {
        let before = self.text.as_bytes().get(start.saturating_sub(32)..start).unwrap_or_default();
        if !before.windows(5).any(|word| word == b"BEGIN") {
            return;
        }
        let mut at = self.run(self.run(start, |byte| byte != b'-'), |byte| byte == b'-');
        loop {
            let escape = ["\\n", "\\r"].iter().any(|escape| self.rest(at).starts_with(escape));
            let line = self.run(at, is_base64);
            at = match self.byte(at) {
                _ if escape => at + 2,
                _ if self.rest(at).starts_with("-----") => return,
                // With those of an encrypted key's headers.
                b' ' | b'\t' | b'\r' | b'\n' | b':' | b',' | b'-' => at + 1,
                _ if line == at => return,
                _ => {
                    self.add(at..line);
                    line
                }
            };
        }
    }
}

fn is_key(word: &str) -> bool {
    KEY_PREFIXES.iter().any(|(prefixes, least)| {
        let alike =
            prefixes.iter().filter(|prefix| prefix.as_bytes().first() == word.as_bytes().first());
        alike.filter_map(|prefix| word.strip_prefix(prefix)).any(|rest| {
            // Not a name such as `sk-learn-tutorial-notes` or `npm_config_…`.
            let is_random =
                rest.bytes().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
            rest.len() >= *least && (is_random || !rest.contains(['-', '_', '.']))
        })
    })
}
