//! Everything that a bot has answered so far.

use std::collections::BTreeMap;
use std::time::Duration;

use super::function::Loading;
use super::reply::Reply;
use super::session::Start;
use super::{Bot, BotError};
use crate::game::{CellSet, Position, Route};
use crate::robot::{Answer, Cause, MAX_POSITIONS, Question};

/// The check stops at this many time-outs, or at the fewer if the bot has never answered.
const MAX_TIME_OUTS: usize = 8;
const MAX_TIME_OUTS_UNANSWERED: usize = 2;

pub(super) struct Ledger<'a> {
    pub(super) bot: &'a Bot,
    /// Whether each answer brings the questions that can follow it.
    follows_answers: bool,
    pub(super) records: BTreeMap<Question, Record>,
    /// The first chance that a call used, and that could not be followed.
    pub(super) chance: Option<String>,
    pub(super) loading: Loading,
    /// Whether any answer differed from an earlier one to the same question.
    pub(super) varied: bool,
    /// Whether any reply named a cell, legal or not.
    pub(super) has_picked: bool,
    /// Of -1 and 1, those that would have made every cell so far legal.
    pub(super) shifts: Vec<i64>,
    /// The least time that a process has taken to start.
    pub(super) startup: Option<Duration>,
    time_outs: Vec<(Question, String)>,
}

#[derive(Default)]
pub(super) struct Record {
    /// All of its answers together.
    pub(super) answer: Answer,
    pub(super) asked: usize,
    /// The least time that an answer has taken.
    pub(super) cost: Duration,
    /// Whether it has answered this in more than one way, or by chance.
    pub(super) is_chancy: bool,
    pub(super) timed_out: bool,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(
        bot: &'a Bot,
        questions: impl IntoIterator<Item = Question>,
        follows_answers: bool,
    ) -> Self {
        Self {
            bot,
            follows_answers,
            records: questions.into_iter().map(|question| (question, Record::default())).collect(),
            chance: None,
            loading: Loading::default(),
            varied: false,
            has_picked: false,
            shifts: vec![-1, 1],
            startup: None,
            time_outs: Vec::new(),
        }
    }

    pub(super) fn unasked(&self) -> Vec<Question> {
        self.records.iter().filter(|(_, record)| record.asked == 0).map(|(&question, _)| question).collect()
    }

    pub(super) fn note_start(&mut self, Start { took, loading }: Start) {
        self.startup = Some(self.startup.map_or(took, |least| least.min(took)));
        self.loading = Loading { chance: self.loading.chance.take().or(loading.chance.clone()), ..loading };
    }

    pub(super) fn enter(&mut self, question: Question, reply: &Reply) -> Result<(), BotError> {
        let (position, answer) = (question.position, reply.answer(question.position));
        let timed_out = reply.cause() == Some(Cause::TimeOut);
        self.has_picked |= !reply.picks.is_empty();
        self.shifts.retain(|&shift| reply.fits(position, shift));
        self.chance = self.chance.take().or_else(|| reply.chance.clone());

        let record = self.records.entry(question).or_default();
        let answers = [record.answer.moves(), answer.moves()];
        let differs = record.asked > 0 && answers[0] != answers[1] && !timed_out && !record.timed_out;
        let is_promised = self.bot.settings.deterministic && !self.bot.is_function();
        if differs && is_promised && answers.iter().all(|moves| !moves.may_forfeit) {
            return Err(BotError::Changed { position, answers });
        }
        let new_cells = answer.cells - record.answer.cells;
        record.answer.merge(answer);
        record.cost = if record.asked == 0 { reply.took } else { record.cost.min(reply.took) };
        record.asked += 1;
        record.is_chancy |= differs || reply.chance.is_some();
        record.timed_out |= timed_out;
        self.varied |= differs;

        if let Some(fault) = reply.fault.as_ref().filter(|_| timed_out) {
            self.count_time_out(question, &fault.detail)?;
        }
        self.follow(question, new_cells)
    }

    fn follow(&mut self, question: Question, cells: CellSet) -> Result<(), BotError> {
        for cell in cells.iter().filter(|_| self.follows_answers) {
            let route = question.history.unwrap_or_default().then(cell);
            for next in after_the_user(self.bot, question.position.after(cell), route) {
                self.records.entry(next).or_default();
            }
        }
        if self.records.len() > MAX_POSITIONS { Err(BotError::TooManyPositions) } else { Ok(()) }
    }

    fn count_time_out(&mut self, question: Question, detail: &str) -> Result<(), BotError> {
        self.time_outs.push((question, detail.replace('\n', "\n      ")));
        if self.time_outs.len() < if self.has_picked { MAX_TIME_OUTS } else { MAX_TIME_OUTS_UNANSWERED } {
            return Ok(());
        }
        self.time_outs.sort();
        let line = |(question, detail): &(Question, String)| {
            let moves = self
                .route_to(*question)
                .filter(|route| route.len() > 0)
                .map(|route| format!(" (moves {route})"));
            format!("  {}{}: {detail}", question.position, moves.unwrap_or_default())
        };
        let list = self.time_outs.iter().map(line).collect::<Vec<_>>().join("\n");
        Err(BotError::TimeOuts { list, hint: self.time_out_hint() })
    }

    /// Moves that bring the bot to `question`, by the answers so far.
    fn route_to(&self, question: Question) -> Option<Route> {
        if question.history.is_some() || question.position.marks() < 2 {
            return Some(question.history.unwrap_or(question.position.occupied().iter().collect()));
        }
        self.records.iter().find_map(|(&earlier, record)| {
            let (before, now) = (earlier.position, question.position);
            if before.marks() + 2 != now.marks() || !before.leads_to(now) {
                return None;
            }
            let own = (record.answer.cells & (now.own() - before.own())).iter().next()?;
            Some((now.other() - before.other()).iter().fold(self.route_to(earlier)?.then(own), Route::then))
        })
    }
}

/// The questions that the user's moves in `position` lead to.
pub(super) fn after_the_user(bot: &Bot, position: Position, route: Route) -> impl Iterator<Item = Question> {
    position.free_cells().iter().filter_map(move |cell| {
        let next = position.play(cell).filter(|next| !next.is_over())?;
        Some(bot.question(next, route.then(cell)))
    })
}
