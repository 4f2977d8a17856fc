//! Tiles that stand in a square.

use super::geometry::{Axis, UNEVEN, are_within};
use super::survey::Tile;

/// How far out of line two tiles may always stand, in pixels.
const SLACK: f64 = 8.0;

/// By how much the tiles of a board may differ in size: where others stand between them, and where a mark widens one.
const TOLERANCES: [f64; 2] = [1.1, 2.5];

/// Row by row.
pub(super) struct Square<'t>(pub(super) Vec<&'t Tile>);

impl Square<'_> {
    /// Of the middling tile.
    pub(super) fn size(&self) -> f64 {
        let mut sizes = Vec::from_iter(self.0.iter().map(|tile| tile.size()));
        sizes.sort_by(f64::total_cmp);
        sizes[sizes.len() / 2]
    }

    /// Whether some tiles are plainly smaller than the rest, as headings and buttons beside a board are.
    pub(super) fn has_a_margin(&self) -> bool {
        self.0.iter().any(|tile| tile.size() * TOLERANCES[0] < self.size())
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().any(|own| other.0.iter().any(|other| own.stands_on(other)))
    }
}

impl Tile {
    fn size(&self) -> f64 {
        self.place.size(Axis::Across).min(self.place.size(Axis::Down))
    }

    /// How far out of line with it another may stand.
    fn slack(&self) -> f64 {
        SLACK.max(self.size() / 3.0)
    }

    fn stands_on(&self, other: &Self) -> bool {
        Axis::BOTH.iter().all(|&axis| (self.place.middle(axis) - other.place.middle(axis)).abs() <= SLACK)
    }
}

/// The squares of like tiles with so many on a `side`.
pub(super) fn squares<'t>(tiles: &[&'t Tile], side: usize) -> Vec<Square<'t>> {
    let from = |corner: &&'t Tile| {
        TOLERANCES.into_iter().find_map(|ratio| {
            let is_alike = |tile: &&Tile| {
                Axis::BOTH.iter().all(|&it| are_within(ratio, tile.place.size(it), corner.place.size(it)))
            };
            let alike = Vec::from_iter(tiles.iter().copied().filter(is_alike));
            block(corner, &alike, side).or_else(|| in_rough_rows(alike, side))
        })
    };
    tiles.iter().filter_map(from).map(Square).collect()
}

/// If there are just enough for a square, they may stand further out of line. A mark can push its tile half a row down.
fn in_rough_rows(mut tiles: Vec<&Tile>, side: usize) -> Option<Vec<&Tile>> {
    let order =
        |axis| move |one: &&Tile, other: &&Tile| one.place.middle(axis).total_cmp(&other.place.middle(axis));
    if tiles.len() != side * side {
        return None;
    }
    tiles.sort_by(order(Axis::Down));
    tiles.chunks_mut(side).for_each(|row| row.sort_by(order(Axis::Across)));
    let follows = |index: usize, step: usize, axis| {
        let (tile, earlier) = (tiles[index].place, tiles[index - step].place);
        tile.middle(axis) - earlier.middle(axis) > tile.size(axis) / 2.0
    };
    let is_in_column =
        |index: usize| tiles[index].place.spans(Axis::Across, tiles[index - side].place.middle(Axis::Across));
    let is_in_place = |index: usize| {
        (index.is_multiple_of(side) || follows(index, 1, Axis::Across))
            && (index < side || follows(index, side, Axis::Down) && is_in_column(index))
    };
    (0..tiles.len()).all(is_in_place).then_some(tiles)
}

fn block<'t>(corner: &'t Tile, tiles: &[&'t Tile], side: usize) -> Option<Vec<&'t Tile>> {
    let starts = line(corner, tiles, Axis::Down, side)?;
    let rows: Vec<_> =
        starts.iter().map(|first| line(first, tiles, Axis::Across, side)).collect::<Option<_>>()?;
    let is_below = |(tile, top): (&&Tile, &&Tile)| {
        (tile.place.middle(Axis::Across) - top.place.middle(Axis::Across)).abs() <= 2.0 * top.slack()
    };
    rows.iter().all(|row| row.iter().zip(&rows[0]).all(is_below)).then(|| rows.concat())
}

/// The tiles that stand evenly in line from `first` on, if there are so many.
fn line<'t>(first: &'t Tile, tiles: &[&'t Tile], axis: Axis, count: usize) -> Option<Vec<&'t Tile>> {
    let offset = |tile: &Tile, axis| tile.place.middle(axis) - first.place.middle(axis);
    let slack = first.slack();
    let is_in_line = |tile: &&Tile| offset(tile, axis.other()).abs() <= slack && offset(tile, axis) > -slack;
    let mut line = Vec::from_iter(tiles.iter().copied().filter(is_in_line));
    line.sort_by(|one, other| offset(one, axis).total_cmp(&offset(other, axis)));
    line.dedup_by(|later, earlier| offset(later, axis) - offset(earlier, axis) < slack);
    let line = line.get(..count)?;
    let is_even = |pair: &[&Tile]| {
        are_within(UNEVEN, offset(pair[1], axis) - offset(pair[0], axis), offset(line[1], axis))
    };
    line.windows(2).all(is_even).then(|| line.to_vec())
}
