//! A board on which the reader plays the robot. The script only walks the embedded graph.

use maud::{Markup, html};

use super::failures;
use crate::analysis::{Analysis, Playable};
use crate::game::Side;
use crate::report::Names;

pub(super) fn section(analyses: &[&Analysis], names: Names) -> Markup {
    let mut games: Vec<(&Analysis, &Playable)> = analyses
        .iter()
        .filter_map(|&analysis| Some((analysis, analysis.exhibits.playable.as_ref()?)))
        .collect();
    games.sort_by_key(|(_, playable)| !playable.can_start());
    html! { @if let Some((shown, _)) = games.first() {
        section #play tabindex="-1" data-steps=(Vec::from_iter(shown.steps.iter().map(|step| &*step.name)).join(" ")) {
            h2 { "Play it yourself" }
            noscript { p { "Playing needs scripts, which are turned off." } }
            div.card.beside hidden {
                div.playground role="group" aria-label="Board" {
                    @for cell in shown.summary.shape.size().cells() { button type="button" data-cell=(cell.number()) {} }
                }
                div {
                    fieldset {
                        legend { "Who starts" }
                        @for (index, (analysis, playable)) in games.iter().enumerate() {
                            @let first = analysis.summary.first;
                            label {
                                input type="radio" name="first" value=(first) checked[index == 0] autocomplete="off"
                                    data-marks=(names.in_games_of(&analysis.summary).marks()) data-graph=(graph(playable));
                                (if first == Side::User { " You" } else { " The bot" })
                            }
                        }
                    }
                    p #status role="status" {}
                    @for (analysis, playable) in &games { @for fault in &playable.faults {
                        div data-fault-of=(analysis.summary.first) hidden { (failures::error(fault)) }
                    } }
                    p.actions {
                        button #undo type="button" { "Undo" }
                        button #restart type="button" { "Start again" }
                        button #roll type="button" { "Let it pick" }
                    }
                    p.aside {
                        "Each free cell shows what it brings you if both sides play perfectly from there. "
                        "A ★ means that this bot can still be beaten after it. "
                        @if analyses.iter().any(|analysis| analysis.summary.is_sampled()) {
                            "Here it gives only the answers that were seen, so a cell without one may beat it too. "
                        }
                        "On the board, type a cell's name, or use the arrow keys and Enter."
                    }
                }
            }
        }
    } }
}

/// Nodes with `;` between. A node is the user's outcome (`w`, `d` or `l`), `*` or `-` for whether
/// the robot can be beaten, the robot's ending (`w`, `d`, `l`, `f` or `-`) and the number of the
/// deciding step, if any. After a `!` comes the index of its fault, and after a `=` the digits of a
/// winning line. After a `~` come its chances, with commas between, unless they are equal. Then come
/// its moves: a space, the cell's digit and the next node's index.
fn graph(playable: &Playable) -> String {
    let mut text = String::new();
    for node in &playable.nodes {
        text += if text.is_empty() { "" } else { ";" };
        text += &node.outcome.name()[..1];
        text += if node.beatable { "*" } else { "-" };
        text += node.ending.map_or("-", |ending| &ending.name()[..1]);
        text.extend(node.step.map(|index| (index + 1).to_string()));
        text.extend(node.fault.map(|index| format!("!{index}")));
        text += if node.line.is_empty() { "" } else { "=" };
        text.extend(node.line.iter().map(|cell| cell.number().to_string()));
        if let Some(chances) = &node.chances {
            let chances = Vec::from_iter(chances.iter().map(|chance| format!("{:.3e}", chance.to_f64())));
            text += &format!("~{}", chances.join(","));
        }
        text.extend(node.moves.iter().map(|(cell, next)| format!(" {}{next}", cell.number())));
    }
    text
}
