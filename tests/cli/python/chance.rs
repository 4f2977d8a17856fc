//! Chance that is followed, and chance that rules out a proof.

use super::{bot, check};
use crate::harness::{Folder, TINY_GAME};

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
        let folder = bot(&format!("import random\ndef move(board): return {choice}"));
        folder.run("--robot 'game/bot.py:move(board)'").exits(0).says("The proof assumes");
        assert_eq!(folder.tallies(), ["1332,110,0,0", "498,183,0,0"], "{choice}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_blunder_on_one_branch_in_hundreds_is_found() {
    let source = "import random\ndef move(board): return 1 if board == 'X........' and random.randrange(900) == 417 else good(board)[0]";
    check(source, "move(board)").exits(1).says("threw the game by playing 2");
}

/// Python's first fraction is 0.639 after `seed(42)`, and 0.134 after `seed(1)`.
#[test]
#[ignore = "needs Python"]
fn a_constant_seed_decides_as_in_real_play() {
    for (seed, status) in [(42, 0), (1, 1)] {
        let source = format!(
            "import random\nrandom.seed({seed})\ndef move(board): return 1 if board == 'X........' and random.random() < 0.5 else good(board)[0]"
        );
        check(&source, "move(board)").exits(status);
    }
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

/// Each of these may play another move, if rarely.
#[test]
#[ignore = "needs Python"]
fn no_hidden_chance_passes_for_a_proof() {
    for (setup, slips) in [
        ("import random, math", "math.sin(random.random()) == 0.5"),
        ("import random, json", "json.dumps(random.random()) == '0.5'"),
        ("import random", "random.random() * random.random() == 0.5"),
        ("import random\nown = random.Random(1)", "own.random() == 0.5"),
        ("import time", "time.thread_time() == 7"),
        ("import time", "time.clock_gettime(0) == 7"),
        ("import os", "os.times()[0] == 7"),
        ("import os", "os.getpid() == 0"),
        ("import uuid", "uuid.uuid4().int == 7"),
        ("import timeit", "timeit.timeit(number=1) == 7"),
        ("import time\nclass Bot: clock = time.time", "Bot().clock() == 7"),
        ("import datetime\nwhen = datetime.datetime.now", "when().year == 1999"),
        ("import random\nown = random.Random()", "own.randrange(10**9) == 7"),
        ("import random", "random.SystemRandom().randrange(10**9) == 7"),
        ("import secrets", "secrets.randbelow(10**9) == 7"),
        ("import random, time\nrandom.seed(time.time())", "random.randrange(10**9) == 7"),
        ("import time", "time.time_ns() % 10**9 == 7"),
        ("from datetime import datetime", "datetime.now().year == 1999"),
        ("import random\nMOOD = random.randrange(10**9)", "MOOD == 7"),
    ] {
        let source =
            format!("{setup}\ndef move(board): return free(board)[-1] if {slips} else good(board)[0]");
        bot(&source).run(&format!("--robot 'game/bot.py:move(board)' {TINY_GAME}")).proves_nothing(slips);
    }
}

#[test]
#[ignore = "needs Python"]
fn many_ways_to_write_one_move_are_all_followed() {
    let source = "
import random
def move(board):
    if board != 'X........': return good(board)[0]
    return ' ' * random.randrange(9) + '4' + ' ' * random.randrange(9)";
    check(source, "move(board)").exits(0);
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
fn a_random_fraction_is_followed_to_every_side_that_it_can_fall_on() {
    for (slips, status) in [
        ("0.5 < random.random() < 0.5000001", 1),
        ("random.uniform(2, 4) >= 3.9999999", 1),
        ("int(random.random() * 500) == 417", 1),
        ("random.choices([0, 1, 0], [1, 1e-9, 1])[0]", 1),
        ("random.random() < 0", 0),
        ("0.6 < random.random() < 0.5", 0),
        ("round(random.uniform(-1, 1)) == 2", 0),
        ("random.choices([0, 1, 0], [0.1, 0, 0.2])[0]", 0),
    ] {
        let source = format!(
            "import random\ndef move(board): return 1 if board == 'X........' and {slips} else good(board)[0]"
        );
        check(&source, "move(board)").exits(status).never_says("not a proof");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_caught_choice_from_nothing_hides_no_branch() {
    let source = "
import random
def move(board):
    try: random.choice([])
    except IndexError: pass
    return random.choice([good(board)[0], 1]) if board == 'X........' else good(board)[0]";
    check(source, "move(board)").exits(1).says("threw the game by playing 2");
}

#[test]
#[ignore = "needs Python"]
fn a_folders_name_does_not_make_it_a_library() {
    let source = "import time\ndef move(board): return time.time() and board.index('.')";
    Folder::with("site-packages/bot.py", source)
        .run("--robot 'site-packages/bot.py:move(board)' --samples 2")
        .proves_nothing(source);
}

#[test]
#[ignore = "needs Python"]
fn a_choice_by_the_order_of_a_set_is_tried_with_other_hash_seeds() {
    for moods in [
        "moods = {'calm', 'rash'}",
        "moods = set(); moods.add('calm'); moods.add('rash')",
        "moods = set(); moods.update(['calm', 'rash'])",
        "moods = {'calm': 0, 'rash': 0}.keys() - []",
        "moods = next(map(set, [['calm', 'rash']]))",
        "moods = sorted(['calm', 'rash'], key=hash)",
    ] {
        for mood in ["calm", "rash"] {
            let source = format!(
                "def move(board):\n    {moods}\n    return None if 'X' in board and next(iter(moods)) == '{mood}' else good(board)[0]"
            );
            bot(&source).run(&format!("--robot 'game/bot.py:move(board)' {TINY_GAME}")).exits(1);
        }
    }
}

#[test]
#[ignore = "needs Python with NumPy"]
fn numpys_chance_is_noticed_however_it_is_reached() {
    let check = |source: &str| {
        let folder = bot(source);
        folder.write("game/helper.py", "import numpy as num");
        folder.run(&format!("--robot 'game/bot.py:good(board)[0]' {TINY_GAME}"))
    };
    for source in [
        "def rash():\n    import numpy as num\n    return num.random.rand() < 1e-9",
        "from helper import num\ndef rash(): return num.random.rand() < 1e-9",
        "from numpy import (\n    zeros,\n    random,\n)",
        "from numpy import zeros, \\\n    random",
        "from numpy import *",
        "import numpy\nMOOD = getattr(numpy, 'random').rand()",
    ] {
        check(source).proves_nothing(source).says("NumPy's random numbers");
    }
    check("from numpy import zeros\nimport random\ndef unused(): return random.random()").exits(0);
}

#[test]
#[ignore = "needs Python with NumPy"]
fn numpys_draws_differ_from_game_to_game() {
    for generator in ["numpy.random", "numpy.random.default_rng()"] {
        let choice = "dice.choice(free(board)) if board.count('.') == 8 else good(board)[0]";
        bot(&format!("import numpy\ndice = {generator}\ndef move(board): return {choice}"))
            .run("--robot 'game/bot.py:move(board)' --first user --samples 2 --time-limit 15")
            .exits(1)
            .says("it loses");
    }
}
