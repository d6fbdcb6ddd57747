//! The heading, bold line or list item that a question starts with.

use super::Stop;
use crate::syntax::markdown::{ChoiceMark, Label, LabelName, Line, Page, Shape};
use crate::text::{narrow, pattern};

pub(super) struct Lead {
    /// Its position among the page's lines.
    pub at: usize,
    /// The position of the line after it, or `at` for a question that has no lead.
    pub body: usize,
    pub number: Option<String>,
    /// Without the number, which is no part of what is asked.
    pub title: String,
    pub is_bold: bool,
}

impl Lead {
    /// Finds the lead of the question that stops at `stop`, from line `from` on. The first
    /// question of a segment is told how many the segment has.
    pub fn find(page: &Page, from: usize, stop: &Stop, in_segment: Option<usize>) -> Self {
        let lines = &page.lines[from..stop.choices];
        let head = lines
            .first()
            .copied()
            .filter(|&line| in_segment.is_some() && Self::is_strong(page, line));
        let slot_indent = page.lines.get(stop.at).map_or(0, |line| line.indent());
        let after_rule =
            lines.iter().rposition(|line| line.shape == Shape::Rule).map_or(0, |at| at + 1);
        let nearest = |is_lead: &dyn Fn(Line) -> bool| {
            (after_rule.max(usize::from(head.is_some()))..lines.len())
                .rfind(|&at| Self::is_weak(page, lines[at]) && is_lead(lines[at]))
        };
        let asks = |line: Line| page.content(line).trim_end_matches('*').ends_with(['?', '？']);
        let is_bold = |line: Line| page.content(line).starts_with("**");

        let at = match head {
            Some(head)
                if in_segment == Some(1) && (Self::is_numbered(page, head) || asks(head)) =>
            {
                Some(0)
            }
            _ => nearest(&|line| Self::is_numbered(page, line) && line.indent() <= slot_indent)
                .or_else(|| {
                    nearest(&|line| is_bold(line) || asks(line) || line.indent() < slot_indent)
                })
                .or_else(|| nearest(&|_| head.is_none() || in_segment > Some(1)))
                .or(head.map(|_| 0)),
        };
        let last_paragraph = || {
            let last = lines.iter().rposition(|line| line.shape == Shape::Text)?;
            Some(
                lines[..last]
                    .iter()
                    .rposition(|line| line.shape != Shape::Text)
                    .map_or(0, |at| at + 1),
            )
        };
        match at.or_else(last_paragraph) {
            Some(at) => Self::read(page, from + at),
            // Choices or a slot with nothing before them.
            None => Self {
                at: stop.choices.min(page.lines.len() - 1),
                body: stop.choices,
                number: None,
                title: String::new(),
                is_bold: true,
            },
        }
    }

    fn read(page: &Page, at: usize) -> Self {
        let line = page.lines[at];
        let content =
            if line.is_heading() { page.title(line) } else { page.plain(page.content(line)) };
        let text = &content[pattern!(r"^(?:[-*+]\s+(?:\[[ xX]\]\s+)?)?(?:\[Question\]:?\s*)?")
            .find(&content)
            .map_or(0, |mark| mark.end())..];
        let is_bold = text.starts_with("**");
        let text = if is_bold { text.replacen("**", "", 2) } else { text.to_owned() };
        let (number, title) = split_number(&text)
            .map_or((None, text.as_str()), |(number, title)| (Some(number), title));
        Self { at, body: at + 1, number, title: title.trim().to_owned(), is_bold }
    }

    /// A line that always starts something new: a heading, or a bold line like `**Q1**`.
    pub fn is_strong(page: &Page, line: Line) -> bool {
        let is_numbered_bold = || {
            let bold = page
                .content(line)
                .strip_prefix("**")
                .filter(|_| line.shape == Shape::Text && line.indent() == 0);
            bold.is_some_and(|bold| {
                bold.starts_with(char::is_alphabetic)
                    && split_number(&bold.replacen("**", "", 1)).is_some()
                    && (bold.starts_with(['Q', 'q']) || !bold.as_bytes()[0].is_ascii())
            })
        };
        line.is_heading() || is_numbered_bold()
    }

    /// A bold line or a list item, which may or may not lead a question.
    pub fn is_weak(page: &Page, line: Line) -> bool {
        let content = page.content(line);
        let is_label = |label: Label| {
            label.name != LabelName::Other
                && (label.name != LabelName::Question || content[label.width..].trim().is_empty())
        };
        line.shape == Shape::Text
            && pattern!(r"^(?:\*\*|[-*+]\s|[0-9]+[.)]\s|Q-?[0-9]|\[Question)").is_match(content)
            && ChoiceMark::of(content).is_none_or(|mark| mark.letter.is_none())
            && !Label::of(content).is_some_and(is_label)
    }

    pub fn is_numbered(page: &Page, line: Line) -> bool {
        let content = page.content(line).trim_start_matches(['#', '-', '*', '+', ' ']);
        (line.is_heading() || Self::is_weak(page, line))
            && split_number(&content.replacen("**", "", 1)).is_some()
    }
}

/// Splits `Question 3: Title`, `Q-3 — Title`, `질문 3. Title` or `3) Title`, in any language: up
/// to two short words, a number, and a mark or the end.
fn split_number(text: &str) -> Option<(String, &str)> {
    let numbered = pattern!(concat!(
        // `Q3` needs no mark after it.
        r"^(?:[Qq]-?([0-9]+(?:[.-][0-9]+)*[a-z]?)(?:\s*[.:：．)—–-]+\s*|\s+|$)",
        r"|(?:[^\s0-9０-９]{1,16}\s?){0,2}?",
        r"([0-9０-９]+(?:[.-][0-9]+)*[a-z]?)[問题題번]?",
        r"(?:\s*[:：．)）、—–]\s*|\.(?:\s+|$)|\s+-+\s+|\s*$))",
    ));
    let found = numbered.captures(text)?;
    let number = found.get(1).or(found.get(2))?.as_str().chars().map(narrow).collect::<String>();
    Some((number.replace('-', "."), &text[found.get(0)?.end()..]))
}
