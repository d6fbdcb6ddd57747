//! Clarify's settings in an agent's file, as edits that keep the rest.

use std::fs;
use std::path::{Path, PathBuf};

use clarify_core::{Error, Result};
use serde_json::Value;

use super::{json, toml};
use crate::documents::files::{self, create_parent, real_path};
use crate::documents::{Replaced, if_present};

/// What the person may have added to the server's command.
const OWN_FLAGS: [&str; 2] = ["--remote", "--no-window"];

/// One thing that Clarify needs in an agent's file, under a path of keys. A null in it must not be there.
#[derive(Clone)]
pub(super) struct Setting {
    pub path: Vec<String>,
    pub value: Value,
    pub claim: Claim,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// An object, unless it starts another program. What the person has added stays, until it is removed.
    Server,
    Whole,
    /// A value that the person's own goes before.
    Unless,
    /// The item of a list that is this very word.
    Word,
    /// The item of a list that runs Clarify's hook.
    Hook,
}

/// A file that is edited in place, with its comments and layout.
pub(super) trait Config: std::fmt::Display {
    fn add(&mut self, setting: &Setting) -> Result<()>;
    /// As a plain value.
    fn get(&self, path: &[String]) -> Option<Value>;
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
        self.0 = setting.value.as_str().unwrap_or_default().into();
        Ok(())
    }

    fn get(&self, _: &[String]) -> Option<Value> {
        None
    }

    fn remove(&mut self, _: &Setting) {
        self.0.clear();
    }
}

pub(super) fn misshapen(path: &[String]) -> Error {
    Error::Unreadable(format!("`{}` is of another kind than this agent expects", path.join(".")))
}

/// The program that an agent starts for this server.
pub(super) fn program_of(server: &Value) -> Option<&str> {
    server["command"].as_str().or(server["command"][0].as_str())
}

fn is_clarify(program: &str) -> bool {
    program.rsplit(['/', '\\']).next().is_some_and(|name| name.starts_with("clarify"))
}

impl Setting {
    pub fn new(path: &[&str], value: impl Into<Value>, claim: Claim) -> Self {
        Self { path: path.iter().map(|key| (*key).into()).collect(), value: value.into(), claim }
    }

    /// Whether this item of its list is Clarify's.
    pub fn owns(&self, item: &Value) -> bool {
        let Some(command) = item["command"].as_str().filter(|_| self.claim == Claim::Hook) else {
            return *item == self.value;
        };
        let words = item["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let line = words.fold(command.to_owned(), |line, word| line + " " + word);
        line.contains("clarify") && line.contains(" hook claude-code")
    }

    /// With the time-outs that the person has raised, and the flags that they have added.
    pub fn beside(&self, old: &Value) -> Self {
        let mut value = self.value.clone();
        let members = value.as_object_mut().into_iter().flatten();
        for (key, own) in members {
            if own.is_number() && old[key].as_f64() > own.as_f64() {
                *own = old[key].clone();
            } else if let (Some(own), Some(old)) = (own.as_array_mut(), old[key].as_array()) {
                let added = Vec::from_iter(
                    old.iter()
                        .filter(|word| OWN_FLAGS.iter().any(|flag| word == flag))
                        .filter(|word| !own.contains(word))
                        .cloned(),
                );
                own.extend(added);
            }
        }
        Self { value, ..self.clone() }
    }
}

/// An agent's file, as it was read and as it is to be.
pub(super) struct Change {
    pub path: PathBuf,
    old: Option<Vec<u8>>,
    /// Null where nothing is left of it.
    new: Option<String>,
    pub settings: Vec<String>,
}

/// With its byte-order mark.
fn parse<'a>(path: &Path, bytes: &'a [u8]) -> Result<(&'a str, Box<dyn Config>)> {
    let text = str::from_utf8(bytes)
        .map_err(|_| Error::Unreadable("it is not UTF-8, which the agent reads".into()))?;
    let (mark, text) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    let config: Box<dyn Config> = match path.extension() {
        _ if path.file_stem().is_some_and(|name| name == "clarify") => Box::new(Own(text.into())),
        Some(end) if end == "toml" => Box::new(toml::Toml::read(text)?),
        _ => Box::new(json::Json::read(text)?),
    };
    Ok((mark, config))
}

/// Clarify's server, as this file has it. A file that does not speak of Clarify is not judged.
pub(super) fn installed(path: &Path, server: &Setting) -> Result<Option<Value>> {
    let bytes = if_present(files::read(path))?.unwrap_or_default();
    if memchr::memmem::find(&bytes, b"clarify").is_none() {
        return Ok(None);
    }
    let found = parse(path, &bytes)?.1.get(&server.path).unwrap_or_default();
    Ok(Some(found).filter(|found| program_of(found).is_some_and(is_clarify)))
}

pub(super) fn plan(path: &Path, settings: &[Setting], removes: bool) -> Result<Option<Change>> {
    let old = if_present(files::read(path))?;
    let (mark, mut config) = parse(path, old.as_deref().unwrap_or_default())?;
    let mut changed = Vec::new();
    for setting in settings {
        let (before, name) = (config.to_string(), setting.path.join("."));
        let server = config.get(&setting.path).filter(|_| setting.claim == Claim::Server);
        let is_anothers =
            server.as_ref().is_some_and(|old| !program_of(old).is_some_and(is_clarify));
        match (removes || setting.value.is_null(), is_anothers) {
            (true, true) => {}
            (true, false) => config.remove(setting),
            (false, true) => {
                return Err(Error::Refused(format!("`{name}` is another server; rename it first")));
            }
            (false, false) => config.add(&setting.beside(&server.unwrap_or_default()))?,
        }
        changed.extend((config.to_string() != before).then_some(name));
    }
    changed.dedup();
    let new = config.to_string();
    let is_left = new.contains(|c: char| !c.is_whitespace() && !"{}".contains(c));
    let new = is_left.then(|| format!("{mark}{new}"));
    Ok((!changed.is_empty()).then(|| Change { path: path.into(), old, new, settings: changed }))
}

impl Change {
    pub fn make(&self, dir: &Path) -> Result<()> {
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
