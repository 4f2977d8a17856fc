//! report.html.

use std::fs;
use std::process::Command;

use crate::harness::{Folder, Run, project, turn_at_the_browser};

/// Plays a taken cell early in some games, and crashes late in others, or at once if it starts.
const FAULTY: &str = "
def move(board):
    marks = 9 - board.count('.')
    if marks == 0:
        raise KeyError('no opening')
    if marks == 3 and board[8] == 'X':
        return 8
    if marks == 5:
        raise ValueError('<b>too late')
    return board.index('.')
";

fn with_pages() -> Folder {
    let folder = Folder::new();
    let smart = folder.run("robots smart").stdout;
    folder.write("odd.toml", format!("name = '</script><b>'\n{smart}"));
    folder.run("--out smart").exits(1);
    folder.run("--out odd --robot odd.toml").exits(1);
    folder.run("--out silly --robot silly").exits(1);
    folder.run("--out wide --size 12x1 --k 3").exits(1);
    folder.run("--out 4x4 --size 4x4 --first user --baseline none --max-rows 0").exits(1);
    folder.run("compare smart-v2 odd.toml --out compare").exits(1);
    folder
}

#[test]
fn a_page_is_small_self_contained_and_keeps_names_as_text() {
    let folder = with_pages();
    for subfolder in ["smart", "odd", "silly", "compare", "4x4"] {
        let page = folder.read(&format!("{subfolder}/report.html"));
        assert!(page.len() < 500_000, "{subfolder} has {} bytes", page.len());
        assert!(
            !page.contains("http:") && !page.contains("https:") && !page.contains(" src="),
            "{subfolder}"
        );
        assert_eq!(page.matches("</script>").count(), 1, "{subfolder}");
    }
}

/// A name that is not ASCII, nor even allowed in XML.
const FOREIGN: &str = "José 李\u{FFFF}";

/// Takes the centre nine times in ten, and else the last corner.
const LEANING: &str = "
import random
def move(board):
    if board == 'X........':
        return random.choices([4, 8], [9, 1])[0]
    return board.index('.')
";

/// Its dice cannot be followed.
const UNSEEN: &str = "
import os
def move(board):
    return board.index('.') if os.urandom(1)[0] % 2 else board.rindex('.')
";

const STALLING: &str = "
def move(board):
    while board == 'X.':
        pass
    return board.index('.')
";

#[test]
fn a_name_that_xml_cannot_hold_is_replaced_there() {
    let folder = Folder::with(&format!("{FOREIGN}.toml"), "[[step]]\nrule = 'any'");
    folder.run(&format!("'{FOREIGN}.toml' --first robot --baseline none --junit junit.xml")).exits(1);
    let xml = folder.read("junit.xml");
    assert!(xml.contains("José 李\u{FFFD}") && !xml.contains('\u{FFFF}'), "{xml}");
}

#[test]
#[ignore = "needs Python"]
fn a_students_feedback_names_no_flag_and_no_call() {
    let folder = Folder::with_bots("causes", &["draw_as_loss.py"]);
    folder.write("draw_as_loss.py", folder.read("causes/draw_as_loss.py"));
    folder.write("empty.py", "def greet():\n    return 'hello'\n");
    folder.write("quiz.py", "while True:\n    input('Your answer? ')\n");
    folder.write("hw.rar", "");
    folder.run("grade draw_as_loss.py empty.py quiz.py hw.rar --out out --gradescope results.json").exits(0);
    let text_of = |student: &str| {
        let page = folder.read(&format!("out/{student}/report.html"));
        let main = &page[page.find("<header>").unwrap()..page.find("</main>").unwrap()];
        String::from_iter(main.split('<').filter_map(|part| Some(part.split_once('>')?.1)))
    };
    let texts = [
        text_of("draw_as_loss.py"),
        text_of("empty.py"),
        text_of("quiz.py"),
        text_of("hw.rar"),
        folder.read("results.json"),
    ];
    assert!(texts[0].contains("its function move") && texts[1].contains("no move function"), "{texts:?}");
    assert!(texts[2].contains("Your answer?") && texts[3].contains("cannot unpack"), "{texts:?}");
    for advice in [" --", "the call", "name the folder"] {
        assert!(folder.read("out/grades.csv").contains(advice), "{advice}");
        assert!(texts.iter().all(|text| !text.contains(advice)), "{texts:?}");
    }
}

#[test]
#[ignore = "needs Node.js, Python, Chromium and `npm ci --prefix .ci`"]
fn the_pages_work_in_a_browser() {
    let folder = with_pages();
    folder.write("faulty.py", FAULTY);
    folder.write("game.py", fs::read(project("examples/game.py")).unwrap());
    folder.run("--out faulty --robot faulty.py:move(board) --max-rows 0").exits(1);
    folder.run("--out game game.py").exits(1);
    folder.run("--out numpad --notation numpad").exits(1);
    folder.run("--out pairs --notation row-col").exits(1);
    folder.run("--out 4x3 --size 4x3 --k 3 --first user").exits(1);
    folder.run("compare smart-v2 smart smart-fixed --out setback").exits(0);
    folder.run("compare greedy smart-v2 smart smart-fixed --first user --out four").exits(0);
    folder.run("--out zero --notation row-col-0 --first user").exits(1);
    folder.write("referee.py", fs::read(project("tests/bots/causes/referee.py")).unwrap());
    folder.edit("referee.py", "(3, 5, 7)", "(9, 5, 1)");
    folder.run("--out referee referee.py --first robot").exits(1);
    for (name, source, flags) in [
        ("leaning", LEANING, ""),
        (FOREIGN, UNSEEN, "--samples 4 --time-limit 20"),
        ("stalling", STALLING, "--size 2x1 --k 2 --timeout 1"),
    ] {
        folder.write(&format!("{name}.py"), source);
        folder
            .run(&format!("'{name}.py:move(board)' --out '{name}' --first user --baseline none {flags}"))
            .exits(1);
    }
    let _turn = turn_at_the_browser();
    let mut node = Command::new("node");
    node.arg("--test-reporter=tap")
        .arg(project("tests/browser.cjs"))
        .env("NODE_PATH", project(".ci/node_modules"))
        .current_dir(folder.path("."));
    Run::from(node.output().unwrap()).exits(0).says("# fail 0");
}
