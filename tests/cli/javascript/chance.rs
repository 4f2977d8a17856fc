//! No proof past chance.

use super::{check, site};
use crate::harness::TINY_GAME;

/// Each of these may play another move, if rarely.
#[test]
#[ignore = "needs Node.js"]
fn no_hidden_chance_passes_for_a_proof() {
    let check = |setup: &str, slips: &str| {
        let player =
            format!("const move = (board) => ({slips} ? board.lastIndexOf('.') : board.indexOf('.'));");
        site("bot.js", &format!("{setup} {player}")).run(&format!("'site/bot.js:move(board)' {TINY_GAME}"))
    };
    check("", "false").exits(0);
    for (setup, slips) in [
        ("", "Math.random() === 0.5"),
        ("const { random } = Math;", "random() === 0.5"),
        ("const mood = Math.random();", "mood === 0.5"),
        ("", "require('crypto').randomInt(1e9) === 7"),
        ("", "crypto.getRandomValues(new Uint32Array(1))[0] === 7"),
        ("", "Date.now() === 7"),
        ("", "new Date().getFullYear() === 1999"),
        ("const dates = new Intl.DateTimeFormat();", "dates.format() === ''"),
        ("", "(globalThis.Temporal?.Now.instant().epochMilliseconds ?? Date.now()) === 7"),
        ("", "performance.timeOrigin === 7"),
        ("", "process.pid === 0"),
        ("", "process.cpuUsage().user === 7"),
        ("", "require('os').freemem() === 7"),
        ("const mood = require('vm').runInNewContext('Math.random()');", "mood === 0.5"),
        (
            "const { Worker } = require('worker_threads'); let worker;",
            "board === '....' && !(worker ??= new Worker('Math.random()', { eval: true }))",
        ),
    ] {
        check(setup, slips).proves_nothing(slips);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_rare_slip_is_found() {
    let source = "const move = (board) => (Math.random() < 1e-6 ? board.indexOf('.') : good(board));";
    check("bot.js", source, "move(board)").exits(1).says("can lose");
}
