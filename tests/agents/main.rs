//! The real coding agents, against a model on loopback. `make agents` installs and runs them.
#![cfg(unix)]

#[path = "../support/sandbox/mod.rs"]
mod sandbox;

mod asking;
mod home;
mod model;
mod presets;
mod refusing;
