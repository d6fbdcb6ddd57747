//! New text in the canonical form. Existing text is never printed again.

use std::fmt::Write;

use crate::formats::Slot;
use crate::formats::markdown::{escape_block, escape_comments, escape_value};
use crate::model::{Document, Flag, Question};
use crate::text::{Splice, one_line};

fn inline(text: &str) -> String {
    escape_comments(&one_line(text)).into_owned()
}

/// One question with a blank answer, without its refinements.
fn print_question(question: &Question) -> String {
    let marks = if question.id.starts_with('R') { "#####" } else { "###" };
    let tag = if question.must_answer { " [MUST ANSWER]" } else { "" };
    let mut text = format!("{marks} {}: {}{tag}", question.id, inline(&question.title));
    if question.text != question.title {
        let _ = write!(text, "\n{}", escape_block(&question.text, ""));
    }
    text.push_str(if question.choices.is_empty() { "" } else { "\n" });
    for choice in &question.choices {
        let _ = write!(text, "\n{}. {}", choice.letter, inline(&choice.text));
    }
    if !question.remarks.is_empty() && !question.choices.is_empty() {
        let _ = write!(text, "\n\n{}", escape_block(&question.remarks, ""));
    }
    if !question.consolidated_from.is_empty() {
        let _ = write!(
            text,
            "\n\n_Consolidated from: {}_",
            inline(&question.consolidated_from.join(", "))
        );
    }
    if let Some(words) = question.recommendation_in_words() {
        let _ = write!(text, "\n\n**Recommendation:** {}", escape_value(&words, ""));
    }
    text + "\n\n**Answer:**"
}

/// Adds refinements after the last line of the parent's family.
pub(crate) fn refinement_splices(parent: &Question, added: &[Question]) -> Vec<Splice> {
    let end = |question: &Question| match &question.slot {
        Slot::Line(line) => line.end,
        _ => 0,
    };
    let needs_heading = parent.refinements.is_empty() && !parent.id.starts_with('R');
    let heading = if needs_heading { "\n\n#### Refinements" } else { "" };
    let text = added
        .iter()
        .flat_map(Question::family)
        .fold(heading.to_owned(), |text, q| text + "\n\n" + &print_question(q));
    vec![Splice::insert(parent.family().map(end).max().unwrap_or_default(), text)]
}

/// A whole file with blank answers.
pub(crate) fn print_document(document: &Document) -> String {
    let mut text = format!(
        "---\nquestion_count: {}\nsections: {}\nduplicates_removed: {}\nrefinement_count: {}\n",
        document.top_questions().count(),
        document.sections.iter().filter(|section| !section.title.is_empty()).count(),
        document.duplicates_removed(),
        document.refinement_count(),
    );
    if document.flags.scope_recommendation == Flag::On {
        text.push_str("scope_recommendation: true\n");
    }
    for (key, notice) in [("warning", &document.warning), ("error", &document.error)] {
        if let Some(notice) = notice {
            let _ = writeln!(text, "{key}: {}", serde_json::json!(notice));
        }
    }
    let title = if document.title.is_empty() { "Clarifications" } else { &document.title };
    let mut blocks = vec![
        text + "---",
        format!("# {}", inline(title)),
        escape_block(&document.scope_advice, ""),
    ];
    for section in &document.sections {
        blocks
            .extend((!section.title.is_empty()).then(|| format!("## {}", inline(&section.title))));
        blocks.push(escape_block(&section.intro, ""));
        for question in &section.questions {
            blocks.push(print_question(question));
            blocks
                .extend((!question.refinements.is_empty()).then(|| "#### Refinements".to_owned()));
            blocks.extend(question.family().skip(1).map(print_question));
        }
    }
    blocks.extend((!document.notes.is_empty()).then(|| "## Needs Clarification".to_owned()));
    for note in &document.notes {
        let title = if note.title.is_empty() { "Note" } else { &note.title };
        blocks.push(format!("### {}\n{}", inline(title), escape_block(&note.body, "")));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}
