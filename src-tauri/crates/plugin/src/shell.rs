use std::io;
use std::path::{Path, PathBuf};

use tauri::{AppHandle, Runtime};

/// What only the app around the plugin can do. Each method runs off the main thread and may block.
/// Leave one out, and its command acts as if the person had cancelled.
pub trait Shell<R: Runtime>: Send + Sync + 'static {
    fn pick_folder(&self, _app: &AppHandle<R>) -> Option<PathBuf> {
        None
    }

    fn pick_file(&self, _app: &AppHandle<R>) -> Option<PathBuf> {
        None
    }

    /// Asks where to save a file, and whether to replace one that is there.
    fn pick_save_path(&self, _app: &AppHandle<R>, _file_name: &str) -> Option<PathBuf> {
        None
    }

    /// Fills a new folder with sample projects, and returns the one to start with.
    fn write_samples(&self, _folder: &Path) -> io::Result<PathBuf> {
        Err(io::Error::other("this app has no samples"))
    }
}

pub(crate) struct NoShell;

impl<R: Runtime> Shell<R> for NoShell {}

/// A shell without its runtime's type, so that no command needs to be generic.
pub(crate) trait Dialogs: Send + Sync {
    fn pick_folder(&self) -> Option<PathBuf>;
    fn pick_file(&self) -> Option<PathBuf>;
    fn pick_save_path(&self, file_name: &str) -> Option<PathBuf>;
    fn write_samples(&self, folder: &Path) -> io::Result<PathBuf>;
}

pub(crate) struct BoundShell<R: Runtime> {
    pub shell: Box<dyn Shell<R>>,
    pub app: AppHandle<R>,
}

impl<R: Runtime> Dialogs for BoundShell<R> {
    fn pick_folder(&self) -> Option<PathBuf> {
        self.shell.pick_folder(&self.app)
    }

    fn pick_file(&self) -> Option<PathBuf> {
        self.shell.pick_file(&self.app)
    }

    fn pick_save_path(&self, file_name: &str) -> Option<PathBuf> {
        self.shell.pick_save_path(&self.app, file_name)
    }

    fn write_samples(&self, folder: &Path) -> io::Result<PathBuf> {
        self.shell.write_samples(folder)
    }
}
