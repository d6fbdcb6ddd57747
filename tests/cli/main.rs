//! The `clarify` command from outside, as real processes on real files.

#![cfg(unix)]

#[path = "../support/sandbox.rs"]
mod sandbox;

mod answering;
mod checking;
mod manners;
mod manual;
mod missions;
mod recovery;
mod released;
mod rounds;
mod stress;
mod unread;
