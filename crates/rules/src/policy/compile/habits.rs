//! Warns of rules that are written as other tools want them, or mistyped, and would miss here.

use tollbar_plan::scope::{BROWSER, FILESYSTEM, MCP_TOOL, NETWORK, SHELL, TOOL};
use tollbar_read::path::{after_home, has_drive, is_on_volume};
use tollbar_text::diagnostic::{Code, Position};
use tollbar_text::read::At;

use super::strays::{NOT_FILLED_IN, has_placeholder, stray};
use super::{Compiler, listed};
use crate::outcome::Decision;
use crate::policy::document::{Block, RuleText, TestText};

const NOT_A_HOST: &str = "`pattern` and `regex` test a command, not a host; did you mean `domain`?";
const ONE_EACH: &str = "this is read as one value, not as a choice of several; list each by itself";

/// Each is compared with every allow rule, and a policy must load quickly all the same.
const MOST_COMPARED_NAMES: usize = 200;

/// The scope for which `word` is a common synonym.
pub(super) fn usual_scope(word: &str) -> Option<&'static str> {
    Some(match &*word.to_ascii_lowercase() {
        "bash" | "sh" | "command" | "commands" => SHELL,
        "file" | "files" | "fs" => FILESYSTEM,
        "net" | "http" | "web" => NETWORK,
        "mcp" => TOOL,
        _ => return None,
    })
}

pub(super) fn usual_action(word: &str) -> Option<&'static str> {
    Some(match &*word.to_ascii_lowercase() {
        "edit" | "create" | "modify" | "update" | "append" => "write",
        "remove" | "rm" => "delete",
        "view" | "list" => "read",
        _ => return None,
    })
}

impl Compiler {
    pub(super) fn check_habits(&mut self, scope: &str, decision: Decision, text: &At<RuleText>) {
        if let Some(message) = misplaced(scope, text, self.front.reads_as_vanzik) {
            self.report.warn(text.at, Code::MisplacedField, message.into());
        }
        if let Some(pattern) = &text.pattern {
            // Such a pattern is read word by word.
            let is_spaced = scope == SHELL && !self.front.reads_as_vanzik;
            self.doubt(pattern.at, stray(pattern, is_spaced).or(of_pattern(pattern, scope)));
        }
        for condition in text.conditions.iter() {
            let scope = condition.scope.as_ref().map_or(scope, |scope| scope);
            condition.require_prior.iter().for_each(|prior| self.check_pattern(scope, prior));
        }
        if let Some(regex) = &text.regex {
            self.doubt(regex.at, of_regex(regex));
        }
        if let Some(action) = &text.action {
            self.check_name(action);
        }
        if let Some(domain) = &text.domain {
            self.doubt(domain.at, of_domain(domain, decision));
        }
        let is_on_windows = self.reader.resolver.root().is_some_and(is_on_volume);
        for path in text.paths.iter() {
            self.doubt(path.at, of_path(path, self.front.reads_as_vanzik, is_on_windows));
        }
        for (path, test) in text.when.0.0.iter().chain(&text.context.0.0) {
            self.doubt(path.at, of_bounds(test));
            self.check_test(test);
        }
    }

    pub(super) fn check_pattern(&mut self, scope: &str, pattern: &At<String>) {
        self.doubt(pattern.at, stray(pattern, false).or(of_pattern(pattern, scope)));
    }

    /// For a scope, an action or an agent's id, which a request must have letter for letter.
    pub(super) fn check_name(&mut self, name: &At<String>) {
        self.doubt(name.at, of_text(name).or(of_name(name)));
    }

    /// A dash too many makes two rules of one, and the first then allows any arguments.
    pub(super) fn find_split_rules(&mut self, allows: &[At<RuleText>]) {
        for (first, second) in allows.iter().zip(allows.iter().skip(1)) {
            let is_named = |it: &RuleText| it.pattern.is_some() || it.regex.is_some();
            let key = if first.when.0.0.is_empty() && !second.when.0.0.is_empty() {
                "when"
            } else if first.context.0.0.is_empty() && !second.context.0.0.is_empty() {
                "context"
            } else {
                continue;
            };
            if is_named(first) && !is_named(second) {
                let message = format!(
                    "the dash makes this `{key}` a rule for every tool; to test the one above, remove it"
                );
                self.report.warn(second.at, Code::MisplacedField, message);
            }
        }
    }

    /// A tool's name is matched letter for letter, so `Refund` holds back no `refund`.
    pub(super) fn find_other_case(&mut self, scope: &str, blocks: &[&Block]) {
        if !matches!(scope, TOOL | MCP_TOOL) {
            return;
        }
        let mut names = Vec::new();
        for block in blocks {
            for decision in [Decision::Deny, Decision::RequireApproval] {
                names.extend(listed(block, decision).filter_map(|it| it.pattern.as_ref()));
            }
        }
        for name in names.into_iter().take(MOST_COMPARED_NAMES) {
            let (mut is_alike, mut is_same) = (false, false);
            for block in blocks {
                for allowed in block.allow.iter().filter_map(|it| it.pattern.as_ref()) {
                    is_alike |= allowed.eq_ignore_ascii_case(name);
                    is_same |= allowed.as_str() == name.as_str();
                }
            }
            let message = "an allow rule has this name in another case, and case counts";
            self.doubt(name.at, (is_alike && !is_same).then_some(message));
        }
    }

    fn check_test(&mut self, test: &TestText) {
        let lists = [&test.r#in, &test.not_in].into_iter().flatten();
        for list in lists.clone().filter_map(|list| list.written()) {
            // Among several, `Acme, Inc.` is likely one value.
            if let [only] = list.as_slice() {
                let has_comma =
                    only.as_str().is_some_and(|it| it.trim_end_matches(',').contains(','));
                self.doubt(only.at, has_comma.then_some(ONE_EACH));
            }
        }
        for value in lists.filter_map(|list| list.written()).flatten().chain(&test.equals) {
            self.doubt(value.at, value.as_str().and_then(of_value));
        }
        if let Some(glob) = test.glob.as_ref().and_then(|it| it.written()) {
            self.doubt(glob.at, of_reference(glob));
            self.check_pattern("", glob);
        }
        if let Some(regex) = test.regex.as_ref().and_then(|it| it.written()) {
            self.doubt(regex.at, of_regex(regex));
        }
    }

    pub(super) fn doubt(&mut self, at: Position, message: Option<&str>) {
        if let Some(message) = message {
            self.report.warn(at, Code::UnlikelyPattern, message.into());
        }
    }
}

fn misplaced(scope: &str, text: &RuleText, is_vanzik: bool) -> Option<&'static str> {
    let command = text.pattern.as_ref().or(text.regex.as_ref());
    let is_like_path =
        |it: &str| ["/", "./", "~/", "**/", r"\."].iter().any(|start| it.starts_with(start));
    Some(match scope {
        SHELL | TOOL | MCP_TOOL if !text.paths.is_empty() => {
            "`paths` here never sees the files among the arguments; put them in `scope: filesystem`"
        }
        SHELL | TOOL | MCP_TOOL if text.domain.is_some() => {
            "`domain` here never sees the URLs among the arguments; put it in `scope: network`"
        }
        TOOL | MCP_TOOL if text.action.is_some() && !is_vanzik => {
            "a tool call has no `action`; name the tool in `pattern`"
        }
        FILESYSTEM if command.is_some() => {
            "`pattern` and `regex` test a command, not a file; did you mean `paths`?"
        }
        NETWORK if command.is_some() => NOT_A_HOST,
        BROWSER if text.pattern.as_ref().is_some_and(|it| it.contains(['.', '/'])) => NOT_A_HOST,
        TOOL | MCP_TOOL if command.is_some_and(|it| is_like_path(it)) => {
            "this tests a tool's name, not its files; put them under `paths` in `scope: filesystem`"
        }
        _ => return None,
    })
}

/// For text that is no shell line, in which `${NAME}` could be meant as it stands.
fn of_text(text: &str) -> Option<&'static str> {
    let text = text.strip_prefix("${HOME}").unwrap_or(text);
    stray(text, false)
        .or((has_template(text) || has_placeholder(text, "${", '}')).then_some(NOT_FILLED_IN))
}

fn has_template(text: &str) -> bool {
    has_placeholder(text, "{{", '}') || has_placeholder(text, "{{", '.')
}

fn has_choice(text: &str) -> bool {
    text.split('{').skip(1).any(|rest| {
        rest.split_once('}').is_some_and(|(it, _)| it.contains(',') && !it.contains(['"', ':']))
    })
}

fn of_name(name: &str) -> Option<&'static str> {
    match name.contains(['*', '?']) {
        true => {
            Some("this is a name, in which `*` and `?` are no wildcards; list each name by itself")
        }
        false => (name.contains(',') || name.contains(" | ")).then_some(ONE_EACH),
    }
}

fn of_pattern(pattern: &str, scope: &str) -> Option<&'static str> {
    let (is_shell, is_tool) = (scope == SHELL, matches!(scope, TOOL | MCP_TOOL));
    Some(if pattern.starts_with("Bash(") && pattern.ends_with(')') {
        "write the command without `Bash(…)`, in `scope: shell`, as in `rm *`"
    } else if is_tool && pattern.ends_with(')') {
        "this tests only a tool's name; leave out the `(…)`, and test arguments with `when`"
    } else if is_shell && pattern.ends_with(":*") && !names_scripts(pattern) {
        "this needs a colon in the command; for any arguments, end in ` *`"
    } else if is_shell && pattern.split(' ').any(|word| word.starts_with(['–', '—', '−', '‑']))
    {
        "this long dash starts no option; use `-` or `--`"
    } else if reads_as_regex(pattern, is_shell) {
        "this reads as a regular expression, but only `*` and `?` are special here"
    } else if pattern.ends_with(" %") || is_tool && pattern.ends_with(['_', ':', '%']) {
        "for any text at its end, write `*`"
    } else if is_shell && pattern.ends_with(" |") {
        "no command follows the `|`; outside quotes, a `#` starts a comment"
    } else if has_placeholder(pattern, "{{", '}') || !is_shell && has_template(pattern) {
        NOT_FILLED_IN
    } else if has_choice(pattern)
        || pattern.contains("*, ")
        || is_tool && pattern.contains([',', '|'])
    {
        ONE_EACH
    } else {
        return None;
    })
}

fn reads_as_regex(pattern: &str, is_shell: bool) -> bool {
    // For these, `.*` may well be the hidden files.
    let takes_files = ["rm ", "cat ", "cp ", "mv ", "ls ", "ch", "git add "];
    let is_for_files = takes_files.iter().any(|start| pattern.starts_with(start));
    pattern.starts_with('^')
        || [r"\s+", r"\b.*", ".*$", "_.*"].iter().any(|sign| pattern.contains(sign))
        || !is_shell && pattern.starts_with(".*")
        || !is_for_files && pattern.ends_with(" .*")
}

fn of_regex(regex: &str) -> Option<&'static str> {
    let flags = regex.strip_prefix("(?").and_then(|rest| rest.split([')', ':']).next());
    let is_spaced = flags.is_some_and(|flags| flags.contains('x'));
    let breaks_line = regex
        .split_once('\n')
        .is_some_and(|(line, _)| line.matches('[').count() <= line.matches(']').count());
    if breaks_line && !is_spaced {
        Some("its line breaks must match too; start it with `(?x)`, or write it on one line")
    } else if regex.starts_with(r"\\b")
        || [r"\\s+", r"\\w+", r"\\d+"].iter().any(|it| regex.contains(it))
    {
        Some("two backslashes match one; outside double quotes, write one")
    } else if regex.starts_with("/^") || regex.starts_with('/') && regex.ends_with("/i") {
        Some("the slashes around it are part of the expression; for any case, start it with `(?i)`")
    } else {
        stray(regex, is_spaced)
    }
}

fn of_domain(domain: &str, decision: Decision) -> Option<&'static str> {
    let is_unbounded = |rest: &str| rest.starts_with(char::is_alphabetic) && rest.contains('.');
    if domain.contains([',', '|', '{']) {
        Some(ONE_EACH)
    } else if domain.starts_with(['.', '^', '%']) {
        Some("this is not how a host starts; for its subdomains, start with `*.`")
    } else if decision == Decision::Allow && domain.strip_prefix('*').is_some_and(is_unbounded) {
        Some("without a dot after the `*`, this also allows anybody's host that ends so")
    } else {
        // A host is read without its spaces and invisible characters.
        domain.contains(['"', '`', '“', '＊']).then(|| stray(domain, true)).flatten()
    }
}

fn of_path(path: &str, is_vanzik: bool, is_on_windows: bool) -> Option<&'static str> {
    let variable = path.strip_prefix(['$', '%']).filter(|_| after_home(path).is_none());
    let first = variable.and_then(|rest| rest.split(['/', '\\', '%']).next()).unwrap_or_default();
    let has_backslashes =
        path.contains("\\**") || ["**\\", ".\\", "~\\"].iter().any(|it| path.starts_with(it));
    Some(if path.starts_with('!') {
        "`!` is part of the name and excludes nothing; list the path under `deny`"
    } else if has_backslashes && !has_drive(path) && !is_on_windows {
        "a backslash separates no folders here; write `/` between them"
    } else if !first.is_empty() && first.bytes().all(|b| b.is_ascii_uppercase() || b == b'_') {
        "only `~` and `$HOME` are filled in; `./` is the root"
    } else if path.starts_with('^') || path.contains(".*.*") {
        "this reads as a regular expression, but a path is a glob"
    } else if [", ", " /", " ./", " ~/", " **/", " '", " \""].iter().any(|it| path.contains(it)) {
        "this is read as one path, with its spaces; list each by itself"
    } else if is_vanzik && has_choice(path) {
        ONE_EACH
    } else if is_vanzik && path.len() > 1 && path.ends_with('/') {
        "this covers the folder, but not what lies in it; end it in `/**`"
    } else {
        return of_text(path);
    })
}

/// For a key of `when`.
pub(super) fn of_argument(path: &str) -> Option<&'static str> {
    if path.split('.').next() == Some("*") {
        Some(
            "`*` stands for the items of a list, not for each argument of a tool; name the argument",
        )
    } else if path.starts_with("$.")
        || path.strip_prefix("args.").is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    {
        Some("a path starts within the arguments, so leave out its first part")
    } else if path.starts_with("context.") || path.starts_with("$context") {
        Some(
            "`when` tests the arguments, which the model writes; to test the context, use the rule's `context`",
        )
    } else {
        of_text(path)
    }
}

/// For a key of `context`, or what follows `$context`.
pub(super) fn of_context_path(path: &str) -> Option<&'static str> {
    if path.starts_with('$') || path.starts_with("context.") {
        Some("a path starts within the context, so leave out its first part")
    } else if path.starts_with("args.") {
        Some("no argument reaches the context; to test one, use `when`")
    } else if path.contains(['/', ' ', ',']) {
        Some("this is read as one path, whose keys only dots part; write it as in `user.id`")
    } else {
        of_text(path)
    }
}

/// For text that is compared as it stands.
fn of_reference(text: &str) -> Option<&'static str> {
    (text.contains("$context") || text.starts_with("context.user"))
        .then_some("this is plain text; write a value of the context as in `{ $context: user.id }`")
}

fn of_bounds(test: &TestText) -> Option<&'static str> {
    let [gt, gte, lt, lte] = [&test.gt, &test.gte, &test.lt, &test.lte]
        .map(|bound| bound.as_deref().and_then(|it| it.written()?.as_f64()).unwrap_or(f64::NAN));
    // A missing bound is no number, and so is in no order with another.
    (gt >= lt || gt >= lte || gte >= lt || gte > lte)
        .then_some("no number is within these bounds; for one or the other, write two rules")
}

/// For what an argument must equal.
fn of_value(value: &str) -> Option<&'static str> {
    let is_glob =
        value.len() > 1 && !value.contains(' ') && (value.starts_with('*') || value.ends_with('*'));
    let is_choice = value.starts_with('{') && has_choice(value);
    of_reference(value)
        .or(of_text(value))
        .or(is_glob.then_some("this `*` is no wildcard; did you mean `glob`?"))
        .or(is_choice.then_some(ONE_EACH))
}

/// Whether the last word may be a family of tasks or tags, as in `npm run test:*`.
fn names_scripts(pattern: &str) -> bool {
    let words: Vec<_> = pattern.split(' ').collect();
    match words.as_slice() {
        [] | [_] | ["npm" | "git" | "cargo" | "docker" | "kubectl" | "gh" | "pip" | "go", _] => {
            false
        }
        [.., last] => !last.starts_with('-'),
    }
}
