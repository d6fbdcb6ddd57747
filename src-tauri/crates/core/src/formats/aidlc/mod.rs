//! AI-DLC question files: `[Answer]:` slots among other text, in any language.

mod lead;
mod stops;

use std::collections::HashMap;

use lead::Lead;
use stops::Stop;

use super::markdown::{
    Body, Head, Label, LabelName, Line, Page, Shape, Style, bullet_width, slot_width,
};
use crate::model::{Completion, Document, Kind, Question, Section};
use crate::text::{one_line, same_words};
use crate::{Result, limits};

/// By its slots, unless they are stray among answer lines of another kind. Where a Markdown fixer
/// has deleted every one, the words around them still tell.
pub(super) fn recognises(page: &Page) -> bool {
    let texts = || {
        page.lines.iter().filter(|line| line.shape == Shape::Text).map(|&line| page.content(line))
    };
    let is_answer =
        |text: &&str| Label::of(text).is_some_and(|label| label.name == LabelName::Answer);
    let is_template_heading =
        |&line: &Line| line.is_heading() && page.title(line).starts_with("Question 1");
    match texts().filter(|text| slot_width(text).is_some()).count() {
        0 => {
            !texts().any(|text| is_answer(&text))
                && (page.text.contains("[Answer]") || page.lines.iter().any(is_template_heading))
        }
        slots => slots >= texts().filter(is_answer).count(),
    }
}

pub(super) fn read(page: &Page, document: &mut Document) -> Result<()> {
    let found = find_questions(page)?;
    let ids = ids_of(&found);
    let (mut read_to, mut choices) = (0, 0);
    if let Some(title) = page.lines.iter().position(|line| line.is_visible()).filter(|&at| {
        page.lines[at].shape == Shape::Heading(1)
            && found.first().is_none_or(|(lead, _)| at < lead.at)
    }) {
        (document.title, read_to) = (page.title(page.lines[title]).into_owned(), title + 1);
    }
    for ((lead, stop), id) in found.iter().zip(ids) {
        let mut question = read_question(page, lead, stop, id, document);
        limits::count_choices(&mut choices, question.choices.len())?;
        if stop.field.is_none() {
            if stop.choices < stop.at {
                let message = format!(
                    "{} has choices but no `[Answer]:` line; add one to answer it",
                    question.id
                );
                document.diagnostics.warn("missing_slot", question.line, message);
            }
            document.slotless.push(question);
            continue;
        }
        let gap = &page.lines[read_to.min(lead.at)..lead.at];
        match gap
            .iter()
            .rposition(|line| line.is_heading())
            .filter(|&at| !Lead::is_numbered(page, gap[at]) || at + 3 > gap.len())
        {
            Some(at) => document.sections.push(Section {
                title: page.title(gap[at]).into_owned(),
                context: page.prose(&gap[..at]),
                intro: page.prose(&gap[at + 1..]),
                ..Section::default()
            }),
            None if document.sections.is_empty() => {
                document.intro = page.prose(gap);
                document.sections.push(Section::default());
            }
            None => question.context = page.prose(gap),
        }
        read_to = stop.end;
        document
            .sections
            .last_mut()
            .into_iter()
            .for_each(|section| section.questions.push(std::mem::take(&mut question)));
    }
    if document.sections.is_empty() {
        document.intro = page.prose(&page.lines[read_to..]);
        document.diagnostics.retain(|diagnostic| diagnostic.code != "missing_slot");
    } else {
        document.kind = Kind::Aidlc;
        document.outro = page.prose(&page.lines[read_to..]);
    }
    document.completion = Completion::Every;
    Ok(())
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
    // Lettered lists occur in plans too. Without a slot, only a numbered one is a question.
    found.retain(|(lead, stop)| {
        stop.field.is_some() || lead.number.is_some() || stop.choices < stop.at
    });
    Ok(found)
}

/// The file's number where it is unique, else the position.
fn ids_of(found: &[(Lead, Stop)]) -> Vec<String> {
    let is_counted = |(lead, stop): &(Lead, Stop)| {
        stop.field.is_some() || (lead.number.is_some() && stop.choices < stop.at)
    };
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for number in
        found.iter().filter(|q| is_counted(q)).filter_map(|(lead, _)| lead.number.as_deref())
    {
        *uses.entry(number).or_default() += 1;
    }
    let is_unique = |number: &&str| uses.get(number) == Some(&1);
    let (mut position, mut uncounted) = (0, 0);
    let mut numbers: Vec<(String, Option<&str>)> = Vec::new();
    for question in found {
        if is_counted(question) {
            position += 1;
            numbers.push((position.to_string(), question.0.number.as_deref().filter(is_unique)));
        } else {
            uncounted += 1;
            let own = question.0.number.as_deref().filter(|number| !uses.contains_key(number));
            numbers.push((format!("0.{uncounted}"), own));
        }
    }
    let collides =
        numbers.iter().any(|(position, own)| own.is_none() && is_unique(&position.as_str()));
    numbers
        .iter()
        .map(|(position, own)| format!("Q{}", own.filter(|_| !collides).unwrap_or(position)))
        .collect()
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
