//! Decisions from the answers. What the person has settled is never the agent's to change.

use std::collections::HashSet;

use serde_json::json;

use super::prompt::{context_or_none, fill, listing, questions_of};
use super::reply::{object_with, unfit};
use super::{Brief, require_answers};
use crate::formats::ParsedFile;
use crate::journal::{Anchor, Deed, Desk, Ledger, Record, Says, Sighting};
use crate::model::{Decision, DecisionStatus, Document, Flag, Kind, Syntax, flags};
use crate::reconcile::{origins_in, uncovered};
use crate::text::same_words;
use crate::{Error, Result};

/// For an annotated document, and the decisions that are linked to it.
pub fn decisions_brief(
    questions: &Document,
    existing: Option<&Document>,
    user_context: Option<&str>,
) -> Result<Brief> {
    require_answers(questions)?;
    existing.into_iter().try_for_each(require_replaceable)?;
    let described = |decision: &Decision| {
        json!({
            "id": decision.id,
            "settled": decision.is_settled,
            "sent_back": decision.reopened,
            "answer_changed": decision.answer_changed,
            "title": decision.title,
            "original_question": decision.original_question,
            "decision": decision.decision,
            "implication": decision.implication,
        })
    };
    let written = existing.iter().flat_map(|old| &old.decisions).filter(|d| !d.status.is_draft());
    let (decisions, listed) = (listing(written.map(described)), questions_of(questions));
    let values = [
        ("decisions", &*decisions),
        ("user_context", &context_or_none(user_context)),
        ("questions", &listed),
    ];
    Ok(Brief::of_job("decisions", fill(include_str!("decisions.md"), &values)))
}

/// A reply that fits the questions, and then the file that is made of it.
#[derive(Debug, Clone)]
pub struct Decided {
    document: Document,
    /// For each decision, the answers that it was written for.
    anchors: Vec<Vec<Anchor>>,
}

impl Decided {
    /// `questions` are those that the brief was made from.
    pub fn read(reply: &str, questions: &Document) -> Result<Self> {
        let object = object_with("decisions", reply)?;
        let mut document = ParsedFile::read(format!("{object:#}")).map_err(unfit)?.document;
        document.require(Kind::Decisions).map_err(unfit)?;
        if document.decisions.is_empty() {
            return Err(unfit("it has no decisions"));
        }
        let (origins, mut ids) = (origins_in(questions), HashSet::new());
        let known: HashSet<&String> = questions.questions().map(|question| &question.id).collect();
        for decision in &document.decisions {
            check(decision, &known)?;
            if !ids.insert(&decision.id) {
                return Err(unfit(format!("two decisions are {}", decision.id)));
            }
        }
        let anchors: Vec<_> = document.decisions.iter().map(origins).collect();
        for (decision, anchors) in document.decisions.iter_mut().zip(&anchors) {
            decision.questions = anchors.iter().map(|anchor| anchor.key.clone()).collect();
            // Only the person revises.
            if decision.status == DecisionStatus::Revised {
                set_status(decision, DecisionStatus::Resolved);
            }
        }
        keep_contradictions(&mut document, questions);
        Ok(Self { document, anchors })
    }

    /// The new file. `existing` is the old one as it is by now, annotated and linked, and `ledger` is
    /// the questions' journal.
    pub fn file(
        &self,
        syntax: Syntax,
        existing: Option<&Document>,
        ledger: &Ledger,
    ) -> Result<(ParsedFile, Self)> {
        existing.into_iter().try_for_each(require_replaceable)?;
        let mut merged = self.clone();
        let old = || existing.iter().flat_map(|old| &old.decisions);
        for kept in old().filter(|decision| is_persons(decision)) {
            merged.keep(kept, ledger.decisions.get(&kept.key).cloned().unwrap_or_default());
        }
        let Self { document, .. } = &mut merged;
        let round = existing.filter(|old| old.has_final_decisions()).map(Document::round);
        let round = round.map_or(1, |round| round.parse::<u32>().unwrap_or(1).saturating_add(1));
        document.metadata.set("round", round.into());
        if !self.document.awaiting_review().is_empty() && document.awaiting_review().is_empty() {
            document.flags.contradictory_inputs = Flag::Off;
        }
        document.metadata.set(flags::CONTRADICTION, json!(null));
        (document.syntax, document.draft) = (syntax, false);
        let file = ParsedFile::printed(document)?;
        let (printed, meant) = (&file.document.decisions, &document.decisions);
        let is_same = |(a, b): (&Decision, &Decision)| same_words(&a.decision, &b.decision);
        if printed.len() != meant.len() || !printed.iter().zip(meant).all(is_same) {
            return Err(Error::Refused("the decisions would not read back as written".into()));
        }
        Ok((file, merged))
    }

    /// Puts it in the place of the agent's decision on the same matter, or else last.
    fn keep(&mut self, kept: &Decision, anchors: Vec<Anchor>) {
        let decisions = &mut self.document.decisions;
        let tests: [&dyn Fn(&Decision) -> bool; 4] = [
            &|new| same_words(&new.decision, &kept.decision),
            &|new| same_words(&new.title, &kept.title),
            &|new| new.id == kept.id && same_words(&new.original_question, &kept.original_question),
            &|new| !new.questions.is_empty() && new.questions == kept.questions,
        ];
        let place =
            tests.iter().find_map(|test| decisions.iter().position(|d| !is_persons(d) && test(d)));
        let is_free = |id: &String| decisions.iter().all(|other| other.id != *id);
        let id = match place {
            Some(at) => decisions[at].id.clone(),
            None => {
                (decisions.len() + 1..).map(|n| format!("D{n}")).find(is_free).unwrap_or_default()
            }
        };
        let at = place.unwrap_or(decisions.len());
        let replaced = at..at + usize::from(place.is_some());
        // Where the person has said that it still holds, it stands on today's answers.
        let anchors = if kept.answer_changed { anchors } else { Vec::new() };
        decisions.splice(replaced.clone(), [Decision { id, ..kept.clone() }]);
        self.anchors.splice(replaced, [anchors]);
    }

    /// What the decisions' journal must know of `file`, in which every decision has a new name.
    pub fn deeds(&self, file: &ParsedFile) -> Vec<Deed> {
        let mut deeds = Vec::new();
        for (meant, new) in self.document.decisions.iter().zip(&file.document.decisions) {
            deeds.extend(meant.is_settled.then(|| new.settling(&file.document)));
            deeds.extend(
                meant.settled_as_written.then(|| new.leaving_as_written()).into_iter().flatten(),
            );
            let reopened = |reason| Deed::say(Says::Reopens { decision: new.key.clone(), reason });
            deeds.extend(meant.reopened.clone().map(reopened));
            let typed = |settlement| Says::Settling { subject: new.subject.clone(), settlement };
            let typed = meant.draft.clone().map(typed).map(Desk::Typed);
            deeds.extend(typed.map(Record::Desk).map(Deed::Also));
        }
        deeds
    }

    /// For the questions' journal, so that an answer given meanwhile shows as changed.
    pub fn anchors(&self, file: &ParsedFile) -> Record {
        let keys = file.document.decisions.iter().map(|decision| decision.key.clone());
        let anchors = keys.zip(self.anchors.clone()).filter(|(_, anchors)| !anchors.is_empty());
        Record::Saw(Sighting::Decided(anchors.collect()))
    }

    /// The ids of the answered questions that lead to no decision.
    pub fn uncovered(&self, questions: &Document) -> Vec<String> {
        uncovered(&self.document, questions)
    }
}

/// They have settled it, or are about to.
fn is_persons(decision: &Decision) -> bool {
    let is_in_hand = decision.reopened.is_some() || decision.draft.is_some();
    decision.is_settled || (is_in_hand && !decision.is_sent_back())
}

fn require_replaceable(old: &Document) -> Result<()> {
    if old.kind == Kind::Decisions || !old.is_blank() || !old.title.is_empty() {
        old.require(Kind::Decisions)?;
    }
    if !old.removed_decisions.is_empty() || old.decisions.iter().any(|d| d.dropped.is_some()) {
        let cause =
            "a rewrite undid what the person had decided; put that back or dismiss it first";
        return Err(Error::Refused(cause.into()));
    }
    if old.flags.scope_recommendation == Flag::On {
        return Err(Error::Refused("the scope guard blocks decisions".into()));
    }
    Ok(())
}

fn check(decision: &Decision, questions: &HashSet<&String>) -> Result<()> {
    let Decision { id, title, original_question, implication, status, sources, .. } = decision;
    let fields = [
        ("id", id),
        ("title", title),
        ("original_question", original_question),
        ("decision", &decision.decision),
        ("implication", implication),
    ];
    let cause = if let Some((field, _)) = fields.iter().find(|(_, text)| text.trim().is_empty()) {
        format!("has no `{field}`")
    } else if id.strip_prefix('D').is_none_or(|number| number.parse::<u32>().is_err()) {
        "has an id that is not like D1".into()
    } else if !status.is_final() && *status != DecisionStatus::NeedsReview {
        "is not resolved, conflict-resolved or needs-review".into()
    } else if let Some(unknown) = sources.iter().find(|id| !questions.contains(id)) {
        format!("comes from {unknown}, and there is no such question")
    } else {
        return Ok(());
    };
    Err(unfit(format!("decision {id} {cause}")))
}

fn set_status(decision: &mut Decision, status: DecisionStatus) {
    (decision.status, decision.status_text) = (status, status.name().into());
}

/// Final decisions end an evaluation's contradictions, so one that the reply passes over in silence
/// is marked for review.
fn keep_contradictions(decisions: &mut Document, questions: &Document) {
    for sides in questions.contradictions() {
        let is_concerned =
            |d: &&mut Decision| sides.iter().any(|side| d.questions.contains(&side.key));
        let concerned: Vec<_> = decisions.decisions.iter_mut().filter(is_concerned).collect();
        if concerned.iter().any(|d| d.status == DecisionStatus::ConflictResolved) {
            continue;
        }
        if concerned.iter().all(|d| d.status == DecisionStatus::Resolved) {
            concerned.into_iter().for_each(|d| set_status(d, DecisionStatus::NeedsReview));
        }
        decisions.flags.contradictory_inputs = Flag::On;
    }
}
