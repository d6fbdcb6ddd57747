//! AI-DLC question files: `[Answer]:` slots among other text, in any language.

mod answer;
mod lead;
mod numbering;
mod segments;
mod stops;
mod strays;
mod trail;

use std::collections::HashSet;
use std::ops::Range;

use lead::Lead;
use numbering::ids_of;
use stops::Stop;
use trail::Trail;

use super::question::{Body, Head, is_digest, is_marked_resolved};
use crate::model::{Document, Kind, Question, Section, Style};
use crate::syntax::markdown::{Line, Page, Shape, bullet_width, item_width};
use crate::text::{fingerprint, holds_any, one_line, pattern};
use crate::{Result, limits};

/// By its slots, unless they are stray among answer lines of another kind. Where a Markdown fixer
/// has deleted every one, the words around them still tell.
pub(super) fn recognises(page: &Page, _: &Document) -> bool {
    let answers = || page.lines.iter().filter(|line| line.is_answer());
    let is_named = || holds_any(page.text, &["[Answer]"]);
    let is_template_heading =
        |&line: &Line| line.is_heading() && pattern!("^Question [0-9]").is_match(&page.title(line));
    match page.lines.iter().filter(|line| line.is_slot()).count() {
        0 if answers().next().is_none() => is_named() || page.lines.iter().any(is_template_heading),
        0 => is_named() && page.lines.iter().any(is_template_heading),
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
    let with_slot = found.iter().filter(|(_, stop)| stop.answer.is_some());
    let first_slotted = with_slot.clone().next().map(|(lead, _)| lead);
    let mut last_rank = 0;
    let numbers = with_slot.filter_map(|(lead, _)| lead.number.as_deref());
    let whole = |number| str::split(number, |c: char| !c.is_ascii_digit()).next();
    let slotted: HashSet<&str> =
        numbers.flat_map(|number| [Some(number), whole(number)]).flatten().collect();
    for ((lead, stop), id) in found.iter().zip(ids_of(&found)) {
        let mut question = read_question(page, lead, stop, id, document);
        question.place = Some(trail.above(page, lead.at));
        limits::count_choices(&mut choices, question.choices.len())?;
        if stop.answer.is_some() {
            let gap = read_to.min(lead.at)..lead.at;
            report_skipped(
                page,
                gap.clone(),
                std::mem::replace(&mut last_rank, lead.rank()),
                lead,
                document,
            );
            add_after(page, &page.lines[gap], question, document);
            read_to = stop.end.max(stop.slot + 1).max(read_to);
            continue;
        }
        // A summary names the questions again, and a heading stands over its parts.
        // Above the file's first question, a higher number refers to another file's.
        let refers = first_slotted
            .is_some_and(|first| lead.at < first.at && lead.rank() > first.rank().max(1))
            && !page.lines[lead.at..stop.choices]
                .iter()
                .any(|&line| line.is_heading() || page.asks(line));
        let is_recap = !stop.has_choices()
            && (refers || lead.number.as_deref().is_some_and(|number| slotted.contains(number)));
        let is_named = Lead::names_a_question(page, page.lines[lead.at]);
        let asks = || page.lines[lead.at..stop.choices].iter().any(|&line| page.asks(line));
        let has = if stop.has_choices() { "choices but " } else { "" };
        let cause = format!("{} has {has}no `[Answer]:` line; add one to answer it", question.id);
        if !is_recap && !question.optional && (is_named || (stop.has_choices() && asks())) {
            let (text, around) = (
                page.content(page.lines[lead.at]),
                fingerprint(&question.text, fingerprint(&question.title, 0)),
            );
            document.report_unread("missing_slot", question.line, cause, text, around);
        } else if stop.has_choices() && !slotted.is_empty() {
            document.diagnostics.warn("missing_slot", question.line, cause);
        }
        document.slotless.push(question);
    }
    if document.sections.is_empty() {
        document.intro = page.prose(&page.lines[read_to..]);
    } else {
        document.kind = Kind::Aidlc;
        document.outro = page.prose(&page.lines[read_to..]);
    }
    Ok(())
}

/// In a list of questions, the item between 1 and 3 is one too, though it has no slot.
fn report_skipped(
    page: &Page,
    gap: Range<usize>,
    last_rank: u32,
    next: &Lead,
    document: &mut Document,
) {
    let is_item = |line: Line| {
        item_width(page.content(line)).is_some() && line.indent() == page.lines[next.at].indent()
    };
    if last_rank == 0 || next.rank() <= last_rank.saturating_add(1) || !is_item(page.lines[next.at])
    {
        return;
    }
    let is_skipped = |&at: &usize| {
        is_item(page.lines[at])
            && (last_rank + 1..next.rank()).contains(&Lead::read(page, at).rank())
    };
    for line in gap.filter(is_skipped).map(|at| page.lines[at]) {
        if document.unread.last().is_none_or(|last| last.line != line.number) {
            let cause = "this question has no `[Answer]:` line; add one to answer it";
            document.report_unread(
                "stray_question",
                line.number,
                cause.into(),
                page.content(line),
                0,
            );
        }
    }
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
    let segments = segments::segments(page);
    let numbers: Vec<_> =
        segments.iter().map(|range| Lead::number_of_question(page, range.start)).collect();
    let has_several = numbers.iter().flatten().count() > 1;
    for (range, whole) in segments.into_iter().zip(numbers) {
        let stops = stops::within(page, range.clone());
        let (count, mut from, mut parts) = (stops.len(), range.start, 1..);
        for stop in stops {
            let mut lead = Lead::find(page, from, &stop, (from == range.start).then_some(count));
            // The parts of question 2 are 2.1 and 2.2, so that none takes another's number.
            let has_own = || {
                Lead::names_a_question(page, page.lines[lead.at])
                    || lead.number.as_ref().is_some_and(|own| own.parse::<u32>().is_err())
            };
            let is_part = page.lines[range.start].is_heading()
                || page.lines.get(stop.at).is_some_and(|slot| slot.is_joined);
            if let Some(whole) = whole
                .as_ref()
                .filter(|_| has_several && lead.at > range.start && is_part && !has_own())
            {
                lead.number = parts.next().map(|part| format!("{whole}.{part}"));
            }
            from = stop.end;
            found.push((lead, stop));
            limits::check_entries(found.len())?;
        }
    }
    strays::rehome(page, &mut found);
    // With no slot, no number and no choices, it is only a heading.
    found.retain(|(lead, stop)| {
        stop.answer.is_some() || lead.number.is_some() || stop.has_choices()
    });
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
    let listed = &page.lines[stop.choices..stop.at];
    let has_bullets = listed.first().is_some_and(|&first| first.mark().is_none());
    let above = &lines[..lines.len().saturating_sub(if has_bullets { listed.len() } else { 0 })];
    let is_digest_line = |line: &Line| line.is_text() && is_digest(page.content(*line));
    let shown =
        |lines: &[Line]| Vec::from_iter(lines.iter().copied().filter(|line| !is_digest_line(line)));
    let mut body = Body::read(page, line.end(), &shown(above));
    if has_bullets {
        body.read_bullets(page, &shown(listed));
    }
    let mut is_optional = is_marked_resolved(&lead.title);
    if let Some(answer) = &stop.answer {
        is_optional |= answer.place(page, &page.lines[stop.slot..], &mut body);
    } else {
        let is_item =
            item_width(page.content(line)).is_some() || !(line.is_heading() || lead.is_bold);
        let margin = " ".repeat(if is_item { line.indent() + 3 } else { 0 });
        (body.slot.opening, body.slot.indent) =
            (format!("\n\n{margin}[Answer]:"), format!("{margin}  "));
    }
    body.slot.style = Style::SpelledOut;

    let mut title = lead.title.clone();
    // A title that is only a number takes the first paragraph; a wrapped one takes its rest.
    let is_wrapped = !line.is_heading()
        && !lead.is_bold
        && lines.first().is_some_and(|next| {
            next.is_text()
                && body.text.starts_with(page.content(*next))
                && bullet_width(page.content(*next)) == 0
        });
    let is_remark =
        pattern!(r"^[(（\[][^()（）]*[)）\]]$").is_match(&title) && !body.text.is_empty();
    if title.is_empty() || is_wrapped || is_remark {
        let (first, rest) = body.text.split_once("\n\n").unwrap_or((&body.text, ""));
        let first = first.trim_start_matches('#');
        let whole = if is_remark { format!("{first} {title}") } else { format!("{title} {first}") };
        (title, body.text) = (one_line(&whole), rest.to_owned());
    }
    let question =
        body.into_question(Head { id, title, must_answer: false, line }, &mut document.diagnostics);
    let digests = lines.iter().filter(|line| is_digest_line(line));
    let subject =
        digests.fold(0, |seed, &line| fingerprint(&page.content(line).replace('\\', ""), seed));
    Question { optional: is_optional, subject, ..question }
}
