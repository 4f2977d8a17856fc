//! Where the robot fails to move: every cause, with its error text and a replay.

use maud::{Markup, html};

use super::board::Board;
use crate::analysis::{Analysis, Failure, Forfeit};
use crate::report::{Names, wording};
use crate::robot::Fault;
use crate::text::{capitalized, counted};

pub(super) fn section(analysis: &Analysis, names: Names) -> Markup {
    let Analysis { summary, exhibits, .. } = analysis;
    let names = names.in_games_of(summary);
    html! { @if !exhibits.failures.is_empty() {
        section.failures {
            h2 { "Where it fails to move " (wording::role(summary.first)) }
            @for failure in &exhibits.failures { (card(analysis, failure, names)) }
        }
    } }
}

fn card(analysis: &Analysis, Failure { positions, examples }: &Failure, names: Names) -> Markup {
    let (earliest, others) = (&examples[0], &examples[1..]);
    html! {
        article.card {
            h3 { (earliest.fault.cause.name()) ", in " (wording::at_least(&analysis.summary)) (counted(*positions, "position")) }
            (example(analysis, earliest, names))
            @if !others.is_empty() {
                details {
                    summary { "With other error texts" }
                    @for forfeit in others { (example(analysis, forfeit, names)) }
                }
            }
        }
    }
}

fn example(analysis: &Analysis, forfeit: &Forfeit, names: Names) -> Markup {
    let (summary, Forfeit { position, fault, reached_by }) = (&analysis.summary, forfeit);
    let luck = wording::luck(summary, analysis.must_forfeit(forfeit));
    html! {
        div.beside.example {
            (Board::of(*position, names).replay(*reached_by, summary.first, &html! {}))
            div {
                p { (capitalized(&wording::after(*reached_by, names))) ":" }
                pre { (fault.detail) }
                @if let Some(steps) = wording::steps(summary, *reached_by) {
                    p { "To see it, " strong { (steps) } (luck) "." }
                }
            }
        }
    }
}

/// A fault's cause and its error text.
pub(super) fn error(fault: &Fault) -> Markup {
    html! { strong.alarm { (fault.cause.name()) } " " pre { (fault.detail) } }
}
