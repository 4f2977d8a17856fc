//! The ways in which people name cells. Files always count from 1.

use super::{Cell, Position, Route, Shape, Size};

/// How cells are named in what people read and type. A numeric keypad has its 1 at the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    #[default]
    FromOne,
    FromZero,
    RowColumn,
    RowColumnFromZero,
    Numpad,
}

impl Notation {
    pub(crate) const ALL: [Self; 5] =
        [Self::FromOne, Self::FromZero, Self::RowColumn, Self::RowColumnFromZero, Self::Numpad];

    /// What a user calls it.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::FromOne => "1-9",
            Self::FromZero => "0-8",
            Self::RowColumn => "row-col",
            Self::RowColumnFromZero => "row-col-0",
            Self::Numpad => "numpad",
        }
    }

    /// How many numbers name one cell.
    pub(crate) fn numbers_per_cell(self) -> usize {
        if matches!(self, Self::RowColumn | Self::RowColumnFromZero) { 2 } else { 1 }
    }

    fn numbers(self, size: Size, cell: Cell) -> Vec<usize> {
        let (row, column) = size.coordinates(cell);
        match self {
            Self::FromOne => vec![cell.number()],
            Self::FromZero => vec![cell.index()],
            Self::RowColumn => vec![row + 1, column + 1],
            Self::RowColumnFromZero => vec![row, column],
            Self::Numpad => vec![(size.height - 1 - row) * size.width + column + 1],
        }
    }

    pub(crate) fn name(self, size: Size, cell: Cell) -> String {
        let numbers: Vec<String> = self.numbers(size, cell).iter().map(usize::to_string).collect();
        numbers.join(",")
    }

    /// The lowest and highest name, such as `1 to 9`.
    pub(crate) fn range(self, size: Size) -> String {
        let mut cells: Vec<Cell> = size.cells().iter().collect();
        cells.sort_by_key(|&cell| self.numbers(size, cell));
        format!("{} to {}", self.name(size, cells[0]), self.name(size, cells[cells.len() - 1]))
    }

    /// The cell that these typed numbers name.
    pub(crate) fn cell(self, size: Size, typed: &[&str]) -> Option<Cell> {
        let numbers: Vec<usize> = typed.iter().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        size.cells().iter().find(|&cell| self.numbers(size, cell) == numbers)
    }

    /// Reads a list of cells, whatever separates them.
    pub(crate) fn read_cells(self, size: Size, text: &str) -> Result<Vec<Cell>, String> {
        let numbers = self.split(size, text)?;
        if !numbers.len().is_multiple_of(self.numbers_per_cell()) {
            return Err("the last move has a row but no column".to_owned());
        }
        let cell = |(number, typed): (usize, &[&str])| {
            self.cell(size, typed).ok_or_else(|| {
                let (typed, range) = (typed.join(","), self.range(size));
                format!("move {number} ({typed}) is off the board: cells run from {range}")
            })
        };
        (1..).zip(numbers.chunks(self.numbers_per_cell())).map(cell).collect()
    }

    /// Reads a game's moves, and checks that each is legal.
    pub(crate) fn read_moves(self, shape: Shape, text: &str) -> Result<Route, String> {
        let (mut position, mut route) = (Position::start(shape), Route::default());
        for cell in self.read_cells(shape.size(), text)? {
            let flaw = if position.is_over() { "comes after the game ended" } else { "is on a taken cell" };
            let illegal = || format!("move {} ({}) {flaw}", route.len() + 1, self.name(shape.size(), cell));
            position = position.play(cell).ok_or_else(illegal)?;
            route = route.then(cell);
        }
        Ok(route)
    }

    fn split(self, size: Size, text: &str) -> Result<Vec<&str>, String> {
        let separates = |c: char| c.is_whitespace() || ",;/|->→()[]\"'".contains(c);
        if let Some(stray) = text.chars().find(|&c| !c.is_ascii_digit() && !separates(c)) {
            return Err(format!(
                "`{}` has no place in a list of moves such as \"1 5 9\"",
                stray.escape_debug()
            ));
        }
        let negative = |(at, _): (usize, &str)| {
            text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
                && !text[..at].ends_with(|c: char| c.is_ascii_digit())
        };
        if text.match_indices('-').any(negative) {
            return Err("no cell has a negative number".to_owned());
        }
        let numbers: Vec<&str> = text.split(separates).filter(|number| !number.is_empty()).collect();
        // Where every number is one digit, people run them together: 159, or 11 22 for pairs.
        let one_digit =
            size.cells().iter().flat_map(|cell| self.numbers(size, cell)).all(|number| number < 10);
        let run_together =
            numbers.len() == 1 || numbers.iter().all(|number| number.len() == self.numbers_per_cell());
        if one_digit && run_together {
            return Ok(numbers
                .into_iter()
                .flat_map(|run| (0..run.len()).map(move |at| &run[at..=at]))
                .collect());
        }
        Ok(numbers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(notation: Notation, text: &str) -> Result<String, String> {
        notation.read_moves(Shape::classic(), text).map(|route| route.to_string())
    }

    #[test]
    fn every_notation_names_the_same_game() {
        for (notation, text) in [
            (Notation::FromOne, "1 5 8"),
            (Notation::FromOne, "[1, 5, 8]"),
            (Notation::FromOne, "1-5-8"),
            (Notation::FromOne, "1 -> 5 -> 8"),
            (Notation::FromOne, "158"),
            (Notation::FromZero, "0,4,7"),
            (Notation::RowColumn, "1,1 2,2 3,2"),
            (Notation::RowColumn, "11 22 32"),
            (Notation::RowColumnFromZero, "(0, 0), (1, 1), (2, 1)"),
            (Notation::Numpad, "7 5 2"),
        ] {
            assert_eq!(read(notation, text).as_deref(), Ok("1 5 8"), "{text}");
        }
    }

    #[test]
    fn an_illegal_game_is_refused_at_its_move() {
        for (text, reason) in [
            ("1 5 1", "move 3 (1) is on a taken cell"),
            ("0 4", "move 1 (0) is off the board"),
            ("1 12", "move 2 (12) is off the board"),
            ("1 4 2 5 3 6", "move 6 (6) comes after the game ended"),
            ("5, -1", "negative"),
            ("1 five", "`f` has no place"),
        ] {
            assert!(read(Notation::FromOne, text).is_err_and(|error| error.contains(reason)), "{text}");
        }
    }
}
