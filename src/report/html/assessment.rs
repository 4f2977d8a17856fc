//! The page of an analysis.

use maud::{Markup, html};

use super::board::Board;
use super::{Header, bars, cut, losses, matches, names, openings, page, playground};
use crate::analysis::{Analysis, Summary, Verdict};
use crate::report::{Assessment, diagnosis, wording};
use crate::text::{capitalized, grouped};

const FORFEITS_DRAWN: usize = 12;

pub(crate) fn assessment(assessment: &Assessment) -> String {
    let analyses = assessment.worst_first();
    let Summary { robot, shape, first, .. } = &analyses[0].summary;
    let scope = if analyses.len() == 1 { format!(" {}", wording::role(*first)) } else { String::new() };
    let header = Header {
        title: match assessment.verdict() {
            Verdict::NeverLoses => format!("{robot} never loses{scope}"),
            Verdict::NoLossFound => format!("No loss was found for {robot}{scope}"),
            Verdict::CanLose => format!("{robot} can be beaten{scope}"),
        },
        shape: *shape,
        findings: analyses
            .iter()
            .map(|analysis| (analysis.verdict().into(), wording::verdict(&analysis.summary)))
            .collect(),
        causes: diagnosis::paragraphs(
            &assessment.diagnosis,
            names(*shape).or_those_of(assessment.controls()),
        ),
        notes: [assessment.findings(), &wording::notes(analyses.iter().copied())].concat(),
    };
    let lesser: Vec<String> =
        analyses.iter().flat_map(|analysis| wording::lesser_mistakes(analysis, names(*shape))).collect();
    let body = html! {
        (bars::section(&Vec::from_iter(assessment.summaries())))
        @for analysis in &analyses {
            (losses::shortest(analysis))
            (losses::positions(analysis))
            (forfeits(analysis))
        }
        (matches::section(&assessment.matches))
        (openings::section(&analyses))
        (steps(&assessment.analyses))
        @if !lesser.is_empty() {
            section { h2 { "Lesser mistakes" } @for sentence in lesser { p { (sentence) } } }
        }
        (playground::section(&analyses))
    };
    page(&header, &body)
}

fn forfeits(analysis: &Analysis) -> Markup {
    let drawn = &analysis.forfeits[..analysis.forfeits.len().min(FORFEITS_DRAWN)];
    html! { @if !drawn.is_empty() {
        section {
            h2 { "Where it fails to move " (wording::role(analysis.summary.first)) }
            @for forfeit in drawn {
                article.card.beside {
                    (Board::of(forfeit.position))
                    div {
                        h3 { (forfeit.fault.cause.name()) ", " (wording::after(forfeit.reached_by, names(analysis.summary.shape))) }
                        pre { (forfeit.fault.detail) }
                        @if let Some(steps) = wording::steps(&analysis.summary, forfeit.reached_by) { p { "To see it, " (steps) "." } }
                    }
                }
            }
            (cut(drawn.len(), analysis.forfeit_positions))
        }
    } }
}

fn steps(analyses: &[Analysis]) -> Markup {
    html! { @if !analyses[0].steps.is_empty() {
        section #steps {
            h2 { "Its steps" }
            p {
                "The first step that finds a cell decides. The table counts the positions in which each does, and the mistakes that it makes there. "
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
                    tr { @for _ in analyses { th.number scope="col" { "Decides" } th.number scope="col" { "Errs" } } }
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
