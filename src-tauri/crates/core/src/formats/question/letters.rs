//! Tells the letters at the start of an answer from words that merely start with one.

use smol_str::SmolStr;

use crate::model::id_of;
use crate::text::{narrow, pattern};

/// The letters that a text starts with, in upper case, and what it says after them.
/// With `is_loose`, `AB` and `B because…` count too.
pub(super) fn leading_letters(text: &str, is_loose: bool) -> Option<(SmolStr, &str)> {
    // The canonical form needs no pattern.
    if let ([letter, ..], Some(note)) =
        (text.as_bytes(), text.get(1..).and_then(|rest| rest.strip_prefix(" — ")))
        && letter.is_ascii_alphabetic()
    {
        return Some((id_of(letter.to_ascii_uppercase().into()), note));
    }
    let has_wide = text.chars().take(4).any(|c| !c.is_ascii() && narrow(c).is_ascii_alphabetic());
    let (letters, note) =
        if has_wide { in_full_width(text, is_loose) } else { in_any_form(text, is_loose) }?;
    // In `**B — why**`, the bold ends after the note.
    let unclosed =
        note.strip_suffix("**").filter(|note| text.starts_with("**") && !note.contains("**"));
    Some((letters, unclosed.unwrap_or(note)))
}

/// Reads the letters from a narrowed copy, and gives the note as it was typed.
fn in_full_width(text: &str, is_loose: bool) -> Option<(SmolStr, &str)> {
    let narrowed = |c| match c {
        '．' => '.',
        '\u{3000}' => ' ',
        c => narrow(c),
    };
    let narrowed: String = text.chars().map(narrowed).collect();
    let (letters, note) = in_any_form(&narrowed, is_loose)?;
    let before = narrowed[..narrowed.rfind(note)?].chars().count();
    let offset = |chars: usize| text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at);
    Some((letters, &text[offset(before)..offset(before + note.chars().count())]))
}

fn in_any_form(text: &str, is_loose: bool) -> Option<(SmolStr, &str)> {
    let lead_in = pattern!(r"^[*(（]*(?:(?i-u:option|choice)\s+\(?|选择?\s*)?");
    let mut rest = &text[lead_in.find(text)?.end()..];
    let run = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    if run > 1 {
        let letters = &rest.as_bytes()[..run];
        let is_list =
            letters.is_sorted_by(|a, b| a < b) && letters.iter().all(u8::is_ascii_uppercase);
        let note = note_after(&rest[run..]).filter(|_| is_loose && is_list)?;
        return Some((rest[..run].into(), note));
    }
    let mut letters = String::new();
    let mut best = None;
    while let Some(letter) = rest.chars().next().filter(char::is_ascii_alphabetic) {
        rest = &rest[1..];
        letters.push(letter.to_ascii_uppercase());
        let joiner = pattern!(concat!(
            r"^[)*]* *(?:,? *(?i-u:and|plus|und|et) +| [yи] +|(?i-u:or) +",
            r"|[,，、+&/と和与와과및・] *)\(?\**",
        ));
        let next = joiner.find(rest).map(|joiner| &rest[joiner.end()..]).filter(|next| {
            matches!(next.as_bytes(), [letter, after @ ..]
                if letter.is_ascii_alphabetic() && !after.first().is_some_and(u8::is_ascii_alphanumeric))
        });
        let is_undecided = next.is_some() && pattern!(r"^[)*]* *(?i-u:or) ").is_match(rest);
        if is_undecided {
            return None;
        }
        let is_a_word = matches!(letter, 'A' | 'I')
            || letter.is_lowercase()
            || next.is_some()
            || letters.len() > 1;
        let loose_note = || rest.strip_prefix(' ').filter(|_| is_loose && !is_a_word);
        if let Some(note) = note_after(rest).or_else(loose_note) {
            best = Some((letters.len(), note));
        }
        match next {
            Some(next) if letters.len() < 26 => rest = next,
            _ => break,
        }
    }
    let (length, note) = best?;
    Some((letters[..length].into(), note))
}

/// The note after a letter, or nothing where the letter is part of a phrase.
fn note_after(rest: &str) -> Option<&str> {
    if let Some(note) = rest.strip_prefix(" — ") {
        return Some(note);
    }
    let separator = pattern!(concat!(
        r"^(?:\*\*)?(?:",
        r"[ \t]*\n\s*(?:—\s+)?",                          // the next line
        r"|[)）](?:\*\*)?\s*(?:[—–:]\s*|-+\s+|[.,]\s*)?", // `B)`, `B) —`
        r"|\s*[—–。，、：]\s*",
        r"|\s*-+(?:\s+|$)|\s+-+",        // but not `A-list`
        r"|\s*[.,:;](?:\*\*)?(?:\s+|$)", // but not `A.I.`
        r"|(?:[案を를로번]|입니다|です|で|にします)[。.]?\s*", // particles
        r"|\s*$)",
    ));
    if let Some(separator) = separator.find(rest) {
        return Some(&rest[separator.end()..]);
    }
    let note = rest.trim_start_matches('*').trim_start();
    if let Some(inside) = note.strip_prefix(['(', '（']) {
        let whole =
            inside.strip_suffix([')', '）']).filter(|i| !i.contains(['(', ')', '（', '）']));
        return Some(whole.map_or(note, str::trim));
    }
    // No word of Chinese, Japanese or Korean goes on from a Latin letter and a break.
    let after_break = rest.trim_start_matches([' ', '.', ',']);
    let is_cjk = after_break.starts_with(|c: char| ('\u{2e80}'..'\u{d7b0}').contains(&c));
    (is_cjk && after_break.len() < rest.len()).then_some(after_break)
}
