//! Functions in JavaScript files, where a row of `tests/bots/javascript/cases.toml` is not enough.

use crate::harness::Folder;

#[test]
#[ignore = "needs Node.js"]
fn typescript_loads_or_names_the_node_that_it_needs() {
    let folder = Folder::with_bots("javascript", &["typed.ts", "good.mjs"]);
    let run = folder.run("'javascript/typed.ts:move(board)' --baseline none --threads 2");
    match run.status {
        Some(0) => run.says("never loses as second mover"),
        _ => run.refuses("TypeScript needs Node.js 22.13"),
    };
}
