//! Which paths a rule's path covers, on each kind of system.

use serde_json::json;
use tollbar_core::Folders;

use crate::support::{allows, assert_hits, denies_by_rule, load};

#[track_caller]
fn assert_allows(root: &str, glob: &str, hits: &[&str], misses: &[&str]) {
    let policy = load(root, json!([{ "scope": "filesystem", "allow": [{ "paths": [glob] }] }]));
    let policy = policy.unwrap();
    assert_hits(glob, hits, misses, |text| allows(&policy, read(text)));
}

#[track_caller]
fn assert_denies(root: &str, glob: &str, hits: &[&str], misses: &[&str]) {
    let files = json!({ "scope": "filesystem", "deny": [{ "paths": [glob] }], "allow": [{ "paths": ["**"] }] });
    let policy = load(root, json!([files, { "scope": "shell", "allow": [{ "pattern": "*" }] }]));
    let policy = policy.unwrap();
    assert_hits(glob, hits, misses, |text| denies_by_rule(&policy, read(text)));
}

/// From `path`, `cwd> path` or `$ line`.
fn read(text: &str) -> serde_json::Value {
    let (cwd, path) = text.split_once("> ").unwrap_or(("", text));
    match text.strip_prefix("$ ") {
        Some(line) => json!({ "scope": "shell", "command": line }),
        None => json!({ "scope": "filesystem", "action": "read", "path": path, "cwd": cwd }),
    }
}

#[test]
fn a_share_is_a_folder_of_its_own() {
    let inside = ["a", r"\\nas\work\a", r"\\nas\work\sub> a"];
    let outside = [r"\\nas\other\a", r"\\nas\other> a", r"\Windows\a", r"C:\a", r"..\a"];
    assert_allows(r"\\nas\work", "./**", &inside, &outside);
    assert_denies(r"\\nas\work", "keys/**", &[r"keys\a", r"\\nas\work\keys\a"], &["sub/keys/a"]);
    assert_allows("/srv/app", "./**", &[r"a\b"], &outside);
    assert_allows(r"C:\work", "//nas/work/**", &[r"\\NAS\Work\a", r"\\NAS\Work> a"], &outside);
    assert_allows(r"C:\work", "C:/nas/**", &[r"\nas\a"], &[r"\\nas\a", "//nas/a"]);
    assert_allows("/srv/app", "C:/work/**", &[r"\\?\C:\work> a"], &[r"\\?\D:\work> a"]);
}

#[test]
fn a_path_on_windows_has_many_spellings() {
    let hits = [
        r"KEYS\a",
        r"\work\keys\a",
        "/work/keys/a",
        "/c/work/keys/a",
        "/c> work/keys/a",
        r"c:keys\a",
        r"D:\other> c:work\keys\a",
        r"\\?\C:\work\keys\a",
        r"keys. \a",
        r"keys::$INDEX_ALLOCATION\a",
        r"sub\.. \keys\a",
        "file:///C:/work/keys/a",
    ];
    let misses = [r"d:keys\a", "/d/work/keys/a", r"\keys\a", r"1:keys\a", "/work> keys/a", "_/a"];
    assert_denies(r"C:\work", "keys/**", &hits, &misses);
    assert_allows(r"C:\work", "./**", &["_a", "1:a", "-:a", "c:a"], &["d:a", r"\a", "/1/a"]);
    assert_denies(r"C:\work", "/1/**", &["/1/a", r"C:\1\a"], &["/d/1/a"]);
    assert_denies("/srv/app", "**/Keys/*", &[r"C:\KEYS\a", "Keys/a"], &["keys/a"]);
    assert_denies("/srv/app", r"C:\Keys\*.PEM", &["c:/keys/a.pem"], &["c:/keys/a.txt"]);
}

#[test]
fn a_path_is_denied_in_each_of_its_readings() {
    let hits = ["file:///srv/app/keys/a", "FILE://localhost/srv/app/k%65ys/a", "C:/../keys/a"];
    let misses = ["file:keys/a", "http:/srv/app/keys/a", "file://host/srv/app/keys/a"];
    assert_denies("/srv/app", "keys/**", &hits, &misses);
    assert_denies("/srv/app", "/root/**", &["~root/a"], &["~ana/a", "~/a"]);
    assert_denies("/srv/app", "/home/ana/**", &["~ana/a"], &["~root/a", "~/ana/a"]);
    assert_allows("/srv/app", "~/**", &["~/a", "${HOME}/a"], &["~ana/a", "$HOMES/a"]);
    assert_allows("/srv/app", "C:/work/**", &["C:/work/a", "C:/work/a%20b"], &["C:/work/../a"]);
    assert_allows(r"C:\work", "./**", &["C:/work/../work/a"], &[]);
}

#[test]
fn lists_and_classes_nest_and_escape() {
    assert_allows("/", "/{a,b{c,d}}", &["/a", "/bc", "/bd"], &["/b", "/c", "/d}"]);
    assert_allows("/", r"/\{a,b\}", &["/{a,b}"], &["/a"]);
    assert_allows("/", "/{[,}],[]{],[!]{]x}", &["/,", "/}", "/]", "/{", "/ax"], &["/]x", "/a"]);
    assert_allows("/", "/{[ab,],c}", &["/b", "/,", "/c"], &["/]"]);
    assert_allows("/", "/[a-a][b-]", &["/ab", "/a-"], &["/bb", "/ac"]);
    assert_allows("C:/", r"C:\{a,b}", &["c:/a", "c:/b"], &["c:/{a,b}"]);
    assert_allows("/srv", "/", &["/"], &["/a"]);
}

#[test]
fn a_glob_that_cannot_be_read_or_stands_for_too_much_is_refused() {
    let list = |count: usize, name: &str| format!("/{name}{{{}}}", vec!["a"; count].join(","));
    let fits = ["/{a,b}".repeat(8), list(150, ""), list(2, &"a".repeat(32_762))];
    let faulty = ["/{a,b}".repeat(11), list(2, &"a".repeat(32_763)), "/[b-a]".into()];
    let loads = |glob: &str| {
        load("/", json!([{ "scope": "filesystem", "allow": [{ "paths": [glob] }] }])).is_ok()
    };
    assert!(fits.iter().all(|glob| loads(glob)));
    assert!(!faulty.iter().any(|glob| loads(glob)));
    assert_hits("loading", &["/a,b"], &["/{a", "/a}", "/[a", "/a\\"], loads);
}

#[test]
fn a_class_in_a_line_meets_what_bash_would_match() {
    let hits = [
        "$ cat .[a-f]nv",
        "$ cat .[[:alpha:]]nv",
        "$ cat .[[=e=]]n[[:lower:]]",
        "$ cat .[[e]nv",
        "$ cat .[e[]nv",
        "$ cat .[]e]nv",
        "$ cat .[e']']nv",
        "$ cat .['!'e]nv",
        "$ cat .[e'*']nv",
        "$ cat .[z-ae]nv",
        "$ find . -name '.[[:alpha:]]nv' -delete",
    ];
    let misses = ["$ cat .[f-z]nv", "$ cat .[[:alpha:]]x", "$ cat '.[e]'n?", "$ cat '.?'n?"];
    assert_denies("/srv/app", "**/.env", &hits, &misses);
}

#[test]
fn wildcards_and_trees_in_a_line_meet_the_files_that_they_may_stand_for() {
    let denies = |glob, hits, misses| assert_denies("/srv/app", glob, hits, misses);
    denies(
        "keys/*.pem",
        &["$ cat k*/a.pem", "$ cat keys/*", "$ cat keys/*.pe?", "$ rm -r keys"],
        &["$ cat j*/a.pem", "$ cat keys/*.txt", "$ cat k*", "$ rm -r keys/sub", "$ cat 'k*'/a.pem"],
    );
    denies(
        ".env",
        &["$ cat .e*", "$ cat .*", "$ rm -r ."],
        &["$ cat *", "$ cat *env", "$ rm -r '.e*'"],
    );
    denies(".env*", &["$ cat .e*"], &["$ cat *"]);
    denies("*.env", &["$ cat .e*", "$ cat *"], &["$ cat *.txt"]);
    denies("id_[rd]s?", &["$ cat id_?s?", "$ cat id_r*"], &["$ cat id_e*"]);
    denies("**/.env", &["$ cat sub/.e*", "$ cat **/.en?"], &["$ cat sub/*", "$ rm -r sub"]);
    denies("keys/**", &["$ rm -r *", "$ cat */*", "$ cat k*"], &["$ ls *", "$ cat j*"]);
    denies("keys/*/id", &["$ cat keys/a/i*", "$ rm -r keys/a"], &["$ cat keys/a*"]);
}

#[test]
fn only_a_folder_that_the_guard_was_not_given_may_be_anywhere() {
    assert_denies("/srv/app", "~/.ssh/**", &["/home/dev/.ssh/a"], &["/root/.ssh/a"]);
    assert_denies("", "etc/**", &["/srv/etc/a"], &["/srv/a"]);
    assert_denies("", "/etc/**", &["/etc/a"], &["/srv/etc/a"]);
    assert_denies("", "~/a", &["/home/dev/a"], &["/srv/~/a"]);
    assert_denies("", "C:/etc/**", &["C:/etc/a"], &["/srv/C:/etc/a"]);
}

#[test]
fn a_drive_is_no_part_of_a_root_elsewhere() {
    assert_allows("/srv/app", "./**", &["c:a"], &["C:/a"]);
    assert_denies("/srv/app", "./**", &["C:/../a"], &["C:/a"]);
}

#[test]
fn a_request_without_a_path_meets_no_glob() {
    assert_allows("/srv/app", "**", &["a"], &[""]);
}

#[test]
fn a_folder_is_absolute_on_some_system_or_unknown() {
    let absolute = ["", "/a", "~/a", r"C:\a", r"\\nas\a"];
    assert_hits("a folder", &absolute, &["a", "./a", r"\a", "C:a"], Folders::accepts);
}

#[test]
fn a_share_is_folded_as_a_drive_is() {
    let hits = [
        r"KEYS\a",
        r"keys.\a",
        r"keys\sub> a",
        r"sub\..\keys> a",
        r"\\NAS\Work> keys/a",
        "//nas/work> KEYS/a",
        r"\\?\UNC\nas\work\keys\a",
        r"$ rm -r '\\nas\work'",
        r"$ cat '\\nas\work\'k*/a",
        "$ cd //nas/work && cat KEYS/a",
    ];
    assert_denies(r"\\nas\work", "keys/**", &hits, &["a", r"\\nas\other\keys\a"]);
    assert_allows(r"\\nas\work\app", "./**", &[r"sub\dir> a"], &[r"..\other> a", r"\a"]);
    assert_allows(
        r"\\?\UNC\nas\work\",
        "./**",
        &[r"\\nas\work", r"\\nas\work\a"],
        &["//nas/a", "/etc/a", "../other/a"],
    );
    let hits = [r"\\nas\work\Secret", r"\\nas\work\secret.", r"\\nas\work> SECRET::$DATA"];
    for glob in ["**/Secret", r"\\nas\work\Secret", "//nas/*/Secret", "//*/work/Secret"] {
        assert_denies(r"C:\work", glob, &hits, &[r"\\nas\work\a"]);
    }
}

#[test]
fn a_name_may_start_and_end_with_a_class() {
    let hits = ["$ cat [i]d_rs[a]", "$ cat < [i]d_rs[a]", "$ cat [[:alpha:]]d_rs[[:alpha:]]"];
    assert_denies("/srv/app", "**/id_rsa", &hits, &["$ cat [x]d_rs[a]", "$ cat [...slug]"]);
}

#[test]
fn two_stars_in_a_line_are_also_one() {
    let hits = ["$ cat keys/**", "$ cat **/*.pem", "$ cat ***/a.pem", "$ cat keys/**/a.pem"];
    assert_denies("/srv/app", "keys/*.pem", &hits, &["$ cat **/a.txt", "$ cat src/**"]);
    assert_denies("/srv/app", "keys/**", &[], &["$ find . -name '*.rs' -exec cat {} +"]);
}

#[test]
fn a_wildcard_for_one_letter_may_be_the_rules_letter() {
    let hits = ["$ cat a.pe[m]", "$ cat a.pe?", "$ cat a*.[o-q]em", "$ cat [a-z]*.p*"];
    let misses = ["$ cat a.pe[x]", "$ cat a[0-9][0-9][0-9][0-9]", "$ cat _*", "$ cat *_*"];
    assert_denies("/srv/app", "**/*.pem", &hits, &misses);
    assert_denies("/srv/app", "**/.env*", &["$ cat .en?.local"], &["$ cat ?env.local"]);
}
