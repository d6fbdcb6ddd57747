//! AI-DLC's approvals, whose answers its own tools compare exactly.

use crate::model::Choice;
use crate::text::pattern;

/// The exact words that a choice's text starts with, if it is one of an approval's.
pub(crate) fn gate_words(text: &str) -> Option<&str> {
    // Only for speed.
    if !text.starts_with(|c| "AaRrLlCc*_`\"“'".contains(c)) {
        return None;
    }
    let words = pattern!(concat!(
        r#"^[*_`"“']*((?i-u:approve plan|request changes|looks correct|accept assumptions|convert to follow-up questions))"#,
        r#"[*_`"”'.]*\s*(?:$|[:：(（—–]|-+\s)"#,
    ));
    Some(words.is_match(text).then(|| words.captures(text))??.get(1)?.as_str())
}

pub(crate) fn is_approval(choice: &Choice) -> bool {
    gate_words(&choice.text).is_some()
}

/// The line that answers an approval with this choice.
pub(super) fn exact_answer(choice: &Choice) -> Option<String> {
    let words = gate_words(&choice.text)?;
    let needs_letter = pattern!("^(?i-u:accept|convert)").is_match(words);
    Some(if needs_letter { format!("{}. {words}", choice.letter) } else { words.to_owned() })
}

/// `[Approval Fingerprint]: sha256:…`, `[Answer Source]: …` and their kin.
pub(crate) fn is_digest(content: &str) -> bool {
    content.starts_with(['[', '\\'])
        && pattern!(r"^\\?\[(?i-u:[a-z ]*(?:fingerprint|source|digest|sha256|hash| id)|answered (?:by|at))\\?\]:").is_match(content)
}
