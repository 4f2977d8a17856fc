//! Bots that remember.

use super::{analyze, site};

/// The robot has three turns, and the user cannot win.
const SMALL_GAME: &str = "--size 3x2 --k 3 --first robot --baseline none";

/// Each keeps a count of its turns in another place, and `count()` gives the next.
const COUNTERS: &[(&str, &str)] = &[
    ("bot.js", "let turns = 0; const count = () => ++turns;"),
    ("bot.js", "turns = globalThis.turns ?? 0; const count = () => ++turns;"),
    ("bot.js", "const count = (() => { let turns = 0; return () => ++turns; })();"),
    ("bot.js", "function count() { return (count.turns = (count.turns ?? 0) + 1); }"),
    ("bot.js", "const count = () => (Math.turns = (Math.turns ?? 0) + 1);"),
    ("bot.js", "const list = []; const count = () => (list.turns = (list.turns ?? 0) + 1);"),
    ("bot.js", "const seen = new Set(); const count = () => seen.add(seen.size).size;"),
    ("bot.js", "const bytes = new Uint8Array(1); const count = () => ++bytes[0];"),
    ("bot.js", "const c = new (class { #n = 0; up() { return ++this.#n; } })(), count = () => c.up();"),
    ("bot.js", "const count = function () { return ++this.turns; }.bind({ turns: 0 });"),
    ("bot.js", "const count = function () { return () => ++this.turns; }.call({ turns: 0 });"),
    (
        "bot.js",
        "const all = (function* () { for (let n = 1; ; ) yield n++; })(), count = () => all.next().value;",
    ),
    ("bot.js", "const m = new WeakMap([[Math, 0]]), count = () => m.set(Math, m.get(Math) + 1).get(Math);"),
    ("bot.js", "const { count } = require('./common.cjs');"),
    ("bot.js", "const count = () => ++require('./data.json').turns;"),
    ("bot.mjs", "import { count } from './modern.js';"),
    ("bot.mjs", "import { count } from './common.cjs';"),
];

/// The bot takes the first free cell, but forfeits if its count disagrees with the board.
#[test]
#[ignore = "needs Node.js"]
fn every_game_starts_afresh_wherever_the_state_is_kept() {
    let tallies = |file, counter| {
        let player =
            "const move = (board) => (count() === board.split('X').length ? board.indexOf('.') : -1);";
        let folder = site(file, "");
        folder.write(&format!("site/{file}"), format!("{counter} {player}"));
        folder.run(&format!("--robot 'site/{file}:move(board)' {SMALL_GAME} --threads 1")).exits(0);
        folder.tallies()
    };
    let stateless = site("bot.js", "");
    stateless.run(&format!(r#"--robot 'site/bot.js:board.indexOf(".")' {SMALL_GAME}"#)).exits(0);
    for (file, counter) in COUNTERS {
        assert_eq!(tallies(file, counter), stateless.tallies(), "{counter}");
    }
}

/// Games that meet in a position differ in the user's first move alone, so merging them would hide the loss.
#[test]
#[ignore = "needs Node.js"]
fn a_slip_along_one_path_is_found() {
    for memory in [
        "let first; const opening = (board) => (first ??= board);",
        "const opening = (() => { let first; return (board) => (first ??= board); })();",
    ] {
        let slip = "opening(board) === '........X' && board.split('.').length < 6";
        let folder =
            site("bot.js", &format!("{memory} const move = (board) => ({slip} ? -1 : good(board));"));
        analyze(&folder, "bot.js", "move(board)").exits(1).says("never loses as first mover");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_bot_without_memory_is_loaded_once_in_each_process() {
    let source = "require('fs').appendFileSync('loads', 'once\\n'); good('');
        let squares = []; const game = { cells: [] }; const best = () => good(squares.join(''));";
    let folder = site("bot.js", source);
    analyze(&folder, "bot.js", "squares = [...board]; game.cells = cells; best()").exits(0);
    let loads = folder.read("site/loads").lines().count();
    assert!(loads < 10, "{loads} loads");
}

/// It forfeits if it is asked about a board twice in one game, which only a stale memory can bring about.
#[test]
#[ignore = "needs Node.js"]
fn what_a_rare_draw_leaves_on_a_shared_object_stays_in_its_game() {
    let source = "function move(board) {
        if (Math.asked === board) return -1;
        if (Math.random() < 0.1) Math.asked = board;
        return board.indexOf('.');
    }";
    let folder = site("bot.js", source);
    folder.run(&format!("--robot 'site/bot.js:move(board)' {SMALL_GAME} --samples 200")).exits(3);
    assert_eq!(folder.report("summary")[0]["forfeits"], "0");
}
