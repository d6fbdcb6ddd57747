//! Opening and reading projects, and the settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clarify_core::check::Guards;
use clarify_core::{Document, Error};
use clarify_workspace::{
    Agent, Archived, CodingAgent, Found, Inbox, Opened, Position, Project, ProjectView, SetUp,
    Settings, Setup, Sharing,
};
use serde::Serialize;

use crate::shell::Pick;
use crate::state::State;

on_project! {
    with get_document(file: PathBuf) -> Document = move |project| project.document(&file);
    /// A picture within the project that `file` shows, as a `data:` address.
    with get_image(file: PathBuf, source: String) -> String = move |project| project.image(&file, &source);
    /// Puts these files away, or brings them back. Null is the whole project.
    change archive(files: Option<Vec<PathBuf>>, is_archived: bool) -> Archived = move |project| project.archive(files.as_deref(), is_archived);
    /// Ends the project's unread mark.
    change mark_viewed() -> () = |project| { project.mark_viewed(); Ok(()) };
    with get_guards() -> Guards = |project| Ok(project.view().check.guards);
}

/// All that a window needs for its first screen.
#[derive(Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub(crate) struct Start {
    inbox: Inbox,
    /// Why the path given at the start could not be opened.
    problem: Option<Error>,
    position: Option<Position>,
    /// The project at that position.
    project: Option<Arc<ProjectView>>,
    recent: Vec<String>,
    /// Null once the person has said which name they want.
    guessed_name: Option<String>,
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn get_start(clarify: State<'_>) -> Result<Start, Error> {
    clarify
        .run(|clarify| {
            let (started, settings) =
                (clarify.started().clone(), clarify.remembered().unwrap_or_default());
            let position = match started.opened {
                Some(Opened { project, file, .. }) => project.map(|project| {
                    let is_same = |last: &Position| {
                        last.project == project && (file.is_none() || last.file == file)
                    };
                    settings.position.filter(is_same).unwrap_or(Position {
                        project,
                        file,
                        question: None,
                    })
                }),
                None => settings.position,
            };
            let project = position
                .as_ref()
                .and_then(|position| clarify.session.follow(&position.project).ok());
            Ok(Start {
                inbox: clarify.session.inbox(),
                problem: started.problem,
                position: position.filter(|_| project.is_some()),
                project,
                recent: settings.recent,
                guessed_name: clarify.workspace.guessed_name(),
            })
        })
        .await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn get_inbox(clarify: State<'_>) -> Result<Inbox, Error> {
    clarify.run(|clarify| Ok(clarify.session.inbox())).await
}

/// The questions, answers and decisions of all open projects that have all of these words.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn search(clarify: State<'_>, words: String) -> Result<Found, Error> {
    clarify.run(move |clarify| Ok(clarify.session.search(&words))).await
}

/// Has the shell open an http, https or mailto address. Any other is refused.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn open_link(clarify: State<'_>, address: String) -> Result<(), Error> {
    let url = tauri::Url::parse(&address)
        .ok()
        .filter(|url| ["http", "https", "mailto"].contains(&url.scheme()));
    let url = url.ok_or_else(|| Error::Refused("only web and mail addresses are opened".into()))?;
    clarify
        .run(move |clarify| {
            clarify.dialogs.open_link(&url).map_err(|error| Error::Refused(error.to_string()))
        })
        .await
}

/// A project's documents and check. From here on, `projectChanged` tells of each change to it.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn get_project(
    clarify: State<'_>,
    project: String,
) -> Result<Arc<ProjectView>, Error> {
    clarify
        .run(move |clarify| {
            loop {
                // What a rerun deletes meanwhile would look lost.
                let reruns = clarify.reruns.count();
                clarify.finish_reruns();
                let view = clarify.session.follow(&project);
                if clarify.reruns.count() == reruns {
                    break view;
                }
            }
        })
        .await
}

/// Opens a recent path again, or one within what is open. Any other needs a dialog.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn open(clarify: State<'_>, path: String) -> Result<Opened, Error> {
    clarify
        .run(move |clarify| {
            let is_recent =
                clarify.remembered().is_some_and(|settings| settings.recent.contains(&path));
            if !is_recent && !clarify.session.reaches(Path::new(&path)) {
                return Err(Error::OutOfScope(
                    "this is not within a folder that was opened".into(),
                )
                .in_file(path));
            }
            clarify.open(Path::new(&path))
        })
        .await
}

/// Null when the person cancels.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn pick_folder(clarify: State<'_>) -> Result<Option<Opened>, Error> {
    clarify.run(|clarify| clarify.open_picked(Pick::Folder)).await
}

/// Null when the person cancels.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn pick_file(clarify: State<'_>) -> Result<Option<Opened>, Error> {
    clarify.run(|clarify| clarify.open_picked(Pick::File)).await
}

/// Opens a fresh copy of the samples.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn open_sample(clarify: State<'_>) -> Result<Opened, Error> {
    clarify.run(|clarify| clarify.open_sample()).await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn close(clarify: State<'_>, root: PathBuf) -> Result<(), Error> {
    clarify
        .run(move |clarify| {
            clarify.session.close(&root);
            clarify.remember(|_| {});
            Ok(())
        })
        .await
}

/// Where to come back to at the next start. Null is the inbox.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn set_position(
    clarify: State<'_>,
    position: Option<Position>,
) -> Result<(), Error> {
    clarify
        .run(move |clarify| {
            clarify.remember(|settings| settings.position.clone_from(&position));
            Ok(())
        })
        .await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn get_settings(clarify: State<'_>) -> Result<Settings, Error> {
    clarify.run(|clarify| clarify.workspace.settings()).await
}

/// Sets the program that `runRound` starts.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn set_agent(
    clarify: State<'_>,
    command: String,
    timeout_seconds: u32,
) -> Result<Settings, Error> {
    let command = command.trim().to_owned();
    if !command.is_empty() {
        Agent::new(&command, std::time::Duration::ZERO)?;
    }
    let change = move |settings: &mut Settings| {
        (settings.agent_command, settings.agent_timeout_seconds) =
            (command.clone(), timeout_seconds.max(1))
    };
    clarify.run(|clarify| clarify.workspace.change_settings(change)).await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn set_name(clarify: State<'_>, name: String) -> Result<Settings, Error> {
    let change = move |settings: &mut Settings| settings.name = name.trim().to_owned();
    clarify.run(|clarify| clarify.workspace.change_settings(change)).await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn set_notifications(clarify: State<'_>, are_on: bool) -> Result<Settings, Error> {
    clarify
        .run(move |clarify| {
            clarify.workspace.change_settings(|settings| settings.notifications = are_on)
        })
        .await
}

/// Configures an agent to ask through Clarify, in a folder that the person picks. Null when they cancel.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn set_up(
    clarify: State<'_>,
    agent: CodingAgent,
    removes: bool,
) -> Result<Option<SetUp>, Error> {
    clarify
        .run(move |clarify| {
            let (dir, how) =
                (clarify.dialogs.pick(Pick::Folder), Setup { removes, ..Setup::default() });
            dir.map(|dir| clarify.workspace.set_up(agent, &dir, how)).transpose()
        })
        .await
}

/// Gives the project's repository its `.clarify/`. A dry run only says what others could then read.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn share(
    clarify: State<'_>,
    project: String,
    is_dry_run: bool,
) -> Result<Sharing, Error> {
    let workspace = clarify.workspace.clone();
    let share = move |project: &Project| {
        let asked_in = project.view().files.asker().map(|asker| PathBuf::from(&asker.project));
        workspace.share(asked_in.as_deref().unwrap_or(project.dir()), is_dry_run)
    };
    clarify.change(project, share).await.map(|changed| changed.result)
}
