//! Functions in JavaScript files, where a row of `tests/bots/javascript/cases.toml` is not enough.

use crate::harness::Folder;

const FLAGS: &str = "--baseline none --threads 2";

#[test]
#[ignore = "needs Node.js"]
fn typescript_loads_or_names_the_node_that_it_needs() {
    let folder = Folder::with_bots("javascript", &["typed.ts", "good.mjs"]);
    let run = folder.run(&format!("'javascript/typed.ts:move(board)' {FLAGS}"));
    match run.status {
        Some(0) => run.says("never loses as second mover"),
        _ => run.refuses("TypeScript needs Node.js 22.13"),
    };
}

#[test]
#[ignore = "needs Node.js"]
fn a_bot_without_memory_is_loaded_once_in_each_process() {
    let folder = Folder::with_bots("javascript", &["good.js"]);
    let snippet = "require('fs').appendFileSync('loads', 'once\\n');
        let squares = []; const game = { cells: [] }; const best = () => good(squares.join(''));";
    folder.edit("javascript/good.js", "// SNIPPET", snippet);
    let call = "squares = [...board]; game.cells = cells; best()";
    folder.run(&format!("'javascript/good.js:{call}' {FLAGS}")).exits(0);
    let loads = folder.read("javascript/loads").lines().count();
    assert!(loads < 10, "{loads} loads");
}
