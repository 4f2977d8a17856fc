//! Checks an existing function over a plain array, without changing it.
//!
//! cargo run --example wrap_array --no-default-features

use ttt_analyze::{Cell, CellSet, Decision, Mark, Memory, Position, Robot, Shape, Side, TooLarge, analyze};

/// The bot: 1 is its own mark, -1 the user's and 0 an empty cell. It takes the first cell that is free.
fn best_move(board: [[i8; 3]; 3]) -> (usize, usize) {
    let cells = [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2), (0, 1), (1, 0), (1, 2), (2, 1)];
    cells.into_iter().find(|&(row, column)| board[row][column] == 0).unwrap_or_default()
}

struct Wrapped;

impl Robot for Wrapped {
    fn decide(&self, position: Position, _: Memory) -> Decision {
        let (shape, mut board) = (position.shape(), [[0; 3]; 3]);
        for mark in [Mark::X, Mark::O] {
            for cell in position.cells_of(mark) {
                board[cell.row(shape)][cell.column(shape)] = if mark == position.turn() { 1 } else { -1 };
            }
        }
        let (row, column) = best_move(board);
        // A move off the board is no cell, and so a forfeit.
        Decision::any_of(CellSet::from_iter(Cell::from_row_column(shape, row, column)))
    }
}

fn main() -> Result<(), TooLarge> {
    for first in [Side::Robot, Side::User] {
        let analysis = analyze(&Wrapped, Shape::classic(), first)?;
        let moves =
            Vec::from_iter(analysis.shortest_loss().into_iter().flatten().map(|cell| cell.to_string()));
        println!("When the {first} starts: {} {}", analysis.verdict(), moves.join(" "));
    }
    Ok(())
}
