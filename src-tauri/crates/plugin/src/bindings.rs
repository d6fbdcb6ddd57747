//! Generates `ui/bindings/index.ts`, and holds it to the commands and events.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use clarify_core::NonAnswer;
use clarify_core::check::Group;
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};

use crate::commands::{answers, colleagues, every_command, jobs, places, remotes, workflow};
use crate::events::{
    Event, InboxChanged, InboxPatched, PathOpened, ProjectChanged, ProjectPatched, RoundProgressed,
};
use crate::{PLUGIN, skill_builder};

macro_rules! commands {
    ($($set:literal, $about:literal [$($module:ident::$name:ident,)*])*) => {
        collect_commands![$($($module::$name),*),*]
    };
}

fn api() -> Builder<tauri::Wry> {
    Builder::new()
        .plugin_name(PLUGIN)
        .error_handling(ErrorHandlingMode::Result)
        .disable_serde_phases()
        .constant("ID_PATTERN", clarify_core::ID_PATTERN)
        .constant("GROUP_TITLES", Group::ALL.map(|group| (group, group.title())))
        .constant("NON_ANSWERS", BTreeMap::from(NonAnswer::ALL.map(|said| (said, said.words()))))
        .events(collect_events![
            InboxChanged,
            InboxPatched,
            ProjectChanged,
            ProjectPatched,
            RoundProgressed,
            PathOpened
        ])
        .commands(every_command!(commands))
}

fn generated() -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("index.ts");
    api().export(specta_typescript::Typescript::default(), &path).unwrap();
    fs::read_to_string(path).unwrap()
}

/// What stands between each `before` and the next quote.
fn quoted(text: &str, before: &str) -> BTreeSet<String> {
    text.split(before)
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().replace('-', "_"))
        .collect()
}

#[test]
fn the_committed_bindings_are_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../ui/bindings/index.ts");
    let is_current = fs::read_to_string(&path).is_ok_and(|committed| committed == generated());
    if !is_current && std::env::var_os("UPDATE_BINDINGS").is_some() {
        return fs::write(path, generated()).unwrap();
    }
    assert!(is_current, "ui/bindings/index.ts is stale; run `make bindings`");
}

#[test]
fn events_are_sent_under_the_names_that_are_listened_to() {
    let sent = [
        InboxChanged::NAME,
        InboxPatched::NAME,
        ProjectChanged::NAME,
        ProjectPatched::NAME,
        RoundProgressed::NAME,
        PathOpened::NAME,
    ];
    assert_eq!(
        quoted(&generated(), "plugin:clarify:"),
        sent.map(|name| name.replace('-', "_")).into()
    );
}
