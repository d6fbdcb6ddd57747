//! Draft decisions, made from the answers with no model involved.

use std::collections::{HashMap, HashSet};

use crate::formats::ParsedFile;
use crate::model::{
    Decision, DecisionStatus, Document, DraftAnswer, Flag, Kind, Question, VerdictKind,
};
use crate::{Error, Result};

/// Drafts for an annotated document. `existing` is the decisions file that they would replace.
pub fn draft_decisions(questions: &Document, existing: Option<&Document>) -> Result<ParsedFile> {
    existing.into_iter().chain([questions]).try_for_each(Document::require_intact)?;
    if questions.flags.scope_recommendation != Flag::Off {
        return Err(Error::Refused("the scope guard blocks decisions".into()));
    }
    if existing.is_some_and(|old| !old.has_only_drafts()) {
        let cause = "there are decisions that are not drafts, and those are never overwritten";
        return Err(Error::Refused(cause.into()));
    }
    let by_id: HashMap<&str, &Question> =
        questions.questions().map(|q| (q.id.as_str(), q)).collect();
    let syntax = existing.map(|old| old.syntax).unwrap_or_default();
    let mut document =
        Document { kind: Kind::Decisions, syntax, draft: true, ..Document::default() };
    let mut pairs = HashSet::new();
    for section in &questions.sections {
        for question in section.all_questions() {
            let verdict = question.verdict.as_ref().filter(|verdict| verdict.current);
            let others = question
                .verdict
                .iter()
                .flat_map(|v| &v.contradicts)
                .filter_map(|id| by_id.get(id.as_str()));
            let mut sides: Vec<Vec<&Question>> =
                others.map(|other| vec![question, other]).collect();
            let status = match verdict.map_or(VerdictKind::Clear, |verdict| verdict.verdict) {
                _ if question.open && question.must_answer => DecisionStatus::CriticalGap,
                _ if !question.is_answered() => continue,
                _ if !sides.is_empty() => DecisionStatus::Contradiction,
                VerdictKind::Contradictory => DecisionStatus::Contradiction,
                _ => DecisionStatus::Draft,
            };
            if status != DecisionStatus::Contradiction || sides.is_empty() {
                sides = vec![vec![question]];
            }
            for sides in sides {
                let (first, last) = (&sides[0].key, &sides[sides.len() - 1].key);
                if pairs.insert((first.min(last), first.max(last))) {
                    let id = format!("D{}", document.decisions.len() + 1);
                    document.decisions.push(Decision {
                        id,
                        section: section.title.clone(),
                        ..entry(status, &sides)
                    });
                }
            }
        }
    }
    ParsedFile::printed(&document)
}

fn entry(status: DecisionStatus, sides: &[&Question]) -> Decision {
    let titles = sides.iter().map(|side| side.title.as_str()).collect::<Vec<_>>().join(" vs. ");
    let is_contradiction = status == DecisionStatus::Contradiction;
    let answer = |side: &&Question| DraftAnswer {
        question: is_contradiction.then(|| side.id.clone()),
        text: side
            .reply()
            .filter(|_| !side.open)
            .map_or_else(|| "(not answered)".into(), |reply| reply.in_words()),
    };
    let origin = |side: &&Question| {
        Some(format!("The answer to {} is {}.", side.id, side.answer.as_ref()?.source.caveat()?))
    };
    Decision {
        title: match status {
            DecisionStatus::CriticalGap => format!("[Critical Gap] {titles}"),
            DecisionStatus::Contradiction => format!("[Contradiction] {titles}"),
            _ => titles,
        },
        sources: sides.iter().map(|side| side.id.clone()).collect(),
        answers: sides.iter().map(answer).collect(),
        implication: sides.iter().filter_map(origin).collect::<Vec<_>>().join(" "),
        status,
        status_text: status.name().into(),
        ..Decision::default()
    }
}
