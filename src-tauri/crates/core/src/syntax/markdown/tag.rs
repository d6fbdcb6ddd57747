//! AI-DLC's `[Answer]:` tag, and whether it is a slot or only talked about.

use std::ops::Range;

use super::{ChoiceMark, Line, Page, item_width};
use crate::text::pattern;

/// What may stand in the brackets. `[Answer Source]:` and its kin are notes on an answer.
pub(super) const NAME: &str = concat!(
    r"(?:(?i-u:(?:(?:your|user|my|final|human|follow-?up) )?answer)",
    r"(?:[0-9]+|(?: ?[-(（:#_,—]| [A-Z]?-?[0-9]| (?:to|for|in|if|here)\b)[^\[\]\\\n]{0,60}| [A-Z])?",
    r"|回答|答案|답변|[Rr]espuesta|[Rr]esposta|[Rr]éponse|[Aa]ntwort|[Оо]твет)",
);
const MARKS: [char; 3] = ['*', '_', '`'];

/// Each tag with the emphasis around it. Only a formatter escapes both brackets; one backslash is
/// how an answer quotes a tag.
fn tags(content: &str) -> impl Iterator<Item = Range<usize>> {
    let tag = pattern!(&format!(r"(?:\\\[{NAME}\\\]|\[{NAME}\])[*_`]{{0,3}}(?: ?[:：]| |[A-Z]?$)"));
    let is_quoted = |tag: &regex::Match| {
        content[..tag.start()].ends_with('\\')
            || content[tag.end()..].starts_with('\\') && tag.as_str().ends_with(' ')
    };
    tag.find_iter(content).filter(move |tag| !is_quoted(tag)).map(|tag| {
        let start = content[..tag.start()].trim_end_matches(MARKS).len();
        let end = tag.start()
            + tag.as_str().trim_end_matches(|c: char| c == ' ' || c.is_ascii_uppercase()).len();
        let closing: String = content[start..tag.start()].chars().rev().collect();
        let is_open = !tag.as_str().contains(&closing) && content[end..].starts_with(&closing);
        start..end + if is_open { closing.len() } else { 0 }
    })
}

/// Nothing but list, quotation and heading marks, or an arrow.
fn is_only_marks(before: &str) -> bool {
    let words = &before[item_width(before).unwrap_or_default()..];
    !words.contains(|c: char| c.is_alphanumeric() || "(（\"“'|\\".contains(c))
}

pub(super) fn starts_with_tag(content: &str) -> bool {
    content.contains('[')
        && tags(content).next().is_some_and(|tag| is_only_marks(&content[..tag.start]))
}

/// Whether these words, after a tag, make it the subject of a sentence: `[Answer]: tag usage`.
pub(crate) fn reads_as_mention(after: &str) -> bool {
    pattern!(r"^\s*(?:(?i-u:tags?|markers?|etiquetas?)\b|タグ|の後|태그|뒤에|标签|標籤|后面|後面)")
        .is_match(after)
}

/// Whether the words around a mark within a line talk about it.
pub(super) fn is_mention(before: &str, after: &str) -> bool {
    let leads_up = pattern!(concat!(
        r"(?:(?i:(?:^|[\s*])(?:after|the|each|every|all|an?|in|into|to|with|using|use|under|of|as|like",
        r"|empty|blank|fill|write|and|or|tras|de|cada|após|dopo|nach|после)|^\W*(?:example|format|e\.g\.))[*:]*",
        r"|[의각各在的个個])\s*$",
    ));
    let goes_on = pattern!(
        r"^\s*(?:(?i-u:fields?|lines?|slots?|sections?|below)\b|[欄のにを란에를后後处)）,、。]|들을)"
    );
    let count = |marks: &[char]| before.matches(marks).count();
    let is_enclosed = before.rfind(['(', '（']) > before.rfind([')', '）'])
        || count(&['`']) % 2 == 1
        || before.ends_with(['"', '“', '\'', '「']);
    let ends_in = |marks: [char; 2]| before.trim_end_matches([' ', '*', '_']).ends_with(marks);
    let is_subject = !ends_in([':', '：']) && (reads_as_mention(after) || goes_on.is_match(after));
    is_enclosed || (!ends_in(['?', '？']) && (leads_up.is_match(before) || is_subject))
}

impl Page<'_> {
    /// Marks the slots. One at the end of a line becomes a line of its own.
    pub(super) fn find_slots(&mut self) {
        if !pattern!(&format!(r"\[{NAME}\\?\]")).is_match(self.text) {
            return;
        }
        let mut lines: Vec<Line> = Vec::with_capacity(self.lines.len());
        for at in 0..self.lines.len() {
            let line = self.lines[at];
            let is_text = line.is_text() || line.is_heading();
            let content = if is_text { self.content(line) } else { "" };
            let is_slot = |tag: &Range<usize>| !self.is_talked_about(content, tag, &lines);
            let found: Vec<_> = tags(content).take(8).filter(is_slot).collect();
            let Some(tag) = found.first() else {
                lines.push(line);
                continue;
            };
            let (before, after) = (&content[..tag.start], &content[tag.end..]);
            let is_led_up_to = before
                .trim_end_matches([' ', '*', '_'])
                .ends_with(['?', '？', ':', '：', '.', '。', ')', '）', '→', '-', '—', '~']);
            let is_listed = item_width(before).is_some() || ChoiceMark::of(before).is_some();
            if found.len() == 1 && is_only_marks(before) {
                lines.push(line.with_tag(tag.end));
            } else if found.len() == 1 && !content.starts_with('|') && (is_led_up_to || is_listed) {
                let (question, rest) = line.split(line.content_start() + tag.start, self.text);
                lines.extend([question, rest.with_tag(tag.len())]);
            } else {
                let is_blank =
                    after.trim_start().chars().next().is_none_or(|next| !next.is_alphanumeric());
                self.doubtful.extend((is_blank || found.len() > 1).then_some(line));
                lines.push(line);
            }
        }
        self.lines = lines;
        self.unquote();
    }

    fn is_talked_about(&self, content: &str, tag: &Range<usize>, above: &[Line]) -> bool {
        let (before, after) = (&content[..tag.start], &content[tag.end..]);
        if !is_only_marks(before) {
            let is_code =
                content[tag.clone()].starts_with('`') && !before.trim_end().ends_with(['?', '？']);
            // A step that is ticked off, or one in a chain of steps.
            let is_step = !before.contains(['?', '？'])
                && (pattern!(r"^[-*+] \[[xX]\] ").is_match(before)
                    || (before.trim_end().ends_with('→') && after.contains('→')));
            return is_code
                || is_step
                || !content[tag.clone()].contains([':', '：'])
                || is_mention(before, after);
        }
        // A sentence may have been wrapped just before its tag.
        let last = above.last().filter(|line| line.is_text() && !line.is_slot());
        let is_wrapped = before.is_empty()
            && !after.is_empty()
            && last
                .is_some_and(|&last| is_mention(self.content(last), "") && is_mention("", after));
        let is_plain =
            before.is_empty() && content.starts_with('[') && content[tag.clone()].ends_with(':');
        let is_subject = !content[tag.clone()].contains([':', '：'])
            && pattern!(r"^ [a-z]+ [a-z]").is_match(after);
        let is_explained = before.starts_with('>')
            && content[tag.clone()].starts_with('`')
            && after.trim_start().starts_with(char::is_alphabetic);
        let follows_question = above
            .iter()
            .rfind(|line| line.is_visible())
            .is_some_and(|&line| self.asks(line) || line.mark().is_some());
        is_wrapped
            || ((reads_as_mention(after) || is_subject || is_explained)
                && !is_plain
                && !follows_question)
    }

    /// A quotation that holds a slot is read as if it were none.
    fn unquote(&mut self) {
        let text = self.text;
        let is_quoted = |line: &Line| {
            line.is_text() && (line.is_joined || text[line.content_start()..].starts_with('>'))
        };
        let is_one = |a: &Line, b: &Line| {
            is_quoted(a) && is_quoted(b) && (a.is_joined || b.is_joined || a.indent() == b.indent())
        };
        for quotation in self
            .lines
            .chunk_by_mut(is_one)
            .filter(|lines| is_quoted(&lines[0]) && lines.iter().any(|line| line.is_slot()))
        {
            for line in quotation.iter_mut().filter(|line| !line.is_joined) {
                let start = line.content_start()
                    + 1
                    + usize::from(text[line.content_start()..line.end()].starts_with("> "));
                let tag_end = line.slot_width().map(|width| line.content_start() + width);
                *line = line.from(start, text);
                *line = tag_end.map_or(*line, |end| line.with_tag(end - line.content_start()));
            }
        }
    }
}
