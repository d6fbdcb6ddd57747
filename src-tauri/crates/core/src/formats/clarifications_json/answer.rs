//! `answer_choice` and `answer_text`. Agents read only the text, so it repeats the choice's words.

use serde_json::Value;

use super::object_of;
use crate::Result;
use crate::formats::NewAnswer;
use crate::formats::question::{Words, judge};
use crate::model::{Answer, AnswerContent, Choice, Diagnostics, Question};
use crate::syntax::json::{Json, Layout, Object, set_members};
use crate::text::Splice;

const CUSTOM: &str = "custom";

/// Strips exactly what choosing writes. Any other text is the note.
fn note_of<'a>(text: &'a str, own_words: &str) -> &'a str {
    match text.strip_prefix(own_words) {
        Some("") => "",
        Some(rest) => rest
            .strip_prefix(" — ")
            .or(rest.strip_prefix("— ").filter(|_| own_words.is_empty()))
            .unwrap_or(text),
        None => text,
    }
}

fn words_of(picked: &[&Choice]) -> String {
    picked.iter().map(|choice| choice.text.as_str()).collect::<Vec<_>>().join("; ")
}

/// What free text is, but for the backslash that marks a placeholder's words as the person's own.
fn judged(text: &str, question: &Question) -> Words {
    let bare = text.trim_start_matches('\\');
    if question.choice(bare).is_some() { Words::Answer } else { judge(bare, &question.choices) }
}

fn escaped(text: &str, question: &Question) -> String {
    if judged(text, question) == Words::Answer { text.to_owned() } else { format!("\\{text}") }
}

pub(super) fn read_answer(object: &Object, question: &mut Question, diagnostics: &mut Diagnostics) {
    let (id, text) =
        (object.texts("answer_choice").join(", "), crate::text::tidy(&object.text("answer_text")));
    if id.is_empty() && text.is_empty() {
        return;
    }
    let is_custom = id.is_empty() || id.eq_ignore_ascii_case(CUSTOM);
    let one = question
        .choice(&id)
        .filter(|choice| !is_custom || choice.id == id)
        .map(|choice| vec![choice]);
    let several: Option<Vec<_>> = id.split(',').map(|id| question.choice(id.trim())).collect();
    let picked = one
        .or_else(|| several.clone().filter(|_| question.multiple && !is_custom))
        .unwrap_or_default();
    let choices: Vec<_> = picked.iter().map(|choice| choice.id.clone()).collect();
    let note = if picked.is_empty() { &text } else { note_of(&text, &words_of(&picked)) };
    let is_free = picked.iter().all(|choice| choice.is_other) && !note.is_empty();
    let words = if is_free { judged(note, question) } else { Words::Answer };
    let own = if words == Words::Answer { Some(note) } else { note.strip_prefix('\\') }
        .unwrap_or_default();

    let unknown = Some(id.as_str()).filter(|_| picked.is_empty() && !is_custom);
    if let Some(unknown) =
        unknown.or((words == Words::NoSuchChoice && own.is_empty()).then_some(note))
    {
        let message =
            format!("{} is answered with {unknown}, which is none of its choices", question.id);
        diagnostics.warn("unknown_choice", question.line, message);
    }
    // Several choices where one is asked for are free text, as they are in Markdown.
    let own = unknown.filter(|_| own.is_empty() && several.is_some()).unwrap_or(own);
    if own.is_empty() && choices.is_empty() {
        let aside = if note.is_empty() { unknown.unwrap_or_default() } else { note };
        let is_possible = judge(aside, &question.choices) != Words::Placeholder;
        question.possible_answer =
            is_possible.then(|| AnswerContent { choices: Vec::new(), text: aside.into() });
        question.set_aside = aside.into();
    } else {
        question.answer = Some(Answer::found(choices, own));
    }
}

pub(crate) fn answer_splices(text: &str, answers: &[NewAnswer]) -> Result<Vec<Splice>> {
    let (json, layout) = (Json::new(text), Layout::of(text));
    let splices = |NewAnswer { question, answer, .. }: &NewAnswer| {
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
            let picked: Vec<_> =
                question.choices.iter().filter(|c| choices.contains(&c.id)).collect();
            let is_free = picked.iter().all(|choice| choice.is_other) && !text.is_empty();
            let text = if is_free { escaped(text, question) } else { text.clone() };
            let Some(position) = question.choices.iter().position(|c| choices.contains(&c.id))
            else {
                return (CUSTOM.into(), text.into());
            };
            let (choice, own_words) = (&question.choices[position], words_of(&picked));
            let words = match text.as_str() {
                _ if picked.iter().all(|choice| choice.is_other)
                    && note_of(&text, &own_words) == text =>
                {
                    text.clone()
                }
                "" => own_words,
                note => format!("{own_words} — {note}"),
            };
            if picked.len() > 1 {
                return (choices.join(", ").into(), words.into());
            }
            // The id as the file spells it, which may be in lower case or a number.
            let listed = object
                .get("choices")
                .and_then(|list| list.items().get(position)?.object()?.get("id"));
            let id = listed.and_then(|id| serde_json::from_str(id.raw()).ok());
            (id.unwrap_or_else(|| choice.id.as_str().into()), words.into())
        });
    set_members(json, layout, object, &[("answer_choice", id), ("answer_text", text)])
}
