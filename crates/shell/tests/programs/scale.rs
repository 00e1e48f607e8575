//! The cost of reading arguments.

use std::time::{Duration, Instant};

use tollbar_shell::Invocation;

#[test]
fn many_words_are_read_quickly() {
    for program in ["rm", "git", "curl", "find", "tar", "kubectl", "frob"] {
        for word in ["x", "-rf", "--unknown", "-f", "+a", "--", "-exec"] {
            let mut words = vec![word; 100_000];
            words[0] = program;
            let start = Instant::now();
            assert!(Invocation::read(&words).arguments.len() >= 49_999);
            assert!(start.elapsed() < Duration::from_secs(5), "{program} {word}");
        }
    }
}
