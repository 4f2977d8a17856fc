//! `cmd:` and `once:` programs, written for `sh`.

use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use crate::harness::{Folder, PROGRAM, Run, select};

/// Sets `$free` to the first free cell of `$board`, counted from 1.
const FIRST_FREE: &str = "before=${board%%.*}; free=$((${#before} + 1))";

/// A line bot that runs `body` for each request.
fn line_bot(body: &str) -> Folder {
    Folder::with("bot.sh", format!("while read -r board mark history; do {FIRST_FREE}\n{body}\ndone"))
}

fn check(folder: &Folder, flags: &str) -> Run {
    folder.run(&format!("--robot 'cmd:sh bot.sh' --baseline none {flags}"))
}

/// What a robot that takes the first free cell gives.
fn first_free_tallies() -> Vec<String> {
    let folder = Folder::with("any.toml", "[[step]]\nrule = 'any'");
    folder.run("--robot any.toml").exits(1);
    folder.tallies()
}

/// A line bot that answers from the recording of a bot that never loses.
fn unbeatable_bot() -> Folder {
    let rows = include_str!("../data/bots/slow-to-win.csv")
        .lines()
        .skip(1)
        .map(|row| row.replace(',', ") m='") + "';;\n");
    line_bot(&format!("case $board in {} esac; echo \"move $board $m\"", rows.collect::<String>()))
}

#[test]
fn a_program_is_sampled_unless_it_promises_to_list_everything() {
    let folder = unbeatable_bot();
    check(&folder, "--samples 2").exits(3).says("not a proof").never_says("never loses");
    assert_eq!(select(&folder.report("summary"), "verdict"), ["no-loss-found"; 2]);
    check(&folder, "--samples 2 --deterministic").exits(0).says("The proof assumes");
    assert_eq!(folder.tallies(), ["1332,110,0,0", "498,183,0,0"]);
}

#[test]
fn a_sampled_bot_stays_sampled_through_an_export() {
    let folder = unbeatable_bot();
    let table = folder.run("export 'cmd:sh bot.sh' --samples 1").exits(0).remarks("sampled").stdout;
    folder.write("once.csv", table);
    folder.write("twice.csv", folder.run("export once.csv").stdout);
    folder.run("--robot twice.csv").exits(3);
}

#[test]
fn chatter_is_passed_over() {
    let folder = line_bot("echo 'move to think'; echo thinking >&2; echo \"move $board $free\"; echo done");
    check(&folder, "").exits(1);
    assert_eq!(folder.tallies(), first_free_tallies());
}

#[test]
fn a_once_program_gets_its_mark_and_the_rows() {
    let read = "read -r mark; read -r a; read -r b; read -r c; board=$a$b$c; before=${board%%_*}";
    let folder = Folder::with(
        "bot.sh",
        format!("{read}; echo $mark; echo $((${{#before}} / 3)) $((${{#before}} % 3))"),
    );
    folder.run("--robot 'once:sh bot.sh' --samples 1").exits(1);
    assert_eq!(folder.tallies(), first_free_tallies());
}

#[test]
fn requests_carry_the_history_the_shape_and_the_mark() {
    let folder =
        line_bot("echo \"$TTT_SIZE $TTT_K $board $mark $history\" >> log; echo \"move $board $free\"");
    check(&folder, "--size 3x2 --k 3 --first robot --history --mark O").exits(3);
    let log = folder.read("log");
    for request in ["3x2 3 ...... O ", "3x2 3 OOX.X. O 1 3 2 5", "3x2 3 OOX.X. O 1 5 2 3"] {
        assert!(log.lines().any(|line| line == request), "{request}");
    }
}

#[test]
fn each_kind_of_fault_is_told_apart_and_the_check_goes_on() {
    let folder = line_bot(
        "case $board in
            X........) echo 'index out of range' >&2; exit 4;;
            .X.......) echo \"move $board 2\";;
            ..X......) echo \"move $board middle\";;
            ...X.....) sleep 60;;
            *) echo \"move $board $free\";;
        esac",
    );
    check(&folder, "--first user --timeout 2 --samples 2")
        .exits(1)
        .says("index out of range")
        .says("cell 2, which is taken");
    assert_eq!(
        select(&folder.report("forfeits"), "board,cause,reached_by"),
        [
            "X........,crash,1",
            ".X.......,illegal-cell,2",
            "..X......,unreadable-reply,3",
            "...X.....,time-out,4"
        ]
    );
}

#[test]
fn a_fault_gets_the_hint_that_fits() {
    check(&line_bot("echo \"move $board $((free - 1))\""), "").refuses("legal one higher");
    let only_second = line_bot("[ $mark = O ] || exit 1; echo \"move $board $free\"");
    check(&only_second, "").exits(1).says("pass --first user").says("pass --mark O");
    check(&only_second, "--mark O").never_says("Hint");
    assert_eq!(only_second.tallies(), first_free_tallies());
}

#[test]
fn a_hint_is_given_only_where_it_would_help() {
    let never_first = line_bot("[ $board = ......... ] && exit 1; echo \"move $board $free\"");
    check(&never_first, "--samples 1").exits(1).says("pass --first user").never_says("--mark");
}

#[test]
fn a_program_that_never_moves_has_not_been_checked() {
    let folder = line_bot("echo 'Your move (1-9)?' >&2; exit 1");
    check(&folder, "")
        .refuses("never gives a legal move")
        .remarks("`......... X`")
        .remarks("Your move (1-9)?")
        .remarks("protocol");
    assert!(!folder.path("reports").exists());
}

#[test]
fn a_loss_is_shown_only_if_a_fresh_program_plays_it() {
    // Sound, unless one process is asked about more boards than a game has.
    let folder = unbeatable_bot();
    let tiring = folder
        .read("bot.sh")
        .replace("echo \"move", "m=${m%% *}; n=$((n + 1)); [ $n -gt 5 ] && m=$free; echo \"move");
    folder.write("bot.sh", tiring);
    check(&folder, "--first robot --samples 1").exits(3);
}

#[test]
fn a_time_limit_leaves_positions_unplayed_and_the_odds_blank() {
    let folder = line_bot("[ $board = ..X ] && sleep 60; echo \"move $board $free\"");
    let game = "--size 3x1 --k 3 --first user --time-limit 2";
    check(&folder, &format!("{game} --deterministic")).exits(3).says("1 position went unplayed");
    assert_eq!(select(&folder.report("summary"), "games,forfeits,p_win,verdict"), ["2,0,,no-loss-found"]);
    for command in ["export", "compare greedy"] {
        folder.run(&format!("{command} 'cmd:sh bot.sh' {game}")).refuses("was not played to the end");
    }
}

#[test]
fn a_flag_that_does_nothing_gets_a_warning() {
    Folder::new().run("--history --first robot").exits(0).remarks("--history does nothing for smart");
    check(&line_bot("echo \"move $board $free\""), "--history --first robot --samples 1")
        .never_says("does nothing");
}

#[test]
fn time_outs_that_keep_coming_stop_the_check() {
    let folder = line_bot("echo $free");
    check(&folder, "--timeout 0.3")
        .exits(1)
        .says("time-outs keep coming")
        .says("flush")
        .says("move X...O...X 2");
    assert_eq!(select(&folder.report("summary"), "verdict"), ["too-slow"; 2]);
}

#[test]
fn endless_output_is_a_time_out() {
    for flood in ["yes", "yes >&2", "yes | tr -d '\\n'"] {
        check(&line_bot(flood), "--timeout 0.3 --first robot").exits(1).says("no reply came");
    }
}

#[test]
fn a_reply_that_changes_breaks_the_promise() {
    let folder =
        line_bot("n=$((n + 1)); [ $board = ......... ] && free=$((n % 9 + 1)); echo \"move $board $free\"");
    check(&folder, "--first robot --deterministic").refuses("Leave out --deterministic");
}

#[test]
fn a_bots_output_stays_text() {
    let folder = line_bot(
        r"[ $board = ......... ] && echo move $board 5 && continue; printf '\033[2J;=cmd()\n' >&2; exit 1",
    );
    check(&folder, "--first robot").exits(1).says(r"\u{1b}[2J");
    assert!(folder.report("forfeits")[0]["detail"].ends_with(r"\u{1b}[2J;'=cmd()"));
}

#[test]
fn no_shell_reads_the_command() {
    let folder = line_bot("echo \"$1 $2\" > arguments; exit 1");
    folder.run("--robot 'cmd:sh bot.sh $HOME >file' --first robot").exits(2);
    assert_eq!(folder.read("arguments"), "$HOME >file\n");
}

#[test]
fn a_program_can_be_compared_explained_and_played() {
    let folder = line_bot("echo \"move $board $free\"");
    folder.run("compare textbook 'cmd:sh bot.sh' --samples 1").exits(1);
    folder.run("explain --robot 'cmd:sh bot.sh' X...O...X").exits(0).says("plays 2");
    folder.feed("play --robot 'cmd:sh bot.sh' --first user", "7 8 9").says("The moves were 7 1 8 2 9");
}

/// A bot that hangs, with a child that keeps adding to the file `pulse`.
fn hanging_bot() -> Folder {
    line_bot("(while echo >> pulse; do sleep 0.02; done) & sleep 60")
}

fn assert_no_pulse(folder: &Folder) {
    let pulse = || {
        sleep(Duration::from_millis(200));
        folder.read("pulse")
    };
    assert_eq!(pulse(), pulse());
}

fn signal_once_it_beats(folder: &Folder, mut command: Command, signal: &str) -> Child {
    let mut child = command.spawn().unwrap();
    while !folder.path("pulse").exists() && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    child
}

#[test]
#[cfg(target_os = "linux")]
fn no_bot_outlives_a_kill_even_outside_its_group() {
    let folder = line_bot("setsid sh -c 'while echo >> pulse; do sleep 0.02; done' & sleep 60");
    signal_once_it_beats(&folder, folder.command("--robot 'cmd:sh bot.sh'"), "KILL").wait().unwrap();
    sleep(Duration::from_secs(1));
    assert_no_pulse(&folder);
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    let (folder, mut command) = (hanging_bot(), Command::new("sh"));
    command.args(["-c", "trap '' HUP; exec \"$0\" --robot 'cmd:sh bot.sh' --time-limit 2 --quiet", PROGRAM]);
    command.current_dir(folder.path("."));
    assert_eq!(signal_once_it_beats(&folder, command, "HUP").wait().unwrap().code(), Some(2));
}

#[test]
fn no_grandchild_outlives_a_time_out() {
    let folder = hanging_bot();
    check(&folder, "--timeout 1").exits(1);
    assert_no_pulse(&folder);
}

#[test]
fn ctrl_c_stops_every_bot_and_leaves_earlier_reports_whole() {
    let folder = hanging_bot();
    folder.run("").exits(1);
    let earlier = folder.files("reports/analyze");

    let mut child = signal_once_it_beats(&folder, folder.command("--robot 'cmd:sh bot.sh'"), "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_no_pulse(&folder);
    assert_eq!(folder.files("reports/analyze"), earlier);
}
