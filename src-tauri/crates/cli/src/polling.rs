//! Waiting across a git host, which tells of nothing by itself.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clarify_core::Error;
use clarify_workspace::{Courier, Project};

/// The host is asked again after a twentieth of the time waited, within these bounds.
const SOONEST: Duration = Duration::from_secs(2);
const LATEST: Duration = Duration::from_secs(20);

pub struct Polling {
    courier: Courier,
    start: Instant,
    next: Cell<Instant>,
    published: RefCell<Vec<PathBuf>>,
    trouble: RefCell<Option<Error>>,
}

impl Polling {
    /// Brings in what was sent while nobody waited.
    pub fn start(courier: Courier) -> Self {
        let (start, trouble) = (Instant::now(), courier.exchange(&[]).err().into());
        Self { courier, start, next: start.into(), published: RefCell::default(), trouble }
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
            self.published.replace(paths);
        }
        self.trouble.replace(trouble);
        self.next.set(Instant::now() + (self.start.elapsed() / 20).clamp(SOONEST, LATEST));
        true
    }

    /// Once the questions are out, a host that is away for a while ends no wait.
    pub fn is_in_vain(&self) -> bool {
        match &*self.trouble.borrow() {
            Some(Error::Offline(_) | Error::Busy(_)) => self.published.borrow().is_empty(),
            trouble => trouble.is_some(),
        }
    }

    /// Why what is here may not be the latest word.
    pub fn doubt(&self) -> Option<String> {
        match self.trouble.borrow().as_ref()? {
            Error::MergeConflict(cause) => {
                Some(format!("What is on the host cannot be brought in: {cause}."))
            }
            _ => None,
        }
    }

    /// What an agent does that has no answer yet. `again` is the command that goes on.
    pub fn advice(&self, again: &str) -> String {
        let later = format!(
            "The person answers on the branch {}, and a later run goes on with `{again}`.",
            self.courier.branch
        );
        self.doubt().unwrap_or_else(|| match &*self.trouble.borrow() {
            Some(cause) if self.published.borrow().is_empty() => format!(
                "The questions could not be pushed: {cause}. Commit their files and .clarify with your work, hand that in, and end your turn. {later}"
            ),
            _ => format!("The questions are pushed. If you cannot go on waiting, hand in your work and end your turn. {later}"),
        })
    }
}
