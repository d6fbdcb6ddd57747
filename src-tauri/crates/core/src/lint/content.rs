//! The rules that hold in Markdown and JSON alike.

use std::collections::HashSet;

use crate::formats::clarifications_md::{number_of, parent_of};
use crate::formats::flags;
use crate::model::{
    Decision, DecisionStatus, Diagnostics, Document, Flag, Kind, Question, Syntax, ids_in,
};
use crate::text::pattern;

pub(super) fn lint(document: &Document, found: &mut Diagnostics) {
    let is_stub = document.flags.scope_recommendation == Flag::On;
    let required: &[&str] = match (document.kind, document.syntax) {
        (Kind::Clarifications | Kind::Decisions, _) if is_stub => &[],
        (Kind::Clarifications, Syntax::Markdown) => {
            &["question_count", "sections", "duplicates_removed", "refinement_count"]
        }
        (Kind::Clarifications, Syntax::Json) => {
            &["question_count", "section_count", "refinement_count"]
        }
        (Kind::Decisions, _) => &["decision_count", "conflicts_resolved", "round"],
        _ => &[],
    };
    let place = if document.syntax == Syntax::Json { "`metadata`" } else { "the frontmatter" };
    for key in required {
        match document.metadata.get(key) {
            None => found.error("missing_field", 1, format!("add `{key}` to {place}")),
            Some(value) if value.is_u64() => {}
            Some(_) => found.warn(
                "wrong_type",
                document.metadata.line(key),
                format!("make `{key}` a whole number"),
            ),
        }
    }
    for (name, flag) in [
        (flags::SCOPE, &document.flags.scope_recommendation),
        (flags::CONTRADICTION, &document.flags.contradictory_inputs),
    ] {
        if matches!(flag, Flag::Unknown(_)) && document.metadata.unreadable.is_none() {
            found.error(
                "unreadable_flag",
                document.metadata.line(name),
                format!("make `{name}` true or false"),
            );
        }
    }
    match document.kind {
        Kind::Clarifications => questions(document, found),
        Kind::Decisions => document
            .decisions
            .iter()
            .zip(1..)
            .for_each(|(d, number)| decision(document, d, number, found)),
        Kind::Mission => mission(document, found),
        Kind::Aidlc | Kind::Unknown => {}
    }
}

fn questions(document: &Document, found: &mut Diagnostics) {
    let ids: HashSet<&str> = document.questions().map(|question| question.id.as_str()).collect();
    let priority =
        document.metadata.get("priority_questions").map(ToString::to_string).unwrap_or_default();
    for id in ids_in(&priority).iter().filter(|id| !ids.contains(id.as_str())) {
        let line = document.metadata.line("priority_questions");
        found.error(
            "unknown_question",
            line,
            format!("`priority_questions` names {id}, which is not in the file"),
        );
    }
    for top in
        document.top_questions().filter(|top| !pattern!(r"^(?:Q[0-9]+|R.*)$").is_match(&top.id))
    {
        found.warn("id_form", top.line, format!("number {} as Q1, Q2 and so on", top.id));
    }
    for parent in document.questions() {
        question(parent, document.syntax, found);
        let own = (number_of(&parent.id), parent.id.starts_with('R'));
        for child in parent
            .refinements
            .iter()
            .filter(|child| document.syntax == Syntax::Json && parent_of(&child.id) != Some(own))
        {
            let example = format!("R{}{}", own.0, if own.1 { "a" } else { ".1" });
            found.error(
                "wrong_parent",
                child.line,
                format!("{} stands under {}; give it an id like {example}", child.id, parent.id),
            );
        }
    }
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
        2..=4 if question.other().is_some() => {}
        _ => found.warn("choices", *line, advice),
    }
    if choices.iter().map(|choice| &choice.id).collect::<HashSet<_>>().len() < choices.len() {
        found.error("choices", *line, format!("give each choice of {id} its own id"));
    } else if !choices.iter().zip('A'..).all(|(choice, letter)| choice.id.chars().eq([letter])) {
        found.warn("choices", *line, format!("letter the choices of {id} A, B, C in order"));
    }
    match question.recommendation.as_ref().map(|recommendation| &recommendation.choice) {
        None if syntax == Syntax::Markdown => {
            found.error("missing_field", *line, format!("add a `**Recommendation:**` line to {id}"))
        }
        None => found.warn(
            "recommendation",
            *line,
            format!("add a `recommendation` to {id}, so that it can be autofilled"),
        ),
        Some(None) => found.warn(
            "recommendation",
            *line,
            format!("start the recommendation of {id} with one letter, as in `B — why`"),
        ),
        Some(Some(choice)) if question.choice(choice).is_none() => {
            found.error(
                "recommendation",
                *line,
                format!("{id} recommends {choice}, which is none of its choices"),
            );
        }
        Some(Some(_)) => {}
    }
}

fn decision(document: &Document, decision: &Decision, number: usize, found: &mut Diagnostics) {
    let Decision { id, line, status, .. } = decision;
    if *id != format!("D{number}") {
        found.warn(
            "id_form",
            *line,
            format!("decisions are numbered in order; make “{id}” D{number}"),
        );
    }
    let fields = if status.is_draft() {
        vec![("a source", decision.sources.is_empty())]
    } else {
        vec![
            ("an original question", decision.original_question.is_empty()),
            ("a decision", decision.decision.is_empty()),
            ("an implication", decision.implication.is_empty()),
        ]
    };
    for (field, _) in fields
        .into_iter()
        .chain([("a title", decision.title.is_empty())])
        .filter(|(_, is_missing)| *is_missing)
    {
        found.error("missing_field", *line, format!("give {id} {field}"));
    }
    let is_allowed = match status {
        DecisionStatus::Missing | DecisionStatus::Unknown => false,
        DecisionStatus::Revised => document.syntax == Syntax::Json,
        _ => document.draft || !status.is_draft(),
    };
    if !is_allowed {
        let has = if decision.status_text.is_empty() {
            "no status".into()
        } else {
            format!("the status “{}”", decision.status_text)
        };
        found.error(
            "status",
            *line,
            format!("{id} has {has}; use resolved, conflict-resolved or needs-review"),
        );
    }
}

fn mission(document: &Document, found: &mut Diagnostics) {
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
