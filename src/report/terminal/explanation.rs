//! The screen of `explain`.

use super::game::{framed_board, review};
use super::grid::{Column, Group, grid};
use super::{BAD, GOOD, Names, STRONG, Screen, indented, paint};
use crate::analysis::{Explanation, MistakeKind, Response};
use crate::game::{Cell, Outcome, Prospect, Side};
use crate::report::wording;
use crate::robot::Evidence;
use crate::text::counted;

pub(crate) fn explanation(explanation: &Explanation, names: Names) -> String {
    let Explanation { robot, position, reviews, prospects, .. } = explanation;
    let mut screen = Screen::default();
    let state = match position.winner() {
        Some(mark) => format!("{} has won", explanation.symbol(mark)),
        None if position.is_over() => "a draw".to_owned(),
        None => format!("{} to move", explanation.symbol(position.turn())),
    };
    let symbol = |mark| explanation.symbol(mark);
    let cells =
        Vec::from_iter(names.size.cells().iter().map(|cell| position.mark_at(cell).map_or(".", symbol)));
    let board = cells.join(if explanation.symbols.iter().all(|symbol| symbol.chars().count() == 1) {
        ""
    } else {
        " "
    });
    screen
        .prose([paint(STRONG, format!("{board}: {state}"))].into_iter().chain(wording::reading(explanation)));
    screen.verbatim(framed_board(*position, symbol, names));

    if !reviews.is_empty() {
        let mistakes: Vec<String> = reviews
            .iter()
            .filter_map(|made| review(made, robot, symbol(made.position.turn()), names))
            .collect();
        let moves = names.spaced(reviews.iter().map(|review| review.cell));
        let count = match mistakes.len() {
            0 => "no mistake".to_owned(),
            count => counted(count as u64, "mistake"),
        };
        screen.prose([format!("The moves {moves} hold {count}.")].into_iter().chain(mistakes));
    }
    if !prospects.is_empty() {
        screen.verbatim(outlook(prospects, names));
        replies(&mut screen, explanation, names);
    }
    screen.0
}

/// Where each free cell leads, the best first.
fn outlook(prospects: &[(Cell, Prospect)], names: Names) -> Vec<String> {
    let mut prospects = prospects.to_vec();
    prospects.sort_by_key(|(_, prospect)| prospect.regret());
    let result = |&(_, Prospect { outcome, moves }): &(Cell, Prospect)| {
        let style = match outcome {
            Outcome::Win => GOOD,
            Outcome::Draw => STRONG,
            Outcome::Loss => BAD,
        };
        format!("{} in {}", paint(style, outcome.name()), counted(moves as u64, "move"))
    };
    let columns = vec![
        Column::of_numbers("cell", prospects.iter().map(|&(cell, _)| names.spaced([cell]))),
        Column::of_words("with perfect play, counting both players' moves", prospects.iter().map(result)),
    ];
    grid(&[Group { title: "", columns }])
}

fn replies(screen: &mut Screen, explanation: &Explanation, names: Names) {
    let Explanation { robot, position, replies, .. } = explanation;
    let is_sampled = matches!(explanation.evidence, Evidence::Sampled(_));
    let misses = if is_sampled { "was not seen to reach" } else { "never reaches" };
    if !explanation.robot_moves {
        let first = Side::first_when_robot_is(position.turn());
        screen
            .prose([format!("It is the user's turn. To see what {robot} plays here, pass --first {first}.")]);
    } else if replies.is_empty() {
        screen.prose([format!(
            "{robot} {misses} this board as {}, and what it plays depends on how it got there.",
            explanation.symbol(position.turn())
        )]);
    }
    if explanation.is_played && replies.iter().any(|reply| reply.reached_by.is_none()) {
        screen.prose([format!("{robot} {misses} this board in a game, so a fresh copy was handed it.")]);
    }
    for reply in replies {
        screen.prose(sentences(reply, robot, names));
        if let Some(fault) = &reply.fault {
            screen.append(indented(&format!("{}: {}", fault.cause.name(), fault.detail)));
        }
    }
    if let Evidence::Sampled(reason) = &explanation.evidence {
        screen.prose(explanation.robot_moves.then(|| wording::sampled(reason)));
    }
}

fn sentences(reply: &Response, robot: &str, names: Names) -> Vec<String> {
    let action = if reply.moves.cells.is_empty() {
        "forfeits".to_owned()
    } else {
        format!("plays {}", names.options(reply.moves))
    };
    let step = reply.step.as_ref().map(|(number, name)| format!(", by step {number} ({name})"));
    let state = reply.reached_by.map(|route| format!(", {}", wording::after(route, names)));
    let headline = paint(STRONG, format!("{robot} {action}"));
    let mistakes = MistakeKind::ALL.into_iter().filter_map(|kind| {
        let cells = reply.moves.cells & reply.judgement.mistakes(kind);
        (!cells.is_empty()).then(|| format!("Playing {} {}.", names.any_of(cells), paint(BAD, kind.effect())))
    });
    [format!("{headline}{}{}.", step.unwrap_or_default(), state.unwrap_or_default())]
        .into_iter()
        .chain(mistakes)
        .collect()
}
