//! The lines under a question's title: its text, choices, recommendation and answer.

use super::read_recommendation;
use super::wording::read_answer;
use crate::model::{Answer, AnswerLine, Diagnostics, Field, Question, Recommendation, Slot, Style};
use crate::syntax::markdown::{ChoiceMark, Extent, Label, LabelName, Line, Page, Shape, choice};

/// What a format reads from a question's first line.
pub(crate) struct Head {
    pub id: String,
    pub title: String,
    pub must_answer: bool,
    pub line: Line,
}

struct ListedChoice {
    letter: char,
    text: String,
    tick: Option<(usize, bool)>,
}

#[derive(Default)]
pub(crate) struct Body {
    pub text: String,
    choices: Vec<ListedChoice>,
    recommendation: String,
    consolidated_from: Vec<String>,
    remarks: String,
    /// The words of the answer.
    pub answer: String,
    /// Where the answer stands. Without an answer line, where one would go.
    pub slot: AnswerLine,
}

impl Body {
    /// `head_end` is where the title's line ends, and `lines` follow it.
    pub fn read(
        page: &Page,
        head_end: usize,
        lines: &[Line],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut body = Self::default();
        let last_end = |lines: &[Line]| {
            let filled = |line: &&Line| !matches!(line.shape, Shape::Blank | Shape::Rule);
            lines.iter().rfind(filled).map_or(head_end, |line| line.end())
        };
        body.slot.is_absent = true;
        // Prose belongs to the question's text until a choice or a field has come.
        let (mut prose_start, mut is_past_text, mut at) = (0, false, 0);
        while let Some(&line) = lines.get(at) {
            if line.shape != Shape::Text {
                at += 1;
                continue;
            }
            let content = page.content(line);
            let mark = ChoiceMark::of(content);
            let list =
                mark.filter(|mark| body.choices.is_empty() && mark.letter.is_none_or(|l| l <= 'D'));
            let label = mark.is_none().then(|| Label::of(content));
            let label = label.flatten().filter(|label| match label.name {
                LabelName::Answer | LabelName::Recommendation | LabelName::ConsolidatedFrom => true,
                LabelName::Question | LabelName::Context => !is_past_text,
                LabelName::Choices => content[label.width..].trim().is_empty(),
                _ => false,
            });
            if list.is_none() && label.is_none() {
                at += 1;
                continue;
            }
            let prose = if is_past_text { &mut body.remarks } else { &mut body.text };
            append(prose, page.prose(&lines[prose_start..at]));
            let Some(label) = label else {
                let length = body.read_choices(page, &lines[at..]);
                if restarts(page, &lines[at + length..]) {
                    // A lettered list in the text, with the real choices still to come.
                    body.choices.clear();
                    (prose_start, at) = (at, at + length);
                } else {
                    (prose_start, at, is_past_text) = (at + length, at + length, true);
                }
                continue;
            };
            at += body.read_labelled(page, &lines[at..], label, diagnostics);
            is_past_text |= matches!(label.name, LabelName::Answer | LabelName::Recommendation);
            prose_start = at;
        }
        let prose = if is_past_text { &mut body.remarks } else { &mut body.text };
        append(prose, page.prose(&lines[prose_start..]));
        body.slot.end = last_end(lines);
        if body.slot.is_absent {
            let rule = lines.iter().position(|line| line.shape == Shape::Rule);
            let end = last_end(&lines[..rule.unwrap_or(lines.len())]);
            body.slot.span = end..end;
            body.slot.opening = "\n\n**Answer:**".into();
        }
        body
    }

    /// Returns how many lines it took.
    fn read_labelled(
        &mut self,
        page: &Page,
        lines: &[Line],
        label: Label,
        diagnostics: &mut Diagnostics,
    ) -> usize {
        let starts_choices = |line: &Line| {
            line.shape == Shape::Text
                && ChoiceMark::of(page.content(*line))
                    .is_some_and(|mark| mark.letter.is_none_or(|l| l == 'A'))
        };
        let mut field = Field::read(page, lines, label.width, Extent::Open);
        if label.name != LabelName::Answer && self.choices.is_empty() {
            let reach =
                1 + lines[1..field.length].iter().take_while(|l| !starts_choices(l)).count();
            if reach < field.length {
                field = Field::read(page, &lines[..reach], label.width, Extent::Open);
            }
        }
        let mut value = field.value;
        // Only for speed: few labels leave their emphasis open.
        if !label.unclosed.is_empty() {
            value.truncate(value.strip_suffix(label.unclosed).unwrap_or(&value).trim_end().len());
        }
        match label.name {
            // Only a line typed right under a blank one takes its place.
            LabelName::Answer if !self.slot.is_absent && !self.is_blank_until(page, lines[0]) => {
                let message =
                    "this second answer line is not read; give its question a heading of its own";
                diagnostics.warn("stray_answer", lines[0].number, message);
                append(&mut self.remarks, page.prose(&lines[..field.length]));
            }
            LabelName::Answer => {
                self.answer = value;
                self.slot.opening = label.unclosed.to_owned();
                self.slot.is_absent = false;
                (self.slot.span, self.slot.indent) = (field.span, field.indent);
            }
            LabelName::Recommendation => append(&mut self.recommendation, value),
            LabelName::ConsolidatedFrom => {
                let (list, rest) = value.split_once("\n\n").unwrap_or((&value, ""));
                let sources = list.trim_end_matches(['_', '*']).split(',').map(str::trim);
                self.consolidated_from.extend(sources.filter(|s| !s.is_empty()).map(Into::into));
                append(&mut self.remarks, rest.to_owned());
            }
            _ => append(&mut self.text, value),
        }
        field.length
    }

    fn is_blank_until(&self, page: &Page, line: Line) -> bool {
        self.answer.is_empty() && page.text[self.slot.span.end..line.start()].trim().is_empty()
    }

    /// Reads the list that the first line starts, and returns how many lines it took.
    fn read_choices(&mut self, page: &Page, lines: &[Line]) -> usize {
        let (mut length, list_indent) = (0, lines[0].indent());
        self.choices.reserve(5);
        for (at, &line) in lines.iter().enumerate().filter(|(_, line)| line.is_visible()) {
            let content = page.content(line);
            let is_nested = line.indent() > list_indent + 1;
            let mark = ChoiceMark::of(content).filter(|_| line.shape == Shape::Text && !is_nested);
            let next_letter =
                self.choices.last().map_or('A', |last| (last.letter as u8 + 1) as char);
            let letter = mark.map(|mark| mark.letter.unwrap_or(next_letter));
            let is_free =
                |letter: &char| *letter <= 'Z' && self.choices.iter().all(|c| c.letter != *letter);
            if let (Some(mark), Some(letter)) = (mark, letter.filter(is_free)) {
                let text = mark.whole_text(page.plain(mark.text).trim_end());
                let tick = mark.tick.map(|(at, is_ticked)| (line.content_start() + at, is_ticked));
                self.choices.push(ListedChoice { letter, text, tick });
            } else {
                let is_field = |label: Label| {
                    label.ends_a_field() && !(is_nested && label.name == LabelName::Other)
                };
                let goes_on = line.shape == Shape::Text
                    && letter != Some('A')
                    && (at == length || is_nested)
                    && !Label::of(content).is_some_and(is_field);
                let Some(last) = self.choices.last_mut().filter(|_| goes_on) else { break };
                last.text.extend([" ", page.plain(content).trim_end()]);
            }
            length = at + 1;
        }
        length
    }

    /// For choices that a format finds in a way of its own.
    pub fn add_choice(&mut self, text: &str) {
        let letter = (b'A' + self.choices.len().min(25) as u8) as char;
        self.choices.push(ListedChoice { letter, text: text.to_owned(), tick: None });
    }

    pub fn into_question(mut self, head: Head, diagnostics: &mut Diagnostics) -> Question {
        let mut choices = Vec::with_capacity(self.choices.len());
        let (mut ticked, mut praised) = (Vec::new(), Vec::new());
        for (position, listed) in self.choices.into_iter().enumerate() {
            let follows_on = usize::from(listed.letter as u8 - b'A') == position;
            let (mut choice, praise) = choice::finish(listed.letter, listed.text, follows_on);
            if let Some((at, is_ticked)) = listed.tick {
                self.slot.boxes.push((at, position));
                ticked.extend(is_ticked.then(|| choice.id.clone()));
                choice.is_other = choice.is_other
                    && !(is_ticked && self.answer.is_empty() && choice::is_filled_in(&choice.text));
            }
            praised.extend(praise.map(|praise| (praise, choice.id.clone())));
            choices.push(choice);
        }

        let mut recommendation = read_recommendation(&self.recommendation, &choices);
        let highest = praised.iter().map(|(praise, _)| *praise).max();
        praised.retain(|(praise, _)| Some(*praise) == highest);
        if let ([(_, only)], None) = (&praised[..], &recommendation) {
            recommendation =
                Some(Recommendation { choice: Some(only.clone()), text: String::new() });
        }
        let multiple = self.slot.style == Style::SpelledOut;
        let mut answer = read_answer(&self.answer, &choices, self.slot.style);
        if let ([letter], Some(Answer { choices: picked, .. })) = (self.answer.as_bytes(), &answer)
            && letter.is_ascii_alphabetic()
            && picked.is_empty()
            && !choices.is_empty()
        {
            let message = format!(
                "{} is answered with {}, which is none of its choices",
                head.id, self.answer
            );
            diagnostics.warn("unknown_choice", head.line.number, message);
        }
        if !ticked.is_empty() {
            let answer = answer.get_or_insert_with(Answer::default);
            if answer.choices.is_empty() {
                answer.choices.clone_from(&ticked);
            }
            if answer.choices != ticked || (ticked.len() > 1 && !multiple) {
                let message =
                    format!("the ticked boxes of {} do not agree with one answer", head.id);
                diagnostics.warn("boxes_disagree", head.line.number, message);
            }
        }
        Question {
            id: head.id,
            title: head.title,
            text: self.text,
            must_answer: head.must_answer,
            choices,
            multiple,
            recommendation,
            answer,
            consolidated_from: self.consolidated_from,
            remarks: self.remarks,
            line: head.line.number,
            slot: Slot::Line(self.slot),
            ..Question::default()
        }
    }
}

/// Whether another list starts at `A` before any answer or recommendation.
fn restarts(page: &Page, lines: &[Line]) -> bool {
    let texts =
        lines.iter().filter(|line| line.shape == Shape::Text).map(|&line| page.content(line));
    let is_field = |text: &str| {
        Label::of(text).is_some_and(|l| {
            matches!(
                l.name,
                LabelName::Answer | LabelName::Recommendation | LabelName::ConsolidatedFrom
            )
        })
    };
    texts
        .take_while(|text| !is_field(text))
        .any(|text| ChoiceMark::of(text).is_some_and(|mark| mark.letter == Some('A')))
}

fn append(text: &mut String, paragraph: String) {
    if text.is_empty() {
        *text = paragraph;
    } else if !paragraph.is_empty() {
        text.push_str("\n\n");
        text.push_str(&paragraph);
    }
}
