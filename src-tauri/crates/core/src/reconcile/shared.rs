//! A file in a shared repository: what the receipts say of it, and what the next one would.

use std::collections::HashMap;

use super::Snapshot;
use crate::edit::Sides;
use crate::formats::ParsedFile;
use crate::journal::{Desk, Given, Item, Ledger, Line, Says, Waiver};
use crate::model::{Document, Question};
use crate::receipts::Post;
use crate::text::{hex, unstyled};

#[derive(Debug, Clone, PartialEq)]
pub struct Shared {
    pub post: Post,
    /// What people have said that holds here, sent or not.
    pub(crate) lines: Vec<Line>,
    /// The record that those have gone out.
    pub publishing: Desk,
    /// The file still has git's conflict markers. The next save leaves them out.
    pub is_unmerged: bool,
}

/// Tells whether a receipt has a question and its answer word for word, in whichever style.
fn answers_in(post: &Post) -> impl Fn(&Question) -> bool {
    let mut sent: HashMap<String, Vec<&Given>> = HashMap::new();
    for given in post.heard.lines.iter().filter_map(Line::given) {
        let names = [given.question.key.clone(), hex(given.question.hash(0, unstyled))];
        names.into_iter().for_each(|name| sent.entry(name).or_default().push(given));
    }
    move |question| {
        let has = |name| {
            sent.get(name).is_some_and(|all| all.iter().any(|given| given.reads_as(question)))
        };
        has(&question.key) || has(&hex(question.asked().hash(0, unstyled)))
    }
}

/// Null where an answer on either side would be lost by it.
pub(super) fn merged(sides: &Sides, post: &Post, ledger: &Ledger) -> Option<ParsedFile> {
    let was_sent = answers_in(post);
    sides.merged(|question| was_sent(question) || ledger.knows_answer_of(question))
}

impl Shared {
    /// `lapsed` names the verdicts that are out of date, which a new clone could not tell.
    pub(super) fn of(
        post: Post,
        snapshot: &mut Snapshot,
        lapsed: Vec<String>,
        is_unmerged: bool,
    ) -> Self {
        let Snapshot { file, ledger, decisions, .. } = snapshot;
        if let Ok(file) = file {
            let was_sent = answers_in(&post);
            file.document
                .for_each_question(|question| question.sent = question.sent && was_sent(question));
        }
        let mut lines =
            ledger.lines(file.as_ref().map_or(&Document::default(), |file| &file.document));
        let lapsed = lapsed.into_iter().map(|name| Item::Word(Says::Waives(Waiver::Verdict, name)));
        let overtaken =
            decisions.iter().flat_map(|all| &all.decisions).filter(|each| each.answer_changed);
        let bases = overtaken.filter_map(|decision| {
            let answers = ledger.decisions.get(&decision.key)?.clone();
            Some(Item::Basis { decision: decision.key.clone(), answers })
        });
        lines.extend(lapsed.chain(bases).map(Line::new));
        Self { post, lines, publishing: ledger.publishing(), is_unmerged }
    }
}
