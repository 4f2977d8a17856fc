//! The screen of an analysis: the answer first, then the figures, then the evidence.

use super::board::{captioned, replay};
use super::figures::{Line, figures};
use super::matches::matches;
use super::{Names, STRONG, Screen, indented, paint, verdict_style};
use crate::analysis::{Analysis, Defeat, Forfeit, SummaryRow, Verdict};
use crate::game::Side;
use crate::report::{AnalysisReport, diagnosis, wording};
use crate::text::{counted, listed};

/// `play` is the command that starts a game against the robot, less its `--first`.
pub(crate) fn analysis(report: &AnalysisReport, names: Names, play: &str) -> String {
    let analyses = report.worst_first();
    let mut screen = Screen::default();
    screen.prose(report.findings().iter().cloned());
    let verdicts = analyses.iter().map(|analysis| verdict(&analysis.summary));
    screen.prose(verdicts);
    screen.prose(diagnosis::misrulings(&report.diagnosis, names));
    screen.prose(
        diagnosis::causes(&report.diagnosis, names).into_iter().chain(diagnosis::likeness(&report.diagnosis)),
    );
    screen.prose(wording::notes(analyses.iter().copied()));
    screen.verbatim(figures(&report.summaries().map(Line::Figures).collect::<Vec<_>>(), Vec::new()));
    screen.verbatim(matches(&report.matches));
    for analysis in &analyses {
        if let Some(defeat) = &analysis.shortest_loss {
            shortest_loss(&mut screen, analysis, defeat, names, play);
        }
        forfeits(&mut screen, analysis, names);
    }
    let lesser = analyses.iter().flat_map(|analysis| wording::lesser_mistakes(analysis, names));
    screen.prose(
        lesser
            .chain(wording::idle_steps(&report.analyses))
            .chain(wording::pace(&report.pace))
            .chain(left_out(&report.analyses)),
    );
    screen.0
}

fn verdict(summary: &SummaryRow) -> String {
    let (verdict, figures) = wording::verdict(summary);
    format!("{}: {figures}.", paint(verdict_style(summary.verdict()), verdict))
}

fn shortest_loss(screen: &mut Screen, analysis: &Analysis, defeat: &Defeat, names: Names, play: &str) {
    let SummaryRow { shape, first, .. } = analysis.summary;
    let heading = paint(STRONG, wording::loss_heading(analysis, defeat));
    let names = names.in_games_of(&analysis.summary);
    screen.prose([format!("{heading} ({}):", wording::robots_mark(&analysis.summary))]);
    screen.verbatim(replay(
        shape,
        defeat.route,
        first,
        defeat.blunder.map(|blunder| blunder.position.marks()),
        names,
    ));

    let typed = names.spaced(defeat.route.cells().skip(usize::from(first == Side::Robot)).step_by(2));
    let (luck, steps) =
        (wording::luck(&analysis.summary, defeat.forced), wording::steps(&analysis.summary, defeat.route));
    let blunder = defeat.blunder.map(|blunder| wording::blunder(analysis, &blunder, names));
    let invitation = match &steps {
        Some(steps) => format!("To beat it in its own game, {}{luck}.", paint(STRONG, steps)),
        None => format!("To beat it, type {}{luck} in:", paint(STRONG, typed)),
    };
    screen.prose(blunder.into_iter().chain(wording::sources(analysis)).chain([invitation]));
    if steps.is_none() {
        screen.append(indented(&format!("{play} --first {first}")));
    }
}

/// The first forfeit of each cause.
fn forfeits(screen: &mut Screen, analysis: &Analysis, names: Names) {
    if analysis.forfeits.is_empty() {
        return;
    }
    let (role, positions) =
        (wording::role(analysis.summary.first), counted(analysis.forfeit_positions, "position"));
    let fails = if analysis.verdict() == Verdict::TooSlow { "times out" } else { "forfeits" };
    let heading = format!("It {fails} in {}{positions} {role}", wording::at_least(&analysis.summary));
    screen.prose([format!("{}. The first of each cause:", paint(STRONG, heading))]);
    let (mut causes, names) = (Vec::new(), names.in_games_of(&analysis.summary));
    for forfeit @ Forfeit { position, fault, reached_by } in &analysis.forfeits {
        if !causes.contains(&fault.cause) {
            causes.push(fault.cause);
            let place = wording::after(*reached_by, names);
            let heading =
                format!("{} on {}, {place}", paint(STRONG, fault.cause.name()), names.board(*position));
            let luck = wording::luck(&analysis.summary, analysis.must_forfeit(forfeit));
            let steps = wording::steps(&analysis.summary, *reached_by)
                .map(|steps| format!("To see it, {steps}{luck}."));
            let caption = [heading].into_iter().chain(fault.detail.lines().map(str::to_owned)).chain(steps);
            screen.verbatim(captioned(*position, caption.collect(), names));
        }
    }
}

fn left_out(analyses: &[Analysis]) -> Option<String> {
    let total = |list: usize| analyses.iter().map(|analysis| analysis.left_out()[list]).sum();
    let counts =
        ["game", "mistake", "forfeit"].into_iter().enumerate().map(|(list, noun)| (total(list), noun));
    let parts: Vec<String> =
        counts.filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect();
    let is_sampled = analyses.iter().any(|analysis| analysis.summary.is_sampled());
    let tallies = if is_sampled { "count all that was seen" } else { "are whole" };
    (!parts.is_empty()).then(|| {
        format!("The lists leave out {} (see --max-rows); the tallies {tallies}.", listed(parts, "and"))
    })
}
