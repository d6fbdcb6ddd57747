//! Blockers as a shell's user can clear them.

use clarify_core::check::{Check, ProjectFiles};

/// The check, with each blocker's remedy added to its message.
pub fn check(files: &ProjectFiles, strict: bool, sent: bool) -> Check {
    let mut check = if sent { files.check_sent(strict) } else { files.check(strict) };
    for blocker in &mut check.blockers {
        let mut all = files.questions.iter().chain(&files.decisions);
        let name = all
            .find(|file| blocker.file.as_ref() == Some(&file.path))
            .map_or("", |file| &file.name);
        blocker.message +=
            &format!(" {}", blocker.problem.row().words.advice.replace("FILE", &shell_word(name)));
    }
    check
}

/// A file's name, safe to paste into a shell.
pub fn shell_word(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
