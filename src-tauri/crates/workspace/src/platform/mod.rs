//! All that differs between Windows and the others. Both files of a module have the same items.

#[cfg_attr(unix, path = "access_unix.rs")]
#[cfg_attr(windows, path = "access_windows.rs")]
mod access;
#[cfg(target_os = "linux")]
mod lease;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod own;

pub(crate) use access::create_like;
pub(crate) use own::*;
