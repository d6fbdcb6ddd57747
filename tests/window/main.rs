//! The desktop app from outside, for what only its real window can show. `ui/tests` has the rest.

#![cfg(target_os = "linux")]

#[path = "../support/sandbox/mod.rs"]
mod sandbox;
#[path = "../support/screen.rs"]
mod screen;
#[path = "../support/window/mod.rs"]
mod window;

#[path = "../agents/home.rs"]
mod home;
#[path = "../support/host.rs"]
mod host;
#[path = "../support/mcp.rs"]
mod mcp;
#[path = "../agents/model.rs"]
mod model;

mod asking;
mod attention;
mod colleagues;
mod dialogs;
mod focus;
mod keyboard;
mod launching;
mod layout;
mod record;
mod remotes;
mod screens;
mod scrolling;
mod sharing;
mod typing;
