//! The lines under a question's title: its text, choices, recommendation and answer.

use super::choices::{Finished, restarts};
use super::wording::Wording;
use super::{
    Choices, Reach, Words, allows_several, choices_below, judge, read_recommendation,
    recommended_within,
};
use crate::model::{Answer, AnswerLine, Diagnostics, Field, Question, Recommendation, Slot, Style};
use crate::syntax::markdown::choice::Form;
use crate::syntax::markdown::{
    ChoiceMark, Extent, Label, LabelName, Line, Page, Shape, item_width,
};
use crate::text::one_line;

/// What a format reads from a question's first line.
pub(crate) struct Head {
    pub id: String,
    pub title: String,
    pub must_answer: bool,
    pub line: Line,
}

#[derive(Default)]
pub(crate) struct Body {
    pub text: String,
    pub choices: Choices,
    recommendation: String,
    consolidated_from: Vec<String>,
    remarks: String,
    answer: Option<Reach>,
    /// The words after a label that may be the answer's.
    likely: Option<String>,
    /// A paragraph below a bare choice is its note. At the end of a file it is the agent's.
    takes_note_below: bool,
    /// Where the answer stands. Without an answer line, where one would go.
    pub slot: AnswerLine,
}

impl Body {
    /// `head_end` is where the title's line ends, and `lines` follow it.
    pub fn read(page: &Page, head_end: usize, lines: &[Line]) -> Self {
        let mut body = Self::default();
        let last_end = |lines: &[Line]| {
            let filled = |line: &&Line| !matches!(line.shape, Shape::Blank | Shape::Rule);
            lines.iter().rfind(filled).map_or(head_end, |line| line.end())
        };
        body.slot.is_absent = true;
        // Prose belongs to the question's text until a choice or a field has come.
        let (mut prose_start, mut is_past_text, mut at) = (0, false, 0);
        let mut choices_at = None;
        while let Some(&line) = lines.get(at) {
            if !line.is_text() {
                at += 1;
                continue;
            }
            let content = page.content(line);
            let mark = line.mark();
            let list = mark.filter(|mark| match body.answer {
                Some(_) => choices_at == Some(at),
                None => body.choices.is_empty() && mark.letter().is_none_or(|l| l <= 'D'),
            });
            let slot = line.slot_width().map(|width| Label::bold(LabelName::Answer, width));
            let label =
                slot.or(line.label()).filter(|_| mark.is_none()).filter(|label| match label.name {
                    LabelName::Answer | LabelName::Recommendation | LabelName::ConsolidatedFrom => {
                        true
                    }
                    LabelName::Question | LabelName::Context => !is_past_text,
                    LabelName::Choices => content[label.width()..].trim().is_empty(),
                    _ => false,
                });
            if list.is_none() && label.is_none() {
                at += 1;
                continue;
            }
            let prose = if is_past_text { &mut body.remarks } else { &mut body.text };
            let mut before = &lines[prose_start..at];
            while let ([above @ .., last], true) =
                (before, list.is_some_and(|mark| mark.form == Form::Row))
                && page.content(*last).starts_with('|')
            {
                before = above;
            }
            append(prose, page.prose(before));
            let Some(label) = label else {
                let length = body.choices.read(page, &lines[at..]);
                body.slot.has_scattered_choices |= body.answer.is_some();
                if restarts(page, &body.choices, line, &lines[at + length..]) {
                    // A lettered list in the text, with the real choices still to come.
                    body.choices = Choices::default();
                    (prose_start, at) = (prose_start + before.len(), at + length);
                } else {
                    (prose_start, at, is_past_text) = (at + length, at + length, true);
                }
                continue;
            };
            if label.name == LabelName::Answer {
                choices_at =
                    choices_below(page, &lines[at..], label.width(), body.choices.next_letter())
                        .map(|below| at + below);
            }
            let end = choices_at.filter(|&below| below > at).unwrap_or(lines.len());
            at += body.read_labelled(page, &lines[at..end], label);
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
            let last = lines.iter().rfind(|line| line.is_text()).zip(page.likely_answer_label);
            body.likely = last.and_then(|(&line, label)| {
                Some(page.content(line).strip_prefix(label)?.trim().into())
            });
        }
        body
    }

    /// Returns how many lines it took.
    fn read_labelled(&mut self, page: &Page, lines: &[Line], label: Label) -> usize {
        if label.name == LabelName::Answer {
            return self.read_answer(page, lines, label);
        }
        let starts_choices =
            |line: &Line| line.mark().is_some() && line.letter().is_none_or(|l| l == 'A');
        let mut lines = &lines[..Field::length(page, lines, Extent::Open)];
        if self.choices.is_empty() {
            lines =
                &lines[..1 + lines[1..].iter().take_while(|line| !starts_choices(line)).count()];
        }
        let mut value = Field::of(page, lines, label.width(), 0).value;
        let unclosed = label.unclosed(page.content(lines[0]));
        if !unclosed.is_empty()
            && let Some(within) = value.strip_suffix(unclosed)
        {
            value.truncate(within.trim_end().len());
        }
        match label.name {
            LabelName::Recommendation => append(&mut self.recommendation, value),
            LabelName::ConsolidatedFrom => {
                let (list, rest) = value.split_once("\n\n").unwrap_or((&value, ""));
                let sources = list.trim_end_matches(['_', '*']).split(',').map(str::trim);
                self.consolidated_from.extend(sources.filter(|s| !s.is_empty()).map(Into::into));
                append(&mut self.remarks, rest.to_owned());
            }
            _ => append(&mut self.text, value),
        }
        lines.len()
    }

    fn read_answer(&mut self, page: &Page, lines: &[Line], label: Label) -> usize {
        let unclosed = label.unclosed(page.content(lines[0])).into();
        let reach = Reach { unclosed, ..Reach::read(page, lines, label.width(), 0) };
        let whole = reach.further.as_ref().unwrap_or(&reach.sure);
        let (length, end) = (whole.length, whole.span.end);
        // Only a line typed right under a blank one takes its place.
        let is_typed_under =
            |first: &Reach| page.text[first.sure.span.start..lines[0].start()].trim().is_empty();
        if self.answer.as_ref().is_none_or(is_typed_under) {
            let is_last = || {
                page.lines
                    .iter()
                    .rfind(|line| line.is_visible())
                    .is_some_and(|last| last.start() < end)
            };
            self.takes_note_below =
                reach.further.is_some() && (reach.sure.length > 1 || !is_last());
            self.set_answer(reach);
        } else {
            append(&mut self.remarks, page.prose(&lines[..length]));
        }
        length
    }

    /// Takes bullets with no letters for the choices, and what follows them for remarks.
    pub fn read_bullets(&mut self, page: &Page, lines: &[Line]) {
        let is_bullet = |line: Line| {
            line.indent() <= lines[0].indent() && item_width(page.content(line)).is_some()
        };
        for item in lines.chunk_by(|_, &next| !is_bullet(next)) {
            let (own, rest) = item
                .split_at(item.iter().position(|line| !line.is_visible()).unwrap_or(item.len()));
            let first = page.content(own[0]);
            self.choices.add(one_line(&page.join(
                &first[item_width(first).unwrap_or_default()..],
                &own[1..],
                0,
            )));
            append(&mut self.remarks, page.prose(rest));
        }
    }

    pub fn set_answer(&mut self, reach: Reach) {
        (self.slot.span, self.slot.opening) = (reach.sure.span.clone(), reach.unclosed.clone());
        (self.slot.is_absent, self.answer) = (false, Some(reach));
    }

    pub fn into_question(mut self, head: Head, diagnostics: &mut Diagnostics) -> Question {
        let reach = self.answer.take().unwrap_or_default();
        let has_words = !reach.sure.value.is_empty();
        let Finished { choices, mut ticked, marked } =
            self.choices.finish(&mut self.slot, has_words);
        let praised = || {
            let choice =
                recommended_within([&head.title, &self.text, &self.remarks], &choices, &marked)?;
            Some(Recommendation { choice: Some(choice), text: String::new() })
        };
        let recommendation = read_recommendation(&self.recommendation, &choices).or_else(praised);
        let multiple = allows_several(&head.title, &self.text);
        let holds_several = multiple || self.slot.style == Style::SpelledOut;
        let mut question = Question {
            id: head.id,
            title: head.title,
            must_answer: head.must_answer,
            recommendation,
            choices,
            multiple,
            line: head.line.number,
            ..Question::default()
        };
        self.place_answer(reach, &mut question, diagnostics);
        // Bare boxes under a line like "Done so far:" may be steps, which an agent has ticked.
        if !self.choices.has_letters
            && !multiple
            && self.text.trim_end_matches('*').ends_with([':', '：'])
            && !ticked.is_empty()
        {
            let ticks = question.reply_for(&Answer::found(std::mem::take(&mut ticked), ""));
            question.possible_answer = question.answer.is_none().then_some(ticks);
        }
        if !ticked.is_empty() {
            question.possible_answer = None;
            let answer = question.answer.get_or_insert_with(Answer::default);
            if answer.choices.is_empty() {
                answer.choices.clone_from(&ticked);
            }
            if answer.choices != ticked || (ticked.len() > 1 && !holds_several) {
                let message =
                    format!("the ticked boxes of {} do not agree with one answer", question.id);
                diagnostics.warn("boxes_disagree", question.line, message);
            }
        }
        question.multiple |=
            holds_several && question.answer.as_ref().is_some_and(|all| all.choices.len() > 1);
        append(&mut self.choices.asides, self.remarks);
        (question.text, question.remarks) = (self.text, self.choices.asides);
        Question {
            consolidated_from: self.consolidated_from,
            slot: Slot::Line(self.slot),
            ..question
        }
    }

    /// Decides how much of the text at the answer line is the answer. The rest stays in the file.
    fn place_answer(
        &mut self,
        reach: Reach,
        question: &mut Question,
        diagnostics: &mut Diagnostics,
    ) {
        let Reach { mut sure, mut further, blank, unclosed } = reach;
        let wording = Wording::of(question, self.slot.style);
        let read = |field: &Field| match &*unclosed {
            "" => wording.read(&field.value),
            _ => wording.read(field.value.replacen(&unclosed, "", 1).trim()),
        };
        // Under a blank answer line, prose may be the agent's, and the whole list of choices picks none.
        let offered = question.choices.iter().filter(|choice| !choice.is_other).count();
        let is_unclear = |answer: Answer| {
            let is_pick = !answer.choices.is_empty()
                && (answer.text.is_empty()
                    || sure.value.lines().take(1).any(|first| wording.is_one_pick(first)));
            !is_pick || sure.value.lines().filter_map(ChoiceMark::of).count() >= offered.max(2)
        };
        if let Some(blank) = blank.filter(|_| {
            (offered > 0 || self.slot.style == Style::SpelledOut)
                && read(&sure).is_some_and(is_unclear)
        }) {
            further.get_or_insert(std::mem::replace(&mut sure, blank));
        }
        let (mut answer, mut possible) =
            (read(&sure), self.likely.as_ref().and_then(|words| wording.read(words)));
        if let Some(further) = further {
            let rest =
                further.value.strip_prefix(&sure.value).unwrap_or_default().trim().to_owned();
            let whole = read(&further);
            let goes_on = match &answer {
                // Below a blank line, only a choice is clearly an answer.
                None => sure.value.is_empty() && wording.is_one_pick(&rest),
                Some(first) if !first.text.is_empty() || wording.is_only_other(first) => true,
                Some(_) => self.takes_note_below && !rest.starts_with("**"),
            };
            if goes_on {
                (sure, answer) = (further, whole);
            } else if let Some(offered) = wording.read(&rest).filter(|_| answer.is_none()) {
                (possible, self.slot.possible_end) = (Some(offered), Some(further.span.end));
            } else {
                self.remarks = [rest, std::mem::take(&mut self.remarks)].join("\n\n").trim().into();
            }
        }
        if answer.is_none() && !sure.value.is_empty() {
            let words = judge(&sure.value, &question.choices);
            if words == Words::NoSuchChoice {
                let message = format!(
                    "{} is answered with {}, which is none of its choices",
                    question.id, sure.value
                );
                diagnostics.warn("unknown_choice", question.line, message);
            }
            if matches!(words, Words::NoSuchChoice | Words::Doubtful) && possible.is_none() {
                possible = Some(Answer::found(Vec::new(), &sure.value));
            }
            question.set_aside = sure.value;
        } else if let Some(letter) =
            answer.as_ref().and_then(|answer| wording.unknown_letter(answer))
        {
            let message =
                format!("{} is answered with {letter}, which is none of its choices", question.id);
            diagnostics.warn("unknown_choice", question.line, message);
        }
        question.possible_answer = possible.map(|possible| question.reply_for(&possible));
        question.answer = answer;
        if !self.slot.is_absent {
            (self.slot.span.end, self.slot.indent) = (sure.span.end, sure.indent);
        }
    }
}

fn append(text: &mut String, paragraph: String) {
    // All that is left of a quoted label's line.
    if paragraph == ">" {
        return;
    }
    if text.is_empty() {
        *text = paragraph;
    } else if !paragraph.is_empty() {
        text.push_str("\n\n");
        text.push_str(&paragraph);
    }
}
