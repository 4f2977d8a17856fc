//! Functions in Python files.

use crate::sandbox::{Run, Sandbox, select};

/// Gives each bot `MOVES`, the recorded moves of one that never loses, and `free`.
const PRELUDE: &str = "
import csv
MOVES = {row['board']: [int(cell) - 1 for cell in row['moves'].split()] for row in csv.DictReader(open('slow-to-win.csv'))}
def free(board): return [cell for cell in range(9) if board[cell] == '.']
def good(board): return MOVES.get(board, free(board))
";

fn bot(source: &str) -> Sandbox {
    let sandbox = Sandbox::with_copy("tests/data/bots", "game");
    sandbox.write("game/bot.py", format!("{PRELUDE}{source}"));
    sandbox
}

fn check(source: &str, expression: &str) -> Run {
    check_beside(&[], source, expression)
}

/// Checks a bot with more files, each a path and its text, around it.
fn check_beside(files: &[(&str, &str)], source: &str, expression: &str) -> Run {
    let sandbox = bot(source);
    for (file, text) in files {
        sandbox.write(file, text);
    }
    sandbox.run(&format!("--robot 'game/bot.py:{expression}' --baseline none --threads 2"))
}

#[test]
#[ignore = "needs Python"]
fn every_branch_of_a_random_choice_is_followed() {
    for choice in [
        "random.choice(good(board))",
        "good(board)[random.randint(0, len(good(board)) - 1)]",
        "good(board)[random.randrange(len(good(board)))]",
        "random.sample(good(board), 1)[0]",
        "(lambda cells: random.shuffle(cells) or cells[0])(good(board)[:4]) if random.choice([0, 1]) else random.choice(good(board))",
    ] {
        let sandbox = bot(&format!("import random\ndef move(board): return {choice}"));
        sandbox.run("--robot 'game/bot.py:move(board)'").exits(0).says("The proof assumes");
        assert_eq!(sandbox.tallies(), ["1332,110,0,0", "498,183,0,0"], "{choice}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_blunder_on_one_branch_in_hundreds_is_found() {
    let source = "import random\ndef move(board): return 1 if board == 'X........' and random.randrange(900) == 417 else good(board)[0]";
    check(source, "move(board)").exits(1).says("threw the game by playing 2");
}

#[test]
#[ignore = "needs Python"]
fn moves_that_print_alike_are_told_apart() {
    let source = "
import random
class Cell(int):
    def __repr__(self): return '<a cell>'
def move(board): return Cell(1 if board == 'X........' and random.randrange(2) else good(board)[0])";
    check(source, "move(board)").exits(1).says("threw the game by playing 2");
}

/// Each of these may blunder, if rarely.
#[test]
#[ignore = "needs Python"]
fn no_hidden_chance_or_state_passes_for_a_proof() {
    for (setup, slips) in [
        ("import random", "0.5 < random.random() < 0.5000001"),
        ("from random import uniform", "0.5 < uniform(0, 1) < 0.5000001"),
        ("import random", "random.choices([0, 1, 0], [1, 1e-9, 1])[0]"),
        ("import random\nown = random.Random()", "own.randrange(10**9) == 7"),
        ("import random", "random.SystemRandom().randrange(10**9) == 7"),
        ("import secrets", "secrets.randbelow(10**9) == 7"),
        ("import random, time\nrandom.seed(time.time())", "random.randrange(10**9) == 7"),
        ("import time", "time.time_ns() % 10**9 == 7"),
        ("from datetime import datetime", "datetime.now().year == 1999"),
        ("import random\nMOOD = random.randrange(10**9)", "MOOD == 7"),
        ("import itertools\ncalls = itertools.count(1)", "next(calls) % 100 == 0"),
        ("", "next(iter({'calm', 'rash'})) == 'rash'"),
    ] {
        let run = check(
            &format!("{setup}\ndef move(board): return free(board)[-1] if {slips} else good(board)[0]"),
            "move(board)",
        );
        run.proves_nothing(slips);
    }
}

#[test]
#[ignore = "needs Python"]
fn numpys_chance_is_noticed_however_it_is_imported() {
    let neighbours = [("game/numpy.py", "zeros = random = None"), ("game/helper.py", "import numpy as num")];
    let check_beside_numpy = |source| check_beside(&neighbours, source, "good(board)[0]");
    for source in [
        "def rash():\n    import numpy as num\n    return num.random.rand() < 1e-9",
        "def rash(): return num.random.rand() < 1e-9\nimport numpy as num",
        "from helper import num\ndef rash(): return num.random.rand() < 1e-9",
        "from numpy import (\n    zeros,\n    random,\n)",
        "from numpy import zeros, \\\n    random",
        "from numpy import *",
    ] {
        check_beside_numpy(source).proves_nothing(source).says("NumPy's random numbers");
    }
    check_beside_numpy("from numpy import zeros\nimport random\ndef unused(): return random.random()")
        .exits(0);
}

#[test]
#[ignore = "needs Python"]
fn numpys_chance_is_noticed_when_a_library_draws_it() {
    let libraries = [
        ("site-packages/numpy/__init__.py", ""),
        (
            "site-packages/numpy/random.py",
            "draws = []\ndef get_state(): return len(draws)\ndef rand(): draws.append(0)",
        ),
        ("site-packages/learning.py", "from numpy.random import rand as explore"),
    ];
    let check_with_library = |source: &str| {
        let source = format!("import sys\nsys.path.insert(0, '../site-packages')\n{source}");
        check_beside(&libraries, &source, "move(board)")
    };
    for source in [
        "import learning\ndef move(board): return learning.explore() or good(board)[0]",
        "import learning\nMOOD = learning.explore()\ndef move(board): return good(board)[0]",
        "def move(board): return board == 'X........' and __import__('learning').explore() or good(board)[0]",
    ] {
        check_with_library(source).proves_nothing(source).says("NumPy's random numbers");
    }
    check_with_library("import learning\ndef move(board): return good(board)[0]").exits(0);
}

#[test]
#[ignore = "needs Python"]
fn more_answers_than_a_reply_holds_are_no_proof() {
    let source = "
import random
def move(board):
    if board != 'X........': return good(board)[0]
    return ' ' * random.randrange(9) + '4' + ' ' * random.randrange(9)";
    check(source, "move(board)").exits(3).says("64 or more different answers");
}

#[test]
#[ignore = "needs Python"]
fn a_retry_loop_ends_and_is_only_sampled() {
    let source = "
import random
def move(board):
    while True:
        cell = random.randrange(9)
        if cell in good(board): return cell";
    check(source, "move(board)").exits(3).says("branches");
}

#[test]
#[ignore = "needs Python"]
fn a_whole_game_loads_unedited() {
    let sandbox = bot("
from helpers import flatten
print('Welcome!')
state = [' '] * 9
def from_global():
    print('move', state, 1)
    return good(''.join(state).replace(' ', '.'))[0]
def spoiling(grid):
    cell = good(flatten(grid))[0]
    grid[0][0] = grid[1][1] = 'spoilt'
    return divmod(cell, 3)
name = input('Your name? ')
print('Hello', name)
while True:
    try:
        state[int(input('Cell? '))] = 'X'
    except:
        print('Try again')
");
    sandbox.write(
        "game/helpers.py",
        "def flatten(grid): return ''.join(mark or '.' for row in grid for mark in row)",
    );
    let tallies = ["spoiling", "state = cells; from_global()"].map(|expression| {
        sandbox
            .run(&format!("--robot 'game/bot.py:{expression}'"))
            .exits(0)
            .says("skipped as part of its game loop");
        sandbox.tallies()
    });
    assert_eq!(tallies[0], tallies[1]);
    assert!(!sandbox.path("game/__pycache__").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_functions_faults_are_findings() {
    let sandbox = bot("
def move(board):
    if board == 'X........': return [][0]
    if board == '.X.......': return 9
    if board == '..X......': return None
    while board == '...X.....': pass
    return good(board)[0]");
    sandbox
        .run("--robot 'game/bot.py:move(board)' --timeout 2")
        .exits(1)
        .says("bot.py, line 8")
        .says("IndexError");
    assert_eq!(
        select(&sandbox.report("forfeits"), "cause"),
        ["crash", "illegal-cell", "unreadable-reply", "time-out"]
    );
    check("", "good(board)[0] + 1").exits(1).says("legal one lower");
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    check("import no_such_module", "good").refuses("No module named 'no_such_module'");
    check("def broken(:", "good").refuses("SyntaxError");
    check("", "godo").refuses("did you mean `good`?");
    check("", "").refuses("the file has free, good");
    check("", "good(").refuses("not Python");
    check("def move(board, mark): pass", "move").refuses("it is move(board, mark)");
}

#[test]
fn a_missing_interpreter_is_named_with_its_setting() {
    let sandbox = Sandbox::with("bot.py", "");
    sandbox.write("bot.js", "");
    sandbox
        .run("--robot bot.py:move --python ./none")
        .refuses("`./none` could not be started")
        .remarks("TTT_PYTHON");
    sandbox.run("--robot bot.js:move --node ./none").refuses("install Node.js");
}
