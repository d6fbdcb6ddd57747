//! A save finds the project, reads the journal and syncs to disk, with nothing kept in memory.

use std::collections::HashMap;
use std::time::Duration;

use clarify_core::journal::{
    Act, AnswerChange, Author, Deed, Entry, Ledger, Operation, Record, VERSION,
};
use clarify_core::{AnswerContent, AnswerSource};
use clarify_workspace::{AnswerRequest, Workspace};
use serde_json::json;

use crate::files::{self, USUAL};
use crate::sandbox::Sandbox;
use crate::{milliseconds, ratio_row, side_by_side};

/// Finds the project and saves, with nothing kept in memory from the save before.
fn save(sandbox: &Sandbox, number: usize) -> f64 {
    let request =
        AnswerRequest::Letters { choices: vec!["A".into()], text: format!("Note {number}") };
    milliseconds(|| {
        let workspace = Workspace::new(sandbox.data_dir()).with_settle_time(Duration::ZERO);
        let (project, path) = workspace.project_of(&sandbox.path("clarifications.md")).unwrap();
        project.answer(&path, &format!("Q{}", 1 + number % USUAL), &request).unwrap()
    })
}

pub fn with_a_long_journal() {
    let (long, fresh) = (Sandbox::new(), Sandbox::new());
    let text = files::markdown(USUAL);
    long.write("clarifications.md", &text);
    for number in 0..USUAL {
        save(&long, number);
    }
    // Each earlier save has a note of its own, and the last round says what the file does.
    let (workspace, file) = (Workspace::new(long.data_dir()), long.path("clarifications.md"));
    let asked = workspace.project_of(&file).unwrap().0.document(&file).unwrap();
    let journal = std::fs::read_to_string(&long.journals()[0]).unwrap();
    let mut ledger = Ledger::default();
    for line in journal.lines() {
        let Entry { time, record } = serde_json::from_str(line).unwrap();
        ledger.apply(record, &time);
    }
    let (mut lines, mut last) = (String::new(), HashMap::new());
    let questions: Vec<_> = asked.questions().collect();
    for (number, question) in questions.iter().cycle().take(50_000).enumerate() {
        let is_last_round = number >= 50_000 - USUAL;
        let text = format!("Earlier note {number}");
        let answer = if is_last_round {
            question.reply()
        } else {
            Some(AnswerContent { choices: Vec::new(), text })
        };
        let previous = last.insert(&question.key, answer.clone()).flatten();
        let change = AnswerChange {
            question: question.asked(),
            answer,
            previous,
            source: AnswerSource::Chosen,
            moved_from: None,
        };
        let id = number.to_string();
        let (operation, _) = ledger.operation(
            Author { id: id.clone(), ..Author::default() },
            Act::Change,
            [Deed::Change(change)],
        );
        for record in [
            Record::Said(Operation { writes: Some(id.clone()), ..operation }),
            Record::Saved { operation: id },
        ] {
            lines +=
                &format!("{}\n", json!({ "v": VERSION, "time": "", "record": record, "sum": "" }));
            ledger.apply(record, "");
        }
    }
    std::fs::write(&long.journals()[0], journal + &Sandbox::resealed(&lines, str::to_owned))
        .unwrap();

    let first_save = save(&long, 0);
    let mut numbers = 100..;
    let with_none = || {
        fresh.journals().into_iter().for_each(|journal| std::fs::write(journal, "").unwrap());
        fresh.write("clarifications.md", &text);
        save(&fresh, 0)
    };
    let (with_many, with_none) =
        side_by_side(101, || save(&long, numbers.next().unwrap()), with_none);
    ratio_row("save one answer, 100,000 records", "ms", with_many, ("with none", with_none), 2.0);
    println!("| the same, once, when its cache is missing | {first_save:.0} ms | | | |");
}
