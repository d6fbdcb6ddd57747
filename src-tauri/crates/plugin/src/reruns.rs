//! Reruns whose output is deleted, and whose answers are yet to be let go. The host may hold its
//! store's lock while it deletes, so that is done on another thread, and before any command.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use clarify_workspace::Rerun;

type Before = HashMap<PathBuf, Rerun>;

#[derive(Default)]
pub(crate) struct Reruns {
    waiting: Mutex<Vec<(String, Before)>>,
    /// Held while they are finished. The host never waits for it.
    turn: Mutex<()>,
    begun: AtomicUsize,
}

impl Reruns {
    pub fn add(&self, skill: &str, before: Before) {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).push((skill.into(), before));
        self.begun.fetch_add(1, Ordering::SeqCst);
    }

    /// How many there have been.
    pub fn count(&self) -> usize {
        self.begun.load(Ordering::SeqCst)
    }

    /// Returns once none is left.
    pub fn finish_each(&self, finish: impl Fn(&str, &Before)) {
        let _turn = self.turn.lock();
        let waiting =
            std::mem::take(&mut *self.waiting.lock().unwrap_or_else(PoisonError::into_inner));
        waiting.iter().for_each(|(skill, before)| finish(skill, before));
    }
}
