//! Where each answer of a reply goes. It goes by what the question said, and replaces nothing.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reply::{Doubt, Filled, Reading, Said};
use super::{chat, handed, is_same_name, name_of};
use crate::journal::{AnswerEdit, Deed, Handed, Handoff, Ledger, Says, Waiver};
use crate::model::{AnswerContent, AnswerSource, Document, Question};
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
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Receipt {
    pub from: String,
    pub placed: Vec<Received>,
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
        let (from, reading) = self.read(document, ledger, &unsent)?;
        let Reading { said, doubts: mut ambiguous, mut ignored } = reading;
        if said.is_empty() && ambiguous.is_empty() {
            return Err(Error::Invalid(
                "the reply holds no answer; a typed one has lines such as “Q3: B”".into(),
            ));
        }
        ambiguous.truncate(LISTED);
        ignored.truncate(LISTED);
        let mut plan = Plan {
            receipt: Receipt { from, ambiguous, ignored, ..Receipt::default() },
            ..Plan::default()
        };
        let questions = document.by_key();
        for (handed, said) in said {
            plan.add(handed, said, questions.get(handed.question.key.as_str()).copied(), ledger)?;
        }
        let Plan { receipt, edits, mut deeds, mut marks } = plan;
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
    ) -> Result<(String, Reading<'a>)> {
        let filled = |name: &str| Some(name_of(name)).filter(|name| !name.is_empty());
        let named = self.from.as_deref().and_then(filled);
        let with_code = |code: &str| {
            let cause = "the reply is to questions that were not handed off from this file; it is for another file or project";
            ledger
                .handoffs()
                .into_iter()
                .find(|handoff| handoff.code == code)
                .ok_or_else(|| Error::Invalid(cause.into()))
        };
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
                let reading = chat::read(&self.text, &asked);
                (named.or_else(|| filled(&only_one_asked(&reading, &handoffs, ledger)?)), reading)
            }
        };
        match name {
            None if !reading.said.is_empty() => {
                Err(Error::Invalid("it cannot be told who replied; give their name".into()))
            }
            name => Ok((name.unwrap_or_default(), reading)),
        }
    }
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
        };
        let sent = &handed.question;
        limits::check_answer(&answer.text).map_err(|error| error.in_file(&sent.id))?;
        // In the form that the file will give back, and by words that no new key changes.
        let answer = now.filter(|_| !is_pass).map_or(answer.clone(), |now| {
            now.reply_for(&now.answer_for(&answer, AnswerSource::Colleague))
        });
        let words = (
            self.receipt.from.to_lowercase(),
            &sent.title,
            &sent.text,
            sent.id.as_str(),
            answer.gist(),
            is_pass,
        );
        let mark = digest(&serde_json::to_vec(&words).unwrap_or_default());
        let is_known = ledger.is_waived(Waiver::Reply, &mark) && ledger.wait(&sent.key).is_none();
        let question = now.map_or_else(|| sent.clone(), Question::asked);
        let received = Received {
            id: question.id.clone(),
            sent_as: sent.id.clone(),
            title: question.title.clone(),
            answer: answer.clone(),
        };
        let Receipt { from, placed, conflicts, unmatched, passed, unchanged, .. } =
            &mut self.receipt;
        if is_known || (!is_pass && now.is_some_and(|now| now.holds(Some(&answer)))) {
            unchanged.push(received);
            return Ok(());
        }
        self.marks.push(mark);
        let is_blank = |now: &&Question| {
            now.answer.is_none() && now.possible_answer.is_none() && !ledger.has_answer(&now.key)
        };
        if is_pass {
            self.deeds.extend(Deed::pass(question, &answer.text));
            passed.push(received);
        } else if let Some(blank) = now.filter(is_blank) {
            self.edits.push(AnswerEdit::from_reply(blank, Some(&answer), AnswerSource::Colleague));
            placed.push(received);
        } else {
            self.deeds.push(Deed::offer(question, answer, from));
            if now.is_some() { conflicts } else { unmatched }.push(received);
        }
        Ok(())
    }
}
