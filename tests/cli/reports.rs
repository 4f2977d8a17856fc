//! The files and the JSON.

use std::fs;

use serde_json::Value;

use crate::harness::{Folder, project, select};

#[test]
fn the_reference_reports_are_those_of_a_fresh_run() {
    let folder = Folder::new();
    folder.run("--out fresh").exits(1);
    let files = folder.files("fresh");
    assert_eq!(files.len(), 8);
    for (name, text) in files {
        let kept = fs::read_to_string(project("reports/reference").join(&name)).unwrap();
        assert!(kept == text, "{name} differs; to renew it: cargo run -- --out reports/reference");
    }
}

#[test]
fn the_columns_stay_as_released() {
    let folder = Folder::new();
    folder.run("--out all").exits(1);
    folder.run("compare smart smart --out all").exits(0);
    for (table, columns) in [
        (
            "summary",
            "robot,size,k,first,games,wins,draws,losses,forfeits,p_win,p_draw,p_loss,p_loss_worst,verdict",
        ),
        ("openings", "robot,first,opening,games,wins,draws,losses,forfeits,p_win,p_draw,p_loss"),
        ("games", "robot,first,moves,result,board"),
        ("mistakes", "robot,first,board,move,kind,rule,best_moves,reached_by"),
        ("forfeits", "robot,first,board,cause,detail,reached_by"),
        ("rules", "robot,first,step,rule,positions,mistakes"),
        ("differences", "first,board,robot_a,moves_a,robot_b,moves_b,change"),
    ] {
        assert!(folder.read(&format!("all/{table}.csv")).starts_with(columns), "{table}");
    }
}

#[test]
fn one_thread_and_eight_write_the_same_bytes() {
    for arguments in ["", "--robot greedy", "--size 4x3", "compare greedy silly perfect --max-rows 70"] {
        let outcome = |threads| {
            let folder = Folder::new();
            (folder.run(&format!("{arguments} --out out --threads {threads}")).stdout, folder.files("out"))
        };
        assert!(outcome(1) == outcome(8), "{arguments}");
    }
}

#[test]
fn the_json_holds_all_that_the_files_hold() {
    let folder = Folder::with_recordings();
    let text = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(cells) => Vec::from_iter(cells.iter().map(Value::to_string)).join(" "),
        Value::Number(odds) if odds.is_f64() => format!("{:.9}", odds.as_f64().unwrap()),
        count => count.to_string(),
    };
    for robot in ["smart", "crashes.csv"] {
        let json = folder.run(&format!("--robot {robot} --json")).exits(1).json();
        assert_eq!((&json["format_version"], &json["verdict"]), (&1.into(), &"can-lose".into()));
        for table in ["summary", "openings", "games", "mistakes", "forfeits", "rules"] {
            let (rows, records) = (folder.report(table), json[table].as_array().unwrap());
            assert_eq!(rows.len(), records.len(), "{table}");
            for (row, record) in rows.iter().zip(records) {
                row.iter().for_each(|(column, value)| assert_eq!(*value, text(&record[column]), "{column}"));
            }
        }
    }
}

#[test]
fn the_json_has_exact_odds() {
    let json = Folder::new().run("--robot optimal --json").exits(0).json();
    assert_eq!([0, 1].map(|row| &json["summary"][row]["p_win_exact"]), ["191/192", "866/945"]);
}

#[test]
fn lists_are_cut_and_tallies_are_not() {
    let folder = Folder::new();
    folder.run("--first user --max-rows all").never_says("leave out");
    let all = folder.report("games");
    folder.run("--first user --max-rows 5").says("leave out 505 games and 4 mistakes");
    assert_eq!((all.len(), &folder.report("games")[..]), (510, &all[..5]));
    assert_eq!(folder.tallies(), ["362,131,17,0"]);
}

#[test]
fn other_files_in_the_folder_are_left_alone() {
    let folder = Folder::with("out/notes.csv", "mine");
    folder.write("out/summary.csv", "old");
    folder.run("--out out").exits(1);
    assert_eq!((folder.read("out/notes.csv"), folder.files("out").len()), ("mine".to_owned(), 9));
    assert!(folder.read("out/summary.csv").contains("smart"));
}

#[test]
fn a_folder_that_cannot_be_written_is_found_before_a_bot_starts() {
    let folder = Folder::with("file", "");
    folder
        .run("--out file/reports --robot cmd:./missing")
        .refuses("is not a folder; choose another folder with --out");
    folder.write("out/games.csv/kept", "");
    folder.run("--out out").refuses("games.csv is a folder");
    assert!(!folder.path("out/summary.csv").exists());
}

#[test]
fn a_name_is_no_formula_and_no_terminal_escape() {
    for (name, in_file) in [("=1+1", "'=1+1"), ("@A1;-2", "'@A1;'-2"), (r"\u001b[2Jred", r"\u{1b}[2Jred")] {
        let folder = Folder::with("bot.toml", format!("name = \"{name}\"\n[[step]]\nrule = 'any'"));
        let run = folder.command("--robot bot.toml --first robot --baseline none").output().unwrap();
        assert!(!run.stdout.contains(&0x1b));
        assert_eq!(select(&folder.report("summary"), "robot"), [in_file]);
    }
}

#[test]
fn files_of_an_earlier_run_are_named_and_kept() {
    let folder = Folder::new();
    folder.run("--out out").exits(1).never_says("earlier run");
    folder.run("compare smart smart --out out").exits(0).remarks("games.csv").remarks("from an earlier run");
    assert!(folder.path("out/games.csv").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_screen_that_cannot_be_printed_leaves_no_report() {
    for arguments in ["", "--json", "compare smart silly"] {
        let folder = Folder::new();
        let full = fs::File::create("/dev/full").unwrap();
        assert_eq!(folder.command(arguments).stdout(full).output().unwrap().status.code(), Some(2));
        assert!(!folder.path("reports").exists());
    }
}

/// A program that plays the first free cell, but for the `case` arms of `faults`.
fn program(faults: &str) -> String {
    format!(
        "while read -r board mark; do before=${{board%%.*}}; case $board in {faults}
        *) echo move $board $((${{#before}} + 1));; esac; done"
    )
}

/// A board with few games, on which the user who starts beats [`program`].
const SMALL: &str = "--size 3x1 --k 2 --deterministic --timeout 1";

#[test]
fn a_move_past_the_limit_is_too_slow_in_every_report_and_no_defeat() {
    let folder = Folder::with("slow.sh", program("...) sleep 60;;"));
    folder.write("quick.sh", program(""));
    let run = |arguments: &str| folder.run(&format!("{arguments} {SMALL} --first robot"));

    let slow = run("'cmd:sh slow.sh' --baseline none --junit junit.xml").exits(1);
    assert!(!slow.stderr.contains("beaten"), "{}", slow.stderr);
    slow.says("is too slow as first mover").never_says("can lose").never_says("beat");
    assert_eq!(select(&folder.report("summary"), "verdict,p_win,p_loss,p_loss_worst"), ["too-slow,,,"]);
    let page = folder.read("reports/analyze/report.html");
    assert!(page.contains("is too slow as first mover</h1>"));
    assert_eq!(folder.read("junit.xml").matches("<failure").count(), 1);

    let json = run("compare 'cmd:sh quick.sh' 'cmd:sh slow.sh' --json").exits(1).json();
    assert_eq!(
        (&json["summary"][1]["verdict"], &json["differences"]),
        (&"too-slow".into(), &serde_json::json!([]))
    );
    run("export 'cmd:sh slow.sh'").refuses("runs past --timeout");
}

#[test]
fn a_side_that_loses_outweighs_one_that_is_too_slow() {
    let folder = Folder::with("slow.sh", program("...) sleep 60;;"));
    let json = folder.run(&format!("'cmd:sh slow.sh' {SMALL} --baseline none --json")).exits(1).json();
    let verdicts = [&json["verdict"], &json["summary"][0]["verdict"], &json["summary"][1]["verdict"]];
    assert_eq!(verdicts, ["can-lose", "too-slow", "can-lose"]);
}

#[test]
fn without_a_whole_game_there_is_no_verdict() {
    let folder = Folder::with("bot.sh", program("*O*) sleep 60;;"));
    folder.run("'cmd:sh bot.sh' --time-limit 1").refuses("was played to its end");
    assert!(!folder.path("reports").exists());
}
