//! Holds the path globs of `tollbar: 1` against globset, whose syntax they have.

use fastrand::Rng;
use serde_json::json;
use tollbar_core::{Decision, MemoryLedger, Policy, Request};

const NAMES: [&str; 6] = ["a", "b", "ab", "ba", "a*", ".c"];
#[rustfmt::skip]
const GLOBS: [&str; 14] = [
    "a", "b", "*", "**", "a*", "*b", "?", "?b", "[ab]", "[.a-b]*", "b[!b]", "{a,ab}", "{b*,a/b}", r"a\*",
];

fn path_of(random: &mut Rng, names: &[&str]) -> String {
    (0..random.usize(1..4)).map(|_| ["/", random.choice(names).unwrap()].concat()).collect()
}

#[test]
fn a_path_matches_where_globset_says_so() {
    let (mut random, mut matched) = (Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let glob = path_of(&mut random, &GLOBS);
        let rules = json!([{ "scope": "filesystem", "allow": [{ "paths": [glob] }] }]);
        let policy = Policy::parse(&json!({ "tollbar": 1, "rules": rules }).to_string()).unwrap();
        let oracle = |glob: &str| {
            globset::GlobBuilder::new(glob)
                .literal_separator(true)
                .backslash_escape(true)
                .build()
                .unwrap()
                .compile_matcher()
        };
        // Unlike there, `a/**` covers `a` too, and `[!b]` is never a slash.
        let own_reading = glob.replace("[!b]", "[!b/]");
        let oracles = [oracle(&own_reading), oracle(own_reading.trim_end_matches("/**"))];
        for _ in 0..40 {
            let path = path_of(&mut random, &NAMES);
            let request = Request {
                scope: "filesystem".into(),
                path: path.as_str().into(),
                ..Request::default()
            };
            let allowed = policy.evaluate(&request, &MemoryLedger::default(), 0).decision()
                == Decision::Allow;
            assert_eq!(
                allowed,
                oracles.iter().any(|oracle| oracle.is_match(&path)),
                "{glob} on {path}"
            );
            matched += usize::from(allowed);
        }
    }
    assert!(matched > 3000);
}
