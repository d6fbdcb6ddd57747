//! Asking a colleague, and taking their reply in.

use std::path::PathBuf;

use clarify_core::Error;
use clarify_core::colleagues::{Receipt, Receiving};
use clarify_workspace::{HandedOff, HandingOff, Opened, write_new};

use crate::shell::Pick;
use crate::state::State;

on_project! {
    /// Call it with no `dry_run` when the message goes out, so that the reply's ids can be read.
    change hand_off(file: PathBuf, what: HandingOff) -> HandedOff = move |project| project.hand_off(&file, &what);
    change receive(file: PathBuf, reply: Receiving) -> Receipt = move |project| project.receive(&file, &reply);
}

/// Saves the page for a colleague where the person says, and returns the path. Null when they cancel.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn save_handoff(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    what: HandingOff,
) -> Result<Option<PathBuf>, Error> {
    clarify
        .run(move |clarify| {
            let words =
                what.to.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let name = words.fold("questions".to_owned(), |name, word| name + "-" + word) + ".html";
            let Some(path) = clarify.dialogs.pick(Pick::SavePath(&name)) else { return Ok(None) };
            let write = |page: &str| write_new(&path, page.as_bytes(), true);
            clarify
                .session
                .change(&project, |project| project.hand_off_page(&file, &what, write))?;
            Ok(Some(path))
        })
        .await
}

/// The project and file that this is the page's reply to. Null for a reply that was typed.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn find_reply(clarify: State<'_>, text: String) -> Result<Option<Opened>, Error> {
    clarify.run(move |clarify| clarify.session.find_reply(&text)).await
}
