//! The parts that prompts are made of. Text from files stands in them only as data.

use serde_json::{Value, json};

use crate::model::{AnswerSource, Document, Question};
use crate::text::pattern;

/// Replaces each `{name}` in one pass, so that a value is never searched for more.
pub(crate) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let value = |found: &regex::Captures| {
        let named = values.iter().find(|(name, _)| *name == &found[1]);
        named.map_or_else(|| found[0].to_owned(), |(_, value)| inert(value))
    };
    pattern!(r"\{([a-z_]+)\}").replace_all(template, value).into_owned()
}

/// Agents attach the file after an `@` and the skill after a `$`, wherever in a prompt those
/// stand. As JSON escapes they say the same to the model, and do nothing.
pub(crate) fn inert(text: &str) -> String {
    let named = pattern!(r"\$([0-9]*[\p{Alphabetic}_{-])");
    named.replace_all(&text.replace('@', r"\u0040"), r"\u0024$1").into_owned()
}

pub(crate) fn context_or_none(user_context: Option<&str>) -> String {
    user_context.map_or_else(|| "None was given.".into(), |context| fenced(context.trim()))
}

/// In a fence that nothing in the text can close.
pub(crate) fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{}\n{fence}", text.trim_end())
}

/// One JSON object a line, without the members that say nothing.
pub(super) fn listing(objects: impl Iterator<Item = Value>) -> String {
    let line = |mut object: Value| {
        let says_nothing =
            |value: &Value| [json!(null), json!(false), json!(""), json!([])].contains(value);
        object
            .as_object_mut()
            .into_iter()
            .for_each(|members| members.retain(|_, v| !says_nothing(v)));
        object.to_string()
    };
    fenced(&objects.map(line).collect::<Vec<_>>().join("\n"))
}

pub(super) fn described(question: &Question) -> Value {
    let choices =
        question.choices.iter().map(|choice| format!("{}. {}", choice.letter, choice.text));
    let verdict = question.verdict.as_ref().filter(|verdict| verdict.current);
    let said = question.reply().map(|reply| reply.in_words());
    json!({
        "id": question.id,
        "answer": said.as_ref().filter(|_| question.is_answered()),
        "no_answer_but": said.as_ref().filter(|_| question.non_answer.is_some()),
        "autofilled": question.has_source(AnswerSource::Autofilled),
        "from_a_colleague": question.has_source(AnswerSource::Colleague),
        "must_answer": question.must_answer,
        "title": question.title,
        "question": Some(&question.text).filter(|text| **text != question.title),
        "choices": choices.collect::<Vec<_>>(),
        "follow_ups": question.refinements.iter().map(|child| &child.id).collect::<Vec<_>>(),
        "contradicts": verdict.map(|verdict| &verdict.contradicts),
    })
}

pub(super) fn questions_of(document: &Document) -> String {
    listing(document.questions().map(described))
}
