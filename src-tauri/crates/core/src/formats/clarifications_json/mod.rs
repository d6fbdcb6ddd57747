//! `clarifications.json`.

mod answer;
mod canonical;
pub(crate) mod envelope;
mod flat;
mod read;

pub(super) use answer::answer_splices;
pub use canonical::{ClarificationsFile, QuestionObject};
pub(crate) use flat::parent_named_by;
pub(super) use read::read;
pub(crate) use read::{Tally, questions_of, read_question, sections_of};

use serde_json::Value;

use super::{NewRefinements, ParsedFile};
use crate::model::{Document, Question, Section, Slot};
use crate::syntax::json::{Json, Layout, Node, Object, append_items, pretty, set_members};
use crate::text::Splice;

pub(super) fn recognises(root: &Object, _: &Document) -> bool {
    root.list("sections").is_some()
        || ["sections", "questions", "metadata"].iter().any(|key| root.member(key).is_some())
        || envelope::is_envelope(root)
}

pub(super) fn print_document(document: &Document) -> String {
    pretty(&ClarificationsFile::of(document))
}

pub(crate) fn object_of<'a>(json: &Json<'a>, question: &Question) -> Object<'a> {
    let Slot::Object(start) = question.slot else { return Object::default() };
    json.object_at(start).unwrap_or_default()
}

fn main_part<'a>(json: &Json<'a>) -> Object<'a> {
    let root = json.root().unwrap_or_default();
    envelope::parts(&root).into_iter().next().unwrap_or(root)
}

pub(super) fn question_splices(file: &ParsedFile, added: &[Section]) -> Vec<Splice> {
    let (json, layout) = (Json::new(file.text()), Layout::of(file.text()));
    let root = main_part(&json);
    let sections = root.get("sections").and_then(Node::objects).unwrap_or_default();
    let numbers = sections.iter().filter_map(|section| section.text("id").parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or_default()).max(sections.len() as u64);
    let (mut splices, mut new) = (Vec::new(), Vec::new());
    for Section { title, questions, .. } in added {
        let items: Vec<_> =
            questions.iter().map(|new| serde_json::json!(QuestionObject::of(new, None))).collect();
        match sections.iter().find(|section| section.text("title") == *title) {
            Some(section) => {
                splices.extend(append_items(&json, &layout, section, "questions", items))
            }
            None => {
                number += 1;
                new.push(serde_json::json!({ "id": number, "title": title, "questions": items }));
            }
        }
    }
    if !new.is_empty() {
        splices.extend(append_items(&json, &layout, &root, "sections", new));
    }
    splices
}

/// Sets members of questions, for a host that writes them as they are.
pub(crate) fn member_splices(
    file: &ParsedFile,
    members: &[(&Question, [(&str, Value); 2])],
) -> Vec<Splice> {
    let (json, layout) = (Json::new(file.text()), Layout::of(file.text()));
    members
        .iter()
        .flat_map(|(question, members)| {
            set_members(&json, &layout, &object_of(&json, question), members)
        })
        .collect()
}

pub(super) fn refinement_splices(
    file: &ParsedFile,
    added: &[NewRefinements],
    total: usize,
) -> Vec<Splice> {
    let (json, layout) = (Json::new(file.text()), Layout::of(file.text()));
    let metadata = main_part(&json).get("metadata").and_then(Node::object);
    let count = [("refinement_count", total.into())];
    let mut splices = set_members(&json, &layout, &metadata.unwrap_or_default(), &count);
    for &(parent, added) in added {
        let items =
            added.iter().map(|new| serde_json::json!(QuestionObject::of(new, Some(parent))));
        let object = object_of(&json, parent);
        splices.extend(append_items(&json, &layout, &object, "refinements", items.collect()));
    }
    splices
}
