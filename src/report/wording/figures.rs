//! Odds and times, written out.

use crate::analysis::{Chance, Comparison, Matchup, Pace, Probability, SummaryRow};
use crate::game::Side;
use crate::text::grouped;

/// Two decimals, which never round to impossible or to certain.
pub(crate) fn percent(odds: Probability) -> String {
    let (part, whole) = odds.fraction();
    share(part, whole)
}

pub(crate) fn share(part: u128, whole: u128) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0%".to_owned(),
        _ if part == whole => "100%".to_owned(),
        ..0.01 => "<0.01%".to_owned(),
        99.99.. => ">99.99%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}

/// From `old` to `new` in percentage points; empty if they are exactly equal.
fn points(old: Probability, new: Probability) -> String {
    let sign = if new > old { '+' } else { '-' };
    match 100.0 * (new.to_f64() - old.to_f64()).abs() {
        _ if old == new => String::new(),
        ..0.01 => format!("{sign}<0.01"),
        points => format!("{sign}{points:.2}"),
    }
}

/// How one of the odds changes from `old` to `new`; empty unless both are known.
pub(crate) fn odds_change(old: &SummaryRow, new: &SummaryRow, of: Chance) -> String {
    old.chance(of).zip(new.chance(of)).map(|(old, new)| points(old, new)).unwrap_or_default()
}

/// How far a robot's chance to win is from that of `optimal`.
pub(crate) fn against_optimal(comparison: &Comparison, summary: &SummaryRow) -> String {
    match summary.chance(Chance::Win) {
        None => "-".to_owned(),
        Some(win) if win == comparison.optimal_win => "0".to_owned(),
        Some(win) => points(comparison.optimal_win, win),
    }
}

/// What goes before a count of `summary` in a sentence.
pub(crate) fn at_least(summary: &SummaryRow) -> &'static str {
    if summary.is_sampled() { "at least " } else { "" }
}

/// A count in a table.
pub(crate) fn count(number: u64, is_sampled: bool) -> String {
    format!("{}{}", if is_sampled { "≥" } else { "" }, grouped(number))
}

/// One of the odds of `summary`: with a `~` if it is an estimate, and `-` if it is not known.
pub(crate) fn odds(summary: &SummaryRow, of: Chance) -> String {
    summary.chance(of).map_or_else(|| "-".to_owned(), |odds| about(odds, summary.is_sampled()))
}

pub(crate) fn about(odds: Probability, is_estimate: bool) -> String {
    if is_estimate { format!("~{:.1}%", 100.0 * odds.to_f64()) } else { percent(odds) }
}

/// The robot, its opponent, who starts, and the robot's odds to win, draw and lose.
pub(crate) fn match_row(matchup: &Matchup) -> [String; 6] {
    let Matchup { robot, against, first, odds, is_estimate } = matchup;
    let starter = if *first == Side::Robot { robot } else { against };
    let [win, draw, loss] = match odds {
        Some(odds) => [odds.win, odds.draw, odds.loss].map(|odds| about(odds, *is_estimate)),
        None => ["-"; 3].map(str::to_owned),
    };
    [robot.clone(), against.clone(), starter.clone(), win, draw, loss]
}

/// The median and the slowest move of a bot.
pub(crate) fn pace(pace: &Pace) -> Option<String> {
    let times = pace.overall()?;
    let (slowest, board) = times.slowest;
    Some(format!("Its median move takes {:.1?}, and its slowest (on {board}) {slowest:.1?}.", times.median))
}

/// The pace of each revision, and its speed-up from the one before.
pub(crate) fn paces(paces: &[(String, Pace)]) -> Vec<String> {
    let sentence = |(index, (robot, own)): (usize, &(String, Pace))| {
        let earlier = index.checked_sub(1).map(|earlier| &paces[earlier]);
        let speed_up = earlier.and_then(|(name, old)| {
            Some(format!(" That is {:.2} times as fast as {name}.", own.speed_up_from(old)?))
        });
        Some(format!("{robot}: {}{}", pace(own)?, speed_up.unwrap_or_default()))
    };
    paces.iter().enumerate().filter_map(sentence).collect()
}
