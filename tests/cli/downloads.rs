//! What teachers get: downloads from course sites, folders of submissions, and archives.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::harness::{Folder, parse_csv, select};

const SOUND: &[u8] = include_bytes!("../data/bots/slow-to-win.csv");
const FORKED: &[u8] = include_bytes!("../data/bots/no-fork-defence.csv");
const SHEET: &str = "reports/grade/grades.csv";

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zip(files: Files) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn tar_gz(files: Files) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (name, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, *content).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

fn folder(files: Files) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, content)| folder.write(name, content));
    folder
}

fn results(folder: &Folder) -> Vec<String> {
    select(&parse_csv(&folder.read(SHEET)), "submission,result")
}

#[test]
fn a_download_from_canvas_has_a_row_for_each_student_packed_or_not() {
    let packed = zip(&[("hw/bot.csv", SOUND), ("__MACOSX/hw/._bot.csv", b"")]);
    let files: Files = &[
        ("leeann_101_9001_bot-1.csv", FORKED),
        ("leeann_101_9002_notes.pdf", b""),
        ("ngbo_LATE_102_9003_hw.zip", &packed),
        ("ngbo_LATE_102_9004_screenshot.png", b""),
        ("ozcy_103_link.html", b"<meta http-equiv=refresh>"),
        ("pamdee_104_9005_hw.zip", b"no zip"),
    ];
    let expected = [
        "leeann_101,can-lose",
        "ngbo_LATE_102,never-loses",
        "ozcy_103,not-checked",
        "pamdee_104,not-checked",
    ];
    let folder = Folder::with("submissions.zip", zip(files));
    files.iter().for_each(|(name, content)| folder.write(&format!("loose/{name}"), content));
    let pattern = Vec::from_iter(files.iter().map(|(name, _)| format!("loose/{name}"))).join(" ");

    // However they are given, they are the same submissions, and are checked once.
    for (given, checked) in [("submissions.zip", "4 submissions"), ("loose", "kept 4"), (&pattern, "kept 4")]
    {
        let run = folder.run(&format!("grade {given} --entry bot.csv --first user")).exits(0);
        let run = run.says(checked).says("ozcy_103: no file was handed in").never_says("ttt-analyze-");
        run.says("cannot unpack pamdee_104/hw.zip: it is damaged, or is no zip file; unpack it yourself");
        assert_eq!(results(&folder), expected, "{given}");
    }
    let page = folder.read("reports/grade/leeann_101/report.html");
    assert!(page.contains("can lose") && !page.contains("ngbo"));
}

#[test]
fn a_download_from_moodle_keeps_its_names_for_excel() {
    let files: Files = &[
        ("José Núñez_71_assignsubmission_file/mine.csv", SOUND),
        ("José Núñez_71_assignsubmission_onlinetext/onlinetext.html", b"<p>Sorry"),
        ("Ng Bo_72_assignsubmission_file_/hw.tar.gz", &tar_gz(&[("hw/bot.csv", FORKED)])),
        ("Oz Cy_73_assignsubmission_file_bot.csv", SOUND),
    ];
    let folder = Folder::with("CS1-Homework-9.zip", zip(files));
    folder.run("grade CS1-Homework-9.zip --first user").exits(0);
    assert_eq!(results(&folder), ["José Núñez_71,never-loses", "Ng Bo_72,can-lose", "Oz Cy_73,never-loses"]);
    assert!(folder.read(SHEET).starts_with("\u{FEFF}submission,"));
}

#[test]
fn a_class_of_one_is_named_too() {
    let folder = Folder::with("submissions.zip", zip(&[("leeann_101_9001_bot.csv", SOUND)]));
    folder.run("grade submissions.zip --first robot").exits(0);
    assert_eq!(results(&folder), ["leeann_101,never-loses"]);
}

#[test]
fn a_folder_is_a_class_unless_it_is_one_project() {
    let folder = folder(&[
        ("class/ann/bot.csv", SOUND),
        ("class/bo.zip", &zip(&[("bot.csv", FORKED)])),
        ("class/cy.docx", b""),
        ("dee/bot.csv", SOUND),
        ("dee/old/bot.csv", FORKED),
        ("dee/older/bot.csv", FORKED),
    ]);
    let grade =
        |arguments: &str| folder.run(&format!("grade {arguments} --entry bot.csv --first user")).exits(0);
    grade("class").remarks("class holds 3 submissions");
    assert_eq!(
        results(&folder),
        ["class/ann,never-loses", "class/bo.zip,can-lose", "class/cy.docx,not-checked"]
    );
    for one in ["dee", "class --single", "class --gradescope results.json"] {
        grade(one).says("1 submission: 1 never loses");
    }
}

#[test]
fn the_parts_of_one_program_are_no_class() {
    let folder = folder(&[
        ("flat/runner.py", b"import rules"),
        ("flat/rules.py", b"SIZE = 3"),
        ("flat/test_rules.py", b"import rules"),
        ("layers/ai/search.py", b"DEPTH = 9"),
        ("layers/ui/play.py", b"from ai import search"),
        ("two/ann/play.py", b"DEPTH = 9"),
        ("two/bo.py", b"DEPTH = 9"),
    ]);
    for (given, count) in [("flat", "1 submission:"), ("layers", "1 submission:"), ("two", "2 submissions:")]
    {
        folder.run(&format!("grade {given} --python no-such-python")).says(count);
    }
}

#[test]
fn a_link_in_a_folder_of_submissions_is_not_followed() {
    let folder = folder(&[("class/ann.csv", SOUND), ("class/bo.csv", SOUND), ("solution.csv", SOUND)]);
    std::os::unix::fs::symlink(folder.path("solution.csv"), folder.path("class/cy.csv")).unwrap();
    folder.run("grade class --entry bot.csv --first robot").says("class/cy.csv: it is a link");
}

#[test]
fn a_single_run_looks_into_an_archive() {
    let both = zip(&[("hw\\old.csv", FORKED), ("hw\\new.csv", SOUND), ("hw\\bad.toml", b"[[step")]);
    let folder =
        folder(&[("one.tgz", &tar_gz(&[("bot.csv", FORKED)])), ("both.zip", &both), ("hw.rar", b"")]);
    folder.run("one.tgz --first user").exits(1).says("loses 12 of 489 games");
    folder.run("both.zip/hw/new.csv --first user").exits(0);
    folder.run("both.zip/hw/bad.toml").refuses("error: both.zip/hw/bad.toml: ");
    folder.run("gone.zip").refuses("cannot read gone.zip: there is no such file");
    folder.run("hw.rar").refuses("cannot unpack hw.rar: only .zip, .tar and .tar.gz are read");
}

#[test]
fn an_archive_that_reaches_out_or_nests_too_deep_is_refused() {
    let nested = (0..4).fold(SOUND.to_vec(), |inner, _| zip(&[("inner.zip", &inner)]));
    let folder = folder(&[("out.zip", &zip(&[("a/../../bot.csv", SOUND)])), ("deep.zip", &nested)]);
    folder.run("out.zip").refuses("its entry `a/../../bot.csv` has `..` in its path");
    folder.run("deep.zip").refuses("deep.zip/inner.zip/inner.zip/inner.zip: it lies within 3 other archives");
}

#[test]
#[ignore = "needs Python"]
fn the_files_of_a_student_work_together_under_their_own_names() {
    let rules = b"def first_free(board):\n    return board.index(' ')\n";
    let bot = b"from rules import first_free\ndef computer_move(board):\n    return first_free(board)\n";
    let notebook =
        serde_json::json!({"cells": [{"cell_type": "code", "source": str::from_utf8(bot).unwrap()}]});
    let folder = folder(&[
        ("canvas/ann_1_11_bot-2.py", bot),
        ("canvas/ann_1_12_rules-1.py", rules),
        ("canvas/bo_2_13_Untitled.ipynb", notebook.to_string().as_bytes()),
        ("canvas/bo_2_14_rules.py", rules),
        ("canvas/cy_3_15_bot.py", bot),
        ("plain/ann.py", rules),
        ("plain/bo/game.py", rules),
        ("my hw.zip", &zip(&[("bot.py", bot), ("rules.py", rules)])),
    ]);
    folder.run("grade canvas --first robot").says("No module named 'rules'");
    assert_eq!(results(&folder), ["ann_1,can-lose", "bo_2,can-lose", "cy_3,not-checked"]);
    folder.run("grade plain --first robot --entry :first_free").says("2 submissions");
    folder.run("'my hw.zip' --first robot").exits(1).says("'my hw.zip/bot.py:").never_says("ttt-analyze-");
}
