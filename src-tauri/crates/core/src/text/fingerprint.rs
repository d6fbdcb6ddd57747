//! Comparing texts by their words: spacing, wrapping, `*` and ASCII letter case do not count.

use sha2::{Digest, Sha256};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Each byte as it is compared, or 0 for one that does not count.
const FOLDED: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = b' ' + 1;
    while byte < u8::MAX {
        table[byte as usize] = if byte == b'*' { 0 } else { byte.to_ascii_lowercase() };
        byte += 1;
    }
    table
};

/// A hash of the words. Journals store these, so it must never change.
pub(crate) fn fingerprint(text: &str, seed: u64) -> u64 {
    let mut hash = seed;
    let mut block = [0; 256];
    let mut length = 0u8;
    let mut rest = text.as_bytes();
    while !rest.is_empty() {
        // No more than fits, which keeps the inner loop free of branches.
        let bytes;
        (bytes, rest) = rest.split_at(rest.len().min(usize::from(u8::MAX - length)));
        for &byte in bytes {
            let folded = FOLDED[usize::from(byte)];
            block[usize::from(length)] = folded;
            length += u8::from(folded != 0);
        }
        if length == u8::MAX {
            hash = xxh3_64_with_seed(&block[..usize::from(length)], hash);
            length = 0;
        }
    }
    xxh3_64_with_seed(&block[..usize::from(length)], hash)
}

/// A hash of exact bytes, as 16 hex digits.
pub fn digest(bytes: &[u8]) -> String {
    hex(xxh3_64(bytes))
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `{hash:016x}`, at a quarter of the formatter's cost. Every question needs one.
pub(crate) fn hex(hash: u64) -> String {
    let digit = |at: usize| b"0123456789abcdef"[(hash >> (60 - 4 * at)) as usize & 15];
    String::from_utf8(std::array::from_fn::<_, 16, _>(digit).to_vec()).unwrap_or_default()
}

fn folded(text: &str) -> impl Iterator<Item = (usize, u8)> {
    text.bytes().map(|byte| FOLDED[usize::from(byte)]).enumerate().filter(|&(_, byte)| byte != 0)
}

/// What follows `words` at the start of `text`.
pub(crate) fn strip_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let mut found = folded(text);
    let mut end = None;
    for (_, wanted) in folded(words) {
        let (at, _) = found.next().filter(|&(_, byte)| byte == wanted)?;
        end = Some(at + 1);
    }
    Some(text.get(end?..)?.trim_start_matches('*'))
}

pub(crate) fn same_words(left: &str, right: &str) -> bool {
    folded(left).map(|(_, byte)| byte).eq(folded(right).map(|(_, byte)| byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_and_emphasis_do_not_count() {
        assert_eq!(fingerprint("Two **days**\n  late", 0), fingerprint("two days late", 0));
        assert_ne!(fingerprint("two days", 0), fingerprint("ten days", 0));
    }

    #[test]
    fn strips_words_however_they_are_wrapped() {
        assert_eq!(strip_words("**Two\ndays** — or so", "two days"), Some(" — or so"));
        assert_eq!(strip_words("Two", "two days"), None);
        assert_eq!(strip_words("Two", ""), None);
    }
}
