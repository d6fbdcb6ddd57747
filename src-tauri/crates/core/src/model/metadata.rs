use std::ops::Range;

use serde_json::Value;

/// The frontmatter or the `metadata` object.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Metadata {
    pub entries: Vec<MetadataEntry>,
    /// Why none of it can be trusted.
    pub unreadable: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct MetadataEntry {
    /// In lower case.
    pub key: String,
    /// The entry's text where it does not parse.
    pub value: Result<Value, String>,
    pub line: u32,
    /// Where the value stands, if it can be replaced.
    pub span: Option<Range<usize>>,
}

impl Metadata {
    pub fn named(&self, key: &str) -> impl Iterator<Item = &MetadataEntry> {
        self.entries.iter().filter(move |entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.named(key).find_map(|entry| entry.value.as_ref().ok()).filter(|v| !v.is_null())
    }

    /// A string, or a number as it would be written.
    pub fn text(&self, key: &str) -> Option<String> {
        match self.get(key)? {
            Value::String(text) => Some(text.trim().to_owned()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// For a document that is about to be printed.
    pub fn set(&mut self, key: &str, value: Value) {
        self.entries.retain(|entry| entry.key != key);
        self.entries.push(MetadataEntry { key: key.into(), value: Ok(value), line: 1, span: None });
    }

    pub fn line(&self, key: &str) -> u32 {
        self.named(key).next().map_or(1, |entry| entry.line)
    }
}
