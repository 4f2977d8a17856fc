//! Reading the marks on a board, by what the first moves were seen to add to their cells.

use std::array;

use super::place::Grid;
use super::surface::{Figure, Looks};
use crate::driver::app::Frame;
use crate::game::{Cell, CellSet, Mark};

/// How much of a figure is read.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Shape,
    /// Its colour too, which also changes for other reasons than a move.
    Paint,
}

/// Figures as far as they are read, from the bottom up. One may be there twice.
#[derive(Clone, Default, PartialEq)]
struct Ink(Vec<Figure>);

impl Ink {
    fn of(figures: &[Figure], layer: Layer) -> Self {
        let read = |Figure(shape, colour): &Figure| match layer {
            Layer::Shape => Figure(shape.clone(), String::new()),
            Layer::Paint => Figure(shape.clone(), colour.clone()),
        };
        Self(figures.iter().map(read).collect())
    }

    fn without(mut self, other: &Self) -> Self {
        for figure in &other.0 {
            if let Some(place) = self.0.iter().position(|own| own == figure) {
                self.0.remove(place);
            }
        }
        self
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How far up the topmost figure of `mark` lies, if all of them are there.
    fn height_of(&self, mark: &Self) -> Option<usize> {
        let is_whole = mark.clone().without(self).is_empty();
        self.0.iter().rposition(|figure| mark.0.contains(figure)).filter(|_| is_whole)
    }

    /// Keeps only what `other` has too, unless that is nothing.
    fn narrow(&mut self, other: &Self) {
        let common = self.clone().without(&self.clone().without(other));
        if !common.is_empty() {
            *self = common;
        }
    }
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) grid: Grid,
    layer: Layer,
    blanks: [Ink; 9],
    /// What every cell with each of the two symbols shows.
    marks: [Ink; 2],
}

/// A frame, and whether all that its other cells show is known to be no mark.
pub(super) struct Reading {
    pub(super) frame: Frame,
    pub(super) is_legible: bool,
}

/// The cells that show something `after` that they did not `before`.
pub(super) fn inked(before: &Looks, after: &Looks, layer: Layer) -> CellSet {
    let has_gained = |&index: &usize| !gain(before, after, index, layer).is_empty();
    (0..9).filter(has_gained).map(Cell::at).collect()
}

fn gain(before: &Looks, after: &Looks, index: usize, layer: Layer) -> Ink {
    Ink::of(&after[index], layer).without(&Ink::of(&before[index], layer))
}

impl Board {
    /// From the looks `before` the user's first click, on `cell`, and `after` the bot's answer.
    pub(super) fn guess(
        grid: &Grid,
        layer: Layer,
        before: &Looks,
        cell: Cell,
        after: &Looks,
    ) -> Option<Self> {
        let inked = inked(before, after, layer);
        let answer = (inked - cell).iter().next().filter(|_| inked.len() == 2 && inked.contains(cell))?;
        let blanks = array::from_fn(|index| Ink::of(&before[index], layer));
        let marks = [cell, answer].map(|cell| gain(before, after, cell.index(), layer));
        Some(Self { grid: grid.clone(), layer, blanks, marks })
    }

    /// Leaves out of the marks what only went with the latest move, as a cursor or a highlight does. `later` is
    /// from after the next. `None` if the two cannot be told apart.
    pub(super) fn refined(mut self, first: &Looks, later: Option<&Looks>) -> Option<Self> {
        for index in 0..9 {
            let (was, is) = (self.ink(first, index), later.map(|looks| self.ink(looks, index)));
            for mark in self.marks.iter_mut().filter(|mark| **mark == was) {
                mark.narrow(&is.clone().unwrap_or_default());
            }
        }
        // A bot that started had a mark on the board already.
        let bots = &self.marks[1];
        if let [taken] =
            &mut Vec::from_iter(self.blanks.iter_mut().filter(|it| it.height_of(bots).is_some()))[..]
        {
            **taken = taken.clone().without(bots);
        }
        let are_one = self.marks[0].height_of(bots).is_some() && bots.height_of(&self.marks[0]).is_some();
        (!are_one).then_some(self)
    }

    /// The letter of a symbol that is the text X or O.
    pub(super) fn letter(&self, symbol: usize) -> Option<Mark> {
        let [Figure(shape, _)] = &self.marks[symbol].0[..] else { return None };
        [Mark::X, Mark::O]
            .into_iter()
            .find(|mark| shape.eq_ignore_ascii_case(&format!("text {}", mark.letter())))
    }

    fn ink(&self, looks: &Looks, index: usize) -> Ink {
        Ink::of(&looks[index], self.layer).without(&self.blanks[index])
    }

    pub(super) fn read(&self, looks: &Looks) -> Reading {
        let mut reading = Reading { frame: Frame::default(), is_legible: true };
        for index in 0..9 {
            let ink = self.ink(looks, index);
            // One mark may be drawn over the other, or be a part of it.
            let claims = (0..2).filter_map(|symbol| {
                let (mark, rival) = (&self.marks[symbol], &self.marks[1 - symbol]);
                Some((mark.height_of(rival).is_some(), ink.height_of(mark)?, symbol))
            });
            match claims.max() {
                Some((.., symbol)) => reading.frame.0[symbol] |= Cell::at(index),
                None => reading.is_legible &= ink.is_empty(),
            }
        }
        reading
    }
}

#[cfg(test)]
mod tests {
    use super::super::place::Area;
    use super::*;

    /// A word for each cell, with a letter for each figure.
    fn looks(text: &str) -> Looks {
        let cells = Vec::from_iter(text.split(' '));
        array::from_fn(|index| cells[index].chars().map(|it| Figure(it.into(), String::new())).collect())
    }

    #[test]
    fn marks_are_read_past_a_cursor_an_opening_move_and_each_other() {
        let grid = array::from_fn(|index| Area(index.to_string(), None));
        let first = looks("-o - -o^ - -/\\ - - - -");
        let board = Board::guess(&grid, Layer::Shape, &looks("-o^ - - - - - - - -"), Cell::at(4), &first);
        let board = board.unwrap().refined(&first, Some(&looks("-o -/\\ -o - -/\\ - - -o^ -"))).unwrap();

        let Reading { frame, is_legible } = board.read(&looks("-o - -/\\o - -o/\\ - - - -"));
        let cells = |indices: &[usize]| indices.iter().map(|&index| Cell::at(index)).collect();
        assert_eq!((frame, is_legible), (Frame([cells(&[4]), cells(&[0, 2])]), true));
        assert!(!board.read(&looks("-o - - - -/ - - - -")).is_legible);
    }
}
