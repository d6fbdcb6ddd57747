//! Finds what a reply proposes: an array of refinements, or whole documents in an envelope.

use serde::Deserialize;

use super::questions::check_count;
use crate::formats::clarifications_json::{envelope, parent_named_by, questions_of, sections_of};
use crate::model::{Diagnostics, Flags, flags};
use crate::syntax::json::{Json, Node, Object, read_metadata};
use crate::{Error, Result};

pub(super) struct Item<'a> {
    pub line: u32,
    pub object: Option<Object<'a>>,
    /// Its title. Only an envelope has sections, and so new questions.
    pub section: Option<String>,
}

/// A value that is some key's is part of something larger, and that was likely cut short.
fn starts(reply: &str, bracket: char) -> impl Iterator<Item = usize> {
    let is_member = |at: usize| {
        reply[..at].trim_end().strip_suffix(':').is_some_and(|key| key.trim_end().ends_with('"'))
    };
    reply.match_indices(bracket).map(|(at, _)| at).filter(move |&at| !is_member(at)).take(200)
}

pub(super) fn find_array(reply: &str) -> Option<Vec<Node<'_>>> {
    let starts = starts(reply, '[');
    let arrays = starts.filter_map(|at| {
        Some((at, Node::deserialize(&mut serde_json::Deserializer::from_str(&reply[at..])).ok()?))
    });
    let mut empty = None;
    for (at, array) in arrays {
        let items = array.items();
        if items.iter().any(|item| item.raw().starts_with('{')) {
            return Some(items);
        }
        let is_last = reply[at + array.raw().len()..]
            .trim_matches(|c: char| c.is_whitespace() || c == '`')
            .is_empty();
        if items.is_empty() && is_last {
            empty = Some(items);
        }
    }
    empty
}

/// The last one. A document with sections needs none around it.
pub(super) fn find_envelope<'a>(json: &Json<'a>) -> Option<Object<'a>> {
    let objects = starts(json.text, '{').filter_map(|at| json.object_at(at));
    objects
        .filter(|object| envelope::is_envelope(object) || object.get("sections").is_some())
        .last()
}

pub(super) fn items_of<'a>(json: &Json<'a>, root: &Object<'a>) -> Result<Vec<Item<'a>>> {
    let (mut items, mut problems) = (Vec::new(), Diagnostics::default());
    envelope::report_misshapen(json, root, &mut problems);
    let parts = envelope::parts(root);
    if parts.iter().any(envelope::is_envelope) {
        return Err(Error::Unreadable("the reply has an envelope within an envelope".into()));
    }
    for part in [root].into_iter().chain(&parts) {
        let metadata = read_metadata(json, part, &mut problems);
        if flags::read(&metadata) != Flags::default() {
            return Err(Error::Refused("the reply raises a guard: the agent finds the scope too broad, or the answers at odds".into()));
        }
        if let Some(message) = metadata
            .get("error")
            .and_then(|error| error["message"].as_str())
            .filter(|message| !message.is_empty())
        {
            return Err(Error::Refused(format!("the reply reports an error: {message}")));
        }
        for section in sections_of(json, part, &mut problems)?.iter() {
            items.extend(questions_of(json, section, &mut problems)?.iter().cloned().map(
                |object| Item {
                    line: json.line_at(json.start_of(&object).unwrap_or_default()),
                    object: Some(object),
                    section: Some(section.text("title")),
                },
            ));
        }
    }
    check_count(
        items
            .iter()
            .flat_map(|item| &item.object)
            .filter(|object| parent_named_by(object, &object.text("id")).is_none())
            .count(),
    )?;
    match problems.first() {
        Some(first) => Err(Error::Unreadable(format!("line {}: {}", first.line, first.message))),
        None => Ok(items),
    }
}
