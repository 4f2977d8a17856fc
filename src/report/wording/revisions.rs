//! What changes from one revision to the next.

use super::figures::{odds, points};
use super::games::{on_board, role};
use super::verdicts::{distinct, notes};
use crate::analysis::{Change, Comparison, Difference, Odds, Probability, Revision, SummaryRow};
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
    let (before, after) = (old.totals.odds, new.totals.odds);
    let games = match (old.totals.tally.defeats(), new.totals.tally.defeats()) {
        (0, 0) => return "no lost game for either".to_owned(),
        (1, now) => format!("1 lost game becomes {}", grouped(now)),
        (was, now) => format!("{} lost games become {}", grouped(was), grouped(now)),
    };
    let is_at_worst =
        new.is_worse_than(old) && after.worst_loss > before.worst_loss && after.loss <= before.loss;
    let (user, of): (_, fn(Odds) -> Probability) = if is_at_worst {
        ("the most dangerous", |odds| odds.worst_loss)
    } else {
        ("a random", |odds| odds.loss)
    };
    let (from, to) = (odds(old, of), odds(new, of));
    let course =
        if of(before) == of(after) { format!("stay at {to}") } else { format!("go from {from} to {to}") };
    let luck = if of(after) > of(before) && !new.is_worse_than(old) {
        ", which is within the luck of a sample"
    } else {
        ""
    };
    format!("{games}, and the odds of losing to {user} user {course}{luck}")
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
pub(crate) fn difference_counts(revision: &Revision) -> String {
    let count = |change: Change| {
        format!("{} {}", grouped(revision.differences[change as usize].count), change.name())
    };
    match revision.count() {
        0 => "They give the same answers wherever both are asked.".to_owned(),
        all => format!(
            "They answer {} differently: {}.",
            counted(all, "position"),
            listed(Change::ALL.map(count), "and")
        ),
    }
}

/// Why the solver judges a difference as it does.
pub(crate) fn stake(difference: &Difference) -> String {
    let Some(kind) = difference.stake else { return "as good under perfect play".to_owned() };
    let effect = kind.effect();
    match (difference.change, difference.by_degree) {
        (Change::Worse, true) => format!("it {effect} more often"),
        (Change::Worse, false) => format!("it now {effect}"),
        (_, true) => format!("it {effect} less often"),
        (_, false) => format!("it no longer {effect}"),
    }
}

/// How far a robot's chance to win is from that of `optimal`.
pub(crate) fn against_optimal(comparison: &Comparison, summary: &SummaryRow) -> String {
    Some(points(comparison.optimal_win, summary.totals.odds.win))
        .filter(|points| !points.is_empty())
        .unwrap_or_else(|| "0".to_owned())
}
