//! The example host, with its real database and permissions: over IPC, and in its real window.

#![cfg(target_os = "linux")]

#[path = "../support/ipc.rs"]
mod ipc;
#[path = "../support/sandbox/mod.rs"]
mod sandbox;
#[path = "../support/screen.rs"]
mod screen;
#[path = "../support/window/mod.rs"]
mod window;

mod app;
mod commands;
mod continuing;
mod guide;
mod page;
mod reruns;
mod screens;

use rusqlite::Connection;

use crate::sandbox::Sandbox;

const DATABASE: &str = "skills.db";

/// Changes the rows from outside, as the host's agent would.
fn execute(sandbox: &Sandbox, sql: &str) {
    Connection::open(sandbox.path(DATABASE))
        .unwrap()
        .execute_batch(&format!("BEGIN IMMEDIATE; {sql}; COMMIT"))
        .unwrap();
}

fn stored_answer(sandbox: &Sandbox, id: &str) -> String {
    let query = "SELECT concat_ws(': ', answer_choice, answer_text)
        FROM (SELECT * FROM clarification_questions UNION ALL SELECT * FROM refinement_questions)
        WHERE skill_id = 1 AND question_id = ?";
    Connection::open(sandbox.path(DATABASE))
        .unwrap()
        .query_row(query, [id], |row| row.get(0))
        .unwrap()
}
