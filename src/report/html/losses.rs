//! How the robot loses: a shortest game, and each position in which it throws one.

use maud::{Markup, html};

use super::board::Board;
use super::cut;
use crate::analysis::{Analysis, Defeat, LosingPosition, MirrorGroup, Mistake, MistakeKind, SummaryRow};
use crate::game::{CellSet, Mark, Side};
use crate::report::{Names, wording};
use crate::text::{capitalized, counted};

/// Further groups of losing positions are folded away.
const OPEN_GROUPS: usize = 6;

pub(super) fn shortest(analysis: &Analysis, names: Names) -> Markup {
    let Some(defeat) = &analysis.shortest_loss else { return html! {} };
    let (summary, names) = (&analysis.summary, names.in_games_of(&analysis.summary));
    // No move is to blame on a side that is lost from the start.
    let blunder = defeat.blunder.filter(|_| !summary.is_hopeless());
    let why = match &blunder {
        Some(blunder) => Some(wording::blunder(analysis, blunder, names)),
        None => {
            summary.is_hopeless().then(|| "Its side is lost from the start, whatever it plays.".to_owned())
        }
    };
    html! {
        section.shortest {
            h2 { (wording::loss_heading(analysis, defeat)) }
            p.keys { (invitation(summary, defeat, names)) (wording::luck(summary, defeat.forced)) "." }
            p { (capitalized(&wording::robots_mark(summary))) ". " (why.unwrap_or_default()) }
            (strip(summary, defeat, blunder, names))
            @if let Some(picture) = &summary.account.picture {
                p { "Its own picture, before the user's winning move:" }
                img.own src=(picture.address()) alt="The game as it shows itself";
            }
        }
    }
}

fn invitation(summary: &SummaryRow, defeat: &Defeat, names: Names) -> Markup {
    let robot_starts = summary.first == Side::Robot;
    let user_moves = defeat.route.cells().skip(usize::from(robot_starts)).step_by(2);
    html! {
        @if let Some(steps) = wording::steps(summary, defeat.route) {
            "To beat it in its own game, " strong { (steps) }
        } @else {
            "To beat it, " (if robot_starts { "let it start" } else { "go first" }) " and "
            strong { "play " (names.spaced(user_moves)) }
        }
    }
}

/// The game, as a board a move.
fn strip(summary: &SummaryRow, defeat: &Defeat, blunder: Option<Mistake>, names: Names) -> Markup {
    let SummaryRow { shape, first, .. } = *summary;
    html! { ol.strip { @for (before, cell) in defeat.route.moves(shape) {
        @let after = before.after(cell);
        @let throws = blunder.is_some_and(|blunder| blunder.position == before);
        li {
            (Board { latest: cell.into(), losing: CellSet::only_if(cell, throws), ..Board::of(after, names) })
            (if before.turn() == Mark::X { first } else { first.other() }.noun()) ": " (names.of(cell)) " "
            @if throws { strong.alarm { "throws it" } }
            @if after.winner().is_some() { strong { "wins" } }
        }
    } } }
}

pub(super) fn positions(analysis: &Analysis, names: Names) -> Markup {
    let (groups, role) = (&analysis.exhibits.losing, wording::role(analysis.summary.first));
    let names = names.in_games_of(&analysis.summary);
    let (open, folded) = groups.split_at(groups.len().min(OPEN_GROUPS));
    let boards = |groups: &[MirrorGroup]| groups.iter().map(|group| group.drawn.len()).sum::<usize>();
    html! { @if !groups.is_empty() {
        section.losing-positions {
            @if analysis.summary.is_hopeless() {
                h2 { "Second chances that it misses " (role) }
                p { "This side is lost from the start. These positions arise only after a mistake of the user's." }
            } @else {
                h2 { "Where it goes wrong " (role) }
            }
            p { (wording::sources(analysis).unwrap_or_default()) " Its losing moves are marked ?, and the safe cells ✓." }
            (cards(analysis, open, names))
            @if !folded.is_empty() {
                details { summary { (counted(boards(folded) as u64, "more position")) } (cards(analysis, folded, names)) }
            }
            (cut(boards(groups), analysis.mistakes_of(MistakeKind::Loses).count.positions))
        }
    } }
}

fn cards(analysis: &Analysis, groups: &[MirrorGroup], names: Names) -> Markup {
    html! { div.groups { @for group in groups {
        article.card {
            h3 { (heading(group, analysis.summary.is_sampled())) }
            div.figures { @for losing in &group.drawn { (figure(analysis, losing, names)) } }
        }
    } } }
}

fn heading(MirrorGroup { drawn, count }: &MirrorGroup, is_sampled: bool) -> String {
    match (drawn.len() as u64, *count) {
        (_, 1) if is_sampled => "No mirror image was seen".to_owned(),
        (drawn, all) if is_sampled && drawn == all => format!("At least {all} mirror images"),
        (drawn, all) if is_sampled => format!("{drawn} of at least {all} mirror images"),
        (_, 1) => "One of a kind".to_owned(),
        (drawn, all) if drawn == all => format!("{all} mirror images"),
        (drawn, all) => format!("{drawn} of {all} mirror images"),
    }
}

fn figure(
    analysis: &Analysis,
    LosingPosition { mistake, cells, game }: &LosingPosition,
    names: Names,
) -> Markup {
    let (safe, culprit) =
        (mistake.judgement.safe, analysis.blame(mistake).unwrap_or_else(|| "it".to_owned()));
    let caption = html! {
        figcaption {
            strong { (capitalized(&culprit)) " plays " (names.any_of(*cells)) "." }
            " Safe: " (names.any_of(safe)) "."
            span.faint { "Game: " (names.spaced(game.cells())) }
        }
    };
    let board = Board { losing: *cells, safe, ..Board::of(mistake.position, names) };
    board.replay(*game, analysis.summary.first, &caption)
}
