//! Runs the examples of each page in order, in one folder.

use std::path::Path;

use crate::support::{BINARY, Project, Run, repository};

#[test]
fn the_examples_print_what_they_show() {
    for page in [
        "README.md",
        "docs/start.md",
        "docs/guide-coding-agent.md",
        "docs/guide-own-agent.md",
        "docs/recipes.md",
        "docs/cli.md",
        "docs/layers.md",
        "docs/audit.md",
        "docs/coding-agents.md",
        "docs/fewer-prompts.md",
        "docs/diff.md",
        "docs/import.md",
        "docs/policy-history.md",
    ] {
        follow(&std::fs::read_to_string(repository(page)).unwrap());
    }
}

#[test]
fn so_do_those_that_install_hooks() {
    follow(&std::fs::read_to_string(repository("docs/install-hooks.md")).unwrap());
}

fn follow(page: &str) {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let search_path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    let (project, mut examples) = (Project::empty(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(file) = block.strip_prefix("yaml\n").filter(|it| it.starts_with("# ")) {
            // Its first line is a comment that names it.
            project.write(file.lines().next().unwrap().strip_prefix("# ").unwrap(), file);
        }
        for example in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = project.program("sh");
            shell.env_clear().env("PATH", &search_path).env("HOME", project.user_path(""));
            shell.env("XDG_STATE_HOME", project.user_path("state"));
            let run = Run::of(shell.args(["-c", line]));
            // `hook install` warns of the binary if the checkout lies in /tmp.
            let errors: String = run.err.lines().filter(|it| !it.contains(BINARY)).collect();
            assert_eq!((run.out.trim_end(), &*errors), (shown.trim_end(), ""), "{line}");
            examples += 1;
        }
    }
    assert_eq!(examples, page.matches("\n$ ").count());
}
