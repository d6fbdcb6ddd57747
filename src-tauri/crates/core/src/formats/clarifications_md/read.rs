use std::ops::Range;

use super::nesting::nest;
use crate::formats::question::{Body, Head};
use crate::model::flags;
use crate::model::{Document, Kind, Note, Section};
use crate::syntax::markdown::{Line, Page, Shape, item_id};
use crate::text::pattern;
use crate::{Result, limits};

/// What a line starts.
enum Part {
    Title(String),
    Section(String),
    Notes,
    Note(String),
    /// `### Required` or `### Optional`.
    Group {
        is_required: bool,
    },
    Refinements,
    /// Any other heading outside a question.
    Aside,
    Question {
        id: String,
        title: String,
        is_tagged: bool,
    },
}

pub(crate) fn read(page: &Page, document: &mut Document) -> Result<()> {
    let parts = outline(page)?;
    let lines = &page.lines[..];

    let (mut is_required, mut choices) = (false, 0);
    let mut context = String::new();
    let ends: Vec<usize> = parts.iter().skip(1).map(|(at, _)| *at).chain([lines.len()]).collect();
    document.intro =
        prose(page, &lines[..parts.first().map_or(lines.len(), |(at, _)| *at)], document);

    for ((start, part), end) in parts.into_iter().zip(ends) {
        let (line, rest) = (lines[start], &lines[start + 1..end]);
        let mut aside = String::new();
        match part {
            Part::Title(title) => {
                document.title = title;
                let intro = [document.intro.clone(), prose(page, rest, document)].join("\n\n");
                document.intro = intro.trim().into();
            }
            Part::Section(title) => {
                is_required = false;
                let (intro, context) = (prose(page, rest, document), std::mem::take(&mut context));
                document.sections.push(Section { title, intro, context, ..Section::default() });
            }
            Part::Notes => document.notes.extend(loose_notes(page, rest)),
            Part::Note(title) => {
                if question(&title, false).is_some()
                    && rest.iter().any(|&line| page.is_answer(line))
                {
                    let message = "this stands under “Needs Clarification”, so it is a note; move it above to make it a question";
                    document.diagnostics.warn("stray_answer", line.number, message);
                }
                document.notes.push(note(title, page.prose(rest)));
            }
            Part::Group { is_required: required } => {
                is_required = required;
                aside = prose(page, rest, document);
            }
            Part::Refinements => aside = prose(page, rest, document),
            Part::Aside => aside = prose(page, &lines[start..end], document),
            Part::Question { id, title, is_tagged } => {
                let body = Body::read(page, line.end(), rest, &mut document.diagnostics);
                let must_answer = is_tagged
                    || starts_with_tag(&body.text)
                    || (is_required && !id.starts_with('R'));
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

fn outline(page: &Page) -> Result<Vec<(usize, Part)>> {
    let mut parts: Vec<(usize, Part)> = Vec::new();
    let (mut in_notes, mut question_level, mut has_question_headings) = (false, None, false);
    for (at, &line) in page.lines.iter().enumerate() {
        let part = match line.shape {
            Shape::Heading(level) => {
                let title = page.title(line);
                in_notes &= level > 2;
                let question = question(&title, level > 2).filter(|_| !in_notes);
                let is_within_question = question_level.is_some_and(|own| level > own);
                let is =
                    |name: &str| title.trim_matches(['*', ':', ' ']).eq_ignore_ascii_case(name);
                let part = match question {
                    Some(question) => question,
                    None if in_notes => Part::Note(title.into()),
                    None if is("refinements") => Part::Refinements,
                    None if level > 2 && (is("required") || is("optional")) => {
                        Part::Group { is_required: is("required") }
                    }
                    None if is_within_question => continue,
                    None if level == 1 && parts.is_empty() => Part::Title(title.into()),
                    None if level > 2 => Part::Aside,
                    None if pattern!(r"^[^A-Za-z]*(?i-u:needs clarification)").is_match(&title) => {
                        Part::Notes
                    }
                    None => Part::Section(title.into()),
                };
                let is_question = matches!(part, Part::Question { .. });
                in_notes |= matches!(part, Part::Notes);
                has_question_headings |= is_question;
                question_level = is_question.then_some(level);
                part
            }
            Shape::Text if !in_notes && page.content(line).starts_with("**") => {
                let content = page.content(line);
                let may_be_question = content[2..].starts_with(['R', 'r'])
                    || (content[2..].starts_with(['Q', 'q'])
                        && (!has_question_headings
                            || follows_answer(
                                page,
                                &page.lines[parts.last().map_or(0, |(at, _)| *at)..at],
                            )));
                let Some(question) =
                    may_be_question.then(|| question(&page.plain(content), false)).flatten()
                else {
                    continue;
                };
                question_level = Some(6);
                question
            }
            _ => continue,
        };
        parts.push((at, part));
        limits::check_entries(parts.len())?;
    }
    Ok(parts)
}

/// A bold `Q2:` within a question's text only mentions Q2. After its answer, it starts Q2.
fn follows_answer(page: &Page, lines: &[Line]) -> bool {
    const NEAR: usize = 20;
    lines.iter().rev().take(NEAR).any(|&line| page.is_answer(line))
}

/// Without `may_omit_mark`, `Q1 2027 plans` is no question: a colon or the like must follow the id.
fn question(line: &str, may_omit_mark: bool) -> Option<Part> {
    let tag_first = line.strip_prefix("[MUST ANSWER] ").map(|rest| format!("{rest} [MUST ANSWER]"));
    let line = tag_first.as_deref().unwrap_or(line);
    let (id, rest) = item_id(line).filter(|(id, _)| id.contains(['Q', 'R']))?;
    let unmarked = rest.trim_start_matches(['*', ' ', '\t', '\u{a0}']);
    let title = unmarked.trim_start_matches([':', '：', '.', ')', '—', '–', '-']);
    if !(may_omit_mark || title.len() < unmarked.len() || title.is_empty()) {
        return None;
    }
    let (title, is_tagged) = if line.starts_with("**") && !rest.starts_with("**") {
        without_tag(&title.replacen("**", "", 1))
    } else {
        without_tag(title)
    };
    Some(Part::Question { id, title, is_tagged })
}

pub(crate) fn without_tag(title: &str) -> (String, bool) {
    let Some(tag) = find_tag(title) else { return (title.trim().to_owned(), false) };
    let rest = [&title[..tag.start], &title[tag.end..]].concat();
    (rest.trim_start_matches([' ', ':']).trim().to_owned(), true)
}

fn starts_with_tag(text: &str) -> bool {
    !text.starts_with(char::is_alphabetic) && find_tag(text).is_some_and(|tag| tag.start == 0)
}

fn find_tag(text: &str) -> Option<Range<usize>> {
    memchr::memchr2(b'[', b'(', text.as_bytes())?;
    let tag = pattern!(r"[*_]*\\?[\[(]\**(?i-u:must)[\s_-]+(?i-u:answer)\**\\?[\])][*_]*");
    tag.find(text).map(|tag| tag.range())
}

/// Text outside any question. An answer line there means that a question was not recognised.
fn prose(page: &Page, lines: &[Line], document: &mut Document) -> String {
    for line in lines.iter().filter(|&&line| page.is_answer(line)) {
        let message =
            "this answer line is under no question; give it a heading like `### Q1: Title`";
        document.diagnostics.warn("stray_answer", line.number, message);
    }
    page.prose(lines)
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
