//! Trial games between the ways into a game, to settle which one is checked in full.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::levels::{self, CLEAR_GAP, Tried};
use super::trial::Trial;
use super::{App, Setup};
use crate::driver::check::Check;
use crate::progress::Progress;
use crate::refusal::Refusal;
use crate::text::{counted, excerpt, listed};

/// Every setup gets the first number of games, and those that may still be the top get the second.
const HEAT_GAMES: u64 = 6;
const FINAL_GAMES: u64 = 24;

/// A setup that loses this much more often than the best is out after the heats.
const OUT_OF_REACH: f64 = 0.35;

/// After heats that take this long there is no final, since the check needs the time.
const SLOW_HEATS: Duration = Duration::from_secs(15);

/// The most setups to try for one side, and to tell of.
const MAX_SETUPS: usize = 16;
const MAX_TOLD: usize = 6;

/// The setups in which one side starts.
pub(super) struct Contest {
    trials: Vec<Trial>,
    winner: usize,
}

impl Contest {
    /// `None` if there are no `setups`.
    pub(super) fn hold(
        app: &Arc<dyn App>,
        setups: Vec<Setup>,
        check: Check,
    ) -> Result<Option<Self>, Refusal> {
        let trials = shortlist(setups).into_iter().map(|setup| Trial::new(Arc::clone(app), setup, check));
        let mut contest = Self { trials: trials.collect(), winner: 0 };
        if contest.trials.len() > 1 {
            contest.spar(check.progress)?;
            contest.winner = contest.top_under_either_mark();
        }
        Ok((!contest.trials.is_empty()).then_some(contest))
    }

    pub(super) fn winner(&mut self) -> &mut Trial {
        &mut self.trials[self.winner]
    }

    fn spar(&mut self, progress: &dyn Progress) -> Result<(), Refusal> {
        let since = Instant::now();
        progress.begin("Trying its levels", self.trials.len());
        for trial in &mut self.trials {
            trial.spar(HEAT_GAMES)?;
            progress.advance(1);
        }
        // Where a toss is only one of the options, some setups never let this side start.
        if self.trials.iter().any(Trial::was_started) {
            self.trials.retain(Trial::was_started);
        }
        let highest = levels::highest_named(self.trials.iter().map(Trial::setup));
        let mut finalists = Vec::from_iter(self.trials.iter_mut());
        finalists.retain(|trial| highest.is_none() || levels::named(trial.setup()) == highest);
        let least = finalists.iter().map(|trial| trial.loss_rate()).fold(1.0, f64::min);
        finalists.retain(|trial| trial.loss_rate() <= least + OUT_OF_REACH);
        let differ_in_marks =
            matches!(&finalists[..], [a, b] if a.user_has_first_symbol() != b.user_has_first_symbol());
        // Between setups that all lose often, more games would change no verdict.
        if finalists.len() > 1 && !differ_in_marks && least < OUT_OF_REACH && since.elapsed() < SLOW_HEATS {
            progress.extend(finalists.len());
            for trial in finalists {
                trial.spar(FINAL_GAMES)?;
                progress.advance(1);
            }
        }
        Ok(())
    }

    /// A choice of marks is no level: a bot that is sound as one mark alone can still be beaten.
    fn top_under_either_mark(&self) -> usize {
        let tried = self.tried();
        let top = levels::top(&tried);
        let has_the_other_mark = |&index: &usize| {
            self.trials[index].user_has_first_symbol() != self.trials[top].user_has_first_symbol()
        };
        let others = Vec::from_iter((0..tried.len()).filter(has_the_other_mark));
        if others.is_empty() {
            return top;
        }
        let other = others[levels::top(&Vec::from_iter(others.iter().map(|&index| tried[index])))];
        let alone_shows_a_loss = self.trials[other].defeats() > 0 && self.trials[top].defeats() == 0;
        if alone_shows_a_loss && is_one_level(tried[top].0, tried[other].0) { other } else { top }
    }

    fn tried(&self) -> Vec<Tried<'_>> {
        self.trials.iter().map(|trial| (trial.setup(), trial.loss_rate())).collect()
    }

    /// How the levels did, if there are any.
    pub(super) fn summary(&self, app: &dyn App) -> Option<String> {
        let question = self.question_of_levels();
        let rivals = match question {
            Some(question) => levels::menu(&self.tried(), self.winner, question),
            None => Vec::from_iter(0..self.trials.len()),
        };
        let is_beaten = |&index: &usize| self.trials[index].defeats() > 0;
        if question.is_none() && (rivals.iter().all(is_beaten) || !rivals.iter().any(is_beaten)) {
            return None;
        }
        let name = |trial: &Trial| match question {
            Some(question) => excerpt(&trial.setup().choices[question].label, 30),
            None => app.controls(trial.setup()).opening_text().unwrap_or_else(|| "no choice".to_owned()),
        };
        let record = |&index: &usize| {
            let trial = &self.trials[index];
            format!("`{}` lost {} of {}", name(trial), trial.defeats(), counted(trial.games() as u64, "game"))
        };
        let records = listed(rivals.iter().take(MAX_TOLD).map(record), "and");
        Some(format!("In trials, {records}. `{}` is checked in full.", name(&self.trials[self.winner])))
    }

    /// The question whose answers name levels, or else the one whose answers clearly change the bot's strength.
    fn question_of_levels(&self) -> Option<usize> {
        let tried = self.tried();
        let (setup, loss_rate) = tried[self.winner];
        let signs = |question: usize| {
            let mut rivals = levels::menu(&tried, self.winner, question);
            rivals.retain(|&index| index != self.winner);
            let is_named =
                rivals.iter().any(|&index| levels::rank(&tried[index].0.choices[question].label).is_some());
            let gap = rivals.iter().map(|&index| tried[index].1 - loss_rate).fold(0.0, f64::max);
            (is_named, gap, question)
        };
        let questions = (0..setup.choices.len())
            .map(signs)
            .filter(|&(is_named, gap, _)| is_named || gap >= 2.0 * CLEAR_GAP);
        questions.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., question)| question)
    }
}

/// Where there are too many to try, those that are named as the strongest, and then the shortest.
fn shortlist(setups: Vec<Setup>) -> Vec<Setup> {
    let highest = levels::highest_named(&setups);
    let mut numbered = Vec::from_iter(setups.into_iter().enumerate());
    numbered.sort_by_key(|(place, setup)| (highest.is_some() && levels::named(setup) != highest, *place));
    numbered.truncate(MAX_SETUPS);
    numbered.sort_by_key(|&(place, _)| place);
    numbered.into_iter().map(|(_, setup)| setup).collect()
}

/// Whether two setups name the same level, and differ in no more than the mark and who starts.
fn is_one_level(own: &Setup, other: &Setup) -> bool {
    let differences = own.choices.iter().filter(|choice| !other.choices.contains(choice)).count();
    differences <= 2 && levels::named(own) == levels::named(other)
}
