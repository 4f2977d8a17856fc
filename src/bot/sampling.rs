//! How often to ask each position, and in how many processes.
//!
//! A fast bot is asked more often than a slow one, within budgets of time. So the effort
//! differs from run to run, but the table of a bot with steady answers does not.

use std::cmp::Reverse;
use std::time::Duration;

use super::ledger::{Ledger, Record};
use crate::robot::Question;

/// A budget of time, and the least and the most that it buys.
struct Allowance(Duration, usize, usize);

impl Allowance {
    fn buys(&self, price: Duration) -> usize {
        let Self(budget, least, most) = *self;
        (budget.div_duration_f64(price) as usize).clamp(least, most)
    }
}

/// Askings of one position, for a bot that is being sampled.
const SAMPLES: Allowance = Allowance(Duration::from_millis(100), 3, 20);
/// Askings of a position whose answers vary, for each different answer so far.
const SAMPLES_PER_ANSWER: Allowance = Allowance(Duration::from_millis(400), 2, 12);
/// Askings of one position for a proof, with the budget shared by all positions.
const ROUNDS: Allowance = Allowance(Duration::from_millis(400), 2, 24);
/// The same, with a budget for each position, where the order of a set may decide.
const ROUNDS_WITH_HASHES: Allowance = Allowance(Duration::from_millis(250), 2, 13);

/// Fresh processes over which to spread a program's repeats.
const PROGRAMS: Allowance = Allowance(Duration::from_millis(300), 1, 12);
/// A function gets few, since long runs show up a counter that it keeps between calls,
const LOADERS: Allowance = Allowance(Duration::from_millis(100), 1, 4);
/// or many, where each hash seed may put a set in another order.
const LOADERS_WITH_HASHES: Allowance = Allowance(Duration::from_secs(8), 2, 12);

impl Ledger<'_> {
    fn wanted(&self, record: &Record) -> usize {
        let is_provable = self.doubt().is_none();
        let usual = match self.bot.settings.samples {
            Some(samples) => samples.max(if is_provable { 2 } else { 1 }),
            None if is_provable && self.bot.is_function() => {
                let with_hashes =
                    if self.loading.uses_hashes { ROUNDS_WITH_HASHES.buys(record.cost) } else { 0 };
                ROUNDS.buys(record.cost * self.records.len() as u32).max(with_hashes)
            }
            None => SAMPLES.buys(record.cost),
        };
        match record {
            Record { timed_out: true, .. } => 0,
            Record { is_chancy: true, .. } => {
                usual.max(SAMPLES_PER_ANSWER.buys(record.cost) * record.answer.moves().count())
            }
            _ => usual,
        }
    }

    /// The questions still to be repeated, the slowest first, each with how often.
    pub(super) fn repeats(&self) -> Vec<(Question, usize)> {
        let missing = |(&question, record): (&Question, &Record)| {
            Some((question, self.wanted(record).checked_sub(record.asked).filter(|&times| times > 0)?))
        };
        let mut repeats: Vec<_> = self.records.iter().filter_map(missing).collect();
        repeats.sort_by_key(|(question, _)| Reverse(self.records[question].cost));
        repeats
    }

    /// Deals `repeats` out to fresh processes, so that those of one question go to different ones.
    pub(super) fn deal(&self, repeats: &[(Question, usize)], threads: usize) -> Vec<Vec<Question>> {
        let allowance = match (self.bot.is_function(), self.loading.uses_hashes) {
            (false, _) => PROGRAMS,
            (true, false) => LOADERS,
            (true, true) => LOADERS_WITH_HASHES,
        };
        let processes = self.startup.map_or(0, |startup| allowance.buys(startup)).max(threads);
        let mut hands = vec![Vec::new(); processes];
        let questions = repeats.iter().flat_map(|&(question, times)| std::iter::repeat_n(question, times));
        questions.enumerate().for_each(|(turn, question)| hands[turn % processes].push(question));
        hands
    }
}
