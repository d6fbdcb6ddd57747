//! Splices that set members and add items, laid out like the text around them.

use std::fmt::Write;

use serde::Serialize;
use serde_json::Value;

use super::{Json, Object};
use crate::text::Splice;

/// How a file writes its JSON.
pub(crate) struct Layout {
    /// One level of indentation; empty for JSON on one line.
    step: String,
    /// The file writes `\u00e9` for `é`.
    is_ascii: bool,
}

impl Layout {
    pub fn of(text: &str) -> Self {
        let first_key = text.find('"').unwrap_or_default();
        Self {
            step: indent_at(text, first_key).unwrap_or_default().to_owned(),
            is_ascii: text.contains("\\u") && text.is_ascii(),
        }
    }

    /// A value whose first line stands at `indent`, if it starts a line.
    fn print(&self, value: &Value, indent: Option<&str>) -> String {
        let mut text = value.to_string();
        if let Some(indent) = indent {
            let mut bytes = Vec::new();
            let formatter = serde_json::ser::PrettyFormatter::with_indent(self.step.as_bytes());
            if value
                .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter))
                .is_ok()
            {
                text = String::from_utf8_lossy(&bytes).replace('\n', &format!("\n{indent}"));
            }
        }
        if !self.is_ascii {
            return text;
        }
        text.encode_utf16().fold(String::new(), |mut ascii, unit| {
            match u8::try_from(unit).ok().filter(u8::is_ascii) {
                Some(byte) => ascii.push(byte.into()),
                None => drop(write!(ascii, "\\u{unit:04x}")),
            }
            ascii
        })
    }
}

/// The indentation before `offset`, if nothing else stands before it on its line.
fn indent_at(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    before.ends_with(['\n', '\r']).then(|| &text[before.len()..offset])
}

fn separator(indent: Option<&str>) -> String {
    indent.map_or_else(|| ", ".into(), |indent| format!(",\n{indent}"))
}

/// Replaces the values, and adds at the end the members that are missing and not null.
pub(crate) fn set_members(
    json: &Json,
    layout: &Layout,
    object: &Object,
    members: &[(&str, Value)],
) -> Vec<Splice> {
    let Some(&(last_key, last_value)) = object.members.last() else { return Vec::new() };
    let indent = indent_at(json.text, json.offset_of(last_key.get()));
    let splice = |(key, value): &(&str, Value)| {
        let text = layout.print(value, indent);
        match object.member(key) {
            Some(old)
                if serde_json::from_str::<Value>(old.raw()).is_ok_and(|old| old == *value) =>
            {
                None
            }
            Some(old) => Some(Splice::replace(json.span_of(old), text)),
            None if value.is_null() => None,
            None => Some(Splice::insert(
                json.span_of(last_value).end,
                format!("{}\"{key}\": {text}", separator(indent)),
            )),
        }
    };
    members.iter().filter_map(splice).collect()
}

/// Adds items to the array under `key`, which may be empty, null or missing.
pub(crate) fn append_items(
    json: &Json,
    layout: &Layout,
    object: &Object,
    key: &str,
    items: Vec<Value>,
) -> Vec<Splice> {
    let array = object.get(key).filter(|array| array.raw().starts_with('['));
    let Some(last) = array.and_then(|array| array.items().pop()) else {
        return set_members(json, layout, object, &[(key, items.into())]);
    };
    let span = json.span_of(last);
    let indent = indent_at(json.text, span.start);
    let text: String =
        items.iter().map(|item| separator(indent) + &layout.print(item, indent)).collect();
    vec![Splice::insert(span.end, text)]
}

/// A whole new file.
pub(crate) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
