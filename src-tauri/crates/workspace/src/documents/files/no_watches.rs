//! In the place of `watches.rs` without the feature `files`. Folders are then polled.

use std::sync::mpsc::Sender;

use crate::documents::{Change, Watch};

pub(super) struct Watches;

impl Watches {
    pub fn new(_tell: Sender<Change>, _limit: usize) -> Self {
        Self
    }
}

impl Watch for Watches {
    fn failure(&self) -> Option<&str> {
        Some("this app was built without the feature `files`")
    }
}
