//! What a text says, apart from what formatters, editors and agents change in passing.

use unicode_normalization::UnicodeNormalization;

use super::{fingerprint, pattern};

/// A fingerprint that emphasis, bullets, escapes, the form of quotes, links, accents and spaces, and
/// a mark for "answered" do not change.
pub(crate) fn unstyled(text: &str, seed: u64) -> u64 {
    // Only for speed: most texts have no style at all.
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" ,.?!:;/%".contains(&byte)) {
        return fingerprint(text, seed);
    }
    let escaped = pattern!(r"\\([[:punct:]])").replace_all(text, "$1");
    let linked = pattern!(r"<([a-z]+:[^\s<>]+|[^\s<>@]+@[^\s<>]+)>").replace_all(&escaped, "$1");
    // The `_` of `user_id` and the `-` of `-5` mean something.
    let marks = pattern!(
        r"(?m)^[ \t]*[-+•][ \t]|[(\[][*_ ]*(?i-u:answered|x)[*_ ]*[)\]]|(?-u:\b)_+|_+(?-u:\b)|[✅✓✔☑\u{fe0f}`]"
    );
    let bare = marks.replace_all(&linked, "");
    let straight = bare.nfc().filter(|c| !c.is_whitespace()).map(|c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        c => c,
    });
    fingerprint(&straight.collect::<String>().replace('…', "..."), seed)
}
