//! Console games, where a row of `tests/bots/console/cases.toml` is not enough.

use crate::harness::Folder;

#[test]
#[ignore = "needs Python"]
fn an_error_that_stops_both_the_game_and_its_functions_is_told_once() {
    let run = Folder::with_bots("console", &["missing_module.py"]).run("console/missing_module.py").exits(2);
    assert_eq!(run.stderr.matches("ModuleNotFoundError").count(), 1, "{}", run.stderr);
}
