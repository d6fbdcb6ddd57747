//! The rules of each format's spec. Those here hold in Markdown and JSON alike.

pub(crate) mod json;
mod layout;
pub(super) mod markdown;

use std::collections::HashSet;

use serde_json::Value;

use super::ParsedFile;
use crate::model::{
    Decision, DecisionStatus, Diagnostics, Document, Flag, Kind, Question, Syntax, flags, ids_in,
};
use crate::text::pattern;

pub(crate) fn lint(
    file @ ParsedFile { document, format, .. }: &ParsedFile,
    found: &mut Diagnostics,
) {
    let is_known = document.kind != Kind::Unknown;
    let is_stub = document.flags.scope_recommendation == Flag::On;
    let place = if document.syntax == Syntax::Json { "`metadata`" } else { "the frontmatter" };
    for key in format.counts.iter().filter(|_| is_known && !is_stub) {
        let (value, line) = (document.metadata.get(key), document.metadata.line(key));
        if value.is_none() {
            found.error("missing_field", 1, format!("add `{key}` to {place}"));
        } else if value.is_some_and(|value| !value.is_u64()) {
            found.warn("wrong_type", line, format!("make `{key}` a whole number"));
        }
    }
    for (name, flag) in [
        (flags::SCOPE, &document.flags.scope_recommendation),
        (flags::CONTRADICTION, &document.flags.contradictory_inputs),
    ] {
        let (line, advice) = (document.metadata.line(name), format!("make `{name}` true or false"));
        if matches!(flag, Flag::Unknown(_)) && document.metadata.unreadable.is_none() {
            found.error("unreadable_flag", line, advice);
        } else if document
            .metadata
            .get(name)
            .is_some_and(|value| !value.is_boolean() && value != "revised")
        {
            found.warn("wrong_type", line, advice);
        }
    }
    format.lints.iter().filter(|_| is_known).for_each(|lint| lint(file, found));
}

pub(super) fn questions(ParsedFile { document, .. }: &ParsedFile, found: &mut Diagnostics) {
    let ids: HashSet<&str> = document.questions().map(|question| question.id.as_str()).collect();
    let priority =
        document.metadata.get("priority_questions").map(ToString::to_string).unwrap_or_default();
    for id in ids_in(&priority).iter().filter(|id| !ids.contains(id.as_str())) {
        let line = document.metadata.line("priority_questions");
        let message = format!("`priority_questions` names {id}, which is not in the file");
        found.error("unknown_question", line, message);
    }
    for (key, is_right, wanted) in [
        ("priority_questions", Value::is_array as fn(&Value) -> bool, "a list"),
        ("status", Value::is_string, "a word"),
    ] {
        if document.metadata.get(key).is_some_and(|value| !is_right(value)) {
            found.warn("wrong_type", document.metadata.line(key), format!("make `{key}` {wanted}"));
        }
    }
    let listed = ids_in(&priority);
    let is_sound = !priority.is_empty() && listed.iter().all(|id| ids.contains(id.as_str()));
    for top in document
        .top_questions()
        .filter(|top| top.must_answer && is_sound && !listed.contains(&top.id))
    {
        found.warn(
            "priority",
            top.line,
            format!("add {} to `priority_questions`, since it must be answered", top.id),
        );
    }
    for refinement in document.top_questions().flat_map(|top| top.family().skip(1)) {
        if !pattern!(r"^R[0-9]+\.[0-9]+[a-z]?$").is_match(&refinement.id) {
            found.warn(
                "id_form",
                refinement.line,
                format!("number {} as R1.1, or R1.1a", refinement.id),
            );
        }
        if !refinement.consolidated_from.is_empty() {
            found.warn(
                "label_form",
                refinement.line,
                format!(
                    "only first-round questions are consolidated; remove that from {}",
                    refinement.id
                ),
            );
        }
    }
    for top in
        document.top_questions().filter(|top| !pattern!(r"^(?:Q[0-9]+|R.*)$").is_match(&top.id))
    {
        found.warn("id_form", top.line, format!("number {} as Q1, Q2 and so on", top.id));
    }
    document.questions().for_each(|each| question(each, document.syntax, found));
}

pub(super) fn decisions(ParsedFile { document, .. }: &ParsedFile, found: &mut Diagnostics) {
    if document.metadata.get("round").is_some_and(|round| round == 0) {
        found.error("wrong_type", document.metadata.line("round"), "`round` starts at 1");
    }
    if let (Flag::On, Some(first)) =
        (&document.flags.scope_recommendation, document.decisions.first())
    {
        found.warn(
            "scope_stub",
            first.line,
            "a file that finds the scope too broad holds no decisions",
        );
    }
    document
        .decisions
        .iter()
        .zip(1..)
        .for_each(|(each, number)| decision(document, each, number, found));
}

fn question(question: &Question, syntax: Syntax, found: &mut Diagnostics) {
    let Question { id, line, choices, .. } = question;
    if question.title.is_empty() {
        found.error("missing_field", *line, format!("give {id} a title"));
    }
    if question.text == question.title {
        found.warn("missing_text", *line, format!("give {id} a text besides its title"));
    }
    let advice = format!("give {id} two to four choices and “Other (please specify)”");
    match choices.iter().filter(|choice| !choice.is_other).count() {
        0 | 1 => found.error("choices", *line, advice),
        2..=4 if choices.last().is_some_and(|last| last.is_other) => {}
        _ => found.warn("choices", *line, advice),
    }
    if choices.iter().map(|choice| &choice.id).collect::<HashSet<_>>().len() < choices.len() {
        found.error("choices", *line, format!("give each choice of {id} its own id"));
    } else if !choices.iter().zip('A'..).all(|(choice, letter)| choice.id.chars().eq([letter])) {
        found.warn("choices", *line, format!("letter the choices of {id} A, B, C in order"));
    }
    let advice = match question.recommendation.as_ref().map(|recommendation| &recommendation.choice)
    {
        None if syntax == Syntax::Markdown => {
            return found.error(
                "missing_field",
                *line,
                format!("add a `**Recommendation:**` line to {id}"),
            );
        }
        None => format!("add a `recommendation` to {id}, so that it can be autofilled"),
        Some(None) => format!("start the recommendation of {id} with one letter, as in `B — why`"),
        Some(Some(choice)) if question.choice(choice).is_some() => return,
        Some(Some(choice)) => {
            let message = format!("{id} recommends {choice}, which is none of its choices");
            return found.error("recommendation", *line, message);
        }
    };
    found.warn("recommendation", *line, advice);
}

fn decision(document: &Document, decision: &Decision, number: usize, found: &mut Diagnostics) {
    let Decision { id, line, status, .. } = decision;
    if *id != format!("D{number}") {
        let message = format!("decisions are numbered in order; make “{id}” D{number}");
        found.warn("id_form", *line, message);
    }
    let fields = [
        ("a source", status.is_draft() && decision.sources.is_empty()),
        ("an original question", !status.is_draft() && decision.original_question.is_empty()),
        ("a decision", !status.is_draft() && decision.decision.is_empty()),
        ("an implication", !status.is_draft() && decision.implication.is_empty()),
        ("a title", decision.title.is_empty()),
    ];
    for (field, _) in fields.into_iter().filter(|(_, is_missing)| *is_missing) {
        found.error("missing_field", *line, format!("give {id} {field}"));
    }
    let is_allowed = match status {
        DecisionStatus::Missing | DecisionStatus::Unknown => false,
        DecisionStatus::Revised => document.conventions.settled == *status,
        _ => document.draft || !status.is_draft(),
    };
    if !is_allowed {
        let has = if decision.status_text.is_empty() {
            "no status".into()
        } else {
            format!("the status “{}”", decision.status_text)
        };
        let message = format!("{id} has {has}; use resolved, conflict-resolved or needs-review");
        found.error("status", *line, message);
    }
}

pub(super) fn mission(ParsedFile { document, .. }: &ParsedFile, found: &mut Diagnostics) {
    let Some(mission) = &document.mission else { return };
    let is_clarifying = mission.status == "clarifying";
    let parts = [
        ("a `status`", mission.status.is_empty()),
        ("a `type`", mission.kind.is_none()),
        ("text under `## INTENT`", mission.intent.is_empty()),
        ("questions under `## NEED_CLARIFICATION`", is_clarifying && document.sections.is_empty()),
        ("paths under `## SCOPE`", mission.status == "planned" && mission.scope.is_empty()),
        ("steps under `## PLAN`", mission.status == "planned" && mission.steps.is_empty()),
    ];
    for (part, _) in parts.into_iter().filter(|(_, is_missing)| *is_missing) {
        found.error("missing_field", 1, format!("the mission needs {part}"));
    }
}
