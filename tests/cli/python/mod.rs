//! Functions in Python files. `TTT_PYTHON` chooses the interpreter.

mod chance;
mod loading;
mod memory;

use crate::harness::{Folder, Run};

/// Gives each bot `MOVES`, the recorded moves of one that never loses, and `free`.
const PRELUDE: &str = "
import csv
MOVES = {row['board']: [int(cell) - 1 for cell in row['moves'].split()] for row in csv.DictReader(open('slow-to-win.csv'))}
def free(board): return [cell for cell in range(len(board)) if board[cell] == '.']
def good(board): return MOVES.get(board, free(board))
";

fn bot(source: &str) -> Folder {
    let folder = Folder::with_copy("tests/data/bots", "game");
    folder.write("game/bot.py", format!("{PRELUDE}{source}"));
    folder
}

fn check(source: &str, expression: &str) -> Run {
    check_beside(&[], source, expression)
}

/// Checks a bot with more files, each a path and its text, around it.
fn check_beside(files: &[(&str, &str)], source: &str, expression: &str) -> Run {
    let folder = bot(source);
    for (file, text) in files {
        folder.write(file, text);
    }
    folder.run(&format!("--robot 'game/bot.py:{expression}' --baseline none --threads 2"))
}
