//! Questions and answers by their content alone, as the journal and the window name them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, AnswerSource, Question, hash_of};
use crate::text::{Words, fingerprint, gist, hex, pattern, unstyled};

/// A question as the person saw it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct QuestionContent {
    pub key: String,
    pub id: String,
    pub title: String,
    pub text: String,
    pub choices: Vec<String>,
}

/// An answer whose choices are their texts, so that it outlives their letters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct AnswerContent {
    pub choices: Vec<String>,
    pub text: String,
}

impl QuestionContent {
    pub(crate) fn hash(&self, within: u64, hash: fn(&str, u64) -> u64) -> u64 {
        hash_of(&self.title, &self.text, self.choices.iter().map(String::as_str), within, hash)
    }

    pub(crate) fn words(&self) -> Words {
        Words::of(&format!("{} {} {}", self.title, self.text, self.choices.join(" ")))
    }

    /// Its words without those that any question of the file may have: a number, and "Other".
    pub(crate) fn own_words(&self) -> Words {
        let number = pattern!(r"(?i)^\W*(?:[a-z]{0,2}|\p{L}+\s+)[0-9.]+\b");
        let [title, text] = [&self.title, &self.text].map(|words| number.replace(words, ""));
        let choices = self
            .choices
            .iter()
            .filter(|choice| !pattern!(r"(?i)^\W*other\b|\[answer\]").is_match(choice));
        Words::of(&choices.fold(format!("{title} {text}"), |all, choice| all + " " + choice))
    }
}

impl AnswerContent {
    /// Equal where a person would call two replies the same, in whichever order their choices stand.
    pub(crate) fn gist(&self) -> u64 {
        gist(
            &self.text,
            self.choices.iter().map(|choice| gist(choice, 0)).fold(0, u64::wrapping_add),
        )
    }

    pub(crate) fn says_the_same_as(&self, other: &Self) -> bool {
        self == other || self.gist() == other.gist()
    }

    /// Looser than the gist. Dismissals are stored under this and the next.
    pub(crate) fn fingerprint(reply: Option<&Self>) -> String {
        reply.map_or_else(String::new, |reply| {
            let choices = reply.choices.iter().map(|choice| fingerprint(choice, 0));
            hex(fingerprint(&reply.text, choices.fold(0, u64::wrapping_add)))
        })
    }

    pub(crate) fn unstyled(&self) -> u64 {
        unstyled(
            &self.text,
            self.choices.iter().map(|choice| unstyled(choice, 0)).fold(0, u64::wrapping_add),
        )
    }

    /// The choices and the note in one piece.
    pub fn in_words(&self) -> String {
        match (self.choices.join("; "), self.text.as_str()) {
            (choices, "") => choices,
            (choices, text) if choices.is_empty() => text.to_owned(),
            (choices, text) => format!("{choices} — {text}"),
        }
    }
}

impl Question {
    pub fn asked(&self) -> QuestionContent {
        QuestionContent {
            key: self.key.clone(),
            id: self.id.clone(),
            title: self.title.clone(),
            text: self.text.clone(),
            choices: self.choices.iter().map(|choice| choice.text.clone()).collect(),
        }
    }

    /// The answer in the file, by content.
    pub fn reply(&self) -> Option<AnswerContent> {
        self.answer.as_ref().map(|answer| self.reply_for(answer))
    }

    /// Whether the file says `reply`, however that is wrapped.
    pub(crate) fn holds(&self, reply: Option<&AnswerContent>) -> bool {
        let own = self.reply();
        match own.as_ref().zip(reply) {
            Some((own, reply)) => {
                own.says_the_same_as(reply) && !self.lacks_a_pick_of(&own.choices, reply)
            }
            None => own.is_none() && reply.is_none(),
        }
    }

    /// Tells two choices apart that differ only in style.
    fn lacks_a_pick_of(&self, picked: &[String], reply: &AnswerContent) -> bool {
        reply.choices.iter().any(|text| {
            !picked.contains(text) && self.choices.iter().any(|choice| choice.text == *text)
        })
    }

    /// "Other" with a text says the same as that text alone, so it is no pick.
    pub(crate) fn picks_in<'a>(&self, answer: &'a Answer) -> &'a [super::ChoiceId] {
        let mut picked = answer.choices.iter().filter_map(|id| self.choice(id));
        if !answer.text.is_empty() && picked.all(|choice| choice.is_other) {
            &[]
        } else {
            &answer.choices
        }
    }

    pub fn reply_for(&self, answer: &Answer) -> AnswerContent {
        let picked = self.picks_in(answer).iter().filter_map(|id| self.choice(id));
        let choices = picked.map(|choice| choice.text.clone()).collect();
        AnswerContent { choices, text: answer.text.clone() }
    }

    /// AI-DLC's answer line can hold several choices, even where the question offers only one.
    pub(crate) fn holds_several(&self) -> bool {
        self.multiple
            || self.answer_line().is_some_and(|line| line.style == super::Style::SpelledOut)
    }

    /// Works out the letters. Choices that this question cannot take become free text.
    pub fn answer_for(&self, reply: &AnswerContent, source: AnswerSource) -> Answer {
        let id_of = |text: &String| {
            let exact = self.choices.iter().find(|choice| choice.text == *text);
            let choice = exact.or_else(|| {
                self.choices.iter().find(|c| unstyled(&c.text, 0) == unstyled(text, 0))
            });
            choice.map(|choice| choice.id.clone())
        };
        match reply.choices.iter().map(id_of).collect::<Option<Vec<_>>>() {
            Some(choices) if self.holds_several() || choices.len() < 2 => {
                Answer::new(choices, &reply.text, source)
            }
            _ => Answer::new(Vec::new(), reply.in_words(), source),
        }
    }
}
