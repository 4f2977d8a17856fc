//! Browser scripts, run without their page.

use super::{assert_proved, check};

#[test]
#[ignore = "needs Node.js"]
fn storing_the_page_or_writing_to_it_is_harmless() {
    for (setup, render) in [
        (
            "const all = document.querySelectorAll('td'); all.forEach((c) => c.addEventListener('click', move));",
            "",
        ),
        ("const all = [...document.querySelectorAll('td')];", "all[good(board)].textContent = 'O';"),
        ("const status = document.getElementById('status');", "if (status) status.innerText = board;"),
        ("let wins = Number(localStorage.getItem('wins'));", "localStorage.setItem('wins', wins);"),
        (
            "const row = document.body;",
            "while (row.firstChild) row.firstChild.remove(); $('#turn').text('You');",
        ),
    ] {
        let source = format!("{setup} function move(board) {{ {render} return good(board); }}");
        assert_proved("page.js", &source, "move(board)");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_move_that_depends_on_the_page_is_refused() {
    for (setup, plays_well, read) in [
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
            format!("{setup} const move = (board) => ({plays_well} ? good(board) : board.indexOf('.'));");
        check("page.js", &source, "move(board)").refuses(read).remarks("`ttt-analyze index.html`");
    }
}
