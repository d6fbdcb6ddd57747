//! The `clarify` command from outside, as real processes on real files.

#![cfg(unix)]

#[path = "../support/sandbox.rs"]
mod sandbox;

mod answering;
mod branches;
mod checking;
mod editors;
mod envelopes;
mod inbox;
mod jobs;
mod journals;
mod manners;
mod manual;
mod missions;
mod moves;
mod recovery;
mod released;
mod rounds;
mod sending;
mod stress;
mod undo;
mod unread;
