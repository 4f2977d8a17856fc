//! Following one game on a board: whose each cell is, from what has changed since the last turn.

use std::array;
use std::sync::Arc;

use super::board::{Board, Content};
use super::looks::{Ink, Layer, Looks, cells, odd_one, only};
use super::surface::Progress;
use crate::driver::app::Frame;
use crate::game::{Cell, CellSet, Shape};

/// The board at one moment.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) board: Arc<Board>,
    inks: [Ink; 9],
    users: CellSet,
    bots: CellSet,
    /// Once a mark has told it.
    users_symbol: Option<usize>,
    /// Whether the last click left the user's usual mark, and no move can hide in what else has changed.
    pub(super) is_legible: bool,
}

impl Reading {
    /// Before the user's first move, when any mark is the bot's.
    pub(super) fn opening(board: &Arc<Board>, looks: &Looks) -> Self {
        let inks = Ink::of(looks, board.layer);
        let content = |cell: Cell| board.content(cell, &inks[cell.index()]);
        let odd =
            odd_one(&inks, cells()).filter(|&cell| !board.is_exact && content(cell) == Content::Strange);
        let bots =
            cells().filter(|cell| matches!(content(cell), Content::Mark(_))).or(odd.into_iter().collect());
        let users_symbol = only(bots).and_then(|cell| content(cell).symbol()).map(|symbol| 1 - symbol);
        Self { board: Arc::clone(board), inks, users: CellSet::EMPTY, bots, users_symbol, is_legible: true }
    }

    pub(super) fn frame(&self) -> Frame {
        Frame(if self.users_symbol == Some(1) { [self.bots, self.users] } else { [self.users, self.bots] })
    }

    pub(super) fn marks(&self) -> CellSet {
        self.users | self.bots
    }

    fn is_finished(&self) -> bool {
        self.marks() == cells()
            || [self.users, self.bots].iter().any(|&own| Shape::classic().lines().has_line(own))
    }

    /// Whether a cell shows something that is no known mark.
    pub(super) fn has_strange_cells(&self) -> bool {
        cells().iter().any(|cell| self.board.content(cell, &self.inks[cell.index()]) == Content::Strange)
    }

    /// What `looks` show, some time after a click on `clicked`.
    fn next(&self, clicked: Cell, looks: &Looks) -> Self {
        let inks = Ink::of(looks, self.board.layer);
        let contents = Contents(array::from_fn(|index| self.content(Cell::at(index), &inks[index])));
        let shown = cells() - contents.showing(Content::Blank);
        let fresh = shown - self.marks() - clicked;
        let strange = fresh & contents.showing(Content::Strange);

        // Words that are painted across a canvas can pass for marks.
        let is_blotted = (fresh - strange).filter(|cell| inks[cell.index()].has_pixels()).has_several();
        let moves = (fresh - strange).filter(|_| !is_blotted);
        let users_symbol = (self.users_symbol.or(contents.symbol(clicked)))
            .or_else(|| Some(1 - contents.symbol(only(moves)?)?));
        let [like_users, like_bots] = contents.like(users_symbol);
        let guess = self.move_among(strange, clicked, &inks).filter(|_| !is_blotted);
        let answers = (moves - like_users).or(guess.into_iter().collect());

        let is_dimmed =
            strange.filter(|cell| inks[cell.index()].is_like(&inks[clicked.index()])).has_several();
        let users = (self.users | CellSet::only_if(clicked, !is_dimmed) | (moves & like_users)) & shown;
        let bots = (self.bots | answers) & shown;
        // A mark that is made out roughly is only taken to have changed hands where nothing else has happened.
        let won = (users & like_bots).filter(|_| self.board.is_exact || fresh.is_empty());
        let lost = (bots & like_users).filter(|_| self.board.is_exact);
        let bots = (bots | won) - lost;

        let is_usual = !contents.showing(Content::Strange).contains(clicked);
        let is_legible = is_usual && !is_blotted && (strange.is_empty() || !answers.is_empty());
        Self {
            board: Arc::clone(&self.board),
            inks,
            users: (users | lost) - bots,
            bots,
            users_symbol,
            is_legible,
        }
    }

    /// A free cell may have other looks than when the board was learnt.
    fn content(&self, cell: Cell, ink: &Ink) -> Content {
        let free = cells() - self.marks();
        let is_unchanged = free.contains(cell) && ink.without(&self.inks[cell.index()]).is_empty();
        let is_like_the_free = free.iter().any(|other| self.inks[other.index()] == *ink);
        if is_unchanged || is_like_the_free { Content::Blank } else { self.board.content(cell, ink) }
    }

    /// Which of the free cells with a `strange` look holds a mark. The others may be dimmed, or written over.
    fn move_among(&self, strange: CellSet, clicked: Cell, inks: &[Ink; 9]) -> Option<Cell> {
        let is_like_the_bots =
            |cell: Cell| self.bots.iter().any(|own| inks[own.index()].is_like(&inks[cell.index()]));
        let free = cells() - self.marks() - clicked;
        let guess = match only(strange) {
            _ if self.board.is_exact => None,
            Some(cell) => Some(cell).filter(|_| free.has_several() || self.board.layer == Layer::Shape),
            None => odd_one(inks, strange).filter(|_| strange == free),
        };
        only(strange.filter(is_like_the_bots)).or(guess)
    }
}

/// That of each cell.
struct Contents([Content; 9]);

impl Contents {
    fn showing(&self, content: Content) -> CellSet {
        cells().filter(|cell| self.0[cell.index()] == content)
    }

    fn symbol(&self, cell: Cell) -> Option<usize> {
        self.0[cell.index()].symbol()
    }

    /// The cells with that `symbol`, and those with the other.
    fn like(&self, symbol: Option<usize>) -> [CellSet; 2] {
        symbol
            .map_or([CellSet::EMPTY; 2], |own| [own, 1 - own].map(|it| self.showing(Content::Mark(Some(it)))))
    }
}

impl Content {
    fn symbol(self) -> Option<usize> {
        if let Self::Mark(symbol) = self { symbol } else { None }
    }
}

/// One click on a cell, and all that was seen after it.
#[derive(Clone)]
pub(super) struct Click {
    before: Reading,
    cell: Cell,
    pub(super) latest: Reading,
    /// Each board that was shown.
    pub(super) frames: Vec<Frame>,
    pub(super) progress: Progress,
    /// Whether its cell took a mark.
    pub(super) has_registered: bool,
    seen: usize,
}

impl Click {
    pub(super) fn new(before: Reading, cell: Cell, frames: &[Looks]) -> Self {
        let is_last = Reading { users: before.users | cell, ..before.clone() }.is_finished();
        let progress = Progress { ended_after: is_last.then_some(0), ..Progress::default() };
        let latest = before.clone();
        let mut turn =
            Self { before, cell, latest, frames: Vec::new(), progress, has_registered: false, seen: 0 };
        turn.see(frames);
        turn
    }

    pub(super) fn see(&mut self, frames: &[Looks]) {
        for looks in frames {
            self.seen += 1;
            self.enter(self.before.next(self.cell, looks));
        }
    }

    fn enter(&mut self, reading: Reading) {
        let Self { before, cell, progress, .. } = self;
        // What a finished board gains is decoration.
        if progress.answered_after.is_some() && self.latest.is_finished() && reading.is_finished() {
            return;
        }
        let is_cleared = reading.marks().len() + 1 < before.marks().len();
        self.has_registered |= reading.marks().contains(*cell) || is_cleared;
        progress.is_noticed |= reading.marks() != before.marks();
        if is_cleared || !(reading.bots - before.bots).is_empty() {
            progress.answered_after.get_or_insert(self.seen);
        } else if reading.marks() == before.marks() | *cell
            && reading.is_legible
            && progress.ended_after.is_none()
        {
            // A mark that is gone again, from a board that is otherwise whole, was only a show of thinking.
            progress.answered_after = None;
        }
        if is_cleared || reading.is_finished() {
            progress.ended_after.get_or_insert(self.seen);
        }
        if self.frames.last() != Some(&reading.frame()) {
            self.frames.push(reading.frame());
        }
        self.latest = reading;
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::Round;
    use super::super::geometry::Area;
    use super::super::looks::written;
    use super::*;

    /// From a game whose first click is on the middle cell.
    fn board(layer: Layer, [before, after, later]: [&str; 3]) -> Arc<Board> {
        let grid = array::from_fn(|index| Area(index.to_string(), None));
        let round = Round { before: &written(before), cell: Cell::at(4), after: &written(after) };
        let mut board = Board::learn(&grid, layer, round, Some(&written(later))).unwrap();
        board.suspect().into_iter().for_each(|cell| board.clear(cell));
        Arc::new(board)
    }

    /// The owners after some clicks, with a `?` if the last turn is illegible.
    fn owners(board: &Arc<Board>, opening: &str, turns: &[(usize, &str)]) -> String {
        let play = |before, &(cell, looks): &(usize, &str)| {
            Click::new(before, Cell::at(cell), &[written(looks)]).latest
        };
        let Reading { users, bots, is_legible, .. } =
            turns.iter().fold(Reading::opening(board, &written(opening)), play);
        let owner = |cell| {
            if users.contains(cell) {
                'u'
            } else if bots.contains(cell) {
                'b'
            } else {
                '.'
            }
        };
        cells().iter().map(owner).chain((!is_legible).then_some('?')).collect()
    }

    #[test]
    fn drawn_marks_are_read_past_a_cursor_an_opening_move_and_each_other() {
        let board = board(
            Layer::Shape,
            ["-o^ - - - - - - - -", "-o - -o^ - -/\\ - - - -", "-o -/\\ -o - -/\\ - - -o^ -"],
        );
        let opening = "- - -o^ - - - - - -";
        assert_eq!(owners(&board, opening, &[]), "..b......");
        assert_eq!(owners(&board, opening, &[(4, "-o^ - -o - -/\\ - - - -")]), "b.b.u....");
        assert_eq!(owners(&board, opening, &[(4, "- - -o - -/\\o - - - -")]), "..b.b....");
        assert_eq!(owners(&board, opening, &[(4, "-! - -o - -/\\ - - - -")]), "..b.u....?");
    }

    #[test]
    fn the_user_may_have_either_symbol() {
        let blank = "- - - - - - - - -";
        let board = board(Layer::Shape, [blank, "-o - - - -x - - - -", "-o -x -o - -x - - - -"]);
        let turn = Click::new(
            Reading::opening(&board, &written(blank)),
            Cell::at(0),
            &[written("-o - - - -x - - - -")],
        );
        assert_eq!(turn.frames, [Frame([Cell::at(4).into(), Cell::at(0).into()])]);
        assert_eq!(turn.progress.answered_after, Some(1));
    }

    #[test]
    fn paint_is_read_while_the_free_cells_are_dimmed_or_a_mark_is_new() {
        let blank = "0 0 0 0 0 0 0 0 0";
        let board = board(Layer::Paint, [blank, "2 9 9 9 1 9 9 9 9", "2 1 2 9 1 9 9 9 9"]);
        assert_eq!(owners(&board, blank, &[(0, "1 8 8 8 8 8 8 8 8")]), "u........?");
        assert_eq!(owners(&board, blank, &[(0, "1 8 8 8 2 8 8 8 8"), (1, "1 1 3 8 2 8 8 8 8")]), "uub.b....");
    }

    #[test]
    fn marks_that_look_alike_are_told_apart_by_who_made_them() {
        let blank = "- - - - - - - - -";
        let board = board(Layer::Shape, [blank, "-* - - - -* - - - -", "-* -* -* - -* - - - -"]);
        assert_eq!(
            owners(&board, blank, &[(0, "-* - - - -* - - - -"), (8, "-* -* - - -* - - - -*")]),
            "ub..b...u"
        );
    }
}
