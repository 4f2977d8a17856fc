//! The odds of one robot against another.

use super::grid::{Column, Group, grid};
use crate::analysis::Matchup;
use crate::report::wording::match_row;

pub(super) fn matches(matches: &[Matchup]) -> Vec<String> {
    let rows = Vec::from_iter(matches.iter().map(match_row));
    let entries = |column: usize| rows.iter().map(move |row| row[column].clone());
    let who = (0..)
        .zip(["robot", "against", "first"])
        .map(|(column, heading)| Column::of_words(heading, entries(column)));
    let odds = (3..)
        .zip(["win", "draw", "loss"])
        .map(|(column, heading)| Column::of_numbers(heading, entries(column)));
    let groups = [
        Group { title: "head to head", columns: who.collect() },
        Group { title: "odds", columns: odds.collect() },
    ];
    if rows.is_empty() { Vec::new() } else { grid(&groups) }
}
