//! A question in Markdown, as every such format has it: its body, and the words of its answer.

mod body;
mod letters;
mod recommendation;
mod wording;
mod write;

pub(super) use body::{Body, Head};
pub(super) use recommendation::read_recommendation;
pub(super) use wording::is_link_definition;
pub(super) use write::answer_splices;
