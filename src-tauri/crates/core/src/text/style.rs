//! What a text says, apart from what formatters, editors and agents change in passing.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{fingerprint, hex, pattern, same_words, sha256};

/// Only for speed: most texts have no style at all.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" ,.?!:;/%".contains(&byte))
}

/// Without escapes, bullets, code marks and marks for "answered", and with one form of quotes,
/// links and accents.
fn undressed(text: &str) -> String {
    let escaped = pattern!(r"\\([[:punct:]])").replace_all(text, "$1");
    let linked = pattern!(r"<([a-z]+:[^\s<>]+|[^\s<>@]+@[^\s<>]+)>").replace_all(&escaped, "$1");
    // The `-` of `-5` means something.
    let marks =
        pattern!(r"(?m)^[ \t]*[-+•][ \t]|[(\[][*_ ]*(?i-u:answered|x)[*_ ]*[)\]]|[✅✓✔☑\u{fe0f}`]");
    let straight = |c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        c => c,
    };
    marks.replace_all(&linked, "").nfc().map(straight).collect::<String>().replace('…', "...")
}

/// A fingerprint that no style, spacing or ASCII letter case changes. It tells which question or
/// choice a text may be, and never whether two answers are the same.
pub(crate) fn unstyled(text: &str, seed: u64) -> u64 {
    if is_plain(text) {
        return fingerprint(text, seed);
    }
    fingerprint(&bare(text), seed)
}

fn bare(text: &str) -> String {
    // The `_` of `user_id` means something.
    let undressed = undressed(text);
    pattern!(r"(?-u:\b)_+|_+(?-u:\b)").replace_all(&undressed, "").replace(char::is_whitespace, "")
}

/// As `unstyled` or `fingerprint` would tell, where a collision may have been made on purpose.
pub(crate) fn is_restyled(one: &str, other: &str) -> bool {
    same_words(one, other) || same_words(&bare(one), &bare(other))
}

/// A hash that is equal where a person would call two answers the same. Wrapping and emphasis do
/// not count. A lone `*`, a space between words and letter case do, but for the capital that starts a sentence.
pub(crate) fn gist(text: &str, seed: u64) -> u64 {
    xxh3_64_with_seed(wording(text).as_bytes(), seed)
}

/// What a gist is made from.
pub(crate) fn wording(text: &str) -> String {
    let text: Cow<str> = if is_plain(text) { text.into() } else { without_emphasis(text).into() };
    let mut words = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        // Chinese and Japanese are wrapped anywhere, and have no spaces of their own.
        let is_wide = |c: char| c >= '\u{2e80}' && !('가'..='힣').contains(&c);
        if !words.is_empty() && !words.ends_with(is_wide) && !word.starts_with(is_wide) {
            words.push(' ');
        }
        words.push_str(word);
    }
    let first = words.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    if first.len() > 1 && first.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) {
        words.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    }
    words
}

/// The gist of several texts in order, as journals store it.
pub(crate) fn gist_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    hex(texts.into_iter().fold(0, |seed, text| gist(text, seed)))
}

/// The same, for which nobody can make a collision.
pub(crate) fn seal_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    sha256(texts.into_iter().map(|text| wording(text) + "\n").collect::<String>().as_bytes())
}

/// Marks count as emphasis only in a pair around whole words.
fn without_emphasis(text: &str) -> String {
    let bullets = pattern!(r"(?m)^[ \t]*\*[ \t]");
    let pair = pattern!(
        r"(^|[^0-9A-Za-z*_])(?:\*+([^\s*](?:[^*]*[^\s*])?)\*+|_+([^\s_](?:[^_]*[^\s_])?)_+)($|[^0-9A-Za-z*_])"
    );
    // A pair may hold another, or share its edge with the next.
    (0..3).fold(undressed(&bullets.replace_all(text, "")), |text, _| {
        pair.replace_all(&text, "$1$2$3$4").into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_the_same_only_where_a_person_would_say_so() {
        let same = [
            ("Two **days**\n  late", "two days late"),
            ("*one* *two* and **_three_**", "_one_ two and three"),
            ("Delete tmp*", r"Delete tmp\*"),
            ("* a\n* b", "- a\n- b"),
            ("It’s “done”… ✅", "It's \"done\"..."),
            ("Use `user_id`", r"Use user\_id"),
            ("夏休みは\n延長", "夏休みは**延長**"),
        ];
        same.iter().for_each(|(a, b)| assert_eq!(gist(a, 0), gist(b, 0), "{a}"));
        let different = [
            ("Delete tmp*", "Delete tmp"),
            ("2*3", "23"),
            ("2*3*4", "234"),
            ("2 3", "23"),
            ("10 Mb", "10 MB"),
            ("mW", "MW"),
            ("userId", "UserId"),
            ("rm / tmp", "rm /tmp"),
            ("*.txt and *.md", ".txt and .md"),
            ("_private", "private"),
        ];
        different.iter().for_each(|(a, b)| assert_ne!(gist(a, 0), gist(b, 0), "{a}"));
    }
}
