//! Answers Claude Code's own question tool from the window. With no reply, it shows its own dialog.

use std::path::PathBuf;

use clarify_core::check::Outcome;
use clarify_core::{Error, Request, Result, limits};
use clarify_workspace::{Asking, CodingAgent, Workspace};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::ask;
use crate::output::{DIM, Output, remark};
use crate::waiting::Patience;

const EVENT: &str = "PreToolUse";
const NO_ANSWER: &str = "(The person gave no answer. Do not make one up.)";

#[derive(Deserialize)]
struct Call {
    cwd: PathBuf,
    session_id: Option<String>,
    hook_event_name: String,
    tool_name: String,
    tool_input: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    question: String,
    header: Option<String>,
    multi_select: Option<bool>,
    options: Vec<Offered>,
}

#[derive(Deserialize)]
struct Offered {
    label: String,
    description: Option<String>,
    preview: Option<String>,
}

/// It never fails, since exit code 2 would block the tool.
pub fn claude_code(workspace: &Workspace, starts_window: bool) -> Output {
    match reply(workspace, starts_window) {
        Ok(reply) => Output::only_json(&reply),
        Err(cause) => {
            remark(DIM, "Clarify leaves this to the agent's own dialog", &cause.to_string());
            Output::nothing()
        }
    }
}

fn reply(workspace: &Workspace, starts_window: bool) -> Result<Value> {
    let invalid = |error: serde_json::Error| Error::Invalid(error.to_string());
    let mut call: Call =
        serde_json::from_slice(&ask::capped(std::io::stdin(), limits::REQUEST_BYTES)?)
            .map_err(invalid)?;
    if (call.hook_event_name.as_str(), call.tool_name.as_str()) != (EVENT, "AskUserQuestion") {
        return Err(Error::Invalid("this is no question".into()));
    }
    let asked = Vec::<Asked>::deserialize(call.tool_input.get("questions").unwrap_or(&Value::Null))
        .map_err(invalid)?;
    let request = Request::of(
        json!({ "questions": asked.iter().map(Asked::for_request).collect::<Vec<_>>() }),
    )?;
    let mut patience = Patience::of(None);
    if starts_window {
        workspace.start_window()?;
        let own = workspace.clone();
        patience = patience.until(move || !own.is_window_open());
    }
    // Its working folder follows every `cd`.
    let top = std::env::var_os("CLAUDE_PROJECT_DIR").map(PathBuf::from);
    let dir = top.filter(|top| top.is_absolute() && call.cwd.starts_with(top)).unwrap_or(call.cwd);
    let request = workspace.ask(
        &request,
        &Asking::new(&dir, CodingAgent::ClaudeCode.name())
            .within(&call.session_id.unwrap_or_default()),
    )?;
    let outcome = ask::outcome(workspace, &request, false, &patience, |_| {})?;
    ask::delivered(&request, &outcome);
    let has_words =
        !outcome.answers.is_empty() || outcome.unanswered.iter().any(|each| each.said.is_some());
    if !has_words {
        return Err(Error::Refused("the person has not answered".into()));
    }
    call.tool_input.extend(answers(&asked, &outcome));
    Ok(
        json!({ "hookSpecificOutput": { "hookEventName": EVENT, "permissionDecision": "allow", "updatedInput": call.tool_input } }),
    )
}

impl Asked {
    fn for_request(&self) -> Value {
        let choice = |Offered { label, description, preview }: &Offered| {
            let preview =
                preview.as_ref().map(|text| format!("    {}", text.replace('\n', "\n    ")));
            let parts = [
                description.clone().unwrap_or_else(|| label.clone()),
                preview.clone().unwrap_or_default(),
            ];
            json!({ "text": label, "description": (description.is_some() || preview.is_some()).then(|| parts.join("\n\n")) })
        };
        let is_recommended =
            |offered: &&Offered| offered.label.to_lowercase().ends_with("(recommended)");
        json!({
            "text": self.question,
            "title": self.header,
            "multiple": self.multi_select,
            "choices": self.options.iter().map(choice).collect::<Vec<_>>(),
            "recommendation": self.options.iter().find(is_recommended).map(|offered| &offered.label),
        })
    }
}

/// By each question's own text, which Clarify has trimmed.
fn answers(asked: &[Asked], outcome: &Outcome) -> [(String, Value); 2] {
    let (mut answers, mut notes) = (Map::new(), Map::new());
    for (Asked { question, .. }, number) in asked.iter().zip(1..) {
        let id = format!("Q{number}");
        let said =
            outcome.unanswered.iter().find(|each| each.id == id).and_then(|each| each.said.clone());
        let words = match outcome.answers.iter().find(|given| given.id == id) {
            None => said.unwrap_or_else(|| NO_ANSWER.into()),
            Some(given) => {
                let (words, note) = match given.choices.join(", ") {
                    choices if choices.is_empty() => (given.text.clone(), None),
                    choices => (choices, Some(given.text.clone()).filter(|text| !text.is_empty())),
                };
                let note =
                    note.into_iter().chain(given.origin()).reduce(|all, more| all + "\n" + &more);
                notes.extend(note.map(|note| (question.clone(), json!({ "notes": note }))));
                words
            }
        };
        answers.insert(question.clone(), words.into());
    }
    [("answers".into(), answers.into()), ("annotations".into(), notes.into())]
}
