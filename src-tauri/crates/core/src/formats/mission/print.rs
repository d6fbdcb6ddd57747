//! A planned mission. Nothing in the plan's text can start a section of its own.

use std::fmt::Write;

use serde::Serialize;

use crate::model::{Document, Mission};
use crate::syntax::markdown::{escape_block, escape_inline, escape_value};
use crate::text::one_line;

#[derive(Serialize)]
struct Header<'a> {
    id: &'a Option<String>,
    #[serde(rename = "type")]
    kind: &'a Option<String>,
    track: Option<u32>,
    iteration: Option<u32>,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_mission: &'a Option<String>,
}

pub(crate) fn print_document(document: &Document) -> String {
    let mission = &document.mission.clone().unwrap_or_default();
    let Mission { id, kind, track, iteration, status, parent_mission, .. } = mission;
    let header = Header { id, kind, track: *track, iteration: *iteration, status, parent_mission };
    let scope: Vec<_> =
        mission.scope.iter().map(|path| escape_block(&one_line(path), "")).collect();
    let steps: Vec<_> =
        mission.steps.iter().map(|step| format!("- [ ] {}", escape_inline(step))).collect();
    let mut text = format!(
        "---\n{}---\n\n## INTENT\n{}\n\n## SCOPE\n{}\n\n## PLAN\n{}\n\n## VERIFICATION\n{}\n",
        serde_yaml::to_string(&header).unwrap_or_default(),
        escape_block(&mission.intent, ""),
        scope.join("\n"),
        steps.join("\n"),
        escape_block(&mission.verification, ""),
    );
    text.push_str(if document.is_blank() { "" } else { "\n## CLARIFICATIONS\n" });
    for question in document.questions() {
        let tag = if question.must_answer { "" } else { "[HELPFUL] " };
        let _ = writeln!(text, "- [ ] {tag}{}", escape_inline(&question.title));
        for choice in &question.choices {
            let _ = writeln!(text, "  {}. {}", choice.letter, escape_inline(&choice.text));
        }
        if let Some(words) = question.recommendation_in_words() {
            let _ = writeln!(text, "  **Recommendation:** {}", escape_value(&words, "  "));
        }
    }
    text
}
