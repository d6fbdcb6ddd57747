//! Configures a coding agent to ask through Clarify, and takes that back.

mod agents;
mod json;
mod toml;

use std::fs;
use std::path::{Path, PathBuf};

pub use agents::CodingAgent;
use clarify_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::documents::files::{self, create_parent, real_path};
use crate::documents::{Replaced, if_present, text_of};
use crate::programs;
use crate::workspace::Workspace;

#[derive(Debug, Clone, Copy, Default)]
pub struct Setup {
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
    pub next_step: String,
}

/// One thing that Clarify needs in an agent's file, under a path of keys.
struct Setting {
    path: &'static [&'static str],
    value: Value,
    claim: Claim,
}

#[derive(Clone, Copy)]
enum Claim {
    /// The object is Clarify's. Members that the person has added stay, until it is removed.
    Whole,
    /// One item of a list: this very word, or the one whose command ends so.
    Item(Option<&'static str>),
    /// A value that the person's own goes before.
    Unless,
}

/// A file that is edited in place, with its comments and layout.
trait Config: std::fmt::Display {
    fn add(&mut self, setting: &Setting) -> Result<()>;
    /// As a plain value.
    fn get(&self, path: &[&str]) -> Option<Value>;
    /// Whatever that leaves empty goes too.
    fn remove(&mut self, setting: &Setting);
}

/// A file that holds nothing but Clarify's one setting.
struct Own(String);

impl std::fmt::Display for Own {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Config for Own {
    fn add(&mut self, setting: &Setting) -> Result<()> {
        self.0 = setting.mark().into();
        Ok(())
    }

    fn get(&self, _: &[&str]) -> Option<Value> {
        None
    }

    fn remove(&mut self, _: &Setting) {
        self.0.clear();
    }
}

fn misshapen(path: &[&str]) -> Error {
    Error::Unreadable(format!("`{}` is of another kind than this agent expects", path.join(".")))
}

struct Change {
    path: PathBuf,
    old: Option<Vec<u8>>,
    /// Null where nothing is left of it.
    new: Option<String>,
    settings: Vec<String>,
}

impl Workspace {
    /// Every file is read before any is written, so that one which cannot be changes nothing.
    pub fn set_up(&self, agent: CodingAgent, dir: &Path, how: Setup) -> Result<SetUp> {
        if !dir.is_dir() {
            return Err(Error::NotFound("there is no such folder".into()).in_file(dir.display()));
        }
        let program = programs::own("clarify")
            .ok_or_else(|| Error::NotFound("the program `clarify` is not installed".into()))?;
        // macOS runs an app that was never moved from a path that is gone at the next start.
        if !how.removes && program.iter().any(|part| part == "AppTranslocation") {
            return Err(Error::Refused(
                "move Clarify to Applications first, and open it from there".into(),
            ));
        }
        let data_dir = programs::is_set("CLARIFY_DATA_DIR").then(|| text_of(self.data_dir()));
        let (dir, mut changes) = (real_path(dir), Vec::new());
        for (path, settings) in agent.files(&dir, &text_of(&program), data_dir)? {
            let planned = plan(&path, &settings, how.removes);
            changes
                .extend(planned.map_err(|error| {
                    error.in_file(format!("{} was left alone", path.display()))
                })?);
        }
        for change in changes.iter().filter(|_| !how.is_dry_run) {
            change.make(&dir).map_err(|error| error.in_file(change.path.display()))?;
        }
        let (changed, settings) =
            changes.into_iter().map(|change| (text_of(&change.path), change.settings)).unzip();
        let next_step =
            if how.removes { format!("Restart {}.", agent.name()) } else { agent.next_step() };
        Ok(SetUp { changed, settings, next_step })
    }
}

fn is_anothers(server: &Value) -> bool {
    let program = server["command"].as_str().or(server["command"][0].as_str());
    !program.is_some_and(|program| {
        program.rsplit(['/', '\\']).next().is_some_and(|name| name.starts_with("clarify"))
    })
}

impl Setting {
    /// What tells it from the other items of its list.
    fn mark(&self) -> &str {
        if let Claim::Item(Some(end)) = self.claim {
            end
        } else {
            self.value.as_str().unwrap_or_default()
        }
    }

    /// Without the time-outs that the person has raised.
    fn beside(&self, old: Value) -> Self {
        let mut value = self.value.clone();
        if let Some(members) = value.as_object_mut() {
            members.retain(|key, own| !own.is_number() || old[key].as_f64() <= own.as_f64());
        }
        Self { value, ..*self }
    }
}

fn plan(path: &Path, settings: &[Setting], removes: bool) -> Result<Option<Change>> {
    let old = if_present(files::read(path))?;
    let text = str::from_utf8(old.as_deref().unwrap_or_default())
        .map_err(|_| Error::Unreadable("it is not UTF-8, which the agent reads".into()))?;
    let (mark, text) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    let mut config: Box<dyn Config> = match path.extension() {
        _ if path.file_stem().is_some_and(|name| name == "clarify") => Box::new(Own(text.into())),
        Some(end) if end == "toml" => Box::new(toml::Toml::read(text)?),
        _ => Box::new(json::Json::read(text)?),
    };
    let mut changed = Vec::new();
    for setting in settings {
        let before = config.to_string();
        let old = config.get(setting.path).filter(|_| matches!(setting.claim, Claim::Whole));
        match (removes, old.as_ref().is_some_and(is_anothers)) {
            (true, true) => {}
            (true, false) => config.remove(setting),
            (false, true) => {
                return Err(Error::Refused(format!(
                    "`{}` is another server; rename it first",
                    setting.path.join(".")
                )));
            }
            (false, false) => config.add(&setting.beside(old.unwrap_or_default()))?,
        }
        changed.extend((config.to_string() != before).then(|| setting.path.join(".")));
    }
    changed.dedup();
    let new = config.to_string();
    let is_left = new.contains(|c: char| !c.is_whitespace() && !"{}".contains(c));
    let new = is_left.then(|| format!("{mark}{new}"));
    Ok((!changed.is_empty()).then(|| Change { path: path.into(), old, new, settings: changed }))
}

impl Change {
    fn make(&self, dir: &Path) -> Result<()> {
        let real = real_path(&self.path);
        if self.new.is_none() && real == self.path {
            fs::remove_file(&real).map_err(|error| files::io_error(&error))?;
            let own_folders = real
                .ancestors()
                .skip(1)
                .take_while(|folder| folder.starts_with(dir) && *folder != dir);
            // This fails for one that holds anything else.
            own_folders.for_each(|folder| drop(fs::remove_dir(folder)));
            return Ok(());
        }
        create_parent(&real)?;
        let blank = if self.path.extension().is_some_and(|end| end == "json" || end == "jsonc") {
            "{}\n"
        } else {
            ""
        };
        match files::replace(
            &real,
            self.old.as_deref(),
            self.new.as_deref().unwrap_or(blank).as_bytes(),
        )? {
            Replaced::Done => Ok(()),
            Replaced::Outdated => {
                Err(Error::Busy("another program is writing it; try again".into()))
            }
        }
    }
}
