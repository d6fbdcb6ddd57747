//! Finds each set-up that an agent in a folder would use, and what keeps it from working.

use std::path::Path;

use clarify_core::{Result, shell_word};
use schemars::JsonSchema;
use serde::Serialize;

use super::edit::program_of;
use super::places::{Files, PROGRAM, Site};
use super::{CodingAgent, Scope, changes, installed, require_untracked};
use crate::documents::files::{Repository, create_private_dir, real_path};
use crate::documents::text_of;
use crate::programs;
use crate::workspace::Workspace;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Diagnosis {
    pub set_up: Vec<Found>,
    pub problems: Vec<Fault>,
    /// What is worth knowing, and is not broken.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Found {
    pub agent: CodingAgent,
    pub scope: Scope,
    pub files: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Fault {
    pub message: String,
    /// The command that mends it, where one does.
    pub command: Option<String>,
}

impl Workspace {
    pub fn diagnose(&self, dir: &Path) -> Result<Diagnosis> {
        let (site, mut diagnosis) = (self.site(dir)?, Diagnosis::default());
        let top = Repository::around(&site.dir).map(|found| found.top);
        let above = site.dir.ancestors().skip(1);
        let above = above.take_while(|folder| top.is_some_and(|top| folder.starts_with(top)));
        let above: Vec<_> = above.map(|dir| Site { dir: dir.into(), ..site.clone() }).collect();
        for agent in CodingAgent::WORDS.iter().filter_map(|word| word.parse::<CodingAgent>().ok()) {
            // The person's own come first, since in the home folder those files are also the project's.
            let mut scopes: Vec<_> = agent.scopes().map(|scope| (scope, &site)).collect();
            scopes.sort_by_key(|(scope, _)| *scope == Scope::Shared);
            for (scope, site) in
                scopes.into_iter().chain(above.iter().map(|site| (Scope::Shared, site)))
            {
                diagnosis.examine(agent, scope, site, &agent.files(scope, site)?);
            }
        }
        let data_dir = self.data_dir();
        if let Err(error) =
            create_private_dir(data_dir).and_then(|()| tempfile::tempfile_in(data_dir))
        {
            let message = format!(
                "Answers cannot be recorded in {}: {error}. Make it writable, or set CLARIFY_DATA_DIR.",
                data_dir.display()
            );
            diagnosis.problems.push(Fault { message, command: None });
        }
        if diagnosis.set_up.is_empty() {
            diagnosis
                .notes
                .push("No agent is set up here. `clarify setup AGENT` does that.".into());
        }
        diagnosis.notes.extend(self.require_window().err().map(|cause| {
            format!("No window can be started: {cause}. Answer in a terminal, or have the agent use `--remote`.")
        }));
        Ok(diagnosis)
    }
}

impl Diagnosis {
    fn examine(&mut self, agent: CodingAgent, scope: Scope, site: &Site, files: &Files) {
        let (name, file) = (agent.name(), text_of(&files[0].0));
        if self.set_up.iter().any(|found| found.agent == agent && found.files[0] == file) {
            return;
        }
        let elsewhere = (site.dir != real_path(Path::new(".")) && scope != Scope::User)
            .then(|| format!(" --dir {}", shell_word(&text_of(&site.dir))));
        let mending = |scope| Some(agent.command(scope) + elsewhere.as_deref().unwrap_or_default());
        let mut tell = |message, command| self.problems.push(Fault { message, command });
        let program = match installed(files) {
            Ok(Some(server)) => program_of(&server).unwrap_or_default().to_owned(),
            Ok(None) => return,
            Err(error) => return tell(format!("{name} cannot read {error}."), None),
        };
        if scope == Scope::Shared && program != PROGRAM {
            let message =
                format!("{file} is a file to commit, and has one computer's path: {program}.");
            tell(message, mending(Scope::Personal));
        } else if let Some(Err(cause)) =
            (scope == Scope::Personal).then(|| require_untracked(&site.top))
        {
            tell(format!("{cause}."), None);
        } else if programs::find(&program).is_none() {
            match scope {
                Scope::Shared => tell(
                    format!(
                        "{name} starts `clarify`, as {file} says, and that is not on your PATH."
                    ),
                    mending(Scope::Personal),
                ),
                _ => tell(format!("{name} starts {program}, which is gone."), mending(scope)),
            }
        } else {
            match changes(files, false) {
                Err(error) => tell(format!("{name} cannot read {error}."), None),
                Ok(changes) => changes.iter().for_each(|change| {
                    let (path, settings) = (change.path.display(), change.settings.join(", "));
                    let message = format!(
                        "{path} is not as this Clarify, with this data folder, needs it for {name}: {settings}."
                    );
                    tell(message, mending(scope));
                }),
            }
        }
        let files = files.iter().map(|(path, _)| text_of(path)).collect();
        self.set_up.push(Found { agent, scope, files });
    }
}
