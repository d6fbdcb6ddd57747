//! Files of any size, made from the billing sample.

use clarify_core::{ParsedFile, Syntax};
use clarify_workspace::{Session, Workspace};

use crate::sandbox::{BILLING, Sandbox, repository};

pub const USUAL: usize = 26;

pub fn markdown(questions: usize) -> String {
    let sample =
        std::fs::read_to_string(repository().join("fixtures/projects").join(BILLING)).unwrap();
    let bodies: Vec<&str> = sample
        .split("### Q")
        .skip(1)
        .map(|q| q.split("\n## ").next().unwrap().split_once(": ").unwrap().1.trim())
        .collect();
    let sections = questions.div_ceil(13);
    let mut text = format!(
        "---\nquestion_count: {questions}\nsections: {sections}\nduplicates_removed: 6\nrefinement_count: 0\n---\n\n# Billing\n"
    );
    for at in 0..questions {
        if at % 13 == 0 {
            text += &format!("\n## Part {}\n", at / 13 + 1);
        }
        text += &format!("\n### Q{}: Case {at}, {}\n", at + 1, bodies[at % bodies.len()]);
    }
    text
}

pub fn json(questions: usize) -> String {
    ParsedFile::read(markdown(questions))
        .unwrap()
        .converted(Syntax::Json)
        .unwrap()
        .file
        .text()
        .to_owned()
}

/// Every other one is answered.
pub fn projects(count: usize) -> Sandbox {
    let (sandbox, text) = (Sandbox::new(), markdown(USUAL));
    let answered = text.replace("**Answer:**", "**Answer:** B");
    for number in 0..count {
        let text = if number % 2 == 0 { &answered } else { &text };
        sandbox.write(format!("skill-{number}/context/clarifications.md"), text);
    }
    sandbox
}

pub fn listed(sandbox: &Sandbox, count: usize) -> Session {
    let session = Session::new(Workspace::new(sandbox.data_dir()), drop);
    session.open(&sandbox.path("")).unwrap();
    assert_eq!(session.inbox().projects.len(), count);
    session
}
