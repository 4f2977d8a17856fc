//! The agent of C and C++.

use std::collections::BTreeMap;

use super::*;

/// Holds each line of a file in `tests/bots/native/` to its comment.
fn check_idioms(name: &str, source: &str) {
    let game = Game::of_files(&[(name, source)]);
    let mut session = game.session();
    for (line, number) in source.lines().zip(1..) {
        let Some((_, expected)) = line.trim_end_matches(" */").split_once("/* => ") else { continue };
        let weights = expected.split(' ').map(|pair| {
            pair.split_once(':').map(|(value, weight)| (value.to_owned(), weight.parse::<f64>().unwrap()))
        });
        match (odds(&mut *session, number), weights.collect::<Option<BTreeMap<_, _>>>()) {
            (Ok(odds), Some(weights)) => {
                assert!(odds.keys().eq(weights.keys()), "{line}: {odds:?}");
                let total: f64 = weights.values().sum();
                let is_close = |(value, weight): (_, &f64)| (odds[value] - weight / total).abs() < 1e-8;
                assert!(weights.iter().all(is_close), "{line}: {odds:?}");
            }
            (Err(reason), None) => {
                assert!(reason.contains(&expected.replace('#', &number.to_string())), "{line}: {reason}")
            }
            (odds, _) => panic!("{line}: {odds:?}"),
        }
    }
}

/// Those of each output after `number` is typed, or why they cannot be had.
fn odds(session: &mut dyn Session, number: u32) -> Result<BTreeMap<String, f64>, String> {
    let (mut odds, mut next) = (BTreeMap::new(), Some(Dice::FIRST_BRANCH));
    while let Some(dice) = next {
        session.restart();
        let played = exchange(session, &[&number.to_string()], &dice, 30);
        draws(&played).unfollowed.clone().map_or(Ok(()), Err)?;
        *odds.entry(played.outputs.concat()).or_default() += draws(&played).weight().to_f64();
        next = dice.after(draws(&played));
    }
    Ok(odds)
}

macro_rules! idioms {
    ($name:literal) => {
        check_idioms($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/bots/native/", $name)))
    };
}

#[test]
#[ignore = "needs a C compiler"]
fn each_use_of_rand_has_its_odds_or_is_named() {
    idioms!("idioms.c");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn each_use_of_an_engine_has_its_odds_or_is_named() {
    idioms!("idioms.cpp");
}

#[test]
#[ignore = "needs a C compiler"]
fn its_state_is_its_variables_its_heap_and_its_place_in_a_read() {
    let game = Game::of_files(&[(
        "game.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint global, which, amount;\n\
        int main() { int local = 0, *heap = calloc(1, 4);\n\
        while (scanf(\"%d %d\", &which, &amount)) *(int *[]){&global, &local, heap}[which] += amount; }",
    )]);
    for place in 0..3 {
        let [one, two] = [1, 2].map(|amount| format!("{place} {amount}"));
        assert!(game.merges(&[&one, &two, "0 0"], &[&two, &one, "0 0"]));
        assert!(!game.merges(&[&one, "0 0"], &[&two, "0 0"]));
    }
    assert!(!game.merges(&["0 0"], &["0 0", "0"]));
}

#[test]
#[ignore = "needs a C compiler"]
fn a_hang_a_flood_and_a_crash_leave_the_moment_before_them() {
    let game = Game::of_files(&[(
        "game.c",
        "#include <conio.h>\nint write, wait; int fork() { return fork() + 1; }\n\
        int again() { return again(); }\nint main() { for (;;) switch (getch()) {\n\
        case 'h': for (;;); case 'f': for (;;) puts(\"\"); case 'c': fork(); case 'r': again(); default: puts(\"\\\"é\"); } }",
    )]);
    let (mut session, fault) = (game.session(), End::Crashed("a segmentation fault (SIGSEGV)".to_owned()));
    let start = say(&mut *session, &[]).memory.unwrap();
    for (key, end) in [("h", End::TimedOut), ("f", End::Flooded), ("c", fault.clone()), ("r", fault)] {
        assert_eq!(exchange(&mut *session, &[key], &Dice::FIRST_BRANCH, 1).end, end);
        assert!(session.resume(start));
    }
    assert_eq!(say(&mut *session, &["\"", "\t"]).outputs, ["\"é\n", "\"é\n"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn careless_cpp_is_built_and_broken_cpp_is_shown() {
    let game = "#include \"stdafx.h\"\n#include <conio.h>\n#include <windows.h>\n#include <iostream>\n#include <vector>\n\
        void gotoxy(int x, int y) {}\nint show() { std::cout << \"hi\\n\"; }\n\
        void main() { gotoxy(1, 2); SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 7); show();\n\
        int n; std::cin >> n; std::vector<int>().at(n); return; }";
    let Exchange { outputs, end, .. } = Game::of_files(&[("game.cpp", game)]).play(&["9"]);
    assert_eq!(outputs[0], "hi\n");
    assert!(matches!(&end, End::Crashed(trace) if trace.contains("out_of_range")), "{end:?}");
    let error = build(&[("bad.cpp", "int main() {\n oops; }")]).err().unwrap();
    assert!(error.to_string().contains("bad.cpp:2"), "{error}");
}

#[test]
#[ignore = "needs a compiler of C++23"]
fn the_newest_cpp_is_built() {
    let game = "#include <cstdio>\n#include <utility>\nenum class Mark { X = 7 };\n\
        int main() { std::printf(\"%d\", std::to_underlying(Mark::X)); }";
    assert_eq!(Game::of_files(&[("game.cpp", game)]).play(&[]).outputs, ["7"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn headers_are_found_as_on_windows() {
    let game = "#include <Stdio.H>\n#include \"Parts\\board.h\"\n#include \"BOT.C\"\n\
        int main() { printf(\"%d\", CELLS + move()); }";
    let files = [
        ("game.c", game),
        ("bot.c", "int move() { return 4; }"),
        ("parts/Board.h", "#include \"Size.h\"\n#define CELLS (SIDE * SIDE)"),
        ("parts/size.h", "#define SIDE 3"),
    ];
    assert_eq!(Game::of_files(&files).play(&[]).outputs, ["13"]);
}
