//! The ids that files give their questions and decisions.

use std::collections::HashSet;

use crate::text::pattern;

/// The id of a question or a decision, as a pattern that JavaScript reads too.
pub const ID_PATTERN: &str = r"(?:[A-Z]?Q|D)[0-9]+(?:\.[0-9]+)*|R[0-9]+(?:\.[0-9]+)+[a-z]?";

/// The ids of questions and decisions in a text.
pub(crate) fn mentions(text: &str) -> impl Iterator<Item = &str> {
    pattern!(&format!(r"(?-u:\b)(?:{ID_PATTERN})")).find_iter(text).map(|id| id.as_str())
}

/// The question ids that a text mentions, each once.
pub(crate) fn ids_in(text: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    mentions(text)
        .filter(|id| id.contains(['Q', 'R']) && seen.insert(*id))
        .map(Into::into)
        .collect()
}

/// `12` for `Q12` and `DQ12`; `12.1a` for `R12.1a`.
pub(crate) fn number_of(id: &str) -> &str {
    id.trim_start_matches(|c: char| !c.is_ascii_digit())
}

/// By its id alone, since one whose parent is missing stands among the questions.
pub(crate) fn is_refinement(id: &str) -> bool {
    id.starts_with('R')
}

/// The number of the parent that a refinement's id names, and whether that is a refinement too.
pub(crate) fn parent_of(id: &str) -> Option<(&str, bool)> {
    let number = id.strip_prefix('R')?;
    match number.trim_end_matches(|c: char| c.is_ascii_lowercase()) {
        stem if stem.len() < number.len() => Some((stem, true)),
        _ => number.rsplit_once('.').map(|(parent, _)| (parent, false)),
    }
}
