//! All that differs between Windows and the others. Both files have the same items.

#[cfg(target_os = "linux")]
mod lease;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod own;

pub(crate) use own::*;
