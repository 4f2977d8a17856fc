//! What changes from one revision to the next.

use super::figures::{at_least, odds};
use super::games::{defeated, on_board, role};
use super::verdicts::{distinct, notes};
use crate::analysis::{Chance, Change, Comparison, Difference, Revision, SummaryRow};
use crate::text::{counted, grouped, listed};

/// The news of a line-up, bad news first: whether it is bad, a headline, and the figures that decide it.
pub(crate) fn trends(comparisons: &[Comparison]) -> Vec<(bool, String, String)> {
    const MAX_SETBACKS: usize = 8;
    let trend = |news: &str, old: &SummaryRow, new: &SummaryRow| {
        let headline =
            format!("{news} {}{}, from {} to {}", role(new.first), on_board(new.shape), old.robot, new.robot);
        (new.is_worse_than(old), headline, change(old, new))
    };
    let ends = comparisons.iter().map(|comparison| {
        let (old, new) = comparison.ends();
        trend(
            if comparison.is_regression() { "Regression" } else { "No regression" },
            &old.summary,
            &new.summary,
        )
    });
    let setbacks = Vec::from_iter(comparisons.iter().flat_map(Comparison::setbacks));
    let (named, others) = setbacks.split_at(setbacks.len().min(MAX_SETBACKS));
    let others = (!others.is_empty()).then(|| {
        let steps = others.iter().map(|(_, new)| format!("{} ({})", new.robot, role(new.first)));
        (true, "Other steps got worse too".to_owned(), format!("those to {}", listed(steps, "and")))
    });
    let mut trends = Vec::from_iter(
        ends.chain(named.iter().map(|(old, new)| trend("A step got worse", old, new))).chain(others),
    );
    trends.sort_by_key(|&(is_bad, ..)| !is_bad);
    trends
}

fn change(old: &SummaryRow, new: &SummaryRow) -> String {
    if old.time_outs + new.time_outs > 0 {
        let failures = |summary: &SummaryRow| {
            let loses = if summary.lost_games() > 0 { "can lose and " } else { "" };
            match summary.time_outs {
                0 => (summary.lost_games() > 0).then(|| format!("{} can lose", summary.robot)),
                _ => Some(format!("{} {loses}times out", summary.robot)),
            }
        };
        let failures = Vec::from_iter([old, new].into_iter().filter_map(failures));
        return format!("{}; the odds cannot be compared", failures.join(", and "));
    }
    let (was_least, now_least) = (at_least(old), at_least(new));
    let lost = defeated([old, new].map(|summary| summary.totals.tally));
    let games = match (old.totals.tally.defeats(), new.totals.tally.defeats()) {
        (0, 0) if are_sampled(old, new) => return "no lost game was seen for either".to_owned(),
        (0, 0) => return "no lost game for either".to_owned(),
        (1, now) => format!("{was_least}1 {lost} game becomes {now_least}{}", grouped(now)),
        (was, now) => format!("{was_least}{} {lost} games become {now_least}{}", grouped(was), grouped(now)),
    };
    let rises = |of| old.chance(of).zip(new.chance(of)).is_some_and(|(before, after)| after > before);
    let (user, of) = if rises(Chance::WorstLoss) && !rises(Chance::Loss) {
        ("the most dangerous", Chance::WorstLoss)
    } else {
        ("a random", Chance::Loss)
    };
    let (from, to) = (odds(old, of), odds(new, of));
    let course = if old.chance(of) == new.chance(of) {
        format!("stay at {to}")
    } else {
        format!("go from {from} to {to}")
    };
    let luck =
        if rises(of) && !new.is_worse_than(old) { ", which is within the luck of a sample" } else { "" };
    format!("{games}, and the odds of losing to {user} user {course}{luck}")
}

/// Whether either may have answers that we did not see.
fn are_sampled(old: &SummaryRow, new: &SummaryRow) -> bool {
    old.is_sampled() || new.is_sampled() || old.time_outs + new.time_outs > 0
}

/// [`notes`] for several robots, each under its name.
pub(crate) fn comparison_notes(comparisons: &[Comparison]) -> Vec<String> {
    let mut notes_with_robots: Vec<(String, Vec<String>)> = Vec::new();
    for analysis in comparisons.iter().flat_map(|comparison| &comparison.analyses) {
        for note in notes([analysis]) {
            match notes_with_robots.iter_mut().find(|(known, _)| *known == note) {
                Some((_, robots)) => robots.push(analysis.summary.robot.clone()),
                None => notes_with_robots.push((note, vec![analysis.summary.robot.clone()])),
            }
        }
    }
    let named = |(note, robots): (String, Vec<String>)| match &distinct(robots.into_iter())[..] {
        [first, others @ ..] if others.len() > 2 => format!("{first} and {} more: {note}", others.len()),
        robots => format!("{}: {note}", robots.join(", ")),
    };
    notes_with_robots.into_iter().map(named).collect()
}

/// `They answer 12 positions differently: 3 worse, 8 equal and 1 better.`
pub(crate) fn difference_counts(old: &SummaryRow, new: &SummaryRow, revision: &Revision) -> String {
    let count = |change: Change| {
        format!("{} {}", grouped(revision.differences[change as usize].count), change.name())
    };
    let (positions, changes) = (counted(revision.count(), "position"), listed(Change::ALL.map(count), "and"));
    match (revision.count(), are_sampled(old, new)) {
        (0, false) => "They give the same answers wherever both are asked.".to_owned(),
        (0, true) => "No difference was seen in their answers.".to_owned(),
        (_, false) => format!("They answer {positions} differently: {changes}."),
        (_, true) => format!(
            "The answers that were seen differ in {positions}: {changes}. A sample can differ by luck alone."
        ),
    }
}

/// Headings for the losing positions of `new` alone, and for those of `old` alone.
pub(crate) fn losing_headings(old: &SummaryRow, new: &SummaryRow) -> [String; 2] {
    [("new", new), ("gone", old)].map(|(fate, owner)| match are_sampled(old, new) {
        true => format!("Losing positions that were seen only in {}", owner.robot),
        false => format!("Losing positions that are {fate}"),
    })
}

/// Why the solver judges a difference as it does.
pub(crate) fn stake(old: &SummaryRow, new: &SummaryRow, difference: &Difference) -> String {
    format!("{}{}", if are_sampled(old, new) { "in the sample, " } else { "" }, effect(difference))
}

fn effect(difference: &Difference) -> String {
    let Some(kind) = difference.stake else { return "as good under perfect play".to_owned() };
    let effect = kind.effect();
    match (difference.change, difference.by_degree) {
        (Change::Worse, true) => format!("it {effect} more often"),
        (Change::Worse, false) => format!("it now {effect}"),
        (_, true) => format!("it {effect} less often"),
        (_, false) => format!("it no longer {effect}"),
    }
}
