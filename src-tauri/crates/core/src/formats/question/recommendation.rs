//! Which choice a recommendation names, and its reason.

use super::letters::{Looseness, leading_letters};
use super::wording::{by_text, strip_choice};
use crate::model::{Choice, ChoiceId, Recommendation};
use crate::text::pattern;

const SEPARATORS: [&str; 4] = [" — ", " - ", " -- ", ": "];

pub(crate) fn read_recommendation(text: &str, choices: &[Choice]) -> Option<Recommendation> {
    let (choice, reason) = named_choice(text, choices).unzip();
    (!text.is_empty()).then(|| Recommendation { choice, text: reason.unwrap_or(text).to_owned() })
}

fn named_choice<'a>(text: &'a str, choices: &[Choice]) -> Option<(ChoiceId, &'a str)> {
    let lead_in = pattern!(r"^(?i-u:(?:i|we) (?:would )?(?:recommend|suggest)|go with) ");
    let text = &text[lead_in.shortest_match(text).unwrap_or_default()..];
    let lettered = leading_letters(text, Looseness::Words).filter(|(letters, reason)| {
        !choices.is_empty() && letters.len() == 1 && !goes_on_to_another(reason)
    });
    if let Some((letter, reason)) = lettered {
        match choices.iter().find(|choice| choice.letter == letter) {
            Some(choice) => {
                let own_words = strip_choice(reason, &choice.text, &SEPARATORS);
                return Some((choice.id.clone(), own_words.unwrap_or(reason)));
            }
            None if by_text(text, choices, &[]).is_none() => return Some((letter, reason)),
            None => {}
        }
    }
    by_text(text, choices, &SEPARATORS).map(|(choice, reason)| (choice.id.clone(), reason))
}

/// The rest of `A — for small ones, B — for large ones`.
fn goes_on_to_another(reason: &str) -> bool {
    let has_dash = memchr::memchr2(b'-', "—".as_bytes()[0], reason.as_bytes()).is_some();
    has_dash && pattern!(r"[,;] \(?[A-Za-z]\)? (?:—|--?) ").is_match(reason)
}
