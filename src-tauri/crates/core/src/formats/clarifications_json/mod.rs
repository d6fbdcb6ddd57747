//! `clarifications.json`.

mod answer;
mod canonical;
mod read;

pub(super) use answer::answer_splices;
pub use canonical::{ClarificationsFile, QuestionObject};
pub(super) use read::read;
pub(crate) use read::{Tally, read_question};

use super::{NewRefinements, ParsedFile};
use crate::model::{Document, Question, Slot};
use crate::syntax::json::{
    Json, Layout, Node, Object, Sectioned, append_items, pretty, set_members,
};
use crate::text::Splice;

pub(super) fn recognises(root: &Sectioned, _: &Document) -> bool {
    root.sections.is_some()
        || ["sections", "questions", "metadata"].iter().any(|key| root.rest.member(key).is_some())
}

pub(super) fn print_document(document: &Document) -> String {
    pretty(&ClarificationsFile::of(document))
}

pub(super) fn object_of<'a>(json: &Json<'a>, question: &Question) -> Object<'a> {
    let Slot::Object(start) = question.slot else { return Object::default() };
    json.object_at(start).unwrap_or_default()
}

pub(super) fn refinement_splices(
    file: &ParsedFile,
    added: &[NewRefinements],
    total: usize,
) -> Vec<Splice> {
    let (json, layout) = (Json::new(file.text()), Layout::of(file.text()));
    let metadata = json.root().ok().and_then(|root| root.get("metadata").and_then(Node::object));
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
