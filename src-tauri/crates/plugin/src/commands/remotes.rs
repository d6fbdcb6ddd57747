//! The repositories that are watched with no checkout.

use clarify_core::Error;
use clarify_workspace::{Login, Remote};

use crate::state::State;

on_project! {
    /// Tries again to push a Send that waits.
    change push() -> () = |project| { project.push(); Ok(()) };
}

/// `text` has an address, a link or an invitation. The error `login` asks for a second call, with one.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn add_remote(
    clarify: State<'_>,
    text: String,
    login: Option<Login>,
) -> Result<Remote, Error> {
    clarify
        .run(move |clarify| {
            let remote = clarify.workspace.add_remote(&text, login)?;
            clarify.session.open_remotes().map(|()| remote)
        })
        .await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn remove_remote(clarify: State<'_>, address: String) -> Result<(), Error> {
    clarify
        .run(move |clarify| {
            clarify.workspace.remove_remote(&address).and_then(|()| clarify.session.open_remotes())
        })
        .await
}

/// Looks at all of them now.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn sync_remotes(clarify: State<'_>) -> Result<(), Error> {
    clarify
        .run(|clarify| {
            clarify.workspace.sync_remotes();
            clarify.session.open_remotes()
        })
        .await
}
