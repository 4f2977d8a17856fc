//! Where a board may be. These are guesses: the game's reaction to a click decides.

use std::array;
use std::collections::BTreeMap;

use super::geometry::{Area, Axis, Grid, Rect};
use super::sheets::{self, ruled};
use super::survey::{Sheet, Survey, Tile};
use super::tiles::{Square, squares};

/// More tiles of one kind are scenery.
const MOST_TILES: usize = 120;

pub(super) struct Guesses {
    /// Nine tiles in rows, or the cells between rules.
    pub(super) shown: Vec<Grid>,
    /// The thirds of whatever is large enough.
    pub(super) blind: Vec<Grid>,
    /// Whether it shows a board of more cells. No part of that is a guess.
    pub(super) has_a_larger_board: bool,
    tiles: Vec<Area>,
}

impl Guesses {
    pub(super) fn of(survey: &Survey) -> Self {
        let mut kinds: BTreeMap<&str, Vec<&Tile>> = BTreeMap::new();
        for tile in &survey.tiles {
            kinds.entry(&tile.kind).or_default().push(tile);
        }
        kinds.retain(|_, tiles| (9..=MOST_TILES).contains(&tiles.len()));
        let all = |side| kinds.values().flat_map(move |tiles| squares(tiles, side));
        let larger = Vec::from_iter(all(4).filter(|square| !square.has_a_margin()));
        let mut shown = tiled(all(3).filter(|nine| !larger.iter().any(|it| it.overlaps(nine))).collect());

        let is_larger = |sheet: &Sheet| {
            let mut tiles = larger.iter().flat_map(|square| &square.0);
            !ruled(sheet, 4).is_empty() || tiles.any(|tile| tile.area.is_within(&sheet.pane))
        };
        let is_a_cell = |sheet: &Sheet| {
            let whole = Area(sheet.pane.clone(), None);
            shown.iter().flatten().any(|cell| *cell == whole || cell.surrounds(&whole))
        };
        let sheets =
            Vec::from_iter(survey.sheets.iter().filter(|sheet| !is_larger(sheet) && !is_a_cell(sheet)));
        let mut blind = Vec::new();
        for sheet in sheets {
            shown.extend(ruled(sheet, 3).into_iter().map(|board| ninths(&sheet.pane, board)));
            blind.extend(sheets::squares(sheet, &survey.tiles).map(|board| ninths(&sheet.pane, board)));
        }
        Self {
            shown,
            blind,
            has_a_larger_board: !larger.is_empty() || survey.sheets.iter().any(is_larger),
            tiles: survey.tiles.iter().map(|tile| tile.area.clone()).collect(),
        }
    }

    /// Whether a `grid` that was found on another screen is on this one, however it is laid out now.
    pub(super) fn has(&self, grid: &Grid) -> bool {
        grid.iter().all(|cell| self.tiles.contains(cell))
            || self.shown.iter().chain(&self.blind).any(|own| are_near(own, grid))
    }

    /// Whether `area` is a cell of a board that is shown, whichever of the guesses that overlap there is right.
    pub(super) fn is_a_cell(&self, area: &Area) -> bool {
        let has = |grid: &Grid, area: &Area| grid.iter().any(|cell| cell.holds(area));
        let is_sure = |grid: &Grid| {
            let mut rivals = self.shown.iter().filter(|rival| grid.iter().any(|cell| has(rival, cell)));
            rivals.all(|rival| has(rival, area))
        };
        self.shown.iter().any(|grid| has(grid, area) && is_sure(grid))
    }

    /// The likeliest first, and none that is nearly the same as an earlier one.
    pub(super) fn all(&self) -> Vec<&Grid> {
        let mut grids = Vec::new();
        for grid in self.shown.iter().chain(&self.blind) {
            grids.extend((!grids.iter().any(|known: &&Grid| are_near(known, grid))).then_some(grid));
        }
        grids
    }
}

/// Whether each cell's middle is off by less than a tenth of its size.
fn are_near(one: &Grid, other: &Grid) -> bool {
    let is_near = |(one, other): (Rect, Rect)| {
        Axis::BOTH.iter().all(|&axis| (one.middle(axis) - other.middle(axis)).abs() < one.size(axis) / 10.0)
    };
    one.iter().zip(other).all(|(a, b)| a == b || a.0 == b.0 && a.1.zip(b.1).is_some_and(is_near))
}

fn ninths(pane: &str, board: Rect) -> Grid {
    array::from_fn(|index| Area(pane.to_owned(), Some(board.ninth(index))))
}

/// The even ones first, and then the largest. Of nested ones, the outermost is kept.
fn tiled(mut nines: Vec<Square>) -> Vec<Grid> {
    let depth = |nine: &Square| nine.0[4].area.0.len();
    nines.sort_by(|one, other| {
        let by_size = other.size().total_cmp(&one.size());
        one.has_a_margin().cmp(&other.has_a_margin()).then(by_size).then(depth(one).cmp(&depth(other)))
    });
    let mut grids: Vec<Grid> = Vec::new();
    for grid in nines.iter().map(|nine| cells_of(&nine.0)) {
        let is_known = |known: &Grid| known.iter().zip(&grid).all(|(a, b)| a == b || a.surrounds(b));
        if !grids.iter().any(is_known) {
            grids.push(grid);
        }
    }
    grids
}

/// A drawn tile may be smaller than its cell, so the cells are as large as the steps between them.
fn cells_of(tiles: &[&Tile]) -> Grid {
    let Area(pane, Some(_)) = &tiles[0].area else {
        return array::from_fn(|index| tiles[index].area.clone());
    };
    let (first, last) = (tiles[0].place, tiles[8].place);
    let [width, height] = Axis::BOTH.map(|axis| (last.middle(axis) - first.middle(axis)) / 2.0);
    let (left, top) = (first.middle(Axis::Across) - width / 2.0, first.middle(Axis::Down) - height / 2.0);
    ninths(pane, Rect([left, top, 3.0 * width, 3.0 * height]))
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
    fn a_board_is_found_by_its_rules_thin_or_thick_and_with_or_without_a_border() {
        for places in [&[150.0, 250.0][..], &[50.0, 150.0, 250.0, 350.0], &[139.0, 161.0, 239.0, 261.0]] {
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

    /// Tiles in rows of these `heights`, `columns` to a row. The fifth is pushed down by `shift`.
    fn rows(columns: usize, heights: &[f64], shift: f64) -> Survey {
        let tile = |index: usize| {
            let (row, column) = (index / columns, index % columns);
            let top = heights[..row].iter().sum::<f64>() + if index == 4 || row > 1 { shift } else { 0.0 };
            let place = Rect([column as f64 * 100.0, top, 100.0, heights[row]]);
            Tile { kind: String::new(), area: Area(index.to_string(), None), place }
        };
        Survey { tiles: (0..columns * heights.len()).map(tile).collect(), ..Survey::default() }
    }

    fn corner(survey: &Survey) -> Option<String> {
        Guesses::of(survey).shown.first().map(|grid| grid[0].0.clone())
    }

    #[test]
    fn a_board_is_found_beside_smaller_tiles_and_with_one_out_of_line() {
        assert_eq!(corner(&rows(3, &[100.0; 3], 45.0)).as_deref(), Some("0"));
        assert_eq!(corner(&rows(3, &[60.0, 100.0, 100.0, 100.0], 0.0)).as_deref(), Some("3"));
        assert_eq!(corner(&rows(4, &[60.0, 100.0, 100.0, 100.0], 0.0)).as_deref(), Some("4"));
    }

    #[test]
    fn a_row_of_buttons_under_a_board_is_not_taken_for_cells() {
        let guesses = Guesses::of(&rows(3, &[100.0, 100.0, 100.0, 50.0], 0.0));
        assert_eq!(["4", "10"].map(|name| guesses.is_a_cell(&Area(name.into(), None))), [true, false]);
    }

    #[test]
    fn a_table_beside_a_drawn_board_does_not_hide_it() {
        let survey = Survey { tiles: rows(4, &[30.0; 4], 0.0).tiles, ..ruled_sheet(&[150.0, 250.0], 300.0) };
        assert_eq!(corner(&survey).as_deref(), Some("p"));
    }
}
