//! `check`, as a whole process, beside copies of a real journal.

use std::fs;

use clarify_core::{AnswerContent, digest};
use clarify_workspace::Workspace;

use crate::files::{self, USUAL};
use crate::sandbox::Sandbox;
use crate::{milliseconds, ratio_row, row, side_by_side};

const FILE: &str = "clarifications.md";

fn answered() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, files::markdown(USUAL));
    sandbox.choose(FILE, "Q1", "A");
    sandbox
}

pub fn small_and_quick_to_find() {
    let (alone, crowded) = (answered(), answered());
    let journal = fs::read_to_string(&crowded.journals()[0]).unwrap();
    for number in 0..10_000 {
        let path = format!("/elsewhere/project-{number}/{FILE}");
        let name = format!("journals/{}.jsonl", digest(path.as_bytes()));
        fs::write(
            crowded.data_dir().join(name),
            Sandbox::resealed(&journal, |line| {
                line.replace(crowded.path(FILE).to_str().unwrap(), &path)
            }),
        )
        .unwrap();
    }
    let check = |sandbox: &Sandbox| milliseconds(|| sandbox.run(&["check"]));
    let first = check(&crowded);
    let (with_many, with_none) = side_by_side(51, || check(&crowded), || check(&alone));
    ratio_row(
        "`check` beside 10,000 other journals",
        "ms",
        with_many,
        ("beside none", with_none),
        1.2,
    );
    println!("| the same, once, when the catalog lacks them | {first:.0} ms | | | |");

    let (project, path) = Workspace::new(alone.data_dir()).project_of(&alone.path(FILE)).unwrap();
    let (asked, text) =
        (project.document(&path).unwrap().question("Q2").unwrap().asked(), "word ".repeat(1000));
    let size = || {
        fs::read_dir(alone.data_dir().join("journals"))
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum::<u64>()
    };
    let (before, mut most) = (size(), 0);
    for typed in 1..=text.len() {
        project
            .keep_draft(
                &path,
                asked.clone(),
                Some(AnswerContent { choices: Vec::new(), text: text[..typed].into() }),
            )
            .unwrap();
        most = most.max(size() - before);
    }
    row(
        "a draft of 5,000 keys: the most that it adds",
        &format!("{} KB", most / 1000),
        "",
        "100 KB",
        most < 100_000,
    );
}
