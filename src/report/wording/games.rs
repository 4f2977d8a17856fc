//! Who plays, and how a game is reached.

use crate::analysis::{Analysis, Defeat, Explanation, Reading, SummaryRow, Tally};
use crate::game::{Route, Shape, Side};
use crate::report::Names;
use crate::robot::BY_CHANCE;

pub(crate) fn role(first: Side) -> &'static str {
    match first {
        Side::Robot => "as first mover",
        Side::User => "as second mover",
    }
}

/// `after 1 5 9`.
pub(crate) fn after(route: Route, names: Names) -> String {
    if route.len() == 0 {
        "at the start".to_owned()
    } else {
        format!("after {}", names.spaced(route.cells()))
    }
}

/// ` on 4x4 with 4 in a row`, or nothing for the usual game.
pub(super) fn on_board(shape: Shape) -> String {
    if shape == Shape::classic() { String::new() } else { format!(" on {shape}") }
}

/// What a person does to see `route` in the bot's own game, as in `type 1, then 5 9`.
pub(crate) fn steps(summary: &SummaryRow, route: Route) -> Option<String> {
    Some(summary.account.controls.as_ref()?.steps(route, summary.first))
}

/// `A shortest loss as first mover`. A sample may have missed a shorter one, or it was too rare to be played.
pub(crate) fn loss_heading(analysis: &Analysis, defeat: &Defeat) -> String {
    let may_have_shorter = analysis.summary.is_sampled()
        || analysis.shortest_loss().is_some_and(|moves| moves.len() < defeat.route.len());
    format!(
        "{} {}",
        if may_have_shorter { "A loss" } else { "A shortest loss" },
        role(analysis.summary.first)
    )
}

/// A warning that the bot need not repeat a game, unless it must.
pub(crate) fn luck(summary: &SummaryRow, is_forced: bool) -> String {
    let is_forced = is_forced && !summary.margins.is_some_and(|margins| margins.has_varied);
    match &summary.account.controls {
        Some(controls) => controls.luck(summary.first, is_forced),
        None if is_forced => String::new(),
        None => format!(" ({BY_CHANCE})"),
    }
}

/// `the robot is O`. A game whose marks we cannot name may have them the other way round.
pub(crate) fn robots_mark(summary: &SummaryRow) -> String {
    match (summary.account.own_mark, &summary.account.controls, summary.first.robot_mark()) {
        (Some(mark), ..) | (None, None, mark) => format!("the bot is {mark}"),
        (None, Some(_), mark) => format!("the bot's mark is drawn here as {mark}"),
    }
}

/// What became of the games that the robots of `tallies` did not survive.
pub(crate) fn defeated(tallies: impl IntoIterator<Item = Tally>) -> &'static str {
    let any = |(losses, forfeits), tally: Tally| (losses || tally.losses > 0, forfeits || tally.forfeits > 0);
    match tallies.into_iter().fold((false, false), any) {
        (_, false) => "lost",
        (false, true) => "forfeited",
        (true, true) => "lost or forfeited",
    }
}

/// How the text that was given to `explain` was read, where it could have been read otherwise.
pub(crate) fn reading(explanation: &Explanation) -> Option<String> {
    let Explanation { robot, symbols: [first, second], .. } = explanation;
    match explanation.reading {
        Reading::Board { is_turn_assumed: true } => Some(format!(
            "Both have as many marks, so it is taken to be the turn of {first}. If {second} moved first, pass --turn O."
        )),
        Reading::Board { .. } => None,
        Reading::BothPlayers { may_be_the_users } => {
            let other = if may_be_the_users {
                format!(" If they are your moves alone against {robot}, pass --user-moves.")
            } else {
                String::new()
            };
            Some(format!("The list was read as the moves of both players in turn, {first} first.{other}"))
        }
        Reading::UserMoves { first } => Some(format!(
            "The list was read as the user's moves against {robot}, with the {} first. Where {robot} has a choice, the game that is worst for it is shown.",
            first.noun()
        )),
    }
}
