//! Rows of unequal length, which must not be run together into a board.

use super::cells::{inside, items, symbols, value};
use crate::game::Size;
use crate::game::encoding::BARS;
use crate::text::counted;

const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];

/// Refuses a text that is cut into rows, of which one is not as long as the board is wide.
pub(super) fn ensure_even(size: Size, text: &str) -> Result<(), String> {
    let bracketed = BRACKETS.map(|(open, close)| bracketed(size, value(text), open, close));
    let ragged =
        bracketed.into_iter().chain(separated(size, text)).find_map(|lengths| odd_row(size, &lengths));
    ragged.map_or(Ok(()), |(index, length)| {
        let (number, cells) = (index + 1, counted(length as u64, "cell"));
        Err(format!("row {number} has {cells}, but each row of a {size} board has {}", size.width))
    })
}

/// The index and length of the first row that does not fit, if these are meant as the rows of a board at all.
fn odd_row(size: Size, lengths: &[usize]) -> Option<(usize, usize)> {
    let are_rows = lengths.len() > 1 && lengths.iter().any(|&length| length > 1);
    let are_uneven = lengths.len() == size.height && lengths.iter().any(|&length| length != lengths[0]);
    let fill_the_board = lengths.iter().sum::<usize>() == size.cell_count();
    let odd = lengths.iter().copied().enumerate().find(|&(_, length)| length != size.width);
    odd.filter(|_| are_rows && (are_uneven || fill_the_board))
}

/// The number of cells in each innermost pair of these brackets.
fn bracketed(size: Size, text: &str, open: char, close: char) -> Vec<usize> {
    let rows = text.split(open).skip(1).filter_map(|rest| Some(rest.split_once(close)?.0));
    let rows = Vec::from_iter(rows.filter(|row| !row.contains(BARS)));
    // Among rows such as `[XO.]`, the blank in `[X O]` is a cell.
    let is_spelt_out = |row: &&str| !row.contains([',', '\'', '"']) && symbols(row).len() == size.width;
    let are_spelt_out = rows.iter().all(is_spelt_out);
    rows.into_iter().map(|row| if are_spelt_out { size.width } else { items(row, size).len() }).collect()
}

/// The same for rows with a separator between, as in `X../.O./..X` or `['X..', '.O.', '..X']`.
/// Blanks may be cells there, so this goes only by a text that has all its cells without them.
fn separated(size: Size, text: &str) -> Option<Vec<usize>> {
    let list = BRACKETS.into_iter().find_map(|(open, close)| inside(value(text), open, close));
    let text = list.or_else(|| text.rsplit([':', '=']).next())?.trim();
    let ends_a_row = |c: char| "/;".contains(c) || c == '\n' && list.is_none() && !text.contains(BARS);
    let breaks: [&dyn Fn(char) -> bool; 4] =
        [&ends_a_row, &|c| BARS.contains(&c), &|c| c == ',', &char::is_whitespace];
    let is_break = breaks.into_iter().find(|is_break| text.contains(is_break))?;

    let length = |row: &str| {
        let is_padding = |c: char| "'\"".contains(c) || breaks.iter().any(|is_break| is_break(c));
        match Vec::from_iter(row.split(is_padding).filter(|word| !word.is_empty()))[..] {
            [word] => symbols(word).len(),
            ref words => words.len(),
        }
    };
    let rows = text.split(is_break).filter(|row| !row.is_empty());
    let lengths = Vec::from_iter(rows.map(length));
    let are_rows = lengths.len() == size.height || text.contains(['/', ';']);
    (are_rows && !text.contains(['[', '{', '(']) && lengths.iter().sum::<usize>() == size.cell_count())
        .then_some(lengths)
}
