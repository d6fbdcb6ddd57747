//! What a question's own words say about answering it.

use crate::text::pattern;

pub(crate) fn allows_several(title: &str, text: &str) -> bool {
    let several = pattern!(concat!(
        r"(?i-u:all that appl|(?:select|choose|pick) (?:one or more|multiple|several|any that|up to [2-9])|multi-?select",
        r"|multiple (?:selections?|choices|answers) (?:are )?(?:allowed|possible))|複数(?:選択|回答)|多选|多選|복수 ?선택|다중 ?선택",
    ));
    several.is_match(title) || several.is_match(text)
}

pub(crate) fn is_marked_resolved(title: &str) -> bool {
    let mark = pattern!(concat!(
        r"^~~.*~~|[(（\[][*✅ ]*(?:(?i-u:resolved|removed|withdrawn)|解決済み?|已解决|해결됨?)[*]*(?:[)）\]]|(?:[:,] | (?:in |by |on |[—0-9-]))[^?？)）]*[)）\]])",
        r"|^[*✅ ]*(?:Resolved\**:|RESOLVED\b)|(?:[—–✅]|\s-)\s*\**(?i-u:resolved)\**\.?$",
    ));
    mark.is_match(title)
}
