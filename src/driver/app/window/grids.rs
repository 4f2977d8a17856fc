//! Where a board may be. These are guesses: the game's reaction to a click decides.

use std::array;
use std::collections::BTreeMap;

use super::place::{Area, Axis, Grid, Rect};
use super::surface::{Sheet, Survey, Tile};

/// In pixels: how far out of line two things may stand, and the least that a cell measures.
const SLACK: f64 = 8.0;
const LEAST_CELL: f64 = 20.0;

/// By how much two measures of one board may differ.
const UNEVEN: f64 = 1.7;

/// More tiles of one kind are scenery.
const MOST_TILES: usize = 120;

#[derive(Default)]
pub(super) struct Guesses {
    /// Nine tiles in rows, or the cells between rules.
    pub(super) shown: Vec<Grid>,
    /// The thirds of whatever is large enough.
    pub(super) blind: Vec<Grid>,
    /// Whether it shows a board of more cells. There are then no guesses.
    pub(super) has_a_larger_board: bool,
}

impl Guesses {
    pub(super) fn of(survey: &Survey) -> Self {
        let mut guesses = Self::default();
        let mut kinds: BTreeMap<&str, Vec<&Tile>> = BTreeMap::new();
        for tile in &survey.tiles {
            kinds.entry(&tile.kind).or_default().push(tile);
        }
        for tiles in kinds.values().filter(|tiles| (9..=MOST_TILES).contains(&tiles.len())) {
            guesses.has_a_larger_board |= tiles.iter().any(|corner| block(corner, tiles, 4).is_some());
            guesses
                .shown
                .extend(tiles.iter().filter_map(|corner| block(corner, tiles, 3)).map(|it| tiled(&it)));
        }
        for sheet in &survey.sheets {
            guesses.has_a_larger_board |= !ruled(sheet, 4).is_empty();
            guesses.shown.extend(ruled(sheet, 3).into_iter().map(|board| ninths(&sheet.pane, board)));
            guesses.blind.extend(squares(sheet, &survey.tiles).map(|board| ninths(&sheet.pane, board)));
        }
        if guesses.has_a_larger_board {
            Self { has_a_larger_board: true, ..Self::default() }
        } else {
            guesses
        }
    }

    /// The likeliest first.
    pub(super) fn all(&self) -> Vec<&Grid> {
        let mut grids = Vec::new();
        for grid in self.shown.iter().chain(&self.blind) {
            grids.extend((!grids.contains(&grid)).then_some(grid));
        }
        grids
    }
}

fn are_alike(one: f64, other: f64) -> bool {
    one.max(other) <= UNEVEN * one.min(other)
}

fn ninths(pane: &str, board: Rect) -> Grid {
    array::from_fn(|index| Area(pane.to_owned(), Some(board.ninth(index))))
}

/// The tiles that stand evenly in line from `first` on, if there are so many.
fn line<'t>(first: &'t Tile, tiles: &[&'t Tile], axis: Axis, count: usize) -> Option<Vec<&'t Tile>> {
    let offset = |tile: &Tile, axis| tile.place.middle(axis) - first.place.middle(axis);
    let is_in_line = |tile: &&Tile| offset(tile, axis.other()).abs() <= SLACK && offset(tile, axis) > -SLACK;
    let mut line = Vec::from_iter(tiles.iter().copied().filter(is_in_line));
    line.sort_by(|one, other| offset(one, axis).total_cmp(&offset(other, axis)));
    line.dedup_by(|later, earlier| offset(later, axis) - offset(earlier, axis) < SLACK);
    let line = line.get(..count)?;
    let is_even =
        |pair: &[&Tile]| are_alike(offset(pair[1], axis) - offset(pair[0], axis), offset(line[1], axis));
    line.windows(2).all(is_even).then(|| line.to_vec())
}

/// A square of tiles with so many on a `side`, row by row.
fn block<'t>(corner: &'t Tile, tiles: &[&'t Tile], side: usize) -> Option<Vec<&'t Tile>> {
    let starts = line(corner, tiles, Axis::Down, side)?;
    let rows: Vec<_> =
        starts.iter().map(|first| line(first, tiles, Axis::Across, side)).collect::<Option<_>>()?;
    let is_below = |(tile, top): (&&Tile, &&Tile)| {
        (tile.place.middle(Axis::Across) - top.place.middle(Axis::Across)).abs() <= 2.0 * SLACK
    };
    rows.iter().all(|row| row.iter().zip(&rows[0]).all(is_below)).then(|| rows.concat())
}

/// A drawn tile may be smaller than its cell, so the cells are as large as the steps between them.
fn tiled(tiles: &[&Tile]) -> Grid {
    let Area(pane, Some(_)) = &tiles[0].area else {
        return array::from_fn(|index| tiles[index].area.clone());
    };
    let (first, last) = (tiles[0].place, tiles[8].place);
    let [width, height] = Axis::BOTH.map(|axis| (last.middle(axis) - first.middle(axis)) / 2.0);
    let (left, top) = (first.middle(Axis::Across) - width / 2.0, first.middle(Axis::Down) - height / 2.0);
    ninths(pane, Rect([left, top, 3.0 * width, 3.0 * height]))
}

/// The boards of so many cells on a `side` whose inner rules are all drawn.
fn ruled(sheet: &Sheet, side: usize) -> Vec<Rect> {
    let rules = |axis: Axis| sheet.rules.iter().filter(move |rule| rule.size(axis) < rule.size(axis.other()));
    // Where a board may start on an axis, and the size of its cells.
    let [columns, rows] = Axis::BOTH.map(|axis| {
        let is_long = |rule: &&Rect| rule.size(axis.other()) >= LEAST_CELL;
        let mut places = Vec::from_iter(rules(axis).filter(is_long).map(|rule| rule.middle(axis)));
        places.sort_by(f64::total_cmp);
        places.dedup_by(|later, earlier| *later - *earlier < LEAST_CELL);
        Vec::from_iter(places.windows(2).map(|pair| (2.0 * pair[0] - pair[1], pair[1] - pair[0])))
    });
    let is_drawn = |board: &Rect| {
        let at = |axis, cells: f64| board.start(axis) + board.size(axis) * cells / side as f64;
        let has_rule = |axis: Axis, rule: usize, cell: usize| {
            rules(axis).any(|it| {
                (it.middle(axis) - at(axis, rule as f64)).abs() < LEAST_CELL
                    && it.spans(axis.other(), at(axis.other(), cell as f64 + 0.5))
            })
        };
        Axis::BOTH
            .into_iter()
            .all(|axis| (1..side).all(|rule| (0..side).all(|cell| has_rule(axis, rule, cell))))
    };
    let boards = columns.iter().flat_map(|&(left, width)| {
        let alike = rows.iter().filter(move |(_, height)| are_alike(width, *height));
        alike.map(move |&(top, height)| Rect([left, top, side as f64 * width, side as f64 * height]))
    });
    boards.filter(is_drawn).collect()
}

/// The large squares that are drawn on a sheet, those at its ends, and the whole of it.
fn squares(sheet: &Sheet, tiles: &[Tile]) -> impl Iterator<Item = Rect> {
    let [left, top, width, height] = sheet.bounds.0;
    let side = width.min(height);
    let is_a_board = move |place: &Rect| {
        let [.., across, down] = place.0;
        (across - down).abs() <= across / 10.0 && (side / 2.0..=side).contains(&across)
    };
    let drawn =
        tiles.iter().filter(|tile| tile.area.0 == sheet.pane).map(|tile| tile.place).filter(is_a_board);
    let far_end = Rect([left + width - side, top + height - side, side, side]);
    drawn.chain([Rect([left, top, side, side]), sheet.bounds, far_end])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruled_sheet(places: &[f64], length: f64) -> Survey {
        let rules =
            places.iter().flat_map(|&at| [Rect([at, 50.0, 0.0, length]), Rect([50.0, at, length, 0.0])]);
        let sheet =
            Sheet { pane: "p".into(), bounds: Rect([0.0, 0.0, 640.0, 480.0]), rules: rules.collect() };
        Survey { sheets: vec![sheet], ..Survey::default() }
    }

    #[test]
    fn a_board_is_found_by_its_rules_with_or_without_a_border() {
        for places in [&[150.0, 250.0][..], &[50.0, 150.0, 250.0, 350.0]] {
            let shown = Guesses::of(&ruled_sheet(places, 300.0)).shown;
            let middles = Vec::from_iter(shown.iter().map(|grid| grid[4].1));
            assert_eq!(middles, [Some(Rect([150.0, 150.0, 100.0, 100.0]))]);
        }
    }

    #[test]
    fn no_part_of_a_larger_board_is_taken_for_one() {
        let tile = |index: usize| Tile {
            kind: String::new(),
            area: Area(index.to_string(), None),
            place: Rect([(index % 4) as f64 * 60.0, (index / 4) as f64 * 30.0, 60.0, 30.0]),
        };
        let tiled = |count| Survey { tiles: (0..count).map(tile).collect(), ..Survey::default() };
        let surveys = [tiled(12), tiled(16), ruled_sheet(&[150.0, 250.0, 350.0], 400.0)];
        assert_eq!(surveys.map(|survey| Guesses::of(&survey).all().len()), [2, 0, 0]);
    }
}
