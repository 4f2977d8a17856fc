//! Bots that remember.

use super::{bot, check};

/// Moving second, it notes the user's first cell, and forfeits if the second is lower. It opens in the centre, or
/// else in cell 1, so 31 of the 63 pairs forfeit. Merged games or a stale memory would give another count.
const GRUDGE: &str = "
def move(board):
    theirs = [cell for cell in range(9) if board[cell] == 'X']
    if len(theirs) == 1:
        note(theirs[0])
        return 0 if theirs == [4] else 4
    return None if len(theirs) == 2 and recall() != theirs[0] else free(board)[0]";

/// `setup` makes a place, `note` adds `cell` to it, and `recall` reads the sum.
fn assert_remembers((setup, note, recall): (&str, &str, &str)) {
    let folder = bot(&format!("{setup}\ndef note(cell): {note}\ndef recall(): return {recall}{GRUDGE}"));
    folder.write("game/neighbour.py", "total = 0");
    folder.run("--robot 'game/bot.py:move(board)' --first user").exits(1).never_says("not a proof");
    assert_eq!(folder.report("summary")[0]["forfeits"], "31", "{setup}");
}

#[test]
#[ignore = "needs Python"]
fn memory_is_seen_wherever_it_is_kept() {
    let places = [
        ("total = 0", "global total; total += cell", "total"),
        ("import neighbour", "neighbour.total += cell", "neighbour.total"),
        ("seen = {}", "seen[str(cell)] = True", "sum(map(int, seen))"),
        ("seen = set()", "seen.add(cell)", "sum(seen)"),
        ("class Bot: total = 0", "Bot.total += cell", "Bot.total"),
        ("class Bot:\n    __slots__ = 'total'\nbot = Bot(); bot.total = 0", "bot.total += cell", "bot.total"),
        (
            "class Bot:\n    total = 0\n    def __getstate__(self): return {}\nbot = Bot()",
            "bot.total += cell",
            "bot.total",
        ),
        ("def seen(cells=[]): return cells", "seen().append(cell)", "sum(seen())"),
        ("def holder(): pass\nholder.total = 0", "holder.total += cell", "holder.total"),
        (
            "def adder(total=0):\n    def add(cell):\n        nonlocal total; total += cell; return total\n    return add\nadd = adder()",
            "add(cell)",
            "add(0)",
        ),
        ("import itertools\ncount = itertools.count()", "[next(count) for _ in range(cell)]", "next(count)"),
        ("count = iter(range(99))", "[next(count) for _ in range(cell)]", "next(count)"),
        ("count = (n for n in range(99))", "[next(count) for _ in range(cell)]", "next(count)"),
        ("import collections\nseen = collections.deque()", "seen.append(cell)", "sum(seen)"),
        ("total = bytearray(1)", "total[0] += cell", "total[0]"),
        ("import builtins", "builtins.total = getattr(builtins, 'total', 0) + cell", "total"),
        ("import math", "vars(math).setdefault('seen', []).append(cell)", "sum(math.seen)"),
        (
            "import functools\n@functools.lru_cache(None)\ndef seen(): return []",
            "seen().append(cell)",
            "sum(seen())",
        ),
        (
            "import functools\nlast = 0\n@functools.lru_cache(None)\ndef first(): return last",
            "global last; last = cell; first(); last = 0",
            "first()",
        ),
    ];
    places.into_iter().for_each(assert_remembers);
}

#[test]
#[ignore = "needs Python with NumPy"]
fn memory_is_seen_in_an_array() {
    assert_remembers(("import numpy\ntotals = numpy.zeros((2, 2))", "totals[1, 0] += cell", "totals.sum()"));
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_caches_counts_and_logs_keeps_its_proof() {
    let source = "
import dataclasses, enum, functools, logging, re
log, pattern, calls = logging.getLogger('bot'), re.compile('[XO]'), 0
Side = enum.Enum('Side', 'X O')
@dataclasses.dataclass
class Choice: index: int
@functools.lru_cache(None)
def options(board): return list(good(board))
def move(board):
    global calls
    calls += 1
    log.warning('thinking')
    return Choice(options(board)[0])";
    check(source, "move(board)").exits(0);
}

/// It counts its turns inside the interpreter, and forfeits if the count disagrees with the board.
#[test]
#[ignore = "needs Python"]
fn a_memory_that_no_digest_shows_brings_no_false_loss() {
    let folder = bot("
import sys
START = sys.getrecursionlimit()
def move(board):
    sys.setrecursionlimit(sys.getrecursionlimit() + 1)
    return free(board)[0] if sys.getrecursionlimit() - START == board.count('X') + 1 else None");
    folder.run("--robot 'game/bot.py:move(board)' --size 3x2 --k 3 --first robot --baseline none").exits(0);
    assert_eq!(folder.report("summary")[0]["forfeits"], "0");
}
