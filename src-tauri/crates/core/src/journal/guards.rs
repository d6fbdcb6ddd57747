//! Only a person lowers a guard. One that was seen stays on record, whatever becomes of the file.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{About, Branches, Deed, Ledger, Record, Said, Says, Subject};
use crate::model::{
    AnswerSource, Completion, Decision, DecisionStatus, Document, Flag, Question, QuestionContent,
};
use crate::text::{fingerprint, hex, one_line};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guard {
    Scope,
    Contradiction,
    /// `topic` stays the same in a later round, and whatever is decided.
    Review {
        topic: String,
        id: String,
        title: String,
        decision: String,
    },
    MustAnswer(QuestionContent),
}

/// A guard that is on record and no longer in the file, with the difference in words.
#[derive(Debug, Clone, PartialEq)]
pub struct Lowered {
    pub guard: Guard,
    /// Empty for a flag.
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) difference: String,
}

impl Guard {
    pub(crate) fn of_review(decision: &Decision) -> Self {
        let Decision { id, title, decision: words, original_question, .. } = decision;
        let topic = hex(fingerprint(title, fingerprint(original_question, 0)));
        Self::Review { topic, id: id.clone(), title: title.clone(), decision: words.clone() }
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Scope => "scope",
            Self::Contradiction => "contradiction",
            Self::Review { topic, .. } => topic,
            Self::MustAnswer(question) => &question.key,
        }
    }

    pub fn subject(&self) -> Subject {
        About::Guard.named(self.name())
    }

    fn lowered_in(&self, document: &Document, questions: &Questions) -> Lowered {
        let (id, title, difference) = match self {
            Self::Scope => {
                ("", "The scope", "The agent had found it too broad. That warning is gone.".into())
            }
            Self::Contradiction => {
                ("", "The contradiction", "The agent had reported one. That report is gone.".into())
            }
            Self::Review { id, title, decision, .. } => {
                let all = || document.decisions.iter();
                let now = all().find(|d| d.title == *title).or_else(|| all().find(|d| d.id == *id));
                let was = one_line(decision);
                let end = match now.map(|now| (now.status.name(), one_line(&now.decision))) {
                    None => format!("is gone. It said: “{was}”"),
                    Some((status, is)) if is == was => format!("is now marked {status}."),
                    Some((status, is)) => format!("is now {status}.\nBefore: “{was}”\nNow: “{is}”"),
                };
                let difference = format!("It needed review, and {end}");
                (now.map_or(id, |now| &now.id).as_str(), title.as_str(), difference)
            }
            Self::MustAnswer(old) => {
                let (id, end) = match questions.get(old.key.as_str()) {
                    Some(now) if now.must_answer && !now.optional => (&now.id, "was passed over"),
                    Some(now) => (&now.id, "no longer has to"),
                    None => (&old.id, "was reworded or removed"),
                };
                (id.as_str(), old.title.as_str(), format!("It had to be answered, and {end}."))
            }
        };
        Lowered { guard: self.clone(), id: id.into(), title: title.into(), difference }
    }
}

type Questions<'a> = HashMap<&'a str, &'a Question>;

impl Document {
    /// Those that are no question's. A flag that cannot be told is not off.
    fn marks_for_review(&self, is_up: fn(&Flag) -> bool) -> impl Iterator<Item = Guard> {
        let flags = [
            is_up(&self.flags.scope_recommendation).then_some(Guard::Scope),
            is_up(&self.flags.contradictory_inputs).then_some(Guard::Contradiction),
        ];
        let marked = self.decisions.iter().filter(|d| d.status == DecisionStatus::NeedsReview);
        flags.into_iter().flatten().chain(marked.map(Guard::of_review))
    }

    /// An approval must be answered too.
    fn musts(&self) -> impl Iterator<Item = &Question> {
        let (is_past, is_over) =
            (self.conventions.completion == Completion::Nothing, self.is_over());
        self.questions().filter(move |q| {
            (q.must_answer || (q.is_approval && q.open))
                && !q.optional
                && !(is_over || (is_past && q.open))
        })
    }

    pub(super) fn guard_names(&self) -> HashSet<String> {
        let marks = self.marks_for_review(|flag| *flag != Flag::Off);
        let musts = self.musts().map(|question| question.key.clone());
        marks.map(|guard| guard.name().into()).chain(musts).collect()
    }

    /// Whether a rewrite could take something from it that must be noticed.
    pub(super) fn is_worth_a_record(&self) -> bool {
        self.questions().next().is_some()
            || self.marks_for_review(|flag| *flag == Flag::On).next().is_some()
    }

    /// What ends the guards that the person's own edit takes out.
    pub fn lowering_to(&self, edited: &Self) -> Vec<Deed> {
        let left = LazyCell::new(|| edited.guard_names());
        let marks = self.marks_for_review(|flag| *flag == Flag::On);
        marks.filter(|old| !left.contains(old.name())).map(|old| Deed::End(old.subject())).collect()
    }
}

impl Ledger {
    pub(super) fn guards(&self) -> impl Iterator<Item = &Guard> {
        self.all(About::Guard).filter_map(|said| match &said.says {
            Says::Guards(guard) => Some(guard),
            _ => None,
        })
    }

    /// An answer is guarded in its own way. An autofilled one still needs the tag, for `--strict`.
    fn has_answered(&self, key: &str, question: Option<&Question>) -> bool {
        self.answer(key).is_some_and(|kept| {
            kept.answer.is_some_and(|answer| answer.non_answer().is_none())
                && !question.is_some_and(|question| question.open)
                && (kept.source != AnswerSource::Autofilled || self.has_sent_kept(kept))
        })
    }

    fn is_settled(&self, guard: &Guard, questions: &Questions) -> bool {
        matches!(guard, Guard::MustAnswer(QuestionContent { key, .. })
            if self.has_answered(key, questions.get(key.as_str()).copied()))
    }

    /// The record of the guards that are new, and of those that are answered or on another branch.
    pub(crate) fn guarding(
        &self,
        document: &Document,
        branches: Option<&Branches>,
        id: &str,
    ) -> Vec<Record> {
        let is_new = |name: &str| self.said(About::Guard, name).is_none();
        let musts =
            document.musts().filter(|q| is_new(&q.key) && !self.has_answered(&q.key, Some(q)));
        let marks = document.marks_for_review(|flag| *flag == Flag::On);
        let raised = marks
            .filter(|guard| is_new(guard.name()))
            .chain(musts.map(|question| Guard::MustAnswer(question.asked())));

        let (questions, present) =
            (LazyCell::new(|| document.by_key()), LazyCell::new(|| document.guard_names()));
        let is_elsewhere = |guard: &Guard| {
            branches.is_some_and(|all| all.has_guard_elsewhere(guard.name()))
                && !present.contains(guard.name())
                && self.said(About::Guard, guard.name()).is_some_and(Said::is_local)
        };
        let ended =
            self.guards().filter(|guard| self.is_settled(guard, &questions) || is_elsewhere(guard));
        let deeds: Vec<_> = raised
            .map(|guard| Deed::say(Says::Guards(guard)))
            .chain(ended.map(|guard| Deed::End(guard.subject())))
            .collect();
        Vec::from_iter(self.found(id, deeds))
    }

    pub(crate) fn lowered(&self, document: &Document) -> Vec<Lowered> {
        let (questions, present) =
            (LazyCell::new(|| document.by_key()), LazyCell::new(|| document.guard_names()));
        let mut lowered: Vec<_> = self
            .guards()
            .filter(|guard| !present.contains(guard.name()) && !self.is_settled(guard, &questions))
            .map(|guard| guard.lowered_in(document, &questions))
            .collect();
        lowered.sort_by_cached_key(|each| (each.id.len(), each.id.clone(), each.title.clone()));
        lowered
    }
}

impl std::fmt::Display for Lowered {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        one_line(&format!("{} {}: {}", self.id, self.title, self.difference)).fmt(formatter)
    }
}
