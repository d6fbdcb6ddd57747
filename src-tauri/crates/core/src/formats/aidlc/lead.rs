//! The heading, bold line or list item that a question starts with.

use super::Stop;
use crate::syntax::markdown::{Label, LabelName, Line, Page, Shape, item_width};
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
    /// The lead of the question that stops at `stop`, from line `from` on: the outermost line that asks.
    /// The first question of a segment is told how many the segment has.
    pub fn find(page: &Page, from: usize, stop: &Stop, in_segment: Option<usize>) -> Self {
        let lines = &page.lines[from..stop.choices];
        let head = lines
            .first()
            .copied()
            .filter(|&line| in_segment.is_some() && Self::is_strong(page, line));
        let after_rule =
            lines.iter().rposition(|line| line.shape == Shape::Rule).map_or(0, |at| at + 1);
        let below = after_rule.max(usize::from(head.is_some()))..lines.len();
        let slot = page.lines.get(stop.at);
        let is_item = |line: Line| item_width(page.content(line)).is_some();
        let holds_slot = |line: Line| {
            slot.is_some_and(|slot| line.indent() < slot.indent() || slot.number == line.number)
        };
        let asks = |line: Line| {
            line.is_text() && page.content(line).contains(['?', '？']) && line.mark().is_none()
        };
        let last_asking = lines.iter().rposition(|&line| page.asks(line) && !is_item(line));
        // A numbered item that asks nothing is a point that the question sums up, unless it stands alone.
        let is_numbered = |&at: &usize| {
            let line = lines[at];
            let is_among_others = || {
                let above = lines[..at].iter().rfind(|line| line.is_visible());
                last_asking > Some(at)
                    || above.is_some_and(|&above| head.is_some() && is_item(above))
            };
            Self::is_numbered(page, line)
                && line.indent() <= slot.map_or(0, |slot| slot.indent())
                && (!is_item(line) || asks(line) || holds_slot(line) || !is_among_others())
        };
        let nearest = |applies: &dyn Fn(Line) -> bool| {
            below.clone().rfind(|&at| Self::is_weak(page, lines[at]) && applies(lines[at]))
        };
        let outermost = || {
            let asking = below.clone().rev().filter(|&at| page.asks(lines[at]) && asks(lines[at]));
            asking.min_by_key(|&at| (lines[at].indent(), is_item(lines[at])))
        };
        let is_title = |line: Line| {
            let content = page.content(line);
            content.starts_with("**")
                && line.label().is_none_or(|label| label.name == LabelName::Question)
                && !content.trim_end_matches('*').ends_with([':', '：'])
        };
        let paragraph = |at: usize| {
            lines[..at].iter().rposition(|line| !line.is_text()).map_or(0, |gap| gap + 1)
        };
        let own_head = head.map(|_| 0);
        let unnumbered = || match outermost() {
            Some(at) if Self::is_weak(page, lines[at]) => Some(at),
            // A plain sentence is the text of the title above it.
            Some(at) => (below.start..at)
                .rfind(|&at| is_title(lines[at]))
                .or(own_head)
                .or(Some(paragraph(at))),
            None => nearest(&is_title)
                .or_else(|| nearest(&|_| head.is_none() || in_segment > Some(1)))
                .or(own_head),
        };
        let is_whole = |head: Line| {
            stop.is_gate
                || (in_segment == Some(1) && (Self::is_numbered(page, head) || page.asks(head)))
        };
        let at = own_head
            .filter(|_| head.is_some_and(is_whole))
            .or_else(|| below.clone().rfind(is_numbered))
            .or_else(|| nearest(&holds_slot))
            .or(own_head.filter(|_| head.is_some_and(|head| Self::names_a_question(page, head))))
            .or_else(unnumbered);
        let last_paragraph = || lines.iter().rposition(|line| line.is_text()).map(paragraph);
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

    /// Its number, or 0 where that is no whole one.
    pub fn rank(&self) -> u32 {
        self.number.as_ref().and_then(|own| own.parse().ok()).unwrap_or(0)
    }

    pub fn read(page: &Page, at: usize) -> Self {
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
                .filter(|_| line.is_text() && line.indent() == 0);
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
                && (label.name != LabelName::Question || content[label.width()..].trim().is_empty())
        };
        line.is_text()
            && !line.is_slot()
            && pattern!(r"^(?:\*\*|[-*+]\s|[0-9]+[.)]\s|Q-?[0-9]|\[Question)").is_match(content)
            && line.letter().is_none()
            && !line.label().is_some_and(is_label)
    }

    /// `Question 3` or `Q3`, as against `Part 3` or `3.`.
    pub fn names_a_question(page: &Page, line: Line) -> bool {
        let name = pattern!(
            r"^[^0-9]{0,40}?(?:(?i:\bq|question|pregunta|pergunta|frage|domanda|вопрос)|質問|問|问题|問題|질문)[ -]?[0-9０-９]"
        );
        name.is_match(page.content(line)) && Self::is_numbered(page, line)
    }

    /// The number in the line at `at`, if it is a heading like `Question 3`.
    pub fn number_of_question(page: &Page, at: usize) -> Option<String> {
        let line = page.lines[at];
        (Self::is_strong(page, line) && Self::names_a_question(page, line))
            .then(|| Self::read(page, at).number)?
    }

    pub fn is_question(page: &Page, line: Line) -> bool {
        Self::names_a_question(page, line) || page.asks(line)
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
        r"^(?:\[?[A-Z]?[Qq]-?([0-9]+(?:[.-][0-9]+)*[a-z]?)\]?(?:\s*[.:：．)—–-]+\s*|\s+|$)",
        r"|(?:[^\s0-9０-９]{1,16}\s?){0,2}?",
        r"([0-9０-９]+(?:[.-][0-9]+)*[a-z]?)[問题題번]?",
        r"(?:\s*[:：．)）、—–]\s*|\.(?:\s+|$)|\s+-+\s+|\s*$|\s*([(（\[])))",
    ));
    let found = numbered.captures(text)?;
    let number = found.get(1).or(found.get(2))?.as_str().chars().map(narrow).collect::<String>();
    let title = found.get(3).map_or(found.get(0)?.end(), |bracket| bracket.start());
    Some((number.replace('-', "."), &text[title..]))
}
