//! What an agent is told about refinements. A reply that breaks these is merged, with a warning.

use crate::model::{Question, VerdictKind};

const MOST_REFINEMENTS: usize = 3;
const MOST_CHOICES: usize = 4;

/// Of the refinements that one question gains.
pub(super) fn of_parent(parent: &Question, added: &[Question]) -> impl Iterator<Item = String> {
    let is_clear = parent
        .verdict
        .as_ref()
        .is_some_and(|verdict| verdict.current && verdict.verdict == VerdictKind::Clear);
    let (id, count) = (&parent.id, added.len());
    let clear = is_clear.then(|| format!("{id} was refined, although its answer is clear."));
    let many = (count > MOST_REFINEMENTS)
        .then(|| format!("{id} got {count} refinements; a question should get at most three."));
    clear.into_iter().chain(many)
}

/// Of one refinement, as the agent wrote it.
pub(super) fn of_reply(refinement: &Question) -> impl Iterator<Item = String> {
    refinement.family().flat_map(|question @ Question { title, .. }| {
        let count = question.choices.iter().filter(|choice| !choice.is_other).count();
        let many = (count > MOST_CHOICES).then(|| {
            format!("“{title}” has {count} choices; it should have two to four, and Other.")
        });
        many.into_iter().chain(
            question
                .other()
                .is_none()
                .then(|| format!("“{title}” had no “Other”, so one was added.")),
        )
    })
}
