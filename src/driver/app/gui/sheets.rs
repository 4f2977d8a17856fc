//! Where on a sheet a board may be drawn.

use super::geometry::{Axis, Rect, UNEVEN, are_within};
use super::survey::{Sheet, Tile};

/// The least that a cell measures, in pixels.
const LEAST_CELL: f64 = 20.0;

/// As a share of its sheet. Each side of a thick rule may be told as a rule.
const THICKEST_RULE: f64 = 0.05;

/// All but so many of the longest rules are scenery.
const MOST_RULES: usize = 10;

/// The boards of so many cells on a `side` whose inner rules are all drawn.
pub(super) fn ruled(sheet: &Sheet, side: usize) -> Vec<Rect> {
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
        let alike = rows.iter().filter(move |(_, height)| are_within(UNEVEN, width, *height));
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
pub(super) fn squares(sheet: &Sheet, tiles: &[Tile]) -> impl Iterator<Item = Rect> {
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
