//! Puts refinements under their parents. The id decides, not the position.

use std::collections::HashMap;

use crate::model::{Document, Question, is_refinement, number_of, parent_of};

/// Takes a document whose refinements still stand among the questions, in the file's order.
pub(super) fn nest(document: &mut Document) {
    if !document.top_questions().any(|question| is_refinement(&question.id)) {
        return;
    }
    let mut found: Vec<(usize, Question)> = Vec::with_capacity(document.top_questions().count());
    for (at, section) in document.sections.iter_mut().enumerate() {
        found.extend(std::mem::take(&mut section.questions).into_iter().map(|q| (at, q)));
    }
    let mut places: HashMap<(&str, bool), Vec<usize>> = HashMap::new();
    for (at, (_, question)) in found.iter().enumerate() {
        let place = (number_of(&question.id), is_refinement(&question.id));
        places.entry(place).or_default().push(at);
    }
    // Where an id is used twice, the nearest one above is meant.
    let nearest = |parent: (&str, bool), at: usize| {
        let places = places.get(&parent)?;
        places.get(places.partition_point(|&place| place < at).saturating_sub(1)).copied()
    };
    let parents: Vec<Option<usize>> = (found.iter().enumerate())
        .map(|(at, (_, question))| {
            let named = parent_of(&question.id)?;
            nearest(named, at).or_else(|| {
                let message = format!("{} has no parent; it is kept where it stands", question.id);
                document.diagnostics.warn("orphan_refinement", question.line, message);
                nearest((named.0.rsplit_once('.').filter(|_| named.1)?.0, false), at)
            })
        })
        .collect();

    let mut found: Vec<Option<(usize, Question)>> = found.into_iter().map(Some).collect();
    for sub_refinements_first in [true, false] {
        for (at, parent) in parents.iter().enumerate() {
            let Some(parent) = parent.filter(|&parent| {
                found[parent]
                    .as_ref()
                    .is_some_and(|(_, q)| is_refinement(&q.id) == sub_refinements_first)
            }) else {
                continue;
            };
            if let (Some((_, child)), Some((_, parent))) = (found[at].take(), &mut found[parent]) {
                // Most have one, and a list would start with room for four.
                parent.refinements.reserve_exact(usize::from(parent.refinements.is_empty()));
                parent.refinements.push(child);
            }
        }
    }
    for (section, question) in found.into_iter().flatten() {
        document.sections[section].questions.push(question);
    }
}
