//! Wins, draws and losses as bars: shares of games in one panel, and odds in another.

use maud::{Markup, html};

use crate::analysis::{Odds, SummaryRow, Tally};
use crate::report::wording::{self, role};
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
                        (bar(summary, &counted(summary.totals.tally.games(), "game"), &games(summary.totals.tally)))
                    }
                }
                div.card {
                    h3 { "Odds against a random user" }
                    p.aside { "The loss at worst is against the user who does most to beat the robot." }
                    @for summary in summaries {
                        @match summary.odds() {
                            Some(known) => (bar(summary, &format!("{} loss at worst", wording::odds(summary, |odds| odds.worst_loss)), &odds(summary, known))),
                            None => (bar(summary, "not known, since not all was played", &[])),
                        }
                    }
                }
            }
        }
    }
}

fn games(tally: Tally) -> Vec<Segment> {
    let counts =
        [("win", tally.wins), ("draw", tally.draws), ("loss", tally.losses), ("forfeit", tally.forfeits)];
    let shown = counts.into_iter().filter(|&(kind, count)| kind != "forfeit" || count > 0);
    shown.map(|(kind, count)| (kind, count as f64 / tally.games() as f64, counted(count, kind))).collect()
}

fn odds(summary: &SummaryRow, odds: Odds) -> Vec<Segment> {
    let kinds = [("win", odds.win), ("draw", odds.draw), ("loss", odds.loss)];
    kinds
        .map(|(kind, odds)| (kind, odds.to_f64(), format!("{} {kind}", wording::odds(summary, |_| odds))))
        .into()
}

fn bar(summary: &SummaryRow, aside: &str, segments: &[Segment]) -> Markup {
    html! {
        div.result {
            p.label { span { strong { (summary.robot) } " " (role(summary.first)) } span.faint { (aside) } }
            div.bar aria-hidden="true" {
                @for (kind, share, _) in segments.iter().filter(|(_, share, _)| *share > 0.0) {
                    span class=(kind) style=(format!("flex-grow:{:.2}", 100.0 * share)) {}
                }
            }
            p.legend { @for (kind, _, words) in segments { span { i class=(kind) {} (words) } " " } }
        }
    }
}
