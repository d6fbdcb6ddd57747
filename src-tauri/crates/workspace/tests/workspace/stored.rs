//! What users have stored must open in every later release. Never change the files in
//! `fixtures/stored`; add new ones for a new version.

use std::fs;
use std::path::{Path, PathBuf};

use clarify_core::check::SendRule;
use clarify_core::colleagues::Receiving;
use clarify_core::journal::{HistoryEvent, Ledger, Resolution, v1};
use clarify_core::{AnswerSource, Error, ParsedFile, Surroundings, reconcile};
use clarify_workspace::{AnswerRequest, Project};

use crate::sandbox::{BILLING, KITES, Sandbox, repository};
use crate::workspace;

fn stored(name: &str) -> Vec<u8> {
    fs::read(repository().join("fixtures/stored").join(name)).unwrap()
}

fn with_journal(sandbox: &Sandbox, text: &[u8], journal: &str) -> (Project, PathBuf) {
    let file = if text.starts_with(b"{") { "questions.json" } else { "questions.md" };
    sandbox.write_rested(file, text);
    let path = sandbox.path(file);
    with_journal_of(sandbox, &path, journal);
    workspace(sandbox).project_of(&path).unwrap()
}

fn with_journal_of(sandbox: &Sandbox, path: &Path, journal: &str) {
    let name =
        format!("journals/{}.jsonl", clarify_core::digest(path.as_os_str().as_encoded_bytes()));
    sandbox.write(sandbox.data_dir().join(name), stored(journal));
}

/// The journals are earlier releases', for files of `fixtures/cases` that they misread. Where the
/// person answered, the file is kept beside its journal.
#[test]
fn answers_given_under_an_earlier_reading_raise_no_alarm_and_are_restored() {
    let mut restored = 0;
    for entry in fs::read_dir(repository().join("fixtures/stored/early-reader")).unwrap() {
        let journal = entry.unwrap().path();
        let name = journal.with_extension("md").file_name().unwrap().to_owned();
        let cases = ["aidlc", "clarifications"]
            .map(|kind| fs::read(repository().join("fixtures/cases").join(kind).join(&name)));
        let stale = cases.into_iter().find_map(Result::ok).unwrap();
        let answered = fs::read(journal.with_extension("md")).ok();
        for is_seen_whole in
            [true, false].into_iter().filter(|_| journal.extension().unwrap() == "jsonl")
        {
            let sandbox = Sandbox::new();
            let (project, path) = with_journal(
                &sandbox,
                answered.as_ref().unwrap_or(&stale),
                journal.to_str().unwrap(),
            );
            let losses = || project.view().files.questions[0].recovery.losses().count();
            assert!(!is_seen_whole || losses() == 0, "{name:?}");
            let blockers =
                || format!("{:?}", project.view().files.check(false, SendRule::Waived).blockers);
            assert!(!is_seen_whole || !blockers().contains("cut short"), "{name:?}");
            let Some(answered) = &answered else { continue };
            sandbox.write_rested(&path, &stale);
            assert!(losses() > 0, "{name:?}");
            for resolution in [Resolution::Restore, Resolution::KeepMine { question: None }] {
                let _ = project.restore(&path, &resolution, false);
            }
            let notes = |text: &str| text.matches("as we agreed").count();
            assert_eq!(
                (losses(), notes(&sandbox.read("questions.md"))),
                (0, notes(str::from_utf8(answered).unwrap())),
                "{name:?}"
            );
            restored += 1;
        }
    }
    assert_eq!(restored, 16);
}

#[test]
fn a_question_that_was_once_read_as_part_of_an_answer_raises_no_alarm() {
    let sandbox = Sandbox::new();
    let text = fs::read(repository().join("fixtures/cases/aidlc/next-question-swallowed.md"));
    let (project, _) = with_journal(&sandbox, &text.unwrap(), "journal-v1-swallowed.jsonl");
    assert_eq!(project.view().files.questions[0].recovery.losses().count(), 0);
}

#[test]
fn a_journal_of_version_2_opens_whole() {
    let sandbox = Sandbox::new();
    let (project, path) = with_journal(&sandbox, &stored("questions-v2.md"), "journal-v2.jsonl");
    let document = project.document(&path).unwrap();
    let people: Vec<_> = (document.questions())
        .map(|q| (q.answer.as_ref().and_then(|a| a.by.as_deref()), q.waiting_on.as_deref(), q.sent))
        .collect();
    assert_eq!(
        people,
        [
            (Some("Dana"), None, true),
            (Some("Kim"), None, true),
            (Some("Pat"), None, false),
            (None, Some("Sam"), true)
        ]
    );
    project.undo_last(false).unwrap();
    assert!(project.view().listing[0].archived);
}

#[test]
fn a_send_of_decisions_and_the_guards_that_it_let_go_open_whole() {
    let sandbox = Sandbox::new();
    const JOURNAL: &str = "journal-v2-guards.jsonl";
    let (project, path) = with_journal(&sandbox, &stored("decisions-v2.md"), JOURNAL);
    // With no questions, nothing else tells that this is the file that it is about.
    let journal = &sandbox.journals()[0];
    let here = serde_json::json!(path).to_string();
    let moved = |line: &str| line.replace("\"/projects/shop/questions.md\"", &here);
    fs::write(journal, Sandbox::resealed(str::from_utf8(&stored(JOURNAL)).unwrap(), moved))
        .unwrap();
    assert!(project.view().check.ready);
    let lowered = project.take_back().unwrap().review.lowered;
    assert_eq!(
        Vec::from_iter(lowered.iter().map(|each| &each.title)),
        ["The contradiction", "Sail"]
    );
}

#[test]
fn a_journal_that_was_reread_opens_whole() {
    let sandbox = Sandbox::new();
    let stale =
        fs::read(repository().join("fixtures/cases/aidlc/subheading-above-slot.md")).unwrap();
    let (project, _) = with_journal(&sandbox, &stale, "journal-v1-reread.jsonl");
    assert_eq!(
        project.view().files.questions[0].recovery.dropped[0].mine.as_ref().unwrap().text,
        "as we agreed"
    );
}

#[test]
fn a_journal_with_operations_a_checkout_and_a_move_opens_whole() {
    let mut ledger = Ledger::default();
    v1::import(&stored("journal-v1-operations.jsonl"), None, &mut ledger).unwrap();
    assert_eq!(
        (&*ledger.place().unwrap().path, ledger.order_to_reverse(false).is_some()),
        ("/projects/shop/questions.md", true)
    );
    let file = ParsedFile::read(KITES.replacen(":**", ":** C", 1));
    let (snapshot, _) = reconcile(file, Surroundings::default(), ledger);
    let answer = snapshot.file().unwrap().document.question("Q1").unwrap().answer.clone();
    assert_eq!(
        (answer.unwrap().by.as_deref(), snapshot.recovery.losses().count()),
        (Some("Dana"), 0)
    );
}

#[test]
fn a_journal_with_sends_opens_whole() {
    let sandbox = Sandbox::new();
    let answered = KITES.replacen(":**", ":** C", 1);
    let (project, _) = with_journal(&sandbox, answered.as_bytes(), "journal-v1-sending.jsonl");
    let view = project.view();
    assert!(view.check.ready && view.controls.handover.received.is_some());
    project.take_back().unwrap();
    assert!(project.view().controls.handover.held);
}

#[test]
fn a_journal_of_what_came_and_was_put_away_opens_whole() {
    let sandbox = Sandbox::new();
    let (project, _) = with_journal(&sandbox, KITES.as_bytes(), "journal-v1-inbox.jsonl");
    assert!(project.view().listing[0].archived);
    project.undo_last(false).unwrap();
    let file = project.view().listing.remove(0);
    assert_eq!(
        (file.archived, file.unviewed, file.since.as_deref()),
        (false, 0, Some("2026-12-23T04:26:40.000Z"))
    );
}

#[test]
fn a_version_1_request_that_was_declined_opens_whole() {
    let sandbox = Sandbox::new();
    let file = sandbox.write(
        sandbox.data_dir().join("asked/1a-2b/clarifications.json"),
        stored("request-v1.json"),
    );
    with_journal_of(&sandbox, &workspace(&sandbox).real_path(&file), "journal-v1-declined.jsonl");
    let request = workspace(&sandbox).request("1a-2b", Path::new(".")).unwrap();
    let view = request.view();
    assert_eq!((view.name.as_str(), view.files.asker().unwrap().agent.as_str()), ("shop", "Robo"));
    assert_eq!(request.outcome().unwrap().reason.as_deref(), Some("Ask finance"));
}

#[test]
fn a_version_1_reply_opens_with_the_journal_of_its_handoff() {
    let sandbox = Sandbox::new();
    let answered = KITES.replacen(":**", ":** C", 1);
    let (project, path) =
        with_journal(&sandbox, answered.as_bytes(), "journal-v1-colleagues.jsonl");
    let offer = project.view().files.questions.remove(0).recovery.conflicts.remove(0);
    assert_eq!(
        (offer.by.as_deref(), offer.mine.unwrap().in_words()),
        (Some("Kim"), "Paper".into())
    );
    let reply = Receiving {
        text: String::from_utf8(stored("reply-v1.json")).unwrap(),
        ..Receiving::default()
    };
    let receipt = project.receive(&path, &reply).unwrap();
    assert_eq!(
        (receipt.from.as_str(), receipt.placed[0].answer.in_words()),
        ("Sam Ortiz", "Long — it steadies".into())
    );
}

#[test]
fn an_answer_follows_a_flat_refinement_under_its_parent() {
    let sandbox = Sandbox::new();
    let (project, path) = with_journal(&sandbox, &stored("flat-v1.json"), "journal-v1-flat.jsonl");
    assert_eq!(project.view().listing[0].lost, 0);
    let refinement = &project.document(&path).unwrap().sections[0].questions[0].refinements[0];
    assert_eq!(refinement.answer.as_ref().unwrap().source, AnswerSource::Chosen);
}

#[test]
fn a_version_1_journal_opens_whole() {
    let sandbox = Sandbox::new();
    let (project, path) = with_journal(&sandbox, &stored("questions-v1.md"), "journal-v1.jsonl");
    assert_eq!(
        clarify_core::digest(b"/a/clarifications.md"),
        "08289925d3a08b12",
        "journals are found by this"
    );

    let file = project.view().files.questions.remove(0);
    let questions: Vec<_> = file.document.as_ref().unwrap().questions().collect();
    assert_eq!(questions[0].answer.as_ref().unwrap().source, AnswerSource::Accepted);
    assert_eq!(file.recovery.dropped[0].mine.as_ref().unwrap().in_words(), "Blue — a dark one");
    assert_eq!(
        (questions[2].draft.as_ref().unwrap().text.as_str(), questions[2].waiting_on.as_deref()),
        ("Half a thou", Some("Sam"))
    );
    use HistoryEvent::{Answered, Dismissed, Found, NotSaved, Noted, Waiting};
    let events: Vec<_> = project.history(&path).unwrap().iter().map(|entry| entry.event).collect();
    assert_eq!(
        events,
        [Found, Answered, Dismissed, Answered, Answered, NotSaved, Waiting, Noted, Noted]
    );
}

#[test]
fn a_version_1_journal_is_found_after_a_move() {
    let sandbox = Sandbox::new();
    with_journal_of(&sandbox, Path::new("/projects/billing/clarifications.md"), "journal-v1.jsonl");
    sandbox.write_rested("shop/clarifications.md", stored("questions-v1.md"));
    let view = workspace(&sandbox).project_at(&sandbox.path("shop")).unwrap().view();
    assert_eq!(view.files.questions[0].recovery.dropped.len(), 1);
}

#[test]
fn a_shared_folder_of_version_1_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.copy(&repository().join("fixtures/stored/shared-v1"), Path::new(""));
    let workspace = workspace(&sandbox);
    let project = workspace.project_at(&sandbox.path("kites")).unwrap();
    let (view, path) = (project.view(), sandbox.path("kites/clarifications.md"));
    assert_eq!((&view.check.blockers, view.check.ready), (&Vec::new(), true));
    let document = project.document(&path).unwrap();
    let names =
        document.questions().map(|q| q.answer.as_ref().and_then(|answer| answer.by.as_deref()));
    assert_eq!(Vec::from_iter(names), [Some("Dana"), Some("Kim Lee"), None]);
    let history = project.history(&path).unwrap();
    assert_eq!(history.iter().filter(|entry| entry.event == HistoryEvent::Noted).count(), 3);
    assert_eq!(
        workspace.recall(&sandbox.path("kites"), "cloth").unwrap().answers[0].by.as_deref(),
        Some("Dana")
    );
    let requests =
        workspace.list(&sandbox.path("")).unwrap().into_iter().filter_map(|each| each.asker);
    let reason = |asker: clarify_core::Asker| {
        workspace.request(&asker.id, &sandbox.path("")).unwrap().outcome().unwrap().reason
    };
    assert_eq!(Vec::from_iter(requests.map(reason)), [Some("Ask finance".into())]);
}

#[test]
fn version_1_settings_open_whole_and_keep_what_they_do_not_know() {
    let sandbox = Sandbox::new();
    let path = sandbox.write(sandbox.data_dir().join("settings.json"), stored("settings-v1.json"));
    let settings = workspace(&sandbox).change_settings(|_| {}).unwrap();
    assert_eq!(
        (settings.agent_command.as_str(), settings.position.unwrap().project.as_str()),
        ("claude -p", "/projects/billing")
    );
    assert_eq!(fs::read(&path).unwrap(), stored("settings-v1.json"));

    fs::write(&path, r#"{"version": 2, "agent_command": "newer"}"#).unwrap();
    assert!(matches!(workspace(&sandbox).change_settings(|_| {}), Err(Error::Refused(_))));
}

#[test]
fn the_cache_changes_no_result() {
    let sandbox = Sandbox::with_samples();
    let (project, path) = workspace(&sandbox).project_of(&sandbox.path(BILLING)).unwrap();
    for round in 0..80 {
        let request =
            AnswerRequest::Letters { choices: Vec::new(), text: format!("answer {round}") };
        project.answer(&path, &format!("Q{}", 1 + round % 7), &request).unwrap();
    }
    sandbox.rewrite(BILLING, "answer 77", "answer 70");
    // A damaged copy must matter, so the cache is made anew with every answer in it.
    fs::remove_file(sandbox.journals()[0].with_extension("cache")).unwrap();
    let (cache, with_cache) = (sandbox.journals()[0].with_extension("cache"), project.view());
    assert!(cache.exists() && with_cache.files.questions[0].recovery.dropped.len() == 1);

    // Only the cache spares reading the first line.
    let journal = fs::read_to_string(&sandbox.journals()[0]).unwrap();
    fs::write(&sandbox.journals()[0], journal.replacen("started", "stopped", 1)).unwrap();
    assert_eq!(project.view(), with_cache, "the cache is not used");
    fs::write(&sandbox.journals()[0], journal).unwrap();
    let whole = fs::read_to_string(&cache).unwrap();
    fs::write(&cache, whole.replace("answer ", "answer 9")).unwrap();
    assert_eq!(project.view(), with_cache, "a damaged cache is believed");
    fs::write(&cache, "{ damaged").unwrap();
    assert_eq!(project.view(), with_cache);
    fs::write(&sandbox.journals()[0], "").unwrap();
    assert_eq!(
        project.view().files.questions[0].recovery.dropped,
        [],
        "a cache outlived its journal"
    );
}
