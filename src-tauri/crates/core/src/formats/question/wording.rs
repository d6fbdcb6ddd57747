//! The words of an answer: reading them, and finding words that read back.

use super::letters::leading_letters;
use crate::model::{Answer, Choice, Style};
use crate::text::{one_line, pattern, same_words, strip_words};

pub(super) fn read_answer(text: &str, choices: &[Choice], style: Style) -> Option<Answer> {
    if text.is_empty() {
        return None;
    }
    let mut free_text = text;
    if style == Style::SpelledOut {
        free_text = text.trim_start_matches("— ");
    }
    let bare = free_text.trim_start_matches('\\');
    if bare.len() < free_text.len() {
        let was_escaped = read_answer(bare, choices, style).is_none_or(|plain| plain.text != bare);
        free_text = &free_text[usize::from(was_escaped && !bare.is_empty())..];
    }
    if free_text.len() == text.len() {
        if let Some(answer) = by_letter(text, choices, style) {
            return Some(answer);
        }
        let is_placeholder = pattern!(concat!(
            r"^(?:[*_(\[<]*(?i-u:pending|accepted recommendation|your answer(?: here)?)",
            r"[*_)\]>.]*|_{3,})$",
        ))
        .is_match(text);
        let by_text = by_text(text, choices, &[" — "]);
        if is_placeholder && (by_text.is_none() || !text.starts_with(char::is_alphabetic)) {
            return None;
        }
        if let Some((choice, note)) = by_text {
            return Some(Answer::found(vec![choice.id.clone()], note));
        }
    }
    Some(Answer::found(Vec::new(), free_text))
}

fn by_letter(text: &str, choices: &[Choice], style: Style) -> Option<Answer> {
    let takes_several = style == Style::SpelledOut;
    if let Some(answer) = takes_several.then(|| listed_with_texts(text, choices)).flatten() {
        return Some(answer);
    }
    let (letters, note) = leading_letters(text, takes_several)?;
    let is_picked = |choice: &&Choice| letters.contains(choice.id.as_str());
    let picked: Vec<&Choice> = choices.iter().filter(is_picked).collect();
    (picked.len() == letters.len() && (takes_several || picked.len() == 1)).then(|| {
        let own_words = strip_choice(note, &texts_of(&picked), &[" — ", " - ", " -- ", ": ", "\n"]);
        Answer::found(picked.iter().map(|c| c.id.clone()).collect(), own_words.unwrap_or(note))
    })
}

/// Several choices, each with its own words: `A) Daily, C) Monthly` or `A (Daily) and C (Monthly)`.
fn listed_with_texts(text: &str, choices: &[Choice]) -> Option<Answer> {
    let mark = pattern!(r"^(?:[\s,，、;/+&*-]|and\s)*([A-Za-z])[\s).:：）(（—-]+");
    let next = |text| {
        let found = mark.captures(text)?;
        let choice = choices.iter().find(|choice| choice.id.eq_ignore_ascii_case(&found[1]))?;
        let rest = strip_words(&text[found.get(0)?.end()..], choice.text.trim_end_matches('.'))?;
        // A choice that a sentence goes on from is talked about, and not picked.
        let after = rest.trim_start_matches(' ');
        let is_whole = !after.starts_with(char::is_alphanumeric) || rest.starts_with(" and ");
        is_whole.then(|| (choice, rest.trim_start_matches([')', '）', '.'])))
    };
    let picks: Vec<_> =
        std::iter::successors(next(text), |(_, rest)| next(rest)).take(choices.len()).collect();
    let is_picked = |choice: &&Choice| picks.iter().any(|(picked, _)| picked.id == choice.id);
    let ids: Vec<_> = choices.iter().filter(is_picked).map(|choice| choice.id.clone()).collect();
    let note = picks.last()?.1.trim_start_matches([' ', '\n', '—', '-', ',', ':']);
    (ids.len() > 1).then(|| Answer::found(ids, note))
}

/// The choice whose whole text `text` is or starts with, and the rest.
pub(super) fn by_text<'a, 'c>(
    text: &'a str,
    choices: &'c [Choice],
    separators: &[&str],
) -> Option<(&'c Choice, &'a str)> {
    let fitting =
        choices.iter().filter_map(|c| Some((c, strip_choice(text, &c.text, separators)?)));
    fitting.min_by_key(|(_, rest)| rest.len())
}

pub(super) fn strip_choice<'a>(
    text: &'a str,
    choice: &str,
    separators: &[&str],
) -> Option<&'a str> {
    let rest = strip_words(text, choice.trim_end_matches('.'))?;
    let rest = rest.trim_start_matches('.');
    if rest.trim().is_empty() {
        return Some("");
    }
    if let Some(note) = separators.iter().find_map(|separator| rest.strip_prefix(separator)) {
        return Some(note);
    }
    // Re-wrapping can move the dash to the next line.
    rest.trim_start().strip_prefix('—').map(str::trim_start)
}

fn texts_of(choices: &[&Choice]) -> String {
    choices.iter().map(|choice| one_line(&choice.text)).collect::<Vec<_>>().join("; ")
}

/// Words for the answer that read back as the same answer, the plainest first.
pub(super) fn word_answer(answer: &Answer, choices: &[Choice], style: Style) -> Option<String> {
    let other = choices.iter().find(|choice| choice.is_other);
    let picked: Vec<_> = choices.iter().filter(|c| answer.choices.contains(&c.id)).collect();
    let text = answer.text.as_str();
    let with_note =
        |lead: String| if text.is_empty() { lead } else { format!("{lead} — {text}") };
    let lettered = |picked: &[&Choice]| {
        let letters = picked.iter().map(|choice| &*choice.id).collect::<Vec<_>>().join(", ");
        let spelled_out = with_note(format!("{letters} — {}", texts_of(picked)));
        let is_described = !text.is_empty() && picked.iter().all(|choice| choice.is_other);
        if style == Style::SpelledOut && !is_described {
            [spelled_out, with_note(letters)]
        } else {
            [with_note(letters), spelled_out]
        }
    };

    let mut candidates = Vec::new();
    if picked.is_empty() {
        candidates.push(text.to_owned());
        candidates.extend(other.into_iter().flat_map(|other| lettered(&[other])));
        candidates.extend(["— ", "— — ", "\\", "— \\"].map(|lead| format!("{lead}{text}")));
    } else {
        if style == Style::SpelledOut && picked.len() == 1 && is_confirmation(choices) {
            candidates.push(with_note(texts_of(&picked)));
        }
        candidates.extend(lettered(&picked));
    }
    candidates.into_iter().find(|candidate| {
        let is_safe = style == Style::Letter || !is_link_definition(candidate);
        is_safe
            && read_answer(candidate, choices, style).is_some_and(|read| {
                let is_under_other = picked.is_empty()
                    && other.is_some_and(|other| read.choices == [other.id.as_str()]);
                read.text == text && (read.choices == answer.choices || is_under_other)
            })
    })
}

/// Agents look for exactly these words, not for a letter.
fn is_confirmation(choices: &[Choice]) -> bool {
    let has = |words| choices.iter().any(|choice| same_words(&choice.text, words));
    has("Looks correct") && has("Request changes")
}

/// Whether Markdown may take `[Answer]: <text>` for a link: one word, and perhaps a title.
pub(crate) fn is_link_definition(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or_default();
    let mut words = first_line.split([' ', '\t']).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| {
        first.starts_with('<') || words.next().is_none_or(|next| next.starts_with(['"', '\'', '(']))
    })
}
