//! From what nine first moves made a program print, the ways in which it may draw its board.
//!
//! No board is recognised by its looks. We look for a symbol that turns up in another place after
//! each of the nine moves, with those places in three even rows and columns.

use super::reader::{Lattice, Place, Reader, Sheet, Split};

/// Of the nine moves, this many may miss: the bot may have taken a cell already.
const MISSES_ALLOWED: usize = 2;

const MAX_ROW_LINES: usize = 8;
const MAX_STRIDE: usize = 18;

/// The board is looked for in this many of the last lines.
const LINES: usize = 90;

pub(super) enum Finding {
    /// For each name of the syntax, the cell that it plays.
    Game(Box<Reader>, [usize; 9]),
    /// Our moves show, but none of a bot's.
    NoAnswer,
}

/// The likeliest first. `outputs` has what followed each name, if the program lived on.
pub(super) fn findings(outputs: &[Option<String>]) -> Vec<Finding> {
    // With the same number of lines in each, boards that are equally far from the end line up.
    let tails = Vec::from_iter(outputs.iter().map(|output| tail(output.as_deref().unwrap_or_default())));
    let mut found = Vec::new();
    for split in Split::ALL {
        let sheets = Vec::from_iter(tails.iter().map(|tail| Sheet::new(tail, split)));
        found.extend(
            fits(&sheets)
                .into_iter()
                .map(|fit| ((fit.misses, LINES - fit.top, split), fit.finding(&sheets, split))),
        );
    }
    found.sort_by_key(|(rank, finding)| (matches!(finding, Finding::NoAnswer), *rank));
    let mut findings: Vec<Finding> = Vec::new();
    for (_, finding) in found {
        let is_known = |known: &Finding| matches!((known, &finding), (Finding::Game(a, _), Finding::Game(b, _)) if a == b);
        if !findings.iter().any(is_known) {
            findings.push(finding);
        }
    }
    findings
}

fn tail(output: &str) -> String {
    let mut lines = Vec::from_iter(output.split('\n').rev().chain(std::iter::repeat("")).take(LINES));
    lines.reverse();
    lines.join("\n")
}

/// The eight ways to turn and mirror a board: for each name, its cell.
fn orientations() -> [[usize; 9]; 8] {
    std::array::from_fn(|symmetry| {
        std::array::from_fn(|name| {
            let flip = |index: usize, bit: usize| if symmetry & bit == 0 { index } else { 2 - index };
            let (row, column) = (flip(name / 3, 1), flip(name % 3, 2));
            if symmetry & 4 == 0 { 3 * row + column } else { 3 * column + row }
        })
    })
}

/// A board on which the names put `symbol` in their cells.
#[derive(PartialEq)]
struct Fit<'a> {
    top: usize,
    lattice: Lattice,
    cells: [usize; 9],
    symbol: &'a str,
    misses: usize,
}

fn fits<'a>(sheets: &[Sheet<'a>]) -> Vec<Fit<'a>> {
    let mut fits = Vec::new();
    for (name, sheet) in sheets.iter().enumerate().take(MISSES_ALLOWED + 1) {
        let places = sheet
            .lines
            .iter()
            .enumerate()
            .flat_map(|(line, fields)| (0..fields.len()).map(move |field| (line, field)));
        let is_telling = |&place: &Place| {
            let text = sheet.at(place);
            !text.is_empty() && sheets.iter().filter(|other| other.at(place) == text).count() == 1
        };
        for place in places.filter(is_telling) {
            for cells in orientations() {
                let new = lattices_through(place, cells[name])
                    .filter_map(|(top, lattice)| Fit::new(sheets, top, lattice, cells, sheet.at(place)));
                let new = Vec::from_iter(new.filter(|fit| !fits.contains(fit)));
                fits.extend(new);
            }
        }
    }
    fits
}

/// Every lattice that has `cell` at `place`, with the line of its top row.
fn lattices_through(place: Place, cell: usize) -> impl Iterator<Item = (usize, Lattice)> {
    (1..=MAX_STRIDE).flat_map(move |stride| {
        let row_steps =
            (1..=MAX_ROW_LINES).map(|lines| (lines, 0)).chain((0..4).map(move |gap| (0, 3 * stride + gap)));
        row_steps.filter_map(move |row_step| {
            let offset = Lattice { first_field: 0, stride, row_step }.place(0, cell);
            Some((
                place.0.checked_sub(offset.0)?,
                Lattice { first_field: place.1.checked_sub(offset.1)?, stride, row_step },
            ))
        })
    })
}

impl<'a> Fit<'a> {
    fn new(
        sheets: &[Sheet<'a>],
        top: usize,
        lattice: Lattice,
        cells: [usize; 9],
        symbol: &'a str,
    ) -> Option<Self> {
        let mut fit = Self { top, lattice, cells, symbol, misses: 0 };
        fit.misses = (0..9).filter(|&name| !fit.is_hit(sheets, name)).take(MISSES_ALLOWED + 1).count();
        (fit.misses <= MISSES_ALLOWED).then_some(fit)
    }

    fn text(&self, sheet: &Sheet<'a>, cell: usize) -> &'a str {
        sheet.at(self.lattice.place(self.top, cell))
    }

    /// Whether `name` put the symbol in its cell, and in no other.
    fn is_hit(&self, sheets: &[Sheet<'a>], name: usize) -> bool {
        let shows = |cell| self.text(&sheets[name], cell) == self.symbol;
        shows(self.cells[name]) && (0..9).filter(|&cell| shows(cell)).count() == 1
    }

    fn finding(&self, sheets: &[Sheet<'a>], split: Split) -> Finding {
        let hits = Vec::from_iter((0..9).filter(|&name| self.is_hit(sheets, name)).map(|name| &sheets[name]));
        let boards: Vec<[&str; 9]> =
            hits.iter().map(|sheet| std::array::from_fn(|cell| self.text(sheet, cell))).collect();
        let count = |board: &[&str; 9], text: &str| board.iter().filter(|&&shown| shown == text).count();
        // The bot's symbol is on most boards once or twice, and unlike a cell's own number it moves about.
        let is_the_bots = |&text: &&str| {
            let places = (0..9).filter(|&cell| boards.iter().any(|board| board[cell] == text)).count();
            let answered = boards.iter().filter(|board| (1..=2).contains(&count(board, text))).count();
            text != self.symbol && places > 1 && 2 * answered > boards.len()
        };
        let Some(bots) = boards.iter().flatten().copied().find(is_the_bots) else { return Finding::NoAnswer };

        let is_blank = |text: &&str| *text != self.symbol && *text != bots;
        let seen: [Option<&str>; 9] =
            std::array::from_fn(|cell| boards.iter().map(|board| board[cell]).find(is_blank));
        let common = seen
            .iter()
            .flatten()
            .next()
            .copied()
            .filter(|first| seen.iter().flatten().all(|text| text == first));
        let reader = Reader {
            split,
            lattice: self.lattice,
            symbols: [self.symbol, bots].map(str::to_owned),
            blanks: seen.map(|blank| blank.or(common).map(str::to_owned)),
            frame: self.frame(&hits),
        };
        Finding::Game(Box::new(reader), self.cells)
    }

    /// What stands between the cells on every board.
    fn frame(&self, hits: &[&Sheet<'a>]) -> Vec<(Place, String)> {
        let (first, last) = (self.lattice.place(0, 0), self.lattice.place(0, 8));
        let places = (0..=last.0)
            .flat_map(|line| (first.1.saturating_sub(1)..=last.1).map(move |field| (line, field)));
        let steady = |(line, field): Place| {
            let text = |sheet: &&Sheet<'a>| sheet.at((self.top + line, field));
            let shown = text(hits.first()?);
            let is_a_cell = (0..9).any(|cell| self.lattice.place(0, cell) == (line, field));
            // Words beside the board may change, with the turn or the score.
            let is_a_rule = field >= first.1 && !shown.is_empty() && !shown.contains(char::is_alphanumeric);
            // The gaps in a tall cell look like a row of blank cells, until the lines around them are compared.
            let is_a_gap = shown.is_empty() && (0..9).all(|cell| self.lattice.place(0, cell).0 != line);
            ((is_a_rule || is_a_gap) && !is_a_cell && hits.iter().all(|sheet| text(sheet) == shown))
                .then(|| ((line, field), shown.to_owned()))
        };
        places.filter_map(steady).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cell, CellSet};

    /// What a game prints whose names count along `cells`, and whose bot takes the first free cell.
    fn outputs(draw: fn(&[char; 9]) -> String, cells: [usize; 9]) -> Vec<Option<String>> {
        let output = |cell: usize| {
            let mut board = [' '; 9];
            (board[cell], board[usize::from(cell == 0)]) = ('u', 'b');
            Some(format!("You played {cell}.\n{}\nYour move: ", draw(&board)))
        };
        cells.map(output).into()
    }

    fn rows(board: &[char; 9], cell: impl Fn(usize, char) -> String, joint: &str, rule: &str) -> String {
        let row = |row: usize| {
            Vec::from_iter((3 * row..3 * row + 3).map(|index| cell(index, board[index]))).join(joint)
        };
        [0, 1, 2].map(row).join(rule)
    }

    #[test]
    fn any_even_drawing_in_any_orientation_is_learnt() {
        let drawings: [fn(&[char; 9]) -> String; 6] = [
            |board| rows(board, |_, mark| mark.to_string(), " | ", "\n--+---+--\n"),
            |board| {
                rows(
                    board,
                    |index, mark| if mark == ' ' { index.to_string() } else { mark.to_string() },
                    " ",
                    "\n",
                )
            },
            |board| {
                rows(board, |_, mark| ["-1", "1", "0"]["ub ".find(mark).unwrap()].to_owned(), ", ", "]\n[")
            },
            |board| format!("{board:?}"),
            |board| rows(board, |_, mark| format!("[{mark}]"), "", "     1 2 3\n\n"),
            |board| {
                rows(board, |_, mark| ["❌", "⭕", "  "]["ub ".find(mark).unwrap()].to_owned(), "│", "\n")
            },
        ];
        for (draw, cells) in drawings.into_iter().zip(orientations().into_iter().skip(1)) {
            let later = draw(&"u b b  uu".chars().collect::<Vec<_>>().try_into().unwrap());
            let Some(Finding::Game(reader, found)) = findings(&outputs(draw, cells)).into_iter().next()
            else {
                panic!("{later}")
            };
            let set = |cells: &[usize]| CellSet::from_iter(cells.iter().map(|&index| Cell::at(index)));
            assert_eq!(found, cells, "{later}");
            assert_eq!(
                Vec::from_iter(reader.frames(&format!("Hm.\n{later}\n> ")).iter().map(|frame| frame.0)),
                [[set(&[0, 7, 8]), set(&[2, 4])]]
            );
        }
    }

    #[test]
    fn the_gaps_of_tall_cells_are_no_rows() {
        let draw = |board: &[char; 9]| {
            let (rule, gap) = ("+---+---+---+", "|   |   |   |");
            let rows =
                rows(board, |_, mark| mark.to_string(), " | ", &format!(" |\n{gap}\n{rule}\n{gap}\n| "));
            format!("{rule}\n{gap}\n| {rows} |\n{gap}\n{rule}\n")
        };
        let found = findings(&outputs(draw, orientations()[0]));
        let Some(Finding::Game(reader, _)) = found.first() else { panic!("it was not learnt") };
        let two_boards =
            ["ububbu   ", "ububbub  "].map(|text| draw(&Vec::from_iter(text.chars()).try_into().unwrap()));
        let marks =
            Vec::from_iter(reader.frames(&two_boards.concat()).iter().map(|frame| frame.marks().len()));
        assert_eq!(marks, [6, 7]);
    }

    #[test]
    fn a_board_without_answers_is_no_game_against_a_bot() {
        let draw = |board: &[char; 9]| rows(board, |_, mark| mark.to_string().replace('b', " "), "|", "\n");
        assert!(matches!(findings(&outputs(draw, orientations()[0]))[..], [Finding::NoAnswer, ..]));
    }
}
