use std::io;
use std::path::{Path, PathBuf};

use tauri::{AppHandle, Runtime, Url};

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

    /// Opens an http, https or mailto address, which the person has seen.
    fn open_link(&self, _app: &AppHandle<R>, _address: &Url) -> io::Result<()> {
        Err(io::Error::other("this app opens no links"))
    }
}

pub(crate) struct NoShell;

impl<R: Runtime> Shell<R> for NoShell {}

pub(crate) enum Pick<'a> {
    Folder,
    File,
    SavePath(&'a str),
}

/// A shell without its runtime's type, so that no command needs to be generic.
pub(crate) trait Dialogs: Send + Sync {
    fn pick(&self, what: Pick) -> Option<PathBuf>;
    fn write_samples(&self, folder: &Path) -> io::Result<PathBuf>;
    fn open_link(&self, address: &Url) -> io::Result<()>;
}

impl<R: Runtime> Dialogs for (Box<dyn Shell<R>>, AppHandle<R>) {
    fn pick(&self, what: Pick) -> Option<PathBuf> {
        let (shell, app) = self;
        match what {
            Pick::Folder => shell.pick_folder(app),
            Pick::File => shell.pick_file(app),
            Pick::SavePath(file_name) => shell.pick_save_path(app, file_name),
        }
    }

    fn write_samples(&self, folder: &Path) -> io::Result<PathBuf> {
        self.0.write_samples(folder)
    }

    fn open_link(&self, address: &Url) -> io::Result<()> {
        self.0.open_link(&self.1, address)
    }
}
