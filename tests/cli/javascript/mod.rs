//! Functions in JavaScript files. `TTT_NODE` chooses the interpreter.

mod chance;
mod loading;
mod page;
mod state;

use crate::harness::{Folder, Run, select};

/// Defines `good(board)`: the first recorded move of a bot that never loses.
fn good() -> String {
    let rows = include_str!("../../data/bots/slow-to-win.csv").lines().skip(1);
    let moves: String = rows.map(|row| format!("'{}': {}, ", &row[..9], &row[10..11])).collect();
    format!("function good(board) {{ return (good.moves ??= {{{moves}}})[board] - 1; }}\n")
}

/// `file` holds `source` and `good`, among some neighbours.
fn site(file: &str, source: &str) -> Folder {
    let folder = Folder::with(&format!("site/{file}"), format!("{source}\n{}", good()));
    let flat = "flat = (grid) => grid.flat().map((mark) => mark ?? '.').join('');";
    folder.write("site/common.cjs", format!("let turns = 0; exports.count = () => ++turns; exports.{flat}"));
    folder.write("site/modern.js", format!("let turns = 0; export const count = () => ++turns, {flat}"));
    folder.write("site/data.json", r#"{"turns": 0}"#);
    folder.write("site/node_modules/only-import/package.json", r#"{"exports": {"import": "./index.mjs"}}"#);
    folder.write("site/node_modules/only-import/index.mjs", format!("export const {flat}"));
    folder
}

fn analyze(folder: &Folder, file: &str, expression: &str) -> Run {
    folder.run(&format!("--robot 'site/{file}:{expression}' --baseline none --threads 2"))
}

fn check(file: &str, source: &str, expression: &str) -> Run {
    analyze(&site(file, source), file, expression)
}

#[track_caller]
fn assert_proved(file: &str, source: &str, expression: &str) {
    let run = check(file, source, expression);
    assert_eq!(run.status, Some(0), "{source}\n{}{}", run.stdout, run.stderr);
    run.says("never loses as second mover");
}

#[test]
#[ignore = "needs Node.js"]
fn a_functions_faults_are_findings() {
    let source = "function move(board) {
        if (board === 'X........') return null.cell;
        if (board === '.X.......') return [0, 1];
        if (board === '..X......') return { mood: true };
        while (board === '...X.....');
        return good(board);
    }";
    let folder = Folder::with("bot.js", source.to_owned() + &good());
    folder
        .run("--robot 'bot.js:move(board)' --timeout 2")
        .exits(1)
        .says("bot.js, line 2")
        .says("{ mood: true }");
    assert_eq!(
        select(&folder.report("forfeits"), "cause"),
        ["crash", "illegal-cell", "unreadable-reply", "time-out"]
    );
}

#[test]
#[ignore = "needs Node.js"]
fn a_promise_that_cannot_settle_is_a_crash() {
    for wait in ["() => {}", "() => setInterval(() => {}, 50)", "() => setTimeout(() => null.cell, 50)"] {
        let source =
            format!("const move = (board) => board === 'X........' ? new Promise({wait}) : good(board);");
        let folder = site("bot.js", &source);
        analyze(&folder, "bot.js", "move(board)").exits(1);
        assert_eq!(select(&folder.report("forfeits"), "cause"), ["crash"], "{wait}");
    }
}
