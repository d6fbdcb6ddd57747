//! The words of an answer: reading them, and finding words that read back.

use std::borrow::Cow;

use super::gates::{exact_answer, gate_words};
use super::letters::{Looseness, leading_letters};
use super::{Words, judge};
use crate::model::{Answer, Choice, Question, Style};
use crate::syntax::markdown::choice::without_praise;
use crate::syntax::markdown::{ChoiceMark, reads_as_mention};
use crate::text::{one_line, pattern, strip_words};

/// How one question's answers are worded.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    choices: &'a [Choice],
    multiple: bool,
    style: Style,
}

impl<'a> Wording<'a> {
    pub fn of(question: &'a Question, style: Style) -> Self {
        Self {
            choices: &question.choices,
            multiple: question.multiple || style == Style::SpelledOut,
            style,
        }
    }

    /// Null for what is not clearly an answer.
    pub fn read(self, text: &str) -> Option<Answer> {
        if text.is_empty() {
            return None;
        }
        let mut free_text = text;
        if self.style == Style::SpelledOut {
            free_text = text.trim_start_matches("— ");
        }
        let bare = free_text.trim_start_matches('\\');
        if bare.len() < free_text.len() {
            if is_escaped_placeholder(text) {
                return None;
            }
            let was_escaped = self.read(bare).is_none_or(|plain| plain.text != bare);
            free_text = &free_text[usize::from(was_escaped && !bare.is_empty())..];
        }
        if free_text.len() < text.len() {
            return Some(Answer::found(Vec::new(), free_text));
        }
        let is_marked = !text.starts_with(char::is_alphanumeric);
        let lettered = self.by_letter(text).filter(|answer| {
            let is_menu = answer.choices.len() > 1
                && (is_marked || answer.choices.iter().any(|id| self.is_other(id)));
            !(is_menu && judge(text, self.choices) == Words::Placeholder)
        });
        if lettered.is_some() {
            return lettered;
        }
        let (words, named) = (judge(text, self.choices), self.by_words(text));
        match named {
            Some((choice, note)) if words != Words::Placeholder || !is_marked => {
                Some(Answer::found(vec![choice.id.clone()], note))
            }
            _ => (words == Words::Answer && !is_escaped_placeholder(text))
                .then(|| Answer::found(Vec::new(), text)),
        }
    }

    fn is_other(self, id: &str) -> bool {
        self.choices.iter().any(|choice| choice.id == id && choice.is_other)
    }

    pub fn is_only_other(self, answer: &Answer) -> bool {
        !answer.choices.is_empty() && answer.choices.iter().all(|id| self.is_other(id))
    }

    /// Whether the text is one paragraph that starts with a choice's letter, and lists no others.
    pub fn is_one_pick(self, text: &str) -> bool {
        leading_letters(text, Looseness::Strict).is_some()
            && self.by_letter(text).is_some()
            && !text.contains("\n\n")
            && text.lines().skip(1).all(|line| ChoiceMark::of(line).is_none())
    }

    /// The letter that free text starts with, as if it were a choice: `F — my own idea`.
    pub fn unknown_letter(self, answer: &Answer) -> Option<char> {
        let letter =
            pattern!(r"^[A-Z](?:\)| [—–-] )").find(&answer.text)?.as_str().chars().next()?;
        let is_known = self.choices.iter().any(|choice| choice.letter.starts_with(letter));
        (answer.choices.is_empty() && !self.choices.is_empty() && !is_known).then_some(letter)
    }

    fn by_letter(self, text: &str) -> Option<Answer> {
        if let Some(answer) = self.multiple.then(|| listed_with_texts(text, self.choices)).flatten()
        {
            return Some(answer);
        }
        let (picked, note) = by_number(text, self.choices).or_else(|| {
            let looseness = if self.multiple { Looseness::Lists } else { Looseness::Words };
            let (letters, note) = leading_letters(text, looseness)?;
            let picked: Vec<_> =
                self.choices.iter().filter(|choice| letters.contains(&*choice.id)).collect();
            (picked.len() == letters.len()).then_some((picked, note))
        })?;
        (self.multiple || picked.len() == 1).then(|| {
            const SEPARATORS: [&str; 5] = [" — ", " - ", " -- ", ": ", "\n"];
            let own = match picked[..] {
                [only] => Cow::from(&only.text),
                _ => texts_of(&picked).into(),
            };
            let is_pasted = || {
                without_praise(note).is_some_and(|plain| strip_choice(&plain, &own, &[]).is_some())
            };
            let note = match strip_choice(note, &own, &SEPARATORS)
                .or_else(|| strip_choice(note, gate_words(&own)?, &SEPARATORS))
            {
                Some(own_words) => own_words.trim_start_matches('\n'),
                None if is_pasted() => "",
                None if picked.iter().all(|c| c.is_other)
                    && judge(note, &[]) == Words::Placeholder =>
                {
                    ""
                }
                None => note,
            };
            Answer::found(picked.iter().map(|c| c.id.clone()).collect(), note)
        })
    }

    /// The choice that the text names by its words, and the rest.
    fn by_words<'t>(self, text: &'t str) -> Option<(&'a Choice, &'t str)> {
        let by_gate = |choice: &'a Choice| {
            let rest = strip_words(text.trim_start_matches(['"', '“']), gate_words(&choice.text)?)?;
            let rest = rest.trim_start_matches(['"', '”', '.']);
            let is_set_off = rest.is_empty()
                || rest.starts_with('\n')
                || rest.trim_start().starts_with(['(', '（', '—', '-', ':', ',']);
            let note = rest
                .strip_prefix("\n\n")
                .unwrap_or(rest.trim_start_matches([' ', '\n', '—', '-', ':', ',']));
            is_set_off.then_some((choice, note))
        };
        let other = || {
            self.choices
                .iter()
                .find(|choice| choice.is_other)
                .filter(|_| pattern!(r"^(?i-u:other)\.?$").is_match(text))
        };
        let copied = || Some((by_text(&without_praise(text)?, self.choices, &[])?.0, ""));
        by_text(text, self.choices, &[" — "])
            .or_else(copied)
            .or_else(|| self.choices.iter().find_map(by_gate))
            .or_else(|| Some((other()?, "")))
    }

    /// Words for the answer that read back as the same answer, the plainest first.
    pub fn write(self, answer: &Answer) -> Option<String> {
        let other = self.choices.iter().find(|choice| choice.is_other);
        let picked: Vec<_> =
            self.choices.iter().filter(|c| answer.choices.contains(&c.id)).collect();
        let (text, is_spelled_out) = (answer.text.as_str(), self.style == Style::SpelledOut);
        let noted = |lead: String, gap: &str| {
            if text.is_empty() { lead } else { [&lead, gap, text].concat() }
        };
        let reads_back = |candidate: &String| {
            let is_safe =
                !is_spelled_out || !(is_link_definition(candidate) || reads_as_mention(candidate));
            is_safe
                && self.read(candidate).is_some_and(|read| {
                    let is_under_other = picked.is_empty()
                        && other.is_some_and(|other| read.choices == [other.id.as_str()]);
                    read.text == text && (read.choices == answer.choices || is_under_other)
                })
        };
        let lettered = |picked: &[&Choice]| {
            let letters = picked.iter().map(|choice| &*choice.id).collect::<Vec<_>>().join(", ");
            let is_described = !text.is_empty() && picked.iter().all(|choice| choice.is_other);
            let spells_out = is_spelled_out && !is_described;
            let lead = |spells_out| {
                if spells_out {
                    [&*letters, &texts_of(picked)].join(" — ")
                } else {
                    letters.clone()
                }
            };
            [spells_out, !spells_out]
                .into_iter()
                .map(|each| noted(lead(each), " — "))
                .find(reads_back)
        };
        let exact = match picked[..] {
            [] => {
                let leads = ["— ", "— — ", "\\", "— \\"].map(String::from);
                let leads = [String::new()]
                    .into_iter()
                    .chain(other.map(|other| format!("{} — ", other.id)))
                    .chain(leads);
                return leads
                    .map(|lead| lead + text)
                    .find(reads_back)
                    .or_else(|| lettered(&[other?]));
            }
            [only] if is_spelled_out => exact_answer(only).map(|line| noted(line, "\n\n")),
            _ => None,
        };
        exact.filter(reads_back).or_else(|| lettered(&picked))
    }
}

/// A formatter escapes both ends of `\[your answer\]` and `\_\_\_`, and an answer only its start.
fn is_escaped_placeholder(text: &str) -> bool {
    let escapes_end = pattern!(r"^[*_]*\\[\[_*].*\\[\]_*][*_]*$").is_match(text);
    escapes_end
        && text.contains(|c: char| c.is_alphanumeric() || c == '_')
        && judge(&text.replace('\\', ""), &[]) == Words::Placeholder
}

/// Several choices, each with its own words: `A) Daily, C) Monthly` or `A (Daily) and C (Monthly)`.
fn listed_with_texts(text: &str, choices: &[Choice]) -> Option<Answer> {
    let mark = pattern!(r"^(?:[\s,，、;/+&*-]|and\s)*([A-Za-z])[\s).:：）(（—-]+");
    let next = |text| {
        let found = mark.captures(text)?;
        let choice = choices.iter().find(|choice| choice.id.eq_ignore_ascii_case(&found[1]))?;
        let rest = strip_words(&text[found.get(0)?.end()..], choice.text.trim_end_matches('.'))?;
        // A choice that a sentence goes on from is talked about, and not picked.
        let after = rest.trim_start_matches(' ');
        let is_whole = !after.starts_with(char::is_alphanumeric) || rest.starts_with(" and ");
        is_whole.then(|| (choice, rest.trim_start_matches([')', '）', '.'])))
    };
    let picks: Vec<_> =
        std::iter::successors(next(text), |(_, rest)| next(rest)).take(choices.len()).collect();
    let is_picked = |choice: &&Choice| picks.iter().any(|(picked, _)| picked.id == choice.id);
    let ids: Vec<_> = choices.iter().filter(is_picked).map(|choice| choice.id.clone()).collect();
    let note = picks.last()?.1.trim_start_matches([' ', '\n', '—', '-', ',', ':']);
    (ids.len() > 1).then(|| Answer::found(ids, note))
}

/// Where the choices are numbered: those whose numbers the text starts with, and the rest. `2 weeks` picks none.
pub(super) fn by_number<'a, 'c>(
    text: &'a str,
    choices: &'c [Choice],
) -> Option<(Vec<&'c Choice>, &'a str)> {
    choices.first().filter(|first| first.id == "1")?;
    let found = pattern!(
        r"^\**(?:Option )?([1-9](?:, ?[1-9])*)\**(?:[.)]?$|[.)]\s+|\s*[—–]\s*|\s+-\s+|\n)"
    )
    .captures(text)?;
    let picked: Vec<_> = choices.iter().filter(|choice| found[1].contains(&*choice.id)).collect();
    // A bare `3` may as well mean the choice "3 replicas".
    let rest = &text[found[0].len()..];
    let is_value =
        |choice: &Choice| choice.id != found[1] && choice.text.split(' ').next() == Some(&found[1]);
    (picked.len() == found[1].split(',').count()
        && !(rest.is_empty() && choices.iter().any(is_value)))
    .then_some((picked, rest))
}

/// The choice whose whole text `text` is or starts with, and the rest.
pub(super) fn by_text<'a, 'c>(
    text: &'a str,
    choices: &'c [Choice],
    separators: &[&str],
) -> Option<(&'c Choice, &'a str)> {
    let fitting =
        choices.iter().filter_map(|c| Some((c, strip_choice(text, &c.text, separators)?)));
    fitting.min_by_key(|(_, rest)| rest.len())
}

pub(super) fn strip_choice<'a>(
    text: &'a str,
    choice: &str,
    separators: &[&str],
) -> Option<&'a str> {
    let rest = strip_words(text, choice.trim_end_matches('.'))?;
    let rest = rest.trim_start_matches('.');
    if rest.trim().is_empty() {
        return Some("");
    }
    if let Some(note) = separators.iter().find_map(|separator| rest.strip_prefix(separator)) {
        return Some(note);
    }
    // Re-wrapping can move the dash to the next line.
    rest.trim_start().strip_prefix('—').map(str::trim_start)
}

fn texts_of(choices: &[&Choice]) -> String {
    choices.iter().map(|choice| one_line(&choice.text)).collect::<Vec<_>>().join("; ")
}

/// Whether Markdown may take `[Answer]: <text>` for a link: one word, and perhaps a title.
pub(crate) fn is_link_definition(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or_default();
    let mut words = first_line.split([' ', '\t']).filter(|word| !word.is_empty());
    words.next().is_some_and(|first| {
        first.starts_with('<') || words.next().is_none_or(|next| next.starts_with(['"', '\'', '(']))
    })
}
