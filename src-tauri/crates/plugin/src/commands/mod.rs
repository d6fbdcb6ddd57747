//! The typed commands. `project` is a project's id, and `file` the path of one of its files.

/// Declares commands that are one call on a project. A `change` also returns the revision that
/// first shows it.
macro_rules! on_project {
    (@result with $type:ty) => { $type };
    (@result change $type:ty) => { crate::state::Changed<$type> };
    ($($(#[$doc:meta])* $how:ident $name:ident($($argument:ident: $type:ty),*) -> $result:ty
        = $call:expr;)*) => {$(
        $(#[$doc])*
        #[tauri::command]
        #[cfg_attr(feature = "specta", specta::specta)]
        pub(crate) async fn $name(
            clarify: crate::state::State<'_>, project: String, $($argument: $type),*
        ) -> Result<on_project!(@result $how $result), clarify_core::Error> {
            clarify.$how(project, $call).await
        }
    )*};
}

pub(crate) mod answers;
pub(crate) mod colleagues;
pub(crate) mod jobs;
pub(crate) mod places;
pub(crate) mod workflow;

/// Hands the list of commands to the macro that makes the invoke handler, or the TypeScript.
macro_rules! every_command {
    ($collect:ident) => {
        $collect![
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
            places::set_up,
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
            colleagues::hand_off,
            colleagues::save_handoff,
            colleagues::find_reply,
            colleagues::receive,
            workflow::dismiss,
            workflow::get_send_review,
            workflow::send,
            workflow::take_back,
            workflow::decline,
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
            skill_builder::find_skill,
            skill_builder::autofill_clarifications,
            skill_builder::autofill_refinements,
            skill_builder::get_disabled_steps,
            skill_builder::get_clarifications_content,
            skill_builder::get_decisions_content,
            skill_builder::save_clarifications_content,
            skill_builder::save_decisions_content,
            skill_builder::log_gate_decision,
        ]
    };
}
#[cfg(all(test, feature = "specta"))]
pub(crate) use every_command;

pub(crate) fn handler<R: tauri::Runtime>() -> impl Fn(tauri::ipc::Invoke<R>) -> bool {
    use tauri::generate_handler;

    use crate::skill_builder;
    every_command!(generate_handler)
}
