//! What a branch's copy was made from.

use std::collections::BTreeMap;

use clarify_core::Result;
use clarify_core::check::Origin;
use serde::{Deserialize, Serialize};

use super::state;
use crate::documents::files::BranchCopy;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub origin: Origin,
    /// The digest of all that it was made from.
    pub made_from: String,
    pub files: BTreeMap<String, Held>,
}

/// The version of a file on the branch.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Held {
    pub blob: String,
    pub digest: String,
}

impl Manifest {
    pub fn of(copy: BranchCopy) -> Result<Self> {
        Ok(state::load(&copy.manifest())?.unwrap_or_default())
    }
}
