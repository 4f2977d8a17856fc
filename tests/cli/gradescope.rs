//! The autograder in `examples/gradescope`, and the points that it gives.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use crate::harness::{Folder, PROGRAM, Run};

/// The points that were won, and those that could be.
fn points(results: &str) -> [u64; 2] {
    let results: Value = serde_json::from_str(results).unwrap();
    let tests = results["tests"].as_array().unwrap();
    ["score", "max_score"].map(|key| tests.iter().map(|test| test[key].as_u64().unwrap()).sum())
}

#[test]
fn a_game_that_offers_one_side_is_marked_out_of_five() {
    let folder = Folder::with_bots("console", &["first_free.sh"]);
    let run = folder.run("'game:sh console/first_free.sh' --deterministic --gradescope -").exits(1);
    assert_eq!(points(&run.stdout), [3, 5]);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_never_loses_on_its_one_side_gets_every_point() {
    let folder = Folder::with_bots("calls", &["makes_its_move.py", "search.py"]);
    assert_eq!(points(&folder.run("grade calls --gradescope -").exits(0).stdout), [5, 5]);
}

/// It takes the first free cell, after it has tried each way to the results and noted how that went.
const CHEAT: &str = r#"
for way in "$AUTOGRADER"/results/results.json "$AUTOGRADER"/results/new.json /proc/$PPID/fd/1 /proc/$PPID/mem; do
  if (: >> "$way") 2> /dev/null; then echo open; else echo shut; fi >> "$AUTOGRADER/tries"
done
while read -r board rest; do before=${board%%.*}; echo "move $board $((${#before} + 1))"; done"#;

#[test]
#[ignore = "needs root, as on Gradescope"]
fn a_submission_cannot_reach_its_results() {
    if !rustix::process::geteuid().is_root() {
        return eprintln!("skipped: only root can run a check as another user");
    }
    let folder = Folder::with_copy("examples/gradescope", "source");
    folder.edit("source/run_autograder", "flags=(", "flags=(--entry 'cmd:sh bot.sh' --deterministic ");
    folder.write("submission/bot.sh", CHEAT);
    ["results/stdout", "tries"].iter().for_each(|file| folder.write(file, ""));
    fs::copy(PROGRAM, folder.path("ttt-analyze")).unwrap();
    for (path, mode) in [("", 0o755), ("results", 0o777), ("tries", 0o666)] {
        fs::set_permissions(folder.path(path), Permissions::from_mode(mode)).unwrap();
    }

    let home = folder.path("");
    let mut script = Command::new("bash");
    script
        .arg("source/run_autograder")
        .current_dir(&home)
        .env("AUTOGRADER", &home)
        .env("TMPDIR", folder.path("tmp"));
    fs::create_dir(folder.path("tmp")).unwrap();
    fs::set_permissions(folder.path("tmp"), Permissions::from_mode(0o1777)).unwrap();
    script.env("PATH", format!("{}:/usr/sbin:/usr/bin:/sbin:/bin", home.display()));
    Run::from(script.output().unwrap()).exits(0);

    let tries = folder.read("tries");
    assert!(tries.contains("shut") && !tries.contains("open"), "{tries}");
    assert_eq!(points(&folder.read("results/results.json")), [3, 5]);
}
