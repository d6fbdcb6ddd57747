//! What the words after an id say.

use super::lines::is_pleasantry;
use crate::formats::question::letters::{Looseness, leading_letters};
use crate::journal::Handed;
use crate::model::AnswerContent;
use crate::syntax::markdown::names_other;
use crate::text::{pattern, same_words, strip_words};
use crate::workflows::colleagues::reply::Said;

/// Or why that cannot be told.
pub(super) fn meaning(words: &str, asked: &Handed) -> Result<Said, &'static str> {
    let words = words.trim();
    let bare = words.trim_end_matches(['.', '!', ' ']);
    let answer =
        |choices, text: &str| Ok(Said::Answer(AnswerContent { choices, text: text.into() }));
    let passes = pattern!(
        r"(?i)^(?:sorry,? )?(?:not (?:mine|me|for me|sure|my \w+)|no idea|(?:i )?(?:don['’]?t|do not) know|idk|dunno|tbd|(?:pass|skip)\W*$|(?:please )?(?:ask|check with) )"
    );
    if !words.contains(char::is_alphanumeric) {
        return Err("no answer follows the id");
    }
    let letters = letters_of(bare).map(|(letters, note)| {
        (letters, if note.is_empty() { note } else { with_its_end(words, note) })
    });
    let by_text =
        asked.question.choices.iter().find(|choice| same_words(choice.trim_end_matches('.'), bare));
    match (letters, by_text) {
        (Some((letters, "")), Some(choice))
            if asked.choice(&letters).is_some_and(|other| other != choice) =>
        {
            Err("this is one choice's letter, and another's text")
        }
        (_, Some(choice)) => answer(vec![choice.clone()], ""),
        _ if words.ends_with(['?', '？']) => Err("it ends in a question"),
        _ if passes.is_match(words) => Ok(Said::Pass(words.into())),
        (Some((letters, note)), _) if !asked.letters.is_empty() || note.is_empty() => {
            picked(&letters, note, asked).and_then(|(choices, note)| answer(choices, note))
        }
        _ if names_a_letter(words, asked) => Err("it names a choice, and does not plainly pick it"),
        _ => answer(Vec::new(), words),
    }
}

/// The note with the full stop that was trimmed for the letters' sake.
fn with_its_end<'a>(words: &'a str, note: &'a str) -> &'a str {
    let start = words
        .rfind(note)
        .filter(|start| words[start + note.len()..].chars().all(|c| ".! ".contains(c)));
    start.map_or(note, |start| &words[start..])
}

/// "B is wrong" starts with a letter too, so only a few words may follow one without a break.
fn letters_of(words: &str) -> Option<(String, &str)> {
    let is_a_reason = |(_, note): &(_, &str)| {
        pattern!(r"(?i)^(?:because|since|as|but|with|please|pls|thanks|for now|only)\b")
            .is_match(note)
    };
    let found = leading_letters(words, Looseness::Strict)
        .or_else(|| leading_letters(words, Looseness::Words).filter(is_a_reason));
    found.map(|(letters, note)| (letters.into(), note))
}

fn picked<'a>(
    letters: &str,
    note: &'a str,
    asked: &Handed,
) -> Result<(Vec<String>, &'a str), &'static str> {
    let choices: Option<Vec<_>> = letters
        .chars()
        .map(|letter| asked.choice(letter.encode_utf8(&mut [0; 4])).cloned())
        .collect();
    let choices = choices.ok_or("the question has no such choice")?;
    // People copy the choice's own words after its letter.
    let after_own = choices
        .first()
        .and_then(|choice| strip_words(note, choice))
        .filter(|rest| rest.is_empty() || !rest.trim_start().starts_with(char::is_alphanumeric));
    let note =
        after_own.map_or(note, |rest| rest.trim_start_matches([' ', '.', ',', ':', '-', '–', '—']));
    let is_anothers =
        asked.question.choices.iter().any(|choice| same_words(choice, note.trim_end_matches('.')));
    let wavers = pattern!(
        r"(?i)^\W*(?:or|maybe|perhaps|no\W*$|nope|not sure)\b|\b(?:or|maybe|actually|make (?:it|that)|i mean)\W+[b-h]\b|\b(?:or|actually)\W+a\W*$"
    );
    match () {
        () if choices.len() > 1 && !asked.multiple => Err("the question takes one choice only"),
        () if is_anothers => Err("the letter is one choice's, and the words are another's"),
        () if wavers.is_match(note) => Err("it wavers between choices"),
        () if note.is_empty() && choices.iter().all(|choice| names_other(choice)) => {
            Err("“Other” needs some words")
        }
        () => Ok((choices, if is_pleasantry(note) { "" } else { note })),
    }
}

/// "A" before a word, and "I", are words.
fn names_a_letter(words: &str, asked: &Handed) -> bool {
    let tokens: Vec<&str> = words.split_whitespace().collect();
    tokens.iter().enumerate().any(|(at, token)| {
        let is_word = (token.eq_ignore_ascii_case("a") && at + 1 < tokens.len())
            || token.eq_ignore_ascii_case("i");
        let letters = token.trim_matches(|c: char| !c.is_alphanumeric());
        !is_word && letters.split('/').all(|letter| asked.choice(letter).is_some())
    })
}
