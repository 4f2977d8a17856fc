//! Functions in JavaScript files.

use crate::sandbox::{Run, Sandbox, select};

/// Defines `good(board)`: the first recorded move of a bot that never loses.
fn good() -> String {
    let rows = include_str!("../data/bots/slow-to-win.csv").lines().skip(1);
    let moves: String = rows.map(|row| format!("'{}': {}, ", &row[..9], &row[10..11])).collect();
    format!("function good(board) {{ return (good.moves ??= {{{moves}}})[board] - 1; }}\n")
}

fn check(file: &str, source: &str, expression: &str) -> Run {
    let sandbox = Sandbox::with(&format!("site/{file}"), format!("{source}\n{}", good()));
    sandbox.write(
        "site/common.cjs",
        "exports.flat = (grid) => grid.flat().map((mark) => mark ?? '.').join('');",
    );
    sandbox.write(
        "site/modern.js",
        "export const flat = (grid) => grid.flat().map((mark) => mark ?? '.').join('');",
    );
    sandbox.run(&format!("--robot 'site/{file}:{expression}' --baseline none --threads 2"))
}

#[test]
#[ignore = "needs Node.js"]
fn real_files_load_unedited() {
    for (file, source, expression) in [
        (
            "page.js",
            "let state = []; document.getElementById('go').onclick = () => {}; console.log('ready');",
            "state = board; good(state)",
        ),
        (
            "page.js",
            "const state = Array(9); const best = () => good(state.join(''));",
            "state = [...board]; best()",
        ),
        ("page.js", "window.onload = start; function start() { prompt('Name?'); } start();", "good(board)"),
        (
            "bot.js",
            "const { flat } = require('./common.cjs'); module.exports = { move: (grid) => good(flat(grid)) };",
            "move",
        ),
        (
            "bot.js",
            "import { flat } from './modern.js'; export default function move(grid) { return good(flat(grid)); }",
            "move",
        ),
        (
            "bot.mjs",
            "import { flat } from './common.cjs'; const move = async (grid) => good(flat(grid));",
            "move",
        ),
        (
            "game.js",
            "require('readline').createInterface({ input: process.stdin }).question('Cell? ', good);",
            "good(board)",
        ),
        ("game.js", "while (true) require('fs').readFileSync(0);", "good(board)"),
        (
            "game.mjs",
            "import r from 'readline/promises'; await r.createInterface({ input: process.stdin }).question('?');",
            "good(board)",
        ),
    ] {
        check(file, source, expression).exits(0).says("never loses as second mover");
    }
}

/// Each of these may blunder, if rarely.
#[test]
#[ignore = "needs Node.js"]
fn no_hidden_chance_or_state_passes_for_a_proof() {
    for (setup, slips) in [
        ("", "Math.random() === 0.5"),
        ("const { random } = Math;", "random() === 0.5"),
        ("const mood = Math.random();", "mood === 0.5"),
        ("", "require('crypto').randomInt(1e9) === 7"),
        ("", "crypto.getRandomValues(new Uint32Array(1))[0] === 7"),
        ("", "Date.now() === 7"),
        ("", "new Date().getFullYear() === 1999"),
        ("let calls = 0;", "++calls % 100 === 0"),
    ] {
        let source =
            format!("{setup} const move = (board) => ({slips} ? board.lastIndexOf('.') : good(board));");
        let run = check("bot.js", &source, "move(board)");
        run.proves_nothing(slips);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_functions_faults_are_findings() {
    let source = "function move(board) {
        if (board === 'X........') return null.cell;
        if (board === '.X.......') return [0, 1];
        if (board === '..X......') return { index: 4 };
        while (board === '...X.....');
        return good(board);
    }";
    let sandbox = Sandbox::with("bot.js", source.to_owned() + &good());
    sandbox
        .run("--robot 'bot.js:move(board)' --timeout 2")
        .exits(1)
        .says("bot.js, line 2")
        .says("{ index: 4 }");
    assert_eq!(
        select(&sandbox.report("forfeits"), "cause"),
        ["crash", "illegal-cell", "unreadable-reply", "time-out"]
    );
}

#[test]
#[ignore = "needs Node.js"]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    check("bot.js", "require('no-such-module');", "good").refuses("no-such-module");
    check("bot.js", "function broken( {", "good").refuses("SyntaxError");
    check("bot.js", "", "godo").refuses("did you mean `good`?");
    check("bot.js", "", "good(").refuses("not JavaScript");
}
