//! The core from outside: a text goes in, and the whole result is compared.

mod aidlc;
mod cases;
mod code;
mod convert;
mod copies;
mod damage;
mod decisions;
mod encodings;
mod generated;
mod guards;
mod hostile;
mod keeping;
mod ledger;
mod lint;
mod missions;
mod prompts;
mod properties;
mod reading;
mod records;
mod refining;
mod replies;
mod requests;
mod samples;
mod support;
mod unread;
mod writing;
