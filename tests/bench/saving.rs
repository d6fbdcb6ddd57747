use std::time::Duration;

use clarify_workspace::{AnswerRequest, Workspace};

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
    // Real records, repeated with a different note each time.
    let journal = std::fs::read_to_string(&long.journals()[0]).unwrap();
    let (first, saves) = journal.split_once('\n').unwrap();
    let earlier = (0..100_000 / saves.lines().count())
        .map(|round| saves.replace("Note ", &format!("Round {round}, note ")));
    std::fs::write(&long.journals()[0], format!("{first}\n{}{saves}", earlier.collect::<String>()))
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
