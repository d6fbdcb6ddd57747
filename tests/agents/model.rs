//! A model on loopback, which speaks just enough of each vendor's API for its agent.

use std::sync::Arc;

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

pub struct Model {
    pub url: String,
    server: Arc<Server>,
}

pub enum Turn {
    Says(String),
    /// A tool's name as it was offered, and its arguments.
    Calls(String, Value),
}

/// Every string in a request, in order.
pub fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(members) => members.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

impl Model {
    pub fn start(reply_to: impl Fn(&Value) -> Turn + Send + 'static) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let (url, own) = (format!("http://{}", server.server_addr()), Arc::clone(&server));
        std::thread::spawn(move || {
            for mut request in own.incoming_requests() {
                let body = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let events = match request.url().split('?').next().unwrap() {
                    "/v1/messages" => anthropic(reply_to(&body)),
                    "/chat/completions" => chat(reply_to(&body)),
                    "/responses" => openai(reply_to(&body)),
                    path if path.ends_with(":streamGenerateContent") => google(reply_to(&body)),
                    _ => {
                        let _ = request.respond(Response::empty(404));
                        continue;
                    }
                };
                let line = |event: &Value| {
                    let name = event["type"].as_str().map(|name| format!("event: {name}\n"));
                    format!("{}data: {event}\n\n", name.unwrap_or_default())
                };
                let kind: Header = "Content-Type: text/event-stream".parse().unwrap();
                let stream = Response::from_string(events.iter().map(line).collect::<String>());
                let _ = request.respond(stream.with_header(kind));
            }
        });
        Self { url, server }
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn anthropic(turn: Turn) -> Vec<Value> {
    let usage = json!({ "input_tokens": 1, "output_tokens": 1 });
    let (block, delta, stop) = match turn {
        Turn::Says(text) => (
            json!({ "type": "text", "text": "" }),
            json!({ "type": "text_delta", "text": text }),
            "end_turn",
        ),
        Turn::Calls(name, input) => (
            json!({ "type": "tool_use", "id": "call", "name": name, "input": {} }),
            json!({ "type": "input_json_delta", "partial_json": input.to_string() }),
            "tool_use",
        ),
    };
    let message = json!({ "id": "m", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage });
    vec![
        json!({ "type": "message_start", "message": message }),
        json!({ "type": "content_block_start", "index": 0, "content_block": block }),
        json!({ "type": "content_block_delta", "index": 0, "delta": delta }),
        json!({ "type": "content_block_stop", "index": 0 }),
        json!({ "type": "message_delta", "delta": { "stop_reason": stop }, "usage": usage }),
        json!({ "type": "message_stop" }),
    ]
}

fn openai(turn: Turn) -> Vec<Value> {
    let item = match turn {
        Turn::Says(text) => {
            json!({ "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": text }] })
        }
        Turn::Calls(name, input) => {
            let namespace = (name != "exec_command").then_some("mcp__clarify");
            json!({ "type": "function_call", "call_id": "call", "namespace": namespace, "name": name, "arguments": input.to_string() })
        }
    };
    vec![
        json!({ "type": "response.output_item.done", "item": item }),
        json!({ "type": "response.completed", "response": { "id": "r" } }),
    ]
}

fn chat(turn: Turn) -> Vec<Value> {
    let (delta, stop) = match turn {
        Turn::Says(text) => (json!({ "content": text }), "stop"),
        Turn::Calls(name, input) => {
            let function = json!({ "name": name, "arguments": input.to_string() });
            (
                json!({ "tool_calls": [{ "index": 0, "id": "call", "function": function }] }),
                "tool_calls",
            )
        }
    };
    vec![json!({ "choices": [{ "index": 0, "delta": delta, "finish_reason": stop }] })]
}

fn google(turn: Turn) -> Vec<Value> {
    let part = match turn {
        Turn::Says(text) => json!({ "text": text }),
        Turn::Calls(name, input) => json!({ "functionCall": { "name": name, "args": input } }),
    };
    let content = json!({ "role": "model", "parts": [part] });
    vec![json!({ "candidates": [{ "content": content, "finishReason": "STOP" }] })]
}
