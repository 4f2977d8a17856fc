//! One game: its board, and what went wrong in it.

use textwrap::core::display_width;

use super::{BAD, FAINT, Names, STRONG, Screen, padding, paint};
use crate::analysis::{MistakeKind, Review};
use crate::game::{Cell, Mark, Position};

/// A board in a frame, with each free cell's name in it.
pub(crate) fn framed_board<'a>(
    position: Position,
    symbol: impl Fn(Mark) -> &'a str,
    names: Names,
) -> Vec<String> {
    let size = names.size;
    let text = |cell| position.mark_at(cell).map_or_else(|| names.of(cell), |mark| symbol(mark).to_owned());
    let width = size
        .cells()
        .iter()
        .map(|cell| display_width(&text(cell)).max(names.of(cell).len()))
        .max()
        .unwrap_or(1);
    let rule =
        |left, cross, right| format!("{left}{}{right}", vec!["─".repeat(width + 2); size.width].join(cross));
    let entry = |cell: Cell| match position.mark_at(cell) {
        Some(mark) => paint(STRONG, format!(" {}{} ", padding(symbol(mark), width), symbol(mark))),
        None => paint(FAINT, format!(" {:>width$} ", names.spaced([cell]))),
    };
    let mut lines = Vec::new();
    for row in size.rows() {
        lines.push(if lines.is_empty() { rule("┌", "┬", "┐") } else { rule("├", "┼", "┤") });
        lines.push(format!("│{}│", row.iter().map(entry).collect::<Vec<_>>().join("│")));
    }
    lines.push(rule("└", "┴", "┘"));
    lines
}

/// What was wrong with a move, if anything was. `symbol` is the mark of whoever made it.
pub(super) fn review(review: &Review, robot: &str, symbol: &str, names: Names) -> Option<String> {
    let kind = review.mistake()?;
    let player = match &review.step {
        Some((number, name)) => format!("step {number} ({name}) of {robot}"),
        None if review.by_robot => robot.to_owned(),
        None => symbol.to_owned(),
    };
    let (praise, better) = match kind {
        MistakeKind::Loses => ("safe", review.judgement.safe),
        _ => ("best", review.judgement.best),
    };
    Some(format!(
        "At move {}, {player} plays {}, which {}. It was {praise} to play {}.",
        review.position.marks() + 1,
        names.any_of(review.cell),
        paint(BAD, kind.effect()),
        names.any_of(better),
    ))
}

/// Where the robot, which played `mark`, went wrong in a game that it lost.
pub(crate) fn post_mortem(reviews: &[Review], robot: &str, mark: Mark, names: Names) -> String {
    let threw = |made: &&Review| made.position.turn() == mark && made.mistake() == Some(MistakeKind::Loses);
    let blunder = reviews.iter().rfind(threw).and_then(|made| review(made, robot, &mark.to_string(), names));
    let mut screen = Screen::default();
    let blameless = "It threw nothing away: on this board, no bot can avoid losing to perfect play.";
    screen.prose([blunder.unwrap_or(blameless.to_owned())]);
    screen.0
}
