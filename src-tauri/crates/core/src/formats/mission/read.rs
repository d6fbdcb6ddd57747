use crate::formats::question::{Body, Head, is_marked_resolved};
use crate::model::{Completion, Document, Kind, MetadataEntry, Mission, Question, Section};
use crate::syntax::markdown::{Line, Page, Shape, folded_entries, item_width};
use crate::text::{one_line, pattern};
use crate::{Result, limits};

const QUESTION_PARTS: [&str; 6] = [
    "NEED_CLARIFICATION",
    "NEEDS_CLARIFICATION",
    "CLARIFICATION_QUESTIONS",
    "CLARIFICATIONS",
    "QUESTIONS",
    "OPEN_QUESTIONS",
];

/// `NEED_CLARIFICATION` for "Need clarification".
fn name_of(page: &Page, heading: Line) -> String {
    page.title(heading).trim_end_matches(':').to_uppercase().replace([' ', '-'], "_")
}

pub(crate) fn recognises(page: &Page, document: &Document) -> bool {
    let mut headings =
        page.lines.iter().filter(|line| line.is_heading()).map(|&line| name_of(page, line));
    // Other files have a `type` or a `status` too, and may well have a section called "Intent".
    let has_header = || {
        let text = |key| document.metadata.text(key).unwrap_or_default().to_lowercase();
        ["track", "iteration"].iter().any(|key| document.metadata.get(key).is_some())
            || matches!(text("type").as_str(), "clarification" | "wet" | "dry")
            || text("status") == "clarifying"
            || pattern!(r"^[0-9]{14}-[0-9]+$").is_match(&text("id"))
    };
    let is_bare = headings.clone().next().is_some_and(|first| first == "MISSION");
    (is_bare || has_header())
        && document.metadata.get("question_count").is_none()
        && headings.any(|name| name == "INTENT" || name == "NEED_CLARIFICATION")
}

pub(crate) fn read(page: &Page, document: &mut Document) -> Result<()> {
    document.kind = Kind::Mission;
    let mut mission = Mission::default();
    let mut questions = Vec::new();
    let mut unread = None;
    let starts_part = |line: Line| match line.shape {
        Shape::Heading(level) => level < 3 || name_of(page, line) == QUESTION_PARTS[0],
        _ => false,
    };
    for part in page.lines.chunk_by(|_, &next| !starts_part(next)) {
        let (name, lines) = if part[0].is_heading() {
            (name_of(page, part[0]), &part[1..])
        } else {
            ("MISSION".into(), part)
        };
        match name.as_str() {
            "MISSION" => document
                .metadata
                .entries
                .extend(lines.iter().flat_map(|&line| header_entries(page, line))),
            "INTENT" => mission.intent = page.prose(lines),
            name if QUESTION_PARTS.contains(&name) => {
                unread = unread
                    .or(lines.iter().find(|line| line.is_visible() && line.shape != Shape::Rule));
                read_questions(page, lines, &mut questions, document)?;
            }
            "SCOPE" | "PROVISIONAL_SCOPE" => mission.scope = entries(page, lines),
            "PLAN" => mission.steps = entries(page, lines),
            "VERIFICATION" => mission.verification = page.prose(lines),
            _ => {
                unread =
                    unread.or(lines.iter().find(|&&line| page.content(line).ends_with(['?', '？'])))
            }
        }
    }
    let header = |key| document.metadata.text(key).filter(|value| !value.is_empty());
    mission.id = header("id");
    mission.kind = header("type");
    mission.track = header("track").and_then(|track| track.parse().ok());
    mission.iteration = header("iteration").and_then(|iteration| iteration.parse().ok());
    mission.parent_mission = header("parent_mission");
    mission.status = header("status").unwrap_or_default().to_lowercase();

    let is_clarifying = mission.is_clarifying();
    if mission.is_past_questions() {
        document.conventions.completion = Completion::Nothing;
    }
    if is_clarifying && questions.is_empty() {
        let cause = "the mission is clarifying, but no questions were found; \
            write them as a list under `## NEED_CLARIFICATION`";
        document.diagnostics.warn("no_questions", unread.map_or(1, |line| line.number), cause);
        // Text that may well be questions must not pass for none.
        if let Some(line) = unread.filter(|_| page.text.contains(['?', '？'])) {
            document.metadata.unreadable = Some(format!("line {}: {cause}", line.number));
        }
    }
    document.intro.clone_from(&mission.intent);
    document.mission = Some(mission);
    document.sections.extend((!questions.is_empty()).then(|| Section {
        title: "Questions".into(),
        questions,
        ..Section::default()
    }));
    Ok(())
}

/// A formatter may have run the header's lines into one.
fn header_entries(page: &Page, line: Line) -> Vec<MetadataEntry> {
    let folded = folded_entries(page, line);
    if folded.len() > 1 && line.is_text() {
        folded
    } else {
        Vec::from_iter(header_entry(page, line))
    }
}

fn header_entry(page: &Page, line: Line) -> Option<MetadataEntry> {
    let (key, value) = page.content(line).split_once(':').filter(|_| line.is_text())?;
    let value = value.split(" #").next().unwrap_or_default().trim_matches(['*', '"', ' ', '\t']);
    let key = key.trim_matches(['*', '-', ' ']).to_lowercase();
    Some(MetadataEntry { key, value: Ok(value.into()), line: line.number, span: None })
}

fn entries(page: &Page, lines: &[Line]) -> Vec<String> {
    let entry = |&line: &Line| {
        let text = page.join("", &[line], 0);
        text[item_width(&text).unwrap_or_default()..].to_owned()
    };
    lines.iter().filter(|line| line.is_text()).map(entry).collect()
}

fn read_questions(
    page: &Page,
    lines: &[Line],
    questions: &mut Vec<Question>,
    document: &mut Document,
) -> Result<()> {
    let is_item = |line: Line| line.is_text() && item_width(page.content(line)).is_some();
    let margin = lines.iter().find(|&&line| is_item(line)).map_or(0, |line| line.indent());
    let starts_question =
        |line: Line| is_item(line) && line.indent() <= margin + 1 && !line.is_answer();
    let says_none = |line: Line| {
        pattern!(r"^\W*(?i-u:none|n/a|no (?:open |further |more )?questions)\b[^?？]*$")
            .is_match(page.content(line))
    };
    // An item ends at the next one, or at text back at the margin after a gap.
    let is_within = |before: &Line, &line: &Line| {
        let leaves = line.shape != Shape::Blank
            && line.indent() <= margin
            && before.shape == Shape::Blank
            && !line.is_answer();
        !(starts_question(line) || leaves || line.is_heading())
    };
    for item in
        lines.chunk_by(is_within).filter(|item| starts_question(item[0]) && !says_none(item[0]))
    {
        questions.push(read_question(page, item, questions.len() + 1, document));
        limits::check_entries(questions.len())?;
    }
    Ok(())
}

fn read_question(page: &Page, item: &[Line], number: usize, document: &mut Document) -> Question {
    let line = item[0];
    let content = page.content(line);
    let (mark, first) = content.split_at(item_width(content).unwrap_or_default());
    let mut body = Body::read(page, line.end(), &item[1..]);
    let tick = mark.find('[');
    body.slot.done_box = tick.map(|at| line.content_start() + at + 1);
    if body.slot.is_absent {
        body.slot.indent = " ".repeat(line.indent() + tick.unwrap_or(mark.len()));
        body.slot.opening = format!("\n{}**Answer:**", body.slot.indent);
    } else if body.slot.indent.len() < line.indent() + 2 {
        // Further lines of the answer must stay within the item.
        body.slot.indent = " ".repeat(line.indent() + 2);
    }

    let mut title = one_line(&format!("{} {}", page.plain(first), std::mem::take(&mut body.text)));
    let tag = pattern!(
        &r"^TAG:?\s*|\s+TAG$".replace("TAG", r"\**\[(?i-u:critical|important|helpful)\]\**")
    )
    .find(&title)
    .map(|tag| tag.range());
    let tag = title.drain(tag.unwrap_or_default()).collect::<String>().to_lowercase();
    let must_answer = !(tag.contains("important") || tag.contains("helpful"));
    // A ticked item may hold its outcome in words of its own.
    let optional = is_marked_resolved(&title)
        || (mark.contains(['x', 'X']) && pattern!(r"[?？]\W*(?:→|->|=>|A:)\W*\w").is_match(&title));
    let head = Head { id: format!("Q{number}"), title, must_answer, line };
    Question { optional, ..body.into_question(head, &mut document.diagnostics) }
}
