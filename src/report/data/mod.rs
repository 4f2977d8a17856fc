//! Reports for programs. The tables are defined once, and written as CSV or as JSON.

mod csv;
mod grades;
mod json;
mod json_layout;
mod tables;

use std::borrow::Cow;

pub(crate) use grades::{GRADES, grades};
pub(crate) use json::{analysis_json, comparison_json, explanation_json};
pub(crate) use tables::{
    ANALYSIS_TABLES, COMPARISON_TABLES, analysis_tables, comparison_tables, move_table, patch,
};

use crate::analysis::Probability;
use crate::game::{Cell, CellSet, Position, Route};
use crate::robot::Moves;

/// Rows under a header. The rows are made as they are written, since there may be a million.
pub(crate) struct Table<'a> {
    pub(crate) name: &'static str,
    /// The names of the columns, with commas between.
    header: &'static str,
    rows: Box<dyn Iterator<Item = Row<'a>> + Send + 'a>,
    /// Whether it is meant to be opened in Excel.
    is_a_sheet: bool,
}

type Row<'a> = Vec<Field<'a>>;

impl<'a> Table<'a> {
    fn new(
        name: &'static str,
        header: &'static str,
        rows: impl Iterator<Item = Row<'a>> + Send + 'a,
    ) -> Self {
        Self { name, header, rows: Box::new(rows), is_a_sheet: false }
    }
}

/// A value in a table. Cells count from 1, whatever the notation.
enum Field<'a> {
    Empty,
    Text(Cow<'a, str>),
    Flag(bool),
    Number(u64),
    Decimal(f64),
    /// `None` where they are not known.
    Odds(Option<Probability>),
    Board(Position),
    Route(Route),
    Moves(Moves),
}

/// A [`Row`] of anything that converts to a [`Field`].
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::report::data::Field::from($value)),*] };
}
use row;

macro_rules! fields {
    ($($source:ty: $convert:expr),* $(,)?) => {$(
        impl<'a> From<$source> for Field<'a> {
            fn from(value: $source) -> Self {
                ($convert)(value)
            }
        }
    )*};
}

fields! {
    &'a str: |text| Self::Text(Cow::Borrowed(text)),
    String: |text| Self::Text(Cow::Owned(text)),
    bool: Self::Flag,
    u64: Self::Number,
    f64: Self::Decimal,
    usize: |number| Self::Number(number as u64),
    Cell: |cell: Cell| cell.number().into(),
    Option<Probability>: Self::Odds,
    Position: Self::Board,
    Route: Self::Route,
    Moves: Self::Moves,
    CellSet: |cells| Self::Moves(Moves { cells, may_forfeit: false }),
}

impl<T: Into<Self>> From<Option<T>> for Field<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
