//! Markdown as lines, with frontmatter, labels, fields and choices.

pub(crate) mod choice;
mod escape;
mod field;
mod frontmatter;
mod label;
mod page;
mod yaml;

pub(crate) use choice::{ChoiceMark, names_other};
pub(crate) use escape::{escape_block, escape_inline, escape_value};
pub(crate) use field::Extent;
pub(crate) use label::{Label, LabelName, bullet_width, item_id, slot_width};
pub(crate) use page::{Line, Page, Shape};
