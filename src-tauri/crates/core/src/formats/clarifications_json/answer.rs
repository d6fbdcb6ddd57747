//! `answer_choice` and `answer_text`. Agents read only the text, so it repeats the choice's words.

use serde_json::Value;

use super::object_of;
use crate::Result;
use crate::formats::NewAnswer;
use crate::model::{Answer, Choice, Diagnostics, Question};
use crate::syntax::json::{Json, Layout, Object, set_members};
use crate::text::Splice;

const CUSTOM: &str = "custom";

/// Strips exactly what choosing writes. Any other text is the note.
fn note_of<'a>(text: &'a str, choice: &Choice) -> &'a str {
    match text.strip_prefix(choice.text.as_str()) {
        Some("") => "",
        Some(rest) => rest
            .strip_prefix(" — ")
            .or(rest.strip_prefix("— ").filter(|_| choice.text.is_empty()))
            .unwrap_or(text),
        None => text,
    }
}

pub(super) fn read_answer(
    object: &Object,
    question: &Question,
    diagnostics: &mut Diagnostics,
) -> Option<Answer> {
    let (id, text) =
        (object.texts("answer_choice").join(", "), crate::text::tidy(&object.text("answer_text")));
    let is_custom = id.is_empty() || id.eq_ignore_ascii_case(CUSTOM);
    if let Some(choice) = question.choice(&id).filter(|choice| !is_custom || choice.id == id) {
        return Some(Answer::found(vec![choice.id.clone()], note_of(&text, choice)));
    }
    if !is_custom {
        let message =
            format!("{} is answered with {id}, which is none of its choices", question.id);
        diagnostics.warn("unknown_choice", question.line, message);
    }
    let text = if text.is_empty() && !is_custom { id } else { text };
    (!text.is_empty()).then(|| Answer::found(Vec::new(), text))
}

pub(crate) fn answer_splices(text: &str, answers: &[NewAnswer]) -> Result<Vec<Splice>> {
    let (json, layout) = (Json::new(text), Layout::of(text));
    let splices = |(question, answer): &NewAnswer| {
        member_splices(&json, &layout, &object_of(&json, question), question, answer.as_ref())
    };
    Ok(answers.iter().flat_map(splices).collect())
}

fn member_splices(
    json: &Json,
    layout: &Layout,
    object: &Object,
    question: &Question,
    answer: Option<&Answer>,
) -> Vec<Splice> {
    let (id, text) =
        answer.map_or((Value::Null, Value::Null), |Answer { choices, text, .. }| {
            let Some(position) = question.choices.iter().position(|c| choices.contains(&c.id))
            else {
                return (CUSTOM.into(), text.as_str().into());
            };
            let choice = &question.choices[position];
            let words = match text.as_str() {
                _ if choice.is_other && note_of(text, choice) == text => text.clone(),
                "" => choice.text.clone(),
                note => format!("{} — {note}", choice.text),
            };
            // The id as the file spells it, which may be in lower case or a number.
            let listed = object
                .get("choices")
                .and_then(|list| list.items().get(position)?.object()?.get("id"));
            let id = listed.and_then(|id| serde_json::from_str(id.raw()).ok());
            (id.unwrap_or_else(|| choice.id.as_str().into()), words.into())
        });
    set_members(json, layout, object, &[("answer_choice", id), ("answer_text", text)])
}
