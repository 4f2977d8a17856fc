//! What the cells show to the eye.

use std::array;

use serde::{Deserialize, Serialize};

use crate::game::{Cell, CellSet, Mark};

/// A text, a picture, a stroke or a coat of paint. Equal shapes have equal names wherever they stand.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct Figure {
    /// Mere paint has none.
    shape: String,
    colour: String,
    /// Where a shape is only made out from pixels, how many it has. That differs from cell to cell.
    #[serde(default)]
    pixels: u32,
}

/// What each cell shows at one moment, from the bottom up.
pub(crate) type Looks = [Vec<Figure>; 9];

/// How much of a figure is read.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Layer {
    Shape,
    /// Its colour too, which also changes for other reasons than a move.
    Paint,
}

/// The figures of one cell, as far as they are read. One may be there twice.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Ink(Vec<Figure>);

impl Ink {
    pub(super) fn of(looks: &Looks, layer: Layer) -> [Self; 9] {
        let read = |figure: &Figure| match layer {
            Layer::Shape if figure.shape.is_empty() => None,
            Layer::Shape => Some(Figure { shape: figure.shape.clone(), colour: String::new(), ..*figure }),
            Layer::Paint => Some(figure.clone()),
        };
        looks.each_ref().map(|figures| Self(figures.iter().filter_map(read).collect()))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn has_pixels(&self) -> bool {
        self.0.iter().any(|figure| figure.pixels > 0)
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        let mut rest = self.0.clone();
        for figure in &other.0 {
            if let Some(place) = rest.iter().position(|own| own == figure) {
                rest.remove(place);
            }
        }
        Self(rest)
    }

    /// What it has in common with the same mark in another cell.
    pub(super) fn outline(&self) -> Self {
        Self(self.0.iter().map(|figure| Figure { pixels: 0, ..figure.clone() }).collect())
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.outline() == other.outline()
    }

    /// How far up the topmost figure of the outline `mark` lies, if all of them are there.
    pub(super) fn height_of(&self, mark: &Self) -> Option<usize> {
        let own = self.outline();
        own.0.iter().rposition(|figure| mark.0.contains(figure)).filter(|_| mark.without(&own).is_empty())
    }

    /// Keeps only what `other` has too, unless that is nothing.
    pub(super) fn narrow(&mut self, other: &Self) {
        let common = self.without(&self.without(other));
        if !common.is_empty() {
            *self = common;
        }
    }

    /// The letter, if it is the text X or O.
    pub(super) fn letter(&self) -> Option<Mark> {
        self.0.iter().find_map(|figure| Mark::written_as(figure.shape.strip_prefix("text ")?))
    }
}

pub(super) fn cells() -> CellSet {
    (0..9).map(Cell::at).collect()
}

/// What each cell shows `after` that it did not `before`, apart from what most of them have gained alike.
pub(super) fn gains(before: &Looks, after: &Looks, layer: Layer) -> [Ink; 9] {
    let [before, after] = [before, after].map(|looks| Ink::of(looks, layer));
    let gains: [Ink; 9] = array::from_fn(|index| after[index].without(&before[index]));
    let is_general = |gain: &&Ink| 2 * gains.iter().filter(|other| other == gain).count() > gains.len();
    let general = gains.iter().find(is_general).cloned().unwrap_or_default();
    gains.map(|gain| gain.without(&general))
}

/// The cells that have [`gains`].
pub(super) fn inked(before: &Looks, after: &Looks, layer: Layer) -> CellSet {
    let gains = gains(before, after, layer);
    cells().filter(|cell| !gains[cell.index()].is_empty())
}

/// Those of `cells` that are like none of the others.
pub(super) fn loners(inks: &[Ink; 9], cells: CellSet) -> CellSet {
    cells.filter(|cell| (cells - cell).iter().all(|it| !inks[it.index()].is_like(&inks[cell.index()])))
}

pub(super) fn odd_one(inks: &[Ink; 9], cells: CellSet) -> Option<Cell> {
    only(loners(inks, cells))
}

pub(super) fn only(cells: CellSet) -> Option<Cell> {
    cells.iter().next().filter(|_| cells.len() == 1)
}

/// A word for each cell, with a letter for each figure. A digit is a coat of paint.
#[cfg(test)]
pub(super) fn written(text: &str) -> Looks {
    let figure = |letter: char| match letter {
        '0'..='9' => Figure { shape: String::new(), colour: letter.into(), pixels: 0 },
        _ => Figure { shape: letter.into(), colour: String::new(), pixels: 0 },
    };
    let cells = Vec::from_iter(text.split(' '));
    array::from_fn(|index| cells[index].chars().map(figure).collect())
}
