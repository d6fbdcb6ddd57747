//! The server's input. The library passes over a line that it cannot read, and its caller would wait for ever.

use std::collections::HashMap;

use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};

/// The method that stands in for such a line. Its `cause` is the error to reply with.
pub const UNREADABLE: &str = "clarify/unreadable";
const LINE_BYTES: u64 = 8 << 20;

/// That of a call, however much else is wrong with it. A reply has an id too, and no method.
fn id_of(line: &[u8]) -> Option<Value> {
    #[derive(serde::Deserialize)]
    struct Envelope {
        id: Option<Value>,
        #[serde(rename = "method")]
        _method: IgnoredAny,
    }
    if serde_json::from_slice::<HashMap<String, IgnoredAny>>(line).is_ok() {
        return serde_json::from_slice::<Envelope>(line).ok()?.id;
    }
    let text = String::from_utf8_lossy(line);
    let rest = text.split_once("\"id\"")?.1.trim_start().strip_prefix(':')?;
    let id = serde_json::from_str::<Value>(rest.split([',', '}']).next()?).ok()?;
    Some(id).filter(|id| text.contains("\"method\"") && (id.is_number() || id.is_string()))
}

pub fn guarded() -> impl AsyncRead + Send + Unpin {
    let (mut writer, reader) = tokio::io::duplex(64 << 10);
    tokio::spawn(async move {
        let (mut input, mut line, mut is_cut) =
            (BufReader::new(tokio::io::stdin()), Vec::new(), false);
        while (&mut input).take(LINE_BYTES).read_until(b'\n', &mut line).await? > 0 {
            let is_rest = std::mem::replace(&mut is_cut, !line.ends_with(b"\n"));
            let passed = match serde_json::from_slice::<Value>(&line) {
                _ if is_rest => None,
                Ok(message) => Some(message),
                Err(error) => id_of(&line).map(|id| {
                    let cause = format!("the call is too long, or no valid JSON: {error}");
                    json!({ "jsonrpc": "2.0", "id": id, "method": UNREADABLE, "params": { "cause": cause } })
                }),
            };
            if let Some(message) = passed {
                writer.write_all(format!("{message}\n").as_bytes()).await?;
            }
            line.clear();
        }
        std::io::Result::Ok(())
    });
    reader
}
