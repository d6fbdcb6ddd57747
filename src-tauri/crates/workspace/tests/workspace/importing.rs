//! `fixtures/stored/3a8cc7f` is a data folder as that commit left it, with its projects. Each
//! journal is named by its document's path, which the test hashes anew.

use std::fs;
use std::path::{Path, PathBuf};

use clarify_core::check::Status;
use clarify_core::colleagues::Receiving;
use clarify_core::{AnswerSource, digest};
use clarify_workspace::Project;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, list, repository};
use crate::workspace;

const DEALS: &str = "deals/clarifications.md";
const TWIN: &str = "twin/clarifications.json";

fn fixture(name: &str) -> PathBuf {
    repository().join("fixtures/stored/3a8cc7f").join(name)
}

fn journal_of(sandbox: &Sandbox, document: &Path) -> PathBuf {
    let name = digest(document.as_os_str().as_encoded_bytes());
    sandbox.data_dir().join(format!("journals/{name}.jsonl"))
}

/// With each document's path, and its name among the fixtures.
fn upgraded() -> (Sandbox, Vec<(PathBuf, String)>) {
    let sandbox = Sandbox::new();
    let place = |entry: std::io::Result<fs::DirEntry>| {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let relative = name.replace("--", "/");
        let is_request = relative.starts_with("asked/");
        let path =
            if is_request { sandbox.data_dir().join(relative) } else { sandbox.path(relative) };
        let path: PathBuf = path.components().collect();
        sandbox.write_rested(&path, fs::read(fixture("documents").join(&name)).unwrap());
        sandbox.write(
            journal_of(&sandbox, &path),
            fs::read(fixture(&format!("journals/{name}.jsonl"))).unwrap(),
        );
        (path, name)
    };
    let documents = fs::read_dir(fixture("documents")).unwrap().map(place).collect();
    (sandbox, documents)
}

fn project(sandbox: &Sandbox, file: &str) -> (Project, PathBuf) {
    workspace(sandbox).project_of(&sandbox.path(file)).unwrap()
}

/// Each entry's event, question, answer and author.
fn told(entries: &Value) -> Vec<Value> {
    list(entries)
        .map(|entry| json!([entry["event"], entry["id"], entry["answer"], entry["by"]]))
        .collect()
}

#[test]
fn answers_authors_drafts_sends_and_handoffs_open_whole() {
    let (sandbox, _) = upgraded();
    let (project, path) = project(&sandbox, DEALS);
    let file = project.view().files.questions.remove(0);
    let state = |question: &clarify_core::Question| {
        let answer = question.answer.as_ref().map(|answer| (answer.source, answer.by.clone()));
        json!([
            answer,
            question.sent,
            question.waiting_on,
            question.draft.as_ref().map(|draft| &draft.text)
        ])
    };
    assert_eq!(
        Value::from_iter(file.document.unwrap().questions().map(state)),
        json!([
            [["chosen", "Dana"], true, null, null],
            [["colleague", "Kim"], true, null, null],
            [["autofilled", "Pat"], false, null, null],
            [null, true, "Sam", "Half a thou"],
        ])
    );
    let [offer] = &file.recovery.conflicts[..] else { panic!("{:?}", file.recovery) };
    assert_eq!((offer.by.as_deref(), offer.source), (Some("Kim"), AnswerSource::Colleague));

    assert_eq!(project.undo(&path).unwrap()[0].id, "Q3");
    let reply = Receiving { text: "Q4: Cloud Nine".into(), ..Receiving::default() };
    assert_eq!(project.receive(&path, &reply).unwrap().from, "Sam");
}

#[test]
fn settlements_twins_requests_and_what_was_put_away_open_whole() {
    let (sandbox, documents) = upgraded();
    let (decided, path) = project(&sandbox, "deals/decisions.md");
    sandbox.rewrite("deals/decisions.md", "Finance, always.", "Anyone.");
    let decisions = decided.document(&path).unwrap().decisions;
    assert_eq!(
        decisions[0].dropped.as_ref().unwrap().decision.as_deref(),
        Some("Finance, always.")
    );
    assert_eq!(decisions[1].reopened.as_deref(), Some("Not for trials"));

    let (twin, _) = project(&sandbox, TWIN);
    let file = twin.view().files.questions.remove(0);
    let authors = file
        .document
        .iter()
        .flat_map(|all| all.questions())
        .map(|q| q.answer.clone().unwrap().by.unwrap());
    assert_eq!(
        (authors.collect::<Vec<_>>(), file.recovery.losses().count()),
        (vec!["Dana".into(), "Pat".into()], 0)
    );

    assert!(project(&sandbox, "old/clarifications.md").0.view().listing[0].archived);

    let id =
        documents.iter().find_map(|(_, name)| name.strip_prefix("asked--")?.split("--").next());
    let outcome =
        workspace(&sandbox).request(id.unwrap(), ".".as_ref()).unwrap().outcome().unwrap();
    assert_eq!(
        (outcome.status, outcome.answers[0].by.as_deref()),
        (Status::Answered, Some("Dana"))
    );
}

#[test]
fn the_history_tells_all_that_it_told() {
    let (sandbox, documents) = upgraded();
    let printed: Value =
        serde_json::from_slice(&fs::read(fixture("history.json")).unwrap()).unwrap();
    for (path, name) in documents {
        let (project, path) = workspace(&sandbox).project_of(&path).unwrap();
        let mut now = told(&json!(project.history(&path).unwrap())).into_iter();
        assert!(told(&printed[&name]).iter().all(|entry| now.any(|own| own == *entry)), "{name}");
    }
}

#[test]
fn the_old_files_are_kept_and_their_names_stop_an_old_program() {
    let (sandbox, documents) = upgraded();
    for (path, name) in documents {
        workspace(&sandbox).project_of(&path).unwrap().0.document(&path).unwrap();
        let (journal, old) = (
            journal_of(&sandbox, &path),
            fs::read(fixture(&format!("journals/{name}.jsonl"))).unwrap(),
        );
        assert_eq!(fs::read(journal.with_extension(digest(&old) + ".v1")).unwrap(), old);
        assert!(fs::read_to_string(journal).unwrap().starts_with(r#"{"v":2,"#), "{name}");
    }
}

#[test]
fn an_import_that_is_cut_off_or_run_by_many_at_once_comes_to_the_same() {
    let history = |sandbox: &Sandbox| {
        let (project, path) = project(sandbox, TWIN);
        told(&json!(project.history(&path).unwrap()))
    };
    let whole = history(&upgraded().0);

    let (sandbox, _) = upgraded();
    std::thread::scope(|scope| {
        (0..8).for_each(|_| drop(scope.spawn(|| assert_eq!(history(&sandbox), whole))))
    });
    // A kill before the last step leaves the old journal in its place.
    let old = fs::read(fixture("journals/twin--clarifications.json.jsonl")).unwrap();
    sandbox.write(journal_of(&sandbox, &sandbox.path(TWIN)), &old);
    assert_eq!(history(&sandbox), whole);

    // One before any other leaves half a copy, or half a new journal.
    let (sandbox, _) = upgraded();
    sandbox
        .write(journal_of(&sandbox, &sandbox.path(TWIN)).with_extension(digest(&old) + ".v1"), "{");
    sandbox.write(
        journal_of(&sandbox, &sandbox.path(TWIN).with_extension("md")).with_extension("tmp"),
        "{",
    );
    assert_eq!(history(&sandbox), whole);
}
