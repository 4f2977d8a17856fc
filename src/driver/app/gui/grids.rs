//! Where a board may be. These are guesses: the game's reaction to a click decides.

use std::array;
use std::collections::BTreeMap;

use super::place::{Area, Axis, Grid, Rect};
use super::survey::{Sheet, Survey, Tile};

/// In pixels: how far out of line two things may stand, and the least that a cell measures.
const SLACK: f64 = 8.0;
const LEAST_CELL: f64 = 20.0;

/// As a share of its sheet. Each side of a thick rule may be told as a rule.
const THICKEST_RULE: f64 = 0.05;

/// By how much two measures of one board may differ.
const UNEVEN: f64 = 1.7;

/// By how much the tiles of a board may differ in size: where others stand between them, and where a mark widens one.
const TOLERANCES: [f64; 2] = [1.1, 2.5];

/// More tiles of one kind are scenery, and so are all but the longest rules.
const MOST_TILES: usize = 120;
const MOST_RULES: usize = 10;

#[derive(Default)]
pub(super) struct Guesses {
    /// Nine tiles in rows, or the cells between rules.
    pub(super) shown: Vec<Grid>,
    /// The thirds of whatever is large enough.
    pub(super) blind: Vec<Grid>,
    /// Whether it shows a board of more cells. No part of that is a guess.
    pub(super) has_a_larger_board: bool,
}

impl Guesses {
    pub(super) fn of(survey: &Survey) -> Self {
        let mut kinds: BTreeMap<&str, Vec<&Tile>> = BTreeMap::new();
        for tile in &survey.tiles {
            kinds.entry(&tile.kind).or_default().push(tile);
        }
        kinds.retain(|_, tiles| (9..=MOST_TILES).contains(&tiles.len()));
        let blocks = |side| Vec::from_iter(kinds.values().flat_map(|tiles| blocks(tiles, side)));
        let (mut nines, larger) = (blocks(3), blocks(4).concat());
        nines.retain(|nine| !nine.iter().any(|own| larger.iter().any(|other| own.stands_on(other))));
        // Of nested ones, the outermost is kept.
        nines.sort_by(|one, other| {
            other[4].size().total_cmp(&one[4].size()).then(one[4].area.0.len().cmp(&other[4].area.0.len()))
        });
        let mut shown: Vec<Grid> = Vec::new();
        for grid in nines.iter().map(|nine| tiled(nine)) {
            let is_known = |known: &Grid| known.iter().zip(&grid).all(|(a, b)| a == b || a.surrounds(b));
            shown.extend((!shown.iter().any(is_known)).then_some(grid.clone()));
        }

        let has_a_larger_board =
            !larger.is_empty() || survey.sheets.iter().any(|it| !ruled(it, 4).is_empty());
        let mut blind = Vec::new();
        let is_a_cell = |sheet: &Sheet| {
            let whole = Area(sheet.pane.clone(), None);
            nines.iter().flatten().any(|tile| tile.area == whole || tile.area.surrounds(&whole))
        };
        for sheet in survey.sheets.iter().filter(|sheet| !has_a_larger_board && !is_a_cell(sheet)) {
            shown.extend(ruled(sheet, 3).into_iter().map(|board| ninths(&sheet.pane, board)));
            blind.extend(squares(sheet, &survey.tiles).map(|board| ninths(&sheet.pane, board)));
        }
        Self { shown, blind, has_a_larger_board }
    }

    pub(super) fn has(&self, grid: &Grid) -> bool {
        self.shown.iter().chain(&self.blind).any(|own| are_near(own, grid))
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

fn are_within(ratio: f64, one: f64, other: f64) -> bool {
    one.max(other) <= ratio * one.min(other)
}

fn are_alike(one: f64, other: f64) -> bool {
    are_within(UNEVEN, one, other)
}

fn ninths(pane: &str, board: Rect) -> Grid {
    array::from_fn(|index| Area(pane.to_owned(), Some(board.ninth(index))))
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
    let is_even =
        |pair: &[&Tile]| are_alike(offset(pair[1], axis) - offset(pair[0], axis), offset(line[1], axis));
    line.windows(2).all(is_even).then(|| line.to_vec())
}

/// The squares of like tiles with so many on a `side`, each row by row.
fn blocks<'t>(tiles: &[&'t Tile], side: usize) -> Vec<Vec<&'t Tile>> {
    let from = |corner: &&'t Tile| {
        TOLERANCES.into_iter().find_map(|ratio| {
            let is_alike = |tile: &&Tile| {
                Axis::BOTH.iter().all(|&it| are_within(ratio, tile.place.size(it), corner.place.size(it)))
            };
            block(corner, &Vec::from_iter(tiles.iter().copied().filter(is_alike)), side)
        })
    };
    tiles.iter().filter_map(from).collect()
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
    let breadth =
        LEAST_CELL.max(sheet.bounds.size(Axis::Across).min(sheet.bounds.size(Axis::Down)) * THICKEST_RULE);
    // Where a board may start on an axis, and the size of its cells.
    let [columns, rows] = Axis::BOTH.map(|axis| {
        let places = places_of(&Vec::from_iter(rules(axis).copied()), axis, breadth);
        let pairs =
            places.iter().flat_map(|&first| places.iter().map(move |&second| (first, second - first)));
        Vec::from_iter(pairs.filter(|&(_, size)| size > 0.0).map(|(first, size)| (first - size, size)))
    });
    let is_drawn = |board: &Rect| {
        let at = |axis, cells: f64| board.start(axis) + board.size(axis) * cells / side as f64;
        let has_rule = |axis: Axis, rule: usize, cell: usize| {
            rules(axis).any(|it| {
                (it.middle(axis) - at(axis, rule as f64)).abs() < breadth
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

/// Where on `axis` most of the `rules` lie. Those within a `breadth` of each other are one.
fn places_of(rules: &[Rect], axis: Axis, breadth: f64) -> Vec<f64> {
    let near =
        |place: f64, reach: f64| rules.iter().filter(move |it| (it.middle(axis) - place).abs() < reach);
    let length_at = |place: f64, reach: f64| near(place, reach).map(|it| it.size(axis.other())).sum::<f64>();
    let mut lengths =
        Vec::from_iter(rules.iter().map(|it| (length_at(it.middle(axis), 1.0), it.middle(axis))));
    lengths.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut places: Vec<f64> = Vec::new();
    for (_, place) in lengths.into_iter().filter(|&(length, _)| length >= LEAST_CELL) {
        if places.len() < MOST_RULES && places.iter().all(|other| (place - other).abs() >= breadth) {
            let moment: f64 = near(place, breadth).map(|it| it.middle(axis) * it.size(axis.other())).sum();
            places.push(moment / length_at(place, breadth));
        }
    }
    places
}

/// The large squares that are drawn on a sheet, those at its ends and in its middle, and the whole of it.
fn squares(sheet: &Sheet, tiles: &[Tile]) -> impl Iterator<Item = Rect> {
    let [left, top, width, height] = sheet.bounds.0;
    let side = width.min(height);
    let is_a_board = move |place: &Rect| {
        let [.., across, down] = place.0;
        (across - down).abs() <= across / 10.0 && (side / 2.0..=side).contains(&across)
    };
    let drawn = tiles
        .iter()
        .filter(|tile| tile.area.0 == sheet.pane)
        .filter_map(|tile| tile.area.1)
        .filter(is_a_board);
    let square =
        move |share: f64| Rect([left + share * (width - side), top + share * (height - side), side, side]);
    drawn.chain([square(0.0), sheet.bounds, square(1.0), square(0.5)])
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
}
