//! The core from outside: a text goes in, and the whole result is compared.

mod aidlc;
mod convert;
mod copies;
mod decisions;
mod guards;
mod hostile;
mod lint;
mod missions;
mod properties;
mod reading;
mod refining;
mod samples;
mod support;
mod writing;
