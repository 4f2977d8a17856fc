//! What each step of a rule file does.

use maud::{Markup, html};

use crate::analysis::Analysis;
use crate::report::wording;
use crate::text::{capitalized, grouped};

pub(super) fn section(analyses: &[Analysis]) -> Markup {
    html! { @if !analyses[0].steps.is_empty() {
        section #steps {
            h2 { "Its steps" }
            p {
                "The first step that finds a cell decides. A wrong move throws the game, gives up a win or skips one; "
                "a step that picks at random may have several in one position. "
                (wording::idle_steps(analyses).unwrap_or_default())
            }
            div.scroll tabindex="0" { table {
                thead {
                    tr {
                        th rowspan="2" scope="col" { "Step" }
                        @for analysis in analyses {
                            th colspan="2" scope="colgroup" { (capitalized(wording::role(analysis.summary.first))) }
                        }
                    }
                    tr { @for _ in analyses {
                        th.number scope="col" { "Positions" br; " decided" }
                        th.number scope="col" { "Wrong" br; " moves" }
                    } }
                }
                tbody { @for (index, step) in analyses[0].steps.iter().enumerate() {
                    tr {
                        th scope="row" { (index + 1) ". " (step.name) }
                        @for count in analyses.iter().map(|analysis| analysis.steps[index].count) {
                            td.faint[count.positions == 0] { (grouped(count.positions)) }
                            td.faint[count.mistakes == 0].alarm[count.mistakes > 0] { (grouped(count.mistakes)) }
                        }
                    }
                } }
            } }
        }
    } }
}
