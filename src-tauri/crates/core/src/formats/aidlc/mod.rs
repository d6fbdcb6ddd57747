//! AI-DLC question files: `[Answer]:` slots among other text, in any language.

mod lead;
mod numbering;
mod stops;
mod trail;

use lead::Lead;
use numbering::ids_of;
use stops::Stop;
use trail::Trail;

use super::question::{Body, Head};
use crate::model::{Document, Kind, Question, Section, Style};
use crate::syntax::markdown::{Line, Page, Shape, bullet_width};
use crate::text::{one_line, same_words};
use crate::{Result, limits};

/// By its slots, unless they are stray among answer lines of another kind. Where a Markdown fixer
/// has deleted every one, the words around them still tell.
pub(super) fn recognises(page: &Page, _: &Document) -> bool {
    let answers = || page.lines.iter().filter(|&&line| page.is_answer(line));
    let is_template_heading =
        |&line: &Line| line.is_heading() && page.title(line).starts_with("Question 1");
    match page.lines.iter().filter(|&&line| page.is_slot(line)).count() {
        0 => {
            answers().next().is_none()
                && (page.text.contains("[Answer]") || page.lines.iter().any(is_template_heading))
        }
        slots => slots >= answers().count(),
    }
}

pub(super) fn read(page: &Page, document: &mut Document) -> Result<()> {
    let found = find_questions(page)?;
    let (mut read_to, mut choices, mut trail) = (0, 0, Trail::default());
    let first_lead = found.first().map_or(page.lines.len(), |(lead, _)| lead.at);
    if let Some(at) = page.lines[..first_lead].iter().position(|line| line.is_visible())
        && page.lines[at].shape == Shape::Heading(1)
    {
        (document.title, read_to) = (page.title(page.lines[at]).into_owned(), at + 1);
    }
    for ((lead, stop), id) in found.iter().zip(ids_of(&found)) {
        let mut question = read_question(page, lead, stop, id, document);
        question.place = Some(trail.above(page, lead.at));
        limits::count_choices(&mut choices, question.choices.len())?;
        if stop.field.is_some() {
            add_after(page, &page.lines[read_to.min(lead.at)..lead.at], question, document);
            read_to = stop.end;
            continue;
        }
        if stop.has_choices() {
            let message = format!(
                "{} has choices but no `[Answer]:` line; add one to answer it",
                question.id
            );
            document.diagnostics.warn("missing_slot", question.line, message);
        }
        document.slotless.push(question);
    }
    if document.sections.is_empty() {
        document.intro = page.prose(&page.lines[read_to..]);
        document.diagnostics.retain(|diagnostic| diagnostic.code != "missing_slot");
    } else {
        document.kind = Kind::Aidlc;
        document.outro = page.prose(&page.lines[read_to..]);
    }
    Ok(())
}

/// Adds a question and the text before it, whose last heading starts a section.
fn add_after(page: &Page, gap: &[Line], mut question: Question, document: &mut Document) {
    let unanswerable = document.slotless.last().filter(|last| !last.choices.is_empty());
    let is_section = |&at: &usize| unanswerable.is_none_or(|last| last.line != gap[at].number);
    match gap.iter().rposition(|line| line.is_heading()).filter(is_section) {
        Some(at) => document.sections.push(Section {
            title: page.title(gap[at]).into_owned(),
            context: page.prose(&gap[..at]),
            intro: page.prose(&gap[at + 1..]),
            ..Section::default()
        }),
        None if document.sections.is_empty() => document.intro = page.prose(gap),
        None => question.context = page.prose(gap),
    }
    document.push_question(question);
}

/// Each question as the line that leads to it and the place where it stops.
fn find_questions(page: &Page) -> Result<Vec<(Lead, Stop)>> {
    let mut found = Vec::new();
    let mut start = 0;
    for segment in page.lines.chunk_by(|_, &next| !Lead::is_strong(page, next)) {
        let range = start..start + segment.len();
        start = range.end;
        let stops = stops::within(page, range.clone());
        let (count, mut from) = (stops.len(), range.start);
        for stop in stops {
            let lead = Lead::find(page, from, &stop, (from == range.start).then_some(count));
            from = stop.end;
            found.push((lead, stop));
            limits::check_entries(found.len())?;
        }
    }
    // With no slot, no number and no choices, it is only a heading.
    found
        .retain(|(lead, stop)| stop.field.is_some() || lead.number.is_some() || stop.has_choices());
    Ok(found)
}

fn read_question(
    page: &Page,
    lead: &Lead,
    stop: &Stop,
    id: String,
    document: &mut Document,
) -> Question {
    let line = page.lines[lead.at];
    let lines = &page.lines[lead.body.min(stop.at)..stop.at];
    let confirmation = confirmation_choices(page, lines);
    let mut body = Body::read(
        page,
        line.end(),
        &lines[..confirmation.unwrap_or(lines.len())],
        &mut document.diagnostics,
    );
    if confirmation.is_some() {
        CONFIRMATION.iter().for_each(|choice| body.add_choice(choice));
    }
    stop.place_answer(page, line, &mut body);
    body.slot.style = Style::SpelledOut;

    let mut title = lead.title.clone();
    // A title that is only a number takes the first paragraph; a wrapped one takes its rest.
    let is_wrapped = !line.is_heading()
        && !lead.is_bold
        && lines.first().is_some_and(|next| {
            next.shape == Shape::Text
                && body.text.starts_with(page.content(*next))
                && bullet_width(page.content(*next)) == 0
        });
    if title.is_empty() || is_wrapped {
        let (first, rest) = body.text.split_once("\n\n").unwrap_or((&body.text, ""));
        (title, body.text) = (one_line(&format!("{title} {first}")), rest.to_owned());
    }
    body.into_question(Head { id, title, must_answer: false, line }, &mut document.diagnostics)
}

const CONFIRMATION: [&str; 2] = ["Looks correct", "Request changes"];

/// Where a confirmation's two choices start, if they are listed with no letters.
fn confirmation_choices(page: &Page, lines: &[Line]) -> Option<usize> {
    let position = |words: &str| {
        lines.iter().position(|&line| {
            let content = page.content(line);
            bullet_width(content) > 0 && same_words(&content[bullet_width(content)..], words)
        })
    };
    position(CONFIRMATION[1]).and(position(CONFIRMATION[0]))
}
