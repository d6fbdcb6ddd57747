//! Answers Claude Code's own question tool from the window. With no reply, it shows its own dialog.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use clarify_core::check::{Correction, Outcome};
use clarify_core::{Error, Request, Result, limits};
use clarify_workspace::{Asking, CodingAgent, Workspace};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::ask::{self, Reach};
use crate::output::{DIM, Output, remark};
use crate::waiting::Patience;

const EVENT: &str = "PreToolUse";
/// So much of the end of a transcript is read, and of the last message shown.
const TRANSCRIPT_BYTES: usize = 2 << 20;
const MESSAGE_CHARACTERS: usize = 20_000;
const NO_ANSWER: &str = "(The person gave no answer. Do not make one up.)";

#[derive(Deserialize)]
struct Call {
    cwd: PathBuf,
    session_id: Option<String>,
    transcript_path: Option<PathBuf>,
    hook_event_name: String,
    tool_name: String,
    tool_input: Map<String, Value>,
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
    let input = ask::capped(std::io::stdin(), limits::REQUEST_BYTES)?;
    limits::check_request_size(input.len())?;
    let mut call: Call = serde_json::from_slice(&input).map_err(invalid)?;
    if (call.hook_event_name.as_str(), call.tool_name.as_str()) != (EVENT, "AskUserQuestion") {
        return Err(Error::Invalid("this is no question".into()));
    }
    let context = call.transcript_path.as_deref().and_then(last_message);
    let request =
        Request::of(json!({ "context": context, "questions": call.tool_input.get("questions") }))?;
    let texts = distinct_texts(&mut call.tool_input)
        .ok_or_else(|| Error::Invalid("a question has no text".into()))?;
    if starts_window
        && ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| std::env::var_os(name).is_some())
    {
        return Err(Error::Refused("over SSH, the person is not at the window".into()));
    }
    starts_window.then(|| workspace.require_window()).transpose()?;
    let own = workspace.clone();
    let patience = Patience::of(None).until(move || starts_window && !own.is_window_open());
    // Its working folder follows every `cd`.
    let top = std::env::var_os("CLAUDE_PROJECT_DIR").map(PathBuf::from);
    let dir = top.filter(|top| top.is_absolute() && call.cwd.starts_with(top)).unwrap_or(call.cwd);
    let session = call.session_id.unwrap_or_default();
    let (request, _) = workspace
        .ask(&request, &Asking::new(&dir, CodingAgent::ClaudeCode.name()).within(&session))?;
    let _collecting = workspace.announce_collecting(&request);
    let reach = if starts_window { Reach::Window } else { Reach::Nothing };
    let outcome = ask::outcome(workspace, &request, reach, &patience, |_| {})?;
    // The agent goes on without it, and nothing would collect a later answer.
    request.withdraw()?;
    ask::delivered(&request, &outcome);
    let has_words =
        !outcome.answers.is_empty() || outcome.unanswered.iter().any(|each| each.said.is_some());
    if !has_words {
        return Err(Error::Refused("the person has not answered".into()));
    }
    call.tool_input.extend(answers(&texts, &outcome));
    let mut reply = json!({ "hookEventName": EVENT, "permissionDecision": "allow", "updatedInput": call.tool_input });
    if let Some(advice) = Correction::advice(&workspace.take_corrections(&dir, &session)) {
        reply["additionalContext"] = advice.into();
    }
    Ok(json!({ "hookSpecificOutput": reply }))
}

/// Answers go back under their questions' texts, so a text that is repeated gets its number.
fn distinct_texts(input: &mut Map<String, Value>) -> Option<Vec<String>> {
    let mut texts = Vec::new();
    for asked in input.get_mut("questions")?.as_array_mut()? {
        let mut text = asked.get("question")?.as_str()?.to_owned();
        while texts.contains(&text) {
            text += &format!(" (question {})", texts.len() + 1);
        }
        asked["question"] = text.clone().into();
        texts.push(text);
    }
    Some(texts)
}

/// What the agent has written since the person last did, which a question may point to.
fn last_message(transcript: &Path) -> Option<String> {
    let mut file = File::open(Some(transcript).filter(|path| path.is_file())?).ok()?;
    let _ = file.seek(SeekFrom::End(-(TRANSCRIPT_BYTES as i64)));
    let tail = ask::capped(file, TRANSCRIPT_BYTES).ok()?;
    let entries = tail
        .rsplit(|byte| *byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    let text_of = |entry: &Value| match &entry["message"]["content"] {
        Value::Array(parts) => parts
            .iter()
            .filter_map(|part| part["text"].as_str().map(String::from))
            .reduce(|all, more| all + "\n\n" + &more),
        content => content.as_str().map(Into::into),
    };
    let mut spoken =
        entries.filter(|entry| entry["isSidechain"] != true && entry["isMeta"] != true);
    let (role, text) = spoken.find_map(|entry| Some((entry["type"].clone(), text_of(&entry)?)))?;
    let start = text.char_indices().rev().nth(MESSAGE_CHARACTERS).map_or(0, |(at, _)| at);
    (role == "assistant")
        .then(|| format!("{}{}", if start > 0 { "… " } else { "" }, &text[start..]))
}

/// By each question's own text, which Clarify has trimmed.
fn answers(texts: &[String], outcome: &Outcome) -> [(String, Value); 2] {
    let (mut answers, mut notes) = (Map::new(), Map::new());
    for (question, number) in texts.iter().zip(1..) {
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
