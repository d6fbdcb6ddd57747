//! Markdown as lines, with frontmatter, labels, fields and choices.

pub(crate) mod choice;
mod code;
mod escape;
mod field;
mod frontmatter;
mod joined;
mod label;
mod line;
mod page;
mod runs;
mod shape;
mod tag;
mod yaml;

pub(crate) use choice::{ChoiceMark, names_other};
pub(crate) use escape::{comments, escape_block, escape_inline, escape_value};
pub(crate) use field::{END_OF_ANSWER, Extent};
pub(crate) use frontmatter::folded_entries;
pub(crate) use label::{Label, LabelName, bullet_width, item_id, item_width};
pub(crate) use line::Line;
pub(crate) use page::Page;
pub(crate) use shape::Shape;
pub(crate) use tag::reads_as_mention;
