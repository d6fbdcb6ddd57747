use schemars::JsonSchema;
use serde::Serialize;

use super::commands::dangers;
use super::{Plan, paths};

/// What stands at a path, with links followed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
    Missing,
    OutsideProject,
    InGit,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Validation {
    pub valid: bool,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    pub security_issues: Vec<String>,
    pub next_step: String,
}

impl Plan {
    pub(super) fn validate(&self, look: impl Fn(&str) -> PathKind) -> Validation {
        let mut result = Validation::default();
        let required = [
            (self.intent.is_empty(), "the plan has no `intent`"),
            (self.files.is_empty(), "the plan has no files; list them under `scope` or `files`"),
            (self.plan.is_empty(), "the plan has no steps; list them under `plan`"),
        ];
        result.errors.extend(
            required
                .into_iter()
                .filter(|(is_missing, _)| *is_missing)
                .map(|(_, error)| error.into()),
        );
        result
            .warnings
            .extend(self.verification.is_empty().then(|| "the plan has no `verification`".into()));
        result.warnings.extend(self.unknown_domains());

        for path in self.files.iter().map(|file| &file.path) {
            // As written, since `link/..` leads elsewhere than its text says.
            let kind = paths::within_project(path).map(|_| look(&path.replace('\\', "/")));
            let (list, finding) = match kind {
                _ if path.is_empty() => (&mut result.errors, "an entry of `files` has no `path`"),
                Err(finding) => (&mut result.security_issues, finding),
                Ok(PathKind::OutsideProject) => {
                    (&mut result.security_issues, "leaves the project by a link")
                }
                Ok(PathKind::InGit) => (&mut result.security_issues, "enters .git by a link"),
                Ok(PathKind::Folder) => (&mut result.errors, "is a folder; list its files"),
                Ok(_) if path.ends_with(['/', '\\']) => {
                    (&mut result.errors, "is a folder; list its files")
                }
                Ok(PathKind::Missing) => (&mut result.warnings, "is a new file"),
                Ok(PathKind::File) => continue,
            };
            list.push(format!("{path} {finding}").trim_start().to_owned());
        }
        let steps =
            self.plan.iter().zip(1..).map(|(step, number)| (format!("step {number}"), step));
        for (place, text) in steps.chain([("the verification".into(), &self.verification)]) {
            result
                .security_issues
                .extend(dangers(text).into_iter().map(|danger| format!("{place} uses {danger}")));
        }

        result.valid = result.errors.is_empty() && result.security_issues.is_empty();
        result.next_step = if result.valid {
            "Run `clarify plan generate`."
        } else {
            "Mend .mission/plan.json, and validate it again."
        }
        .into();
        result
    }
}
