//! Other projects' real files. They cannot be kept here, so these tests run only when asked, on the
//! folder that `CLARIFY_SAMPLES` names.

use std::path::PathBuf;

use clarify_core::autofill::AutofillOptions;
use clarify_core::journal::{Ledger, Resolution};
use clarify_core::{Kind, ParsedFile};

use crate::support::*;

fn samples() -> PathBuf {
    std::env::var_os("CLARIFY_SAMPLES").expect("CLARIFY_SAMPLES names the folder").into()
}

fn sample(name: &str) -> ParsedFile {
    read(std::fs::read(samples().join(name)).unwrap())
}

fn all(folder: &str) -> impl Iterator<Item = (PathBuf, ParsedFile)> {
    let files = files_under(&samples().join(folder));
    assert!(!files.is_empty());
    files.into_iter().map(|path| (path.clone(), read(std::fs::read(path).unwrap())))
}

#[test]
#[ignore = "needs CLARIFY_SAMPLES"]
fn every_file_reads_whole_and_takes_answers() {
    let kinds = [
        (
            "clarifications",
            Kind::Clarifications,
            r#"(?m)^(#+ |\*\*)[A-Z]?[QR]\d[\w.]*:|"id": ?"[QR]\d"#,
        ),
        ("decisions", Kind::Decisions, r#"(?m)^#+ D\d+:|"id": ?"D\d"#),
        ("aidlc", Kind::Aidlc, r"(?m)^\[Answer\]:"),
    ];
    for (folder, kind, entry) in kinds {
        for (path, file) in all(folder) {
            let document = &file.document;
            let entries = regex::Regex::new(entry).unwrap().find_iter(file.text()).count();
            assert_eq!(
                (document.kind, document.questions().count() + document.decisions.len()),
                (kind, entries),
                "{path:?}"
            );
            let answers: Vec<_> = document
                .questions()
                .filter(|q| !(path.ends_with("cut-short.md") && q.choices.is_empty()))
                .map(|q| {
                    (q.key.as_str(), answer(q.choices.first().map_or("", |c| &c.id), "a note"))
                })
                .collect();
            assert_eq!(
                file.with_answers(&answers).unwrap().document.progress().answered as usize,
                answers.len(),
                "{path:?}"
            );
            if kind != Kind::Aidlc && !path.ends_with("cut-short.md") {
                crate::convert::check_there_and_back(&file);
            }
        }
    }
}

#[test]
#[ignore = "needs CLARIFY_SAMPLES"]
fn known_counts() {
    let sales = sample("clarifications/sales-pipeline-answered.md").document;
    let tops = sales.sections.iter().map(|section| section.questions.len()).sum::<usize>();
    assert_eq!((tops, sales.questions().count() - tops), (23, 16));
    assert_eq!(sample("decisions/history-tracking.md").document.decisions.len(), 47);

    let before = sample("clarifications/history-tracking.md");
    let (after, report) = autofilled(&before, AutofillOptions::default());
    let changed: Vec<_> =
        before.text().lines().zip(after.text().lines()).filter(|(old, new)| old != new).collect();
    assert_eq!(
        (report.filled.len(), changed.len(), after.text().lines().count()),
        (23, 23, before.text().lines().count())
    );
    assert!(changed.iter().all(|(old, _)| *old == "**Answer**:"));
}

#[test]
#[ignore = "needs CLARIFY_SAMPLES"]
fn the_five_answers_that_a_linter_deleted_come_back() {
    let (before, after) = (sample("aidlc/lint-fix.before.md"), sample("aidlc/lint-fix.after.md"));
    let mut state = Ledger::default();
    look(&mut state, &before.document);
    let recovery = state.recovery(&after.document);
    assert_eq!((recovery.dropped.len(), recovery.losses().count()), (5, 5));
    let (edits, _) = Resolution::Restore.plan(&recovery, &after.document).unwrap();
    assert_eq!(outline(&after.with_edits(&edits).unwrap().0), outline(&before));
}
