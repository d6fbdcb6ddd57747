//! What the person has already said in a project, for an agent that is about to ask.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::folded;
use crate::journal::{About, Ledger};
use crate::model::{AnswerContent, AnswerSource, Document, QuestionContent};
use crate::text::{Words, pattern};
use crate::{Error, Result};

const SHOWN: usize = 20;
/// How much a word counts that is only in a choice which was not picked.
const IN_PASSING: f64 = 0.4;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Recall {
    /// The best match first, and of equal ones the latest.
    pub answers: Vec<Recalled>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Recalled {
    pub question: String,
    /// Or what was decided.
    pub answer: String,
    /// When it was given, or first seen. RFC 3339, in UTC.
    pub time: String,
    /// `file` for what was only found there, such as a decision in the agent's words.
    pub source: AnswerSource,
    pub by: Option<String>,
    pub file: String,
    pub id: String,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    details: String,
}

/// All that there is to recall.
#[derive(Debug, Default)]
pub struct Memory(Vec<Recalled>);

impl Memory {
    /// Adds what is on record for a file. An answer that the person has yet to send is not theirs to
    /// give, and nor is one that somebody filled in behind their back.
    pub fn add_record(&mut self, file: &str, ledger: &Ledger, must_be_sent: bool) {
        let must_be_sent = must_be_sent || ledger.handover().held;
        let kept = ledger
            .all_kept(About::Answer)
            .filter(|kept| !must_be_sent || ledger.has_sent_kept(*kept));
        let retired =
            ledger.retired().filter(|(_, is_given_up)| !is_given_up).map(|(kept, _)| kept);
        for kept in retired.chain(kept).filter(|kept| !kept.is_unconfirmed) {
            let said = recalled(file, kept.question, kept.answer, &kept.credit.time);
            self.0.extend(said.map(|said| Recalled {
                source: kept.source,
                by: kept.credit.by.clone(),
                ..said
            }));
        }
    }

    /// Adds the final decisions, and the answers that no record is kept of. `written` is its time.
    pub fn add_document(
        &mut self,
        file: &str,
        document: &Document,
        ledger: &Ledger,
        written: &str,
    ) {
        let recorded = ledger.retired().map(|(kept, _)| kept).chain(ledger.all_kept(About::Answer));
        let recorded: HashSet<&String> = recorded.map(|kept| &kept.question.key).collect();
        let unrecorded = document
            .questions()
            .filter(|question| question.is_answered() && !recorded.contains(&question.key));
        self.0.extend(
            unrecorded.filter_map(|q| recalled(file, &q.asked(), q.reply().as_ref(), written)),
        );

        let decided = document.decisions.iter().filter(|decision| {
            decision.status.is_final() && decision.reopened.is_none() && !decision.answer_changed
        });
        for decision in decided.filter(|_| !document.draft && !document.handover.held) {
            let settled = decision.dropped.as_ref().and_then(|mine| mine.decision.as_ref());
            let is_own = decision.is_settled || settled.is_some();
            let question = Some(&decision.original_question).filter(|text| !text.is_empty());
            self.0.push(Recalled {
                question: question.unwrap_or(&decision.title).clone(),
                answer: settled.unwrap_or(&decision.decision).clone(),
                time: written.into(),
                source: if is_own { AnswerSource::Chosen } else { AnswerSource::File },
                by: None,
                file: file.into(),
                id: decision.id.clone(),
                title: decision.title.clone(),
                details: decision.implication.clone(),
            });
        }
    }

    /// Any of the words will do, and a rare one counts for more.
    pub fn recall(self, words: &str) -> Result<Recall> {
        let wanted = terms(&without_fillers(words));
        if wanted.is_empty() {
            return Err(Error::Invalid("give some words to look for".into()));
        }
        let weights = |said: &Recalled| {
            let own = terms(&format!("{} {} {}", said.title, said.question, said.answer));
            let passing = terms(&said.details);
            let passing = wanted.intersection(&passing).map(|term| (*term, IN_PASSING));
            passing.chain(wanted.intersection(&own).map(|term| (*term, 1.0))).collect()
        };
        let weights: Vec<HashMap<u64, f64>> = self.0.iter().map(weights).collect();
        let rarity = |term: &u64| {
            let holders = weights.iter().filter(|found| found.contains_key(term)).count();
            (*term, (1.0 + weights.len() as f64 / holders.max(1) as f64).ln())
        };
        let rarities: Vec<(u64, f64)> = wanted.iter().map(rarity).collect();
        let score = |found: &HashMap<u64, f64>| -> f64 {
            rarities.iter().filter_map(|(term, rarity)| Some(found.get(term)? * rarity)).sum()
        };
        let mut scored: Vec<_> =
            weights.iter().map(score).zip(self.0).filter(|(score, _)| *score > 0.0).collect();
        scored.sort_by(|(a, left), (b, right)| {
            b.total_cmp(a).then_with(|| (&right.time, &left.id).cmp(&(&left.time, &right.id)))
        });
        let mut seen = HashSet::new();
        let answers = scored.into_iter().map(|(_, said)| said);
        let answers =
            answers.filter(|said| seen.insert((said.question.clone(), said.answer.clone())));
        Ok(Recall { answers: answers.take(SHOWN).collect() })
    }
}

fn recalled(
    file: &str,
    question: &QuestionContent,
    answer: Option<&AnswerContent>,
    time: &str,
) -> Option<Recalled> {
    Some(Recalled {
        question: question.text.clone(),
        answer: answer.filter(|answer| answer.non_answer().is_none())?.in_words(),
        time: time.into(),
        source: AnswerSource::File,
        by: None,
        file: file.into(),
        id: question.id.clone(),
        title: question.title.clone(),
        details: question.choices.join(" "),
    })
}

/// Agents search with whole questions. Words that any has would match them all.
fn without_fillers(words: &str) -> String {
    let fillers = pattern!(
        r"(?i-u)\b(?:what|which|who|when|where|why|how|should|shall|will|would|can|do|does|is|are|be|we|i|you|it|our|this|that|to|of|for|in|on|with|and|or|use)\b"
    );
    let rest = fillers.replace_all(words, " ");
    if terms(&rest).is_empty() { words.into() } else { rest.into() }
}

/// `refunds`, `refunded` and `Refund` are one term.
fn terms(text: &str) -> HashSet<u64> {
    let endings = pattern!(r"([a-z]{3,}?)(?:ing|ed|ies|es|s|e|y)(?-u:\b)");
    Words::in_order(&endings.replace_all(&folded(text), "$1")).into_iter().collect()
}
