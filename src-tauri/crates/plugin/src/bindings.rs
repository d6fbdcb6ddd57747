//! Every command and event, for the invoke handler and for the generated TypeScript alike.

use std::collections::BTreeMap;

use clarify_core::NonAnswer;
use tauri::Runtime;
use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};

use crate::commands::{answers, jobs, places, workflow};
use crate::events::{InboxChanged, PathOpened, ProjectChanged, ProjectPatched, RoundProgressed};
use crate::skill_builder;

pub(crate) const PLUGIN: &str = "clarify";

pub(crate) fn api<R: Runtime>() -> Builder<R> {
    Builder::new()
        .plugin_name(PLUGIN)
        .error_handling(ErrorHandlingMode::Result)
        .disable_serde_phases()
        .constant("ID_PATTERN", clarify_core::ID_PATTERN)
        .constant("NON_ANSWERS", BTreeMap::from(NonAnswer::ALL.map(|said| (said, said.words()))))
        .events(collect_events![
            InboxChanged,
            ProjectChanged,
            ProjectPatched,
            RoundProgressed,
            PathOpened
        ])
        .commands(collect_commands![
            places::get_start,
            places::get_inbox,
            places::get_project,
            places::get_document,
            places::get_guards,
            answers::get_history,
            answers::get_ask_message,
            places::get_settings,
            places::open,
            places::pick_folder,
            places::pick_file,
            places::open_sample,
            places::close,
            places::set_position,
            places::set_agent,
            places::set_name,
            places::set_notifications,
            places::search,
            places::get_image,
            places::open_link,
            places::archive,
            places::mark_viewed,
            answers::answer,
            answers::keep_draft,
            answers::autofill,
            answers::undo,
            answers::redo,
            answers::undo_last,
            answers::restore,
            answers::wait_on,
            answers::mark_seen,
            answers::add_answer_lines,
            workflow::dismiss,
            workflow::get_send_review,
            workflow::send,
            workflow::take_back,
            workflow::uphold,
            workflow::reopen_decision,
            jobs::run_round,
            jobs::evaluate,
            jobs::write_decisions,
            jobs::cancel_round,
            jobs::explain,
            jobs::cancel_explanation,
            jobs::get_presets,
            jobs::test_agent,
            workflow::settle_decision,
            workflow::keep_settlement_draft,
            workflow::confirm_decisions,
            workflow::draft_decisions,
            workflow::export_decisions,
            workflow::save_export,
            workflow::analyze_plan,
            workflow::validate_plan,
            workflow::generate_mission,
            workflow::log,
            skill_builder::autofill_clarifications,
            skill_builder::autofill_refinements,
            skill_builder::get_disabled_steps,
            skill_builder::get_clarifications_content,
            skill_builder::get_decisions_content,
            skill_builder::save_clarifications_content,
            skill_builder::save_decisions_content,
            skill_builder::log_gate_decision,
        ])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;
    use std::path::Path;

    fn generated() -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("index.ts");
        super::api::<tauri::Wry>().export(specta_typescript::Typescript::default(), &path).unwrap();
        fs::read_to_string(path).unwrap() + include_str!("compat.ts")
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
    fn the_commands_and_the_permissions_agree() {
        let commands = quoted(&generated(), "plugin:clarify|");
        assert!(commands.contains("answer"));
        assert_eq!(quoted(include_str!("../permissions/sets.toml"), "\"allow-"), commands);
    }
}
