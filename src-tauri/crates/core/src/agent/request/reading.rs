//! Takes whatever plainly means one request. Models write other tools' names for the members, and send
//! lists and flags as text. Any member that is not named here is passed over, an answer above all.

use serde_json::{Map, Value};

use super::{Asked, Offered, Request, invalid};
use crate::Result;

/// An object, and where it is in the request.
struct Members {
    all: Map<String, Value>,
    place: String,
}

/// A list or an object may come as its JSON.
fn unwrapped(value: Value) -> Value {
    let inner = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    inner.filter(|inner| inner.is_array() || inner.is_object()).unwrap_or(value)
}

fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

impl Members {
    /// Anything else stands for its `text`.
    fn of(value: Value, place: String) -> Self {
        let members = match value {
            Value::Object(all) => all.into_iter().collect(),
            text => vec![("text".into(), text)],
        };
        let plain =
            |(name, value): (String, Value)| (name.replace(['_', '-'], "").to_lowercase(), value);
        let is_given = |value: &Value| !value.is_null() && value.as_str() != Some("");
        Self {
            all: members.into_iter().filter(|(_, value)| is_given(value)).map(plain).collect(),
            place,
        }
    }

    fn wrong(&self, name: &str, cause: &str) -> crate::Error {
        invalid(format!("{}.{name}", self.place).trim_start_matches('.'), cause)
    }

    /// The member that has any of these names. Errors use the first.
    fn take(&mut self, names: &[&str]) -> Result<Option<Value>> {
        let mut found: Vec<_> = names
            .iter()
            .filter_map(|name| Some((name, self.all.remove(&name.replace('_', ""))?)))
            .collect();
        found.dedup_by(|(_, one), (_, other)| one == other);
        match &found[..] {
            [(one, _), (other, _), ..] => {
                Err(self
                    .wrong(one, &format!("`{other}` says something else; give only one of them")))
            }
            _ => Ok(found.pop().map(|(_, value)| value)),
        }
    }

    fn text(&mut self, names: &[&str]) -> Result<Option<String>> {
        let text = self.take(names)?.map(|value| as_text(&value));
        text.map(|text| text.ok_or_else(|| self.wrong(names[0], "give a text"))).transpose()
    }

    fn flag(&mut self, names: &[&str]) -> Result<Option<bool>> {
        let flag = self.take(names)?.map(|value| match as_text(&value)?.to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        });
        flag.map(|flag| flag.ok_or_else(|| self.wrong(names[0], "give true or false"))).transpose()
    }

    /// Each with its place.
    fn items(
        &self,
        name: &str,
        items: Vec<Value>,
    ) -> impl Iterator<Item = (Value, String)> + use<> {
        let place = format!("{}.{name}", self.place);
        items
            .into_iter()
            .enumerate()
            .map(move |(at, item)| (item, format!("{}[{at}]", place.trim_start_matches('.'))))
    }
}

pub(super) fn request(value: Value) -> Result<Request> {
    let mut request = match unwrapped(value) {
        list @ Value::Array(_) => {
            Members::of(serde_json::json!({ "questions": list }), String::new())
        }
        object @ Value::Object(_) => Members::of(object, String::new()),
        _ => return Err(invalid("questions", "a request is an object with this list")),
    };
    let context = request.text(&["context"])?;
    let (title, questions) = match request.take(&["questions"])?.map(unwrapped) {
        Some(Value::Array(all)) => (request.text(&["title"])?, all),
        Some(one) => (request.text(&["title"])?, vec![one]),
        None if ["text", "question"].iter().any(|name| request.all.contains_key(*name)) => {
            (None, vec![request.all.clone().into()])
        }
        None => (None, Vec::new()),
    };
    let questions = request
        .items("questions", questions)
        .map(|(value, place)| question(Members::of(unwrapped(value), place)));
    Ok(Request { title, context, questions: questions.collect::<Result<_>>()? })
}

fn question(mut asked: Members) -> Result<Asked> {
    let mut title = asked.text(&["title"])?.or(asked.text(&["header"])?);
    let text =
        asked.text(&["text", "question", "prompt"])?.or_else(|| title.take()).unwrap_or_default();
    let more = [asked.text(&["description"])?, asked.text(&["context"])?];
    let text = more.into_iter().flatten().fold(text, |all, more| all + "\n\n" + &more);
    let offered = match asked.take(&["choices", "options"])?.map(unwrapped) {
        Some(Value::Array(all)) => {
            Some(asked.items("choices", all).map(choice).collect::<Result<Vec<_>>>()?)
        }
        Some(_) => return Err(asked.wrong("choices", r#"give a list, such as ["This", "That"]"#)),
        None => None,
    };
    let (choices, marked): (Option<Vec<_>>, Option<Vec<_>>) =
        offered.map(|all| all.into_iter().unzip()).unzip();
    let marked: Vec<_> = marked.into_iter().flatten().flatten().collect();
    let recommendation = match asked.take(&["recommendation", "recommended"])? {
        Some(object @ Value::Object(_)) => {
            let mut parts = Members::of(object, format!("{}.recommendation", asked.place));
            let parts = [parts.text(&["text", "choice", "label"])?, parts.text(&["reason"])?];
            parts.into_iter().flatten().reduce(|choice, reason| format!("{choice} — {reason}"))
        }
        Some(Value::Array(all)) => {
            all.iter().filter_map(as_text).reduce(|all, next| format!("{all} and {next}"))
        }
        Some(words) => as_text(&words),
        None => marked.first().filter(|_| marked.len() == 1).cloned(),
    };
    Ok(Asked {
        text,
        title,
        must_answer: asked.flag(&["must_answer", "required"])?,
        multiple: asked.flag(&["multiple", "multi_select", "allow_multiple"])?,
        choices,
        recommendation,
    })
}

/// With its text, where it is marked as recommended.
fn choice((value, place): (Value, String)) -> Result<(Offered, Option<String>)> {
    let is_bare = !value.is_object();
    let mut offered = Members::of(value, place);
    let mut description = offered.text(&["description"])?;
    let text = match (offered.text(&["label"])?, offered.text(&["text"])?) {
        // A label such as `A` only counts the choices.
        (Some(label), Some(text))
            if label.chars().filter(|c| c.is_alphanumeric()).count() > 1 && label != text =>
        {
            description = Some(description.iter().fold(text, |all, more| all + "\n\n" + more));
            Some(label)
        }
        (label, text) => text.or(label),
    };
    let others =
        ["title", "name", "value"].into_iter().filter_map(|name| as_text(offered.all.get(name)?));
    let text =
        text.into_iter().chain(others).next().or_else(|| description.take()).unwrap_or_default();
    let is_marked = offered.flag(&["recommended"])? == Some(true)
        || text.to_lowercase().ends_with("(recommended)");
    let (marked, preview) =
        (is_marked.then(|| text.clone()), offered.text(&["preview", "markdown"])?);
    Ok((
        if is_bare {
            Offered::Text(text)
        } else {
            Offered::Described { text, description, preview }
        },
        marked,
    ))
}
