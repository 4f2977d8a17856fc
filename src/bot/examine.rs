//! Questioning a bot, in parallel, until its answers make a table.
//!
//! Each new position is asked once, which brings the positions that can follow it. When
//! none is left, all are asked again: in fresh processes, in another order and with other
//! hash seeds. A different answer may bring new positions, and so on.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::prelude::*;

use super::ledger::{Ledger, after_the_user};
use super::{Bot, BotError, Session};
use crate::game::{Position, Route, Side};
use crate::progress::Progress;
use crate::robot::{MoveTable, Question};

impl Bot {
    /// Its answers in every position that it can reach.
    pub(crate) fn examine(&self, firsts: &[Side], progress: &dyn Progress) -> Result<MoveTable, BotError> {
        let (start, route) = (Position::start(self.shape), Route::default());
        let openings = |first: &Side| match first {
            Side::Robot => vec![self.question(start, route)],
            Side::User => after_the_user(self, start, route).collect(),
        };
        Examination::run(Ledger::new(self, firsts.iter().flat_map(openings), true), progress)
    }

    /// Its answers to `questions` alone.
    pub(crate) fn examine_only(
        &self,
        questions: Vec<Question>,
        progress: &dyn Progress,
    ) -> Result<MoveTable, BotError> {
        Examination::run(Ledger::new(self, questions, false), progress)
    }
}

struct Examination<'a> {
    ledger: Mutex<Ledger<'a>>,
    failure: OnceLock<BotError>,
    progress: &'a dyn Progress,
}

impl<'a> Examination<'a> {
    fn run(ledger: Ledger<'a>, progress: &'a dyn Progress) -> Result<MoveTable, BotError> {
        let bot = ledger.bot;
        let examination = Self { ledger: Mutex::new(ledger), failure: OnceLock::new(), progress };
        let mut crew: Vec<Session> = (0..rayon::current_num_threads()).map(|_| Session::new(bot)).collect();
        let mut dice = fastrand::Rng::with_seed(0);
        while examination.failure.get().is_none() && examination.next_round(&mut crew, &mut dice) {}
        match examination.failure.into_inner() {
            Some(failure) => Err(failure),
            None => Ok(examination.ledger.into_inner().unwrap_or_else(PoisonError::into_inner).into_table()),
        }
    }

    /// Whether there was anything left to ask.
    fn next_round(&self, crew: &mut [Session], dice: &mut fastrand::Rng) -> bool {
        let unasked = self.ledger().unasked();
        if !unasked.is_empty() {
            self.share(crew, "Asking the bot", &unasked);
            return true;
        }
        let repeats = self.ledger().repeats();
        if repeats.iter().any(|(question, _)| self.ledger().records[question].asked == 1) {
            let hands = self.ledger().deal(&repeats, crew.len());
            self.ask_afresh(hands, dice);
        } else {
            let mut questions: Vec<Question> =
                repeats.iter().flat_map(|&(question, times)| std::iter::repeat_n(question, times)).collect();
            dice.shuffle(&mut questions);
            self.share(crew, "Asking again", &questions);
        }
        !repeats.is_empty()
    }

    /// Each session takes the next question as soon as it is free.
    fn share(&self, crew: &mut [Session], stage: &str, questions: &[Question]) {
        self.progress.begin(stage, questions.len());
        let next = AtomicUsize::new(0);
        let queue = || std::iter::from_fn(|| questions.get(next.fetch_add(1, Ordering::Relaxed)).copied());
        crew.par_iter_mut().with_max_len(1).for_each(|session| self.ask(session, queue()));
    }

    /// Each hand of questions is shuffled, and goes to a process of its own.
    fn ask_afresh(&self, mut hands: Vec<Vec<Question>>, dice: &mut fastrand::Rng) {
        self.progress.begin("Asking again", hands.iter().map(Vec::len).sum());
        hands.iter_mut().for_each(|hand| dice.shuffle(hand));
        let bot = self.ledger().bot;
        let sessions: Vec<Session> =
            hands.iter().map(|_| Session::with_hash_seed(bot, dice.u32(2..).into())).collect();
        hands
            .into_par_iter()
            .zip(sessions)
            .with_max_len(1)
            .for_each(|(hand, mut session)| self.ask(&mut session, hand));
    }

    fn ask(&self, session: &mut Session, questions: impl IntoIterator<Item = Question>) {
        for question in questions.into_iter().take_while(|_| self.failure.get().is_none()) {
            // One time-out is finding enough, and each costs the whole wait.
            if !self.ledger().records[&question].timed_out
                && let Err(failure) = self.ask_one(session, question)
            {
                self.failure.get_or_init(|| failure);
            }
            self.progress.advance(1);
        }
    }

    fn ask_one(&self, session: &mut Session, question: Question) -> Result<(), BotError> {
        let reply = session.ask(question)?;
        let mut ledger = self.ledger();
        if let Some(start) = session.started.take() {
            ledger.note_start(start);
        }
        ledger.enter(question, &reply)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
