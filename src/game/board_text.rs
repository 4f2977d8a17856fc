//! Boards as people type and paste them.
//!
//! A blank may pad a cell (`X . O`) or be one (`X| |O`, `X O`). Each way to read
//! blanks is tried, and the board's size tells which was meant.

use super::{Cell, CellSet, Mark, Size};

const ROW_BREAKS: [char; 4] = ['/', '\n', ']', ';'];
const CELL_BREAKS: [char; 3] = [',', '|', '│'];
const WRAPPERS: [char; 8] = ['[', '(', ')', '"', '\'', '`', '\r', '\\'];

type Row = Vec<Option<Mark>>;

/// The cells of X and of O.
pub(crate) fn read(size: Size, text: &str) -> Result<(CellSet, CellSet), String> {
    // Spreadsheets and word processors turn three dots into an ellipsis.
    let text = text.replace('…', "...").replace("None", ".").replace("null", ".");
    let rows: Vec<String> = text
        .split(ROW_BREAKS)
        .filter(|row| !is_ruler(row, size))
        .map(|row| row.strip_prefix(',').filter(|_| text.contains(']')).unwrap_or(row).replace(WRAPPERS, ""))
        .filter(|row| !row.is_empty())
        .collect();
    let read_with = |reading: fn(&str, Size) -> Result<Row, String>| -> Result<Vec<Row>, String> {
        let rows: Vec<Row> = rows.iter().map(|row| reading(row, size)).collect::<Result<_, _>>()?;
        Ok(rows.into_iter().filter(|row| !row.is_empty()).collect())
    };

    let plain = read_with(symbols)?;
    let others = [fields, characters].into_iter().filter_map(|reading| read_with(reading).ok());
    let fitting = std::iter::once(plain.clone()).chain(others).find(|rows| fits(rows, size));
    let cells = fitting.ok_or_else(|| misfit(&plain, size))?.concat();
    let cells_of = |mark| size.cells().filter(|cell: Cell| cells[cell.index()] == Some(mark));
    Ok((cells_of(Mark::X), cells_of(Mark::O)))
}

/// A drawn line between rows, such as `---+---+---`, and not a row of `-` cells.
fn is_ruler(row: &str, size: Size) -> bool {
    let row = row.trim();
    let drawn = row.chars().all(|c| "-+=─┼┌┬┐├┤└┴┘".contains(c));
    let may_be_cells = row.chars().all(|c| c == '-') && row.len() <= size.cell_count();
    drawn && !may_be_cells
}

/// Blanks and separators only pad the cells: `X . O`.
fn symbols(row: &str, _: Size) -> Result<Row, String> {
    row.chars().filter(|c| !c.is_whitespace() && !CELL_BREAKS.contains(c)).map(cell).collect()
}

/// Separators divide the cells, and a blank one is empty: `X| |O`, or `|X| |O|`.
fn fields(row: &str, size: Size) -> Result<Row, String> {
    let mut fields: Vec<&str> = row.split(CELL_BREAKS).map(str::trim).collect();
    if fields.len() == size.width + 2 && fields[0].is_empty() && fields[size.width + 1].is_empty() {
        fields = fields[1..=size.width].to_vec();
    }
    let field = |text: &str| match symbols(text, size)?[..] {
        [] => Ok(None),
        [mark] => Ok(mark),
        _ => Err(format!("`{text}` is not one cell")),
    };
    fields.into_iter().map(field).collect()
}

/// Every character is a cell, and a space is an empty one: `X O`.
fn characters(row: &str, _: Size) -> Result<Row, String> {
    row.chars().map(cell).collect()
}

fn cell(symbol: char) -> Result<Option<Mark>, String> {
    match symbol {
        'X' | 'x' => Ok(Some(Mark::X)),
        'O' | 'o' => Ok(Some(Mark::O)),
        '.' | '-' | '_' | '·' | ' ' => Ok(None),
        _ => Err(format!("`{}` is not a cell: write X, O, or . for an empty one", symbol.escape_debug())),
    }
}

fn fits(rows: &[Row], size: Size) -> bool {
    match rows {
        [whole] => whole.len() == size.cell_count(),
        _ => rows.len() == size.height && rows.iter().all(|row| row.len() == size.width),
    }
}

fn misfit(rows: &[Row], size: Size) -> String {
    let found: usize = rows.iter().map(Vec::len).sum();
    let wanted = size.cell_count();
    if found == wanted {
        format!("a {size} board has {} rows of {} cells", size.height, size.width)
    } else {
        format!("it has {found} cells, but a {size} board has {wanted}; write . for an empty cell")
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Position, Shape};

    fn parse(text: &str) -> Result<String, String> {
        Position::parse(Shape::classic(), text)
            .map(|board| board.to_string())
            .map_err(|error| error.to_string())
    }

    #[test]
    fn every_spelling_gives_the_same_board() {
        for text in [
            "X...O...X",
            " x___o___x ",
            "X---O---X",
            "X…O…X",
            "x../.o./..x",
            "X . . / . O . / . . X",
            "X,.,.,.,O,.,.,.,X",
            "X,,,,O,,,,X",
            "X   O   X",
            "X  / O /  X",
            "X..\r\n.O.\r\n..X\r\n",
            " X |   |   \n---+---+---\n   | O |   \n---+---+---\n   |   | X ",
            "|X| | |\n| |O| |\n| | |X|",
            r#"["X"," "," "," ","O"," "," "," ","X"]"#,
            "[['X', None, None], [None, 'O', None], [None, None, 'X']]",
            r#"[["X","",""],["","O",""],["","","X"]]"#,
        ] {
            assert_eq!(parse(text).as_deref(), Ok("X...O...X"), "{text:?}");
        }
        assert_eq!(parse("X--/---/--O").as_deref(), Ok("X.......O"));
        assert_eq!(parse("---------").as_deref(), Ok("........."));
    }

    #[test]
    fn a_refusal_gives_its_reason() {
        for (text, reason) in [
            ("X...O...", "8 cells"),
            ("X.../O../.X", "3 rows of 3"),
            ("X...0...X", "`0` is not a cell"),
            ("XX.......", "2 X and 0 O"),
            ("O........", "0 X and 1 O"),
            ("XXXOOO...", "both X and O"),
            ("XXXOO.O..", "O has moved after X won"),
            ("", "0 cells"),
        ] {
            assert!(parse(text).is_err_and(|error| error.contains(reason)), "{text}: {:?}", parse(text));
        }
    }
}
