//! The table of tallies and odds.

use super::grid::{Column, Group, grid, widest};
use super::{FAINT, WIDTH, paint};
use crate::analysis::{Chance, SummaryRow, Tally};
use crate::report::wording;
use crate::text::grouped;

/// One line of the table.
#[derive(Clone, Copy)]
pub(super) enum Line<'a> {
    Figures(&'a SummaryRow),
    Change { old: &'a SummaryRow, new: &'a SummaryRow },
}

impl<'a> Line<'a> {
    /// The figures of each, followed by its change from the one before, if any.
    pub(super) fn with_changes(summaries: &[&'a SummaryRow]) -> Vec<Self> {
        let later = summaries.windows(2).flat_map(|pair| {
            let (old, new) = (pair[0], pair[1]);
            let differs = (old.totals.tally, old.totals.odds) != (new.totals.tally, new.totals.odds);
            [Self::Figures(new)].into_iter().chain(differs.then_some(Self::Change { old, new }))
        });
        summaries.first().map(|first| Self::Figures(first)).into_iter().chain(later).collect()
    }

    pub(super) fn summary(self) -> Option<&'a SummaryRow> {
        match self {
            Self::Figures(summary) => Some(summary),
            Self::Change { .. } => None,
        }
    }

    fn count(self, of: fn(Tally) -> u64) -> String {
        match self {
            Self::Figures(summary) => wording::count(of(summary.totals.tally), summary.is_sampled()),
            Self::Change { old, new } if old.is_sampled() || new.is_sampled() => String::new(),
            Self::Change { old, new } => match (of(old.totals.tally), of(new.totals.tally)) {
                (old, new) if old == new => String::new(),
                (old, new) => format!("{}{}", if new > old { '+' } else { '-' }, grouped(old.abs_diff(new))),
            },
        }
    }

    fn odds(self, of: Chance) -> String {
        match self {
            Self::Figures(summary) => wording::odds(summary, of),
            Self::Change { old, new } => wording::odds_change(old, new, of),
        }
    }
}

/// Tallies beside odds, or above them where that would be too wide. `extra` follows the odds.
pub(super) fn figures(lines: &[Line], extra: Vec<Group>) -> Vec<String> {
    let summaries = || lines.iter().map(|line| line.summary());
    let change = paint(FAINT, "  change");
    let robots = summaries().map(|summary| summary.map_or(&change, |summary| &summary.robot).clone());
    let firsts =
        summaries().map(|summary| summary.map_or(String::new(), |summary| summary.first.to_string()));
    let who = Group {
        title: "",
        columns: vec![Column::of_words("robot", robots), Column::of_words("first", firsts)],
    };

    let count = |heading, of| Column::of_numbers(heading, lines.iter().map(|line| line.count(of)));
    let mut tallies = vec![
        count("games", Tally::games),
        count("wins", |tally| tally.wins),
        count("draws", |tally| tally.draws),
        count("losses", |tally| tally.losses),
    ];
    if summaries().flatten().any(|summary| summary.totals.tally.forfeits > 0) {
        tallies.push(count("forfeits", |tally| tally.forfeits));
    }
    let is_partial = summaries().flatten().any(|summary| summary.is_sampled() || summary.time_outs > 0);
    let tallies =
        Group { title: if is_partial { "known games" } else { "every possible game" }, columns: tallies };

    let odds = |heading, of| Column::of_numbers(heading, lines.iter().map(|line| line.odds(of)));
    let random = vec![odds("win", Chance::Win), odds("draw", Chance::Draw), odds("loss", Chance::Loss)];
    let mut odds = vec![
        Group { title: "odds: a random user", columns: random },
        Group { title: "worst user", columns: vec![odds("loss odds", Chance::WorstLoss)] },
    ];
    odds.extend(extra);

    let together = grid(&[&[who.clone(), tallies.clone()], &odds[..]].concat());
    if widest(&together) <= WIDTH {
        return together;
    }
    let mut split =
        [grid(&[who.clone(), tallies]), vec![String::new()], grid(&[&[who], &odds[..]].concat())].concat();
    // A change may lie all in one half, and leave a bare label in the other.
    split.retain(|line| line.trim() != change.trim());
    split
}
