//! Tells the letters at the start of an answer from words that merely start with one.

use smol_str::SmolStr;

use crate::model::id_of;
use crate::text::{narrow, pattern};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Looseness {
    /// `B`, `B — note`, `A, B`.
    Strict,
    /// Also `B because…`.
    Words,
    /// Also `AB`, `A B` and `A-C`.
    Lists,
}

/// The letters that a text starts with, in upper case, and what it says after them.
pub(crate) fn leading_letters(text: &str, looseness: Looseness) -> Option<(SmolStr, &str)> {
    // The canonical form needs no pattern.
    if let ([letter, ..], Some(note)) =
        (text.as_bytes(), text.get(1..).and_then(|rest| rest.strip_prefix(" — ")))
        && letter.is_ascii_alphabetic()
    {
        return Some((id_of(letter.to_ascii_uppercase().into()), note));
    }
    let is_wide = |c: char| c == '\u{3000}' || (!c.is_ascii() && narrow(c).is_ascii_alphabetic());
    let has_wide = text.chars().take(4).any(is_wide);
    let (letters, note) =
        if has_wide { in_full_width(text, looseness) } else { in_any_form(text, looseness) }?;
    // In `**B — why**`, the bold ends after the note.
    let unclosed =
        note.strip_suffix("**").filter(|note| text.starts_with("**") && !note.contains("**"));
    Some((letters, unclosed.unwrap_or(note)))
}

/// Reads the letters from a narrowed copy, and gives the note as it was typed.
fn in_full_width(text: &str, looseness: Looseness) -> Option<(SmolStr, &str)> {
    let narrowed = |c| match c {
        '．' => '.',
        '\u{3000}' => ' ',
        c => narrow(c),
    };
    let narrowed: String = text.chars().map(narrowed).collect();
    let (letters, note) = in_any_form(&narrowed, looseness)?;
    let before = narrowed[..narrowed.rfind(note)?].chars().count();
    let offset = |chars: usize| text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at);
    Some((letters, &text[offset(before)..offset(before + note.chars().count())]))
}

fn in_any_form(text: &str, looseness: Looseness) -> Option<(SmolStr, &str)> {
    let lead_in = pattern!(
        r"^(?:[-*+✅✔👉→]\u{fe0f}? )?[*(（]*(?:(?i:options?|choices?|opción|opção|вариант)\s+\(?|选择?\s*|옵션\s*)?"
    );
    let boxed = pattern!(r"^[\[`]([A-Za-z])[\]`](?:$|[ —–:.,-]+)").captures(text);
    if let Some(boxed) = boxed {
        return Some((boxed[1].to_ascii_uppercase().into(), &text[boxed.get(0)?.end()..]));
    }
    let mut rest = &text[lead_in.find(text)?.end()..];
    let takes_lists = looseness == Looseness::Lists;
    let run = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    if run > 1 {
        let letters = &rest.as_bytes()[..run];
        let is_list =
            letters.is_sorted_by(|a, b| a < b) && letters.iter().all(u8::is_ascii_uppercase);
        let note = note_after(&rest[run..]).filter(|_| takes_lists && is_list)?;
        return Some((rest[..run].into(), note));
    }
    let mut letters = String::new();
    let mut best = None;
    while let Some(letter) = rest.chars().next().filter(char::is_ascii_alphabetic) {
        rest = &rest[1..];
        letters.push(letter.to_ascii_uppercase());
        let joiner = pattern!(concat!(
            r"^[)*]* *(?:,? *(?i-u:and|plus|und|et) +| [yeи] +|(?i-u:or) +",
            r"|[,，、;；+＋&＆/／\\と和与와과및・·] *)\(?\**",
        ));
        let range = pattern!(r"^(?:-|–| ?[~～〜] ?| to | through |から|到|至)")
            .find(rest)
            .filter(|_| takes_lists);
        let spaced = pattern!(r"^(?: [A-Z])+$").is_match(rest).then_some(1).filter(|_| takes_lists);
        let is_letter = |next: &&str| {
            matches!(next.as_bytes(), [letter, after @ ..]
                if letter.is_ascii_alphabetic() && !after.first().is_some_and(u8::is_ascii_alphanumeric))
        };
        let is_later = |next: &&str| {
            letter.is_uppercase() == next.starts_with(char::is_uppercase)
                && next.as_bytes()[0] > letter as u8
        };
        let range_end = range.map(|range| &rest[range.end()..]).filter(is_letter).filter(is_later);
        let next = joiner
            .find(rest)
            .map(|joiner| joiner.end())
            .or(spaced)
            .map(|end| &rest[end..])
            .filter(is_letter);
        // `A or B`, `C → A`, "B might do" and "one of A and B" settle on no letter.
        let wavers = pattern!(
            r"^[)*]* *(?:(?:(?i-u:or) +\(?\**|(?:→|->) *)[A-Za-z](?-u:\b)|で[もは迷悩]|の(?:どちら|どれ|いずれ|うち)|중[에 ]|之[间間]|中的?[哪一])"
        );
        if wavers.is_match(rest) {
            return None;
        }
        let is_alone = letters.len() == 1 && next.is_none() && range_end.is_none();
        let loose_note =
            || words_after(letter, rest).filter(|_| is_alone && looseness > Looseness::Strict);
        let listed_note = || rest.strip_prefix('の').filter(|_| letters.len() > 1);
        if let Some(note) = note_after(rest).or_else(loose_note).or_else(listed_note) {
            best = Some((letters.len(), note));
        }
        let last = range_end.map_or(0, |end| end.as_bytes()[0].to_ascii_uppercase());
        letters.extend((letter.to_ascii_uppercase() as u8 + 1..last).map(char::from));
        match range_end.or(next) {
            Some(next) if letters.len() < 26 => rest = next,
            _ => break,
        }
    }
    let (length, note) = best?;
    Some((letters[..length].into(), note))
}

/// The note of `B because…`. "A", "I" and "a" are words too, unless no noun can follow so.
fn words_after(letter: char, rest: &str) -> Option<&str> {
    let goes_on = pattern!(concat!(
        r"^(?: (?:with|without|to|for|but|and|because|since|if|only|plus|is|was|as|at|in|on|by|from|though|although",
        r"|unless|until|when|while|please|seems|sounds|looks|works|would|should|then|except|initially",
        r"|pero|porque|mais|aber)\b| ?[+＋&] ?[^\s+&])",
    ));
    // "A for small ones, B for large ones" picks neither.
    let is_divided =
        pattern!(r"^ (?:for|if|when)\b.*[,;] (?:and |but )?[A-Za-z] (?:for|if|when|otherwise)\b")
            .is_match(rest);
    let is_refused = pattern!(
        r"^ (?:is|was|seems|looks|would be|sounds) (?:too|not)\b|^ (?:isn't|won't|doesn't)\b"
    )
    .is_match(rest);
    let is_latin = rest.chars().find(|c| c.is_alphabetic()).is_none_or(|c| c < '\u{370}');
    let is_no_word = letter.is_uppercase()
        && !(is_latin && matches!(letter, 'A' | 'I'))
        && rest.starts_with(' ');
    (!is_divided && !is_refused && (is_no_word || (letter != 'I' && goes_on.is_match(rest))))
        .then(|| rest.trim_start())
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
        r"|(?:[案を를로번안]|으로|입니다|です|で|にします)[。.]?\s*", // particles
        r"|\s*$)",
    ));
    if let Some(separator) = separator.find(rest) {
        return Some(&rest[separator.end()..]);
    }
    // Unlike `C:\` and `A:B`.
    if pattern!(r"^:(?:[A-Za-z]{2}|[^\x00-\x7f])").is_match(rest) {
        return Some(&rest[1..]);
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
