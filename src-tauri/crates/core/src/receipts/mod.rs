//! How a Send leaves the person's computer: as a signed file in the repository.

mod history;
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
