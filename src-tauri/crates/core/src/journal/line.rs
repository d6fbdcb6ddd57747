//! What a receipt says about a file, one thing a line. It is a stored form: add to it, and never change it.

use serde::{Deserialize, Serialize};

use super::{About, Anchor, Given, Ledger, Said, Says, Waiver};
use crate::model::{AnswerSource, Decision, Document, Question};
use crate::text::{is_restyled, wording};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    #[serde(flatten)]
    pub(crate) item: Item,
    /// Null for an answer that was written into the file, and for a blank.
    pub(crate) by: Option<String>,
    /// When it was said, or else first sent.
    pub(crate) time: String,
    /// The receipt that first had it, and its place there. That one leaves it out.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) id: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Item {
    Decision(SentDecision),
    /// A plan, or the words that an answer leans on.
    Covers {
        seal: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        text: String,
    },
    /// The answers that a decision was written for, where those have changed since.
    Basis {
        decision: String,
        answers: Vec<Anchor>,
    },
    #[serde(untagged)]
    Word(Says),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SentDecision {
    pub id: String,
    pub title: String,
    pub question: String,
    pub decision: String,
    pub implication: String,
    pub status: String,
    /// Its remarks, and the answers that it quotes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more: Vec<String>,
    pub key: String,
    pub subject: String,
    pub gist: String,
}

impl SentDecision {
    pub fn of(decision: &Decision) -> Self {
        let answers = decision.answers.iter().map(|answer| &answer.text);
        let more = [&decision.remarks].into_iter().chain(answers).filter(|text| !text.is_empty());
        Self {
            id: decision.id.clone(),
            title: decision.title.clone(),
            question: decision.original_question.clone(),
            decision: decision.decision.clone(),
            implication: decision.implication.clone(),
            status: decision.status.name().into(),
            more: more.cloned().collect(),
            key: decision.key.clone(),
            subject: decision.subject.clone(),
            gist: decision.gist(),
        }
    }

    fn words(&self) -> impl Iterator<Item = String> {
        let Self { title, question, decision, implication, status, more, .. } = self;
        [title, question, decision, implication, status]
            .into_iter()
            .chain(more)
            .map(|text| wording(text))
    }

    /// By its words, since a gist can be made to collide.
    pub fn reads_as(&self, decision: &Decision) -> bool {
        self.words().eq(Self::of(decision).words())
    }
}

impl Given {
    /// By their words, since keys and gists can be made to collide.
    pub(crate) fn reads_as(&self, question: &Question) -> bool {
        fn are_paired(own: &[String], theirs: &[String], is_same: fn(&str, &str) -> bool) -> bool {
            let has = |all: &[String], one: &String| all.iter().any(|other| is_same(one, other));
            own.iter().all(|one| has(theirs, one)) && theirs.iter().all(|one| has(own, one))
        }
        let (asked, is_same) = (question.asked(), |a: &str, b: &str| wording(a) == wording(b));
        let (own, theirs) =
            (self.answer.clone().unwrap_or_default(), question.reply().unwrap_or_default());
        is_restyled(&self.question.title, &asked.title)
            && is_restyled(&self.question.text, &asked.text)
            && are_paired(&self.question.choices, &asked.choices, is_restyled)
            && are_paired(&own.choices, &theirs.choices, is_same)
            && is_same(&own.text, &theirs.text)
    }
}

impl Line {
    /// The receipt gives it its time.
    pub(crate) fn new(item: Item) -> Self {
        Self { item, by: None, time: String::new(), id: String::new() }
    }

    fn of(said: &Said, says: Says) -> Self {
        let credit = &said.credit;
        match &credit.line {
            None if said.is_only_seen() => Self::new(Item::Word(says)),
            id => Self {
                item: Item::Word(says),
                by: credit.by.clone(),
                time: credit.time.clone(),
                id: id.clone().unwrap_or_default(),
            },
        }
    }

    pub(crate) fn given(&self) -> Option<&Given> {
        if let Item::Word(Says::Answer(given)) = &self.item { Some(given) } else { None }
    }

    pub(crate) fn decision(&self) -> Option<&SentDecision> {
        if let Item::Decision(decision) = &self.item { Some(decision) } else { None }
    }

    pub(crate) fn seal(&self) -> Option<&String> {
        if let Item::Covers { seal, .. } = &self.item { Some(seal) } else { None }
    }

    pub(crate) fn puts_away(&self) -> bool {
        matches!(self.item, Item::Word(Says::PutsAway { .. }))
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.given().is_some_and(|given| given.answer.is_none())
    }
}

impl Ledger {
    /// What people have said that holds for an annotated document. An answer that the file has lost
    /// is among it, and so is each side of a dispute, so that a Send settles neither in passing.
    pub(crate) fn lines(&self, document: &Document) -> Vec<Line> {
        let is_shown = |q: &&Question| !document.archived || q.answer.is_some() || q.sent;
        let answers = document.questions().filter(is_shown).flat_map(|q| self.lines_for(q));
        let gone = self.gone(document).into_iter().filter(|kept| !kept.is_found());
        let gone = gone.flat_map(|kept| self.heads(About::Answer, &kept.question.key));

        let lowered = self.lowered(document);
        let decisions = || document.decisions.iter();
        let holds = |said: &&Said| match &said.says {
            Says::Settles { topic, .. } => {
                decisions().any(|own| own.subject == topic.subject && own.dropped.is_none())
            }
            Says::Reopens { decision, .. } => decisions().any(|own| own.key == *decision),
            Says::Waives(waiver, _) => !matches!(waiver, Waiver::Reply | Waiver::Verdict),
            Says::PutsAway { .. } => document.archived && !document.is_finished(),
            Says::Guards(guard) => lowered.iter().all(|each| each.guard != *guard),
            _ => false,
        };
        let kinds =
            [About::Settlement, About::Reopening, About::Waiver, About::Archive, About::Guard];
        let mut others: Vec<_> =
            kinds.into_iter().flat_map(|about| self.all(about)).filter(holds).collect();
        others.sort_by_cached_key(|said| {
            let subject = said.says.subject();
            (subject.about, subject.name)
        });
        answers.chain(gone.chain(others).map(|said| Line::of(said, said.says.clone()))).collect()
    }

    fn lines_for(&self, question: &Question) -> Vec<Line> {
        let in_file = Given::new(question.asked(), question.reply(), AnswerSource::File);
        let line = |said: &Said| {
            let given = said.says.given()?;
            let answer = match question.holds(given.answer.as_ref()) {
                true => in_file.answer.clone(),
                false if said.is_only_seen() => return None,
                false => Some(given.answer.clone()?),
            };
            let given = Given { question: question.asked(), answer, ..given.clone() };
            Some(Line::of(said, Says::Answer(given)))
        };
        let mut lines: Vec<_> =
            self.heads(About::Answer, &question.key).iter().filter_map(line).collect();
        lines.retain(|line| !line.is_blank() || !line.id.is_empty());
        if lines.is_empty() { vec![Line::new(Item::Word(Says::Answer(in_file)))] } else { lines }
    }
}
