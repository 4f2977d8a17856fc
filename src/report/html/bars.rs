//! Wins, draws and losses as bars: shares of games in one panel, and odds in another.

use maud::{Markup, html};

use crate::analysis::{Chance, Odds, SummaryRow};
use crate::report::wording::{self, at_least, role};
use crate::text::counted;

/// A style, a share of the bar, and the words for it.
type Segment = (&'static str, f64, String);

/// `aside` says what the reader may not know of the robots.
pub(super) fn section(summaries: &[&SummaryRow], aside: Option<String>) -> Markup {
    html! {
        section #results {
            h2 { "Results" }
            @if let Some(aside) = aside { p { (aside) } }
            div.panels {
                div.card {
                    h3 { "Share of games" }
                    p.aside { "Each different sequence of moves counts once, however unlikely it is." }
                    @for summary in summaries {
                        (bar(summary, &format!("{}{}", at_least(summary), counted(summary.totals.tally.games(), "game")), &games(summary)))
                    }
                }
                div.card {
                    h3 { "Odds against a random user" }
                    p.aside { "The loss at worst is against the user who does most to beat the bot." }
                    @for summary in summaries {
                        @match summary.odds() {
                            Some(known) => (bar(summary, &at_worst(summary), &odds(summary, known))),
                            None => (bar(summary, "not known, since not all was played", &[])),
                        }
                    }
                }
            }
        }
    }
}

/// What its odds to lose are of.
fn defeat(summary: &SummaryRow) -> &'static str {
    match (summary.totals.tally.losses, summary.totals.tally.forfeits) {
        (_, 0) => "loss",
        (0, _) => "forfeit",
        _ => "loss or forfeit",
    }
}

fn at_worst(summary: &SummaryRow) -> String {
    match summary.chance(Chance::WorstLoss) {
        Some(_) => format!("{} {} at worst", wording::odds(summary, Chance::WorstLoss), defeat(summary)),
        None => "the loss at worst is not known".to_owned(),
    }
}

/// The games of a sample have no shares: those that were not seen may be most of them.
fn games(summary: &SummaryRow) -> Vec<Segment> {
    let tally = summary.totals.tally;
    let share = |count| if summary.is_sampled() { 0.0 } else { count as f64 / tally.games() as f64 };
    let counts =
        [("win", tally.wins), ("draw", tally.draws), ("loss", tally.losses), ("forfeit", tally.forfeits)];
    let shown = counts.into_iter().filter(|&(kind, count)| kind != "forfeit" || count > 0);
    shown
        .map(|(kind, count)| (kind, share(count), format!("{}{}", at_least(summary), counted(count, kind))))
        .collect()
}

fn odds(summary: &SummaryRow, odds: Odds) -> Vec<Segment> {
    let segment = |kind, of, words| {
        (kind, odds.of_kind(of).to_f64(), format!("{} {words}", wording::odds(summary, of)))
    };
    vec![
        segment("win", Chance::Win, "win"),
        segment("draw", Chance::Draw, "draw"),
        segment("loss", Chance::Loss, defeat(summary)),
    ]
}

fn bar(summary: &SummaryRow, aside: &str, segments: &[Segment]) -> Markup {
    let drawn = Vec::from_iter(segments.iter().filter(|(_, share, _)| *share > 0.0));
    html! {
        div.result {
            p.label { span { strong { (summary.robot) } " " (role(summary.first)) } span.faint { (aside) } }
            @if !drawn.is_empty() { div.bar aria-hidden="true" {
                @for (kind, share, _) in drawn {
                    span class=(kind) style=(format!("flex-grow:{:.2}", 100.0 * share)) {}
                }
            } }
            p.legend { @for (kind, _, words) in segments { span { i class=(kind) {} (words) } " " } }
        }
    }
}
