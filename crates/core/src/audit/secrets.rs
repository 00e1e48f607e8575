//! Finds what looks like a secret in a text, in one pass.

use std::ops::Range;

/// How keys start, with the least number of characters that follow.
const KEY_PREFIXES: [(&str, usize); 9] = [
    ("AKIA ASIA", 16),
    ("sk- sk_live_ sk_test_ rk_live_ rk_test_ whsec_", 16),
    ("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat-", 16),
    ("xoxb- xoxp- xoxa- xoxr- xoxs- xapp-", 10),
    ("AIza ya29. GOCSPX-", 20),
    ("npm_ hf_ gsk_ xai- r8_", 30),
    ("pypi- dop_v1_ shpat_ hvs.", 24),
    ("SG.", 40),
    ("eyJ", 16),
];
const SECRET_ENDINGS: &str = "password passwd passphrase secret token apikey accesskey secretkey \
    privatekey accountkey signingkey encryptionkey authorization cookie credential credentials \
    signature";
/// Secret only as a whole last word.
const SECRET_WORDS: &str = "pass pwd auth sig";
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
const MAX_QUOTED_BYTES: usize = 512;

#[derive(Debug, Clone)]
pub(super) struct Secret {
    pub(super) range: Range<usize>,
    /// Its own form shows what it is. Otherwise only its place does, which an agent can fake.
    pub(super) is_key: bool,
}

/// Whether a variable, header, option or argument of this name holds a secret.
pub(super) fn is_secret_name(name: &str) -> bool {
    let ends_with = |ending: &str| {
        let mut letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        ending
            .bytes()
            .rev()
            .all(|wanted| letters.next().is_some_and(|it| it.eq_ignore_ascii_case(&wanted)))
    };
    let last_word = name.rsplit(['_', '-', '.']).next().unwrap_or_default();
    SECRET_ENDINGS.split(' ').any(ends_with)
        || name != "PWD" && SECRET_WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(last_word))
}

pub(super) fn find(text: &str) -> Vec<Secret> {
    let mut scan = Scan { text, found: Vec::new(), program: "", past_value: 0 };
    let mut at = 0;
    while at < text.len() {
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
pub(super) fn first_word(text: &str) -> usize {
    text.bytes().position(|byte| !is_value_byte(byte)).unwrap_or(text.len())
}

pub(super) fn is_name_byte(byte: u8) -> bool {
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

    fn run(&self, from: usize, holds: impl Fn(u8) -> bool) -> usize {
        let bytes = self.text.as_bytes().get(from..).unwrap_or_default();
        from + bytes.iter().take_while(|byte| holds(**byte)).count()
    }

    fn add(&mut self, range: Range<usize>) {
        self.past_value = self.past_value.max(range.end);
        self.found.extend((!range.is_empty()).then_some(Secret { range, is_key: false }));
    }

    fn word(&mut self, range: Range<usize>) {
        let word = self.text.get(range.clone()).unwrap_or_default();
        if word.len() > 14 && is_key(word) {
            self.found.push(Secret { range: range.clone(), is_key: true });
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
            if next > end && text.len() >= 6 && (is_odd || text.len() >= 16) {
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

    /// What follows a secret's name, which ends at `end`.
    fn named(&mut self, name: &str, end: usize, next_word: usize) {
        let closed = self.run(end, |byte| b"\"'\\".contains(&byte));
        let sign = self.run(closed, |byte| byte == b' ');
        let after = self.run(sign + 1, |byte| byte == b' ');
        match self.byte(sign) {
            // In `TOKEN= make`, the value is empty.
            b'=' => self.value(if sign == end { sign + 1 } else { after }),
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
            b':' => self.value(after),
            _ if next_word > end
                && (name.starts_with("--") || name.contains('_'))
                && self.byte(next_word) != b'-' =>
            {
                self.value(next_word);
            }
            _ => {}
        }
    }

    fn option(&mut self, word: &str, range: Range<usize>, next_word: usize) {
        let is_it = |(program, option): &&(&str, &str)| {
            *program == self.program
                && (word == *option || option.len() == 2 && word.starts_with(option))
        };
        let Some((program, option)) = PASSWORD_OPTIONS.iter().find(is_it) else { return };
        let attached = range.start + option.len();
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
        let inside = self.rest(start).bytes().take(MAX_QUOTED_BYTES);
        let end = start + inside.take_while(|byte| !b"\"'`\n".contains(byte)).count();
        let text = self.text.get(start..end).unwrap_or_default();
        if quote == b'"' && text.starts_with('$') || text.starts_with(super::mask::REDACTED) {
            return;
        }
        match self.byte(end) == quote && !text.contains("$(") {
            true => self.add(start..start + text.trim_end_matches('\\').len()),
            false => self.plain(start),
        }
    }

    fn url_password(&mut self, start: usize) {
        let end = self.run(start, |byte| byte > b' ' && !b"/?#\\\"'`".contains(&byte));
        let authority = self.text.get(start..end).unwrap_or_default();
        let user = authority.rsplit_once('@').and_then(|(user, _)| user.split_once(':'));
        if let Some((name, password)) =
            user.filter(|(_, password)| !password.starts_with('$') && !password.contains("$("))
        {
            let start = start + name.len() + 1;
            self.add(start..start + password.len());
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
        prefixes.split(' ').filter_map(|prefix| word.strip_prefix(prefix)).any(|rest| {
            // Not a name such as `sk-learn-tutorial-notes` or `npm_config_…`.
            let is_random =
                rest.bytes().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
            rest.len() >= *least && (is_random || !rest.contains(['-', '_', '.']))
        })
    })
}
