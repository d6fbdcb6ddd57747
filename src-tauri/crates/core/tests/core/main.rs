//! The core from outside: a text goes in, and the whole result is compared.

mod aidlc;
mod cases;
mod code;
mod convert;
mod copies;
mod damage;
mod decisions;
mod guards;
mod hostile;
mod lint;
mod missions;
mod properties;
mod reading;
mod refining;
mod replies;
mod samples;
mod support;
mod unread;
mod writing;
