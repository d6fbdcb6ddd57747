//! What makes a question the same question: its title, text and choices, and its parent's.

use std::collections::HashMap;
use std::fmt::Write;

use super::{Document, Question};
use crate::text::{fingerprint, hex, pattern};

/// Gives each question its key. Questions with the same content get `~1/2`, `~2/2` after it, so
/// that each can be answered, and an answer given to a single one fits none of its later copies.
pub(crate) fn assign_keys(document: &mut Document) {
    let mut hashes = Vec::new();
    for question in document.sections.iter().flat_map(|s| &s.questions).chain(&document.slotless) {
        hash_family(question, 0, &mut hashes);
    }
    let mut sorted = hashes.clone();
    sorted.sort_unstable();
    let repeated = sorted.chunk_by(u64::eq).filter(|same| same.len() > 1);
    let mut copies: HashMap<_, _> = repeated.map(|same| (same[0], (0, same.len()))).collect();
    let mut hashes = hashes.into_iter();
    document.for_each_question(|question| {
        let hash = hashes.next().unwrap_or_default();
        question.key = hex(hash);
        if let Some((seen, total)) = copies.get_mut(&hash) {
            *seen += 1;
            let _ = write!(question.key, "~{seen}/{total}");
        }
    });
}

fn hash_family(question: &Question, parent: u64, hashes: &mut Vec<u64>) {
    let choices = question.choices.iter().map(|choice| fingerprint(&choice.text, 0));
    let title = fingerprint(&question.title, choices.fold(parent, u64::wrapping_add));
    let hash = fingerprint(&question.text, title);
    hashes.push(hash);
    for refinement in &question.refinements {
        hash_family(refinement, hash, hashes);
    }
}

/// The part of a key that copies of one question share.
pub(crate) fn content_of(key: &str) -> &str {
    key.split('~').next().unwrap_or(key)
}

/// The question ids that a text mentions, each once.
pub(crate) fn ids_in(text: &str) -> Vec<String> {
    let id = pattern!(r"(?-u:\b)(?:[A-Z]?Q[0-9]+(?:\.[0-9]+)*|R[0-9]+(?:\.[0-9]+)+[a-z]?)");
    let mut seen = std::collections::HashSet::new();
    id.find_iter(text).map(|id| id.as_str()).filter(|id| seen.insert(*id)).map(Into::into).collect()
}
