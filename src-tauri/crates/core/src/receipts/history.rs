//! The receipts about a file, as lines of its history.

use std::collections::HashSet;

use super::post::Says as AllSaid;
use super::{Handing, Letter, Post, Signers, document_name};
use crate::journal::{HistoryEntry, HistoryEvent, Item, Line, Says};
use crate::model::AnswerSource;

fn noted(time: &str, by: Option<String>, message: String) -> HistoryEntry {
    HistoryEntry {
        by,
        message: Some(message),
        ..HistoryEntry::new(time, HistoryEvent::Noted, None)
    }
}

fn entry(Line { item, by, time, .. }: &Line) -> Option<HistoryEntry> {
    match item {
        Item::Word(Says::Answer(given)) => {
            let event = match given.source {
                AnswerSource::Autofilled => HistoryEvent::Autofilled,
                AnswerSource::File => HistoryEvent::Found,
                _ => HistoryEvent::Answered,
            };
            Some(HistoryEntry {
                answer: Some(given.answer.clone()?),
                source: Some(given.source),
                by: by.clone(),
                ..HistoryEntry::new(time, event, Some(&given.question))
            })
        }
        Item::Word(Says::Settles { topic, settlement }) => {
            let words = settlement.decision.as_deref().unwrap_or_default();
            Some(noted(time, by.clone(), format!("Settled {}, {}: {words}", topic.id, topic.title)))
        }
        Item::Word(Says::PutsAway { reason, .. }) if !reason.is_empty() => {
            Some(noted(time, by.clone(), reason.clone()))
        }
        _ => None,
    }
}

/// This computer's history of a file, with all that the receipts which count add to it. Oldest first.
pub fn with_receipts(
    mut own: Vec<HistoryEntry>,
    post: &Post,
    letters: &[Letter],
    signers: &Signers,
) -> Vec<HistoryEntry> {
    let documents: Vec<_> =
        post.next.was.iter().chain([&post.next.path]).map(|path| document_name(path)).collect();
    let all = AllSaid::about(&documents, letters);
    let is_listed = |letter: &Letter| signers.name_of(&letter.receipt.key).is_some();
    let vouched = all.before(&all.those(|say| is_listed(say.letter)));
    let is_own = |letter: &Letter| signers.own.as_ref() == Some(&letter.receipt.key);
    let mut sent = Vec::new();
    for say in all.those(|say| {
        is_listed(say.letter) || is_own(say.letter) || vouched.contains(say.letter.receipt.id())
    }) {
        let body = &say.letter.receipt.body;
        let message = match body.act {
            Handing::Send => "Sent to the agent.",
            Handing::TakeBack => "Took back what was sent.",
            Handing::Decline => "Declined to answer.",
        };
        sent.extend(say.part.says.iter().filter_map(entry));
        sent.push(noted(&body.time, Some(body.by.clone()), message.into()));
    }
    // What was found here is known better by now.
    let answers: HashSet<_> = sent
        .iter()
        .map(|each| (each.title.clone(), each.answer.as_ref().map(|all| all.gist())))
        .collect();
    own.retain(|each| {
        each.event != HistoryEvent::Found
            || !answers.contains(&(each.title.clone(), each.answer.as_ref().map(|all| all.gist())))
    });
    let told = |each: &HistoryEntry| {
        let first_line =
            each.message.as_ref().and_then(|message| message.lines().next()).map(String::from);
        (
            each.time.clone(),
            each.answer.as_ref().map(|answer| answer.gist()),
            each.title.clone(),
            first_line,
        )
    };
    let mut known: HashSet<_> = own.iter().map(told).collect();
    own.extend(sent.into_iter().filter(|each| known.insert(told(each))));
    own.sort_by(|one, other| one.time.cmp(&other.time));
    own
}
