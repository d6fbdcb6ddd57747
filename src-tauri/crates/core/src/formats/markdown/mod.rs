//! What the Markdown formats share: lines, frontmatter, fields, choices and answer lines.

mod body;
mod choice;
mod escape;
mod field;
mod frontmatter;
mod label;
mod letters;
mod page;
mod recommendation;
mod slot;
mod wording;
mod yaml;

pub(crate) use body::{Body, Head};
pub(crate) use choice::{ChoiceMark, names_other};
pub(crate) use escape::{escape_block, escape_comments, escape_value};
pub(crate) use field::{Extent, Field};
pub(crate) use label::{Label, LabelName, bullet_width, item_id, slot_width};
pub(crate) use page::{Line, Page, Shape};
pub(crate) use recommendation::read_recommendation;
pub(crate) use slot::AnswerLine;
pub(crate) use wording::{Style, is_link_definition};
