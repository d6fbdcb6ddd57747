//! The command line in a project whose agents have asked a great deal.

use serde_json::json;

use clarify_core::Request;
use clarify_workspace::{AnswerRequest, Asking, Workspace};

use crate::sandbox::Sandbox;
use crate::{files, milliseconds, ratio_row, side_by_side};

/// With so many requests that were answered, sent and collected.
fn project(requests: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested("clarifications.md", files::markdown(files::USUAL));
    sandbox.choose("clarifications.md", "Q1", "A");
    let (workspace, dir) = (Workspace::new(sandbox.data_dir()), sandbox.path(""));
    for number in 0..requests {
        let text = format!(
            "How long may {} {number} take?",
            if number % 100 == 0 { "refund" } else { "step" }
        );
        let request = json!({ "questions": [{ "text": text, "choices": ["A week", "A month"] }] });
        let request = Request::read(request.to_string().into()).unwrap();
        let (request, _) = workspace.ask(&request, &Asking::new(&dir, "An agent")).unwrap();
        let answer = AnswerRequest::Letters { choices: vec!["A".into()], text: String::new() };
        request.answer(request.clarifications_file().unwrap(), "Q1", &answer).unwrap();
        request.send(None).unwrap();
        request.note_delivery();
    }
    sandbox
}

pub fn beside_thousands() {
    let (crowded, alone) = (project(5_000), project(1));
    for command in [&["list"][..], &["recall", "refunds"], &["send", "."], &["check"]] {
        let time = |sandbox: &Sandbox| milliseconds(|| sandbox.run(command));
        let (many, one) = side_by_side(31, || time(&crowded), || time(&alone));
        ratio_row(
            &format!("`{}` beside 5,000 finished requests", command[0]),
            "ms",
            many,
            ("beside one", one),
            3.0,
        );
    }
}
