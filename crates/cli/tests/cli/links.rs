//! `--follow-symlinks`, on real links.

use std::os::unix::fs::symlink;

use crate::support::{POLICY, Project};

#[test]
fn a_path_is_judged_where_it_leads() {
    let project = Project::with_policy(POLICY);
    project.write("secrets/inner/key", "");
    project.write("src/a", "");
    let links = [
        ("file", "secrets/inner/key"),
        ("folder", "secrets/inner"),
        ("dangling", "secrets/new"),
        ("chain", "dangling"),
        ("outside", "/nowhere/at/all"),
        ("harmless", "src"),
        ("loop", "loop"),
        ("spiral", "absent/../spiral"),
    ];
    for (link, target) in links {
        symlink(target, project.path(link)).unwrap();
    }
    let code = |flags: &[&str], action, path| {
        project.run(&[&["check", "--action", action, "--path", path], flags].concat()).code
    };
    let follow = &["--follow-symlinks"];
    for path in
        ["file", "folder/key", "folder/new/deep", "dangling", "chain", "folder/../x", "outside"]
    {
        assert_eq!((code(&[], "write", path), code(follow, "write", path)), (0, 1), "{path}");
    }
    for path in ["harmless/a", "harmless/new", "src/a/below", "loop", "spiral"] {
        assert_eq!(code(follow, "write", path), 0, "{path}");
    }
    assert_eq!(code(follow, "delete", "file"), 0);
    project.run(&["explain", "--follow-symlinks", "cat file"]).assert(1, "secrets/inner/key");
}

#[test]
fn a_root_behind_a_link_keeps_its_rules() {
    let project = Project::with_policy(POLICY);
    project.write("real/secrets/key", "");
    symlink("real", project.path("root")).unwrap();
    symlink("secrets/key", project.path("real/link")).unwrap();
    let code = |line| project.run(&["check", "--root", "root", "--follow-symlinks", line]).code;
    assert_eq!((code("cat a"), code("cat link")), (0, 1));
}
