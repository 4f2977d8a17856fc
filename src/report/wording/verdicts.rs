//! A verdict, and what a reader must know to weigh it.

use super::figures::at_least;
use super::games::{on_board, role};
use crate::analysis::{Analysis, SummaryRow, Verdict};
use crate::robot::{Account, Evidence};
use crate::text::{capitalized, counted, grouped, listed};

const BOUNDS: &str =
    "A sample's counts are the least that there are (≥), and the worst user's odds are left blank.";

/// The verdict, and the figures that bear it out.
pub(crate) fn verdict(summary: &SummaryRow) -> (String, String) {
    let SummaryRow { robot, shape, first, totals, .. } = summary;
    let (tally, setting) = (totals.tally, format!("{}{}", role(*first), on_board(*shape)));
    let least = at_least(summary);
    let games = format!("{least}{}", counted(tally.games(), "game"));
    let results =
        format!("{least}{} and {}, of {games}", counted(tally.wins, "win"), counted(tally.draws, "draw"));
    match summary.verdict() {
        Verdict::NeverLoses => (format!("{robot} never loses {setting}"), results),
        Verdict::NoLossFound if !summary.is_checked() => {
            (format!("{robot} was not checked {setting}"), "no game was played to its end".to_owned())
        }
        Verdict::NoLossFound => (format!("No loss was found for {robot} {setting}"), results),
        Verdict::TooSlow => {
            let figures = match summary.time_outs {
                all if all == tally.games() => "it times out before any game ends".to_owned(),
                some => format!("it times out in {least}{} of {games}, and no loss was found", grouped(some)),
            };
            (format!("{robot} is too slow {setting}"), figures)
        }
        Verdict::CanLose => {
            let defeats = [
                ("loses", tally.losses),
                ("forfeits", tally.forfeits - summary.time_outs),
                ("times out in", summary.time_outs),
            ];
            let defeats = defeats.into_iter().filter(|&(_, count)| count > 0);
            let defeats =
                listed(defeats.map(|(verb, count)| format!("{verb} {least}{}", grouped(count))), "and");
            (format!("{robot} can lose {setting}"), format!("it {defeats} of {games}"))
        }
    }
}

/// What a reader must know to weigh the verdicts, and the hints that fit, each once.
pub(crate) fn notes<'a>(analyses: impl IntoIterator<Item = &'a Analysis>) -> Vec<String> {
    let each = |analysis: &'a Analysis| {
        let Account { remarks, advice, .. } = &analysis.summary.account;
        caveats(&analysis.summary).chain(remarks.iter().chain(advice).cloned())
    };
    distinct(analyses.into_iter().flat_map(each))
}

/// Says so if a perfect user beats every robot on this side.
fn hopeless(summary: &SummaryRow) -> Option<String> {
    let (role, shape) = (role(summary.first), summary.shape);
    summary
        .is_hopeless()
        .then(|| format!("No bot can avoid losing {role} on {shape}: a perfect user always wins."))
}

fn caveats(summary: &SummaryRow) -> impl Iterator<Item = String> {
    let evidence = match (&summary.account.evidence, summary.verdict()) {
        (Evidence::Assumed(assumption), Verdict::NeverLoses) => {
            Some(format!("The proof assumes that {assumption}."))
        }
        (Evidence::Sampled(reason), _) if summary.odds().is_none() => Some(format!(
            "{} not all of its games were played, so this is not a proof, and the odds are left blank: {reason}.",
            capitalized(role(summary.first))
        )),
        (Evidence::Sampled(reason), _) => Some(sampled(reason)),
        _ if summary.time_outs > 0 => Some(format!(
            "{} the odds are left blank, since any game may follow a move that we did not wait for.",
            capitalized(role(summary.first))
        )),
        _ => None,
    };
    let bounds = summary.is_sampled().then(|| BOUNDS.to_owned());
    hopeless(summary).into_iter().chain(evidence).chain(bounds).chain(estimate(summary))
}

fn estimate(summary: &SummaryRow) -> Option<String> {
    let [win, loss] = summary.intervals()?.map(|(low, high)| {
        format!("{:.1}% to {:.1}%", (1e3 * low).floor() / 10.0, (1e3 * high).ceil() / 10.0)
    });
    let (role, draws) = (capitalized(role(summary.first)), counted(summary.margins?.draws, "fair draw"));
    Some(format!(
        "{role}, the odds are estimates from {draws}. With 95% confidence it wins {win}, and loses {loss}."
    ))
}

pub(crate) fn sampled(reason: &str) -> String {
    format!("This is a sample of its answers, not a proof: {reason}.")
}

pub(super) fn distinct(sentences: impl Iterator<Item = String>) -> Vec<String> {
    sentences.fold(Vec::new(), |mut kept, sentence| {
        if !kept.contains(&sentence) {
            kept.push(sentence);
        }
        kept
    })
}
