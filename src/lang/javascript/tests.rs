//! How rewritten code plays is tested by the bots in `tests/bots/javascript`.

use super::follow_dice;

/// Whether each lap of the one loop in `code` shows just these variables, and how many statements are marked.
fn laps(code: &str) -> Option<(String, usize)> {
    let rewritten = follow_dice(&code.replace("DIE", "Math.floor(Math.random() * 9)")).into_owned();
    let shown = rewritten.split_once(", () => [")?.1.split_once(']')?.0;
    Some((shown.to_owned(), rewritten.matches("tttDice.touch()").count()))
}

#[test]
fn lines_keep_their_numbers() {
    let text =
        "let r = Math.random()\n  * // nine cells\n  9;\nwhile (b[r | 0])\n  r = Math.random() * 9\nlast()";
    let rewritten = follow_dice(text);
    assert_ne!(rewritten, text);
    assert_eq!(rewritten.lines().position(|line| line == "last()"), Some(5));
}

#[test]
fn what_cannot_be_read_stays_as_it_is() {
    for text in
        ["Math.random( < 1", "let r = Math.random(); eval('r')", &format!("{}random", "(".repeat(50_000))]
    {
        assert_eq!(follow_dice(text), text);
    }
}

#[test]
fn a_lap_shows_what_it_carries_over() {
    for (code, shown, marks) in [
        ("let i; do { i = DIE } while (b[i])", "", 0),
        ("let i = 0; do { i = (i + DIE) % 9 } while (b[i])", "i", 0),
        ("for (let n = 0; n < 9; n++) { var i = DIE; if (!b[i]) { b[i] = 1; break } }", "n", 1),
        ("let n = 0, i; function free(i) { n++; return !b[i] } do i = DIE; while (!free(i))", "n", 0),
        ("for (;;) { const i = DIE; tried.push(i); if (!b[i]) break }", "", 1),
        ("function move(b, n) { const i = DIE; return b[i] ? move(b, n + 1) : i }", "b, n", 0),
    ] {
        assert_eq!(laps(code), Some((shown.to_owned(), marks)), "{code}");
    }
}

#[test]
fn a_loop_with_hidden_memory_shows_nothing() {
    for code in [
        "do i = DIE; while (b[i] && ++game.tries < 9)",
        "do i = DIE; while (!elsewhere(i))",
        "const o = { get ok() { return this.n++ } }; do i = DIE; while (b[i] && o.ok)",
        "function move() { const i = DIE; return b[i] ? 1 + move() : 0 }",
        "function move() { const i = DIE; if (b[i]) move(); count++ }",
        "function move() { const i = DIE; try { if (b[i]) return move() } finally { count++ } }",
    ] {
        assert_eq!(laps(code), None, "{code}");
    }
}
