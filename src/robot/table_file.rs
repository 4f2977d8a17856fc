//! Reading move tables, as spreadsheets and people save them.

use std::collections::hash_map::Entry;

use csv::StringRecord;
use rustc_hash::FxHashMap;

use super::table::FORFEIT;
use super::{Answer, Cause, Evidence, MAX_POSITIONS, MoveTable, Moves, Question, Sample};
use crate::game::{Cell, CellSet, Fraction, MAX_CELLS, Position, Shape, Side, Size};
use crate::text::{excerpt, grouped};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// What is wrong with a move table, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub(crate) struct TableError {
    line: usize,
    message: String,
}

impl MoveTable {
    /// The largest move table that the commands read.
    pub(crate) const MAX_FILE_BYTES: u64 = 32 * 1024 * 1024;

    pub(crate) fn parse(shape: Shape, text: &str) -> Result<Self, TableError> {
        let rows = read_rows(shape, &text.replace("\r\n", "\n").replace('\r', "\n"))?;
        check_base(&rows)?;
        let mut table = Self::default();
        for first in Side::BOTH {
            let own = || rows.iter().filter(|row| row.question().first() == first);
            // A blank under a `true` is most likely a row that someone added, or a value not filled down.
            let any_sampled = rows.iter().any(|row| row.sampled == Some(true));
            if own().any(|row| row.sampled.unwrap_or(any_sampled)) {
                table.accounts[first as usize].evidence =
                    Evidence::Sampled("the table is marked as sampled".to_owned());
            }
            if own().next().is_none() {
                let account = &mut table.accounts[first as usize];
                account.remarks.push("The table has no rows for these games.".to_owned());
                account.advice.push(format!("To check only the others, pass --first {}.", first.other()));
            }
        }
        table.answers = distinct(&rows)?.into_values().map(|row| (row.question(), row.answer())).collect();
        Ok(table)
    }
}

struct Row {
    line: usize,
    position: Position,
    moves: Moves,
    /// For each option; `None` is a forfeit.
    weights: Vec<(Option<Cell>, Fraction)>,
    sampled: Option<bool>,
    samples: Option<u32>,
}

impl Row {
    fn question(&self) -> Question {
        self.position.into()
    }

    fn taken_cells(&self) -> CellSet {
        self.moves.cells & self.position.occupied()
    }

    fn answer(&self) -> Answer {
        let (line, taken) = (self.line, self.taken_cells());
        let fault = if taken.is_empty() {
            self.moves
                .may_forfeit
                .then(|| Cause::NoMove.with(format!("line {line} of the table records a failure to move")))
        } else {
            Some(Cause::IllegalCell.with(format!("line {line} of the table lists a taken cell: {taken}")))
        };
        let is_free = |&(cell, _): &(Option<Cell>, Fraction)| cell.is_some_and(|cell| !taken.contains(cell));
        let (moves, failures): (Vec<_>, Vec<_>) = self.weights.iter().copied().partition(is_free);
        // Without chances, all the ways to fail are one option together.
        let has_chances = self.weights.iter().any(|&(_, weight)| weight != Fraction::ONE);
        let failure =
            if has_chances { failures.into_iter().map(|(_, weight)| weight).sum() } else { Fraction::ONE };
        let moves = moves.into_iter().filter_map(|(cell, weight)| Some((cell?, weight)));
        let sample = self.samples.map(|draws| Sample { draws, has_varied: self.moves.count() > 1 });
        Answer { sample, ..Answer::weighed(moves, fault.map(|fault| (fault, failure))) }
    }
}

/// Where each known column is.
struct Columns {
    header: StringRecord,
    board: usize,
    moves: usize,
    size: Option<usize>,
    k: Option<usize>,
    sampled: Option<usize>,
    chances: Option<usize>,
    samples: Option<usize>,
}

impl Columns {
    fn of(header: &StringRecord) -> Option<Self> {
        let find = |name: &str| header.iter().position(|field| field.trim().eq_ignore_ascii_case(name));
        let (board, moves) = (find("board")?, find("moves").or(find("move"))?);
        Some(Self {
            header: header.clone(),
            board,
            moves,
            size: find("size"),
            k: find("k"),
            sampled: find("sampled"),
            chances: find("chances").or(find("chance")),
            samples: find("samples"),
        })
    }

    fn repeated(&self) -> Option<&str> {
        let known = [Some(self.board), Some(self.moves), self.size, self.k, self.sampled, self.chances];
        let count =
            |name: &str| self.header.iter().filter(|field| field.trim().eq_ignore_ascii_case(name)).count();
        known.into_iter().flatten().map(|column| self.header[column].trim()).find(|name| count(name) > 1)
    }

    fn read(&self, shape: Shape, record: &StringRecord, line: usize) -> Result<Row, String> {
        let field =
            |column: Option<usize>| record.get(column?).map(str::trim).filter(|text| !text.is_empty());
        check_shape(shape, field(self.size), field(self.k))?;
        let board = record.get(self.board).unwrap_or_default();
        let position = Position::parse(shape, board).map_err(|reason| {
            let is_of_another_size =
                board.trim().len() != shape.cell_count() && board.trim().chars().all(|c| "XO.".contains(c));
            let hint = if is_of_another_size { "; for another board, pass --size" } else { "" };
            format!("`{}` is not a possible board: {reason}{hint}", excerpt(board, 40))
        })?;

        let unnamed = |&column: &usize| self.header.get(column).is_none_or(|name| name.trim().is_empty());
        let mut strays =
            (self.moves + 1..record.len()).filter(unnamed).filter_map(|column| field(Some(column)));
        if let Some(stray) = strays.find(|text| read_moves(shape, text).is_ok()) {
            return Err(format!(
                "`{stray}` is in a column with no name; put all of a row's cells under `moves`, with spaces between"
            ));
        }
        let mut options = read_moves(shape, field(Some(self.moves)).unwrap_or(FORFEIT))?;
        let chances = field(self.chances).map(|text| read_chances(text, options.len())).transpose()?;
        let chances = chances.unwrap_or_else(|| {
            options.sort_unstable();
            options.dedup();
            vec![Fraction::ONE; options.len()]
        });
        let moves = Moves {
            cells: options.iter().flatten().copied().collect(),
            may_forfeit: options.contains(&None),
        };
        let sampled = field(self.sampled).map(read_flag).transpose()?;
        let samples = field(self.samples).and_then(whole_number).and_then(|count| count.try_into().ok());
        Ok(Row {
            line,
            position,
            moves,
            weights: options.into_iter().zip(chances).collect(),
            sampled,
            samples,
        })
    }
}

/// The records of `text` that hold anything, each with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // A flexible reader of valid text has no way to fail.
    let filled =
        reader.into_records().flatten().filter(|record| record.iter().any(|field| !field.trim().is_empty()));
    filled.map(move |record| {
        // The reader's position is from before any empty lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        (line + text[byte..].bytes().take_while(|&byte| byte == b'\n').count(), record)
    })
}

fn read_rows(shape: Shape, text: &str) -> Result<Vec<Row>, TableError> {
    let header = |separator| {
        records(text, separator).find_map(|(line, record)| Some((separator, line, Columns::of(&record)?)))
    };
    let Some((separator, header_line, columns)) = SEPARATORS.into_iter().find_map(header) else {
        let message = "no header was found; a move table starts with the line `board,moves`".to_owned();
        return Err(TableError { line: 1, message });
    };
    if let Some(name) = columns.repeated() {
        return Err(TableError {
            line: header_line,
            message: format!("two columns are named `{name}`; keep one"),
        });
    }
    let mut rows = Vec::new();
    for (line, record) in
        records(text, separator).filter(|(line, record)| *line > header_line && *record != columns.header)
    {
        if rows.len() == MAX_POSITIONS {
            return Err(TableError {
                line,
                message: format!("a table can have at most {} rows", grouped(MAX_POSITIONS as u64)),
            });
        }
        // A quote left open would swallow the rows after it, and they would look missing.
        if record.iter().any(|field| field.lines().skip(1).any(|inner| starts_row(shape, inner, separator))) {
            return Err(TableError { line, message: "a quote that opens here is not closed".to_owned() });
        }
        let row = columns.read(shape, &record, line).map_err(|message| TableError { line, message })?;
        if !row.position.is_over() {
            rows.push(row);
        }
    }
    if rows.is_empty() {
        return Err(TableError {
            line: header_line,
            message: "there are no positions to play under the header".to_owned(),
        });
    }
    Ok(rows)
}

fn starts_row(shape: Shape, line: &str, separator: u8) -> bool {
    line.split(char::from(separator)).any(|field| Position::parse(shape, field).is_ok())
}

fn check_shape(shape: Shape, size: Option<&str>, k: Option<&str>) -> Result<(), String> {
    if let Some(text) = size {
        let size: Size =
            text.parse().map_err(|_| format!("`{}` is not a size such as 3x3", excerpt(text, 20)))?;
        if size != shape.size() {
            return Err(format!("the table is for {size}, not {}; pass --size {size}", shape.size()));
        }
    }
    match k.map(|text| whole_number(text).filter(|k| (1..=MAX_CELLS).contains(k)).ok_or(text)) {
        Some(Err(text)) => Err(format!("k is `{}`, not the length of a line", excerpt(text, 20))),
        Some(Ok(k)) if k != shape.k() => {
            Err(format!("the table is for {k} in a row, not {}; pass --k {k}", shape.k()))
        }
        _ => Ok(()),
    }
}

/// The options in the order in which they are written; `None` is a forfeit.
fn read_moves(shape: Shape, text: &str) -> Result<Vec<Option<Cell>>, String> {
    let last = shape.cell_count();
    let read = |word: &str| match whole_number(word) {
        Some(0) => Err(format!("there is no cell 0: tables count from 1 to {last}, so add 1 to every cell")),
        Some(number) if number <= last => Ok(Some(Cell::at(number - 1))),
        None if word.eq_ignore_ascii_case(FORFEIT) => Ok(None),
        _ => Err(format!(
            "`{}` is not a move: write cells from 1 to {last} with spaces between, or `{FORFEIT}`",
            excerpt(word, 20)
        )),
    };
    let options: Vec<Option<Cell>> = items(text).map(read).collect::<Result<_, _>>()?;
    Ok(if options.is_empty() { vec![None] } else { options })
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;[]'".contains(c)).filter(|word| !word.is_empty())
}

/// One for each of so many options.
fn read_chances(text: &str, options: usize) -> Result<Vec<Fraction>, String> {
    // A comma that leaves too many numbers is a decimal one.
    let decimal = if items(text).count() > options {
        text.replace(", ", " ").replace(',', ".")
    } else {
        text.to_owned()
    };
    let read = |word: &str| {
        word.parse().map_err(|()| format!("`{}` is not a chance: write 0.9 or 9/10", excerpt(word, 20)))
    };
    let chances: Vec<Fraction> = items(&decimal).map(read).collect::<Result<_, _>>()?;
    if chances.len() != options {
        return Err(format!(
            "there are {options} moves and {} chances; give one for each move, in the same order",
            chances.len()
        ));
    }
    Fraction::distribution(chances)
        .ok_or_else(|| format!("the chances `{}` do not add up to 1", excerpt(text, 40)))
}

/// `5`, or `5.0` as number columns are often saved.
fn whole_number(text: &str) -> Option<usize> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

fn read_flag(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(format!("`sampled` is `{}`; write true or false", excerpt(text, 20))),
    }
}

/// A table counted from 0 need not hold a 0: it shows in taken cells that are all free one higher.
fn check_base(rows: &[Row]) -> Result<(), TableError> {
    let free_one_higher = |row: &Row| {
        let is_free = |cell| row.position.free_cells().contains(cell);
        row.moves.cells.iter().all(|cell| Cell::new(cell.number() + 1).is_some_and(is_free))
    };
    match rows.iter().find(|row| !row.taken_cells().is_empty()) {
        Some(row) if rows.iter().all(free_one_higher) => Err(TableError {
            line: row.line,
            message: format!(
                "cell {} is taken, and the table seems to count from 0; add 1 to every cell",
                row.taken_cells()
            ),
        }),
        _ => Ok(()),
    }
}

fn distinct(rows: &[Row]) -> Result<FxHashMap<Position, &Row>, TableError> {
    let mut by_board: FxHashMap<Position, &Row> = FxHashMap::default();
    for row in rows {
        match by_board.entry(row.position) {
            Entry::Vacant(entry) => drop(entry.insert(row)),
            Entry::Occupied(same)
                if same.get().moves == row.moves && same.get().answer().chances == row.answer().chances => {}
            Entry::Occupied(other) => {
                let (board, earlier) = (row.position, other.get().line);
                let message = format!(
                    "board {board} has other moves on line {earlier}; keep one row, with every cell that it may play"
                );
                return Err(TableError { line: row.line, message });
            }
        }
    }
    Ok(by_board)
}
