//! The README and the manual: their console sessions are run, and their rule files read.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use ttt_analyze::RuleRobot;

use crate::harness::{Folder, PROGRAM, Run, project};

/// The text of each fenced block in `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(project(page)).unwrap();
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

/// A line `...` in `expected` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

fn replay(page: &str) {
    replay_blocks(page, "console");
}

/// Runs each `$` command of a page's blocks in turn, in one folder, and checks what it prints.
fn replay_blocks(page: &str, language: &str) {
    let folder = Folder::with_examples();
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), env::var("PATH").unwrap());
    let session = format!("\n{}", blocks(page, language).concat()).replace("\\\n", "");
    let exchanges: Vec<&str> = session.split("\n$ ").skip(1).collect();
    assert!(!exchanges.is_empty(), "{page} has no session");

    let mut status = 0;
    for exchange in exchanges {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; (exit {status}); {command}")]);
        let run = Run::from(
            shell.env("PATH", &path).env("NO_COLOR", "1").current_dir(folder.path(".")).output().unwrap(),
        );
        // Whether progress shows depends on the machine.
        let is_progress = |line: &&str| {
            line.contains(", after ") && line.ends_with(" s") || line.ends_with("The check goes on.")
        };
        let [expected, actual] = [expected, &run.stdout]
            .map(|text| Vec::from_iter(text.lines().filter(|line| !is_progress(line))));
        assert!(matches(&expected, &actual), "{page}: $ {command}\n{}", run.stdout);
        status = run.status.unwrap();
    }
}

#[test]
fn the_sessions_are_true() {
    for page in [
        "README.md",
        "docs/walkthrough.md",
        "docs/commands.md",
        "docs/move-tables.md",
        "docs/odds.md",
        "docs/causes.md",
    ] {
        replay(page);
    }
}

#[test]
#[ignore = "needs Python, Node.js and a C compiler"]
fn the_recipes_for_bots_are_true() {
    replay_blocks("README.md", "shell-session");
    replay("docs/bots.md");
    replay("docs/console.md");
    replay("docs/functions.md");
}

#[test]
fn the_rule_file_in_the_manual_opens() {
    let [text] = &blocks("docs/rule-files.md", "toml")[..] else { panic!("the page has one rule file") };
    assert_eq!(RuleRobot::parse("page", text).unwrap().name(), "mine");
}
