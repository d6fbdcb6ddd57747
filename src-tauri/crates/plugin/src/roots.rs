//! The two folders in which a skill-builder keeps its skills.

use std::path::{Path, PathBuf};

use clarify_core::check::StepLayout;
use clarify_core::{Error, Result};

#[derive(Clone)]
pub(crate) struct Roots {
    pub skills: PathBuf,
    pub workspace: PathBuf,
    pub layout: StepLayout,
}

impl Roots {
    pub fn require(&self, claimed: &Path) -> Result<()> {
        let is_claimed = |root: &PathBuf| {
            root == claimed
                || root
                    .canonicalize()
                    .is_ok_and(|root| claimed.canonicalize().is_ok_and(|claimed| root == claimed))
        };
        let refusal = || {
            Error::OutOfScope("this is not one of the host's roots".into())
                .in_file(claimed.display())
        };
        self.both().into_iter().any(is_claimed).then_some(()).ok_or_else(refusal)
    }

    pub fn both(&self) -> [&PathBuf; 2] {
        [&self.skills, &self.workspace]
    }
}
