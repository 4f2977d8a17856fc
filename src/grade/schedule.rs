//! Sharing the cores among the submissions, and giving a second chance to those who were crowded.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::thread;

use anyhow::Result;

use crate::progress::Progress;
use crate::report::Grade;
use crate::sync::lock;

/// With a thread more than its share, a long check takes up the core that a short one leaves.
const LEAST_THREADS: usize = 2;

pub(crate) struct Outcome {
    pub(crate) grade: Grade,
    pub(crate) shortage: Option<Shortage>,
}

/// What a submission ran short of, which may not be its own fault.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shortage {
    Time,
    /// Of memory, processes or disk, over all its copies.
    Room,
    /// Of a tool, a package or a file, which the teacher may yet provide.
    Supplies,
}

/// Checks the submission of this index, on so many threads.
type Check<'a> = &'a (dyn Fn(usize, usize) -> Outcome + Sync);
type Record<'a> = &'a (dyn Fn(usize, Outcome) -> Result<()> + Sync);

struct Queue {
    /// Each needs a browser, so one lane takes them all.
    pages: VecDeque<usize>,
    others: VecDeque<usize>,
    unfinished: usize,
    /// Those that ran short of something, with how that ended.
    doubtful: Vec<(usize, Outcome)>,
}

/// Checks each submission, and records its grade once that is final.
pub(crate) fn work_through(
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
            let outcome = check(index, threads);
            lock(&queue).unfinished -= 1;
            match outcome.shortage {
                Some(Shortage::Time | Shortage::Room) => lock(&queue).doubtful.push((index, outcome)),
                _ => record(index, outcome).map(|()| progress.advance(1))?,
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
    for (index, outcome) in std::mem::take(&mut lock(&queue).doubtful) {
        // It is checked alone, unless that would be the same check again.
        let again = match outcome.shortage {
            Some(Shortage::Room) => (cores > 1).then_some(1),
            _ => had_company.then_some(cores),
        };
        record(index, again.map_or(outcome, |threads| check(index, threads)))?;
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
        let record = |index: usize, Outcome { grade, .. }| {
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
    fn the_last_ones_get_more_threads() {
        let threads = |unfinished| {
            let queue = Queue { pages: [].into(), others: [0].into(), unfinished, doubtful: Vec::new() };
            next(&Mutex::new(queue), false, 8).unwrap().1
        };
        assert_eq!([30, 8, 3, 1].map(threads), [2, 2, 3, 8]);
    }
}
