//! What makes a question the same question: its title, text and choices, and its parent's.
//! Journals store these names, so they must never change.

use std::collections::HashMap;
use std::fmt::Write;

use super::{Document, Question};
use crate::text::{fingerprint, hex};

/// Gives each question its key. Copies of one question get their place after it, and their position
/// where that is the same too. So each can be answered, none takes the answer of another when
/// sections move, and an answer given to a single question fits none of its later copies.
pub(crate) fn assign_keys(document: &mut Document) {
    let mut identities = Vec::new();
    let sections = document.sections.iter().map(|s| (fingerprint(&s.title, 0), &s.questions));
    for (section, questions) in sections.chain([(0, &document.slotless)]) {
        for question in questions {
            identify_family(question, 0, question.place.unwrap_or(section), &mut identities);
        }
    }
    let mut sorted = identities.clone();
    sorted.sort_unstable();
    let repeated = sorted.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1);
    let mut copies: HashMap<Identity, (usize, usize)> = repeated
        .flat_map(|same| same.chunk_by(Identity::eq))
        .map(|same| (same[0], (0, same.len())))
        .collect();

    let mut identities = identities.into_iter();
    document.for_each_question(|question| {
        let identity @ (content, place) = identities.next().unwrap_or_default();
        question.key = hex(content);
        if let Some((seen, total)) = copies.get_mut(&identity) {
            *seen += 1;
            let _ = write!(question.key, "~{}~{seen}/{total}", hex(place));
        }
    });
}

/// The fingerprints of a question's content, and of where it stands.
type Identity = (u64, u64);

/// `within` stands for its parent and its subject.
pub(crate) fn hash_of<'a>(
    title: &str,
    text: &str,
    choices: impl Iterator<Item = &'a str>,
    within: u64,
    hash: fn(&str, u64) -> u64,
) -> u64 {
    hash(text, hash(title, choices.map(|choice| hash(choice, 0)).fold(within, u64::wrapping_add)))
}

fn identify_family(question: &Question, parent: u64, place: u64, found: &mut Vec<Identity>) {
    let choices = question.choices.iter().map(|choice| choice.text.as_str());
    let hash =
        hash_of(&question.title, &question.text, choices, parent ^ question.subject, fingerprint);
    found.push((hash, place));
    for refinement in &question.refinements {
        identify_family(refinement, hash, place, found);
    }
}

/// Gives each decision its key and its subject. A later round's are new, even in the same words.
pub(crate) fn name_decisions(document: &mut Document) {
    let round = fingerprint(&document.round(), 0);
    let mut copies: HashMap<[u64; 2], u64> = HashMap::new();
    for decision in &mut document.decisions {
        let parts = [&decision.id, &decision.title, &decision.decision, &decision.implication];
        let parts = parts.into_iter().chain(decision.answers.iter().map(|answer| &answer.text));
        decision.key = hex(parts.fold(round, |seed, part| fingerprint(part, seed)));

        let question = Some(&decision.original_question).filter(|text| !text.is_empty());
        let halves = [&decision.title, question.unwrap_or(&decision.title)]
            .map(|text| fingerprint(text, round));
        let earlier = copies.entry(halves).or_default();
        decision.subject = halves.map(|half| hex(half.wrapping_add(*earlier))).join("-");
        *earlier += 1;
    }
}

/// Whether two subjects have the same title or the same question.
pub(crate) fn share_a_half(left: &str, right: &str) -> bool {
    left.split('-').zip(right.split('-')).any(|(left, right)| left == right)
}

/// The part of a key that copies of one question share.
pub(crate) fn content_of(key: &str) -> &str {
    key.split('~').next().unwrap_or(key)
}
