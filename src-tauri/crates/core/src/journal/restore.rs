//! Plans the changes that restoring makes. Writing them is someone else's job.

use serde::Deserialize;

use super::{About, AnswerChange, Deed, Given, Loss, Recovery, Says, Subject};
use crate::formats::ParsedFile;
use crate::formats::records::Round;
use crate::model::{Answer, AnswerContent, AnswerSource, Document, Question};
use crate::{Error, Result};

/// An answer to set or clear.
#[derive(Debug, Clone)]
pub struct AnswerEdit {
    pub key: String,
    pub answer: Option<Answer>,
    pub source: AnswerSource,
    pub moved_from: Option<String>,
    /// The old text, if the person had it before them and edited it. Otherwise lines below the
    /// slot stay, unless they came through Clarify.
    pub edited: String,
}

impl AnswerEdit {
    pub fn new(question: &Question, answer: Option<Answer>) -> Self {
        let source = answer.as_ref().map_or(AnswerSource::Chosen, |answer| answer.source);
        Self { key: question.key.clone(), answer, source, moved_from: None, edited: String::new() }
    }

    pub fn from_reply(
        question: &Question,
        reply: Option<&AnswerContent>,
        source: AnswerSource,
    ) -> Self {
        Self {
            source,
            ..Self::new(question, reply.map(|reply| question.answer_for(reply, source)))
        }
    }
}

impl ParsedFile {
    /// Sets `answer_choice` and `answer_text` of one row as they are given, and says what that changes.
    pub fn with_answer_fields(
        &self,
        round: Round,
        id: &str,
        choice: Option<&str>,
        text: Option<&str>,
    ) -> Result<(Self, Option<AnswerChange>)> {
        let [old] = self.rows_named(round, id)[..] else {
            return Err(Error::NotFound(format!(
                "the answer was not saved: {id} names no single question"
            )));
        };
        let edited = self.with_answer_members(old, choice, text)?;
        let (previous, answer) = (old.reply(), edited.document.question(&old.key)?.reply());
        let change = (answer != previous).then(|| AnswerChange {
            question: old.asked(),
            answer,
            previous,
            source: AnswerSource::Chosen,
            moved_from: None,
        });
        Ok((edited, change))
    }

    /// The edited file, and the changes as the journal records them.
    pub fn with_edits(&self, edits: &[AnswerEdit]) -> Result<(Self, Vec<AnswerChange>)> {
        let (checked, mut changes) = (self.new_answers(), Vec::with_capacity(edits.len()));
        let edited = self.answered(edits.iter().map(|edit| {
            let new = checked(&edit.key, edit.answer.as_ref(), &edit.edited)?;
            changes.push(AnswerChange {
                question: new.question.asked(),
                answer: new.answer.as_ref().map(|answer| new.question.reply_for(answer)),
                previous: new.question.reply(),
                source: edit.source,
                moved_from: edit.moved_from.clone(),
            });
            Ok(new)
        }))?;
        Ok((edited, changes))
    }
}

/// What the person does about lost answers. `question` is a key or an id; null means all.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Resolution {
    /// Puts every dropped answer back.
    Restore,
    /// Writes the answer on record over the file's.
    KeepMine { question: Option<String> },
    /// Makes what the file holds the person's own answer.
    KeepFile { question: Option<String> },
    /// Gives the answer up, whatever became of its question.
    Dismiss { question: Option<String> },
    /// Puts an unmatched answer, or a colleague's offer, under this question.
    Place { question: String, target: String },
}

impl Resolution {
    /// The answers to write, and what else is done.
    pub fn plan(
        &self,
        recovery: &Recovery,
        document: &Document,
    ) -> Result<(Vec<AnswerEdit>, Vec<Deed>)> {
        let questions = document.by_key();
        let dismiss = |loss: &Loss| {
            let key = &loss.question.key;
            let is_draft = recovery.drafts.iter().any(|draft| std::ptr::eq(draft, loss));
            Deed::GiveUp(if is_draft { About::Draft.named(key) } else { Subject::answer_at(key) })
        };
        // Against a colleague's offer, the person's answer is the one that is in the file.
        let restore = |losses: Vec<&Loss>| {
            let edit = |loss: &&Loss| {
                Some(AnswerEdit::from_reply(
                    questions.get(loss.question.key.as_str())?,
                    loss.mine.as_ref(),
                    loss.source,
                ))
            };
            let edits = losses.iter().filter_map(edit).collect();
            (edits, losses.into_iter().filter(|loss| loss.is_offer).map(dismiss).collect())
        };
        let in_place = || recovery.dropped.iter().chain(&recovery.conflicts);
        Ok(match self {
            Self::Restore => restore(recovery.dropped.iter().collect()),
            Self::KeepMine { question } => restore(named(in_place(), question.as_deref())?),
            Self::KeepFile { question } => {
                let losses = named(
                    in_place().filter(|loss| question.is_some() || loss.theirs.is_some()),
                    question.as_deref(),
                )?;
                let confirm = |loss: &Loss| {
                    let theirs = loss.theirs.clone().filter(|_| !loss.is_offer)?;
                    let given =
                        Given::new(loss.question.clone(), Some(theirs), AnswerSource::Chosen);
                    Some(Deed::say(Says::Answer(given)))
                };
                (
                    Vec::new(),
                    losses
                        .into_iter()
                        .flat_map(|loss| [Some(dismiss(loss)), confirm(loss)])
                        .flatten()
                        .collect(),
                )
            }
            Self::Dismiss { question } => {
                let losses = named(recovery.losses().chain(&recovery.drafts), question.as_deref())?;
                (Vec::new(), losses.into_iter().map(dismiss).collect())
            }
            Self::Place { question, target } => {
                let offers = recovery.conflicts.iter().filter(|loss| loss.is_offer);
                let loss = named(
                    recovery.unmatched.iter().chain(&recovery.drafts).chain(offers),
                    Some(question),
                )?[0];
                let edit = AnswerEdit::from_reply(
                    document.question(target)?,
                    loss.mine.as_ref(),
                    loss.source,
                );
                (
                    vec![AnswerEdit { moved_from: Some(loss.question.key.clone()), ..edit }],
                    Vec::new(),
                )
            }
        })
    }
}

/// All the losses, or exactly the one with this key or id.
fn named<'a>(losses: impl Iterator<Item = &'a Loss>, name: Option<&str>) -> Result<Vec<&'a Loss>> {
    let Some(name) = name else { return Ok(losses.collect()) };
    let found: Vec<_> =
        losses.filter(|l| l.question.key == name || l.id.eq_ignore_ascii_case(name)).collect();
    match found[..] {
        [] => Err(Error::NotFound(format!("no such answer to {name} needs attention"))),
        [first, ..] if found.iter().all(|loss| loss.question.key == first.question.key) => {
            Ok(vec![first])
        }
        _ => {
            let ways: Vec<_> = found
                .iter()
                .map(|l| format!("{} (“{}”)", l.question.key, l.question.title))
                .collect();
            Err(Error::Invalid(format!(
                "several lost answers were {name}; name one of {}",
                ways.join(", ")
            )))
        }
    }
}
