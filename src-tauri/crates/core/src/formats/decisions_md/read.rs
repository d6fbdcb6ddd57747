use crate::model::{Decision, DecisionStatus, Document, DraftAnswer, Kind, Note, ids_in};
use crate::model::{DecisionSlots, Field, FieldLines};
use crate::syntax::markdown::{Label, LabelName, Line, Page, Shape, bullet_width, item_id};
use crate::{Result, limits};

/// The id and title of `D1: Title`.
fn entry(page: &Page, line: Line) -> Option<(String, String)> {
    let title = line.is_heading().then(|| page.title(line))?;
    let (id, rest) = item_id(&title)?;
    let rest = rest.trim_start_matches(['*', ' ', ':', '：', '.', ')', '—', '–', '-']).trim_start();
    let rest = if title.starts_with("**") { rest.trim_end_matches('*') } else { rest };
    Some((id, rest.to_owned()))
}

fn is_decision(id: &str) -> bool {
    id.starts_with('D') && !id.starts_with("DQ")
}

pub(crate) fn recognises(page: &Page, document: &Document) -> bool {
    let declares = |key| document.metadata.named(key).next().is_some();
    let first_id = || {
        page.lines
            .iter()
            .filter_map(|&line| entry(page, line))
            .map(|(id, _)| id)
            .find(|id| !id.starts_with('C'))
    };
    declares("decision_count")
        || (!declares("question_count")
            && first_id().is_some_and(|id| is_decision(&id))
            && !page.lines.iter().any(|line| line.is_slot()))
}

pub(crate) fn read(page: &Page, document: &mut Document) -> Result<()> {
    document.kind = Kind::Decisions;
    let mut entry_level = 6;
    let starts_part = |&(_, line): &(usize, &Line)| {
        let Shape::Heading(level) = line.shape else { return false };
        let is_entry = entry(page, *line).is_some();
        let starts = is_entry || level <= entry_level;
        if starts {
            entry_level = if is_entry { level } else { 6 };
        }
        starts
    };
    let starts: Vec<usize> =
        page.lines.iter().enumerate().filter(starts_part).map(|(at, _)| at).collect();
    limits::check_entries(starts.len())?;
    document.intro = page.prose(&page.lines[..starts.first().copied().unwrap_or(page.lines.len())]);

    let mut section = String::new();
    for (position, &start) in starts.iter().enumerate() {
        let end = starts.get(position + 1).copied().unwrap_or(page.lines.len());
        let (line, rest) = (page.lines[start], &page.lines[start + 1..end]);
        match entry(page, line) {
            Some((id, title)) if is_decision(&id) => {
                let decision = Decision {
                    id,
                    title,
                    section: section.clone(),
                    line: line.number,
                    ..Decision::default()
                };
                document.decisions.push(read_fields(page, line, rest, decision));
            }
            found => {
                let (title, body) = (page.title(line).into_owned(), page.prose(rest));
                if line.shape == Shape::Heading(1) && position == 0 {
                    (document.title, document.intro) = (title, body);
                    continue;
                }
                if found.is_none() {
                    section.clone_from(&title);
                }
                document
                    .notes
                    .extend((!body.is_empty()).then(|| Note::new(String::new(), title, body)));
            }
        }
    }
    if document.decisions.is_empty() {
        document.scope_advice = page.prose(&page.lines);
    }
    Ok(())
}

fn read_fields(page: &Page, heading: Line, lines: &[Line], mut decision: Decision) -> Decision {
    let is_filled = |line: &&Line| line.is_visible() && line.shape != Shape::Rule;
    let end = lines.iter().rfind(is_filled).unwrap_or(&heading).end();
    let mut slots = FieldLines { end, ..FieldLines::default() };
    let mut prose: Vec<Line> = Vec::new();
    let (mut at, mut first_field) = (0, lines.len());
    while let Some(&line) = lines.get(at) {
        let Some(label) = field_label(page, line) else {
            prose.push(line);
            at += 1;
            continue;
        };
        // Fields with plain labels follow each other with nothing else to end them.
        let next = lines[at + 1..]
            .iter()
            .position(|&next| next.indent() <= line.indent() && field_label(page, next).is_some());
        let field = Field::read(
            page,
            &lines[at..next.map_or(lines.len(), |next| at + 1 + next)],
            label.width(),
        );
        (first_field, at) = (first_field.min(at), at + field.length);
        let value = field.value.clone();
        match label.name {
            LabelName::Question => decision.original_question = value,
            LabelName::Source => decision.sources = ids_in(&value),
            LabelName::Section => decision.section = value,
            LabelName::Answer => decision.answers.push(DraftAnswer {
                question: label.qualifier(page.content(line)).map(Into::into),
                text: value,
            }),
            LabelName::Decision => (decision.decision, slots.decision) = (value, Some(field)),
            LabelName::Implication => {
                (decision.implication, slots.implication) = (value, Some(field))
            }
            _ => (decision.status_text, slots.status) = (value, Some(field)),
        }
    }
    let (leading, later) = prose.split_at(first_field);
    let filled = leading.iter().find(is_filled).zip(leading.iter().rfind(is_filled));
    if let (None, Some((first, last))) = (&slots.decision, filled) {
        (decision.decision, decision.remarks) = (page.prose(leading), page.prose(later));
        slots.prose = Some(first.start()..last.end());
    } else {
        decision.remarks = page.prose(&prose);
    }
    decision.status = DecisionStatus::read(&decision.status_text);
    Decision { slots: DecisionSlots::Lines(Box::new(slots)), ..decision }
}

fn field_label(page: &Page, line: Line) -> Option<Label> {
    use LabelName::{Answer, Decision, Implication, Question, Section, Source, Status};
    line.label().filter(|label| {
        matches!(label.name, Answer | Decision | Implication | Question | Section | Source | Status)
            && (label.is_bold || line.indent() == 0 || bullet_width(page.content(line)) > 0)
    })
}
