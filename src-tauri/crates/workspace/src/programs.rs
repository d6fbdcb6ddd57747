//! Finding and starting other programs, as far as that differs by platform.

use std::io;
use std::path::PathBuf;
use std::process::Command;

use process_wrap::std::CommandWrap;

/// What a window needs of its environment on Linux.
pub(crate) const DISPLAY_VARIABLES: &[&str] = if cfg!(target_os = "linux") {
    &["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"]
} else {
    &[]
};

pub(crate) fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(crate) fn has_display() -> bool {
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// One of Clarify's two programs: beside the one that runs, where installers put it, or on `PATH`.
pub(crate) fn own(name: &str) -> Option<PathBuf> {
    let running = std::env::current_exe().and_then(dunce::canonicalize).ok();
    let beside = running.and_then(|running| which::which(running.with_file_name(name)).ok());
    beside.or_else(|| std::path::absolute(which::which(name).ok()?).ok())
}

/// Starts a program that outlives this one, and the terminal or the agent that started it.
pub(crate) fn detach(command: Command) -> io::Result<()> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessSession);
    let mut child = command.spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
