//! A question in Markdown, as every such format has it: its body, and the words of its answer.

mod body;
mod choices;
mod gates;
pub(crate) mod letters;
mod marks;
mod optional;
mod placeholder;
mod reach;
mod recommendation;
mod wording;
mod write;

pub(super) use body::{Body, Head};
pub(super) use choices::{Choices, choices_below};
pub(super) use gates::{gate_words, is_approval, is_digest};
pub(super) use marks::{allows_several, is_marked_resolved};
pub(super) use optional::mark_optional;
pub(super) use placeholder::{Words, judge};
pub(super) use reach::Reach;
pub(super) use recommendation::{read_recommendation, recommended_within};
pub(super) use wording::is_link_definition;
pub(super) use write::answer_splices;
