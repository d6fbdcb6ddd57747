//! New text in the canonical form. Existing text is never printed again.

use std::fmt::Write;

use crate::formats::{NewRefinements, ParsedFile};
use crate::model::{Document, Flag, Question, Section, is_refinement};
use crate::syntax::markdown::{escape_block, escape_inline, escape_value};
use crate::text::Splice;

/// One question with a blank answer, without its refinements.
fn print_question(question: &Question) -> String {
    let marks = if is_refinement(&question.id) { "#####" } else { "###" };
    let tag = if question.must_answer { " [MUST ANSWER]" } else { "" };
    let mut text = format!("{marks} {}: {}{tag}", question.id, escape_inline(&question.title));
    if question.text != question.title {
        let _ = write!(text, "\n{}", escape_block(&question.text, ""));
    }
    text.push_str(if question.choices.is_empty() { "" } else { "\n" });
    for choice in &question.choices {
        let _ = write!(text, "\n{}. {}", choice.letter, escape_inline(&choice.text));
    }
    if !question.remarks.is_empty() && !question.choices.is_empty() {
        let _ = write!(text, "\n\n{}", escape_block(&question.remarks, ""));
    }
    if !question.consolidated_from.is_empty() {
        let _ = write!(
            text,
            "\n\n_Consolidated from: {}_",
            escape_inline(&question.consolidated_from.join(", "))
        );
    }
    if let Some(words) = question.recommendation_in_words() {
        let _ = write!(text, "\n\n**Recommendation:** {}", escape_value(&words, ""));
    }
    text + "\n\n**Answer:**"
}

pub(crate) fn refinement_splices(
    file: &ParsedFile,
    added: &[NewRefinements],
    total: usize,
) -> Vec<Splice> {
    const COUNT: &str = "refinement_count";
    let metadata = &file.document.metadata;
    let mut splices = file.metadata_splices(COUNT, &total.into());
    if metadata.named(COUNT).next().is_none() {
        let beside = metadata.named("question_count").find_map(|entry| entry.span.clone());
        let line_end =
            beside.and_then(|span| Some(span.end + file.text()[span.end..].find(['\r', '\n'])?));
        splices.extend(line_end.map(|at| Splice::insert(at, format!("\n{COUNT}: {total}"))));
    }
    // Last parent first: where two add at one place, a sub-refinement comes before its uncle.
    splices.extend(added.iter().rev().map(after_family));
    splices
}

fn end(question: &Question) -> usize {
    question.answer_line().map_or(0, |line| line.end)
}

pub(crate) fn question_splices(file: &ParsedFile, added: &[Section]) -> Vec<Splice> {
    let last = file.document.questions().map(end).max().unwrap_or(file.text().trim_end().len());
    let splice = |new: &Section| {
        let own = file.document.sections.iter().rfind(|section| section.title == new.title);
        let at = own.and_then(|section| section.all_questions().map(end).max());
        let heading = if at.is_some() || new.title.is_empty() {
            String::new()
        } else {
            format!("\n\n## {}", escape_inline(&new.title))
        };
        let text = new
            .questions
            .iter()
            .fold(heading, |text, question| text + "\n\n" + &print_question(question));
        (at.is_none(), Splice::insert(at.unwrap_or(last), text))
    };
    let mut splices: Vec<_> = added.iter().map(splice).collect();
    // What joins the last section stands before a new one.
    splices.sort_by_key(|(is_new, _)| *is_new);
    splices.into_iter().map(|(_, splice)| splice).collect()
}

fn after_family(&(parent, added): &NewRefinements) -> Splice {
    let needs_heading = parent.refinements.is_empty() && !is_refinement(&parent.id);
    let heading = if needs_heading { "\n\n#### Refinements" } else { "" };
    let text = added
        .iter()
        .flat_map(Question::family)
        .fold(heading.to_owned(), |text, q| text + "\n\n" + &print_question(q));
    Splice::insert(parent.family().map(end).max().unwrap_or_default(), text)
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
        format!("# {}", escape_inline(title)),
        escape_block(&document.scope_advice, ""),
    ];
    for section in &document.sections {
        blocks.extend(
            (!section.title.is_empty()).then(|| format!("## {}", escape_inline(&section.title))),
        );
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
        blocks.push(format!("### {}\n{}", escape_inline(title), escape_block(&note.body, "")));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}
