use super::nesting::nest;
use super::outline::{Part, outline, starts_with_tag};
use crate::formats::question::{Body, Head};
use crate::model::flags;
use crate::model::{Document, Kind, Note, Section, is_refinement};
use crate::syntax::markdown::{Line, Page};
use crate::{Result, limits};

pub(crate) fn read(page: &Page, document: &mut Document) -> Result<()> {
    let parts = outline(page, document.metadata.named("question_count").next().is_some())?;
    let lines = &page.lines[..];

    let (mut is_required, mut must_answer, mut choices) = (false, false, 0);
    let mut context = String::new();
    document.intro = page.prose(&lines[..parts.first().map_or(lines.len(), |(at, _)| *at)]);

    let mut parts = parts.into_iter();
    while let Some((start, part)) = parts.next() {
        let end = parts.as_slice().first().map_or(lines.len(), |(at, _)| *at);
        let (line, rest) = (lines[start], &lines[start + 1..end]);
        let mut aside = String::new();
        match part {
            Part::Title(title) => {
                document.title = title;
                let intro = [document.intro.clone(), page.prose(rest)].join("\n\n");
                document.intro = intro.trim().into();
            }
            Part::Section(title) => {
                is_required = false;
                let (intro, context) = (page.prose(rest), std::mem::take(&mut context));
                let own = parts
                    .as_slice()
                    .iter()
                    .take_while(|(_, next)| !matches!(next, Part::Section(_)));
                // A question is large, and a list grows by copying.
                let questions = Vec::with_capacity(own.count());
                document.sections.push(Section {
                    title,
                    intro,
                    context,
                    questions,
                    ..Section::default()
                });
            }
            Part::Notes => document.notes.extend(loose_notes(page, rest)),
            Part::Note(title) => document.notes.push(note(title, page.prose(rest))),
            Part::Group { is_required: required } => {
                is_required = required;
                aside = page.prose(rest);
            }
            Part::Refinements => aside = page.prose(rest),
            Part::Aside => aside = page.prose(&lines[start..end]),
            Part::Question { id, title, is_tagged, follows_up } => {
                let body = Body::read(page, line.end(), rest);
                must_answer = is_tagged
                    || (follows_up && must_answer)
                    || starts_with_tag(&body.text)
                    || (is_required && !is_refinement(&id));
                let head = Head { id, title, must_answer, line };
                let mut question = body.into_question(head, &mut document.diagnostics);
                limits::count_choices(&mut choices, question.choices.len())?;
                question.context = std::mem::take(&mut context);
                document.push_question(question);
            }
        }
        if !aside.is_empty() {
            context.push_str(if context.is_empty() { "" } else { "\n\n" });
            context.push_str(&aside);
        }
    }
    document.outro = context;

    let is_declared = ["question_count", flags::SCOPE]
        .iter()
        .any(|key| document.metadata.named(key).next().is_some());
    let has_questions = document.top_questions().next().is_some();
    if is_declared || has_questions {
        document.kind = Kind::Clarifications;
    }
    document.scope_advice = if has_questions { document.intro.clone() } else { page.prose(lines) };
    nest(document);
    Ok(())
}

fn note(title: String, body: String) -> Note {
    let kind = title.split_once(':').map(|(kind, _)| kind.to_lowercase().replace(' ', "_"));
    let kind = kind.filter(|kind| matches!(kind.as_str(), "contradiction" | "critical_gap"));
    Note::new(kind.unwrap_or_default(), title, body)
}

/// What stands under "Needs Clarification" before any entry's heading.
fn loose_notes(page: &Page, lines: &[Line]) -> Option<Note> {
    Some(page.prose(lines)).filter(|body| !body.is_empty()).map(|body| note(String::new(), body))
}
