//! Typing leaves little behind, and compacting loses nothing.

use std::fs;

use clarify_core::AnswerContent;
use clarify_workspace::AnswerRequest;

use crate::sandbox::{KITES, Sandbox};

#[test]
fn a_long_draft_leaves_a_small_journal_while_others_save_into_it() {
    let sandbox = Sandbox::new();
    let (project, path) =
        crate::workspace(&sandbox).project_of(&sandbox.write("clarifications.md", KITES)).unwrap();
    let question = |id| project.document(&path).unwrap().question(id).unwrap().clone();
    let (asked, text) = (question("Q1").asked(), "word ".repeat(1000));
    let answer = |number: usize| {
        let request =
            AnswerRequest::Letters { choices: Vec::new(), text: format!("note {number}") };
        project.answer(&path, "Q2", &request).unwrap();
    };
    answer(0);
    // What a kill in the middle of compacting leaves.
    fs::write(sandbox.journals()[0].with_extension("tmp"), "{\"v\":1,").unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| (1..5).for_each(answer));
        for typed in (0..=text.len()).step_by(10) {
            let draft = AnswerContent { choices: Vec::new(), text: text[..typed].into() };
            project.keep_draft(&path, asked.clone(), Some(draft)).unwrap();
        }
    });
    assert!(fs::metadata(&sandbox.journals()[0]).unwrap().len() < 100_000);
    assert_eq!(question("Q1").draft.unwrap().text, text);
    assert_eq!(project.history(&path).unwrap().len(), 5);
}
