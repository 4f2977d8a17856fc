//! How the robot loses: a shortest game, and each position in which it throws one.

use maud::{Markup, html};

use super::board::Board;
use super::{cut, names};
use crate::analysis::{Analysis, LosingPosition, MistakeKind, Summary};
use crate::game::{CellSet, Mark, Position};
use crate::report::wording;
use crate::text::{capitalized, counted};

/// Further groups of losing positions are folded away.
const OPEN_GROUPS: usize = 6;

pub(super) fn shortest(analysis: &Analysis) -> Markup {
    let Summary { shape, first, .. } = analysis.summary;
    html! { @if let Some(defeat) = analysis.shortest_loss {
        section {
            h2 { "A shortest loss " (wording::role(first)) }
            p {
                "The robot is " (first.robot_mark()) ". "
                @if let Some(blunder) = defeat.blunder { (wording::blunder(analysis, &blunder, names(shape))) }
            }
            @if let Some(steps) = wording::steps(&analysis.summary, defeat.route) {
                p.keys { "To beat it in its own game, " strong { (steps) } (wording::luck(analysis, &defeat)) "." }
            }
            ol.strip { @for (position, cell) in defeat.route.moves(shape) {
                @let throws = defeat.blunder.is_some_and(|blunder| blunder.position == position);
                li {
                    (Board { latest: cell.into(), losing: CellSet::only_if(cell, throws), ..Board::of(position.after(cell)) })
                    (if position.turn() == Mark::X { first } else { first.other() }) " plays " (cell.number())
                    @if throws { strong.alarm { "and throws it" } }
                }
            } }
        }
    } }
}

pub(super) fn positions(analysis: &Analysis) -> Markup {
    let drawn = &analysis.losing_positions;
    let groups = mirror_groups(drawn);
    let (open, folded) = groups.split_at(groups.len().min(OPEN_GROUPS));
    html! { @if !drawn.is_empty() {
        section.losing-positions {
            h2 { "Where it goes wrong " (wording::role(analysis.summary.first)) }
            p { (wording::sources(analysis).unwrap_or_default()) " Its losing moves are marked ?, and the safe cells ✓." }
            (cards(analysis, open))
            @if !folded.is_empty() {
                details { summary { (counted(folded.concat().len() as u64, "more position")) } (cards(analysis, folded)) }
            }
            (cut(drawn.len(), analysis.mistakes_of(MistakeKind::Loses).count.positions))
        }
    } }
}

fn cards(analysis: &Analysis, groups: &[Vec<&LosingPosition>]) -> Markup {
    html! { div.groups { @for group in groups {
        article.card {
            h3 { @if group.len() == 1 { "One of a kind" } @else { (counted(group.len() as u64, "mirror image")) } }
            div.figures { @for losing in group { (figure(analysis, losing)) } }
        }
    } } }
}

/// Positions that are turned or mirrored images of each other, in the order of their first.
fn mirror_groups(positions: &[LosingPosition]) -> Vec<Vec<&LosingPosition>> {
    let mut groups: Vec<(Position, Vec<&LosingPosition>)> = Vec::new();
    for losing in positions {
        let image = losing.mistake.position.canonical();
        match groups.iter_mut().find(|(known, _)| *known == image) {
            Some((_, group)) => group.push(losing),
            None => groups.push((image, vec![losing])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// The script replays `data-game`, in which the drawn board comes after `data-at` moves.
fn figure(analysis: &Analysis, LosingPosition { mistake, cells, game }: &LosingPosition) -> Markup {
    let (names, safe) = (names(analysis.summary.shape), mistake.judgement.safe);
    html! {
        figure data-game=(game) data-at=(mistake.position.marks()) {
            (Board { losing: *cells, safe, ..Board::of(mistake.position) })
            figcaption {
                strong { (capitalized(&analysis.blame(mistake).unwrap_or_else(|| "it".to_owned()))) " plays " (names.any_of(*cells)) "." }
                " Safe: " (names.any_of(safe)) "."
                span.faint { "Game: " (game) }
            }
        }
    }
}
