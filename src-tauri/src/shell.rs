//! The native dialogs and the samples. Dialogs are opened from Rust, so that the page cannot name
//! a path of its own.

use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use tauri::{AppHandle, Manager, Runtime, Url};
use tauri_plugin_clarify::Shell;
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures/projects");

pub struct Desktop;

/// Starts at home: in GTK's "Recent" view, a path that is typed in cannot be opened.
fn dialog<R: Runtime>(app: &AppHandle<R>, title: &str) -> FileDialogBuilder<R> {
    let dialog = app.dialog().file().set_title(title);
    match app.path().home_dir() {
        Ok(home) if cfg!(target_os = "linux") => dialog.set_directory(home),
        _ => dialog,
    }
}

impl<R: Runtime> Shell<R> for Desktop {
    fn pick_folder(&self, app: &AppHandle<R>) -> Option<PathBuf> {
        dialog(app, "Open a folder").blocking_pick_folder()?.into_path().ok()
    }

    fn pick_file(&self, app: &AppHandle<R>) -> Option<PathBuf> {
        let dialog = dialog(app, "Open a file");
        dialog
            .add_filter("Questions and decisions", &["md", "json"])
            .blocking_pick_file()?
            .into_path()
            .ok()
    }

    fn pick_save_path(&self, app: &AppHandle<R>, file_name: &str) -> Option<PathBuf> {
        let dialog = dialog(app, "Save as");
        dialog.set_file_name(file_name).blocking_save_file()?.into_path().ok()
    }

    fn open_link(&self, _app: &AppHandle<R>, address: &Url) -> io::Result<()> {
        tauri_plugin_opener::open_url(address, None::<&str>).map_err(io::Error::other)
    }

    fn write_samples(&self, folder: &Path) -> io::Result<PathBuf> {
        std::fs::create_dir_all(folder)?;
        SAMPLES.extract(folder).map(|()| folder.join("subscription-billing"))
    }
}
