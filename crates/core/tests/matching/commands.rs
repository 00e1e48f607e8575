use serde_json::json;

use crate::support::{allows, assert_hits, denies_by_rule, load};

#[track_caller]
fn denies(pattern: &str, hits: &[&str], misses: &[&str]) {
    let rules = json!([
        { "scope": "shell", "deny": [{ "pattern": pattern }], "allow": [{ "pattern": "*" }] },
        { "scope": "filesystem", "allow": [{ "paths": ["/**"] }] },
    ]);
    let policy = load("/srv/app", rules).unwrap();
    let is_denied =
        |line: &str| denies_by_rule(&policy, json!({ "scope": "shell", "command": line }));
    assert_hits(pattern, hits, misses, is_denied);
}

#[track_caller]
fn permits(pattern: &str, hits: &[&str], misses: &[&str]) {
    let rules = json!([
        { "scope": "shell", "allow": [{ "pattern": pattern }, { "pattern": "wc *" }] },
        { "scope": "filesystem", "allow": [{ "paths": ["/**"] }] },
    ]);
    let policy = load("/srv/app", rules).unwrap();
    let is_allowed = |line: &str| allows(&policy, json!({ "scope": "shell", "command": line }));
    assert_hits(pattern, hits, misses, is_allowed);
}

#[test]
fn a_program_may_have_wildcards_but_a_leading_star_names_none() {
    denies("?ish -x", &["/bin/wish -v -x"], &["/bin/wish -v"]);
    denies("*sh -x", &["/bin/wish -x"], &["/bin/wish -v -x"]);
    denies("m?fs -t", &["/sbin/mkfs -v -t"], &["/sbin/mkfs -v"]);
    denies("mk* -t", &["/sbin/mkfs -v -t"], &["/sbin/fsck -t"]);
}

#[test]
fn an_option_is_found_with_its_value_however_they_are_joined() {
    let hits = ["ship --env=prod", "ship -v --env prod", "ship --env prod -v"];
    denies("ship --env prod", &hits, &["ship --env qa", "ship --env=qa", "ship prod"]);
    denies("ship --env=prod", &hits, &["ship --env qa", "ship -v prod --env"]);
    denies("ship --env=p*", &hits, &["ship --env qa"]);
    denies("ship --env prod web", &["ship web --env=prod"], &["ship db --env=prod"]);
    denies("ship --now *", &["ship web --now"], &["ship web"]);
}

#[test]
fn a_wildcard_in_an_option_covers_the_words_it_spells() {
    denies("ship --force*", &["ship web --force-all", "ship web --force"], &["ship --for"]);
    denies("rm -r*", &["rm -fr a", "rm --recursive a"], &["rm -f a"]);
    denies("ship --*", &["ship --now"], &["ship web", "ship web --now"]);
    denies("ship --f*e*", &["ship --forced"], &["ship web --forced"]);
}

#[test]
fn operands_keep_their_order_and_a_star_is_any_number_of_them() {
    let hits = ["/bin/ship a z", "/bin/ship a m z", "/bin/ship a m n z"];
    denies("ship a * z", &hits, &["/bin/ship z a", "/bin/ship a m", "/bin/ship m z"]);
    denies("git stash", &["git -C a stash", "git stash -q"], &["git stash list"]);
    denies("grep a", &["grep a b"], &["grep b a"]);
    denies("rm a", &["rm b a", "rm a b"], &["rm b", "rm ab"]);
    denies("ship", &["ship --env prod"], &["ship web", "ship --env=prod web", "ship -e a web"]);
}

#[test]
fn an_operand_is_the_same_path_in_any_spelling() {
    denies("rm build", &["rm ./build/", "rm a/../build"], &["rm a/build"]);
    denies("rm ./build/", &["rm build"], &["rm built"]);
    denies("rm ~", &["rm $HOME", "rm ~/"], &["rm ~/a"]);
    denies("rm $HOME/*", &["rm -f ~/a"], &["rm -f a"]);
    denies("ship https://a.example/", &["ship -v https://a.example/"], &["ship https:/a.example"]);
}

#[test]
fn a_pattern_of_very_many_operands_is_still_matched_as_text() {
    for count in 60..70 {
        let line = format!("ship{}", " a".repeat(count));
        denies(&line, &[&line], &["ship a"]);
    }
}

#[test]
fn the_commands_of_a_deny_pattern_are_found_in_order() {
    let misses = ["get a; run", "run | get a", "get a | cat; run", "get a; cat | run"];
    denies("get * | run", &["get a | run", "get a | cat | /bin/run -v"], &misses);
    denies("get * | *un", &["get a | run -v"], &["get a | echo run"]);
    denies("get * | *un*", &["get a | echo run"], &["get a | cat"]);
    denies("get * && run", &["get a; cat; run", "get a | run"], &["run && get a", "get a"]);
    denies("get; cat | run", &["get; cat | run"], &["get; cat; run", "cat | run"]);
    denies("sudo get | run", &["sudo get | run"], &["get | run"]);
}

#[test]
fn a_redirection_in_a_deny_pattern_is_of_that_kind_and_file() {
    let misses = ["cat a > /tmp/b", "cat a < /etc/b", "cat a; rm /etc/b", "cat a | tee /etc/b"];
    denies("cat * > /etc/*", &["cat a > /etc/b", "/bin/cat a >>/etc/b"], &misses);
}

#[test]
fn an_allow_pattern_of_several_commands_is_matched_one_by_one() {
    let misses = ["ls a; grep b", "ls a | grep b | run", "ls a", "ls a | run", "grep b | ls a"];
    permits("ls * | grep *", &["ls a | grep b", "ls a | grep b > out"], &misses);
    let misses = ["cat a > b.txt", "cat a < b.log", "cat a", "cat a > b.log > c"];
    permits("cat * > *.log", &["cat a > b.log"], &misses);
    permits("ls * | timeout *", &["ls a | timeout 5 wc"], &["ls a | timeout 5 run"]);
}

#[test]
fn a_space_after_a_star_stands_between_words() {
    let misses = ["ship 'a now' b", "ship b 'a now'", "ship 'a b' c"];
    permits("ship * now *", &["ship 'a b' now c", "ship 'a now b' now"], &misses);
    permits("ship *now", &["ship 'a now'"], &["ship 'now a'"]);
    permits("ship *?b", &["ship 'a b'"], &["ship 'a c'"]);
}
