use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{AnswerContent, AnswerLine, EarlierAnswer, NonAnswer, SentAnswer, Slot, Verdict};

/// Nearly always one letter, which this holds without allocating.
pub type ChoiceId = SmolStr;

/// A question, a refinement or a sub-refinement.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Question {
    /// The number in the file, such as `Q3`. Agents renumber, so it identifies nothing for long.
    pub id: String,
    /// Names the question by its content. It survives renumbering, re-wrapping and reordering.
    pub key: String,
    pub title: String,
    /// The full question. The title, where the file has nothing more.
    pub text: String,
    pub must_answer: bool,
    /// The file says that it may stay blank, so it blocks nothing.
    pub optional: bool,
    pub choices: Vec<Choice>,
    /// Whether several choices can be picked at once.
    pub multiple: bool,
    pub recommendation: Option<Recommendation>,
    pub answer: Option<Answer>,
    /// Text at the answer's place that is not clearly an answer. The person can make it one.
    pub possible_answer: Option<AnswerContent>,
    /// True with no answer, for "Other" with no text, and for a non-answer to a must-answer question.
    pub open: bool,
    /// What the text in `answer` says, where that is no answer.
    pub non_answer: Option<NonAnswer>,
    pub refinements: Vec<Question>,
    pub consolidated_from: Vec<String>,
    /// Text that stands before the question and is no part of it.
    pub context: String,
    /// Text that stands after the choices and is neither recommendation nor answer.
    pub remarks: String,
    pub line: u32,
    /// What the person typed and is not in the file. From the journal, like the fields below.
    pub draft: Option<AnswerContent>,
    /// Who the person is waiting for. Empty for "someone".
    pub waiting_on: Option<String>,
    /// The answer seems to say only that someone else would know.
    pub defers: bool,
    pub novelty: Option<Novelty>,
    pub verdict: Option<Verdict>,
    /// A rewrite lost its answer, a lost one may belong here, or a current verdict objects to it.
    pub needs_attention: bool,
    /// It was seen open, and was then filled in outside Clarify. Or it was reworded under its answer,
    /// and is `open` too.
    pub unconfirmed: bool,
    /// For an open question, the latest answer that it was given elsewhere in the project.
    // Boxed, since few have one, and it would be a sixth of every question.
    pub earlier_answer: Option<Box<EarlierAnswer>>,
    /// The person sent it as it is now, answered or not.
    pub sent: bool,
    /// The answers that were sent before the one that it has now, oldest first.
    pub replaces: Vec<SentAnswer>,
    /// The answer as it is now, where that was sent.
    #[serde(skip)]
    pub(crate) as_sent: Option<Box<SentAnswer>>,
    /// Someone else wrote its text, and the person confirmed that.
    #[serde(skip)]
    pub(crate) is_adopted: bool,
    /// A message or a page with it has gone to whoever it waits on.
    #[serde(skip)]
    pub(crate) was_handed_off: bool,
    /// It asks the person to approve something, which a blank never does.
    #[serde(skip)]
    pub(crate) is_approval: bool,
    /// Since when `waiting_on` is waited for. RFC 3339, in UTC.
    #[serde(skip)]
    pub(crate) waiting_since: Option<String>,
    /// The first two reasons for `needs_attention`.
    #[serde(skip)]
    pub(crate) awaits_lost_answer: bool,
    /// A fingerprint of the headings that it stands under, where its section's title is too little.
    #[serde(skip)]
    pub(crate) place: Option<u64>,
    /// A fingerprint of what it asks the person to approve. Another plan is another question.
    #[serde(skip)]
    pub(crate) subject: u64,
    /// The words at the answer's place that were not taken for an answer.
    #[serde(skip)]
    pub(crate) set_aside: String,
    #[serde(skip)]
    pub(crate) slot: Slot,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Choice {
    pub id: ChoiceId,
    /// The letter to show and to type. It differs from an id such as `q1_c2`.
    pub letter: ChoiceId,
    pub text: String,
    /// What picking it means. It is no part of the answer.
    pub description: String,
    pub is_other: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Recommendation {
    /// Null where it names no single choice.
    pub choice: Option<ChoiceId>,
    /// The reason, or the whole recommendation where `choice` is null.
    pub text: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Answer {
    pub choices: Vec<ChoiceId>,
    /// The note or the free text, without the choice's own words.
    pub text: String,
    pub source: AnswerSource,
    /// Null where it was only found in the file.
    pub by: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum AnswerSource {
    Chosen,
    /// One recommendation, taken on purpose.
    Accepted,
    Autofilled,
    /// Found in the file: someone else wrote it.
    #[default]
    File,
    /// From the reply of someone who was asked.
    Colleague,
}

/// How a question differs from what the person last saw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Novelty {
    New,
    Changed,
}

impl AnswerSource {
    /// What an agent should know of an answer that the person did not pick themselves.
    pub(crate) fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Autofilled => Some("autofilled"),
            Self::Colleague => Some("a colleague's"),
            Self::Chosen | Self::Accepted | Self::File => None,
        }
    }
}

impl Choice {
    /// A choice whose id is its letter.
    pub(crate) fn lettered(letter: char, text: String, is_other: bool) -> Self {
        let id = id_of(letter);
        Self { letter: id.clone(), id, text, description: String::new(), is_other }
    }
}

pub(crate) fn id_of(letter: char) -> ChoiceId {
    ChoiceId::new_inline(letter.encode_utf8(&mut [0; 4]))
}

impl Answer {
    pub fn new(choices: Vec<ChoiceId>, text: impl Into<String>, source: AnswerSource) -> Self {
        Self { choices, text: text.into(), source, by: None }
    }

    pub(crate) fn found(choices: Vec<ChoiceId>, text: impl Into<String>) -> Self {
        Self::new(choices, text, AnswerSource::File)
    }
}

impl Question {
    /// The choice with this id or letter, in any letter case.
    pub fn choice(&self, name: &str) -> Option<&Choice> {
        let choices = || self.choices.iter();
        choices()
            .find(|choice| choice.id.eq_ignore_ascii_case(name))
            .or_else(|| choices().find(|choice| choice.letter.eq_ignore_ascii_case(name)))
    }

    pub(crate) fn other(&self) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.is_other)
    }

    pub(crate) fn is_other(&self, id: &str) -> bool {
        self.choice(id).is_some_and(|choice| choice.is_other)
    }

    pub(crate) fn is_open(&self) -> bool {
        let says_nothing = |answer: &Answer| {
            answer.text.is_empty() && answer.choices.iter().all(|id| self.is_other(id))
        };
        self.answer.as_ref().is_none_or(says_nothing)
            || (self.must_answer && self.non_answer.is_some())
    }

    /// The recommendation as a file words it: `B — why`.
    pub fn recommendation_in_words(&self) -> Option<String> {
        let Recommendation { choice, text } = self.recommendation.as_ref()?;
        let letter = choice.as_ref().map(|id| self.choice(id).map_or(id, |choice| &choice.letter));
        Some(
            AnswerContent {
                choices: letter.iter().map(ToString::to_string).collect(),
                text: text.clone(),
            }
            .in_words(),
        )
    }

    pub(crate) fn answer_line(&self) -> Option<&AnswerLine> {
        if let Slot::Line(line) = &self.slot { Some(line) } else { None }
    }

    pub(crate) fn lacks_answer_line(&self) -> bool {
        self.answer_line().is_some_and(|line| line.is_absent)
    }

    /// Whether an agent has yet to get an answer that it may need.
    pub(crate) fn is_awaited(&self) -> bool {
        self.open && !self.optional && !self.is_left_blank()
    }

    /// The person saw it open, and sent it so.
    pub(crate) fn is_left_blank(&self) -> bool {
        self.open && self.sent && !self.must_answer && !self.is_approval && !self.is_reworded()
    }

    /// Its answer was given to other words.
    pub(crate) fn is_reworded(&self) -> bool {
        self.open && self.unconfirmed
    }

    /// The person sent word that they cannot answer it as it is.
    pub(crate) fn is_asked_back(&self) -> bool {
        self.sent && self.non_answer.is_some()
    }

    /// The answer that was last sent, where it has another now.
    pub(crate) fn changed_from(&self) -> Option<&AnswerContent> {
        let last = &self.replaces.last().filter(|_| self.as_sent.is_none())?.answer;
        Some(last).filter(|last| **last != AnswerContent::default())
    }

    /// The answer that an agent was last given, where the one that is sent now is another.
    pub(crate) fn corrected(&self) -> Option<&AnswerContent> {
        let had = &self.replaces.iter().rfind(|earlier| earlier.was_received)?.answer;
        (self.sent && !had.says_the_same_as(&self.reply().unwrap_or_default())).then_some(had)
    }

    pub(crate) fn answered_by(&self) -> Option<&str> {
        self.answer.as_ref()?.by.as_deref()
    }

    pub(crate) fn has_source(&self, source: AnswerSource) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.source == source)
    }

    /// This question and all of its refinements, parents first.
    pub(crate) fn family(&self) -> impl Iterator<Item = &Question> {
        walk(std::iter::once(self))
    }
}

pub(super) fn walk<'a>(
    mut tops: impl Iterator<Item = &'a Question>,
) -> impl Iterator<Item = &'a Question> {
    let mut pending = Vec::new();
    std::iter::from_fn(move || {
        let question = pending.pop().or_else(|| tops.next())?;
        pending.extend(question.refinements.iter().rev());
        Some(question)
    })
}
