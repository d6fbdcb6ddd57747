//! JSON values as slices of their text. They are taken apart only when asked, so a value's place
//! is always known and an unknown one costs no memory.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::limits;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(crate) struct Node<'a>(#[serde(borrow)] &'a RawValue);

impl<'a> Node<'a> {
    pub fn raw(self) -> &'a str {
        self.0.get()
    }

    /// A string, or a number as it is written.
    pub fn text(self) -> Option<Cow<'a, str>> {
        let raw = self.raw();
        match raw.as_bytes().first()? {
            b'"' if !raw.contains('\\') => Some(raw[1..raw.len() - 1].into()),
            // Half a surrogate pair does not parse, and is better shown as written than not at all.
            b'"' => Some(
                serde_json::from_str::<String>(raw)
                    .map_or(raw[1..raw.len() - 1].into(), Cow::Owned),
            ),
            b'-' | b'0'..=b'9' => Some(raw.into()),
            _ => None,
        }
    }

    pub fn object(self) -> Option<Object<'a>> {
        self.raw().starts_with('{').then(|| serde_json::from_str(self.raw()).ok())?
    }

    /// An array that holds only objects, in one pass over its text.
    pub fn objects(self) -> Option<Vec<Object<'a>>> {
        serde_json::from_str(self.raw()).ok().map(|Few(objects)| objects)
    }

    /// An array's items. Any other value stands for a list of itself.
    pub fn items(self) -> Vec<Node<'a>> {
        serde_json::from_str(self.raw()).map_or_else(|_| vec![self], |Few(items)| items)
    }
}

/// An array, kept up to just past the limit on entries.
struct Few<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Few<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Few(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Few<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.extend(limits::check_entries(self.0.len()).ok().map(|()| item));
        }
        Ok(self)
    }
}

/// Keys and values, in the file's order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Object<'a>(pub(super) Vec<(&'a RawValue, Node<'a>)>);

impl<'a> Object<'a> {
    pub fn members(&self) -> impl DoubleEndedIterator<Item = (&'a str, Node<'a>)> {
        self.0.iter().map(|&(key, value)| (&key.get()[1..key.get().len() - 1], value))
    }

    /// A member, null or not. Of a repeated key the last counts, as for other JSON readers.
    pub fn member(&self, key: &str) -> Option<Node<'a>> {
        self.members().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.member(key).filter(|value| value.raw() != "null")
    }

    /// A trimmed string, or an empty one.
    pub fn text(&self, key: &str) -> String {
        self.get(key).and_then(Node::text).map(|text| text.trim().to_owned()).unwrap_or_default()
    }

    pub fn texts(&self, key: &str) -> Vec<String> {
        let items = self.get(key).map(Node::items).unwrap_or_default();
        items.into_iter().filter_map(Node::text).map(|text| text.trim().to_owned()).collect()
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key)
            .is_some_and(|value| crate::model::flags::is_yes(value.raw().trim_matches('"')))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Object<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Object<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry::<&RawValue, Node>()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// An object whose `sections` are taken apart in the same pass, since they are nearly all of a file.
#[derive(Default)]
pub(crate) struct Sectioned<'a> {
    /// Without `sections`, where those are here.
    pub rest: Object<'a>,
    pub sections: Option<Vec<Object<'a>>>,
}

impl<'de: 'a, 'a> Deserialize<'de> for Sectioned<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Sectioned<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(key) = members.next_key::<&RawValue>()? {
            match key.get() {
                "\"sections\"" => self.sections = Some(members.next_value::<Few<_>>()?.0),
                _ => self.rest.0.push((key, members.next_value()?)),
            }
        }
        Ok(self)
    }
}
