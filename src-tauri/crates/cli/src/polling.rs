//! Waiting across a git host, which tells of nothing by itself.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use clarify_core::{Error, Result};
use clarify_workspace::{Courier, Project};

/// The host is asked again after a twentieth of the time waited, within these bounds.
const SOONEST: Duration = Duration::from_secs(2);
const LATEST: Duration = Duration::from_secs(20);

pub struct Polling {
    courier: Courier,
    start: Instant,
    next: Cell<Instant>,
    has_published: Cell<bool>,
    trouble: RefCell<Option<Error>>,
    /// What the host has was brought in at least once.
    is_current: Cell<bool>,
}

impl Polling {
    /// Brings in what was sent while nobody waited.
    pub fn start(courier: Courier) -> Self {
        let (start, trouble) = (Instant::now(), courier.exchange(&[]).err());
        let (is_current, has_published) = (trouble.is_none().into(), false.into());
        Self {
            courier,
            start,
            next: start.into(),
            has_published,
            trouble: trouble.into(),
            is_current,
        }
    }

    pub fn due_in(&self) -> Duration {
        self.next.get().saturating_duration_since(Instant::now())
    }

    /// Publishes these projects and looks for their Sends, if it is time. Tells whether it was.
    pub fn exchange(&self, awaited: &[Project]) -> bool {
        if !self.due_in().is_zero() {
            return false;
        }
        let paths: Vec<_> = awaited.iter().flat_map(Project::inputs).collect();
        let trouble = self.courier.exchange(&paths).err();
        if trouble.is_none() {
            self.has_published.set(!paths.is_empty());
            self.is_current.set(true);
        }
        self.trouble.replace(trouble);
        self.next.set(Instant::now() + (self.start.elapsed() / 20).clamp(SOONEST, LATEST));
        true
    }

    /// Once the questions are out, a host that is away for a while ends no wait.
    pub fn is_in_vain(&self) -> bool {
        match &*self.trouble.borrow() {
            Some(Error::Offline(_) | Error::Busy(_)) => !self.has_published.get(),
            trouble => trouble.is_some(),
        }
    }

    /// Fails where the agent must act first, or would go on from what may not be the latest word.
    pub fn require_sound(&self, would_go_on: bool) -> Result<()> {
        match &*self.trouble.borrow() {
            Some(Error::MergeConflict(cause)) => Err(Error::Refused(cause.clone())),
            Some(cause) if would_go_on && !self.is_current.get() => Err(Error::Refused(format!(
                "the person may have changed or taken back what is here, and {cause}. Do not go on; try again"
            ))),
            _ => Ok(()),
        }
    }

    /// Fails unless the last exchange has reached the host.
    pub fn require_pushed(&self) -> Result<()> {
        self.trouble.borrow().iter().try_for_each(|cause| {
            Err(Error::Refused(format!("the person does not know yet: {cause}. Run it again")))
        })
    }

    /// What an agent does that has no answer yet. `again` is the command that goes on.
    pub fn advice(&self, again: &str) -> String {
        let later = format!(
            "The person answers on the branch {}, and a later run goes on with `{again}`.",
            self.courier.branch
        );
        match &*self.trouble.borrow() {
            Some(cause) if !self.has_published.get() => format!(
                "The questions could not be pushed: {cause}. Commit their files and .clarify with your work, hand that in, and end your turn. {later}"
            ),
            _ => format!(
                "The questions are pushed. If you cannot go on waiting, hand in your work and end your turn. {later}"
            ),
        }
    }
}
