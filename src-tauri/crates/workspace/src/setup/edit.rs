//! Clarify's settings in an agent's file, as edits that keep the rest.

use std::fs;
use std::path::{Path, PathBuf};

use clarify_core::{Error, Result};
use serde_json::Value;

use super::setting::{Claim, Config, Setting};
use super::{json, toml};
use crate::documents::files::{self, create_parent, real_path};
use crate::documents::{Replaced, if_present};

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

/// The program that an agent starts for this server.
pub(super) fn program_of(server: &Value) -> Option<&str> {
    server["command"].as_str().or(server["command"][0].as_str())
}

fn is_clarify(program: &str) -> bool {
    program.rsplit(['/', '\\']).next().is_some_and(|name| name.starts_with("clarify"))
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
