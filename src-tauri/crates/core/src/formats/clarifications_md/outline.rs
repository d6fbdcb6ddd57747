//! Which lines start a section, a question or a note.

use std::ops::Range;

use crate::syntax::markdown::{LabelName, Line, Page, Shape, item_id};
use crate::text::pattern;
use crate::{Result, limits};

/// What a line starts.
pub(super) enum Part {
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
        /// It has no usual id, and needs an answer if the question before it does.
        follows_up: bool,
    },
}

/// `is_declared` is whether the frontmatter says that there are questions.
pub(super) fn outline(page: &Page, is_declared: bool) -> Result<Vec<(usize, Part)>> {
    let (mut parts, mut questions) = (Vec::<(usize, Part)>::new(), 0);
    let (mut in_notes, mut question_level, mut has_question_headings) = (false, None, false);
    for (at, &line) in page.lines.iter().enumerate() {
        let own = &page.lines[parts.last().map_or(0, |(at, _)| *at)..at];
        let has_answer = |within| own.iter().rev().take(within).any(|line| line.is_answer());
        let part = match line.shape {
            Shape::Heading(level) => {
                let title = page.title(line);
                in_notes &= level > 2;
                let question = question(&title, level > 2).filter(|_| !in_notes);
                let is_within_question = question_level.is_some_and(|own| level > own);
                let may_be_other = !in_notes && level > 1 && (is_declared || has_question_headings);
                let question = question.or_else(|| {
                    (may_be_other && (!is_within_question || has_answer(FAR)))
                        .then(|| other_question(page, at, &parts))?
                });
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
            Shape::Text
                if !in_notes
                    && !line.has_label(LabelName::Recommendation)
                    && page.content(line).starts_with("**") =>
            {
                let content = page.content(line);
                // A bold `Q2:` within a question's text only mentions Q2. After its answer, it starts Q2.
                let may_be_question = content[2..].starts_with(['R', 'r'])
                    || (content[2..].starts_with(['Q', 'q'])
                        && (!has_question_headings || has_answer(NEAR)));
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
        questions += usize::from(matches!(part, Part::Question { .. }));
        parts.push((at, part));
        limits::check_entries(questions.max(parts.len() - questions))?;
    }
    Ok(parts)
}

/// How many lines are looked through for a question's answer line, which keeps this linear.
const FAR: usize = 200;
const NEAR: usize = 20;

/// A heading like `F1: Weight` or `Follow-up`, which its own answer line or tag makes a question.
fn other_question(page: &Page, at: usize, parts: &[(usize, Part)]) -> Option<Part> {
    let is_own = |line: &&Line| {
        let bold = Some(page.content(**line)).filter(|content| content.starts_with("**"));
        !line.is_heading() && bold.and_then(item_id).is_none()
    };
    let mut own = page.lines[at + 1..].iter().take_while(is_own);
    let (heading, (title, is_tagged)) = (page.lines[at], without_tag(&page.title(page.lines[at])));
    let may_ask = heading.shape != Shape::Heading(2) || is_tagged || page.asks(heading);
    let asks = |line: Line| page.asks(line) || line.mark().is_some();
    if !may_ask || !own.any(|&line| line.ends_question() || (is_tagged && asks(line))) {
        return None;
    }
    let (id, title) =
        match pattern!(r"^\**([A-Z]{1,3}-?[0-9]+(?:\.[0-9]+)*[a-z]?)\**(?:\s*[:：.)—–-])?\**\s+")
            .captures(&title)
        {
            Some(found) => (found[1].to_owned(), title[found[0].len()..].to_owned()),
            None => {
                let last = parts.iter().rev().take(FAR).find_map(|(_, part)| {
                    if let Part::Question { id, .. } = part { Some(id.as_str()) } else { None }
                });
                let (stem, letter) = match last.map(|id| (id, id.as_bytes())) {
                    Some((id, [.., letter @ b'a'..=b'y'])) => (&id[..id.len() - 1], letter + 1),
                    last => (last.map_or("Q0", |(id, _)| id), b'a'),
                };
                (format!("{stem}{}", char::from(letter)), title)
            }
        };
    Some(Part::Question { id, title, is_tagged, follows_up: true })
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
    Some(Part::Question { id, title, is_tagged, follows_up: false })
}

pub(crate) fn without_tag(title: &str) -> (String, bool) {
    let Some(tag) = find_tag(title) else { return (title.trim().to_owned(), false) };
    let rest = [&title[..tag.start], &title[tag.end..]].concat();
    (rest.trim_start_matches([' ', ':']).trim().to_owned(), true)
}

pub(super) fn starts_with_tag(text: &str) -> bool {
    let first = text
        .lines()
        .next()
        .filter(|first| !first.starts_with(char::is_alphabetic) || first.starts_with("Priority"));
    first.is_some_and(|first| {
        find_tag(first)
            .is_some_and(|tag| pattern!(r"^\W*(?:Priority\W*)?$").is_match(&first[..tag.start]))
    })
}

fn find_tag(text: &str) -> Option<Range<usize>> {
    memchr::memchr3(b'[', b'(', b'U', text.as_bytes())?;
    let tag = pattern!(
        r"[*_]*\\?[\[(]\**(?i-u:must)[\s_-]+(?i-u:answer)\**\\?[\])][*_]*|\\?\[REQUIRED\\?\]|(?:[—–-] )?(?:⚠\u{fe0f}? ?)?[*_]*MUST ANSWER[*_]*$"
    );
    tag.find(text).map(|tag| tag.range())
}
