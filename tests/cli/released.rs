//! Files that commits 109c843 and 0b6f0df wrote, which must open whole, and JSON whose keys must keep their values.

use serde_json::Value;

use crate::harness::{Folder, project};

fn folder() -> Folder {
    Folder::with_copy("tests/data/released", ".")
}

#[test]
fn stored_rule_files_and_tables_give_their_figures() {
    let folder = folder();
    for (file, tallies) in [
        ("smart.toml", ["95,14,0,0", "362,131,17,0"]),
        ("repaired.toml", ["95,14,0,0", "372,123,0,0"]),
        ("crashes.csv", ["0,0,0,1", "1032,408,24,32"]),
    ] {
        folder.run(&format!("--robot {file}"));
        assert_eq!(folder.tallies(), tallies, "{file}");
    }
}

const SMALL_BOARD: &str = "--size 3x2 --k 3 --first user";

#[test]
fn stored_tables_with_chances_and_samples_give_their_figures() {
    let folder = folder();
    for (file, figures) in
        [("chances.csv", "0,168,24,0,0.125000000"), ("samples.csv", "0,154,22,0,0.125000000")]
    {
        folder.run(&format!("{file} {SMALL_BOARD}")).exits(1);
        assert_eq!(folder.columns("summary", "wins,draws,losses,forfeits,p_loss"), [figures], "{file}");
    }
}

#[test]
fn a_stored_folder_of_grades_is_graded_on() {
    let folder = Folder::with_copy("tests/data/released/grades", "reports/grade");
    let [stored, sheet] = ["tests/data/released", "reports/grade/grades.csv"];
    let record = std::fs::read(project(stored).join("grades/ann.csv/.grade.json")).unwrap();
    folder.write("reports/grade/ann.csv/.grade.json", record);
    folder.write("ann.csv", std::fs::read(project(stored).join("chances.csv")).unwrap());

    let before = folder.read(sheet);
    folder.run(&format!("grade ann.csv {SMALL_BOARD}")).exits(0);
    assert_eq!(folder.read(sheet), before);
}

/// Objects may have gained keys, and nothing else may differ.
fn assert_keeps(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), _) => old.iter().for_each(|(key, value)| assert_keeps(value, &new[key], key)),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_keeps(old, new, place));
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn the_json_keeps_every_key_and_value() {
    let folder = folder();
    for (file, arguments) in [
        ("analysis.json", "--robot smart --max-rows 2"),
        ("compare.json", "compare smart-v2 smart --max-rows 2"),
        ("explain.json", "explain 1 5 9"),
    ] {
        let old = serde_json::from_str(&folder.read(file)).unwrap();
        assert_keeps(&old, &folder.run(&format!("{arguments} --json")).json(), file);
    }
}
