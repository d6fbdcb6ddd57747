//! A question's list of choices, among the other lettered lines that agents write.

use super::Reach;
use crate::model::{AnswerLine, Choice, ChoiceId, Field};
use crate::syntax::markdown::choice::{self, Form};
use crate::syntax::markdown::{Extent, Label, LabelName, Line, Page, Shape, names_other};
use crate::text::pattern;

/// How many lines may stand between two choices.
const LONGEST_GAP: usize = 60;

struct Listed {
    letter: char,
    text: String,
    tick: Option<(usize, bool)>,
}

#[derive(Default)]
pub(crate) struct Choices {
    listed: Vec<Listed>,
    is_numbered: bool,
    pub(super) has_letters: bool,
    /// Code and paragraphs that stand between the choices.
    pub(super) asides: String,
}

pub(super) struct Finished {
    pub choices: Vec<Choice>,
    pub ticked: Vec<ChoiceId>,
    /// Those that said `(recommended)`, which is no part of their text.
    pub marked: Vec<ChoiceId>,
}

fn ends_choices(line: Line) -> bool {
    use LabelName::{ConsolidatedFrom, Recommendation};
    line.ends_question() || line.has_label(Recommendation) || line.has_label(ConsolidatedFrom)
}

impl Choices {
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn next_letter(&self) -> char {
        self.listed.last().map_or('A', |last| (last.letter as u8 + 1) as char)
    }

    pub(super) fn add(&mut self, text: String) {
        self.listed.push(Listed { letter: self.next_letter().min('Z'), text, tick: None });
    }

    /// Reads the list that the first line starts, and returns how many lines it took.
    pub fn read(&mut self, page: &Page, lines: &[Line]) -> usize {
        let (mut length, list_indent) = (0, lines[0].indent());
        let own_mark =
            |line: Line| line.mark().filter(|_| line.indent() <= list_indent + 1 || line.is_joined);
        self.listed.reserve(5);
        while let Some(at) = (length..lines.len()).find(|&at| lines[at].is_visible()) {
            let (line, next_letter) = (lines[at], self.next_letter());
            let (content, mark) = (page.content(line), own_mark(line));
            let letter = mark.map(|mark| mark.letter().unwrap_or(next_letter));
            let is_free =
                |letter: &char| *letter <= 'Z' && self.listed.iter().all(|c| c.letter != *letter);
            if let (Some(mark), Some(letter)) = (mark, letter.filter(is_free)) {
                let text = mark.whole_text(page.plain(mark.text(content)).trim_end());
                let tick = mark
                    .tick()
                    .map(|at| (line.content_start() + at, content.as_bytes()[at] != b' '));
                self.listed.push(Listed { letter, text, tick });
                (self.is_numbered, self.has_letters) =
                    (mark.form == Form::Numbered, mark.letter().is_some());
                length = at + 1;
                continue;
            }
            let is_nested = line.indent() > list_indent + 1;
            let is_field = |label: Label| {
                label.ends_a_field() && !(is_nested && label.name == LabelName::Other)
            };
            let goes_on = matches!(line.shape, Shape::Text | Shape::Indented)
                && letter != Some('A')
                && !line.is_slot()
                && (at == length || is_nested)
                && !line.label().is_some_and(is_field);
            let Some(last) = self.listed.last_mut() else { break };
            if goes_on {
                last.text.extend([
                    if last.text.is_empty() { "" } else { " " },
                    page.plain(content).trim_end(),
                ]);
                length = at + 1;
                continue;
            }
            let is_between = |line: &&Line| own_mark(**line).is_none() && !line.ends_question();
            let gap = lines[at..].iter().take(LONGEST_GAP).take_while(is_between).count();
            let after = lines.get(at + gap).and_then(|&line| own_mark(line)?.letter());
            if gap == 0
                || !after.is_some_and(|letter| {
                    letter == next_letter || (letter == 'X' && next_letter < 'X')
                })
            {
                break;
            }
            let aside = format!("\n\n**{}**\n\n{}", last.letter, page.prose(&lines[at..at + gap]));
            self.asides.push_str(if self.asides.is_empty() { aside.trim_start() } else { &aside });
            length = at + gap;
        }
        length
    }

    /// Notes the tick boxes in `slot`. `has_words` is whether its answer line has any.
    pub(super) fn finish(&mut self, slot: &mut AnswerLine, has_words: bool) -> Finished {
        slot.has_scattered_choices |= !self.asides.is_empty();
        let mut choices = Vec::with_capacity(self.listed.len());
        let (mut ticked, mut marked) = (Vec::new(), Vec::new());
        for (position, listed) in self.listed.drain(..).enumerate() {
            let follows_on = usize::from(listed.letter as u8 - b'A') == position;
            let plain = choice::without_praise(&listed.text);
            let (is_marked, text) = (plain.is_some(), plain.unwrap_or(listed.text));
            let is_other = (listed.letter == 'X' && !follows_on) || names_other(&text);
            let mut choice = Choice::lettered(listed.letter, text, is_other);
            if self.is_numbered {
                choice.id = (position + 1).to_string().into();
            }
            if let Some((at, is_ticked)) = listed.tick {
                slot.boxes.push((at, position));
                ticked.extend(is_ticked.then(|| choice.id.clone()));
                choice.is_other = choice.is_other
                    && !(is_ticked && !has_words && choice::is_filled_in(&choice.text));
            }
            marked.extend(is_marked.then(|| choice.id.clone()));
            choices.push(choice);
        }
        Finished { choices, ticked, marked }
    }
}

/// Whether the real choices are still to come, so that the list from `first` on is only text.
/// A later list may as well be remarks on the choices, or one of them pasted as the answer.
pub(super) fn restarts(page: &Page, earlier: &Choices, first: Line, lines: &[Line]) -> bool {
    let lines = &lines
        [..lines.iter().take(LONGEST_GAP * 10).take_while(|&&line| !ends_choices(line)).count()];
    let starts = |&line: &Line| line.letter() == Some('A');
    let Some(start) = lines.iter().position(starts) else { return false };
    let mut later = Choices::default();
    later.read(page, &lines[start..]);
    let has_other = |list: &Choices| list.listed.iter().any(|choice| names_other(&choice.text));
    let is_aside = |line: Line| {
        page.content(line).contains("Option ")
            || line.mark().is_some_and(|mark| mark.form == Form::Row)
    };
    let is_remarks = lines[..start].iter().rfind(|line| line.is_visible()).is_some_and(|&above| {
        !page.asks(above) && pattern!(r"(?i-u:\bpros\b|\bcons\b|trade|weigh|consider|notes?\b|analysis|compar|impact|rationale|implication|details)").is_match(page.content(above))
    });
    let is_whole = later.listed.len() > 1 && later.listed[1].letter == 'B';
    match (has_other(earlier), has_other(&later)) {
        (true, false) => false,
        (false, true) => true,
        _ => is_whole && !is_remarks && (is_aside(first) || !is_aside(lines[start])),
    }
}

/// Where choices go on from `letter` right below the answer line that `lines` start with.
pub(crate) fn choices_below(
    page: &Page,
    lines: &[Line],
    width: usize,
    letter: char,
) -> Option<usize> {
    lines[1..].iter().take_while(|line| !line.is_answer()).find(|&&line| line.mark().is_some())?;
    let marked_end = Reach::marked_end(page, lines);
    let (from, last) = match marked_end {
        // Lines that a save left may stand between the mark and the choices.
        Some(end) => (end, lines.len() - 1),
        None => {
            let own = Field::length(page, lines, Extent::Paragraph);
            (1, (own..lines.len()).find(|&at| lines[at].is_visible()).unwrap_or(own - 1))
        }
    };
    let at = (from..=last).find(|&at| lines[at].mark().is_some())?;
    let (mark, words) = (lines[at].mark()?, page.content(lines[0])[width..].trim());
    let mut list = Choices::default();
    let length = list.read(page, &lines[at..]);
    let is_list = match mark.letter() {
        // After words that end in a colon, the list is the person's own, unless their end is marked.
        Some(first) => {
            first == letter
                && (list.listed.len() > 1
                    || (letter > 'A' && names_other(mark.text(page.content(lines[at])))))
                && (marked_end.is_some() || !words.ends_with([':', '：']))
        }
        None => letter == 'A' && list.listed.len() > 1 && lines[0].is_answer(),
    };
    // Choices that a slot follows are that one's.
    let next = lines[at + length..].iter().find(|line| line.is_visible());
    (is_list && !next.is_some_and(|&line| line.is_slot() && !line.is_joined)).then_some(at)
}
