//! Our model of Tk against the real one, on a private display.

use std::env;
use std::ffi::OsStr;
use std::process::Command;

use crate::harness::{Folder, cells, project};

/// What Python prints, given `arguments` in the folder of the games.
fn python(folder: &Folder, has_a_display: bool, arguments: &[impl AsRef<OsStr>]) -> String {
    let mut command = Command::new(if has_a_display { "xvfb-run" } else { "env" });
    command.args(has_a_display.then_some("--auto-servernum")).env_remove("DISPLAY");
    command.arg(env::var_os("TTT_PYTHON").unwrap_or("python3".into())).arg("-B").args(arguments);
    let output = command.current_dir(folder.path("windows")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs Python with Tk, and Xvfb"]
fn the_model_of_tk_reads_back_as_the_real_one_does() {
    let folder = Folder::with_bots("windows", &["tour.py"]);
    let modelled = python(&folder, false, &["tour.py".into(), project("src/lang/python/agent")]);
    assert_eq!(modelled, python(&folder, true, &["tour.py"]));
    assert!(modelled.ends_with("'Tour'\n"), "{modelled}");
}

#[test]
#[ignore = "needs Python with Tk, and Xvfb"]
fn games_that_are_lost_in_the_model_of_tk_are_lost_in_the_real_one() {
    let folder = Folder::with_bots("windows", &["tk_drawn.py", "replay.py", "engine.py"]);
    folder.edit("windows/tk_drawn.py", "engine.rules()", "engine.first_free()");
    folder.run("windows/tk_drawn.py --baseline none --threads 2").exits(1);
    // From a plain recursion over `engine.py`.
    assert_eq!(folder.tallies(), ["83,16,58,0"]);

    // The losses come first.
    for moves in folder.columns("games", "moves").into_iter().take(58).step_by(20) {
        let clicks = moves.split(' ').skip(1).step_by(2);
        let replayed = python(&folder, true, &Vec::from_iter(["replay.py"].into_iter().chain(clicks)));
        assert_eq!(cells(replayed.trim()), cells(&moves));
    }
    assert!(folder.read("reports/analyze/report.html").contains("data:image/svg+xml;base64,"));
}
