//! The host holds its one mutex while it deletes, and Clarify leaves it alone while nothing happens.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::json;
use skill_builder_host::Db;
use tauri::Manager;
use tauri_plugin_clarify::Handle;
use tauri_plugin_clarify::skill_builder::records::{Records, Skill, StoreResult};

use crate::app::{DECISIONS, Host, first_question};
use crate::ipc;
use crate::sandbox::{NONE, each, until};

#[test]
fn running_a_later_step_again_keeps_the_earlier_answers_and_offers_the_others() {
    let host = Host::after(2);
    ["Q1", "Q2", "Q3", "R1.1"]
        .iter()
        .for_each(|id| drop(host.answer(id, Some("B"), None).unwrap()));
    host.call("run_step", json!({ "step": 1 })).unwrap();
    let view = host.view_with(&NONE);
    let question = first_question(&view);
    assert_eq!(question["answer"]["source"], "chosen");
    assert_eq!(
        question["refinements"][0]["earlier_answer"]["answer"]["choices"],
        json!(["The claim waits"])
    );
}

#[test]
fn a_rerun_lets_go_of_no_answer_that_was_lost_before() {
    let host = Host::after(1);
    host.answer("Q1", Some("B"), None).unwrap();
    host.execute("UPDATE clarification_questions SET answer_choice = NULL");
    host.plugin("get_project", json!({})).unwrap();
    host.call("run_step", json!({ "step": 2 })).unwrap();
    assert_eq!(host.plugin("get_project", json!({})).unwrap()["listing"][0]["lost"], 1);
}

/// Counts the calls that have begun.
struct Counted(Db, Arc<AtomicUsize>);

impl Counted {
    fn db(&self) -> &Db {
        self.1.fetch_add(1, Ordering::SeqCst);
        &self.0
    }
}

impl Records for Counted {
    fn skill_ids(&self) -> StoreResult<Vec<String>> {
        self.db().skill_ids()
    }

    fn load(&self, id: &str) -> StoreResult<Skill> {
        self.db().load(id)
    }

    fn swap(&self, id: &str, old: &Skill, new: &Skill) -> StoreResult<bool> {
        self.db().swap(id, old, new)
    }
}

/// Started anew on a skill with an answer, which is on screen.
fn counted() -> (Host, Arc<AtomicUsize>) {
    let (first, calls) = (Host::after(0), Arc::new(AtomicUsize::new(0)));
    first.call("run_step", json!({ "step": 0 })).unwrap();
    first.answer("Q1", Some("B"), None).unwrap();
    let host = Host::with(first.sandbox, |app, path, clarify| {
        let db = Db::open(path).unwrap();
        app.handle().plugin(clarify.records(Counted(db.clone(), calls.clone())).build()).unwrap();
        app.manage(db);
    });
    host.plugin("get_project", json!({})).unwrap();
    (host, calls)
}

#[test]
fn a_rerun_returns_under_the_hosts_mutex_while_the_plugin_waits_for_that() {
    let (host, calls) = counted();
    let (db, clarify) = (host.app.state::<Db>(), Handle::of(host.app.handle()));
    let (connection, before) = (db.lock(), calls.load(Ordering::SeqCst));
    clarify.records_changed("1");
    until("the plugin asks", || (calls.load(Ordering::SeqCst) > before).then_some(()));
    clarify.rerun("1", || connection.execute("DELETE FROM clarifications", [])).unwrap().unwrap();
    drop(connection);
    let view = host.view_with(&["no_project"]);
    assert_eq!(view["files"]["questions"], json!([]));
}

#[test]
fn a_view_that_is_read_during_a_rerun_shows_no_loss() {
    let (host, calls) = counted();
    let (db, clarify) = (host.app.state::<Db>(), Handle::of(host.app.handle()));
    let (connection, before) = (db.lock(), calls.load(Ordering::SeqCst));
    let view = std::thread::scope(|scope| {
        let window = &host.window;
        let read = move || {
            ipc::invoke(window, "plugin:clarify|get_project", json!({ "project": "/skills/1" }))
        };
        let reading = scope.spawn(read);
        until("the plugin asks", || (calls.load(Ordering::SeqCst) > before).then_some(()));
        clarify
            .rerun("1", || connection.execute("DELETE FROM clarifications", []))
            .unwrap()
            .unwrap();
        drop(connection);
        reading.join().unwrap().unwrap()
    });
    assert_eq!(each(&view["check"]["blockers"], "code"), ["no_project"]);
}

#[test]
fn an_idle_plugin_asks_the_database_nothing() {
    let (_host, calls) = counted();
    let before = calls.load(Ordering::SeqCst);
    std::thread::sleep(Duration::from_millis(2500));
    assert_eq!(calls.load(Ordering::SeqCst), before);
}

#[test]
fn an_objection_reaches_the_agent_that_writes_the_decisions_again() {
    let host = Host::after(3);
    let objection = json!({ "file": DECISIONS, "decision": "D2", "reason": "Payroll cannot." });
    host.plugin("reopen_decision", objection).unwrap();
    let wanted = [
        "D2, Pay day, said: Claims are paid within a week.\nThe person disagrees: Payroll cannot.",
    ];
    let (db, clarify) = (host.app.state::<Db>(), Handle::of(host.app.handle()));
    assert_eq!(clarify.objections("1").unwrap(), wanted);
    clarify.rerun("1", || db.lock().execute("DELETE FROM decisions", [])).unwrap().unwrap();
    host.plugin("get_project", json!({})).unwrap();
    assert_eq!(host.call("run_step", json!({ "step": 2 })).unwrap(), json!(wanted));
    host.plugin("get_project", json!({})).unwrap();
    assert_eq!(host.call("run_step", json!({ "step": 2 })).unwrap(), json!([]));
}
