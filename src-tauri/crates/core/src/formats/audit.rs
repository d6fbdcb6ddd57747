//! Accounts for every line of Markdown that looks like a slot, a question or a guard, and that the
//! format's reader has not placed.

use super::question::{Words, judge};
use crate::model::{Completion, Document, Kind, Question, flags};
use crate::syntax::markdown::{Line, Page, Shape, item_width};
use crate::text::{fingerprint, pattern};

pub(super) fn audit(page: &Page, document: &mut Document) {
    let is_reported = |question: &&Question| {
        !question.choices.is_empty()
            || document.unread.iter().any(|unread| unread.line == question.line)
    };
    let reported = document.slotless.iter().filter(is_reported);
    let slots = document
        .questions()
        .chain(reported)
        .filter_map(|question| Some((question.line, question.answer_line()?)));
    let mut placed: Vec<_> =
        slots.map(|(line, slot)| (line, slot.span.start, slot.span.end)).collect();
    placed.sort_unstable();
    let mut heading = None;
    let has_flags = document.metadata.entries.is_empty()
        && FLAG_NAMES.iter().any(|name| page.text.contains(name));
    let (mut placed, mut own) = (placed.into_iter().peekable(), None);
    let mut doubtful = page.doubtful.iter().map(|line| line.number).peekable();
    for (at, &line) in page.lines.iter().enumerate().filter(|(_, line)| line.shape != Shape::Blank)
    {
        while let Some((_, start, end)) = placed.next_if(|&(first, ..)| {
            first <= line.number && own.is_none_or(|(_, end)| end <= line.start())
        }) {
            own = Some((start, end));
        }
        heading = Some(line).filter(|line| line.is_heading()).or(heading);
        let is_answer = own.is_some_and(|(start, end)| start <= line.end() && line.start() <= end);
        let is_in_question = own.is_some_and(|(_, end)| line.start() <= end);
        // Where it has one, that is reported.
        let has_answer_line = || {
            page.lines[at + 1..]
                .iter()
                .find(|line| line.is_visible())
                .is_some_and(|next| next.is_answer())
        };
        let found = if doubtful.next_if(|&number| number <= line.number).is_some() && !is_answer {
            Some(("stray_answer", "this `[Answer]:` may be a slot; put it on a line of its own"))
        } else if line.is_text() && !is_answer && is_stray_answer(page, at, document) {
            Some((
                "stray_answer",
                "this answer line belongs to no question; give it a heading like `### Q1: Title`",
            ))
        } else if line.is_text()
            && !is_in_question
            && seems_to_ask(page, line, heading, document)
            && !has_answer_line()
        {
            Some((
                "stray_question",
                "this seems to need an answer, and is not written as a question",
            ))
        } else if has_flags && holds_flag(page.content(line)) {
            const CAUSE: &str = "this flag is not read; it belongs in frontmatter at the very top";
            // Prose may well quote a flag. Among other entries, it is meant.
            let is_meant = is_among_entries(page, at);
            if !is_meant {
                document.diagnostics.warn("stray_flag", line.number, CAUSE);
            }
            is_meant.then_some(("stray_flag", CAUSE))
        } else {
            None
        };
        if let Some((code, cause)) = found {
            let above =
                page.lines[..at].iter().rev().take(40).filter(|line| line.is_visible()).take(6);
            let around = above
                .filter(|&&line| !line.ends_question())
                .fold(0, |seed, &line| fingerprint(page.content(line), seed));
            document.report_unread(code, line.number, cause.into(), page.content(line), around);
        }
    }
    document.unread.sort_by_key(|unread| unread.line);
}

/// What is left of each flag's name however its underscore is escaped.
const FLAG_NAMES: [&str; 3] = ["_recommendation", "_inputs", "_questions"];

/// `heading` is the one that the line stands under.
fn seems_to_ask(page: &Page, line: Line, heading: Option<Line>, document: &Document) -> bool {
    let content = page.content(line);
    if memchr::memchr2(b'?', 0xef, content.as_bytes()).is_none()
        || matches!(document.kind, Kind::Decisions | Kind::Unknown)
    {
        return false;
    }
    let tagged = pattern!(
        &r"^[^A-Za-z]*(?:[A-Z]{1,2}[0-9.]+\W*)?TAG.*[?？]|[?？].*TAG[*_]*$"
            .replace("TAG", r"\[(?i-u:must[ _-]answer|critical)\\?\]")
    );
    let marked = pattern!(
        r"^\W*(?:Question\\?\]|(?i-u:follow[- ]?up)[^:]{0,16}:).*[?？][*_]*$|^\|.*[?？].*\|\s*\|$"
    );
    let is_among_questions = || {
        heading.is_some_and(|heading| {
            pattern!(r"(?i-u:question|clarif)").is_match(page.content(heading))
        })
    };
    let is_listed = || match document.kind {
        Kind::Mission => is_among_questions(),
        _ => {
            item_width(content).is_some()
                && heading.is_some_and(|heading| {
                    pattern!(r"(?i-u:(?:follow-?up|additional|new) questions)")
                        .is_match(page.content(heading))
                })
        }
    };
    marked.is_match(content)
        || (document.conventions.completion != Completion::Every && tagged.is_match(content))
        || (page.asks(line) && is_listed())
}

/// Where slots are the rule, a filled `**Answer:**` is an agent's summary. Decisions quote answers.
fn is_stray_answer(page: &Page, at: usize, document: &Document) -> bool {
    let (line, next) = (page.lines[at], page.lines.get(at + 1));
    let content = page.content(line);
    let Some(label) = line.label().filter(|_| line.is_answer()) else {
        // A blank one right beside another is that one's double.
        let visible = |line: &&Line| line.is_visible();
        let beside =
            [page.lines[..at].iter().rfind(visible), page.lines[at + 1..].iter().find(visible)];
        let is_double = line.slot_width() == Some(content.len())
            && beside.iter().flatten().any(|line| line.is_slot());
        return line.is_slot() && !(is_double && document.kind == Kind::Aidlc);
    };
    match document.kind {
        Kind::Decisions => false,
        Kind::Aidlc => {
            label.is_bold
                && judge(&content[label.width()..], &[]) == Words::Placeholder
                && next.is_none_or(|next| !next.is_text())
        }
        // The person has typed their own line right under this one.
        _ => content.len() > label.width() || !next.is_some_and(|next| next.is_answer()),
    }
}

fn holds_flag(content: &str) -> bool {
    let flag = pattern!(
        r#"(?:^|[:\s]\s*\S+\s|^[#*-]+ ?)\**(?:scope\\?_recommendation|contradictory\\?_inputs|priority\\?_questions)\**:\**\s*["']?([^\s"',]*)"#
    );
    flag.captures(content).is_some_and(|found| !flags::is_no(&found[1]) && &found[1] != "[]")
}

fn is_among_entries(page: &Page, at: usize) -> bool {
    let key = pattern!(r"(?:^|\s)[a-z][a-z_\\]*:(?:\s|$)");
    let is_entry = |line: &Line| {
        line.shape == Shape::Rule
            || key.find(page.content(*line)).is_some_and(|key| key.start() == 0)
            || page.content(*line) == "```yaml"
    };
    let neighbours =
        at.checked_sub(1).into_iter().chain([at + 1]).filter_map(|at| page.lines.get(at));
    page.lines[at].is_heading()
        || key.find_iter(page.content(page.lines[at])).count() > 1
        || neighbours.into_iter().any(is_entry)
}
