//! A command's result as one JSON object: a few facts, then each table with a row a line.

use std::cell::Cell;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::json_layout::RowALine;
use super::tables::{analysis_tables, comparison_tables, explanation_tables, left_out, losing_changes};
use super::{Field, Row, Table};
use crate::analysis::{Analysis, Comparison, Explanation, SummaryRow};
use crate::report::{AnalysisReport, ComparisonReport, diagnosis, wording};
use crate::robot::Evidence;

/// Rises only if a key changes its meaning; new keys may come at any time.
const FORMAT_VERSION: u32 = 1;

pub(crate) fn analysis_json(report: &AnalysisReport) -> String {
    let facts = [
        ("robot", json!(report.analyses[0].summary.robot)),
        ("verdict", json!(report.verdict().to_string())),
        ("notes", json!(wording::notes(&report.analyses))),
        ("plays_like", json!(report.diagnosis.likeness.as_ref().map(diagnosis::steps))),
        ("cure", json!(report.diagnosis.cure.as_ref().map(diagnosis::cure))),
        ("found", json!(report.findings())),
        ("keys", json!(Vec::from_iter(report.analyses.iter().filter_map(keys)))),
    ];
    document(facts, analysis_tables(report).into_iter().chain([left_out(report)]))
}

/// What to enter in a whole game to see the defeat that was played.
fn keys(analysis: &Analysis) -> Option<Value> {
    let SummaryRow { first, account, .. } = &analysis.summary;
    let lines = account.controls.as_ref()?.lines(account.seen_defeat?, *first);
    Some(json!({"first": first.name(), "lines": lines}))
}

pub(crate) fn comparison_json(report: &ComparisonReport) -> String {
    let comparisons = &report.comparisons;
    let setback = |(old, new): (&SummaryRow, &SummaryRow)| json!({"first": old.first.name(), "robot_a": old.robot, "robot_b": new.robot});
    let revisions = comparisons.iter().flat_map(|comparison| &comparison.revisions);
    let facts = [
        ("regression", json!(report.is_regression())),
        ("setbacks", comparisons.iter().flat_map(Comparison::setbacks).map(setback).collect()),
        ("notes", json!(wording::comparison_notes(comparisons))),
        ("differences_left_out", json!(revisions.map(|revision| revision.left_out()).sum::<u64>())),
    ];
    document(facts, comparison_tables(report).into_iter().chain([losing_changes(comparisons)]))
}

pub(crate) fn explanation_json(explanation: &Explanation) -> String {
    let position = explanation.position;
    let sampled = match &explanation.evidence {
        Evidence::Sampled(reason) if explanation.robot_moves => Some(wording::sampled(reason)),
        _ => None,
    };
    let facts = [
        ("robot", json!(explanation.robot)),
        ("board", json!(position.to_string())),
        ("turn", json!((!position.is_over()).then(|| position.turn().to_string()))),
        ("winner", json!(position.winner().map(|mark| mark.to_string()))),
        ("marks", json!({"X": explanation.symbols[0], "O": explanation.symbols[1]})),
        ("notes", json!(Vec::from_iter(wording::reading(explanation).into_iter().chain(sampled)))),
    ];
    document(facts, explanation_tables(explanation))
}

fn document<'a>(
    facts: impl IntoIterator<Item = (&'static str, Value)>,
    tables: impl IntoIterator<Item = Table<'a>>,
) -> String {
    let write = || -> anyhow::Result<String> {
        let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), RowALine::default());
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("format_version", &FORMAT_VERSION)?;
        for (key, value) in facts {
            object.serialize_entry(key, &value)?;
        }
        for Table { name, header, rows, .. } in tables {
            object.serialize_entry(name, &Records { header, rows: Cell::new(Some(rows)) })?;
        }
        object.end()?;
        Ok(String::from_utf8(serializer.into_inner())? + "\n")
    };
    write().expect("text is written to memory, and every key is a string")
}

/// Rows that are made as they are written, and so can be written once.
struct Records<Rows> {
    header: &'static str,
    rows: Cell<Option<Rows>>,
}

impl<'a, Rows: Iterator<Item = Row<'a>>> Serialize for Records<Rows> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.rows.take().into_iter().flatten().map(|row| Record { header: self.header, row }),
        )
    }
}

struct Record<'a> {
    header: &'static str,
    row: Row<'a>,
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (column, field) in self.header.split(',').zip(&self.row) {
            map.serialize_entry(column, &value(field))?;
            if let Field::Odds(odds) = field {
                // As text, since the terms can be too large for a JSON number.
                let exact = odds.map(|odds| odds.fraction()).map(|(part, whole)| format!("{part}/{whole}"));
                map.serialize_entry(&format!("{column}_exact"), &exact)?;
            }
        }
        map.end()
    }
}

fn value(field: &Field) -> Value {
    match field {
        Field::Empty | Field::Odds(None) => Value::Null,
        Field::Text(text) => json!(text),
        Field::Flag(flag) => json!(flag),
        Field::Number(number) => json!(number),
        Field::Decimal(_) | Field::Odds(Some(_)) => json!(field.to_string().parse::<f64>().ok()),
        Field::Board(position) => json!(position.to_string()),
        Field::Route(route) => route.cells().map(|cell| cell.number()).collect(),
        Field::Moves(moves) => {
            let cells = moves.cells.iter().map(|cell| json!(cell.number()));
            cells.chain(moves.may_forfeit.then(|| json!("forfeit"))).collect()
        }
    }
}
