//! From the text of each cell to a position: which are empty, and who moved first.

use super::Paste;
use crate::game::encoding::{Numbering, is_blank, likeness_to_a_nought};
use crate::game::{CellSet, Mark, Position, Shape};
use crate::text::{excerpt, listed};

/// Each way to tell the empty cells is tried. Only one position may come of those that make a legal board.
pub(super) fn read(shape: Shape, cells: &[String], turn: Option<Mark>) -> Result<Paste, String> {
    let all = shape.size().cells();
    let plainly_blank = all.filter(|cell| is_blank(&cells[cell.index()]));
    let numbered = Numbering::ALL.map(|numbering| {
        all.filter(|cell| {
            cells[cell.index()] == numbering.number(cell.index(), shape.width(), shape.height()).to_string()
        })
    });
    let zeros = all.filter(|cell| cells[cell.index()] == "0");
    // Cells show their own numbers only if no other number is left, but for a 0 that stands for O.
    let digits = all.filter(|cell| cells[cell.index()].parse::<u8>().is_ok()) - zeros;
    let numbered = numbered.into_iter().filter(|&own| !(own - zeros).is_empty() && (digits - own).is_empty());
    let others = [zeros]
        .into_iter()
        .filter(|_| !zeros.is_empty())
        .chain(numbered)
        .filter(|_| plainly_blank.is_empty());

    let readings =
        Vec::from_iter(others.chain([plainly_blank]).map(|blank| position(shape, cells, all - blank, turn)));
    let mut legal = readings.iter().flatten();
    if let Some(first) = legal.next()
        && let Some(other) = legal.find(|other| other.position != first.position)
    {
        return Err(format!(
            "it could be {} or {}; write X, O, and . for an empty cell",
            first.position, other.position
        ));
    }
    let likeliest = readings.iter().position(Result::is_ok).unwrap_or(0);
    readings.into_iter().nth(likeliest).unwrap_or_else(|| Err("it has no cells".to_owned()))
}

fn position(shape: Shape, cells: &[String], marked: CellSet, turn: Option<Mark>) -> Result<Paste, String> {
    let symbols = symbols(cells, marked)?;
    let cells_of = |symbol: &String| marked.filter(|cell| cells[cell.index()].eq_ignore_ascii_case(symbol));
    let [crosses, noughts] = symbols.each_ref().map(cells_of);
    if crosses.len().abs_diff(noughts.len()) > 1 {
        let [cross, nought] = &symbols;
        return Err(format!(
            "it has {} {cross} and {} {nought}, but the players take turns",
            crosses.len(),
            noughts.len()
        ));
    }
    let with_first = |first: Mark| {
        let swaps = first == Mark::O;
        let position = if swaps {
            Position::of_cells(shape, noughts, crosses)
        } else {
            Position::of_cells(shape, crosses, noughts)
        };
        let position = position.map_err(|reason| reason.to_string())?;
        let to_move = if swaps { position.turn().other() } else { position.turn() };
        match turn {
            Some(turn) if turn != to_move => {
                Err(format!("it cannot be {turn}'s turn, since {turn} has made more moves"))
            }
            _ => {
                Ok((position, [usize::from(swaps), usize::from(!swaps)].map(|index| symbols[index].clone())))
            }
        }
    };
    let firsts = if noughts.len() > crosses.len() { [Mark::O, Mark::X] } else { [Mark::X, Mark::O] };
    let (position, symbols) =
        with_first(firsts[0]).or_else(|reason| with_first(firsts[1]).or(Err(reason)))?;
    let is_turn_assumed =
        turn.is_none() && crosses.len() == noughts.len() && !position.is_over() && !marked.is_empty();
    Ok(Paste { position, route: None, symbols, is_turn_assumed })
}

/// The mark that is most like an X, and the other. One that is not on the board gets its usual name.
fn symbols(cells: &[String], marked: CellSet) -> Result<[String; 2], String> {
    let mut symbols =
        Vec::from_iter(marked.iter().map(|cell| excerpt(&cells[cell.index()].to_uppercase(), 12)));
    symbols.sort_by_key(|symbol| (likeness_to_a_nought(symbol), symbol.clone()));
    symbols.dedup();
    let usual = |letter: &str| letter.to_owned();
    match &symbols[..] {
        [] => Ok(["X", "O"].map(usual)),
        [only] if likeness_to_a_nought(only) > 0 => Ok([usual("X"), only.clone()]),
        [only] => Ok([only.clone(), usual("O")]),
        [cross, nought] => Ok([cross.clone(), nought.clone()]),
        _ => Err(format!(
            "it has {} different marks, {}; write X, O, and . for an empty cell",
            symbols.len(),
            listed(symbols.iter().take(5).map(|symbol| format!("`{symbol}`")), "and")
        )),
    }
}
