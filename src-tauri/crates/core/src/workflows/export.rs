//! Texts for people outside the workflow: a summary of the decisions, and questions to pass on.

use std::collections::BTreeMap;
use std::fmt::Write;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Deserialize;
use specta::Type;

use crate::model::{Decision, Document, Flag, Question};
use crate::syntax::markdown::escape_block;
use crate::text::{count, one_line};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExportFormat {
    Markdown,
    Html,
}

pub fn export_decisions(project: &str, document: &Document, format: ExportFormat) -> String {
    let title = format!("Decisions: {}", one_line(project));
    let is_open = |decision: &&Decision| !decision.status.is_final();
    let mut text = format!("# {title}\n\n{}", count(document.decisions.len(), "decision"));
    match document.decisions.iter().filter(is_open).count() {
        0 => text.push_str(".\n"),
        open => drop(writeln!(text, ", {open} not final.")),
    }
    if document.flags.contradictory_inputs == Flag::On {
        text.push_str("\nSome answers contradict each other, and that is not settled yet.\n");
    }
    let has_topics = document.decisions.iter().any(|decision| !decision.section.is_empty());
    for topic in document.decisions.chunk_by(|a, b| a.section == b.section) {
        if !topic[0].section.is_empty() {
            let _ = write!(text, "\n## {}\n", one_line(&topic[0].section));
        }
        for decision in topic {
            let marks = if has_topics { "###" } else { "##" };
            let _ = write!(text, "\n{marks} {}. {}\n", decision.id, one_line(&decision.title));
            let status = if is_open(&decision) {
                decision.status.name().replace('-', " ")
            } else {
                String::new()
            };
            let answers = decision.answers.iter().map(|answer| ("Answer", &answer.text));
            let fields =
                [("Question", &decision.original_question), ("Decision", &decision.decision)]
                    .into_iter()
                    .chain(answers);
            for (label, value) in fields
                .chain([("Implication", &decision.implication), ("Status", &status)])
                .filter(|(_, value)| !value.is_empty())
            {
                let _ = write!(text, "\n**{label}:** {}\n", escape_block(value, ""));
            }
        }
    }
    match format {
        ExportFormat::Markdown => without_html(&text),
        ExportFormat::Html => page(&title, &text),
    }
}

/// Escapes raw HTML and images, so that no viewer runs or loads anything.
fn without_html(markdown: &str) -> String {
    let mut marks = Vec::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => marks
                .extend(markdown[range.clone()].match_indices('<').map(|(at, _)| range.start + at)),
            Event::Start(Tag::Image { .. }) => marks.push(range.start),
            _ => {}
        }
    }
    let escaped = markdown.char_indices().flat_map(|(at, c)| {
        marks.binary_search(&at).is_ok().then_some('\\').into_iter().chain([c])
    });
    escaped.collect()
}

fn page(title: &str, markdown: &str) -> String {
    let inert = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(html) | Event::InlineHtml(html) => Some(Event::Text(html)),
        Event::Start(Tag::Image { .. } | Tag::Link { .. })
        | Event::End(TagEnd::Image | TagEnd::Link) => None,
        event => Some(event),
    });
    let mut html = String::from(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <style>body{font:16px/1.55 system-ui,sans-serif;max-width:44rem;margin:3rem auto;padding:0 1rem}\
         h2,h3{margin:2em 0 .4em}p{margin:.4em 0}</style>\n<title>",
    );
    pulldown_cmark::html::push_html(&mut html, [Event::Text(title.into())].into_iter());
    html.push_str("</title>\n");
    pulldown_cmark::html::push_html(&mut html, inert);
    html + "</html>\n"
}

/// The questions that wait on someone, as a message for each person. Empty where none waits.
pub fn ask_message<'a>(project: &str, documents: impl Iterator<Item = &'a Document>) -> String {
    let mut waiting: BTreeMap<&str, Vec<&Question>> = BTreeMap::new();
    for question in documents.flat_map(Document::questions) {
        question.waiting_on.iter().for_each(|who| waiting.entry(who).or_default().push(question));
    }
    let message = |(who, questions): (&str, Vec<&Question>)| {
        let greeting = format!("Hi {who}");
        let mut text = format!(
            "{},\n\nCould you help me with {} about {project}? A letter or a sentence is enough.\n",
            greeting.trim(),
            count(questions.len(), "question")
        );
        for (question, number) in questions.into_iter().zip(1..) {
            let _ = write!(text, "\n{number}. {}\n", question.title);
            if question.text != question.title {
                let _ = writeln!(text, "{}", question.text);
            }
            for choice in question.choices.iter().filter(|choice| !choice.is_other) {
                let _ = writeln!(text, "   {}) {}", choice.letter, choice.text);
            }
        }
        text + "\nThank you!\n"
    };
    waiting.into_iter().map(message).collect::<Vec<_>>().join("\n———\n\n")
}
