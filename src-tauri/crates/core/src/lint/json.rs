//! The rules about how JSON files are written, and those of evaluations and plans.

use std::collections::HashSet;

use crate::ParsedFile;
use crate::formats::Slot;
use crate::formats::json::{Json, Object};
use crate::model::{Diagnostics, Kind, Syntax};
use crate::plan::{PathKind, PlanReview};
use crate::rules::{Judgement, VerdictKind};

fn require(object: &Object, keys: &[&str], owner: &str, line: u32, found: &mut Diagnostics) {
    for key in keys.iter().filter(|key| object.member(key).is_none()) {
        found.error("missing_field", line, format!("add `{key}` to {owner}"));
    }
}

pub(super) fn lint(file: &ParsedFile, found: &mut Diagnostics) {
    let json = Json::new(file.text());
    let list = if file.document.kind == Kind::Decisions { "decisions" } else { "sections" };
    require(&json.root().unwrap_or_default(), &["version", "metadata", list], "the file", 1, found);
    for question in file.document.questions() {
        let Slot::Object(start) = question.slot else { continue };
        let object = json.object_at(start).unwrap_or_default();
        require(&object, &["text", "must_answer"], &question.id, question.line, found);
        for key in
            ["answer_choice", "answer_text"].iter().filter(|key| object.member(key).is_none())
        {
            found.warn(
                "missing_slot",
                question.line,
                format!("add `\"{key}\": null` to {}", question.id),
            );
        }
    }
}

/// Lints an evaluation or a plan, and tells whether the file is one.
pub(super) fn lint_other_file(file: &ParsedFile, found: &mut Diagnostics) -> bool {
    if (file.document.syntax, file.document.kind) != (Syntax::Json, Kind::Unknown) {
        return false;
    }
    let json = Json::new(file.text());
    let root = json.root().unwrap_or_default();
    if let Ok(judgements) = Judgement::read_all(file.text(), found) {
        lint_evaluation(&json, &root, &judgements, found);
        return true;
    }
    let is_plan = ["intent", "plan"].iter().any(|key| root.member(key).is_some());
    if let Some(review) = PlanReview::of(file.text(), |_| PathKind::File).ok().filter(|_| is_plan) {
        let validation = review.validation;
        validation
            .errors
            .into_iter()
            .chain(validation.security_issues)
            .for_each(|error| found.error("plan", 1, error));
        validation.warnings.into_iter().for_each(|warning| found.warn("plan", 1, warning));
    }
    is_plan
}

fn lint_evaluation(json: &Json, root: &Object, judgements: &[Judgement], found: &mut Diagnostics) {
    require(
        root,
        &["verdict", "answered_count", "empty_count", "vague_count", "total_count", "per_question"],
        "the file",
        1,
        found,
    );
    let mut seen = HashSet::new();
    for judgement in judgements {
        let (id, line) = (&judgement.question_id, judgement.line);
        if !id.is_empty() && !seen.insert(id) {
            found.error("duplicate_id", line, format!("{id} has a second verdict; keep one"));
        }
        match judgement.verdict {
            VerdictKind::Unknown => {
                let known = "clear, needs_refinement, not_answered, vague or contradictory";
                found.error("verdict", line, format!("make the verdict of {id} {known}"));
            }
            VerdictKind::Contradictory if judgement.contradicts.is_none() => {
                found.warn("verdict", line, format!("say in `contradicts` what {id} contradicts"))
            }
            _ => {}
        }
    }
    let with =
        |kinds: &[VerdictKind]| judgements.iter().filter(|j| kinds.contains(&j.verdict)).count();
    let counts = [
        ("total_count", judgements.len()),
        ("answered_count", with(&[VerdictKind::Clear, VerdictKind::NeedsRefinement])),
        ("empty_count", with(&[VerdictKind::NotAnswered])),
        ("vague_count", with(&[VerdictKind::Vague])),
        ("contradictory_count", with(&[VerdictKind::Contradictory])),
    ];
    for (key, count) in counts.into_iter().filter(|_| root.get("per_question").is_some()) {
        if let Some(declared) = root.get(key).filter(|declared| declared.raw() != count.to_string())
        {
            let message =
                format!("`{key}` says {}, but `per_question` has {count}", declared.raw());
            found.error("count_mismatch", json.line_of(declared), message);
        }
    }
}
