//! `grade`, and the checks for CI and Gradescope.

use serde_json::Value;

use crate::harness::{Folder, Row, parse_csv, select};

const SOUND: &str = include_str!("../data/bots/slow-to-win.csv");
const FORKED: &str = include_str!("../data/bots/no-fork-defence.csv");
const CRASHING: &str = include_str!("../data/bots/crashes.csv");

fn class(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(file, text)| folder.write(file, text));
    folder
}

fn sheet(folder: &Folder) -> Vec<Row> {
    parse_csv(&folder.read("reports/grade/grades.csv"))
}

fn page(folder: &Folder, subfolder: &str) -> String {
    folder.read(&format!("reports/grade/{subfolder}/report.html"))
}

/// The name, score and most points of each of Gradescope's tests.
fn scores(folder: &Folder, file: &str) -> Vec<String> {
    let results: Value = serde_json::from_str(&folder.read(file)).unwrap();
    let score =
        |test: &Value| format!("{} {}/{}", test["name"].as_str().unwrap(), test["score"], test["max_score"]);
    results["tests"].as_array().unwrap().iter().map(score).collect()
}

#[test]
fn grades_agree_with_single_runs() {
    let folder = class(&[("sound.csv", SOUND), ("forked.csv", FORKED), ("crashing.csv", CRASHING)]);
    folder.run("grade sound.csv forked.csv crashing.csv").exits(0).says("1 never loses and 2 can lose");
    for row in sheet(&folder) {
        let single = folder.run(&format!("{} --json --baseline none", row["submission"])).json();
        let sides = single["summary"].as_array().unwrap();
        assert_eq!(single["verdict"], row["result"]);
        assert_eq!([&sides[0]["verdict"], &sides[1]["verdict"]], [&row["as_first"], &row["as_second"]]);
        for column in ["losses", "forfeits"] {
            assert_eq!(
                sides.iter().map(|side| side[column].as_u64().unwrap()).sum::<u64>().to_string(),
                row[column]
            );
        }
        assert_eq!(single["causes"][0]["cause"].as_str().unwrap_or_default(), row["cause"]);
        // A student is spared the advice on a flag.
        let single = folder.read("reports/analyze/report.html");
        let single = single
            .replace(r#"<div class="note"><p>To check only the others, pass --first user.</p></div>"#, "");
        assert!(page(&folder, &row["submission"]) == single, "{}", row["submission"]);
    }
}

#[test]
fn everyone_gets_a_row_and_a_page_in_the_order_given() {
    let folder =
        class(&[("zed/notes.txt", "sorry"), ("bad.toml", "[[step"), ("ann.csv", SOUND), ("smart", "")]);
    folder.run("grade zed gone.py bad.toml ann.csv smart").exits(0);
    let header = "submission,result,as_first,as_second,losses,forfeits,shortest_loss,cause,slowest_move_s,same_mistakes_as,detail\n";
    assert!(folder.read("reports/grade/grades.csv").starts_with(header));
    let expected = [
        "zed,not-checked,",
        "gone.py,not-checked,",
        "bad.toml,not-checked,",
        "ann.csv,never-loses,0",
        "smart,not-checked,",
    ];
    assert_eq!(select(&sheet(&folder), "submission,result,losses"), expected);
    for (subfolder, reason) in
        [("zed", "holds no program"), ("gone.py", "no such file"), ("bad.toml", "line 1")]
    {
        let page = page(&folder, subfolder);
        assert!(page.contains("could not be checked") && page.contains(reason), "{subfolder}");
    }
}

#[test]
fn only_those_who_can_lose_are_grouped_and_only_for_the_teacher() {
    let bots = [("ann", FORKED), ("bo", SOUND), ("cyrus", FORKED), ("dana", SOUND), ("eve", CRASHING)];
    let folder = Folder::new();
    bots.iter().for_each(|(name, table)| folder.write(&format!("{name}/deep/bot.csv"), table));
    folder.run("grade ann bo cyrus dana eve --entry bot.csv").exits(0);
    assert_eq!(select(&sheet(&folder), "same_mistakes_as"), ["cyrus", "", "ann", "", ""]);
    let teachers = page(&folder, ".");
    assert!(teachers.contains("does not show that anyone copied"));
    assert!(teachers.find("./dana/report.html").unwrap() < teachers.find("./ann/report.html").unwrap());
    assert!(folder.files("reports/grade/ann").iter().all(|(_, text)| !text.contains("cyrus")));
}

#[test]
fn a_second_run_checks_only_what_changed() {
    let folder = class(&[("ann.csv", SOUND), ("bo.csv", FORKED)]);
    folder.run("grade ann.csv bo.csv").exits(0).never_says("kept");
    folder.write("reports/grade/ann.csv/report.html", "untouched");
    folder.write("bo.csv", SOUND);
    folder.run("grade ann.csv bo.csv").says("Checked 1, and kept 1").says("2 never lose");
    assert_eq!(page(&folder, "ann.csv"), "untouched");
    folder.run("grade ann.csv bo.csv --fresh").exits(0).never_says("kept");
    folder.run("grade ann.csv bo.csv --first user").exits(0).never_says("kept");

    folder.write("bo.csv", "nonsense");
    folder.run("grade ann.csv bo.csv --first user").says("1 was not checked");
    assert!(!folder.path("reports/grade/bo.csv/summary.csv").exists());
}

#[test]
fn reports_are_never_taken_for_a_submission_or_written_over_one() {
    let folder = class(&[("ann/bot.csv", SOUND), ("class/bo/bot.csv", SOUND)]);
    let inside = "grade ann --entry bot.csv --out ann/marks --junit ann/checks.xml";
    folder.run(inside).says("1 never loses");
    folder.run(inside).says("kept 1");
    folder.run("grade class/bo --out class").refuses("would be written over class/bo");
    folder.run("grade ann/bot.csv").exits(0);
    folder.run("grade ann/bot.csv reports").says("1 submission:").remarks("reports holds the reports");
}

#[test]
fn one_analysis_and_a_grade_write_the_same_checks() {
    let folder = class(&[("bot.csv", FORKED)]);
    folder.run("bot.csv --junit ci/one.xml --gradescope one.json").exits(1);
    folder.run("grade bot.csv --junit all.xml --gradescope all.json").exits(0);
    assert_eq!(folder.read("ci/one.xml"), folder.read("all.xml"));
    assert_eq!(folder.read("one.json"), folder.read("all.json"));

    // The built-in robot is beaten only when the user starts.
    folder.run("smart --junit smart.xml --gradescope smart.json").exits(1);
    let expected = [
        "can be played 1/1",
        "moves in time 1/1",
        "makes only legal moves 1/1",
        "does not lose as first mover 1/1",
        "does not lose as second mover 0/1",
    ];
    assert_eq!(scores(&folder, "smart.json"), expected);
    assert!(folder.read("smart.xml").contains(r#"tests="5" skipped="0" errors="0" failures="1""#));
}

#[test]
fn a_bot_that_cannot_be_checked_has_errors_and_no_failures() {
    let folder = Folder::new();
    folder.run("gone.py --first user --junit j.xml --gradescope g.json").refuses("cannot read gone.py");
    assert!(folder.read("j.xml").contains(r#"tests="4" skipped="0" errors="4" failures="0""#));
    assert_eq!(scores(&folder, "g.json").iter().filter(|score| score.ends_with(" 0/1")).count(), 4);
}

mod programs {
    use std::time::Duration;

    use super::*;
    use crate::harness::Run;

    const GRADE: &str = "grade --entry 'cmd:sh bot.sh' --deterministic --first robot";

    /// A line bot that never loses, and runs `also` before each answer.
    fn sound_bot(also: &str) -> String {
        let rows = SOUND.lines().skip(1).map(|row| row.replace(',', ") m='") + "';;\n");
        let answer = format!("case $board in {} esac; echo \"move $board $m\"", rows.collect::<String>());
        format!("while read -r board rest; do {also}\n{answer}\ndone")
    }

    #[test]
    fn odd_names_stay_text() {
        let folder = class(&[("cmd:touch ran", ""), ("=1+1.csv", SOUND), ("<b>\u{1b}.csv", FORKED)]);
        let run = folder.run("grade 'cmd:touch ran' =1+1.csv '<b>\u{1b}.csv' --junit j.xml");
        run.exits(0).never_says("\u{1b}");
        let expected = ["cmd:touch ran,not-checked", "'=1+1.csv,never-loses", "<b>\\u{1b}.csv,can-lose"];
        assert_eq!(select(&sheet(&folder), "submission,result"), expected);
        assert!(!folder.path("ran").exists());
        assert!(!page(&folder, ".").contains("<b>") && !folder.read("j.xml").contains("<b>"));
    }

    #[test]
    fn time_outs_are_never_shown_as_losses() {
        let once = sound_bot("case $board in XO.......|.OX......|.O..X....) sleep 600;; esac");
        let folder =
            class(&[("once/bot.sh", &once), ("always/bot.sh", "sleep 600"), ("ann/bot.sh", &sound_bot(""))]);
        folder.run(&format!("{GRADE} --timeout 2 once always ann")).exits(0);
        let rows = sheet(&folder);
        assert_eq!(
            select(&rows, "result,as_first"),
            ["too-slow,too-slow", "too-slow,too-slow", "never-loses,never-loses"]
        );
        assert!(page(&folder, "once").contains("too slow") && !page(&folder, "once").contains("can lose"));
    }

    #[test]
    fn a_check_that_runs_out_of_time_is_too_slow() {
        let folder = class(&[("ann/bot.sh", &sound_bot("sleep 0.3"))]);
        folder.run(&format!("{GRADE} --time-limit 1 ann")).says("1 is too slow");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_bot_that_eats_memory_is_stopped() {
        let eats = "meal=$(head -c 200000000 /dev/zero | tr '\\0' x); sleep 600";
        let folder = class(&[("hog/bot.sh", eats), ("ann/bot.sh", &sound_bot(""))]);
        folder.run(&format!("{GRADE} --memory 100 hog ann")).exits(0);
        assert_eq!(select(&sheet(&folder), "result"), ["not-checked", "never-loses"]);
        assert!(page(&folder, "hog").contains("100 MB"));
    }

    #[test]
    fn an_interrupted_run_keeps_what_was_finished() {
        let waits = sound_bot("touch $SIGNS/started; until [ -e $SIGNS/go ]; do sleep 0.1; done");
        let folder = class(&[("ann/bot.sh", &sound_bot("")), ("bo/bot.sh", &waits)]);
        let command = format!("{GRADE} --threads 1 --no-sandbox ann bo");
        let mut run = folder.command(&command).env("SIGNS", folder.path("")).spawn().unwrap();
        while !folder.path("started").exists() && run.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(20));
        }
        run.kill().unwrap();
        run.wait().unwrap();
        assert_eq!(select(&sheet(&folder), "result"), ["never-loses", "not-checked"]);

        folder.write("go", "");
        let output = folder.command(&command).env("SIGNS", folder.path("")).output().unwrap();
        Run::from(output).says("Checked 1, and kept 1").says("2 never lose");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_file_is_checked_again_when_what_it_imports_changes() {
    let first_free =
        "def move(board):\n    return next((r, c) for r in range(3) for c in range(3) if not board[r][c])";
    let files = [
        ("lee/ann.py", "from rules import move"),
        ("lee/rules.py", first_free),
        ("lee/bo.py", "import cyrus"),
        ("lee/cyrus.py", "1 +"),
    ];
    let folder = class(&files);
    let grade = || folder.run("grade lee/ann.py lee/bo.py lee/cyrus.py --entry :move --first robot");
    grade().says("1 can lose and 2 were not checked");
    let bos = page(&folder, "bo.py");
    assert!(bos.contains("No module named") && !bos.contains("cyrus.py") && !bos.contains("lee/"));

    // Those that do not load are checked each time, since the teacher may have installed what they lack.
    grade().says("Checked 2, and kept 1");

    folder.write("lee/rules.py", "def move(:");
    grade().says("3 were not checked");
}
