//! Waiting for the person, with no work done while nothing changes.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use clarify_core::Result;
use clarify_workspace::{Project, Session, Workspace};

use crate::polling::Polling;

/// How often to look at what no watcher tells of.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

/// When to stop waiting.
pub struct Patience {
    deadline: Option<Instant>,
    is_in_vain: Option<Box<dyn Fn() -> bool + Send>>,
    /// Where the person is on the other side of a git host.
    pub polling: Option<Polling>,
}

impl Patience {
    /// Null never ends.
    pub fn of(timeout: Option<Duration>) -> Self {
        Self {
            deadline: timeout.map(|timeout| Instant::now() + timeout),
            is_in_vain: None,
            polling: None,
        }
    }

    pub fn until(self, is_in_vain: impl Fn() -> bool + Send + 'static) -> Self {
        Self { is_in_vain: Some(Box::new(is_in_vain)), ..self }
    }

    /// `path` is in the agent's checkout.
    pub fn across_host(self, is_remote: bool, workspace: &Workspace, path: &Path) -> Result<Self> {
        let courier = is_remote.then(|| workspace.courier(path)).transpose()?;
        Ok(Self { polling: courier.map(Polling::start), ..self })
    }

    /// Whether these projects may have changed by it.
    pub fn exchange(&self, awaited: &[Project]) -> bool {
        self.polling.as_ref().is_some_and(|polling| polling.exchange(awaited))
    }

    pub fn require_sound(&self, would_go_on: bool) -> Result<()> {
        self.polling.iter().try_for_each(|polling| polling.require_sound(would_go_on))
    }

    fn left(&self) -> Duration {
        match self.deadline {
            _ if self.is_in_vain.as_ref().is_some_and(|is_in_vain| is_in_vain()) => Duration::ZERO,
            _ if self.polling.as_ref().is_some_and(Polling::is_in_vain) => Duration::ZERO,
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.left().is_zero()
    }
}

/// Start it before the first look, so that no change falls between them.
pub struct Watch {
    pub session: Session,
    updates: Receiver<()>,
}

impl Watch {
    pub fn new(workspace: &Workspace) -> Self {
        let (sender, updates) = mpsc::channel();
        let session = Session::new(workspace.clone().without_screen(), move |_| {
            let _ = sender.send(());
        });
        Self { session, updates }
    }

    pub fn follow_file(&self, file: &Path) -> Result<()> {
        let opened = self.session.open(file)?;
        self.session.follow(&opened.project.unwrap_or_default()).map(drop)
    }

    /// Call it just before a look, which sees all that was told so far.
    pub fn catch_up(&self) {
        self.updates.try_iter().for_each(drop);
    }

    /// Whether to look again. `is_blind` where something cannot be watched yet.
    pub fn pause(&self, patience: &Patience, is_blind: bool) -> bool {
        let is_polling = is_blind || patience.is_in_vain.is_some();
        while !patience.has_ended() {
            let longest = if is_polling { LOOK_AGAIN } else { Duration::MAX };
            let due_in = || patience.polling.as_ref().map_or(Duration::MAX, Polling::due_in);
            let is_told =
                self.updates.recv_timeout(patience.left().min(longest).min(due_in())).is_ok();
            if is_told || is_blind || due_in().is_zero() {
                return true;
            }
        }
        false
    }
}
