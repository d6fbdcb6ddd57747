//! The desktop app: a window, its dialogs, and the plugin.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod arguments;
mod attention;
mod launch;
mod shell;

use std::process::ExitCode;

use arguments::Arguments;
use attention::Signal;
use clap::Parser;
use clarify_workspace::{Inbox, Workspace};
use file_rotate::{ContentLimit, FileRotate, compression::Compression, suffix::AppendCount};
use tauri::{Manager, WindowEvent};

/// The system's allocator takes a quarter of the time of reading, and more in large files.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A page of text gains little from the GPU, and where there is none, as in a virtual machine,
/// WebKitGTK imitates one: 70 MB, a slower start, and twice the time for each key.
#[expect(unsafe_code, reason = "WebKitGTK takes this setting only from the environment")]
fn paint_on_the_cpu() {
    const SETTING: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if cfg!(target_os = "linux") && std::env::var_os(SETTING).is_none() {
        // SAFETY: this runs first in `main`, before there is another thread.
        unsafe { std::env::set_var(SETTING, "1") };
    }
}

/// Keeps the last 2 MiB in the data folder. Without a log, the app works all the same.
fn start_log(workspace: &Workspace) -> Option<()> {
    let path = workspace.log_path().ok()?;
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
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Clarify could not start: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    let workspace = Workspace::from_environment()?;
    start_log(&workspace);
    workspace.announce_window();
    let (signal, signals) = std::sync::mpsc::channel();
    let for_inbox = signal.clone();
    let mut context = tauri::generate_context!();
    if arguments.background {
        context.config_mut().app.windows.iter_mut().for_each(|window| window.focus = false);
        let _ = workspace.change_settings(|settings| settings.position = None);
    }
    let tell = move |inbox: &Inbox| drop(for_inbox.send(Signal::Inbox(inbox.into())));
    let app = tauri::Builder::default();
    // Or a window that an agent starts would take what the person is typing elsewhere.
    #[cfg(target_os = "macos")]
    let app = app.activate_ignoring_other_apps(!arguments.background);
    let app = app
        .plugin(launch::single_instance(workspace.data_dir(), &mut context))
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(arguments.into_plugin().on_inbox(tell).build())
        .on_window_event(move |_, event| {
            if let WindowEvent::Focused(true) = event {
                let _ = signal.send(Signal::CameToFront);
            }
        })
        .setup(move |app| {
            let window = app.get_webview_window("main").ok_or("it has no window")?;
            std::thread::spawn(move || attention::keep(&window, &workspace, &signals));
            Ok(())
        });
    app.build(context)?.run(launch::open_from_the_dock);
    Ok(())
}
