//! Damage never makes a blocked file ready.

use std::sync::LazyLock;

use clarify_core::check::{FileView, ProjectFiles, SendRule};
use clarify_core::journal::Ledger;
use clarify_core::{Kind, ParsedFile, Surroundings, reconcile};
use proptest::prelude::*;
use proptest::sample::Index;
use regex::Regex;

use crate::support::*;

static BLOCKED: LazyLock<Vec<ParsedFile>> = LazyLock::new(|| {
    let folders =
        ["projects", "cases", "aidlc", "odd"].map(|name| files_under(&fixtures().join(name)));
    let files = folders.concat().into_iter().map(|path| read(std::fs::read(path).unwrap()));
    let is_blocked = |file: &ParsedFile| {
        file.document.kind != Kind::Unknown
            && file.document.merge_conflict.is_none()
            && !checked(file).ready
    };
    files.filter(is_blocked).collect()
});

/// What formatters do, as patterns and their replacements.
static EFFECTS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let effects = [
        (r"\[Answer\]", r"\[Answer\]"),
        (r"\[(MUST ANSWER|(?i:critical))\]", r"\[$1\]"),
        (r"\n([A-Z][.)] )", " $1"),
        (r"(?m)^\[Answer\]: \S+$", ""),
        (r"(?m)^(#+ .*)\n", "$1\n\n"),
        (r"(?m)^- ", "* "),
        (r"(?m)^(.{40}[^\n#]*?[a-z,]) ([a-z])", "$1\n$2"),
    ];
    effects.map(|(pattern, replacement)| (Regex::new(pattern).unwrap(), replacement)).into()
});

fn folded(text: &str) -> String {
    let parts = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    parts.map_or(text.into(), |(entries, body)| {
        format!("{}\n\n## {}\n{body}", "_".repeat(70), entries.replace('\n', " "))
    })
}

/// Whether `after` is ready, to one who has seen `before` or has not.
fn is_ready(before: Option<&ParsedFile>, after: &str, is_decisions: bool) -> bool {
    let look = |file, state| reconcile(file, Surroundings::default(), state).0;
    let state = before.map(|file| look(Ok(file.clone()), Ledger::default()).ledger);
    let snapshot = look(ParsedFile::read(after), state.unwrap_or_default());
    let mut view =
        FileView { recovery: snapshot.recovery, lowered: snapshot.lowered, ..FileView::default() };
    match snapshot.file {
        Ok(file) => view.show(file.document),
        Err(problem) => view.problem = Some(problem),
    }
    let (questions, decisions) =
        if is_decisions { (Vec::new(), Some(view)) } else { (vec![view], None) };
    ProjectFiles { questions, decisions, ..ProjectFiles::default() }
        .check(false, SendRule::Waived)
        .ready
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn cutting_a_file_that_was_seen(file: Index, at: Index) {
        let file = file.get(&BLOCKED);
        let cut = &file.text()[..file.text().floor_char_boundary(at.index(file.text().len()))];
        // What is left of a placeholder is a word like any other.
        let last = cut.lines().last().unwrap_or_default().to_lowercase();
        prop_assume!(cut.ends_with('\n') || !last.contains("answer"));
        prop_assert!(!is_ready(Some(file), cut, file.document.kind == Kind::Decisions), "{cut}");
    }

    #[test]
    fn conflict_markers(file: Index, places: [Index; 3], kept in 1..8u8) {
        let file = file.get(&BLOCKED);
        let mut lines: Vec<&str> = file.text().lines().collect();
        let mut places = places.map(|at| at.index(lines.len() + 1));
        places.sort_unstable();
        // A merge can be half resolved.
        for (bit, marker) in ["<<<<<<< HEAD", "=======", ">>>>>>> topic"].iter().enumerate().rev() {
            if (kept | u8::from(kept == 2)) >> bit & 1 == 1 {
                lines.insert(places[bit], marker);
            }
        }
        let text = lines.join("\n");
        let refusal = ParsedFile::read(&*text).and_then(|file| file.with_answers(&[]));
        prop_assert!(matches!(refusal, Err(clarify_core::Error::MergeConflict(_))), "{text}");
        prop_assert!(!is_ready(None, &text, file.document.kind == Kind::Decisions));
    }

    #[test]
    fn formatter_effects(file: Index, effects: u8) {
        let file = file.get(&BLOCKED);
        let mut text = if effects & 128 == 0 { file.text().to_owned() } else { folded(file.text()) };
        for (bit, (pattern, replacement)) in EFFECTS.iter().enumerate() {
            if effects >> bit & 1 == 1 {
                let body = text.find("\n# ").unwrap_or_default();
                let lines = pattern.replace_all(&text[body..], *replacement);
                text = format!("{}{lines}", &text[..body]);
            }
        }
        prop_assert!(!is_ready(None, &text, file.document.kind == Kind::Decisions), "{text}");
    }
}
