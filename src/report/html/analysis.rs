//! The page of an analysis: the verdict, its failures, the game that beats the robot and why, and then the rest.

use maud::{Markup, html};

use super::{
    Header, Tone, bars, failures, losses, matches, openings, page_of_games, playground, prose, steps,
};
use crate::analysis::{Analysis, SummaryRow, Verdict};
use crate::report::{AnalysisReport, Names, diagnosis, wording};

pub(crate) fn analysis(report: &AnalysisReport, names: Names) -> String {
    let mut analyses = report.worst_first();
    analyses.sort_by_key(|analysis| (!is_at_fault(&analysis.summary), analysis.shortest_loss.is_none()));
    let (worst, others) = (analyses[0], &analyses[1..]);
    let notes = [&wording::notes(analyses.iter().copied()), report.findings()].concat();
    let diagnosis = &report.diagnosis;
    let header = Header {
        title: title(report, &worst.summary),
        shape: worst.summary.shape,
        findings: analyses.iter().map(|analysis| finding(&analysis.summary)).collect(),
        causes: diagnosis::causes(diagnosis, names)
            .into_iter()
            .chain(diagnosis::likeness(diagnosis))
            .collect(),
        notes,
    };
    // The faults that were seen to happen come first, and then a lost game.
    let lead = html! {
        @for misruling in diagnosis::misrulings(diagnosis, names) { div.cause { (prose(&misruling)) } }
        @for analysis in &analyses { (failures::section(analysis, names)) }
        (losses::shortest(worst, names))
    };
    let body = html! {
        (playground::section(&analyses, names))
        (bars::section(&Vec::from_iter(report.summaries()), report.baseline.first().map(baseline)))
        (losses::positions(worst, names))
        @for analysis in others {
            (losses::shortest(analysis, names))
            (losses::positions(analysis, names))
        }
        (matches::section(&report.matches))
        (openings::section(&analyses, names))
        (steps::section(&report.analyses))
        (lesser_mistakes(&analyses, names))
    };
    page_of_games(&header, names, &lead, &body)
}

/// Whether it is defeated where a better robot would not be.
fn is_at_fault(summary: &SummaryRow) -> bool {
    summary.totals.tally.forfeits > summary.time_outs
        || (summary.verdict() == Verdict::CanLose && !summary.is_hopeless())
}

fn title(report: &AnalysisReport, worst: &SummaryRow) -> String {
    let (robot, role) = (&worst.robot, wording::role(worst.first));
    let scope = if report.analyses.len() == 1 { format!(" {role}") } else { String::new() };
    match report.verdict() {
        Verdict::NeverLoses => format!("{robot} never loses{scope}"),
        Verdict::NoLossFound => format!("No loss was found for {robot}{scope}"),
        Verdict::TooSlow => format!("{robot} is too slow {role}"),
        Verdict::CanLose if report.analyses.iter().all(|analysis| analysis.tally().losses == 0) => {
            format!("{robot} can fail to move{scope}")
        }
        Verdict::CanLose if is_at_fault(worst) => format!("{robot} can be beaten{scope}"),
        Verdict::CanLose => format!("{robot} can be beaten {role}, as every bot can"),
    }
}

fn finding(summary: &SummaryRow) -> (Tone, (String, String)) {
    let (headline, figures) = wording::verdict(summary);
    let excuse = if summary.is_hopeless() { ", on a side that no bot can hold" } else { "" };
    (summary.verdict().into(), (headline, figures + excuse))
}

fn baseline(SummaryRow { robot, .. }: &SummaryRow) -> String {
    let habit = if robot == "silly" { ": it plays any free cell at random" } else { "" };
    format!("For comparison, {robot} is shown too{habit}.")
}

fn lesser_mistakes(analyses: &[&Analysis], names: Names) -> Markup {
    let sentences =
        Vec::from_iter(analyses.iter().flat_map(|analysis| wording::lesser_mistakes(analysis, names)));
    html! { @if !sentences.is_empty() {
        section { h2 { "Lesser mistakes" } @for sentence in sentences { p { (sentence) } } }
    } }
}
