//! A JSON text: its top level, its syntax errors, and where its values stand.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeSeed;

use super::node::{Along, Node, Object};
use crate::model::Diagnostics;
use crate::text::conflict::{CONFLICT, first_conflict};
use crate::{Error, Result, limits};

pub(crate) struct Json<'a> {
    pub text: &'a str,
    line_end: u8,
    /// The offset and line last asked for. Readers go forward, so counting goes on from there.
    cursor: Cell<(usize, u32)>,
}

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_end = if crate::text::line_end(text) == "\r" { b'\r' } else { b'\n' };
        Self { text, line_end, cursor: Cell::new((0, 1)) }
    }

    /// The top-level object, which is empty where the value is something else.
    pub fn root(&self) -> Result<Object<'a>> {
        self.check_nesting()?;
        let value = self.without_fence();
        let parsed = if value.trim_start().starts_with('{') {
            serde_json::from_str(value)
        } else {
            serde_json::from_str::<Node>(value).map(|_| Object::default())
        };
        parsed.map_err(|error| self.syntax_error(value, &error))
    }

    /// The same for reading only, in one pass where each key of `path` holds an array of objects.
    pub fn root_along(&self, path: &'static [&'static str]) -> Result<Object<'a>> {
        self.check_nesting()?;
        let mut text = serde_json::Deserializer::from_str(self.without_fence());
        Along(path)
            .deserialize(&mut text)
            .and_then(|root| text.end().map(|()| root))
            .or_else(|_| self.root())
    }

    /// Agents sometimes put a whole file in one code fence.
    fn without_fence(&self) -> &'a str {
        let fenced = self.text.trim().strip_prefix("```").and_then(|t| t.strip_suffix("```"));
        fenced.map_or(self.text, |inner| inner.trim_start_matches(char::is_alphabetic))
    }

    fn syntax_error(&self, value: &str, error: &serde_json::Error) -> Error {
        if let Some(line) = first_conflict(self.text) {
            return Error::MergeConflict(format!("line {line}: {CONFLICT}"));
        }
        let before = value.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = self.offset_of(value) + before.map(str::len).sum::<usize>() + error.column();
        let at = self.text.floor_char_boundary(at.saturating_sub(1));
        let start = self.text[..at].rfind(char::from(self.line_end)).map_or(0, |end| end + 1);
        let (line, column) = (self.line_at(at), self.text[start..at].chars().count() + 1);
        let message = error.to_string();
        let cause = match message.split(" at line ").next().unwrap_or_default() {
            _ if error.is_eof() => "the file ends too soon; it may be cut short",
            cause => cause,
        };
        Error::Unreadable(format!("line {line}, column {column}: invalid JSON: {cause}"))
    }

    pub fn check_nesting(&self) -> Result<()> {
        let bytes = self.text.as_bytes();
        let (mut at, mut depth) = (0, 0usize);
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'"' => {
                    while let Some(skip) =
                        bytes.get(at + 1..).and_then(|b| memchr::memchr2(b'"', b'\\', b))
                    {
                        at += 1 + skip;
                        if bytes[at] == b'"' {
                            break;
                        }
                        at += 1;
                    }
                }
                b'[' | b'{' if depth == limits::NESTING => {
                    return Err(limits::too_deep(self.line_at(at)));
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
        }
        Ok(())
    }

    /// `part` must be a slice of this text.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    pub fn span_of(&self, node: Node) -> Range<usize> {
        let start = self.offset_of(node.raw());
        start..start + node.raw().len()
    }

    pub fn line_of(&self, node: Node) -> u32 {
        self.line_at(self.offset_of(node.raw()))
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        let (known, line) = self.cursor.get();
        let between = &self.text.as_bytes()[known.min(offset)..known.max(offset)];
        let ends = memchr::memchr_iter(self.line_end, between).count() as u32;
        let line = if offset >= known { line + ends } else { line - ends };
        self.cursor.set((offset, line));
        line
    }

    /// The objects in the array under `key`. Anything else there is reported.
    pub fn objects<'p>(
        &self,
        parent: &'p Object<'a>,
        key: &str,
        diagnostics: &mut Diagnostics,
    ) -> Result<Cow<'p, [Object<'a>]>> {
        if let Some(objects) = parent.list(key) {
            return limits::check_entries(objects.len()).map(|()| objects.into());
        }
        let Some(node) = parent.get(key).filter(|node| !matches!(node.raw(), "[]" | "{}" | "\"\""))
        else {
            return Ok(Cow::default());
        };
        let objects = node.objects().unwrap_or_else(|| {
            let message = format!("`{key}` must be an array of objects");
            diagnostics.error("wrong_type", self.line_of(node), message);
            node.items().into_iter().filter_map(Node::object).collect()
        });
        limits::check_entries(objects.len())?;
        Ok(objects.into())
    }

    /// The object that starts at an offset.
    pub fn object_at(&self, offset: usize) -> Option<Object<'a>> {
        Object::deserialize(&mut serde_json::Deserializer::from_str(self.text.get(offset..)?)).ok()
    }

    /// The offset of an object's opening brace. An empty object has no known place.
    pub fn start_of(&self, object: &Object) -> Option<usize> {
        let keys =
            [object.members.first().map(|(key, _)| key), object.list.as_ref().map(|(key, _)| key)];
        self.text[..keys.into_iter().flatten().map(|key| self.offset_of(key.get())).min()?]
            .rfind('{')
    }
}
