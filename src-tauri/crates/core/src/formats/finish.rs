//! What is done to every document after its reader: keys, flags and cross-checks.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::question::{is_approval, mark_optional};
use crate::model::{
    DecisionStatus, Document, Flag, Kind, Notice, Question, Syntax, assign_keys, flags,
    name_decisions,
};
use crate::text::conflict::CONFLICT;
use crate::text::{NOT_UTF8, Source};

pub(super) fn finish(document: &mut Document, source: &Source) {
    let priority: HashSet<String> = match document.metadata.get("priority_questions") {
        Some(ids) => {
            let ids = ids.to_string().to_uppercase();
            let named = ids
                .split(|c: char| !c.is_alphanumeric() && c != '.')
                .filter(|id| id.starts_with(char::is_alphabetic) && id.contains(char::is_numeric));
            named.map(|id| id.trim_end_matches('.').to_owned()).collect()
        }
        None => HashSet::new(),
    };
    let has_stages = document.kind == Kind::Aidlc;
    document.for_each_question(|question| {
        if question.text.is_empty() {
            question.text.clone_from(&question.title);
        }
        question.must_answer |=
            !priority.is_empty() && priority.contains(&question.id.to_uppercase());
        question.non_answer = question.find_non_answer();
        question.open = question.is_open();
        // Only for speed: an answered approval matters where there are stages.
        question.is_approval =
            (question.open || has_stages) && question.choices.iter().any(is_approval);
    });
    // A question is large, and a list grows by doubling.
    document.sections.iter_mut().for_each(|section| section.questions.shrink_to_fit());
    mark_optional(document, source.text());
    assign_keys(document);
    name_decisions(document);
    let is_draft =
        document.metadata.text("status").is_some_and(|s| s.eq_ignore_ascii_case("draft"));
    document.draft = is_draft && document.kind == Kind::Decisions;

    let text = source.text();
    document.undecodable = source.undecodable;
    if let Some(line) = source.undecodable {
        document.diagnostics.error("encoding", line, NOT_UTF8);
        if document.kind == Kind::Unknown {
            document.metadata.unreadable = Some(format!("line {line}: {NOT_UTF8}"));
        }
    } else if text.trim().is_empty() {
        document.metadata.unreadable = Some("the file is empty".into());
        document.diagnostics.error("empty", 1, "the file is empty");
    } else if document.kind == Kind::Unknown && text.contains('\0') {
        document.metadata.unreadable = Some("the file is not text".into());
        document.diagnostics.error("not_text", 1, "the file is not text");
    } else if document.kind == Kind::Unknown {
        let message = "no questions or decisions were found in this file";
        document.diagnostics.warn("unknown_kind", 1, message);
        if document.syntax == Syntax::Json {
            document.metadata.unreadable =
                Some("it has no `metadata`, `sections` or `decisions`".into());
        }
    }
    if let Some((line, sign)) = sign_of_cut(document, &priority) {
        let cause =
            format!("the file seems cut short: it has fewer entries than it declares, and {sign}");
        document.metadata.unreadable.get_or_insert_with(|| format!("line {line}: {cause}"));
        document.diagnostics.error("cut_short", line, cause);
    }
    if let Some(line) = document.merge_conflict {
        document.metadata.unreadable = Some(format!("line {line}: {CONFLICT}"));
        document.diagnostics.error("merge_conflict", line, CONFLICT);
    }
    document.flags = flags::read(&document.metadata);
    if document.flags.scope_recommendation != Flag::On {
        document.scope_advice.clear();
    }
    document.warning = notice(document, "warning");
    document.error = notice(document, "error");
    if document.flags.scope_recommendation == Flag::On && document.scope_advice.is_empty() {
        document.scope_advice =
            document.warning.iter().map(|warning| warning.message.as_str()).collect();
    }
    check_ids(document);
    check_counts(document);
    document.diagnostics.sort();
}

/// Agents miscount, so a count that is too high is no sign by itself.
fn sign_of_cut(document: &Document, priority: &HashSet<String>) -> Option<(u32, &'static str)> {
    let lacks =
        |key, found: usize| document.metadata.get(key).and_then(Value::as_u64) > Some(found as u64);
    if document.syntax == Syntax::Json {
        return None;
    }
    if let ([first, .., last], true) =
        (&document.decisions[..], lacks("decision_count", document.decisions.len()))
    {
        let is_unfinished =
            last.status == DecisionStatus::Missing && first.status != DecisionStatus::Missing;
        return is_unfinished.then_some((last.line, "the last one has no status"));
    }
    if !lacks("question_count", document.top_questions().count()) {
        return None;
    }
    let last = document.questions().max_by_key(|question| question.line)?;
    if last.lacks_answer_line() && !document.questions().all(Question::lacks_answer_line) {
        return Some((last.line, "the last one has no answer line"));
    }
    let ids: HashSet<String> =
        document.questions().map(|question| question.id.to_uppercase()).collect();
    let is_unfinished = document.notes.is_empty() && priority.iter().any(|id| !ids.contains(id));
    is_unfinished.then_some((last.line, "a priority question is missing"))
}

fn notice(document: &Document, key: &str) -> Option<Notice> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match document.metadata.get(key)? {
        Value::Bool(false) => None,
        Value::String(message) if message.trim().is_empty() => None,
        Value::Object(notice) if notice.values().all(|v| v.is_null() || v == "") => None,
        notice => Some(Notice {
            code: notice.get("code").map(text).unwrap_or_default(),
            message: text(notice.get("message").unwrap_or(notice)),
        }),
    }
}

fn check_ids(document: &mut Document) {
    let questions = document.questions().map(|question| (&question.id, question.line));
    let decisions = document.decisions.iter().map(|decision| (&decision.id, decision.line));
    let mut first_lines = HashMap::with_capacity(document.questions().count());
    let mut repeats = Vec::new();
    for (id, line) in questions.chain(decisions) {
        if let Some(first) = first_lines.insert(id, line) {
            repeats.push((line, format!("{id} is also the id on line {first}; give each its own")));
        }
    }
    for (line, message) in repeats {
        document.diagnostics.warn("duplicate_id", line, message);
    }
}

fn check_counts(document: &mut Document) {
    let sections = document.sections.iter().filter(|section| !section.title.is_empty());
    let with_questions = sections.clone().filter(|section| !section.questions.is_empty()).count();
    let sections = [with_questions, sections.count()];
    let is_must = |question: &&Question| question.must_answer;
    let must_answer = [
        document.top_questions().filter(is_must).count(),
        document.questions().filter(is_must).count(),
    ];
    let with = |status| document.decisions.iter().filter(|d| d.status == status).count();
    let conflicts = with(DecisionStatus::ConflictResolved);
    // Each count with the two readings that agents give it.
    let counts = [
        ("question_count", [document.top_questions().count(); 2]),
        ("refinement_count", [document.refinement_count(); 2]),
        ("sections", sections),
        ("section_count", sections),
        ("must_answer_count", must_answer),
        ("decision_count", [document.decisions.len(); 2]),
        ("conflicts_resolved", [conflicts, conflicts + with(DecisionStatus::Revised)]),
    ];
    for (key, [found, also_right]) in counts {
        let declared = match document.metadata.get(key) {
            Some(Value::Array(titles)) => Some(titles.len()),
            Some(Value::Number(number)) => number.as_u64().map(|number| number as usize),
            Some(Value::String(number)) => number.trim().parse().ok(),
            _ => None,
        };
        if let Some(declared) = declared.filter(|count| ![found, also_right].contains(count)) {
            let message = format!("`{key}` says {declared}, but the file has {found}");
            document.diagnostics.warn("count_mismatch", document.metadata.line(key), message);
        }
    }
}
