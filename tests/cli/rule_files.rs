//! Rule files, from `robots` to `--robot`.

use crate::sandbox::{Sandbox, select};

#[test]
fn a_copy_of_smart_reads_the_same_from_any_editor() {
    let sandbox = Sandbox::new();
    let copy = sandbox.run("robots smart").exits(0).stdout;
    let windows = format!("\u{feff}{}", copy.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [copy.as_bytes(), windows.as_bytes(), &utf16] {
        sandbox.write("Mine.TOML", bytes);
        sandbox.run("--robot Mine.TOML").exits(1).says("Mine can lose");
        assert_eq!(sandbox.tallies(), ["95,14,0,0", "362,131,17,0"]);
    }
}

#[test]
fn a_fault_names_the_file_and_the_place() {
    let sandbox = Sandbox::with("mine.toml", "[[step]]\nrule = 'blok'");
    sandbox
        .run("--robot mine.toml")
        .refuses("mine.toml: line 2, column 8: unknown rule `blok`; did you mean `block`?");
    sandbox.write("mine.toml", "#".repeat(1 << 20));
    sandbox.run("--robot mine.toml").refuses("larger than the limit");
    sandbox.run("robots gredy").refuses("did you mean `greedy`?");
}

#[test]
fn a_robot_with_no_step_left_forfeits() {
    let sandbox = Sandbox::with("mine.toml", "[[step]]\nrule = 'center'");
    sandbox.run("--robot mine.toml --first robot").exits(1).says("forfeits 8 of 8 games");
    assert_eq!(select(&sandbox.report("forfeits"), "board,cause,reached_by")[0], "O...X....,no-rule,5 1");
}
