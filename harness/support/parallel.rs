//! Spreading work over the cores while results stay in order.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use rustc_hash::{FxHashMap, FxHashSet};

/// How many threads are worth running.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Takes a lock, even if a thread has panicked while it held it.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `work` done on each item, on all cores.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    map_with_progress(items, |_| {}, work)
}

/// Like [`map`], telling `progress` how many are done.
pub fn map_with_progress<T: Sync, R: Send>(
    items: &[T],
    progress: impl Fn(usize),
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    progress(0);
    let mut results = Vec::with_capacity(items.len());
    let collect = |result| {
        results.push(result);
        progress(results.len());
        ControlFlow::<()>::Continue(())
    };
    in_order(items.len(), cores(), |index| work(&items[index]), collect);
    results
}

/// Does `work` on each index below `count`, and hands the results to `take` in order, on the
/// calling thread, until it breaks. So the outcome does not depend on the number of threads.
pub fn in_order<R: Send, B>(
    count: usize,
    threads: usize,
    work: impl Fn(usize) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
) -> Option<B> {
    if threads.min(count) <= 1 {
        return (0..count).map(work).try_for_each(take).break_value();
    }
    let (results, mut outcome) = (Mutex::new(FxHashMap::default()), None);
    let work = |index| {
        let result = work(index);
        locked(&results).insert(index, result);
    };
    schedule(count, threads, &work, &mut |index| {
        let result = locked(&results).remove(&index).expect("its work is done");
        take(result).map_break(|value| outcome = Some(value))
    });
    outcome
}

/// The part of [`in_order`] that knows only indices. It is not generic, since threads and channels
/// are slow to compile.
fn schedule(
    count: usize,
    threads: usize,
    work: &(dyn Fn(usize) + Sync),
    take: &mut dyn FnMut(usize) -> ControlFlow<()>,
) {
    let (next, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..threads.min(count) {
            let (sender, next, is_over) = (sender.clone(), &next, &is_over);
            scope.spawn(move || {
                while !is_over.load(Relaxed) {
                    let index = next.fetch_add(1, Relaxed);
                    if index >= count {
                        break;
                    }
                    work(index);
                    sender.send(index).ok();
                }
            });
        }
        drop(sender);

        let (mut early, mut due) = (FxHashSet::default(), 0);
        for index in receiver {
            early.insert(index);
            while early.remove(&due) {
                if take(due).is_break() {
                    return is_over.store(true, Relaxed);
                }
                due += 1;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_break_in_order_wins_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let stop = |n: usize| {
                if n % 500 == 499 { ControlFlow::Break(n) } else { ControlFlow::Continue(()) }
            };
            assert_eq!(in_order(100_000, threads, |index| index, stop), Some(499));
        }
    }
}
