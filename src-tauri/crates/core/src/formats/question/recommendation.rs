//! Which choice a recommendation names, and its reason.

use super::letters::{Looseness, leading_letters};
use super::wording::{by_number, by_text, strip_choice};
use crate::model::{Choice, ChoiceId, Recommendation};
use crate::syntax::markdown::choice::praise_in;
use crate::text::pattern;

const SEPARATORS: [&str; 4] = [" — ", " - ", " -- ", ": "];

pub(crate) fn read_recommendation(text: &str, choices: &[Choice]) -> Option<Recommendation> {
    let (choice, reason) = named_choice(text, choices).unzip();
    (!text.is_empty()).then(|| Recommendation { choice, text: reason.unwrap_or(text).to_owned() })
}

/// The choice whose letter alone stands in a sentence that recommends, as in "I recommend **B**".
pub(crate) fn recommended_within<'a>(
    texts: impl Iterator<Item = &'a String>,
    choices: &[Choice],
) -> Option<ChoiceId> {
    let letter = pattern!(
        r"(?:\*\*|[(（]|(?i:option) )([A-Z])(?-u:\b)|(?-u:\b)([B-HJ-Z]|A(?:[^\x00-\x7f]| [^\x00-\x7f]))(?-u:\b|$)"
    );
    let sentences = texts
        .filter(|text| praise_in(text).is_some())
        .flat_map(|text| pattern!(r"[.?!] |[。？\n]").split(text));
    let found = sentences
        .filter(|sentence| praise_in(sentence).is_some())
        .flat_map(|each| letter.captures_iter(each));
    let mut named = found.filter_map(|found| {
        let letter = &found.get(1).or(found.get(2))?.as_str()[..1];
        choices.iter().find(|choice| choice.letter == letter)
    });
    named.next().filter(|first| named.all(|other| other == *first)).map(|only| only.id.clone())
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
    let named = by_number(text, choices).filter(|(picked, _)| picked.len() == 1);
    named
        .map(|(picked, reason)| (picked[0], reason))
        .or_else(|| by_text(text, choices, &SEPARATORS))
        .map(|(choice, reason)| (choice.id.clone(), reason))
}

/// The rest of `A — for small ones, B — for large ones`.
fn goes_on_to_another(reason: &str) -> bool {
    let has_dash = memchr::memchr2(b'-', "—".as_bytes()[0], reason.as_bytes()).is_some();
    has_dash && pattern!(r"[,;] \(?[A-Za-z]\)? (?:—|--?) ").is_match(reason)
}
