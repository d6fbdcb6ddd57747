//! Refinements that stand in a list of their own, or among the questions.

use std::collections::HashMap;

use crate::model::{Document, Question, Slot, number_of, parent_of};
use crate::syntax::json::Object;

/// A number, for the question that an id such as `R3.1` belongs to, or else an id.
pub(crate) fn parent_named_by(object: &Object, id: &str) -> Option<String> {
    let named = Some(object.text("parent_question_id")).filter(|named| !named.is_empty());
    let by_id = || {
        parent_of(id).map(|(number, is_refinement)| {
            format!("{}{number}", if is_refinement { "R" } else { "" })
        })
    };
    named.or_else(by_id).map(|name| name.to_uppercase())
}

/// A refinement, with the position of the section that it was found in.
pub(super) type Loose = HashMap<String, Vec<(usize, Question)>>;

fn adopt(parent: &mut Question, depth: usize, loose: &mut Loose) {
    let number = (depth == 0).then(|| number_of(&parent.id).to_owned());
    for name in [parent.id.to_uppercase()].into_iter().chain(number) {
        parent
            .refinements
            .extend(loose.remove(&name).into_iter().flatten().map(|(_, child)| child));
    }
    if depth == 0 {
        parent.refinements.iter_mut().for_each(|child| adopt(child, 1, loose));
    }
}

/// One whose parent is not in the file stays where it stands.
pub(super) fn nest(document: &mut Document, mut loose: Loose) {
    for parent in document.sections.iter_mut().flat_map(|section| &mut section.questions) {
        adopt(parent, 0, &mut loose);
    }
    for (section, orphan) in loose.into_values().flatten() {
        document.sections[section].questions.push(orphan);
    }
    for section in &mut document.sections {
        section.questions.sort_by_key(|question| {
            if let Slot::Object(start) = question.slot { start } else { 0 }
        });
    }
    document.sections.retain(|section| !section.title.is_empty() || !section.questions.is_empty());
}
