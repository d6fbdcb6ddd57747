//! The desktop app from outside: the real window, real files and the real watcher.

#![cfg(target_os = "linux")]

#[path = "../support/sandbox/mod.rs"]
mod sandbox;
#[path = "../support/screen.rs"]
mod screen;
#[path = "../support/window.rs"]
mod window;

#[path = "../support/mcp.rs"]
mod mcp;

mod answering;
mod asking;
mod attention;
mod colleagues;
mod decisions;
mod inbox;
mod keyboard;
mod opening;
mod reading;
mod recovery;
mod screens;
mod sending;
mod typing;
mod unread;
mod workflow;
