//! UTF-8, or what a byte-order mark says. Any other file is shown, blocks, and is not written to.

use clarify_core::check::{BlockerCode, Remedy};
use clarify_core::{Error, Flag, ParsedFile, Syntax, decode, lint};

use crate::support::*;

const CAUSE: &str = "this is not UTF-8 text; save it as UTF-8";

fn wide(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn an_edit_keeps_the_mark_and_the_encoding() {
    let (open, given) = ("\u{feff}### Q1: 帆\r\n**Answer:**\r\n", "🚲");
    let closed = open.replace("**\r", "** 🚲\r");
    let ways: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| wide(text, u16::to_le_bytes),
        |text| wide(text, u16::to_be_bytes),
    ];
    for saved in ways {
        assert_eq!(answered(&read(saved(open)), "Q1", answer("", given)).bytes(), saved(&closed));
    }
}

#[test]
fn an_old_encoding_is_shown_with_its_guards_and_blocks_at_its_line() {
    // “Café” in Windows-1252, “질문” in EUC-KR, and “質問” in Shift JIS.
    for word in [&b"Caf\xe9"[..], b"\xc1\xfa\xb9\xae", b"\x8e\xbf\x96\xe2"] {
        for (flag, guard) in [("false", Flag::Off), ("true", Flag::On)] {
            let head = format!("---\nscope_recommendation: {flag}\n---\n### Q1: ");
            let file =
                read([head.as_bytes(), word, b"\nA. Yes\nB. No\n\n**Answer:** A\n"].concat());
            assert!(questions(&file).ends_with("[AB] >- =A|"));
            assert_eq!(file.document.flags.scope_recommendation, guard);

            let blocker = &checked(&file).blockers[0];
            assert_eq!(
                (blocker.code, blocker.remedy),
                (BlockerCode::GuardUnknown, Remedy::MendFile)
            );
            assert!(blocker.summary.ends_with(&format!("file: line 4: {CAUSE}.")), "{blocker:?}");

            let key = &file.document.question("Q1").unwrap().key;
            let refusal = Error::Encoding(format!("line 4: {CAUSE}"));
            assert_eq!(file.with_answers(&[(key, answer("B", ""))]).unwrap_err(), refusal);
            assert_eq!(file.with_scope_kept().unwrap_err(), refusal);
            assert_eq!(decode(file.bytes().into()), Err(refusal));
            assert!(!lint(file.bytes().into(), None).unwrap().valid);
        }
    }
}

#[test]
fn wide_characters_with_no_mark_are_not_guessed() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let file = read(wide("### Q1: Sail\n**Answer:** Paper\n", unit));
        let [blocker, ..] = &checked(&file).blockers[..] else { panic!("it is ready") };
        assert!(blocker.summary.contains(&format!("file: line 1: {CAUSE}")), "{blocker:?}");
        let json = ParsedFile::read_as(wide(r#"{"sections": []}"#, unit), Some(Syntax::Json));
        assert_eq!(json.unwrap_err(), Error::Encoding(format!("line 1: {CAUSE}")));
    }
}

#[test]
fn json_that_an_old_encoding_breaks_names_that_cause() {
    // The second byte of “表” in Shift JIS is a backslash.
    let refusal = ParsedFile::read(&b"{\"sections\": [\n{\"title\": \"\x95\x5c\"}]}"[..]);
    assert_eq!(refusal.unwrap_err(), Error::Encoding(format!("line 2: {CAUSE}")));
}
