//! How a Send leaves the person's computer: as a signed file in the repository.

mod history;
#[cfg_attr(not(feature = "signing"), path = "no_key.rs")]
mod key;
mod moves;
mod people;
mod post;
mod receipt;
mod repeats;

pub use history::with_receipts;
pub use key::{Key, SecretKey};
pub use moves::{likeliest_origin, marks_of};
pub use people::{People, Person, Signers};
pub use post::{Doubt, Letter, Post};
pub use receipt::{Body, Handing, Part, Receipt, document_name};

/// A signature that was made for another purpose, such as a commit, is none here.
const NAMESPACE: &str = "clarify";
