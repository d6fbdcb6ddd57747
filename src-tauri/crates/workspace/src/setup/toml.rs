//! TOML, whose settings are all tables of Clarify's own.

use clarify_core::{Error, Result};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::setting::{Config, Setting, misshapen};

pub(super) struct Toml {
    document: DocumentMut,
    /// The library writes line feeds alone.
    has_returns: bool,
}

impl Toml {
    pub fn read(text: &str) -> Result<Self> {
        let document = text.parse().map_err(|error: toml_edit::TomlError| {
            let line = text.as_bytes()[..error.span().unwrap_or_default().start]
                .split(|byte| *byte == b'\n')
                .count();
            Error::Unreadable(format!("line {line}: invalid TOML: {}", error.message()))
        })?;
        Ok(Self { document, has_returns: text.contains("\r\n") })
    }
}

impl std::fmt::Display for Toml {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let text = self.document.to_string().replace("\r\n", "\n");
        formatter.write_str(&text.replace('\n', if self.has_returns { "\r\n" } else { "\n" }))
    }
}

fn input(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(input).collect(),
        Value::String(text) => text.into(),
        value => value.as_i64().unwrap_or_default().into(),
    }
}

/// As far as Clarify's own settings need it.
fn plain(item: &Item) -> Value {
    match (item.as_table_like(), item.as_array()) {
        (Some(table), _) => table.iter().map(|(key, item)| (key, plain(item))).collect(),
        (_, Some(items)) => items.iter().map(|item| plain(&Item::Value(item.clone()))).collect(),
        _ => item.as_str().map_or_else(|| item.as_integer().into(), Into::into),
    }
}

/// Null where something else stands in a table's place.
fn merge(table: &mut dyn TableLike, key: &str, value: &Value) -> Option<()> {
    if let Value::Object(members) = value {
        let is_wanted = table.contains_key(key) || !members.values().all(Value::is_null);
        for (name, value) in members.iter().filter(|_| is_wanted) {
            let mut new = Table::new();
            new.set_implicit(true);
            merge(table.entry(key).or_insert(Item::Table(new)).as_table_like_mut()?, name, value)?;
        }
        return Some(());
    }
    match table.get_mut(key) {
        _ if value.is_null() => drop(table.remove(key)),
        Some(old) if plain(old) == *value => {}
        Some(old) => {
            let mut new = input(value);
            *new.decor_mut() = old.as_value()?.decor().clone();
            *old = Item::Value(new);
        }
        None => drop(table.insert(key, toml_edit::value(input(value)))),
    }
    Some(())
}

impl Config for Toml {
    fn add(&mut self, Setting { path, value, .. }: &Setting) -> Result<()> {
        let nested = path[1..]
            .iter()
            .rev()
            .fold(value.clone(), |inner, key| serde_json::json!({ key: inner }));
        merge(self.document.as_table_mut(), &path[0], &nested).ok_or_else(|| misshapen(path))
    }

    fn get(&self, path: &[String]) -> Option<Value> {
        path.iter().try_fold(self.document.as_item(), |item, key| item.get(key)).map(plain)
    }

    fn remove(&mut self, Setting { path, .. }: &Setting) {
        let Some((key, above)) = path.split_last() else { return };
        let root: &mut dyn TableLike = self.document.as_table_mut();
        let parent =
            above.iter().try_fold(root, |table, key| table.get_mut(key)?.as_table_like_mut());
        let removed = parent.and_then(|parent| parent.remove(key));
        // The comments above a table count as its own, and may be about anything.
        let above = removed.as_ref().and_then(|item| item.as_table()?.decor().prefix()?.as_str());
        if let Some(comments) = above.filter(|above| above.contains('#')) {
            let trailing = format!(
                "{}\n{}",
                comments.trim_end(),
                self.document.trailing().as_str().unwrap_or_default()
            );
            self.document.set_trailing(trailing);
        }
    }
}
