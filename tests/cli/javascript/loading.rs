//! The kinds of file that load.

use super::{analyze, assert_proved, check, good};
use crate::harness::Folder;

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
        assert_proved(file, source, expression);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn modules_find_their_neighbours() {
    for (file, source) in [
        ("bot.mjs", "import common from './common.cjs'; const { flat } = common;"),
        ("bot.mjs", "import { flat } from 'only-import'; import process from 'node:process';"),
        ("bot.mjs", "const { flat } = await import(new URL('modern.js', import.meta.url).pathname);"),
        (
            "bot.mjs",
            "import m from 'module'; const { flat } = m.createRequire(import.meta.url)('./common.cjs');",
        ),
        ("bot.js", "const flat = async (grid) => (await import('./modern.js')).flat(grid);"),
        ("bot.js", "var flat = require('./common.cjs').flat; window.flat.length;"),
    ] {
        assert_proved(
            file,
            &format!("{source} const move = async (grid) => good(await flat(grid));"),
            "move",
        );
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_file_may_be_in_utf_16() {
    let text = format!("\u{feff}{}", good());
    let folder = Folder::with("site/bot.js", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    analyze(&folder, "bot.js", "good(board)").exits(0);
}

#[test]
#[ignore = "needs Node.js"]
fn typescript_loads_or_names_the_node_that_it_needs() {
    let run = check("bot.ts", "export const move = (board: string): number => good(board);", "move(board)");
    match run.status {
        Some(0) => run.says("never loses as second mover"),
        _ => run.refuses("TypeScript needs Node.js 22.13"),
    };
}

#[test]
#[ignore = "needs Node.js"]
fn answers_may_be_objects() {
    assert_proved("bot.js", "", "({ index: good(board), score: 0 })");
    assert_proved("bot.js", "", "({ row: Math.floor(good(board) / 3), col: good(board) % 3 })");
}

/// Each waits for an hour, which is far past the time-out.
#[test]
#[ignore = "needs Node.js"]
fn timers_cost_no_time() {
    for wait in [
        "await new Promise((wake) => setTimeout(wake, 3.6e6))",
        "await require('timers/promises').setTimeout(3.6e6)",
        "await require('util').promisify(setTimeout)(3.6e6)",
        "await new Promise((wake) => { const id = setInterval(() => wake(clearInterval(id)), 3.6e6); })",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3.6e6)",
        "if (busy) return; busy = true; setTimeout(() => (busy = false), 3.6e6)",
    ] {
        let source =
            format!("let busy = false; async function move(board) {{ {wait}; return good(board); }}");
        assert_proved("bot.js", &source, "move(board)");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    check("bot.js", "require('no-such-module');", "good").refuses("no-such-module");
    check("bot.js", "function broken( {", "good").refuses("SyntaxError");
    check("bot.js", "", "godo").refuses("did you mean `good`?");
    check("bot.js", "", "good(").refuses("not JavaScript");
}
