//! The main job's screen, exit statuses and refusals.

use crate::harness::{Folder, Run, select};

#[test]
fn smart_never_loses_as_first_mover() {
    let run = Folder::new().run("--first robot").exits(0);
    assert_eq!(run.stderr, "");
    assert!(
        run.stdout.starts_with("smart never loses as first mover: 95 wins and 14 draws, of 109 games.\n")
    );
    run.says("silly robot 255,168 131,184 46,080 77,904")
        .says("gives up a forced win in 1 position")
        .never_says("\x1b");
}

#[test]
fn smart_loses_as_second_mover_to_the_moves_shown() {
    let folder = Folder::new();
    let run = folder
        .run("--first user")
        .exits(1)
        .says("it loses 17 of 510 games")
        .says("Step 4 (open-row) threw the game")
        .says("The 17 losses come from 9 positions")
        .says("Steps 5 (fork) and 6 (block-fork) never decide a move");
    let (_, advice) = run.stdout.split_once("To beat it, type ").unwrap();
    let (moves, command) = advice.split_once(" in:\n    ttt-analyze ").unwrap();
    folder.feed(command.lines().next().unwrap(), moves).says("You win!");
}

#[test]
fn an_edge_answer_to_smarts_opening_always_loses() {
    let folder = Folder::new();
    folder.run("--first robot --baseline none").exits(0);
    let mut edges = folder.report("openings");
    edges.retain(|row| "2468".contains(&row["opening"]));
    let total =
        |column| select(&edges, column).iter().map(|count| count.parse::<u32>().unwrap()).sum::<u32>();
    assert_eq!((total("wins"), total("games")), (36, 36));
}

#[test]
fn smarts_last_revision_wins_no_more_often() {
    let summary = |robot| Folder::new().run(&format!("--robot {robot} --json")).json()["summary"].clone();
    let (old, new) = (summary("smart-v2"), summary("smart"));
    assert_eq!(old[0]["p_win_exact"], new[0]["p_win_exact"]);
    assert_eq!((&old[1]["losses"], &new[1]["losses"]), (&12.into(), &17.into()));
}

#[test]
fn the_baseline_never_decides_the_status() {
    let folder = Folder::new();
    folder.run("--robot textbook --baseline smart").exits(0);
    folder.run("--robot smart --baseline textbook").exits(1);
}

#[test]
fn the_notation_changes_the_screen_and_the_page_and_not_the_tables() {
    let folder = Folder::new();
    folder.run("--out usual").says("type 1 6 3 9");
    folder.run("--out pairs --notation row-col-0").says("type 0,0 1,2 0,2 2,2");
    for ((name, usual), (_, pairs)) in folder.files("usual").into_iter().zip(folder.files("pairs")) {
        assert_eq!(usual == pairs, name != "report.html", "{name}");
    }
    assert!(folder.read("pairs/report.html").contains("play 0,0 1,2 0,2 2,2"));
}

#[test]
fn quiet_leaves_the_status_and_the_reports() {
    let folder = Folder::new();
    assert_eq!(folder.run("--quiet").exits(1).stdout, "");
    assert_eq!(folder.tallies(), ["95,14,0,0", "362,131,17,0"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for (arguments, status) in
        [("--first robot", 0), ("--robot silly --json", 1), ("export silly", 0), ("play", 0)]
    {
        let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
        drop(reader);
        let run = Run::from(folder.command(arguments).stdout(writer).output().unwrap());
        assert_eq!(run.exits(status).stderr, "");
    }
}

#[test]
fn a_bare_4x4_analyses_greedy() {
    let run = Folder::new().run("--size 4x4 --first robot --baseline none").exits(1);
    run.says("greedy can lose").says("13,144,985,856 of 5,078,222,181,504 games").says("see --max-rows");
}

#[test]
fn a_side_that_is_lost_under_perfect_play_is_called_so() {
    let folder = Folder::new();
    folder
        .run("--size 4x3 --robot perfect --first user")
        .exits(1)
        .says("No bot can avoid losing as second mover");
    folder.run("--size 4x3 --robot perfect --first robot").exits(0).never_says("No bot can");
}

#[test]
fn a_refusal_gives_the_fix_and_writes_nothing() {
    for (arguments, reason) in [
        ("--size 5x4", "limit of 1 to 16 cells; try `ttt-analyze --size 4x4`"),
        ("--size big", "WIDTHxHEIGHT"),
        ("--k 4", "k can be 1 to 3"),
        ("--size 4x4 --robot smart", "ttt-analyze --size 4x4 --robot greedy"),
        ("--robot smrat", "did you mean `smart`?"),
        ("--robot missing.toml", "cannot read missing.toml"),
        ("--robot missing.py:move", "cannot read missing.py"),
        ("--robot bot.hs:move", "write 'game:COMMAND'"),
        ("--robot cmd:", "the command is empty"),
        ("--robot cmd:./missing", "`./missing` could not be started"),
        ("--size 4x3 --robot silly --max-rows all", "pass --max-rows 5000000 or fewer"),
        ("--threads 0", "--threads"),
        ("--timeout -1", "'-1'"),
        ("comprae smart silly", "did you mean `compare`?"),
        ("--robot smart silly", "cannot be used with"),
        ("--first user compare smart silly", "put the command before its flags"),
    ] {
        let folder = Folder::new();
        folder.run(arguments).refuses(reason);
        assert_eq!(folder.files("."), [], "{arguments}");
    }
}

#[test]
fn every_command_has_help_with_an_example_and_is_completed() {
    let folder = Folder::new();
    let scripts = ["bash", "zsh", "fish", "powershell"]
        .map(|shell| folder.run(&format!("completions {shell}")).exits(0));
    for command in ["", "compare", "explain", "repair", "export", "robots", "play", "completions"] {
        folder.run(&format!("{command} --help")).exits(0).says("Example");
        assert!(scripts.iter().all(|script| script.stdout.contains(command)), "{command}");
    }
}
