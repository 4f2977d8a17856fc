//! The odds of one robot against another.

use maud::{Markup, html};

use crate::analysis::Matchup;
use crate::report::wording::match_row;

pub(super) fn section(matches: &[Matchup]) -> Markup {
    html! { @if !matches.is_empty() {
        section #matches {
            h2 { "Head to head" }
            div.scroll tabindex="0" { table {
                thead { tr { @for heading in ["Bot", "Against", "Who starts", "Win", "Draw", "Loss"] { th scope="col" { (heading) } } } }
                tbody { @for [robot, rest @ ..] in matches.iter().map(match_row) {
                    tr { th scope="row" { (robot) } @for entry in rest { td { (entry) } } }
                } }
            } }
        }
    } }
}
