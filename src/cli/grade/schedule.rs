//! Sharing the cores among the submissions, and giving a second chance to those who were crowded.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Result;

use super::attempt::{Attempt, Outcome, Shortage};
use crate::progress::Progress;
use crate::report::Grade;
use crate::sandbox::slowdown;

/// With a thread more than its share, a long check takes up the core that a short one leaves.
const LEAST_THREADS: usize = 2;

/// A machine that is less slow than this counts as idle, and one that is slower than that gets no more.
const STRETCHES: (f64, f64) = (1.25, 10.0);

type Check<'a> = &'a (dyn Fn(usize, Attempt) -> Outcome + Sync);
type Record<'a> = &'a (dyn Fn(usize, Grade) -> Result<()> + Sync);

struct Queue {
    /// Each needs a browser, so one lane takes them all.
    pages: VecDeque<usize>,
    others: VecDeque<usize>,
    unfinished: usize,
    /// Those that ran short of something, with the grade that they got.
    doubtful: Vec<(usize, Shortage, Grade)>,
}

/// Checks each submission, and records its grade once that is final.
pub(super) fn work_through(
    pages: VecDeque<usize>,
    others: VecDeque<usize>,
    check: Check,
    record: Record,
    progress: &dyn Progress,
) -> Result<()> {
    let (cores, count) = (rayon::current_num_threads(), pages.len() + others.len());
    let queue = Mutex::new(Queue { pages, others, unfinished: count, doubtful: Vec::new() });
    progress.begin("Grading", count);
    let lane = |takes_pages: bool| {
        while let Some((index, threads)) = next(&queue, takes_pages, cores) {
            let Outcome { grade, shortage } = check(index, Attempt { threads, stretch: 1.0 });
            lock(&queue).unfinished -= 1;
            match shortage {
                Some(shortage) => lock(&queue).doubtful.push((index, shortage, grade)),
                None => record(index, grade).map(|()| progress.advance(1))?,
            }
        }
        anyhow::Ok(())
    };
    thread::scope(|scope| {
        let lanes = Vec::from_iter((1..cores.min(count)).map(|_| scope.spawn(|| lane(false))));
        lane(true)?;
        lanes
            .into_iter()
            .try_for_each(|lane| lane.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;

    let had_company = cores.min(count) > 1;
    for (index, shortage, grade) in std::mem::take(&mut lock(&queue).doubtful) {
        let again = second_chance(shortage, had_company, cores, || slowdown(cores));
        record(index, again.map_or(grade, |attempt| check(index, attempt).grade))?;
        progress.advance(1);
    }
    Ok(())
}

/// The next submission for a lane, and its threads: the fewer are left, the more each gets.
fn next(queue: &Mutex<Queue>, takes_pages: bool, cores: usize) -> Option<(usize, usize)> {
    let mut queue = lock(queue);
    let page = if takes_pages { queue.pages.pop_front() } else { None };
    let index = page.or_else(|| queue.others.pop_front())?;
    let side_by_side = queue.unfinished - queue.pages.len();
    Some((index, cores.div_ceil(side_by_side).max(LEAST_THREADS).min(cores)))
}

/// How to check it alone, unless that would be the same check again.
fn second_chance(
    shortage: Shortage,
    had_company: bool,
    cores: usize,
    slowdown: impl Fn() -> f64,
) -> Option<Attempt> {
    let stretch = match shortage {
        Shortage::Room => return (cores > 1).then_some(Attempt { threads: 1, stretch: 1.0 }),
        Shortage::Time => None,
        Shortage::Cores => Some(slowdown().min(STRETCHES.1)).filter(|&stretch| stretch > STRETCHES.0),
    };
    (had_company || stretch.is_some()).then(|| Attempt { threads: cores, stretch: stretch.unwrap_or(1.0) })
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;
    use crate::progress::Unwatched;
    use crate::report::Standing;

    /// Runs `check` on four cores, and gives each final standing in order.
    fn standings(pages: &[usize], others: &[usize], check: Check) -> Vec<Standing> {
        let recorded = Mutex::new(Vec::new());
        let record = |index: usize, grade: Grade| {
            recorded.lock().unwrap().push((index, grade.standing));
            Ok(())
        };
        let cores = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let work = || work_through(pages.to_vec().into(), others.to_vec().into(), check, &record, &Unwatched);
        cores.install(work).unwrap();
        let mut recorded = recorded.into_inner().unwrap();
        recorded.sort();
        recorded.into_iter().map(|(_, standing)| standing).collect()
    }

    fn outcome(standing: Standing, shortage: Option<Shortage>) -> Outcome {
        Outcome { grade: Grade::without_verdict(standing, ""), shortage }
    }

    #[test]
    fn pages_take_turns() {
        let browsers = AtomicUsize::new(0);
        let check = |_, _| {
            assert_eq!(browsers.fetch_add(1, Ordering::SeqCst), 0);
            thread::sleep(Duration::from_millis(10));
            browsers.fetch_sub(1, Ordering::SeqCst);
            outcome(Standing::NeverLoses, None)
        };
        assert_eq!(standings(&[0, 1, 2, 3], &[], &check), [Standing::NeverLoses; 4]);
    }

    #[test]
    fn one_that_was_crowded_is_graded_by_its_check_alone() {
        let checks = AtomicUsize::new(0);
        let check = |index, _| match (index, checks.fetch_add(1, Ordering::SeqCst)) {
            (1, ..3) => outcome(Standing::TooSlow, Some(Shortage::Time)),
            _ => outcome(Standing::NeverLoses, None),
        };
        assert_eq!(standings(&[], &[0, 1, 2], &check), [Standing::NeverLoses; 3]);
        assert_eq!(checks.into_inner(), 4);
    }

    #[test]
    fn a_busy_machine_earns_more_time_for_a_bot_that_works() {
        let stretch = |shortage, had_company, slowdown| {
            second_chance(shortage, had_company, 4, || slowdown).map(|attempt| attempt.stretch)
        };
        assert_eq!(stretch(Shortage::Cores, false, 3.0), Some(3.0));
        assert_eq!(stretch(Shortage::Cores, true, 50.0), Some(10.0));
        assert_eq!(stretch(Shortage::Cores, true, 1.1), Some(1.0));
        assert_eq!(stretch(Shortage::Cores, false, 1.1), None);
        assert_eq!(stretch(Shortage::Time, true, 3.0), Some(1.0));
    }

    #[test]
    fn the_last_ones_get_more_threads() {
        let threads = |unfinished| {
            let queue = Queue { pages: [].into(), others: [0].into(), unfinished, doubtful: Vec::new() };
            next(&Mutex::new(queue), false, 8).unwrap().1
        };
        assert_eq!([30, 8, 3, 1].map(threads), [2, 2, 3, 8]);
    }
}
