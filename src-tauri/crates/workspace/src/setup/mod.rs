//! Configures a coding agent to ask through Clarify, and takes that back.

mod agents;
mod doctor;
mod edit;
mod json;
mod places;
mod setting;
mod toml;

use std::io::Write;
use std::path::Path;

pub use agents::{CodingAgent, LONGEST_CALL};
use clarify_core::{Error, Result};
pub use doctor::Diagnosis;
use edit::Change;
pub use places::Scope;
use places::{DATA_DIR, Files, LOCAL_SETTINGS, PROGRAM, Site};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::documents::files::{Repository, create_parent, io_error, real_path};
use crate::documents::text_of;
use crate::git::Git;
use crate::programs;
use crate::workspace::Workspace;

#[derive(Debug, Clone, Copy, Default)]
pub struct Setup {
    pub scope: Scope,
    pub removes: bool,
    pub is_dry_run: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SetUp {
    /// The files that were written or deleted.
    pub changed: Vec<String>,
    /// For each of those, the settings in it.
    pub settings: Vec<Vec<String>>,
    /// Those of the files that Clarify was taken out of.
    pub cleared: Vec<String>,
    pub next_step: String,
}

impl Scope {
    /// As it follows `clarify setup AGENT`.
    fn flag(self) -> &'static str {
        match self {
            Self::Personal => "",
            Self::Shared => " --shared",
            Self::User => " --user",
        }
    }
}

fn changes(files: &Files, removes: bool) -> Result<Vec<Change>> {
    let planned = files.iter().filter_map(|(path, settings)| {
        let left_alone = |error: Error| error.in_file(format!("{} was left alone", path.display()));
        edit::plan(path, settings, removes).map_err(left_alone).transpose()
    });
    planned.collect()
}

/// The server, where the agent is set up so.
fn installed(files: &Files) -> Result<Option<Value>> {
    let (path, settings) = &files[0];
    edit::installed(path, &settings[0]).map_err(|error| error.in_file(path.display()))
}

impl Workspace {
    fn site(&self, dir: &Path) -> Result<Site> {
        if !dir.is_dir() {
            return Err(Error::NotFound("there is no such folder".into()).in_file(dir.display()));
        }
        let own = programs::own(PROGRAM)
            .ok_or_else(|| Error::NotFound("the program `clarify` is not installed".into()))?;
        // A package manager's link outlasts the version's own folder.
        let linked = programs::find(PROGRAM).filter(|link| real_path(link) == real_path(&own));
        let dir = real_path(dir);
        Ok(Site {
            top: Repository::around(&dir).map_or(dir.clone(), |found| found.first_worktree()),
            program: text_of(&linked.unwrap_or(own)),
            data_dir: programs::is_set(DATA_DIR).then(|| text_of(self.data_dir())),
            dir,
        })
    }

    /// Every file is read before any is written, so that one which cannot be changes nothing.
    pub fn set_up(&self, agent: CodingAgent, dir: &Path, how: Setup) -> Result<SetUp> {
        let (mut site, scope) = (self.site(dir)?, agent.scope_for(how.scope));
        // macOS runs an app that was never moved from a path that is gone at the next start.
        if !how.removes && site.program.contains("/AppTranslocation/") {
            return Err(Error::Refused(
                "move Clarify to Applications first, and open it from there".into(),
            ));
        }
        let shared = agent.files(Scope::Shared, &site)?;
        // A path in the project's own files is some computer's, and would go before the person's settings.
        let is_apart = shared[0].0 != agent.files(scope, &site)?[0].0;
        let misplaced = is_apart.then(|| installed(&shared)).transpose()?.flatten();
        let misplaced = misplaced.filter(|server| edit::program_of(server) != Some(PROGRAM));
        let (is_misplaced, earlier) = (misplaced.is_some(), misplaced.unwrap_or_default());
        // Its flags move with it, and so does its data folder, if that is this computer's.
        let kept = ["env", "environment"].iter().find_map(|key| earlier[key][DATA_DIR].as_str());
        site.data_dir =
            site.data_dir.or(kept.filter(|dir| Path::new(dir).is_dir()).map(Into::into));
        let mut files = agent.files(scope, &site)?;
        files[0].1[0] = files[0].1[0].beside(&earlier);
        if scope == Scope::Personal && !how.removes {
            require_untracked(&site.top)?;
        }
        let made = changes(&files, how.removes)?;
        let taken_out = if is_misplaced { changes(&shared, true)? } else { Vec::new() };
        if !how.is_dry_run {
            if scope == Scope::Personal && !how.removes {
                keep_out_of_git(&site.top)?;
            }
            for change in made.iter().chain(&taken_out) {
                change.make(&site.top).map_err(|error| error.in_file(change.path.display()))?;
            }
        }
        let cleared = made.iter().filter(|_| how.removes).chain(&taken_out);
        let cleared = cleared.map(|change| text_of(&change.path)).collect();
        let all = made.into_iter().chain(taken_out);
        let (changed, settings) =
            all.map(|change| (text_of(&change.path), change.settings)).unzip();
        let name = agent.name();
        let next_step = match scope {
            _ if how.removes => {
                let others = agent.scopes().filter(|other| *other != scope);
                let is_left = |other: &Scope| {
                    let found = agent.files(*other, &site).and_then(|files| installed(&files));
                    matches!(found, Ok(Some(_))) && !(is_misplaced && *other == Scope::Shared)
                };
                let left = others.filter(is_left).map(|other| {
                    format!(
                        " Another set-up stays: `{} --remove` takes it back.",
                        agent.command(other)
                    )
                });
                format!("Restart {name}.{}", left.collect::<String>())
            }
            Scope::Personal => {
                format!("Restart {name} in this folder, and trust the folder if it asks.")
            }
            Scope::User => format!("Restart {name}. It can then ask in every project."),
            Scope::Shared => format!(
                "Commit these files. Everyone needs `clarify` on their PATH, restarts {name} in this folder, and trusts it if asked."
            ),
        };
        Ok(SetUp { changed, settings, cleared, next_step })
    }
}

impl CodingAgent {
    fn scopes(self) -> impl Iterator<Item = Scope> {
        let all = [Scope::Personal, Scope::Shared, Scope::User];
        all.into_iter().filter(move |scope| self.scope_for(*scope) == *scope)
    }

    fn command(self, scope: Scope) -> String {
        format!("clarify setup {}{}", Self::WORDS[self as usize], scope.flag())
    }
}

fn require_untracked(top: &Path) -> Result<()> {
    let tracked = Git::within(top).lines(&["ls-files", LOCAL_SETTINGS]).unwrap_or_default();
    tracked.first().map_or(Ok(()), |file| {
        Err(Error::Refused(format!(
            "{file} is committed, and would get this computer's paths; use `--user`, or run `git rm --cached {file}`"
        )))
    })
}

/// Claude Code does this only for a file that it has made itself.
fn keep_out_of_git(top: &Path) -> Result<()> {
    let Some(list) = Repository::around(top).map(|found| found.exclusions()) else { return Ok(()) };
    let line = format!("/{LOCAL_SETTINGS}");
    if std::fs::read_to_string(&list).is_ok_and(|text| text.lines().any(|each| each == line)) {
        return Ok(());
    }
    create_parent(&list)?;
    let file = std::fs::File::options().create(true).append(true).open(&list);
    file.and_then(|mut file| write!(file, "\n{line}\n"))
        .map_err(|error| io_error(&error).in_file(list.display()))
}
