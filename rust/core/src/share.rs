use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use crate::error::{Error, Result};

/// Hands out jobs, in order, to threads that each have scratch space, until `work` says to stop.
///
/// The calling thread is one of them, and the only one that asks `keep_going`.
pub(crate) fn share<Job, Scratch: Default>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    mut keep_going: impl FnMut() -> bool,
    work: impl Fn(&mut Scratch, Job) -> bool + Sync,
) -> Result<()> {
    let (jobs, stopped) = (Mutex::new(jobs), AtomicBool::new(false));
    let next = || jobs.lock().ok().filter(|_| !stopped.load(Ordering::Relaxed))?.next();
    let run = |keep_going: &mut dyn FnMut() -> bool| {
        let (mut scratch, mut wanted) = (Scratch::default(), true);
        while let Some(job) = next() {
            wanted = keep_going();
            if !(wanted && work(&mut scratch, job)) {
                stopped.store(true, Ordering::Relaxed);
            }
        }
        wanted
    };
    let wanted = thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || run(&mut || true));
        }
        run(&mut keep_going)
    });
    if wanted { Ok(()) } else { Err(Error::Interrupted) }
}
