//! What the drawn boards say of the bot's turn. A game is over by the rules of tic-tac-toe,
//! whatever the program says.

use super::Frame;
use crate::game::{Cell, CellSet, Position};

/// What the latest board of this game shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shown {
    Move(Cell),
    /// The bot's mark where the user's was.
    Overwrite(Cell),
    SeveralMoves(CellSet),
    /// The user's move, and no answer.
    NoMove,
    /// No board that fits.
    Nothing,
}

/// Reads `frames` in `position`, where the bot is to move. Also gives which symbol is the user's.
pub(super) fn shown(position: Position, frames: &[Frame]) -> (Shown, Option<usize>) {
    let readings = frames
        .iter()
        .filter_map(|&frame| (0..2).find_map(|user| Some((read(position, frame, user)?, Some(user)))));
    // A board with an answer outranks a later one without, which may be a new game that looks alike.
    readings.max_by_key(|&(shown, _)| shown != Shown::NoMove).unwrap_or((Shown::Nothing, None))
}

fn read(position: Position, Frame(symbols): Frame, user: usize) -> Option<Shown> {
    let (users, bots) = (symbols[user], symbols[1 - user]);
    let (new, lost) = (bots - position.own(), position.other() - users);
    if !(position.own() - bots).is_empty() || !(users - position.other()).is_empty() {
        return None;
    }
    match (new.iter().next(), new.len()) {
        (None, _) if lost.is_empty() => Some(Shown::NoMove),
        (Some(cell), 1) if lost.is_empty() => Some(Shown::Move(cell)),
        // With one mark on the board, that is only the user's move under the other symbol.
        (Some(cell), 1) if lost == new && position.marks() > 1 => Some(Shown::Overwrite(cell)),
        _ if lost.is_empty() && position.marks() > 0 => Some(Shown::SeveralMoves(new)),
        _ => None,
    }
}

/// Whether the last of `frames` is that of another game than the one in `position`.
pub(super) fn shows_a_new_game(position: Position, frames: &[Frame]) -> bool {
    position.marks() > 2 && frames.last().is_some_and(|frame| frame.marks().len() <= 1)
}

/// Whether nobody could win any more, however badly the other played.
pub(super) fn is_dead(position: Position) -> bool {
    position.winner().is_none() && position.free_cells().iter().all(|cell| is_dead(position.after(cell)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Shape;

    fn frame(text: &str) -> Frame {
        let cells = |symbol| {
            text.char_indices().filter(|&(_, c)| c == symbol).map(|(index, _)| Cell::at(index)).collect()
        };
        Frame([cells('a'), cells('b')])
    }

    fn position(text: &str) -> Position {
        Position::parse(Shape::classic(), text).unwrap()
    }

    #[test]
    fn a_turn_is_read_under_either_symbol() {
        for (frames, expected) in [
            (&["a...b...a", "ab..b...a"][..], Shown::Move(Cell::at(1))),
            (&["ba..a...b", "........."], Shown::Move(Cell::at(1))),
            (&["b...b...a"], Shown::Overwrite(Cell::at(0))),
            (&["abb.b...a"], Shown::SeveralMoves(CellSet::from(Cell::at(1)) | Cell::at(2))),
            (&["a...b...a"], Shown::NoMove),
            (&["a...b....", "........."], Shown::Nothing),
        ] {
            let frames = Vec::from_iter(frames.iter().map(|text| frame(text)));
            assert_eq!(shown(position("X...O...X"), &frames).0, expected, "{frames:?}");
        }
    }

    #[test]
    fn a_game_is_dead_only_if_no_play_makes_a_line() {
        assert_eq!(
            ["XOXXOO.X.", "XOXXOOOX.", "XOXOXO...", "XOX.O.OXX"].map(|text| is_dead(position(text))),
            [false, true, false, false]
        );
    }
}
