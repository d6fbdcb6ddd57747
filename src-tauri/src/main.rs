//! The desktop app: a window, its dialogs, and the plugin.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod shell;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use file_rotate::{ContentLimit, FileRotate, compression::Compression, suffix::AppendCount};

/// The system's allocator takes a quarter of the time of reading, and more in large files.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Answer the questions that AI agents ask, quickly and without losing an answer.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A folder or a file. Without one, Clarify comes back to where you were
    path: Option<PathBuf>,
    /// Open a fresh copy of the sample projects
    #[arg(long, conflicts_with = "path")]
    sample: bool,
    /// A second root, whose <skill>/ folders hold answer-evaluation.json and user-context.md
    #[arg(long, value_name = "ROOT")]
    workspace_dir: Option<PathBuf>,
}

/// A page of text gains nothing from painting on the GPU, and where there is none, as in a virtual
/// machine, WebKitGTK compiles its shaders in software: 30 MB, and a slower start.
#[expect(unsafe_code, reason = "WebKitGTK takes this setting only from the environment")]
fn paint_on_the_cpu() {
    const SETTING: &str = "WEBKIT_SKIA_ENABLE_CPU_RENDERING";
    if cfg!(target_os = "linux") && std::env::var_os(SETTING).is_none() {
        // SAFETY: this runs first in `main`, before there is another thread.
        unsafe { std::env::set_var(SETTING, "1") };
    }
}

/// Keeps the last 2 MiB in the data folder. Without a log, the app works all the same.
fn start_log() -> Option<()> {
    let path = clarify_workspace::Workspace::from_environment().ok()?.log_path().ok()?;
    let (older, limit) = (AppendCount::new(1), ContentLimit::BytesSurpassed(1 << 20));
    let file = FileRotate::new(path, older, limit, Compression::None, None);
    tracing_subscriber::fmt().with_writer(std::sync::Mutex::new(file)).try_init().ok()
}

fn main() -> ExitCode {
    paint_on_the_cpu();
    let arguments = Arguments::parse();
    // Tauri would panic. `make run` knows this exit code.
    #[cfg(target_os = "linux")]
    if gtk::init().is_err() {
        eprintln!(
            "Clarify has no display to open its window on; the `clarify` command needs none."
        );
        return ExitCode::from(3);
    }
    start_log();
    let mut clarify = tauri_plugin_clarify::Builder::new()
        .shell(shell::Desktop)
        .hold_until_sent()
        .remember_places()
        .open_drops()
        .send_patches();
    if let Some(path) = arguments.path {
        clarify = clarify.open(path);
    }
    if arguments.sample {
        clarify = clarify.open_sample();
    }
    if let Some(root) = arguments.workspace_dir {
        clarify = clarify.workspace_dir(root);
    }
    let app = tauri::Builder::default().plugin(tauri_plugin_dialog::init()).plugin(clarify.build());
    match app.run(tauri::generate_context!()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Clarify could not start: {error}");
            ExitCode::FAILURE
        }
    }
}
