//! The rules about how JSON files are written, and those of evaluations.

use std::collections::HashSet;

use crate::formats::clarifications_json::object_of;
use crate::formats::{Judgement, ParsedFile};
use crate::model::{Diagnostics, VerdictKind, is_refinement, number_of, parent_of};
use crate::syntax::json::{Json, Object};

fn require(object: &Object, keys: &[&str], owner: &str, line: u32, found: &mut Diagnostics) {
    for key in keys.iter().filter(|key| object.member(key).is_none()) {
        found.error("missing_field", line, format!("add `{key}` to {owner}"));
    }
}

pub(crate) fn decisions(file: &ParsedFile, found: &mut Diagnostics) {
    let root = Json::new(file.text()).root().unwrap_or_default();
    require(&root, &["version", "metadata", "decisions"], "the file", 1, found);
}

pub(crate) fn clarifications(file: &ParsedFile, found: &mut Diagnostics) {
    let json = Json::new(file.text());
    let root = json.root().unwrap_or_default();
    require(&root, &["version", "metadata", "sections"], "the file", 1, found);
    for question in file.document.questions() {
        let own = (number_of(&question.id), is_refinement(&question.id));
        for child in question.refinements.iter().filter(|child| parent_of(&child.id) != Some(own)) {
            let example = format!("R{}{}", own.0, if own.1 { "a" } else { ".1" });
            let message =
                format!("{} stands under {}; give it an id like {example}", child.id, question.id);
            found.error("wrong_parent", child.line, message);
        }
        let object = object_of(&json, question);
        require(&object, &["text", "must_answer"], &question.id, question.line, found);
        for key in
            ["answer_choice", "answer_text"].iter().filter(|key| object.member(key).is_none())
        {
            let message = format!("add `\"{key}\": null` to {}", question.id);
            found.warn("missing_slot", question.line, message);
        }
    }
}

pub(crate) fn evaluation(
    json: &Json,
    root: &Object,
    judgements: &[Judgement],
    found: &mut Diagnostics,
) {
    let keys =
        ["verdict", "answered_count", "empty_count", "vague_count", "total_count", "per_question"];
    require(root, &keys, "the file", 1, found);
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
