//! JSON values as slices of their text. They are taken apart only when asked, so a value's place
//! is always known and an unknown one costs no memory.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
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

    pub fn is_true(self) -> bool {
        self.raw() != "false" && crate::model::flags::is_yes(self.raw().trim_matches('"'))
    }

    pub fn object(self) -> Option<Object<'a>> {
        self.raw().starts_with('{').then(|| serde_json::from_str(self.raw()).ok())?
    }

    /// An array that holds only objects, in one pass over its text.
    pub fn objects(self) -> Option<Vec<Object<'a>>> {
        self.array_of(Along(&[]))
    }

    /// An array's items. Any other value stands for a list of itself.
    pub fn items(self) -> Vec<Node<'a>> {
        self.array_of(PhantomData).unwrap_or_else(|| vec![self])
    }

    fn array_of<S: DeserializeSeed<'a> + Copy>(self, item: S) -> Option<Vec<S::Value>> {
        let mut text = serde_json::Deserializer::from_str(self.raw());
        self.raw().starts_with('[').then(|| Few(item).deserialize(&mut text).ok())?
    }
}

/// Reads an array, and keeps it up to just past the limit on entries.
struct Few<S>(S);

impl<'de, S: DeserializeSeed<'de> + Copy> DeserializeSeed<'de> for Few<S> {
    type Value = Vec<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, S: DeserializeSeed<'de> + Copy> Visitor<'de> for Few<S> {
    type Value = Vec<S::Value>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut kept = Vec::new();
        while let Some(item) = items.next_element_seed(self.0)? {
            kept.extend(limits::check_entries(kept.len()).ok().map(|()| item));
        }
        Ok(kept)
    }
}

/// Keys and values, in the file's order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Object<'a> {
    pub(super) members: Vec<(&'a RawValue, Node<'a>)>,
    /// An array that was taken apart along with it, and is not among the members.
    pub(super) list: Option<(&'a RawValue, Vec<Object<'a>>)>,
}

fn name_of(key: &RawValue) -> &str {
    &key.get()[1..key.get().len() - 1]
}

impl<'a> Object<'a> {
    pub fn members(&self) -> impl DoubleEndedIterator<Item = (&'a str, Node<'a>)> {
        self.members.iter().map(|&(key, value)| (name_of(key), value))
    }

    /// The objects under `key`, if they are taken apart already.
    pub fn list(&self, key: &str) -> Option<&[Self]> {
        self.list
            .as_ref()
            .filter(|(own, _)| name_of(own).eq_ignore_ascii_case(key))
            .map(|(_, objects)| &**objects)
    }

    /// A member, null or not. Of a repeated key the last counts, as for other JSON readers.
    pub fn member(&self, key: &str) -> Option<Node<'a>> {
        let is_named = |own: &RawValue| {
            own.get().len() == key.len() + 2 && name_of(own).eq_ignore_ascii_case(key)
        };
        self.members.iter().rfind(|(own, _)| is_named(own)).map(|&(_, value)| value)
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
}

impl<'de: 'a, 'a> Deserialize<'de> for Object<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Along(&[]).deserialize(deserializer)
    }
}

/// Reads an object, and in the same pass the arrays of objects along this path of keys. Asked for
/// one by one, the deepest would be scanned once for each level above it.
#[derive(Clone, Copy)]
pub(super) struct Along(pub &'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Along {
    type Value = Object<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Along {
    type Value = Object<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut object = Object::default();
        while let Some(key) = members.next_key()? {
            match self.0 {
                [next, deeper @ ..] if name_of(key).eq_ignore_ascii_case(next) => {
                    object.list = Some((key, members.next_value_seed(Few(Along(deeper)))?));
                }
                _ => object.members.push((key, members.next_value()?)),
            }
        }
        Ok(object)
    }
}
