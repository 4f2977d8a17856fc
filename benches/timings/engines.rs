//! Whole enumerations, on one thread and on all.

use rayon::{ThreadPool, ThreadPoolBuilder};
use ttt_analyze::{RuleRobot, Shape, Side, Tally, analyze, enumerate};

use crate::plain_memo;
use crate::suite::Suite;

fn pools() -> [(&'static str, ThreadPool); 2] {
    [("1-thread", 1), ("all-threads", 0)]
        .map(|(name, threads)| (name, ThreadPoolBuilder::new().num_threads(threads).build().unwrap()))
}

/// The wins, draws and losses in the row of `expected.csv` that starts so.
fn expected(start: &str) -> [u64; 3] {
    let row =
        include_str!("../../tests/data/expected.csv").lines().find(|row| row.starts_with(start)).unwrap();
    let fields: Vec<&str> = row.split(',').collect();
    [5, 6, 7].map(|column| fields[column].parse().unwrap())
}

fn results(tally: Tally) -> [u64; 3] {
    [tally.wins, tally.draws, tally.losses]
}

pub fn walk(suite: &mut Suite) {
    for (name, first) in [("silly", Side::Robot), ("smart", Side::User)] {
        let robot = RuleRobot::builtin(name).unwrap();
        for (threads, pool) in pools() {
            suite.whole(
                &format!("walk/{name}-{threads}"),
                expected(&format!("{name},3x3,3,{first},")),
                || results(pool.install(|| enumerate(&robot, Shape::classic(), first)).unwrap().tally),
            );
        }
    }
}

/// The whole analysis of `greedy` as first mover. A shape is solved once in a process, so that is not in these times.
pub fn sweep(suite: &mut Suite) {
    let greedy = RuleRobot::builtin("greedy").unwrap();
    for (width, height, k) in [(4, 3, 3), (4, 4, 4)] {
        let (shape, size) = (Shape::new(width, height, k).unwrap(), format!("{width}x{height}"));
        let expected = expected(&format!("greedy,{size},{k},robot,"));
        for (threads, pool) in pools() {
            suite.whole(&format!("sweep/{size}-{threads}"), expected, || {
                results(pool.install(|| analyze(&greedy, shape, Side::Robot)).unwrap().tally())
            });
        }
        suite.whole(&format!("sweep/{size}-plain-memo"), expected, || {
            plain_memo::greedy_first(width, height, k)
        });
    }
}
