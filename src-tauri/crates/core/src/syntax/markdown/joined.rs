//! Parts the lines that a formatter, or an agent, has run together: `A) Red B) Blue **Answer:**`.

use memchr::memmem;

use super::tag::is_mention;
use super::{
    END_OF_ANSWER, Label, LabelName, Line, Page, Shape, bullet_width, item_width, names_other,
};
use crate::text::pattern;

/// How many lines are looked through for one question, which keeps this linear.
const REACH: usize = 120;

impl Page<'_> {
    pub(super) fn part_joined_lines(&mut self) {
        let labels = memmem::find_iter(self.text.as_bytes(), b" **").map(|at| at + 1);
        let sources = memmem::find_iter(self.text.as_bytes(), b" _Consolidated").map(|at| at + 1);
        let mut cuts: Vec<_> =
            labels.chain(sources).filter(|&at| self.is_joined_label(at)).collect();
        cuts.sort_unstable();
        cuts.dedup_by(|next, last| self.end_of_answer_at(*last).is_some_and(|end| *next < end));
        self.part_at(cuts);

        let mut cuts = Vec::new();
        let mut before = (false, false);
        for block in self.lines.chunk_by(|&last, next| !next.is_heading() && !last.ends_question())
        {
            before = self.choice_cuts(block, before, &mut cuts);
        }
        self.part_at(cuts);
    }

    /// Where the answer after this joined label ends, if it says so. Labels before that are its text.
    fn end_of_answer_at(&self, label: usize) -> Option<usize> {
        Label::of(&self.text[label..]).filter(|label| label.name == LabelName::Answer)?;
        let below = self.lines.partition_point(|line| line.end() <= label) + 1;
        let is_text = |&&line: &&Line| {
            let content = self.content(line);
            matches!(line.shape, Shape::Text | Shape::Blank)
                && item_width(content).is_none()
                && !content.starts_with("**")
        };
        let &end = self.lines.iter().skip(below).take(REACH).find(|line| !is_text(line))?;
        (self.content(end) == END_OF_ANSWER).then(|| end.end())
    }

    fn part_at(&mut self, mut cuts: Vec<usize>) {
        if cuts.is_empty() {
            return;
        }
        cuts.sort_unstable();
        cuts.dedup();
        let mut cuts = cuts.into_iter().peekable();
        for mut line in std::mem::take(&mut self.lines) {
            while let Some(at) = cuts.next_if(|&at| at < line.end()) {
                if at > line.content_start() {
                    let before;
                    (before, line) = line.split(at, self.text);
                    self.lines.push(before);
                }
            }
            self.lines.push(line);
        }
    }

    /// A label within someone's answer or decision is part of what they wrote.
    fn is_joined_label(&self, at: usize) -> bool {
        use LabelName::*;
        let position = self.lines.partition_point(|line| line.end() <= at);
        let Some(&line) = self.lines.get(position).filter(|line| line.content_start() < at) else {
            return false;
        };
        let (before, rest) = (&self.text[line.content_start()..at], &self.text[at..line.end()]);
        let Some(label) = Label::of(rest).filter(|_| line.is_text()) else {
            return false;
        };
        let near = &before[before.floor_char_boundary(before.len().saturating_sub(200))..];
        if !matches!(
            label.name,
            Answer | Recommendation | ConsolidatedFrom | Question | Context | Choices
        ) || item_width(before) == Some(before.len())
            || is_mention(near, &rest[label.width()..])
        {
            return false;
        }
        let below = self.lines[position + 1..].iter().take(REACH);
        let is_marked = below
            .take_while(|line| !line.is_heading() && !line.ends_question())
            .any(|&line| self.content(line) == END_OF_ANSWER);
        for &above in self.lines[..=position].iter().rev().take(REACH) {
            let content = self.content(above);
            if above.is_slot()
                || [Answer, Decision, Implication].iter().any(|&name| above.has_label(name))
            {
                return false;
            }
            let is_item = above.indent() == 0 && item_width(content).is_some();
            // An answer that says where it ends may have items and bold lines of its own.
            let may_lead =
                !is_marked || content.contains(['?', '？']) || super::item_id(content).is_some();
            if above.is_heading() || (may_lead && (is_item || content.starts_with("**"))) {
                break;
            }
        }
        true
    }

    /// `block` ends with its answer line, if it has one. `before` and the result say whether a
    /// block has an answer line, and choices.
    fn choice_cuts(
        &self,
        block: &[Line],
        before: (bool, bool),
        cuts: &mut Vec<usize>,
    ) -> (bool, bool) {
        let Some((&last, above)) = block.split_last().filter(|_| block.len() < REACH) else {
            return (false, true);
        };
        let is_ended = last.ends_question();
        let is_answer_text = before.0 && !is_ended && !block[0].is_heading();
        let lines = if is_ended { above } else { block };
        let ended_answer = lines
            .iter()
            .rposition(|&line| line.shape == Shape::Comment && self.content(line) == END_OF_ANSWER);
        let lines = &lines[ended_answer.unwrap_or_default()..];
        let mut listed = lines
            .iter()
            .enumerate()
            .filter_map(|(at, &line)| Some((at, line.letter()?)))
            .peekable();
        if is_answer_text && (before.1 || listed.peek().is_none()) {
            return (false, false);
        }
        let is_remark = |at: usize| self.content(lines[at]).contains("Option ");
        if listed.clone().all(|(at, _)| is_remark(at)) {
            let is_question = is_ended
                || (block[0].is_heading()
                    && super::item_id(&self.title(block[0]))
                        .is_some_and(|(id, _)| !id.starts_with('D')));
            let found = is_question
                .then(|| self.first_joined_list(lines, last))
                .flatten()
                .unwrap_or_default();
            let has_choices = !found.is_empty() || listed.peek().is_some();
            cuts.extend(found);
            return (is_ended, has_choices);
        }
        while let Some((at, own)) = listed.next() {
            let next = listed.peek().map(|&(_, next)| next);
            if next != Some((own as u8 + 1) as char) {
                let start = lines[at].content_start() + bullet_width(self.content(lines[at]));
                cuts.extend(self.later_choices(&lines[at..], start, next));
            }
        }
        // `**Choices**: A) Red`, with the others below it.
        if let Some(second) = lines
            .iter()
            .position(|&line| line.letter().is_some())
            .filter(|&at| lines[at].letter() > Some('A'))
        {
            let first = lines[..second]
                .iter()
                .enumerate()
                .rev()
                .find_map(|(at, &line)| Some((at, self.joined_first_choice(line)?)));
            if let Some((at, start)) = first {
                cuts.extend(
                    self.later_choices(&lines[at..], start, lines[second].letter())
                        .into_iter()
                        .chain([start]),
                );
            }
        }
        (is_ended, true)
    }

    /// A whole list within a paragraph, or in the place of the answer.
    fn first_joined_list(&self, lines: &[Line], last: Line) -> Option<Vec<usize>> {
        let whole = |lines: &[Line], start: usize| {
            let later = self.later_choices(lines, start, None);
            (!later.is_empty()).then(|| [vec![start], later].concat())
        };
        let in_text = (0..lines.len())
            .find_map(|at| whole(&lines[at..], self.joined_first_choice(lines[at])?));
        in_text.or_else(|| {
            let width = last
                .slot_width()
                .or(last.label().filter(|_| last.is_answer()).map(Label::width))?;
            let start = last.content_start() + width + 1;
            self.text
                .get(start..last.end())?
                .starts_with(['A', 'a'])
                .then(|| whole(&[last], start))?
        })
    }

    fn joined_first_choice(&self, line: Line) -> Option<usize> {
        let first = pattern!(r"(?:[?？:：.。\])]|\*\*) +((?:\*\*)?[Aa][.)](?:\*\*)?)(?: |$)")
            .captures(self.content(line))?;
        (line.is_text() && !line.has_label(LabelName::Recommendation))
            .then_some(line.content_start() + first.get(1)?.start())
    }

    /// Where the choices after the one at `start` begin within its paragraph, marked as it is.
    /// `listed` is the next letter that has a line of its own.
    fn later_choices(&self, lines: &[Line], start: usize, listed: Option<char>) -> Vec<usize> {
        let goes_on = |line: &&Line| {
            line.is_text()
                && !line.is_joined
                && line.mark().is_none()
                && line.label().is_none_or(|label| !label.ends_a_field())
        };
        let end = lines[1..].iter().take_while(goes_on).last().unwrap_or(&lines[0]).end();
        let own = &self.text[start..end];
        let mark = own.split(char::is_whitespace).next().unwrap_or_default().as_bytes();
        let mut letters = (0..mark.len()).filter(|&at| mark[at].is_ascii_alphabetic());
        let (Some(at), None, 2..=6) = (letters.next(), letters.next(), mark.len()) else {
            return Vec::new();
        };
        // Only for speed: most choices hold nothing that ends as a mark does.
        if !own.as_bytes()[mark.len()..]
            .windows(2)
            .any(|pair| pair[0] == mark[mark.len() - 1] && pair[1].is_ascii_whitespace())
        {
            return Vec::new();
        }
        let (mut mark, mut from, mut found) = (mark.to_vec(), 0, Vec::new());
        loop {
            mark[at] += 1;
            let is_word = |&at: &usize| {
                at > from
                    && own[..at].ends_with(char::is_whitespace)
                    && own[at + mark.len()..].chars().next().is_none_or(char::is_whitespace)
            };
            let is_wanted = mark[at].is_ascii_alphabetic()
                && listed != Some(mark[at].to_ascii_uppercase().into());
            let Some(next) =
                is_wanted.then(|| memmem::find_iter(own.as_bytes(), &mark).find(is_word)).flatten()
            else {
                break;
            };
            found.push(start + next);
            from = next;
        }
        mark[at] = if mark[at].is_ascii_uppercase() { b'X' } else { b'x' };
        let is_other = |&at: &usize| {
            at > from
                && own[..at].ends_with(char::is_whitespace)
                && names_other(own[at + mark.len()..].trim_start())
        };
        let other = memmem::find_iter(own.as_bytes(), &mark).find(is_other).map(|at| start + at);
        // A last choice may well refer to one more letter: "B. Move to plan C. It is cheaper".
        let refers = || {
            pattern!(
                r"(?i-u)\b(?:option|choice|plan|tier|type|class|phase|and|or|than|see|to|of)\s+$"
            )
            .is_match(&own[..from])
        };
        let is_first = own.trim_start_matches(['*', '(']).starts_with(['A', 'a']);
        if found.len() == 1 && listed.is_none() && !is_first && refers() {
            found.clear();
        }
        found.extend(other);
        found
    }
}
