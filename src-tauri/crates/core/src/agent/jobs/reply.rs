//! Finds the JSON in what an agent printed.

use serde_json::Value;

use crate::text::one_line;
use crate::{Error, Result, limits};

/// How many opening braces are tried.
const TRIES: usize = 200;

/// The last object that has this member: an agent may well quote the example first. For the same
/// reason, a broken one after it counts, and is an error.
pub(super) fn object_with(member: &str, reply: &str) -> Result<Value> {
    limits::check_file_size(reply.len() as u64)?;
    let (mut found, mut rest, quoted) = (None, reply, format!("\"{member}\""));
    for _ in 0..TRIES {
        let Some(start) = rest.find('{') else { break };
        let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        let mut length = 1;
        match values.next() {
            Some(Ok(object)) => {
                length = values.byte_offset();
                found = object.get(member).is_some().then_some(Ok(object)).or(found);
            }
            Some(Err(error)) if rest[start..].contains(&quoted) => found = Some(Err(error)),
            _ => {}
        }
        rest = &rest[start + length..];
    }
    let said = one_line(&reply[..reply.floor_char_boundary(200)]);
    match found {
        Some(object) => object.map_err(|error| unfit(format!("its JSON is invalid: {error}"))),
        None if said.is_empty() => Err(unfit("it is empty")),
        None => Err(unfit(format!("it has no JSON object with `{member}`, and begins “{said}”"))),
    }
}

pub(super) fn unfit(cause: impl std::fmt::Display) -> Error {
    Error::Unreadable(format!("the reply cannot be used: {cause}"))
}
