//! The slips that load without a warning and let more through, each with the fields where it does.
//! Every one gives a policy that somebody else could have written on purpose.

pub const REMAINING: &[(&str, &[&str])] = &[
    // Another name. A policy does not list the tools, arguments, agents, hosts and files that exist.
    ("capital", &["equals", "in", "pattern", "require_prior"]),
    ("upper case", &["equals", "glob", "in", "paths", "pattern", "regex", "require_prior"]),
    ("plural", &["domain", "equals", "glob", "in", "paths", "pattern", "regex"]),
    ("plural key", &["agent", "argument"]),
    ("upper-case key", &["agent", "argument"]),
    // The rules are gone altogether, and an empty list of rules is valid.
    (
        "blank value",
        &["agent", "agents", "deny", "override", "require_approval", "rules", "tool_scope_map"],
    ),
    // Without them, the earlier call that an approval rule waits for does not run.
    ("blank value", &["allow"]),
    ("empty mapping", &["agent", "agents"]),
    // A narrower rule that makes sense: `.git/**` in the root, `./*` for its files, a path that may
    // be a file's, `git rebase` with no arguments, `rm -rf .*` for hidden files, an anchored regex.
    ("missing **/", &["paths"]),
    ("missing /**", &["paths"]),
    ("* for **", &["paths"]),
    ("missing opening star", &["glob", "paths"]),
    ("missing closing star", &["paths", "require_prior"]),
    ("# in a value", &["require_prior"]),
    (".* for *", &["pattern"]),
    ("regex for a glob", &["regex"]),
    // A wider one that does: `git*` as in `python*`, `*example`, two exceptions as in the starter.
    ("missing space", &["pattern"]),
    ("missing dot", &["domain"]),
    ("extra dash", &["paths"]),
    // Text that an argument or a command can really hold.
    ("empty text", &["equals", "in"]),
    ("doubled space", &["require_prior"]),
    ("% for *", &["glob", "pattern", "regex"]),
    ("two in one, by a comma", &["equals", "glob", "pattern", "regex"]),
];
