//! How far an answer runs. Agents write on below an answer line, and so do people.

use super::is_digest;
use crate::model::Field;
use crate::syntax::markdown::{END_OF_ANSWER, Extent, Line, Page, Shape};
use crate::text::pattern;

#[derive(Debug, Clone, Default)]
pub(crate) struct Reach {
    /// The answer line, and what clearly goes on from it.
    pub sure: Field,
    /// That and the text after it, which may be more of the answer.
    pub further: Option<Field>,
    /// The answer line alone, where it is blank and `sure` stands below it.
    pub blank: Option<Field>,
    /// Emphasis that the label opens and does not close, as in `**Answer: B**`.
    pub unclosed: String,
}

impl Reach {
    /// Reads after the first `width` bytes of the first line. Further lines hang in by `hanging`.
    pub fn read(page: &Page, lines: &[Line], width: usize, hanging: usize) -> Self {
        let field = |length: usize| Field::of(page, &lines[..length], width, hanging);
        let Some(next) = lines[1..].iter().position(|line| line.shape != Shape::Blank) else {
            return Self { sure: field(1), ..Self::default() };
        };
        if let Some(end) = Self::marked_end(page, lines) {
            return Self { sure: field(end + 1), ..Self::default() };
        }
        let (next, is_blank) =
            (1 + next, page.plain(&page.content(lines[0])[width..]).trim().is_empty());
        let is_flush = |line: Line| line.is_text() && line.indent() <= lines[0].indent();
        let until = |extent, ends: &dyn Fn(usize) -> bool| {
            let length = Field::length(page, lines, extent);
            let length = (1..length)
                .find(|&at| is_agents(page, lines[at], is_flush(lines[at])) || ends(at))
                .unwrap_or(length);
            1 + lines[..length].iter().rposition(|line| line.is_visible()).unwrap_or_default()
        };
        let is_follow_up = |at: usize| {
            let mut paragraph = lines[at..].iter().take_while(|line| line.is_text());
            is_flush(lines[at])
                && (at == next || !lines[at - 1].is_visible())
                && paragraph.any(|&line| page.asks(line))
        };
        let is_unclear = is_blank
            && (lines[0].is_joined
                || (is_flush(lines[next]) && page.asks(lines[next]))
                || is_prompt(page, &lines[1..until(Extent::Paragraph, &|_| false)]));
        let sure = if is_unclear { 1 } else { until(Extent::Paragraph, &|_| false) };
        let further = until(Extent::Wide, &|at| {
            at >= sure && (lines[at].has_box() || (is_follow_up(at) && !(is_blank && at == next)))
        });
        Self {
            sure: field(sure),
            further: (further > sure).then(|| field(further)),
            blank: (is_blank && sure > 1).then(|| field(1)),
            unclosed: String::new(),
        }
    }

    /// The position of the mark that ends the first line's answer.
    pub fn marked_end(page: &Page, lines: &[Line]) -> Option<usize> {
        let is_own = |line: &&Line| !(line.is_heading() || line.ends_question());
        let mut own = lines[1..].iter().take_while(is_own);
        own.position(|&line| line.shape == Shape::Comment && page.content(line) == END_OF_ANSWER)
            .map(|at| at + 1)
    }
}

/// A hint, or a form with nothing filled in.
fn is_prompt(page: &Page, lines: &[Line]) -> bool {
    let prompt = pattern!(
        r"^(?:>.*|[*_][^*_].*[*_]|[(（].*[)）]|.*[:：][*_]*|.*___.*|\|[-:| ]*|.*\|\s*\|)$"
    );
    let has_gap = |line: &Line| {
        page.content(*line).starts_with('|') && pattern!(r"\|\s*\|").is_match(page.content(*line))
    };
    lines.iter().any(has_gap)
        || (!lines.is_empty()
            && lines.iter().all(|&line| !line.is_visible() || prompt.is_match(page.content(line))))
}

/// A stray closing tag, a note on the answer, or an agent's usual words after its questions.
fn is_agents(page: &Page, line: Line, is_flush: bool) -> bool {
    let content = if line.is_text() { page.content(line) } else { "" };
    let remark = pattern!(concat!(
        r"^[>*_ ]*(?i-u:follow[- ]?up\b|why (?:it|this) matters|impact\**:|next steps?\**:|instructions?\**:|answered (?:by|at|on)\b",
        r"|timestamp\**:|thanks[.!]|thank you[.!]|(?:once|when|after) (?:you(?:'ve|'re| have| are)?|all|done|finished)\b",
        r"|(?:please )?(?:let me know|tell me) (?:when|once|after)|please (?:answer|fill|complete|review|reply|respond|save))",
        r"|^(?:>[*_ ]*(?i-u:note|tip|hint)|[>*_ ]*(?i-u:hint|(?:ai|agent)(?:'s)? \w+|analysis|digest))[*_]*:|^\[[A-Z][a-z]+\]:$",
        r"|^\*\*(?i-u:part|section|step) [0-9A-Z]|^(?i-u:the (?:next|following|remaining) questions?)\b|^(?i:cuando (?:termines|hayas)|avísame)",
        r"|(?:답변|완료|작성).{0,30}알려 ?주|(?:回答|完了|記入).{0,30}(?:お知らせ|教えて)|(?:回答|完成|填写).{0,30}(?:告诉我|告知)",
    ));
    pattern!(r"^(?:</[A-Za-z][\w:-]*>\s*)+$").is_match(content)
        || pattern!(r"^(?:[-*+] \[ \] .*[?？]$|[^A-Za-z\\]*\[(?i-u:critical|must answer)\].*[?？])")
            .is_match(content)
        || is_digest(content)
        || (is_flush && remark.is_match(content))
}
