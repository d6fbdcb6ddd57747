//! Adds refinements to a file. A merge only adds, and the same merge twice adds nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::questions::{asking_the_same, name_of_new};
use super::repeat::Gist;
use super::{Proposals, RoundPlan, RoundStatus};
use crate::formats::ParsedFile;
use crate::model::{Flag, Kind, Question, is_refinement, number_of, parent_of};
use crate::text::some_of;
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct RoundReport {
    pub status: RoundStatus,
    /// One sentence.
    pub message: String,
    /// How many refinements were added.
    pub added: u32,
    /// New questions included.
    pub added_ids: Vec<String>,
    /// How many the file has now.
    pub refinement_count: u32,
    /// How many sections got any.
    pub section_count: u32,
    /// How many were left out as repeats.
    pub repeats: u32,
    pub failed_sections: Vec<FailedSection>,
    /// Includes each object that was left out as unfit, with the cause.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct FailedSection {
    /// The brief's name, or the reply's file.
    pub name: String,
    pub cause: String,
}

impl RoundReport {
    /// For a round that ended before any merge.
    pub fn without_merge(plan: RoundPlan, file: &ParsedFile) -> Self {
        Self {
            status: plan.status,
            message: plan.message,
            added: 0,
            added_ids: Vec::new(),
            refinement_count: file.document.refinement_count() as u32,
            section_count: 0,
            repeats: 0,
            failed_sections: Vec::new(),
            warnings: plan.warnings,
        }
    }
}

/// A question of the file that gets refinements.
struct Parent<'a> {
    question: &'a Question,
    /// Of its refinements, then of those added.
    gists: Vec<Gist>,
    added: Vec<Question>,
}

struct Merge<'a> {
    /// By line and key, which is the file's order.
    parents: BTreeMap<(u32, &'a str), Parent<'a>>,
    taken: HashSet<String>,
    repeats: u32,
}

impl<'a> Merge<'a> {
    fn add(&mut self, question: &'a Question, mut proposal: Question) {
        let gists = || question.refinements.iter().map(Gist::of).collect();
        let parent = self.parents.entry((question.line, &question.key)).or_insert_with(|| Parent {
            question,
            gists: gists(),
            // Most get one, and a list would start with room for four.
            added: Vec::with_capacity(1),
        });
        let (gist, children) = (Gist::of(&proposal), std::mem::take(&mut proposal.refinements));
        let repeated = parent.gists.iter().position(|known| known.repeats(&gist));
        let position = repeated.unwrap_or(parent.gists.len());
        if repeated.is_some() {
            self.repeats += 1;
        } else if let Some(id) = free_id(&question.id, &proposal.id, &mut self.taken) {
            parent.gists.push(gist);
            parent.added.push(Question { id, ..proposal });
        }
        // Ids go two levels deep and no further.
        for child in children.into_iter().filter(|_| !is_refinement(&question.id)) {
            match question.refinements.get(position) {
                Some(existing) => self.add(existing, child),
                None => self.add_under_new(question, position - question.refinements.len(), child),
            }
        }
    }

    fn add_under_new(&mut self, question: &'a Question, position: usize, child: Question) {
        let parent = self.parents.get_mut(&(question.line, question.key.as_str()));
        let Some(new) = parent.and_then(|parent| parent.added.get_mut(position)) else { return };
        let gist = Gist::of(&child);
        if new.refinements.iter().any(|known| Gist::of(known).repeats(&gist)) {
            self.repeats += 1;
        } else if let Some(id) = free_id(&new.id, &child.id, &mut self.taken) {
            new.refinements.push(Question { id, refinements: Vec::new(), ..child });
        }
    }
}

/// The proposed id if it fits the parent and is free, else the first that is.
fn free_id(parent: &str, proposed: &str, taken: &mut HashSet<String>) -> Option<String> {
    let (number, refines) = (number_of(parent), is_refinement(parent));
    let is_well_formed =
        crate::syntax::markdown::item_id(proposed).is_some_and(|(id, _)| id == proposed);
    let fitting = (is_well_formed && parent_of(proposed) == Some((number, refines)))
        .then(|| proposed.to_owned());
    let letters = ('a'..='z').map(|letter| format!("R{number}{letter}")).filter(|_| refines);
    let numbers = (1..).map(|n| format!("R{number}.{n}")).take_while(|_| !refines);
    fitting.into_iter().chain(letters).chain(numbers).find(|id| taken.insert(id.clone()))
}

impl ParsedFile {
    pub fn with_refinements(&self, proposals: &Proposals) -> Result<(Self, RoundReport)> {
        let document = &self.document;
        document.require(Kind::Clarifications)?;
        let mut plan = RoundPlan {
            status: RoundStatus::Ok,
            message: String::new(),
            briefs: Vec::new(),
            warnings: [&proposals.rejected[..], &proposals.warnings].concat(),
        };
        if document.flags.scope_recommendation != Flag::Off {
            (plan.status, plan.message) =
                (RoundStatus::ScopeGuard, super::brief::SCOPE_MESSAGE.into());
            return Ok((self.clone(), RoundReport::without_merge(plan, self)));
        }

        let (file, new_ids) = self.with_questions(&proposals.questions)?;
        let document = &file.document;
        // A sub-refinement's follow-ups go beside it.
        let mut homes: HashMap<&str, (usize, &Question)> = HashMap::new();
        for (at, section) in document.sections.iter().enumerate() {
            for question in section.all_questions() {
                let (_, home) = *homes.entry(&question.key).or_insert((at, question));
                let subs = question.refinements.iter().filter(|_| is_refinement(&question.id));
                homes.extend(subs.map(|sub| (sub.key.as_str(), (at, home))));
            }
        }
        let taken = document.questions().map(|question| question.id.clone()).collect();
        let mut merge = Merge { parents: BTreeMap::new(), taken, repeats: 0 };
        let new_keys: HashMap<_, _> = proposals
            .questions
            .iter()
            .filter_map(|(_, new)| Some((name_of_new(new), &asking_the_same(document, new)?.key)))
            .collect();
        for (key, proposal) in &proposals.accepted {
            match homes.get(new_keys.get(key).copied().unwrap_or(key).as_str()) {
                Some((_, parent)) => merge.add(parent, proposal.clone()),
                None => plan.warnings.push(format!(
                    "“{}” was left out: its parent changed meanwhile",
                    proposal.title
                )),
            }
        }

        let parents: Vec<&Parent> =
            merge.parents.values().filter(|parent| !parent.added.is_empty()).collect();
        plan.warnings.extend(
            parents
                .iter()
                .flat_map(|parent| super::rules::of_parent(parent.question, &parent.added)),
        );
        let added = parents.iter().flat_map(|parent| &parent.added).flat_map(Question::family);
        let added_ids: Vec<String> = added.map(|question| question.id.clone()).collect();
        let sections: HashSet<usize> =
            parents.iter().map(|parent| homes[parent.question.key.as_str()].0).collect();
        let total = document.refinement_count() + added_ids.len();
        let added: Vec<_> =
            parents.iter().map(|parent| (parent.question, &*parent.added)).collect();
        let splices =
            (!added.is_empty()).then(|| (self.format.write_refinements)(&file, &added, total));
        let edited = file.spliced(splices.unwrap_or_default())?;

        if edited.document.refinement_count() != total || !edited.keeps_all_of(document) {
            let cause = "the refinements would not read back under their parents; have the agent mend the ids";
            return Err(Error::Refused(cause.into()));
        }
        plan.message = format!(
            "Detailed research complete: {} refinements added across {} sections.",
            added_ids.len(),
            sections.len()
        );
        if !new_ids.is_empty() {
            plan.message += &format!(" The new questions are {}.", some_of(&new_ids));
        }
        let report = RoundReport {
            added: added_ids.len() as u32,
            added_ids: [new_ids, added_ids].concat(),
            section_count: sections.len() as u32,
            repeats: merge.repeats,
            ..RoundReport::without_merge(plan, &edited)
        };
        Ok((edited, report))
    }
}
