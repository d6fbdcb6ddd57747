//! Which choice a recommendation names, and its reason.

use super::letters::{Looseness, leading_letters};
use super::wording::{by_number, by_text, strip_choice};
use crate::model::{Choice, ChoiceId, Recommendation};
use crate::syntax::markdown::choice::{is_praised, praise_in};
use crate::text::pattern;

const SEPARATORS: [&str; 4] = [" — ", " - ", " -- ", ": "];

pub(crate) fn read_recommendation(text: &str, choices: &[Choice]) -> Option<Recommendation> {
    let (choice, reason) = named_choice(text, choices).unzip();
    (!text.is_empty()).then(|| Recommendation { choice, text: reason.unwrap_or(text).to_owned() })
}

/// The one choice that is `marked`, or whose own text recommends it. Or else the one whose letter
/// stands right beside a recommending word, as in "**B** is recommended".
pub(crate) fn recommended_within(
    texts: [&String; 3],
    choices: &[Choice],
    marked: &[ChoiceId],
) -> Option<ChoiceId> {
    let mut praised =
        choices.iter().filter(|each| marked.contains(&each.id) || is_praised(&each.text));
    if let (Some(only), None) = (praised.next(), praised.next()) {
        return Some(only.id.clone());
    }
    let texts = texts.into_iter().chain(choices.iter().map(|each| &each.text));
    let before = pattern!(
        r"(?-u:\b)([A-Z])(?:\) [^*]*\*\*)?[\s*)）]*(?:is |案?[をが]|안?[을를이가])?[\s*]*$"
    );
    let after = pattern!(
        r"^(?:[\s*(（:：]|(?i:option|choice|is) |案?は|안?[은는])+([A-Z])(?-u:\b)(?: ?[^a-z ]|$)"
    );
    let mut named = texts.flat_map(|text| text.lines()).filter_map(|line| {
        let word = praise_in(line)?;
        let found =
            before.captures(&line[..word.start]).or_else(|| after.captures(&line[word.end..]))?;
        choices.iter().find(|choice| choice.letter == found[1])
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

/// The rest of `A — for small ones, B — for large ones`, or of `A (if small) · B (if large)`.
fn goes_on_to_another(reason: &str) -> bool {
    let has_mark = memchr::memchr3(b'-', b'(', "—".as_bytes()[0], reason.as_bytes()).is_some();
    has_mark
        && pattern!(r"[,;] \(?[A-Za-z]\)? (?:—|--?) |^\([^()]*\) ?[,;·/] [A-Z] ?\(")
            .is_match(reason)
}
