//! The meanings that a function's answer may have, and the expression that reads each.

use super::boards::Layout;
use super::file::File;
use super::reading::{BOARD, Reading};
use super::shown::{Scalar, Shown};
use super::usage::Indexing;
use crate::game::{Cell, Mark};

/// A longer list is one of several cells, and no answer with a score.
const MOST_PARTS: usize = 4;

/// A trial gives a list: the function's value, the board after the call, the very board that we laid out,
/// and then the reading's outlets. The two boards differ where a game takes a new one as soon as it is over.
const VALUE: usize = 0;
const BOARD_AFTER: usize = 1;
const BOARD_LAID: usize = 2;
const FIRST_OUTLET: usize = 3;
const BOARDS: [usize; 2] = [BOARD_AFTER, BOARD_LAID];

#[derive(Clone, PartialEq)]
pub(super) struct Answer {
    /// Its place in the trial's list.
    source: usize,
    sense: Sense,
    /// Whether the list that holds a pair has further items, such as a score.
    has_more: bool,
}

/// Each text is code that leads to a part, such as `[1].row`.
#[derive(Clone, PartialEq)]
enum Sense {
    Index {
        part: String,
        base: i64,
    },
    Pair {
        row: String,
        column: String,
        base: i64,
        is_reversed: bool,
    },
    /// The board, with the move made.
    Board(String),
}

/// A value and its parts, each with the code that leads to it.
fn parts(value: &Shown, path: String) -> Vec<(String, &Shown)> {
    let inner = children(value).into_iter().flat_map(|(step, part)| parts(part, format!("{path}{step}")));
    let inner = Vec::from_iter(inner);
    std::iter::once((path, value)).chain(inner).collect()
}

fn children(value: &Shown) -> Vec<(String, &Shown)> {
    match value {
        Shown::Entries(entries) => {
            entries.iter().map(|(key, part)| (format!("[{}]", key.replace('\'', "\"")), part)).collect()
        }
        Shown::Object(fields) => {
            let data = fields.iter().filter(|(_, part)| !matches!(part, Shown::Function(_)));
            data.map(|(name, part)| (format!(".{name}"), part)).collect()
        }
        _ => {
            let items = value.items().filter(|items| items.len() <= MOST_PARTS).unwrap_or_default();
            items.iter().enumerate().map(|(index, part)| (format!("[{index}]"), part)).collect()
        }
    }
}

fn number(value: &Shown) -> Option<i64> {
    value.scalar()?.whole()
}

impl Answer {
    /// Every meaning that fits the shape of what a trial gave, and the way in which the file uses it.
    pub(super) fn all(trial: &Shown, reading: &Reading) -> Vec<Self> {
        let (own_base, indexing) = (reading.form.base(), reading.grounds.indexing);
        let bases = if indexing.is_some() || own_base == 1 { vec![own_base] } else { vec![0, 1] };
        let changed = |source| Self { source, sense: Sense::Board(String::new()), has_more: false };
        let mut answers = BOARDS.map(changed).to_vec();
        let sources = trial.items().unwrap_or_default().iter().enumerate();
        for (source, value) in sources.filter(|(source, _)| !BOARDS.contains(source)) {
            for (path, part) in parts(value, String::new()) {
                let has_more = part.items().is_some_and(|items| items.len() > 2);
                let mut add = |sense| answers.push(Self { source, sense, has_more });
                if number(part).is_some() {
                    bases.iter().for_each(|&base| add(Sense::Index { part: path.clone(), base }));
                } else if part.cells().is_some_and(|cells| cells.len() >= 9) {
                    add(Sense::Board(path.clone()));
                }
                let numbers =
                    Vec::from_iter(children(part).into_iter().filter(|(_, child)| number(child).is_some()));
                for (pair, is_reversed) in numbers.windows(2).flat_map(|pair| [(pair, false), (pair, true)]) {
                    let [row, column] = [is_reversed, !is_reversed]
                        .map(|is_second| format!("{path}{}", pair[usize::from(is_second)].0));
                    // Names say which is the row. Only the order of a list can be mistaken.
                    let is_listed = part.items().is_some();
                    let is_ruled_out = match indexing {
                        _ if !is_listed => {
                            row.to_lowercase().contains("col") && reading.form.layout != Layout::Rows
                        }
                        Some(Indexing::InOrder) => is_reversed,
                        Some(Indexing::Reversed) => !is_reversed,
                        _ => false,
                    };
                    let is_reversed = if is_listed {
                        is_reversed && indexing.is_none()
                    } else {
                        row.to_lowercase().contains("col")
                    };
                    for base in
                        [0, 1].into_iter().filter(|&base| !is_ruled_out && (base == 0 || indexing.is_none()))
                    {
                        add(Sense::Pair { row: row.clone(), column: column.clone(), base, is_reversed });
                    }
                }
            }
        }
        answers
    }

    /// The function's value as a row and a column.
    pub(super) fn row_and_column() -> Self {
        Self {
            source: VALUE,
            sense: Sense::Pair {
                row: "[0]".to_owned(),
                column: "[1]".to_owned(),
                base: 0,
                is_reversed: false,
            },
            has_more: false,
        }
    }

    /// The same pair in the usual order, if nothing but play says that the column comes first.
    pub(super) fn unreversed(&self) -> Option<Self> {
        let Sense::Pair { row, column, base, is_reversed: true } = self.sense.clone() else { return None };
        Some(Self { sense: Sense::Pair { row: column, column: row, base, is_reversed: false }, ..*self })
    }

    pub(super) fn is_a_board(&self) -> bool {
        matches!(self.sense, Sense::Board(_))
    }

    /// The cell that a trial names, where the bot is `mark` on `board`. It may be taken.
    pub(super) fn cell(&self, trial: &Shown, reading: &Reading, (board, mark): (&str, Mark)) -> Option<Cell> {
        let parts = parts(trial.items()?.get(self.source)?, String::new());
        let part = |path: &str| parts.iter().find(|(known, _)| known == path).map(|&(_, part)| part);
        let within = |path: &str, base: i64, limit: i64| {
            Some(number(part(path)?)? - base).filter(|it| (0..limit).contains(it))
        };
        let index = match &self.sense {
            Sense::Index { part, base } => within(part, *base, 9)? as usize,
            Sense::Pair { row, column, base, .. } => {
                (within(row, *base, 3)? * 3 + within(column, *base, 3)?) as usize
            }
            Sense::Board(path) => {
                let cells = part(path)?.cells()?;
                let symbol = |cell: &Scalar| reading.marks.mark(cell).map_or('.', Mark::letter);
                let after = cells.get(cells.len().checked_sub(9)?..)?.iter().map(symbol);
                let mut changes =
                    board.chars().zip(after).enumerate().filter(|(_, (before, after))| before != after);
                let (index, (_, placed)) = changes.next().filter(|_| changes.next().is_none())?;
                (placed == mark.letter()).then_some(index)?
            }
        };
        Some(Cell::at(index))
    }

    /// The expression that gives the move.
    pub(super) fn expression(&self, file: &File, reading: &Reading, is_async: bool) -> String {
        let laid = reading.form.given_name(&reading.marks).filter(|_| !self.is_a_board());
        let Preamble { mut statements, call, board, laid } = Preamble::new(file, reading, laid, self.source);
        let less = |code: String, base: i64| if base == 0 { code } else { format!("{code} - {base}") };
        let read = |value: &str| match &self.sense {
            Sense::Index { part, base } => less(format!("{value}{part}"), *base),
            Sense::Board(part) => format!("changed_cell({value}{part})"),
            Sense::Pair { row, column, base, .. } => {
                match (row.rsplit_once(['[', '.']), column.rsplit_once(['[', '.'])) {
                    (Some((whole, "0]")), Some((_, "1]"))) if *base == 0 => {
                        format!(
                            "{value}{whole}{}",
                            if self.has_more { file.spelling.either("[:2]", ".slice(0, 2)") } else { "" }
                        )
                    }
                    (Some((whole, "row")), Some((_, "col"))) if *base == 0 => format!("{value}{whole}"),
                    _ => format!(
                        "[{}, {}]",
                        less(format!("{value}{row}"), *base),
                        less(format!("{value}{column}"), *base)
                    ),
                }
            }
        };
        let name = file.spare_name("move");
        let value = match self.source {
            VALUE => &name,
            BOARD_AFTER => &board,
            BOARD_LAID => &laid,
            outlet => &reading.outlets[outlet - FIRST_OUTLET],
        };
        statements.push(match self.source {
            VALUE if read(&name) == name => call,
            _ if is_async => file.spelling.awaiting(&call, &name, &read(value)),
            VALUE if read(BOARD).matches(BOARD).count() == 1 => read(&call),
            VALUE => format!("{}; {}", file.spelling.local(&name, &call), read(value)),
            _ => format!("{call}; {}", read(value)),
        });
        statements.join("; ")
    }
}

/// The expression that a reading is tried with.
pub(super) fn trial(file: &File, reading: &Reading, is_async: bool) -> String {
    let Preamble { mut statements, call, board, laid } = Preamble::new(file, reading, None, BOARD_LAID);
    let observed = |value: &str| {
        format!(
            "[{}]",
            [&[value.to_owned(), board.clone(), laid.clone()], &reading.outlets[..]].concat().join(", ")
        )
    };
    let name = file.spare_name("move");
    statements.push(if is_async {
        file.spelling.awaiting(&call, &name, &observed(&name))
    } else {
        observed(&call)
    });
    statements.join("; ")
}

/// The code of a reading up to its call.
struct Preamble {
    statements: Vec<String>,
    call: String,
    /// The board as the function finds it.
    board: String,
    /// The board that we laid out.
    laid: String,
}

impl Preamble {
    /// `shorthand` is a shorter way to build the board. That gets a name if the `source` of the answer needs one.
    fn new(file: &File, reading: &Reading, shorthand: Option<&str>, source: usize) -> Self {
        let built = shorthand.map_or_else(|| reading.form.code(&reading.marks, file.spelling), str::to_owned);
        let uses: usize =
            reading.after.iter().chain([&reading.call]).map(|code| code.matches(BOARD).count()).sum();
        let name = match reading.home {
            Some(_) => (source == BOARD_LAID).then(|| file.spare_name("laid")),
            None => (BOARDS.contains(&source) || uses > 1).then(|| file.spare_name("b")),
        };
        let mut statements = Vec::from_iter(reading.before.iter().map(|code| code.replace(BOARD, &built)));
        statements.extend(name.iter().map(|name| file.spelling.local(name, &built)));
        let laid = name.unwrap_or(built);
        statements.extend(reading.home.iter().map(|path| format!("{path} = {laid}")));
        let board = reading.home.clone().unwrap_or_else(|| laid.clone());
        statements.extend(reading.after.iter().map(|code| code.replace(BOARD, &board)));
        Self { statements, call: reading.call.replace(BOARD, &board), board, laid }
    }
}
