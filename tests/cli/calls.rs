//! Finding the call in a bare file, where a row of `tests/bots/calls/cases.toml` is not enough.

use crate::harness::Folder;

/// The trace has an absolute path, since functions are tried in a copy of their folder.
#[test]
#[ignore = "needs Python"]
fn only_what_looks_like_a_move_is_called() {
    let folder = Folder::with_bots("calls", &["no_move.py"]);
    let trace = folder.path("called");
    folder.edit("calls/no_move.py", r#""scores.txt""#, &format!("{trace:?}"));
    folder.run("calls/no_move.py --no-sandbox").refuses("we found no move function");
    assert!(!trace.exists());
}
