//! Plain-text tools that know nothing of questions.

pub(crate) mod conflict;
mod fingerprint;
mod similarity;
mod source;
mod style;

pub use fingerprint::digest;
pub(crate) use fingerprint::{fingerprint, hex, same_words, sha256, strip_words};
pub(crate) use similarity::{Likeness, Words};
pub(crate) use source::{NOT_UTF8, Source, Splice, require_decoded};
pub(crate) use style::{gist, gist_of, is_restyled, seal_of, unstyled, wording};

/// Trims a text that a person gave, and makes every line end a line feed.
pub(crate) fn tidy(text: &str) -> String {
    match text.trim() {
        text if text.contains('\r') => text.replace("\r\n", "\n").replace('\r', "\n"),
        text => text.into(),
    }
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().fold(String::with_capacity(text.len()), |line, word| {
        if line.is_empty() { line + word } else { line + " " + word }
    })
}

/// For a whole file. A pattern of short alternatives would stop at every space.
pub(crate) fn holds_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some())
}

/// The ASCII letter or digit for the full-width one that a Japanese or Chinese keyboard types.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}

/// "1 answer", "3 answers".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or_default() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// "Q1, Q2, Q3", cut off where a sentence would get too long.
pub(crate) fn some_of(items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let shown = items.iter().take(SHOWN).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match items.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// A name, safe to paste into a shell.
pub fn shell_word(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

/// The line end of the first line, which new lines follow.
pub(crate) fn line_end(text: &str) -> &'static str {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// The byte range of each line without its end, for LF, CRLF, CR or a mix.
pub(crate) fn line_ranges(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = bytes.get(start..)?;
        let length = match rest.first()? {
            b'\n' => 0,
            _ => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
        };
        let line = start..start + length;
        start = line.end + if matches!(rest[length..], [b'\r', b'\n', ..]) { 2 } else { 1 };
        Some(line)
    })
}

/// A regex that is compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;
