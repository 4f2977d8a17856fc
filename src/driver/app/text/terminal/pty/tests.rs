use std::collections::BTreeSet;
use std::fs;

use tempfile::TempDir;

use super::*;
use crate::driver::testing::{build, wait};

/// The first of `files` is the one to run.
fn try_to_open(files: &[(&str, &str)], is_portable: bool) -> Result<(PtyGame, TempDir), Refusal> {
    let ((_, runnable, folder), is_portable) = (build(files)?, is_portable || !shows_threads());
    Ok((PtyGame { runnable, files: Vec::new(), silences: Silences::default(), is_portable }, folder))
}

fn play(session: &mut dyn Session, lines: &[&str]) -> (Vec<String>, End) {
    let lines: Vec<String> = lines.iter().map(ToString::to_string).collect();
    let patience = Patience { wait: wait(20), max_bytes: 100_000 };
    session.restart();
    let exchange = session.type_lines(&lines, &Dice::FIRST_BRANCH, patience).unwrap();
    (exchange.outputs, exchange.end)
}

fn play_once(files: &[(&str, &str)], lines: &[&str]) -> (Vec<String>, End) {
    let (game, _folder) = try_to_open(files, false).unwrap();
    play(&mut *game.session(0), lines)
}

#[test]
fn a_pause_is_not_a_wait_for_input() {
    let script = "#!/bin/sh\nprintf 'move: '; read a; printf thinking; (sleep 0.3; :); echo \" $a\"; read b";
    for is_portable in [false, true] {
        let (game, _folder) = try_to_open(&[("game", script)], is_portable).unwrap();
        let (outputs, end) = play(&mut *game.session(0), &["5"]);
        assert_eq!(outputs, ["move: ", "thinking 5\n"]);
        assert_eq!(end, End::Waiting);
    }
}

#[test]
#[ignore = "needs a C compiler and Perl"]
fn a_sleep_is_skipped_unless_something_is_timed_by_it() {
    // An hour and more of sleep, and then a child and an alarm that must each come first.
    let script = "#!/usr/bin/env perl\n$| = 1; $start = time; sleep 9, select(undef, undef, undef, 9) for 1 .. 200;\n\
        print time - $start >= 3599 ? 'later' : 'early';\n\
        fork or select(undef, undef, undef, 0.1), print(' child'), exit; $SIG{CHLD} = sub {}; sleep 9; print ' parent'; wait;\n\
        $SIG{ALRM} = sub { print ' alarm' }; alarm 1; sleep 9; print ' end';";
    assert_eq!(play_once(&[("game", script)], &[]).0, ["later child parent alarm end"]);
}

#[test]
fn each_run_finds_the_files_as_the_user_left_them() {
    let script = "#!/bin/sh\ncat score; ls; echo 1 > score; mkdir new; echo > new/log; rm gone";
    let (game, folder) = try_to_open(&[("game", script), ("score", "0\n"), ("gone", "")], false).unwrap();
    let mut session = game.session(0);
    for _ in 0..2 {
        let (outputs, end) = play(&mut *session, &[]);
        assert_eq!(outputs[0].split_whitespace().collect::<Vec<_>>(), ["0", "game", "gone", "score"]);
        assert_eq!(end, End::Exited);
    }
    assert_eq!(fs::read_to_string(folder.path().join("score")).unwrap(), "0\n");
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn tells_how_a_program_ends() {
    for (script, end) in [
        ("exit 3", End::Exited),
        ("kill -SEGV $$", End::Crashed("a segmentation fault (SIGSEGV)".to_owned())),
        ("yes", End::Flooded),
    ] {
        assert_eq!(play_once(&[("game", &format!("#!/bin/sh\n{script}"))], &["1"]).1, end);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn old_windows_c_runs_with_a_clock_of_its_own() {
    let game = "#include <conio.h>\n#include <Windows.h>\n\
        void main() { int key, n; srand(time(0)); system(\"cls\"); Sleep(9000); getenv(\"no agent\"); key = getch();\n\
        printf(\"%c\\n\", key); scanf_s(\"%d\", &n); printf(\"%d\\n\", twice(n)); printf(\"%d\", rand()); }";
    let files = [("game.c", game), ("bot.c", "twice(n) { return 2 * n; }"), ("broken.c", "?")];
    let (game, _folder) = try_to_open(&files, false).unwrap();
    let mut session = game.session(0);
    let draw = |_| {
        let (outputs, end) = play(&mut *session, &["k", "21"]);
        assert_eq!((&*outputs[1], end), ("k\n", End::Exited));
        outputs[2].strip_prefix("42\n").unwrap().to_owned()
    };
    assert!((0..20).map(draw).collect::<BTreeSet<_>>().len() > 15);
}

#[test]
#[ignore = "needs Java"]
fn java_waits_only_when_every_thread_does() {
    let game = "package not.here;\npublic class Other { public static void main(String[] a) throws Exception {\
        new ProcessBuilder(\"cmd\", \"/c\", \"cls\").inheritIO().start().waitFor();\n\
        java.util.Scanner in = new java.util.Scanner(System.in); System.out.print(\"é\"); in.next();\n\
        new Thread(() -> { try { Thread.sleep(300); } catch (Exception e) {} System.out.print(\"late\"); }).start();\n\
        System.out.print(1 / in.nextInt()); } }";
    let (outputs, end) = play_once(&[("My game.java", game)], &["a", "0"]);
    assert_eq!(outputs[..2], ["\né", "late"]);
    let trace = "java.lang.ArithmeticException: / by zero\nat not.here.Other.main(Other.java:5)";
    assert_eq!(end, End::Crashed(trace.to_owned()));
}

#[test]
#[ignore = "needs Node"]
fn node_is_given_time_for_its_timers_and_its_echo_is_dropped() {
    let game = "const rl = require('readline').createInterface(process.stdin, process.stdout);\n\
        rl.question('move: ', (a) => setTimeout(() => rl.question(`${a}? `, () => null.x), 3000));";
    let (outputs, end) = play_once(&[("game.js", game)], &["1 2", ""]);
    assert_eq!(outputs[..2], ["move: ", "1 2? "]);
    assert!(matches!(&end, End::Crashed(trace) if trace.starts_with("TypeError")), "{end:?}");
}

#[test]
#[ignore = "needs Node"]
fn scripts_are_found_in_any_case_and_run_in_the_copy() {
    let files = [
        ("game.js", "process.stdout.write(require('./Lib/board'))"),
        (
            "lib/Board.js",
            "require('fs').writeFileSync(__dirname + '/log', ''); module.exports = require('../Marks')[0];",
        ),
        ("marks.json", "[\"X\"]"),
    ];
    let (game, folder) = try_to_open(&files, false).unwrap();
    let mut session = game.session(0);
    for _ in 0..2 {
        assert_eq!(play(&mut *session, &[]), (vec!["X".to_owned()], End::Exited));
    }
    assert!(!folder.path().join("lib/log").exists());
}

#[test]
#[ignore = "needs Node"]
fn the_pauses_of_node_are_skipped_and_its_clocks_move_on_alike() {
    let game = "import { setTimeout as pause } from 'node:timers/promises';\nimport { promisify } from 'node:util';\n\
        const say = (text) => process.stdout.write(text), hour = 3.6e6;\n\
        const clocks = () => [Date.now(), +new Date(), performance.now(), process.hrtime()[0] * 1000], before = clocks();\n\
        clearTimeout(setTimeout(say, hour, 'never'));\nsetTimeout(say, 2 * hour, 'b');\npause(hour, 'a').then(say);\n\
        await promisify(setTimeout)(3 * hour);\n\
        say(clocks().map((time, index) => Math.round((time - before[index]) / hour)).join(''));";
    assert_eq!(play_once(&[("game.mjs", game)], &[]), (vec!["ab3333".to_owned()], End::Exited));
}

#[test]
#[ignore = "needs Node"]
fn node_skips_neither_the_time_to_think_nor_the_time_to_answer() {
    let game = "const rl = require('readline').createInterface(process.stdin, process.stdout);\n\
        const limit = setTimeout(() => console.log('too slow'), 60_000), realTime = require('os').uptime;\n\
        rl.question('move: ', async () => {\n\
          let isUp = false, start = realTime();\n\
          clearTimeout(limit);\nsetTimeout(() => (isUp = true), 1500);\n\
          while (!isUp) await new Promise(setImmediate);\n\
          process.stdout.write(`${realTime() - start >= 1}`);\nrl.close();\n\
        });";
    let played = play_once(&[("game.js", game)], &["1"]);
    assert_eq!(played, (vec!["move: ".to_owned(), "true".to_owned()], End::Exited));
}
