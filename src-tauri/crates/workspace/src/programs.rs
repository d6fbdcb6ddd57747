//! Finding other programs.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::platform;

pub(crate) fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(crate) fn has_display() -> bool {
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Where the person's shell looks for programs. An agent needs that too, to find its `node`.
pub(crate) fn search_path() -> &'static OsString {
    static PATH: LazyLock<OsString> = LazyLock::new(|| {
        let own = std::env::var_os("PATH").unwrap_or_default();
        let shells = (!is_set("TERM")).then(platform::shells_path).flatten();
        let both = [&own].into_iter().chain(&shells).flat_map(std::env::split_paths);
        std::env::join_paths(both).unwrap_or_else(|_| own.clone())
    });
    &PATH
}

/// On Windows that may be `NAME.cmd`, as npm installs it.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    std::path::absolute(
        which::which_in(name, Some(search_path()), std::env::current_dir().unwrap_or_default())
            .ok()?,
    )
    .ok()
}

/// One of Clarify's two programs: beside the one that runs, where installers put it, or on `PATH`.
pub(crate) fn own(name: &str) -> Option<PathBuf> {
    let running = std::env::current_exe().and_then(|path| platform::canonical(&path)).ok();
    running
        .and_then(|running| which::which(running.with_file_name(name)).ok())
        .or_else(|| find(name))
}
