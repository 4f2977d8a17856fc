//! Small drawings of boards.

use super::grid::{beside, widest};
use super::{BAD, FAINT, Names, STRONG, WIDTH, paint};
use crate::game::{Cell, CellSet, Mark, Position, Route, Shape, Side};

/// A board, with brackets around the `marked` cells.
pub(super) fn board(position: Position, marked: CellSet) -> Vec<String> {
    draw(position, marked, STRONG, Mark::letter)
}

fn draw(
    position: Position,
    marked: CellSet,
    style: anstyle::Style,
    letter: impl Fn(Mark) -> char,
) -> Vec<String> {
    let cell = |cell: Cell| match (position.mark_at(cell).map_or('.', &letter), marked.contains(cell)) {
        (symbol, true) => paint(style, format!("[{symbol}]")),
        ('.', false) => paint(FAINT, " . "),
        (letter, false) => format!(" {letter} "),
    };
    position.shape().size().rows().map(|row| row.iter().map(cell).collect()).collect()
}

/// A game as a board a move. `blunder` is the number of moves before the one that threw it.
pub(super) fn replay(
    shape: Shape,
    route: Route,
    first: Side,
    blunder: Option<usize>,
    names: Names,
) -> Vec<String> {
    let frame = |(position, cell): (Position, Cell)| {
        let player = if position.turn() == Mark::X { first } else { first.other() };
        let throws = blunder == Some(position.marks());
        let mut lines = vec![format!(" {} {}", player.noun(), names.spaced([cell]))];
        lines.extend(draw(position.after(cell), cell.into(), if throws { BAD } else { STRONG }, |mark| {
            names.mark(mark).letter()
        }));
        lines.extend(throws.then(|| paint(BAD, " ^ throws")));
        lines
    };
    gallery(&route.moves(shape).map(frame).collect::<Vec<_>>())
}

/// Drawings side by side, in as many rows as the screen's width calls for.
pub(super) fn gallery(drawings: &[Vec<String>]) -> Vec<String> {
    const GAP: usize = 2;
    let width = drawings.iter().map(|drawing| widest(drawing)).max().unwrap_or(0) + GAP;
    let rows: Vec<Vec<String>> =
        drawings.chunks((WIDTH / width).max(1)).map(|row| beside(row, GAP)).collect();
    rows.join(&String::new()).into_iter().map(|line| format!(" {line}")).collect()
}

/// A board with a few lines of text to its right.
pub(super) fn captioned(position: Position, caption: Vec<String>, names: Names) -> Vec<String> {
    let drawing = draw(position, CellSet::EMPTY, STRONG, |mark| names.mark(mark).letter());
    let lines = beside(&[drawing, caption], 3);
    lines.into_iter().map(|line| format!(" {line}")).collect()
}
