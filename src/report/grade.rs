//! What one check comes to, in the few figures that a teacher's sheet holds.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::{AnalysisReport, Names, diagnosis, wording};
use crate::analysis::{Analysis, Forfeit, Verdict};
use crate::game::{Notation, Route, Side};
use crate::refusal::{Audience, Refusal, Remedy};
use crate::text::{capitalized, grouped, printable_lines};

/// A verdict, or the reason why there is none. Of two sides, the later one stands for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Standing {
    NeverLoses,
    NoLossFound,
    TooSlow,
    CanLose,
    NotChecked,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Grade {
    pub(crate) standing: Standing,
    /// In the order of [`Side::BOTH`]; `None` for games that were not played.
    pub(super) sides: [Option<SideGrade>; 2],
    /// Whether it has made any legal move.
    pub(super) has_moved: bool,
    pub(super) shortest_loss: Option<String>,
    /// Its name, and its account.
    pub(super) cause: Option<(String, String)>,
    pub(super) slowest_move_s: Option<f64>,
    /// Equal for bots that can lose and make exactly the same mistakes, with the number of those.
    pub(super) mistakes: Option<(u64, usize)>,
    /// Safe to print, but perhaps of several lines.
    pub(crate) detail: String,
    /// What a student is told in its place, where it holds advice for the operator.
    feedback: Option<String>,
}

/// The games that one side starts.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SideGrade {
    pub(super) standing: Standing,
    pub(super) losses: u64,
    pub(super) forfeits: u64,
    /// Losses and forfeits, but for time-outs.
    pub(super) lost_games: u64,
    /// Whether those are only the least that there are.
    pub(super) is_sampled: bool,
    pub(super) account: String,
    /// A shortest defeat, in words.
    pub(super) defeat: Option<String>,
    /// The first time-out, in words, and the first other failure to move.
    pub(super) time_out: Option<String>,
    pub(super) fault: Option<String>,
}

impl Standing {
    /// As a teacher reads them, best first.
    pub(super) const ALL: [Self; 5] =
        [Self::NeverLoses, Self::NoLossFound, Self::CanLose, Self::TooSlow, Self::NotChecked];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::NeverLoses => "never-loses",
            Self::NoLossFound => "no-loss-found",
            Self::TooSlow => "too-slow",
            Self::CanLose => "can-lose",
            Self::NotChecked => "not-checked",
        }
    }

    pub(super) fn words(self) -> String {
        self.name().replace('-', " ")
    }

    /// `2 never lose`, `1 is too slow`.
    pub(super) fn said_of(self, count: usize) -> String {
        let (one, several) = match self {
            Self::NeverLoses => ("never loses", "never lose"),
            Self::NoLossFound => ("has no loss found", "have no loss found"),
            Self::TooSlow => ("is too slow", "are too slow"),
            Self::CanLose => ("can lose", "can lose"),
            Self::NotChecked => ("was not checked", "were not checked"),
        };
        format!("{} {}", grouped(count as u64), if count == 1 { one } else { several })
    }
}

impl Grade {
    pub(crate) fn of(report: &AnalysisReport, ran_out_of_time: bool) -> Self {
        let sides = Side::BOTH.map(|first| {
            let analysis = report.analyses.iter().find(|analysis| analysis.summary.first == first)?;
            Some(SideGrade::of(analysis, ran_out_of_time))
        });
        let standing = match report.verdict() {
            Verdict::CanLose => Standing::CanLose,
            Verdict::TooSlow => Standing::TooSlow,
            _ => sides.iter().flatten().map(|side| side.standing).max().unwrap_or(Standing::NotChecked),
        };
        let loses = standing == Standing::CanLose;
        let names = Names::new(Notation::FromOne, report.analyses[0].summary.shape.size())
            .or_those_of(report.controls());
        let lead = report.diagnosis.leads.first().filter(|_| loses);
        let telling = sides.iter().flatten().filter(|side| side.standing == standing);
        let shortest = report.analyses.iter().filter_map(shortest_defeat).min_by_key(|route| route.len());
        Self {
            standing,
            detail: Vec::from_iter(telling.map(|side| &*side.account)).join("\n"),
            feedback: None,
            sides,
            has_moved: report.analyses.iter().any(|analysis| analysis.summary.account.has_moved),
            shortest_loss: shortest.map(|route| route.to_string()),
            cause: lead
                .map(|lead| (lead.flaw.name().to_owned(), diagnosis::lead(lead, &report.diagnosis, names))),
            slowest_move_s: report.pace.overall().map(|times| times.slowest.0.as_secs_f64()),
            mistakes: loses.then(|| fingerprint(&report.analyses)).flatten(),
        }
    }

    /// `censor` takes out of a message what must not be shown.
    pub(crate) fn of_refusal(refusal: &Refusal, censor: impl Fn(&str) -> String) -> Self {
        let standing =
            if refusal.remedy() == Remedy::Time { Standing::TooSlow } else { Standing::NotChecked };
        let [detail, feedback] =
            [Audience::Operator, Audience::Student].map(|it| censor(&refusal.told_to(it)));
        Self { feedback: Some(printable_lines(&feedback)), ..Self::without_verdict(standing, &detail) }
    }

    pub(crate) fn without_verdict(standing: Standing, reason: &str) -> Self {
        Self {
            standing,
            sides: [None, None],
            has_moved: false,
            shortest_loss: None,
            cause: None,
            slowest_move_s: None,
            mistakes: None,
            detail: printable_lines(reason.trim_end()),
            feedback: None,
        }
    }

    pub(super) fn detail_for(&self, audience: Audience) -> &str {
        self.feedback.as_ref().filter(|_| audience == Audience::Student).unwrap_or(&self.detail)
    }

    /// A move past its limit gives a verdict. A whole check that runs out of time gives none.
    pub(crate) fn has_verdict(&self) -> bool {
        self.is_finished() || self.played().any(|side| side.time_out.is_some())
    }

    /// Whether we know how it plays.
    pub(super) fn is_finished(&self) -> bool {
        !matches!(self.standing, Standing::TooSlow | Standing::NotChecked)
    }

    /// Whether more time might have changed it.
    pub(crate) fn lacked_time(&self) -> bool {
        self.standing == Standing::TooSlow
            || self.played().any(|side| side.standing == Standing::TooSlow || side.time_out.is_some())
    }

    pub(super) fn played(&self) -> impl Iterator<Item = &SideGrade> {
        self.sides.iter().flatten()
    }

    pub(super) fn is_sampled(&self) -> bool {
        self.played().any(|side| side.is_sampled)
    }

    /// Over both sides; `None` unless it is finished.
    pub(super) fn total(&self, of: fn(&SideGrade) -> u64) -> Option<u64> {
        self.is_finished().then(|| self.played().map(of).sum())
    }
}

impl SideGrade {
    fn of(analysis: &Analysis, ran_out_of_time: bool) -> Self {
        let (summary, tally) = (&analysis.summary, analysis.tally());
        let role = wording::role(summary.first);
        let in_words = |forfeit: &Forfeit| {
            let after =
                wording::after(forfeit.reached_by, Names::new(Notation::FromOne, summary.shape.size()));
            format!("{}, {after}: {}", capitalized(role), forfeit.fault.detail.trim_end())
        };
        let time_out = analysis.forfeits.iter().find(|forfeit| forfeit.fault.is_time_out()).map(in_words);
        let fault = own_fault(analysis).map(in_words);
        let is_unfinished = ran_out_of_time && summary.account.unplayed > 0;
        let (headline, figures) = wording::verdict(summary);
        let verdict = format!("{headline}: {figures}.");
        let (standing, account) = match analysis.verdict() {
            Verdict::TooSlow => (Standing::TooSlow, time_out.clone().unwrap_or(verdict)),
            Verdict::CanLose => (Standing::CanLose, verdict),
            Verdict::NeverLoses => (Standing::NeverLoses, verdict),
            Verdict::NoLossFound if is_unfinished => {
                let account = format!(
                    "The time ran out before all its games {role} were played. It lost none of those that were."
                );
                (Standing::TooSlow, account)
            }
            Verdict::NoLossFound if !summary.is_checked() => (Standing::NotChecked, verdict),
            Verdict::NoLossFound => (Standing::NoLossFound, verdict + " That is no proof."),
        };
        let is_forced = match analysis.shortest_loss {
            Some(defeat) => defeat.forced,
            None => own_fault(analysis).is_none_or(|forfeit| analysis.must_forfeit(forfeit)),
        };
        let defeat = shortest_defeat(analysis).map(|route| match wording::steps(summary, route) {
            _ if route.len() == 0 => "It fails to make its first move.".to_owned(),
            Some(steps) => format!("To see it, {steps}{}.", wording::luck(summary, is_forced)),
            None => format!("One such game, with the cells counted from 1: {route}."),
        });
        Self {
            standing,
            losses: tally.losses,
            forfeits: tally.forfeits,
            lost_games: summary.lost_games(),
            is_sampled: summary.is_sampled(),
            account,
            defeat,
            time_out,
            fault,
        }
    }
}

/// The first failure to move that more time would not cure.
fn own_fault(analysis: &Analysis) -> Option<&Forfeit> {
    analysis.forfeits.iter().find(|forfeit| !forfeit.fault.is_time_out())
}

fn shortest_defeat(analysis: &Analysis) -> Option<Route> {
    analysis.shortest_loss.map(|defeat| defeat.route).or_else(|| Some(own_fault(analysis)?.reached_by))
}

/// `None` unless every mistake that was seen is listed, and every position was played.
fn fingerprint(analyses: &[Analysis]) -> Option<(u64, usize)> {
    let mut faults = Vec::new();
    for analysis in analyses {
        let [_, mistakes_left_out, forfeits_left_out] = analysis.left_out();
        if !analysis.summary.account.is_whole() || mistakes_left_out + forfeits_left_out > 0 {
            return None;
        }
        faults.extend(
            analysis.listed_mistakes().map(|mistake| (mistake.position.to_string(), Some(mistake.cell))),
        );
        faults.extend(analysis.listed_forfeits().map(|forfeit| (forfeit.position.to_string(), None)));
    }
    faults.sort_unstable();
    faults.dedup();
    let mut hasher = DefaultHasher::new();
    faults.hash(&mut hasher);
    (!faults.is_empty()).then(|| (hasher.finish(), faults.len()))
}
