//! Ordinary files, loaded unedited.

use super::{PRELUDE, bot, check, check_beside};
use crate::harness::{Folder, select};

#[test]
#[ignore = "needs Python"]
fn a_whole_game_loads_unedited() {
    let folder = bot("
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
    folder.write(
        "game/helpers.py",
        "def flatten(grid): return ''.join(mark or '.' for row in grid for mark in row)",
    );
    let tallies = ["spoiling", "state = cells; from_global()"].map(|expression| {
        folder
            .run(&format!("--robot 'game/bot.py:{expression}'"))
            .exits(0)
            .says("skipped as part of its game loop");
        folder.tallies()
    });
    assert_eq!(tallies[0], tallies[1]);
    assert!(!folder.path("game/__pycache__").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_functions_faults_are_findings() {
    let folder = bot("
def move(board):
    if board == 'X........': return [][0]
    if board == '.X.......': return 9
    if board == '..X......': return None
    while board == '...X.....': pass
    return good(board)[0]");
    folder
        .run("--robot 'game/bot.py:move(board)' --timeout 2")
        .exits(1)
        .says("bot.py, line 8")
        .says("IndexError");
    assert_eq!(
        select(&folder.report("forfeits"), "cause"),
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
    let folder = Folder::with("bot.py", "");
    folder.write("bot.js", "");
    folder
        .run("--robot bot.py:move --python ./none")
        .refuses("`./none` could not be started")
        .remarks("TTT_PYTHON");
    folder.run("--robot bot.js:move --node ./none").refuses("install Node.js");
}

#[test]
#[ignore = "needs Python"]
fn ordinary_ways_to_write_a_bot_are_proved() {
    for (source, expression) in [
        (
            "import asyncio\nasync def move(board):\n    await asyncio.sleep(60)\n    return good(board)[0]",
            "move(board)",
        ),
        ("import time\ndef move(board): return time.sleep(60) or good(board)[0]", "move(board)"),
        ("def move(board): return {'index': good(board)[0], 'score': 0}", "move(board)"),
        ("def move(board): return dict(zip(['row', 'col'], divmod(good(board)[0], 3)))", "move(board)"),
        ("def move(board): return 0, good(board)[0]", "score, cell = move(board); cell"),
        ("import sys\nname = sys.stdin.buffer.readline()", "good(board)[0]"),
    ] {
        check(source, expression).exits(0);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_global_may_have_the_name_of_a_given_value() {
    let source = "
board = [' '] * 9
def move(): return good(''.join(board).replace(' ', '.'))[0]
def play(mark):
    global board
    board = [*board[:move()], mark, *board[move() + 1:]]";
    for expression in
        ["board = cells; move()", "board[:] = cells; move()", "board = cells; play(mark); board"]
    {
        check(source, expression).exits(0);
    }
}

#[test]
#[ignore = "needs Python"]
fn imports_are_found_from_the_projects_root() {
    let files = [
        ("rules/pick.py", "def first(cells): return cells[0]"),
        ("game/near.py", "from rules.pick import first"),
    ];
    for import in ["from rules.pick import first", "from .near import first"] {
        check_beside(&files, import, "first(good(board))").exits(0);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_file_in_utf_16_loads() {
    let folder = bot("");
    let text = format!("\u{feff}{PRELUDE}").replace('\n', "\r\n");
    folder.write("game/bot.py", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.run("--robot 'game/bot.py:good(board)[0]'").exits(0);
}

#[test]
#[ignore = "needs Python"]
fn a_window_can_be_written_to_but_not_read() {
    let source = "
from tkinter import *
from tkinter import messagebox
class App(Tk):
    def __init__(self):
        super().__init__()
        self.geometry(f'+{int(self.winfo_screenwidth() / 2)}+0')
        self.buttons = [Button(self, text='') for _ in range(9)]
app, level = App(), StringVar(value='hard')
def move(board):
    cell = good(board)[0]
    app.buttons[cell]['text'] = 'O'
    app.buttons[cell].config(state=DISABLED)
    messagebox.showinfo('Your turn')
    return cell
def by_level(board): return move(board) if level.get() == 'hard' else free(board)[0]
app.mainloop()";
    check(source, "move(board)").exits(0);
    check(source, "by_level(board)").refuses("reading `StringVar().get()` from a window");
}

#[test]
#[ignore = "needs Python"]
fn a_game_loop_leaves_no_trace_in_the_bot() {
    let source = "
turns = 0
def move(board):
    global turns
    turns += 1
    return good(board)[0] if turns == (9 - board.count('.')) // 2 + 1 else None
while True:
    print(move('.........'))
    input('Your move? ')";
    check(source, "move(board)").exits(0);
}

#[test]
#[ignore = "needs Python with pygame"]
fn a_pygame_loop_is_skipped() {
    let source = "
import pygame
pygame.init()
screen, clock, font = pygame.display.set_mode((90, 90)), pygame.time.Clock(), pygame.font.Font(None, 20)
def move(board):
    pygame.draw.rect(screen, (0, 0, 0), pygame.Rect(0, 0, 30, 30))
    pygame.time.wait(60_000)
    return good(board)[0]
while True:
    for event in pygame.event.get(): pass
    pygame.display.flip()
pygame.quit()";
    check(source, "move(board)").exits(0).says("skipped as part of its game loop");
}
