//! Places on a screen.

use serde::{Deserialize, Serialize};

/// By how much two measures of one board may differ.
pub(super) const UNEVEN: f64 = 1.7;

pub(super) fn are_within(ratio: f64, one: f64, other: f64) -> bool {
    one.max(other) <= ratio * one.min(other)
}

/// The left, the top, the width and the height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rect(pub(super) [f64; 4]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub(super) fn other(self) -> Self {
        if self == Self::Across { Self::Down } else { Self::Across }
    }
}

impl Rect {
    pub(super) fn start(self, axis: Axis) -> f64 {
        self.0[axis as usize]
    }

    pub(super) fn size(self, axis: Axis) -> f64 {
        self.0[2 + axis as usize]
    }

    pub(super) fn middle(self, axis: Axis) -> f64 {
        self.start(axis) + self.size(axis) / 2.0
    }

    pub(super) fn spans(self, axis: Axis, at: f64) -> bool {
        (self.start(axis)..=self.start(axis) + self.size(axis)).contains(&at)
    }

    /// The cell of this `index`, if it is a board.
    pub(super) fn ninth(self, index: usize) -> Self {
        let [left, top, width, height] = self.0;
        let (column, row) = ((index % 3) as f64, (index / 3) as f64);
        Self(
            [left + column * width / 3.0, top + row * height / 3.0, width / 3.0, height / 3.0]
                .map(f64::round),
        )
    }
}

/// A widget, by the steps that lead to it with a `/` between them, or a part of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Area(pub(super) String, pub(super) Option<Rect>);

impl Area {
    /// Whether a click on `other` lands in it.
    pub(super) fn holds(&self, other: &Self) -> bool {
        let has_middle =
            |(own, other): (Rect, Rect)| Axis::BOTH.iter().all(|&axis| own.spans(axis, other.middle(axis)));
        self.surrounds(other) || self.0 == other.0 && self.1.zip(other.1).is_none_or(has_middle)
    }

    /// Whether it is a part of the widget `pane`, or one inside that.
    pub(super) fn is_within(&self, pane: &str) -> bool {
        self.0 == pane || Self(pane.to_owned(), None).surrounds(self)
    }

    /// Whether it is a whole widget that has that of `other` within it.
    pub(super) fn surrounds(&self, other: &Self) -> bool {
        self.1.is_none() && other.0.strip_prefix(&self.0).is_some_and(|rest| rest.starts_with('/'))
    }
}

/// The cells of a board, row by row.
pub(crate) type Grid = [Area; 9];
