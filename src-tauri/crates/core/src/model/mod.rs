//! The one model that every format reads into.

mod asker;
mod content;
mod decision;
mod diagnostic;
mod document;
mod earlier;
pub(crate) mod flags;
mod handover;
mod identity;
mod ids;
mod metadata;
mod mission;
mod non_answer;
mod question;
mod slot;
mod verdict;

pub use asker::{Asker, Report};
pub use content::*;
pub(crate) use decision::Hand;
pub use decision::*;
pub use diagnostic::*;
pub use document::*;
pub(crate) use earlier::Signed;
pub use earlier::{EarlierAnswer, SentAnswer, Wording};
pub use flags::{Flag, Flags};
pub use handover::{Arrival, Handover};
pub(crate) use identity::*;
pub use ids::*;
pub(crate) use metadata::*;
pub use mission::*;
pub use non_answer::NonAnswer;
pub use question::*;
pub(crate) use slot::*;
pub use verdict::*;
