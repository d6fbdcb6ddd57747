//! The desktop app as other programs see it. It keeps a file locked for as long as it runs.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clarify_core::{Error, Result};

use super::Workspace;
use crate::documents::files::{io_error, open_lock};
use crate::platform::{self, DISPLAY_VARIABLES};
use crate::programs;

const LONGEST_START: Duration = Duration::from_secs(10);

impl Workspace {
    fn window_lock(&self) -> io::Result<File> {
        open_lock(&self.data_dir.join("window.lock"))
    }

    /// Tells other programs that the window is open, from now until this one ends.
    pub fn announce_window(&self) {
        let lock = self.window_lock();
        // It blocks where the launcher has handed the lock over, which serves as well.
        std::thread::spawn(move || {
            lock.and_then(|file| file.lock().map(|()| std::mem::forget(file)))
        });
    }

    pub fn is_window_open(&self) -> bool {
        self.window_lock().is_ok_and(|file| file.try_lock_shared().is_err())
    }

    fn app() -> Result<PathBuf> {
        if !programs::has_display() {
            return Err(Error::Refused("there is no display".into()));
        }
        programs::own("clarify-desktop")
            .ok_or_else(|| Error::NotFound("the desktop app is not installed".into()))
    }

    /// Fails where no window is open, and none can be started.
    pub fn require_window(&self) -> Result<()> {
        if self.is_window_open() { Ok(()) } else { Self::app().map(drop) }
    }

    /// Starts the app on this file, unless it is running. It leaves the keyboard where it is.
    pub fn start_window(&self, file: &Path) -> Result<()> {
        let lock = self
            .window_lock()
            .map_err(|error| io_error(&error).in_file(self.data_dir.display()))?;
        if lock.try_lock().is_err() {
            return Ok(());
        }
        let mut command = Command::new(Self::app()?);
        // As its input the lock stays held, so that twenty agents at once start one window.
        command
            .arg("--background")
            .arg(file)
            .stdin(lock)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command.current_dir(&self.data_dir);
        if std::env::var_os("CLARIFY_DATA_DIR").is_some() {
            command.env("CLARIFY_DATA_DIR", &self.data_dir);
        }
        // An agent that is told to pass a variable on makes an empty one of any that it lacks.
        for name in DISPLAY_VARIABLES.iter().filter(|name| !programs::is_set(name)) {
            command.env_remove(name);
        }
        let mut app = platform::detach(command)
            .map_err(|error| io_error(&error).in_file("clarify-desktop"))?;
        let (running, start) = (std::thread::spawn(move || drop(app.wait())), Instant::now());
        // Where a lock does not pass to another process, the app has yet to take it.
        while !self.is_window_open() && !running.is_finished() && start.elapsed() < LONGEST_START {
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }
}
