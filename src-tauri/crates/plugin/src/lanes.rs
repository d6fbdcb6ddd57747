//! The runs of the person's assistant that are under way.

use std::sync::Arc;

use clarify_workspace::CancellationToken;

/// A project's steps run one at a time. So do a question's explanations, and the tests.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Lane {
    Step(String),
    Explanation(String),
    Test,
}

/// The means to stop a job, and to give it a reply where the person carries those.
#[derive(Clone, Default)]
pub(crate) struct Running {
    pub cancel: CancellationToken,
    pub reply: Option<Arc<dyn Fn(String) + Send + Sync>>,
}

impl Running {
    pub fn cancel(&self) {
        self.cancel.cancel();
    }
}
