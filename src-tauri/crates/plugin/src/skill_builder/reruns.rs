//! Reruns whose output is deleted, and whose answers are yet to be let go. The host may hold its
//! store's lock while it deletes, so that is done on another thread, and before any command.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clarify_workspace::Rerun;

use crate::state::Clarify;

type Before = HashMap<PathBuf, Rerun>;

#[derive(Default)]
pub(crate) struct Reruns {
    waiting: Mutex<Vec<(String, Before)>>,
    /// Held while they are finished. The host never waits for it.
    turn: Mutex<()>,
}

impl Reruns {
    pub fn add(&self, skill: &str, before: Before) {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).push((skill.into(), before));
    }
}

impl Clarify {
    /// Where this fails, the answers show as lost, and the person says what becomes of them.
    pub(crate) fn finish_reruns(&self) {
        let _turn = self.reruns.turn.lock();
        let waiting = std::mem::take(
            &mut *self.reruns.waiting.lock().unwrap_or_else(PoisonError::into_inner),
        );
        for (skill, before) in waiting {
            let _changing = self.changing.read();
            let Ok(project) = self.skill(&skill) else { continue };
            let unseen = || project.before_rerun(&project.view());
            let _ = before.get(project.dir()).cloned().unwrap_or_else(unseen).finish();
            self.session.look_again(vec![project.dir().into()]);
        }
    }
}
