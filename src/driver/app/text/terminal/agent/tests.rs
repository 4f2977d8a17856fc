mod java;
mod native;

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::driver::app::End;
use crate::driver::testing::{build, wait};
use crate::explore::Draws;
use crate::game::{Fraction, Shape};

struct Game {
    folder: TempDir,
    terminal: Arc<dyn Terminal>,
}

impl Game {
    fn new(source: &str) -> Self {
        Self::of_files(&[("game.py", source)])
    }

    /// The first is the one to start.
    fn of_files(files: &[(&str, &str)]) -> Self {
        let (program, runnable, folder) = build(files).unwrap();
        Self { terminal: under_an_agent(&Agents::new(program, runnable, Shape::classic())), folder }
    }

    fn session(&self) -> Box<dyn Session + '_> {
        self.terminal.session(0)
    }

    fn play(&self, lines: &[&str]) -> Exchange {
        say(&mut *self.session(), lines)
    }

    /// Whether two ways to play, in two processes, leave one memory.
    fn merges(&self, one: &[&str], other: &[&str]) -> bool {
        let (one, other) = (self.play(one), self.play(other));
        assert_eq!((one.end, other.end), (End::Waiting, End::Waiting));
        one.memory.unwrap() == other.memory.unwrap()
    }
}

fn exchange(session: &mut dyn Session, lines: &[&str], dice: &Dice, seconds: u64) -> Exchange {
    let lines: Vec<String> = lines.iter().map(|&line| line.to_owned()).collect();
    let patience = Patience { wait: wait(seconds), max_bytes: 10_000 };
    session.type_lines(&lines, dice, patience).unwrap()
}

fn say(session: &mut dyn Session, lines: &[&str]) -> Exchange {
    exchange(session, lines, &Dice::FIRST_BRANCH, 30)
}

fn draws(exchange: &Exchange) -> &Draws {
    exchange.draws.as_ref().unwrap()
}

#[test]
#[ignore = "needs Python"]
fn every_way_to_read_gets_one_line() {
    let game = Game::new(
        "
import getpass, msvcrt, sys
if __name__ == '__main__':
    print(input('a?'), sys.stdin.isatty())
    print(sys.stdin.readline().strip(), file=sys.stderr)
    print(getpass.getpass(''))
    print(msvcrt.getch())
    sys.exit('bye')",
    );
    let played = game.play(&["é", "2", "3", "4", "unread"]);
    assert_eq!(played.outputs, ["a?", "é True\n", "2\n", "3\n", "b'4'\nbye\n"]);
    assert_eq!(played.end, End::Exited);
}

#[test]
#[ignore = "needs Python"]
fn clearing_sleeping_and_seeding_by_the_clock_are_no_chance() {
    let game = Game::new(
        "
import datetime, os, random, subprocess, time
random.seed(int(time.time()))
random.seed(datetime.datetime.now().microsecond)
os.system('cls||clear'); subprocess.run(['clear']); subprocess.call('color 0a', shell=True)
time.sleep(1000)
input(random.choice('ab'))",
    );
    let played = game.play(&[]);
    assert_eq!((played.outputs[0].trim(), &played.end), ("a", &End::Waiting));
    assert_eq!(
        (&draws(&played).unfollowed, Dice::FIRST_BRANCH.after(draws(&played))),
        (&None, Some(Dice::Script(vec![1])))
    );
}

#[test]
#[ignore = "needs Python"]
fn other_chance_is_reported_in_every_game() {
    for (source, chance) in [
        (
            "import time\nis_late = time.time() > 7",
            "it uses `time.time`, which may depend on more than the moves (game.py, line 2)",
        ),
        (
            "from signal import alarm\n\nalarm(600)",
            "it uses `signal.alarm`, which may depend on more than the moves (game.py, line 3)",
        ),
        ("import random\nrandom.getstate()", "it saves the state of its random numbers (game.py, line 2)"),
        ("import os\nos.system('exit 0')", "it runs another program (game.py, line 2)"),
    ] {
        let game = Game::new(&format!("{source}\ninput()"));
        let mut session = game.session();
        for _ in 0..2 {
            assert_eq!(draws(&say(&mut *session, &[])).unfollowed.as_deref(), Some(chance));
            session.restart();
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn one_script_covers_the_start_and_each_line() {
    let game =
        Game::new("import random\nprint('hi')\ninput(random.randint(0, 1))\ninput(random.choice('abc'))");
    let (mut session, mut dice, mut seen) = (game.session(), Some(Dice::FIRST_BRANCH), Vec::new());
    while let Some(script) = dice {
        session.restart();
        let played = exchange(&mut *session, &[""], &script, 30);
        assert_eq!(draws(&played).weight(), Fraction::one_in(6));
        dice = script.after(draws(&played));
        seen.push(played.outputs.concat());
    }
    assert_eq!(seen, ["hi\n0a", "hi\n0b", "hi\n0c", "hi\n1a", "hi\n1b", "hi\n1c"]);
}

#[test]
#[ignore = "needs Python"]
fn a_constant_seed_holds_and_is_remembered() {
    let game = Game::new(
        "
import random
random.seed(42)
while True:
    if input():
        print(int(random.random() * 1000))",
    );
    let played = exchange(&mut *game.session(), &["x", "x"], &Dice::Fair { seed: 7 }, 30);
    assert_eq!(played.outputs, ["", "639\n", "25\n"]);
    assert!(draws(&played).is_steady());
    assert!(game.merges(&["x", ""], &["", "x"]) && !game.merges(&["x"], &[""]));
}

#[test]
#[ignore = "needs Python"]
fn earlier_moments_return_with_their_files() {
    let source = "
import os
while True:
    word = input()
    if word == 'drop':
        os.remove('log.txt')
    else:
        with open('log.txt', 'a') as log: log.write(word)
        with open('log.txt') as log: print(log.read())";
    let game = Game::of_files(&[("game.py", source), ("log.txt", "0")]);
    let mut session = game.session();
    let first = say(&mut *session, &["a"]).memory.unwrap();
    assert_eq!(say(&mut *session, &["b"]).outputs, ["0ab\n"]);
    assert!(matches!(say(&mut *session, &["drop", "drop"]).end, End::Crashed(_)));
    assert!(session.resume(first));
    assert_eq!(say(&mut *session, &["c"]).outputs, ["0ac\n"]);
    session.restart();
    assert!(!session.resume(first));
    assert_eq!(say(&mut *session, &["d"]).outputs, ["", "0d\n"]);
    assert_eq!(fs::read_to_string(game.folder.path().join("log.txt")).unwrap(), "0");
    assert_eq!(fs::read_dir(game.folder.path()).unwrap().count(), 2);
}

#[test]
#[ignore = "needs Python"]
fn games_with_equal_variables_merge() {
    let game = Game::new(
        "
def ask(): return int(input().strip())
def add(a, b): return a + b
def main():
    total = 0
    for turn in range(9):
        total = add(total, ask())
main()",
    );
    assert!(game.merges(&["1", "2"], &["2", "1"]));
    assert!(!game.merges(&["1", "2"], &["2", "2"]));
    assert!(!game.merges(&["1", "2"], &["3"]));
}

#[test]
#[ignore = "needs Python"]
fn a_time_that_is_only_shown_and_a_file_that_is_only_written_are_no_memory() {
    let game = Game::new(
        "
import time
def turn():
    word = input()
    with open('scores.txt', 'a') as scores: scores.write(word)
while True:
    start = time.time()
    turn()
    print(f'{time.time() - start:.2f} s')",
    );
    assert_eq!(draws(&game.play(&["1"])).unfollowed, None);
    assert!(game.merges(&["1"], &["2"]));
}

#[test]
#[ignore = "needs Python"]
fn a_variable_that_is_about_to_be_set_counts_only_if_it_can_be_read() {
    let game = |body: &str| Game::new(&format!("def main():\n key = 0\n while True:\n  {body}\nmain()"));
    assert!(game("key = int(input())").merges(&["1"], &["2"]));
    assert!(!game("key = int(input()) + key").merges(&["1"], &["2"]));
    assert!(!game("try:\n   key = int(input())\n  except ValueError: print(key)").merges(&["1"], &["2"]));
}

#[test]
#[ignore = "needs Python"]
fn what_no_variable_shows_keeps_games_apart() {
    for source in [
        "print(input() + input())",
        "for _ in range(int(input())): input()",
        "print(list(map(lambda _: input(), 'ab')))",
        "print([input() for _ in 'ab'])",
        "def ask():\n global a\n a = 0\n return input()\na = input()\nprint(a, ask())",
        "with open('kept', 'w') as file: file.write(input())\ninput()\nopen('kept')",
    ] {
        assert!(!Game::new(source).merges(&["1"], &["2"]), "{source}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_bare_except_does_not_stop_the_cutting_off() {
    let game = Game::new(
        "
what = input()
while True:
    try:
        if what: print(what)
    except: pass",
    );
    let mut session = game.session();
    assert_eq!(say(&mut *session, &["more"]).end, End::Flooded);
    assert_eq!(exchange(&mut *session, &[""], &Dice::FIRST_BRANCH, 1).end, End::TimedOut);
    assert_eq!(say(&mut *session, &[]).end, End::Waiting);
}

#[test]
#[ignore = "needs Python"]
fn a_crash_names_its_cause() {
    for (source, cause) in [
        ("def (", "SyntaxError"),
        ("\ndef (", "File \"game.py\", line 2"),
        ("import no_such_module", "No module named 'no_such_module'"),
        ("print()\n1 / 0", "game.py, line 2: 1 / 0"),
    ] {
        let end = Game::new(source).play(&[]).end;
        assert!(matches!(&end, End::Crashed(text) if text.contains(cause)), "{end:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_window_ends_the_game() {
    let game =
        Game::new("import tkinter as tk\nclass App(tk.Tk): pass\napp = App()\nwhile True: app.update()");
    assert_eq!(game.play(&["1"]).end, End::Exited);
}

#[test]
#[ignore = "needs Python"]
fn a_package_is_run_with_its_other_files() {
    let game = Game::of_files(&[
        (
            "noughts/__main__.py",
            "from .ui import ask\nfrom noughts import NAME\nwhile True: print(NAME, ask())",
        ),
        ("noughts/__init__.py", "NAME = 'noughts'"),
        ("noughts/ui.py", "def ask(): return input('?')"),
    ]);
    assert_eq!(game.play(&["5"]).outputs, ["?", "noughts 5\n?"]);
    assert!(game.merges(&["1"], &["2"]));
}

#[test]
#[ignore = "needs Python"]
fn imports_may_start_from_the_projects_root() {
    for imports in ["from src.ui import ask", "import sys; sys.path.append('..')\nfrom common import ask"] {
        let (main, ui) = (format!("{imports}\nprint(ask())"), "def ask(): return input('?')");
        let game = Game::of_files(&[("src/main.py", &main), ("src/ui.py", ui), ("common.py", ui)]);
        assert_eq!(game.play(&["5"]).outputs, ["?", "5\n"], "{imports}");
    }
}
