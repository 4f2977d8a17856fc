//! Reading a move from what a function returned.

use serde_json::{Map, Value};

use crate::driver::reply::Pick;
use crate::game::Fraction;

/// The keys under which an object gives a row and a column, and those under which it gives a whole move.
const ROW_AND_COLUMN: [[&str; 2]; 5] =
    [["row", "col"], ["row", "column"], ["r", "c"], ["i", "j"], ["row_index", "col_index"]];
const MOVE: [&str; 13] = [
    "index",
    "move",
    "bestmove",
    "best_move",
    "position",
    "pos",
    "cell",
    "square",
    "spot",
    "idx",
    "action",
    "location",
    "id",
];

/// The cells that `value` names, each with its chance. `board` is what the function was given.
pub(super) fn picks(value: &Value, board: &str, mark: char) -> Option<Vec<(Pick, Fraction)>> {
    pick(value, board, mark).map(|pick| vec![(pick, Fraction::ONE)]).or_else(|| policy(value))
}

/// `{cell: chance}`. Numbers that do not add up to 1 may be scores, and are not read.
fn policy(value: &Value) -> Option<Vec<(Pick, Fraction)>> {
    let entry = |(key, chance): (&String, &Value)| {
        let pick = match key.split_once(',') {
            Some((row, column)) => Pick::RowColumn(row.trim().parse().ok()?, column.trim().parse().ok()?),
            None => Pick::FromZero(key.parse().ok()?),
        };
        Some((pick, Fraction::near(chance.as_f64()?)?))
    };
    let (picks, chances): (Vec<Pick>, Vec<Fraction>) =
        value.as_object()?.iter().map(entry).collect::<Option<_>>()?;
    Some(
        picks
            .into_iter()
            .zip(Fraction::distribution(chances)?)
            .filter(|&(_, chance)| chance > Fraction::ZERO)
            .collect(),
    )
}

/// A cell, a row and a column, an object that holds one of those, or `board` with one more of the bot's marks.
fn pick(value: &Value, board: &str, mark: char) -> Option<Pick> {
    if let Some(cell) = whole(value) {
        return Some(Pick::FromZero(cell));
    }
    match value {
        Value::Array(pair) if pair.len() == 2 && pair.iter().all(|item| whole(item).is_some()) => {
            Some(Pick::RowColumn(whole(&pair[0])?, whole(&pair[1])?))
        }
        Value::Object(fields) => named(fields, board, mark),
        _ => new_mark(value, board, mark),
    }
}

fn whole(value: &Value) -> Option<i64> {
    match value {
        Value::String(digits) => digits.trim().parse().ok(),
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    }
}

fn named(fields: &Map<String, Value>, board: &str, mark: char) -> Option<Pick> {
    let field =
        |name: &str| fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    let pair = |[row, column]: [&str; 2]| Some(Pick::RowColumn(whole(field(row)?)?, whole(field(column)?)?));
    ROW_AND_COLUMN.into_iter().find_map(pair).or_else(|| pick(MOVE.into_iter().find_map(field)?, board, mark))
}

fn new_mark(value: &Value, board: &str, mark: char) -> Option<Pick> {
    let cells = marks(value);
    let mut changes = (0..).zip(board.chars().zip(&cells)).filter(|(_, (before, after))| before != *after);
    match (changes.next()?, changes.next()) {
        ((index, (_, &after)), None) if after == mark && cells.len() == board.len() => {
            Some(Pick::FromZero(index))
        }
        _ => None,
    }
}

/// A board in any nesting, as `X`, `O` and `.` for anything else.
fn marks(value: &Value) -> Vec<char> {
    let symbol = |c: char| if matches!(c, 'X' | 'O') { c } else { '.' };
    match value {
        Value::Array(items) => items.iter().flat_map(marks).collect(),
        Value::String(text) if !text.is_empty() => text.chars().map(symbol).collect(),
        _ => vec!['.'],
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_form_of_answer_names_its_cell() {
        for (value, expected) in [
            (json!(5), Some(Pick::FromZero(5))),
            (json!([1, 2]), Some(Pick::RowColumn(1, 2))),
            (json!({"score": 0, "index": 5}), Some(Pick::FromZero(5))),
            (json!({"Row": 1, "Col": 2, "score": -1}), Some(Pick::RowColumn(1, 2))),
            (json!({"move": [1, 2]}), Some(Pick::RowColumn(1, 2))),
            (json!("X....O..."), Some(Pick::FromZero(5))),
            // Either could be the row.
            (json!({"x": 1, "y": 2}), None),
            (json!({"score": 1}), None),
        ] {
            assert_eq!(pick(&value, "X........", 'O'), expected, "{value}");
        }
    }
}
