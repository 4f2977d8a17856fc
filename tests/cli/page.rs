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
    let _turn = turn_at_the_browser();
    let mut node = Command::new("node");
    node.arg("--test-reporter=tap")
        .arg(project("tests/browser.cjs"))
        .env("NODE_PATH", project(".ci/node_modules"))
        .current_dir(folder.path("."));
    Run::from(node.output().unwrap()).exits(0).says("# fail 0");
}
