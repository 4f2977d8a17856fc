//! Browser scripts, run without their page.

use crate::harness::{Folder, Run};

/// Every variant of the page replays the game, so the bot is a small one: it takes the last free cell.
fn check(source: &str) -> Run {
    let folder =
        Folder::with("page.js", format!("const usual = (board) => board.lastIndexOf('.'); {source}"));
    folder.run("--robot 'page.js:move(board)' --first robot --baseline none --threads 2")
}

#[test]
#[ignore = "needs Node.js"]
fn storing_the_page_or_writing_to_it_is_harmless() {
    for (setup, render) in [
        (
            "const all = document.querySelectorAll('td'); all.forEach((c) => c.addEventListener('click', move));",
            "",
        ),
        ("const all = [...document.querySelectorAll('td')];", "all[usual(board)].textContent = 'O';"),
        ("const status = document.getElementById('status');", "if (status) status.innerText = board;"),
        ("let wins = Number(localStorage.getItem('wins'));", "localStorage.setItem('wins', wins);"),
        (
            "const row = document.body;",
            "while (row.firstChild) row.firstChild.remove(); $('#turn').text('You');",
        ),
    ] {
        let source = format!("{setup} function move(board) {{ {render} return usual(board); }}");
        check(&source).exits(1).says("can lose as first mover").never_says("forfeits");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_move_that_depends_on_the_page_is_refused() {
    for (setup, as_usual, read) in [
        ("const level = document.getElementById('level').value;", "level === 'hard'", r#"("level").value"#),
        ("const menu = document.forms.level;", "menu.value !== 'easy'", "document.forms.level.value"),
        ("const menu = document.forms.level;", "menu.value.toLowerCase() !== 'easy'", "level.value"),
        (
            "const DEPTHS = { easy: 1, hard: 9 };",
            "!(DEPTHS[$('#level').val()] < 9)",
            r##"$("#level").val()"##,
        ),
        ("", "document.body.unbeatable", "document.body.unbeatable"),
        ("", "document.querySelector('#hard:checked')", "#hard:checked"),
        ("", "document.body.classList.contains('hard')", "classList.contains"),
        ("", "document.querySelectorAll('.star').length > 2", r#"(".star").length"#),
        ("", "[...document.querySelectorAll('td')].every((cell) => cell.textContent !== 'X')", "textContent"),
        ("const { level } = JSON.parse(localStorage.getItem('saved')) ?? {};", "level !== 'easy'", "getItem"),
        ("", "document.body.dataset.level !== 'easy' || Math.random() !== 0.5", "dataset.level"),
    ] {
        let source =
            format!("{setup} const move = (board) => ({as_usual} ? usual(board) : board.indexOf('.'));");
        check(&source).refuses(read).remarks("`ttt-analyze index.html`");
    }
}
