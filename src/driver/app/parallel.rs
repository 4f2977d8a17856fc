//! Work that mostly waits for other processes, and so gets threads of its own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Maps `items` in order on up to `width` threads. Each thread makes one `tool`, and uses it for all its items.
pub(crate) fn in_parallel<Item: Sync, Tool, Out: Send>(
    items: &[Item],
    width: usize,
    tool: impl Fn() -> Tool + Sync,
    work: impl Fn(&mut Tool, &Item) -> Out + Sync,
) -> Vec<Out> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let (mut tool, mut done) = (tool(), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return done };
            done.push((index, work(&mut tool, item)));
        }
    };
    let mut done: Vec<(usize, Out)> = thread::scope(|scope| {
        let threads = Vec::from_iter((0..width.clamp(1, items.len().max(1))).map(|_| scope.spawn(worker)));
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, out)| out).collect()
}
