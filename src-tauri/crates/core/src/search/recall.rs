//! What the person has already said in a project, for an agent that is about to ask.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::folded;
use crate::journal::{About, Item, Kept, Ledger, Line, Said, Says, SentDecision};
use crate::model::{
    AnswerContent, AnswerSource, Decision, DecisionStatus, Document, EarlierAnswer, Question,
};
use crate::receipts::Post;
use crate::text::{Words, pattern, unstyled};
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
    /// When the person gave it, or sent what someone else wrote. RFC 3339, in UTC.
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
    #[serde(skip)]
    content: Option<AnswerContent>,
}

/// What was decided elsewhere on the question with this key.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Precedent {
    pub key: String,
    pub earlier: EarlierAnswer,
}

/// All that there is to recall.
#[derive(Debug, Default)]
pub struct Memory(Vec<Recalled>);

/// All that a `Recalled` has: the question, answer, time, file, id, title and details, and the rest.
type Packed = ([String; 7], AnswerSource, Option<String>, Option<AnswerContent>);

impl Memory {
    /// As one line, for a cache.
    pub fn text(self) -> String {
        let pack = |Recalled {
                        question,
                        answer,
                        time,
                        source,
                        by,
                        file,
                        id,
                        title,
                        details,
                        content,
                    }|
         -> Packed {
            ([question, answer, time, file, id, title, details], source, by, content)
        };
        serde_json::to_string(&Vec::from_iter(self.0.into_iter().map(pack))).unwrap_or_default()
    }

    pub fn add_text(&mut self, text: &str) {
        let unpack =
            |([question, answer, time, file, id, title, details], source, by, content): Packed| {
                Recalled { question, answer, time, source, by, file, id, title, details, content }
            };
        self.0.extend(serde_json::from_str::<Vec<Packed>>(text).into_iter().flatten().map(unpack));
    }

    /// Adds the answers that the person has sent from a file, but for those in receipts.
    pub fn add_record(&mut self, file: &str, ledger: &Ledger) {
        self.add_answers(file, ledger, |kept| kept.credit.line.is_none());
    }

    /// Adds the answers and decisions that stand as sent in a shared repository.
    pub fn add_post(&mut self, file: &str, post: &Post) {
        let Some(heard) = post.counts().then_some(&post.heard) else { return };
        self.add_answers(file, &Ledger::of_heard(heard.clone()), |_| true);
        let words = || {
            heard.lines.iter().filter_map(|line| match &line.item {
                Item::Word(says) => Some((says, line)),
                _ => None,
            })
        };
        let is_overtaken = |sent: &SentDecision| {
            words().any(
                |(says, _)| matches!(says, Says::Reopens { decision, .. } if *decision == sent.key),
            ) || heard
                .lines
                .iter()
                .filter_map(Line::decision)
                .filter(|own| own.subject == sent.subject)
                .count()
                > 1
        };
        let recalled = |line: &Line| {
            let sent = line.decision().filter(|sent| {
                DecisionStatus::read(&sent.status).is_final() && !is_overtaken(sent)
            })?;
            let is_own = |says: &Says| matches!(says, Says::Settles { topic, .. } if topic.subject == sent.subject);
            let settled = words().find(|(says, _)| is_own(says)).map(|(_, line)| line);
            Some(Recalled {
                question: if sent.question.is_empty() { &sent.title } else { &sent.question }
                    .clone(),
                answer: sent.decision.clone(),
                time: settled.unwrap_or(line).time.clone(),
                source: settled.map_or(AnswerSource::File, |_| AnswerSource::Chosen),
                by: settled.and_then(|line| line.by.clone()),
                file: file.into(),
                id: sent.id.clone(),
                title: sent.title.clone(),
                details: sent.implication.clone(),
                content: None,
            })
        };
        self.0.extend(heard.lines.iter().filter(|_| heard.sender.is_some()).filter_map(recalled));
    }

    fn add_answers(&mut self, file: &str, ledger: &Ledger, applies: fn(&Kept) -> bool) {
        let retired = ledger.retired().filter(|(_, is_sent)| *is_sent);
        let retired = retired.map(|(kept, _)| (kept, &kept.credit.time));
        let sent = ledger.all_kept(About::Answer).filter(applies);
        let sent = sent.filter_map(|kept| Some((kept, ledger.said_and_sent(kept)?)));
        self.0.extend(retired.chain(sent).filter_map(|(kept, time)| {
            Some(Recalled {
                question: kept.question.text.clone(),
                answer: kept.answer.filter(|answer| answer.non_answer().is_none())?.in_words(),
                time: time.clone(),
                source: kept.source,
                by: kept.credit.by.clone(),
                file: file.into(),
                id: kept.question.id.clone(),
                title: kept.question.title.clone(),
                details: kept.question.choices.join(" "),
                content: kept.answer.cloned(),
            })
        }));
    }

    /// Adds the decisions that the person has settled, in their own words, or has sent.
    pub fn add_decisions(&mut self, file: &str, document: &Document, ledger: &Ledger) {
        let recalled = |decision: &Decision| {
            let (answer, time, source, by) = match ledger.said(About::Settlement, &decision.subject)
            {
                Some(said @ Said { says: Says::Settles { settlement, .. }, credit, .. })
                    if decision.dropped.is_none() || !ledger.has_sent_over(said, decision) =>
                {
                    let words = settlement.decision.as_ref().unwrap_or(&decision.decision);
                    (words, &credit.time, AnswerSource::Chosen, credit.by.clone())
                }
                _ if !decision.status.is_final() => return None,
                _ => {
                    (&decision.decision, ledger.decision_sent(decision)?, AnswerSource::File, None)
                }
            };
            let question = Some(&decision.original_question).filter(|text| !text.is_empty());
            Some(Recalled {
                question: question.unwrap_or(&decision.title).clone(),
                answer: answer.clone(),
                time: time.clone(),
                source,
                by,
                file: file.into(),
                id: decision.id.clone(),
                title: decision.title.clone(),
                details: decision.implication.clone(),
                content: None,
            })
        };
        let standing =
            document.decisions.iter().filter(|d| d.reopened.is_none() && !d.answer_changed);
        self.0.extend(standing.filter_map(recalled));
    }

    /// The latest word on each of these questions. An answer goes before a decision, since it can be given again.
    pub fn precedents<'a>(
        &self,
        questions: impl Iterator<Item = &'a Question>,
        is_own: impl Fn(&str) -> bool,
    ) -> Vec<Precedent> {
        let mut others: Vec<_> = self.0.iter().filter(|said| !is_own(&said.file)).collect();
        others.sort_by_key(|said| (said.content.is_some(), &said.time));
        let latest: HashMap<_, _> =
            others.into_iter().map(|said| (unstyled(&said.question, 0), said)).collect();
        let precedent = |question: &Question| {
            let Recalled { answer, time, by, file, id, content, .. } =
                (*latest.get(&unstyled(&question.text, 0))?).clone();
            let answer = content.unwrap_or(AnswerContent { choices: Vec::new(), text: answer });
            Some(Precedent {
                key: question.key.clone(),
                earlier: EarlierAnswer { answer, time, by, file, id },
            })
        };
        // Another plan is another approval.
        questions
            .filter(|question| !question.is_approval && question.subject == 0)
            .filter_map(precedent)
            .collect()
    }

    /// Any of the words will do, and a rare one counts for more.
    pub fn recall(self, words: &str) -> Result<Recall> {
        let wanted = terms(&without_fillers(words));
        if wanted.is_empty() {
            return Err(Error::Invalid("give some words to look for".into()));
        }
        // Only for speed: a term starts as its word does, and most texts have no such start.
        let plain = folded(&without_fillers(words));
        let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let starts: Vec<_> = words
            .map(|word| if word.is_ascii() { &word[..word.len().min(3)] } else { "" })
            .collect();
        let terms = |text: &str| {
            let plain = folded(text);
            if starts.iter().any(|start| plain.contains(start)) {
                terms(text)
            } else {
                HashSet::new()
            }
        };
        let weights = |said: &Recalled| {
            let own = terms(&[&*said.title, &said.question, &said.answer].join(" "));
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
