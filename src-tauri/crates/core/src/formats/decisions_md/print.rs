//! New text in the canonical form.

use crate::formats::decisions_json::DecisionsFile;
use crate::model::{Decision, DecisionStatus, Document};
use crate::syntax::markdown::{escape_block, escape_inline, escape_value};

pub(super) fn field(label: &str, value: &str) -> String {
    format!("- **{label}:** {}", escape_value(value, "  "))
}

pub(crate) fn print_document(document: &Document) -> String {
    let mut blocks = vec![format!("---\n{}---", DecisionsFile::frontmatter(document))];
    blocks.extend(
        (!document.scope_advice.is_empty()).then(|| escape_block(&document.scope_advice, "")),
    );
    blocks.extend(document.decisions.iter().map(print_decision));
    blocks.join("\n\n") + "\n"
}

pub(super) fn print_decision(decision: &Decision) -> String {
    let answers = decision.answers.iter().map(|answer| match &answer.question {
        Some(id) => (format!("Answer ({id})"), answer.text.as_str()),
        None => ("Answer".to_owned(), answer.text.as_str()),
    });
    let sources = decision.sources.join(", ");
    // Markdown has no `revised`: a settled decision is `resolved` there.
    let is_revised = decision.status == DecisionStatus::Revised;
    let before = [
        ("Source", &sources),
        ("Section", &decision.section),
        ("Original question", &decision.original_question),
    ];
    let after = [
        ("Decision", decision.decision.as_str()),
        ("Implication", &decision.implication),
        ("Status", if is_revised { "resolved" } else { &decision.status_text }),
    ];
    let fields = before
        .map(|(label, value)| (label.to_owned(), value.as_str()))
        .into_iter()
        .chain(answers)
        .chain(after.map(|(label, value)| (label.to_owned(), value)));
    let heading = format!("### {}: {}", decision.id, escape_inline(&decision.title));
    fields
        .filter(|(_, value)| !value.is_empty())
        .fold(heading, |text, (label, value)| text + "\n" + &field(&label, value))
}
