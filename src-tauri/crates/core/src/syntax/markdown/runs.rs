//! What only the lines around it make of a line: a choice in a run, or a label that ends every question.

use super::choice::Form;
use super::{ChoiceMark, Label, LabelName, Line, Page};
use crate::text::pattern;

/// A letter or a number, with what stands before and after it.
struct Loose<'a> {
    position: u8,
    is_number: bool,
    mark: [&'a str; 2],
    width: usize,
}

fn loose(content: &str) -> Option<Loose<'_>> {
    let marked = pattern!(concat!(
        r"^((?:(?:#+|[-*+])\s+)?[*_\[(（【]*(?:\p{L}{2,10}\s|[^\x00-\x7f]{1,2})?)([A-Za-z1-9])",
        r"([*_\])）】]*\s*(?:[:：.)）—–=→]|-+\s)[*_]*\s*|[*_\])）】]+\s+|$)",
    ));
    let found = marked.captures(content)?;
    let (before, sign) = (found.get(1)?.as_str(), found[2].as_bytes()[0].to_ascii_uppercase());
    let is_number = sign.is_ascii_digit();
    // `Step 1` and `Question 1` count other things.
    let is_named = before.contains(char::is_alphabetic) && !before.contains("Option");
    (!(is_number && is_named)).then_some(Loose {
        position: sign - if is_number { b'1' } else { b'A' },
        is_number,
        mark: [before.trim_end(), found.get(3)?.as_str().trim()],
        width: found.get(0)?.end(),
    })
}

impl<'a> Page<'a> {
    /// Where a question has no choices in a usual form, they are the run A, B, C or 1, 2, 3 above its
    /// answer line that has one and the same mark.
    pub(super) fn find_runs(&mut self) {
        let mut found = Vec::new();
        let mut start = 0;
        for block in self.lines.chunk_by(|&last, _| !last.ends_question()) {
            let run = self.run_in(block).into_iter().flatten();
            found.extend(run.map(|(at, mark)| (start + at, mark)));
            start += block.len();
        }
        for (at, Loose { position, is_number, mark, width }) in found {
            let form = match mark.concat().matches("**").count() {
                _ if is_number => Form::Numbered,
                1 => Form::OpensBold,
                _ => Form::Plain,
            };
            if let Some(mark) = ChoiceMark::new(b'A' + position, width, form) {
                self.lines[at] = self.lines[at].with_mark(mark);
            }
        }
    }

    fn run_in(&self, block: &[Line]) -> Option<Vec<(usize, Loose<'a>)>> {
        let (&slot, above) = block.split_last().filter(|(last, _)| last.ends_question())?;
        let (mut run, mut end): (Vec<(usize, Loose)>, _) = (Vec::new(), above.len());
        // From the answer line upwards, to the run's first item.
        for (at, &line) in above.iter().enumerate().rev().filter(|(_, line)| line.is_visible()) {
            if line.letter().is_some() {
                return None;
            }
            let is_next = |own: &Loose| match run.last() {
                Some((below, next)) => {
                    (own.mark, own.is_number, own.position + 1)
                        == (next.mark, next.is_number, next.position)
                        && line.indent() == above[*below].indent()
                }
                None => own.position > 0,
            };
            let is_free = line.label().is_none_or(|label| label.name == LabelName::Other);
            let is_structure = (line.is_text() && is_free) || line.is_heading();
            match is_structure.then(|| loose(self.content(line))).flatten().filter(is_next) {
                Some(own) => run.push((at, own)),
                None if line.is_heading() || (self.asks(line) && line.indent() == 0) => {
                    return None;
                }
                // Only a label, such as a recommendation's, stands between numbers and their slot.
                None if run.is_empty() && line.indent() == 0 && line.label().is_none() => end = at,
                None => {}
            }
            let Some((_, Loose { position: 0, is_number, .. })) = run.last() else { continue };
            let leads = above[..at]
                .iter()
                .rev()
                .filter(|line| line.is_visible())
                .map(|&line| self.content(line));
            let lead = leads.clone().next()?;
            let offers = Label::of(lead).is_some_and(|label| label.name == LabelName::Choices)
                || (!lead.trim_end_matches('*').ends_with([':', '：'])
                    && leads.take(2).any(|lead| lead.contains(['?', '？'])));
            // Numbers also count questions, and the points of one.
            let are_choices = offers
                && end == above.len()
                && slot.is_slot()
                && slot.indent() <= line.indent()
                && run.iter().all(|(at, _)| {
                    !above[*at].is_heading() && !self.content(above[*at]).contains(['?', '？'])
                });
            return (!is_number || are_choices).then_some(run);
        }
        None
    }

    /// In a file with no known answer line, a label that ends every question is one. That is certain
    /// only where it is a word for "answer": any other may hold an agent's default, or a note.
    pub(super) fn find_closing_label(&mut self) {
        if self.lines.iter().any(|line| line.ends_question()) {
            return;
        }
        let numbered = pattern!(r"^#+ +\**(?:[A-Z]?Q-?|(?i:question) ?|質問 ?|질문 ?|问题 ?)[0-9]");
        let certain =
            pattern!(&format!(r"^(?:[-*+] +)?[*_]*{}[*_]* ?[:：][*_]*", super::tag::NAME));
        let (text, mut closing) = (self.text, Vec::new());
        let content = |line: &Line| &text[line.content_start()..line.end()];
        for part in self
            .lines
            .chunk_by_mut(|_, next| !next.is_heading())
            .filter(|part| numbered.is_match(content(&part[0])))
        {
            let mut own = part.iter_mut().filter(|line| line.is_text()).peekable();
            while let Some(line) = own.next() {
                if let Some(label) = certain.find(content(line)) {
                    *line = line.with_tag(label.end());
                    break;
                }
                closing.extend(own.peek().is_none().then(|| content(line)));
            }
        }
        let name = pattern!(
            r"^A\. |^(?:[-*+] +)?[*_\[]*[^\s*_\[\]:：|#][^*_\[\]:：|]{1,23}[*_\]]* ?[:：][*_]*"
        );
        let is_free = |own: &&str| {
            Label::of(own)
                .is_none_or(|known| matches!(known.name, LabelName::Decision | LabelName::Other))
        };
        let label = closing.get(1).and_then(|line| name.find(line)).map(|found| found.as_str());
        self.likely_answer_label =
            label.filter(is_free).filter(|own| closing.iter().all(|line| line.starts_with(own)));
    }
}
