//! Who decided what, when and why. An agent's words are never credited to a person.

use serde::Serialize;

use crate::model::{AnswerSource, Decision, Document, Hand, Question, SentAnswer};
use crate::text::strip_words;

pub(super) const WITHDRAWN: &str = "withdrawn";
const UNSENT: &str = "Written by the agent, not sent yet";
pub(super) const AGENT: &str = "the agent";

/// A decision, or a sent answer in a project that has no decisions.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Recorded {
    pub id: String,
    pub key: String,
    pub title: String,
    pub section: String,
    pub question: String,
    pub decision: String,
    pub implication: String,
    /// Why it is not final.
    pub open_because: Option<String>,
    /// Whose words these are, and who stands behind them, such as "Written by the agent, sent by Dana".
    pub credit: String,
    pub by: Option<String>,
    /// RFC 3339, in UTC. Null until a person has given or sent something for it.
    pub time: Option<String>,
    /// The answers that it rests on.
    pub grounds: Vec<Ground>,
    /// What was sent before it, oldest first.
    pub replaces: Vec<Superseded>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Ground {
    pub id: String,
    pub answer: String,
    pub credit: String,
    pub time: Option<String>,
    pub reasons: Vec<Reason>,
    pub turned_down: Vec<String>,
    pub replaces: Vec<Superseded>,
    /// The answer is in someone's own words, and so is no Markdown.
    #[serde(skip)]
    pub(crate) is_typed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Reason {
    /// A person's name, or "the agent".
    pub whose: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Superseded {
    pub words: String,
    pub by: Option<String>,
    pub time: String,
}

fn by(verb: &str, name: Option<&str>) -> String {
    name.map_or_else(|| verb.into(), |name| format!("{verb} by {name}"))
}

impl Superseded {
    fn all_of(question: &Question) -> Vec<Self> {
        let superseded = |SentAnswer { answer, by, time, source, .. }: &SentAnswer| {
            let words = Some(answer.in_words()).filter(|words| !words.is_empty())?;
            Some(match source {
                AnswerSource::Autofilled => {
                    Self { words: words + ", autofilled", by: None, time: time.clone() }
                }
                _ => Self { words, by: by.clone(), time: time.clone() },
            })
        };
        question.replaces.iter().filter_map(superseded).collect()
    }
}

impl Ground {
    fn of(question: &Question) -> Option<Self> {
        let (answer, reply) =
            question.answer.as_ref().zip(question.reply()).filter(|_| !question.open)?;
        let name = answer.by.as_deref();
        let credit = match answer.source {
            AnswerSource::Chosen if question.is_adopted => {
                by("Written outside Clarify, confirmed", name)
            }
            AnswerSource::Chosen => {
                by(if reply.choices.is_empty() { "Written" } else { "Chosen" }, name)
            }
            AnswerSource::Colleague => by("Answered", name) + ", a colleague",
            AnswerSource::Accepted => by("The agent's recommendation, accepted", name),
            AnswerSource::Autofilled => "The agent's recommendation, autofilled".into(),
            AnswerSource::File => "Answered outside Clarify".into(),
        };
        // Taking a recommendation may write its reason into the answer, before any note.
        let advice = question.recommendation.as_ref().filter(|advice| !advice.text.is_empty());
        let advice =
            advice.filter(|advice| advice.choice.iter().any(|id| answer.choices.contains(id)));
        let note = Some(&reply.text).filter(|_| !reply.choices.is_empty()).map(|text| {
            let rest = advice.and_then(|advice| strip_words(text, &advice.text));
            rest.unwrap_or(text)
                .trim_start_matches(|c: char| c.is_whitespace() || ".,;—-".contains(c))
        });
        let own = note.filter(|note| !note.is_empty()).map(|note| {
            (name.filter(|_| !question.is_adopted).unwrap_or("whoever wrote the answer"), note)
        });
        let reasons = own.into_iter().chain(advice.map(|advice| (AGENT, &*advice.text)));
        let others = question
            .choices
            .iter()
            .filter(|each| !each.is_other && !answer.choices.contains(&each.id));
        Some(Self {
            id: question.id.clone(),
            answer: if reply.choices.is_empty() {
                reply.text.clone()
            } else {
                reply.choices.join("; ")
            },
            credit,
            time: question.as_sent.as_ref().map(|sent| sent.time.clone()),
            reasons: reasons
                .map(|(whose, text)| Reason { whose: whose.into(), text: text.into() })
                .collect(),
            turned_down: others.map(|choice| choice.text.clone()).collect(),
            replaces: Superseded::all_of(question),
            is_typed: reply.choices.is_empty(),
        })
    }
}

impl Recorded {
    /// For a host in which nobody sends.
    #[must_use]
    pub fn with_no_send(self) -> Self {
        if self.credit == UNSENT {
            Self { credit: "Written by the agent".into(), ..self }
        } else {
            self
        }
    }

    /// For annotated documents, with the decisions linked to the questions.
    pub fn of_decisions(decisions: &Document, questions: Option<&Document>) -> Vec<Self> {
        let by_key = questions.map(Document::by_key).unwrap_or_default();
        let recorded = |decision: &Decision| {
            let origins = decision.questions.iter().filter_map(|key| by_key.get(key.as_str()));
            let mut grounds: Vec<_> = origins.filter_map(|question| Ground::of(question)).collect();
            if decision.questions.is_empty() {
                grounds.extend(decision.answers.iter().map(|quoted| Ground {
                    id: quoted.question.clone().unwrap_or_default(),
                    answer: quoted.text.clone(),
                    credit: "Quoted in the file".into(),
                    ..Ground::default()
                }));
            }
            let name = decision.signed.as_ref().and_then(|signed| signed.by.as_deref());
            let credit = match decision.hand {
                Hand::Edited => by("Edited", name),
                Hand::Accepted => by("Written by the agent, accepted", name),
                Hand::Settled => by("Settled", name),
                _ if decision.status.is_draft() => "Drafted from the answers".into(),
                _ if decision.signed.is_some() => by("Written by the agent, sent", name),
                _ => UNSENT.into(),
            };
            let replaces = decision.replaces.iter().map(|(old, signed)| Superseded {
                words: old.decision.clone(),
                by: signed.by.clone(),
                time: signed.time.clone(),
            });
            Self {
                id: decision.id.clone(),
                key: decision.key.clone(),
                title: decision.title.clone(),
                section: decision.section.clone(),
                question: decision.original_question.clone(),
                decision: decision.decision.clone(),
                implication: decision.implication.clone(),
                open_because: open_because(decision),
                credit,
                by: name.map(Into::into),
                time: decision.signed.as_ref().map(|signed| signed.time.clone()),
                grounds,
                replaces: replaces.filter(|old| old.words != decision.decision).collect(),
            }
        };
        decisions.decisions.iter().map(recorded).collect()
    }

    /// Each answer as it was last sent, as a decision of its own.
    pub fn of_answers(questions: &Document) -> impl Iterator<Item = Self> {
        questions.questions().filter_map(|question| {
            let asked = Self {
                id: question.id.clone(),
                key: question.key.clone(),
                title: question.title.clone(),
                question: Some(&question.text)
                    .filter(|text| **text != question.title)
                    .cloned()
                    .unwrap_or_default(),
                ..Self::default()
            };
            let Some(mut ground) =
                Ground::of(question).filter(|_| question.sent && question.is_answered())
            else {
                let mut replaces = Superseded::all_of(question);
                let Superseded { words: decision, by: name, time } = replaces.pop()?;
                let why = if question.sent { WITHDRAWN } else { "changed since, and not sent yet" };
                let (credit, open_because) = (by("Given", name.as_deref()), Some(why.into()));
                return Some(Self {
                    decision,
                    credit,
                    by: name,
                    time: Some(time),
                    open_because,
                    replaces,
                    ..asked
                });
            };
            Some(Self {
                // The ground keeps only what this does not say.
                decision: std::mem::take(&mut ground.answer),
                credit: std::mem::take(&mut ground.credit),
                by: question
                    .answered_by()
                    .filter(|_| !question.has_source(AnswerSource::Autofilled))
                    .map(Into::into),
                time: ground.time.take(),
                replaces: std::mem::take(&mut ground.replaces),
                grounds: vec![ground],
                ..asked
            })
        })
    }
}

fn open_because(decision: &Decision) -> Option<String> {
    match &decision.reopened {
        Some(reason) if !reason.is_empty() => Some(format!("sent back: {reason}")),
        _ if !decision.status.is_final() => Some(decision.status.name().replace('-', " ")),
        _ if decision.answer_changed => Some("its answer has changed since".into()),
        _ => None,
    }
}
