//! Plans say what is done. Only here does that become an operation, with words that name what they replace.

use std::collections::HashMap;

use super::word::{Credit, Ending, Rewritten};
use super::{
    About, Act, Author, Given, Ledger, Note, Operation, Record, Says, Subject, Waiver, Word,
};
use crate::model::{AnswerContent, AnswerSource, QuestionContent};

#[derive(Debug, Clone, PartialEq)]
pub enum Deed {
    Say(Word),
    /// An answer that is written into the file.
    Change(AnswerChange),
    End(Subject),
    /// Ends it, as the person's own decision.
    GiveUp(Subject),
    Note(Note),
    /// Goes on record after the operation, and is no part of it.
    Also(Record),
}

#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
pub struct AnswerChange {
    pub question: QuestionContent,
    pub answer: Option<AnswerContent>,
    /// What the file held.
    pub previous: Option<AnswerContent>,
    pub source: AnswerSource,
    /// The key of the vanished question that this answer was given to.
    #[serde(default)]
    pub moved_from: Option<String>,
}

impl Deed {
    pub fn say(says: Says) -> Self {
        Self::Say(Word::new(says))
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self::Note(Note { message: message.into(), question: None })
    }

    pub(crate) fn waive(waiver: Waiver, what: String, message: String) -> [Self; 2] {
        [Self::say(Says::Waives(waiver, what)), Self::note(message)]
    }
}

impl Ledger {
    /// The operation, and the records that follow it.
    pub fn operation(
        &self,
        author: Author,
        act: Act,
        deeds: impl IntoIterator<Item = Deed>,
    ) -> (Operation, Vec<Record>) {
        let (mut words, mut notes, mut after) = (Vec::new(), Vec::new(), Vec::new());
        for deed in deeds {
            match deed {
                Deed::Say(word) => words.push(word),
                Deed::Change(change) => words.extend(self.words_for(change, &act)),
                Deed::End(subject) => words.extend(self.ending(&subject, Ending::Lapsed)),
                Deed::GiveUp(subject) => words.extend(self.ending(&subject, Ending::GivenUp)),
                Deed::Note(note) => notes.push(note),
                Deed::Also(record) => after.push(record),
            }
        }
        if !matches!(act, Act::Undo(_) | Act::Redo(_)) {
            let ended: Vec<_> = words.iter().filter_map(|word| self.ended_wait(word)).collect();
            words.extend(ended);
        }
        let mut own: HashMap<Subject, usize> = HashMap::new();
        for (at, word) in words.iter_mut().enumerate() {
            let subject = word.says.subject();
            let heads = self.heads(subject.about, &subject.name);
            word.replaces = match own.insert(subject, at) {
                Some(earlier) => vec![word_id(&author, earlier)],
                None => heads.iter().map(|said| said.id.clone()).collect(),
            };
        }
        (Operation { author, act, words, notes, writes: None, edits: Vec::new() }, after)
    }

    fn ending(&self, subject: &Subject, ending: Ending) -> Option<Word> {
        Some(Word::ending(self.said(subject.about, &subject.name)?.says.clone(), ending))
    }

    /// Nobody is waited for once there is an answer, placed or not.
    fn ended_wait(&self, word: &Word) -> Option<Word> {
        let given =
            word.says.given().filter(|given| given.answer.is_some() && word.ends.is_none())?;
        let key = &given.question.key;
        self.ending(&About::Wait.named(super::offered_to(key).unwrap_or(key)), Ending::Lapsed)
    }

    fn words_for(&self, change: AnswerChange, act: &Act) -> impl Iterator<Item = Word> {
        let AnswerChange { question, answer, previous, source, moved_from } = change;
        let origin = Subject::answer_at(moved_from.as_ref().unwrap_or(&question.key));
        let original = self.kept(origin.about, &origin.name);
        let original = original.filter(|kept| moved_from.is_none() || kept.answer.is_some());
        // An answer that is put back is still the word of whoever gave it. No receipt has it under another question.
        let credit = original.filter(|_| *act == Act::Restore).map(|kept| Credit {
            line: kept.credit.line.clone().filter(|_| moved_from.is_none()),
            ..kept.credit.clone()
        });
        let left = moved_from.map(|from| {
            let subject = if original.is_some() { origin } else { About::Draft.named(from) };
            self.ending(&subject, Ending::Lapsed)
        });
        let word = Word {
            credit,
            in_file: Some(Rewritten { from: previous, to: answer.clone() }),
            ..Word::new(Says::Answer(Given::new(question, answer, source)))
        };
        left.flatten().into_iter().chain([word])
    }
}

pub(super) fn word_id(author: &Author, position: usize) -> String {
    format!("{}.{position}", author.id)
}
