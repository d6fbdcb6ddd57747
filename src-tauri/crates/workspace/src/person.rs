//! The name that the person's operations are recorded under.

use std::path::Path;
use std::sync::LazyLock;

use crate::documents::files;
use crate::git::Git;

/// `CLARIFY_USER`, else the setting, else their name for git, else their login.
pub(crate) fn name(settings: &Path) -> Option<String> {
    static USUAL: LazyLock<Option<String>> = LazyLock::new(|| {
        let for_git = Git::within(Path::new(".")).lines(&["config", "user.name"]);
        let for_git = for_git.ok().and_then(|lines| filled(lines.first()?));
        for_git.or_else(|| ["USER", "USERNAME", "LOGNAME"].into_iter().find_map(variable))
    });
    chosen_name(settings).or_else(|| USUAL.clone())
}

/// The name that the person has given, where it need not be guessed.
pub(crate) fn chosen_name(settings: &Path) -> Option<String> {
    let setting = || {
        let settings: serde_json::Value =
            serde_json::from_slice(&files::read(settings).ok()?).ok()?;
        filled(settings["name"].as_str()?)
    };
    variable("CLARIFY_USER").or_else(setting)
}

fn variable(name: &str) -> Option<String> {
    filled(&std::env::var(name).ok()?)
}

fn filled(name: &str) -> Option<String> {
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
