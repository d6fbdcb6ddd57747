//! The typed commands. `project` is a project's id, and `file` the path of one of its files.

/// Declares commands that are one call on a project. A `change` also returns the revision that
/// first shows it.
macro_rules! on_project {
    (@result change $type:ty) => { crate::state::Changed<$type> };
    (@result $how:ident $type:ty) => { $type };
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
pub(crate) mod remotes;
pub(crate) mod workflow;

include!("list.rs");
#[cfg(all(test, feature = "specta"))]
pub(crate) use every_command;

pub(crate) fn handler<R: tauri::Runtime>() -> impl Fn(tauri::ipc::Invoke<R>) -> bool {
    use crate::skill_builder;

    macro_rules! handler {
        ($($set:literal, $about:literal [$($module:ident::$name:ident,)*])*) => {
            tauri::generate_handler![$($($module::$name),*),*]
        };
    }
    every_command!(handler)
}
