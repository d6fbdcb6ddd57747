//! Where each answer of a reply goes. It goes by what the question said, and replaces only that colleague's own earlier word.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reply::{Doubt, Filled, Reading, Said, is_from_page};
use super::{Listed, chat, handed, is_same_name, name_of};
use crate::journal::{About, AnswerEdit, Deed, Handed, Handoff, Ledger, Says, Waiver, offer_key};
use crate::model::{AnswerContent, AnswerSource, Document, Question, QuestionContent};
use crate::text::{count, digest};
use crate::{Error, Result, limits};

/// Of the lines that were passed over, and of the doubts.
const LISTED: usize = 200;

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Receiving {
    /// What the page saved or copied, or what the colleague typed.
    pub text: String,
    /// Without it, the name in the reply, or that of whoever was asked.
    pub from: Option<String>,
    /// The code of the handoff that a typed reply is to, where there were several.
    pub handoff: Option<String>,
    pub dry_run: bool,
    /// Sentences of the reply that the person has put under a question, by its key.
    #[serde(default)]
    pub assigned: Vec<(String, String)>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Receipt {
    pub from: String,
    pub placed: Vec<Received>,
    /// They take the place of the same colleague's earlier answer. A blank one withdraws that.
    pub replaced: Vec<Received>,
    /// The question has an answer by now. These and the next wait for the person, as lost answers do.
    pub conflicts: Vec<Received>,
    /// The question was reworded or removed.
    pub unmatched: Vec<Received>,
    /// "Not mine to answer": these questions are the person's again.
    pub passed: Vec<Received>,
    /// They were received before, or the file says the same.
    pub unchanged: Vec<Received>,
    /// Nothing is done with these.
    pub ambiguous: Vec<Doubt>,
    /// The lines that name no question, such as greetings.
    pub ignored: Vec<String>,
    /// The sentences that were understood as no question's answer, and the questions that they may be assigned to.
    pub unplaced: Vec<String>,
    pub asked: Vec<Listed>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Received {
    /// The question's id now, or as it was sent if it is gone.
    pub id: String,
    pub sent_as: String,
    pub title: String,
    pub answer: AnswerContent,
}

impl Receiving {
    /// The answers to write to an annotated document, and what else is done.
    pub fn plan(
        &self,
        document: &Document,
        ledger: &Ledger,
    ) -> Result<(Receipt, Vec<AnswerEdit>, Vec<Deed>)> {
        if self.text.len() > limits::REPLY_BYTES {
            return Err(limits::reply_too_large());
        }
        document.require_intact()?;
        let sent: HashSet<_> = ledger
            .handoffs()
            .into_iter()
            .flat_map(|handoff| &handoff.questions)
            .map(|handed| &handed.question.key)
            .collect();
        let unsent = handed(
            document
                .questions()
                .filter(|q| sent.is_empty() || (q.waiting_on.is_some() && !sent.contains(&q.key))),
        );
        let (from, reading, asked) = self.read(document, ledger, &unsent)?;
        let Reading { said, doubts: mut ambiguous, mut ignored, mut unplaced } = reading;
        if said.is_empty() && ambiguous.is_empty() && (unplaced.is_empty() || !self.dry_run) {
            return Err(Error::Invalid(
                "the reply holds no answer; a typed one has lines such as “Q3: B”".into(),
            ));
        }
        ambiguous.truncate(LISTED);
        ignored.truncate(LISTED);
        unplaced.truncate(LISTED);
        let mut plan = Plan {
            receipt: Receipt { from, ambiguous, ignored, unplaced, asked, ..Receipt::default() },
            is_repeated: is_from_page(&self.text) && ledger.is_waived(Waiver::Reply, &self.mark()),
            ..Plan::default()
        };
        let questions = document.by_key();
        for (handed, said) in said {
            plan.add(handed, said, questions.get(handed.question.key.as_str()).copied(), ledger)?;
        }
        let Plan { receipt, edits, mut deeds, mut marks, .. } = plan;
        if !marks.is_empty() {
            let message =
                format!("Received {} from {}.", count(marks.len(), "answer"), receipt.from);
            marks.push(self.mark());
            let heard = marks.into_iter().map(|mark| Deed::say(Says::Waives(Waiver::Reply, mark)));
            deeds.extend(heard.chain([Deed::note(message)]));
        }
        Ok((receipt, edits, deeds))
    }

    fn mark(&self) -> String {
        digest(self.text.trim().as_bytes())
    }

    /// Who replies, and what they say. `unsent` may have reached them with no handoff on record.
    fn read<'a>(
        &self,
        document: &Document,
        ledger: &'a Ledger,
        unsent: &'a [Handed],
    ) -> Result<(String, Reading<'a>, Vec<Listed>)> {
        let filled = |name: &str| Some(name_of(name)).filter(|name| !name.is_empty());
        let named = self.from.as_deref().and_then(filled);
        let with_code = |code: &str| {
            let cause = "the reply is to questions that were not handed off from here; it belongs to other questions or another project";
            ledger
                .handoffs()
                .into_iter()
                .find(|handoff| handoff.code == code)
                .ok_or_else(|| Error::Invalid(cause.into()))
        };
        let mut listed = Vec::new();
        let (name, reading) = match Filled::find(&self.text)? {
            Some(reply) => {
                let handoff = with_code(&reply.handoff)?;
                (
                    named.or_else(|| filled(&reply.from)).or_else(|| filled(&handoff.to)),
                    reply.read(handoff)?,
                )
            }
            None => {
                let mut handoffs = ledger.handoffs();
                let is_theirs = |handoff: &&Handoff| {
                    named.as_ref().is_some_and(|name| is_same_name(name, &handoff.to))
                };
                if let Some(code) = &self.handoff {
                    handoffs = vec![with_code(code)?];
                } else if handoffs.iter().any(is_theirs) {
                    handoffs.retain(is_theirs);
                }
                let mut asked: Vec<_> =
                    handoffs.iter().flat_map(|handoff| &handoff.questions).chain(unsent).collect();
                // The very text that was received before may be that earlier round's.
                if !ledger.is_waived(Waiver::Reply, &self.mark()) {
                    asked = in_question(asked, document, ledger);
                }
                let message = message_replied_to(&handoffs, ledger);
                let mut reading = chat::read(&self.text, &asked, message, |handed| {
                    ledger.wait(&handed.question.key).is_some()
                });
                let mut keys = HashSet::new();
                // The latest handoff has the letters that they saw last.
                let mut latest: Vec<_> = asked
                    .into_iter()
                    .rev()
                    .filter(|each| keys.insert(&each.question.key))
                    .collect();
                latest.reverse();
                for handed in latest {
                    let QuestionContent { id, key, title, .. } = handed.question.clone();
                    let own = self
                        .assigned
                        .iter()
                        .filter(|(words, to)| *to == key && reading.unplaced.contains(words));
                    if let Some(words) =
                        own.map(|(words, _)| words.clone()).reduce(|all, more| all + " " + &more)
                    {
                        reading.said.retain(|(earlier, _)| earlier.question.key != key);
                        reading.said.push((handed, chat::assigned(&words, handed, message)));
                    }
                    listed.push(Listed { id, key, title });
                }
                (named.or_else(|| filled(&only_one_asked(&reading, &handoffs, ledger)?)), reading)
            }
        };
        match name {
            None if !reading.said.is_empty() => {
                Err(Error::Invalid("it cannot be told who replied; give their name".into()))
            }
            name => Ok((name.unwrap_or_default(), reading, listed)),
        }
    }
}

/// The only one, or the only one that is still waited for.
fn message_replied_to<'a>(handoffs: &[&'a Handoff], ledger: &Ledger) -> Option<&'a Handoff> {
    let is_open = |handoff: &&&Handoff| {
        handoffs.len() == 1
            || handoff.questions.iter().any(|handed| ledger.wait(&handed.question.key).is_some())
    };
    let mut open = handoffs.iter().filter(is_open);
    open.next().filter(|_| open.next().is_none()).copied()
}

/// An id that an earlier round used for a question which is answered by now means the later one.
fn in_question<'a>(
    mut all: Vec<&'a Handed>,
    document: &Document,
    ledger: &Ledger,
) -> Vec<&'a Handed> {
    let questions = document.by_key();
    let is_settled = |handed: &Handed| {
        let key = handed.question.key.as_str();
        ledger.wait(key).is_none()
            && questions
                .get(key)
                .is_none_or(|question| question.has_source(AnswerSource::Colleague))
    };
    let live: HashSet<&String> =
        all.iter().filter(|handed| !is_settled(handed)).map(|handed| &handed.question.id).collect();
    all.retain(|handed| !is_settled(handed) || !live.contains(&handed.question.id));
    all
}

/// The name of whoever was asked all that the reply answers, if that is one colleague.
fn only_one_asked(reading: &Reading, handoffs: &[&Handoff], ledger: &Ledger) -> Option<String> {
    let is_answered =
        |key: &String| reading.said.iter().any(|(handed, _)| handed.question.key == *key);
    let sent = handoffs
        .iter()
        .filter(|handoff| handoff.questions.iter().any(|handed| is_answered(&handed.question.key)));
    let waits = reading.said.iter().filter_map(|(handed, _)| ledger.wait(&handed.question.key));
    let mut names = sent.map(|handoff| &handoff.to).chain(waits.map(|(on, _)| on));
    names.next().filter(|first| names.all(|other| is_same_name(first, other))).cloned()
}

#[derive(Default)]
struct Plan {
    receipt: Receipt,
    edits: Vec<AnswerEdit>,
    deeds: Vec<Deed>,
    marks: Vec<String>,
    /// This very reply of a page was received before, and a later one may have come since.
    is_repeated: bool,
}

impl Plan {
    fn add(
        &mut self,
        handed: &Handed,
        said: Said,
        now: Option<&Question>,
        ledger: &Ledger,
    ) -> Result<()> {
        let (answer, is_pass) = match said {
            Said::Answer(answer) => (answer, false),
            Said::Pass(text) => (AnswerContent { choices: Vec::new(), text }, true),
            Said::Nothing => (AnswerContent::default(), false),
        };
        let is_answer = !is_pass && answer != AnswerContent::default();
        let sent = &handed.question;
        limits::check_answer(&answer.text).map_err(|error| error.in_file(&sent.id))?;
        // In the form that the file will give back, and by words that no new key changes.
        let answer = now.filter(|_| is_answer).map_or(answer.clone(), |now| {
            now.reply_for(&now.answer_for(&answer, AnswerSource::Colleague))
        });
        // Only their last word on a question is on record, so that they can come back to an earlier one.
        let mark_of = |words: serde_json::Value| digest(words.to_string().as_bytes());
        let topic = mark_of(serde_json::json!([
            self.receipt.from.to_lowercase(),
            sent.title,
            sent.text,
            sent.id
        ]));
        let mark = format!("{topic} {}", mark_of(serde_json::json!([answer.gist(), is_pass])));
        let is_known = (self.is_repeated || ledger.is_waived(Waiver::Reply, &mark))
            && ledger.wait(&sent.key).is_none();
        let earlier = ledger.all(About::Waiver).map(|said| &said.says).filter(
            |says| matches!(says, Says::Waives(Waiver::Reply, old) if old.starts_with(&topic) && *old != mark),
        );
        let earlier: Vec<_> = earlier.map(|says| Deed::End(says.subject())).collect();
        let question = now.map_or_else(|| sent.clone(), Question::asked);
        let received = Received {
            id: question.id.clone(),
            sent_as: sent.id.clone(),
            title: question.title.clone(),
            answer: answer.clone(),
        };
        let Receipt { from, placed, replaced, conflicts, unmatched, passed, unchanged, .. } =
            &mut self.receipt;
        let is_held = is_answer && now.is_some_and(|now| now.holds(Some(&answer)));
        let own = now.filter(|now| {
            now.has_source(AnswerSource::Colleague)
                && now.answered_by().is_some_and(|by| is_same_name(by, from))
        });
        let is_idle = is_held || (!is_answer && !is_pass && own.is_none());
        if is_known || (is_idle && earlier.is_empty()) {
            unchanged.extend((is_answer || is_pass).then_some(received));
            return Ok(());
        }
        self.marks.push(mark);
        let offer = About::Offer.named(offer_key(&question.key, from));
        let had_offer = ledger.said(offer.about, &offer.name).is_some();
        self.deeds.extend(earlier.into_iter().chain([Deed::End(offer)]));
        let is_blank = |now: &&Question| {
            now.answer.is_none() && now.possible_answer.is_none() && !ledger.has_answer(&now.key)
        };
        let edit = |now| {
            AnswerEdit::from_reply(now, is_answer.then_some(&answer), AnswerSource::Colleague)
        };
        self.edits.extend(own.filter(|_| !is_held).map(edit));
        if is_pass {
            self.deeds.extend(Deed::pass(question, &answer.text));
            passed.push(received);
        } else if is_held && !had_offer {
            unchanged.push(received);
        } else if own.is_some() || is_idle {
            replaced.push(received);
        } else if let Some(blank) = now.filter(is_blank) {
            self.edits.push(edit(blank));
            placed.push(received);
        } else {
            self.deeds.push(Deed::offer(question, answer, from));
            if now.is_some() { conflicts } else { unmatched }.push(received);
        }
        Ok(())
    }
}
