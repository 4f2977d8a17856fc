//! The user's first moves, as a heat map in the shape of the board.

use maud::{Markup, html};

use crate::analysis::{Analysis, Opening, SummaryRow};
use crate::report::{Names, wording};

pub(super) fn section(analyses: &[&Analysis], names: Names) -> Markup {
    let analyses = Vec::from_iter(analyses.iter().filter(|analysis| analysis.summary.odds().is_some()));
    html! {
        @if !analyses.is_empty() { section #openings {
            h2 { "The user's first move" }
            div.panels { @for analysis in analyses { (heat_map(&analysis.summary, names)) } }
        } }
    }
}

/// Shows losses, or the user's best hope against a robot that has none.
fn heat_map(summary: &SummaryRow, names: Names) -> Markup {
    let (openings, size) = (&summary.totals.openings, summary.shape.size());
    let is_sampled = summary.is_sampled();
    let loses = summary.totals.tally.defeats() > 0;
    let measure = |opening: &Opening| {
        if loses {
            (opening.odds.loss, opening.tally.defeats())
        } else {
            (opening.odds.draw, opening.tally.draws)
        }
    };
    let hottest =
        openings.iter().map(|opening| measure(opening).0.to_f64()).fold(f64::MIN_POSITIVE, f64::max);
    let fate = |tally| if loses { wording::defeated([tally]) } else { "drawn" };
    html! {
        div.card {
            h3 { "When the " (summary.first.noun()) " starts" }
            p.aside { "The bot's odds of a " (fate(summary.totals.tally)) " game, against a random user who opens in each cell."
                @if is_sampled { " They come from a sample, so no opening is known to be safe." }
            }
            div.scroll tabindex="0" { div.heat.loses[loses] style={ "--columns:" (size.width) } {
                @for cell in size.cells() {
                    @match openings.iter().find(|opening| opening.cell == cell).map(|opening| (measure(opening), opening.tally)) {
                        Some(((_, 0), _)) if is_sampled => div.faint { small { (names.of(cell)) } " " span { "none seen" } },
                        Some(((odds, games), tally)) => div style=(format!("--heat:{:.2}", odds.to_f64() / hottest)) {
                            small { (names.of(cell)) } " " strong { (wording::about(odds, is_sampled)) } " " small { (wording::count(games, is_sampled)) " " (fate(if games == 0 { summary.totals.tally } else { tally })) }
                        },
                        None => div.faint { small { (names.of(cell)) } " " span { (if is_sampled { "not seen open" } else { "not open" }) } },
                    }
                }
            } }
        }
    }
}
