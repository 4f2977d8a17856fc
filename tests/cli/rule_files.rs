//! Rule files, from `robots` to `--robot`.

use crate::harness::{Folder, select};

#[test]
fn a_copy_of_smart_reads_the_same_from_any_editor() {
    let folder = Folder::new();
    let copy = folder.run("robots smart").exits(0).stdout;
    let windows = format!("\u{feff}{}", copy.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [copy.as_bytes(), windows.as_bytes(), &utf16] {
        folder.write("Mine.TOML", bytes);
        folder.run("--robot Mine.TOML").exits(1).says("Mine can lose");
        assert_eq!(folder.tallies(), ["95,14,0,0", "362,131,17,0"]);
    }
}

#[test]
fn a_fault_names_the_file_and_the_place() {
    let folder = Folder::with("mine.toml", "[[step]]\nrule = 'blok'");
    folder
        .run("--robot mine.toml")
        .refuses("mine.toml: line 2, column 8: unknown rule `blok`; did you mean `block`?");
    folder.write("mine.toml", "#".repeat(1 << 20));
    folder.run("--robot mine.toml").refuses("larger than the limit");
    folder.run("robots gredy").refuses("did you mean `greedy`?");
}

#[test]
fn a_robot_with_no_step_left_forfeits() {
    let folder = Folder::with("mine.toml", "[[step]]\nrule = 'center'");
    folder.run("--robot mine.toml --first robot").exits(1).says("forfeits 8 of 8 games");
    assert_eq!(select(&folder.report("forfeits"), "board,cause,reached_by")[0], "O...X....,no-rule,5 1");
}
