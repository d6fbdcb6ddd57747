//! JSON with comments.

use clarify_core::{Error, Result};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::setting::{Claim, Config, Setting, misshapen};

/// What no agent reads is an error, and is not written back as if it were sound.
const STRICT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) struct Json(CstRootNode, CstObject);

impl Json {
    pub fn read(text: &str) -> Result<Self> {
        let text = if text.trim().is_empty() { "{}\n" } else { text };
        let root = CstRootNode::parse(text, &STRICT)
            .map_err(|error| Error::Unreadable(format!("invalid JSON: {error}")))?;
        let object = root
            .object_value_or_create()
            .ok_or_else(|| Error::Unreadable("it holds no JSON object".into()))?;
        Ok(Self(root, object))
    }
}

impl std::fmt::Display for Json {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(members) => CstInputValue::Object(
            members.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}

fn merge(object: &CstObject, key: &str, value: &Value) {
    match (value, object.get(key)) {
        (Value::Null, old) => old.into_iter().for_each(|old| old.remove()),
        (Value::Object(members), None) if members.values().all(Value::is_null) => {}
        (Value::Object(members), _) => members
            .iter()
            .for_each(|(name, value)| merge(&object.object_value_or_set(key), name, value)),
        (_, None) => drop(object.append(key, input(value))),
        (_, Some(old)) if old.to_serde_value().as_ref() != Some(value) => {
            old.set_value(input(value))
        }
        _ => {}
    }
}

/// The innermost node that is Clarify's.
fn own_part(node: &CstNode, setting: &Setting) -> Option<CstNode> {
    let is_own = node.to_serde_value().is_some_and(|value| setting.owns(&value));
    let within = || {
        let hooks = node.as_object()?.array_value("hooks")?.elements();
        let own = hooks.iter().find_map(|hook| own_part(hook, setting))?;
        // The person may have put hooks of their own beside it.
        Some(if hooks.len() == 1 { node.clone() } else { own })
    };
    if is_own { Some(node.clone()) } else { within() }
}

fn is_blank(node: &CstNode) -> bool {
    node.to_string().chars().all(|c| c.is_whitespace() || "{}[]".contains(c))
}

impl Config for Json {
    fn add(&mut self, setting @ Setting { path, value, claim }: &Setting) -> Result<()> {
        let Some((key, above)) = path.split_last() else { return Ok(()) };
        let parent =
            above.iter().try_fold(self.1.clone(), |object, key| object.object_value_or_create(key));
        let parent = parent.ok_or_else(|| misshapen(above))?;
        match claim {
            Claim::Unless if parent.get(key).is_some() => {}
            Claim::Server | Claim::Whole | Claim::Unless => merge(&parent, key, value),
            Claim::Word | Claim::Hook => {
                let list = parent.array_value_or_create(key).ok_or_else(|| misshapen(path))?;
                let old = list.elements().iter().find_map(|item| own_part(item, setting));
                let is_current = |old: Value| old == *value || old == value["hooks"][0];
                if !old.as_ref().and_then(CstNode::to_serde_value).is_some_and(is_current) {
                    old.into_iter().for_each(CstNode::remove);
                    list.append(input(value));
                }
            }
        }
        Ok(())
    }

    fn get(&self, path: &[String]) -> Option<Value> {
        path.iter()
            .try_fold(self.1.to_serde_value()?, |mut value, key| Some(value.get_mut(key)?.take()))
    }

    fn remove(&mut self, setting: &Setting) {
        remove(&self.1, &setting.path, setting);
    }
}

/// Null where there was nothing to remove.
fn remove(object: &CstObject, path: &[String], setting: &Setting) -> Option<()> {
    let (key, below) = path.split_first()?;
    let member = object.get(key)?;
    let is_own = match (below, &setting.claim) {
        ([], Claim::Server | Claim::Whole) => true,
        ([], Claim::Unless) => (member.to_serde_value()? == setting.value).then_some(true)?,
        ([], Claim::Word | Claim::Hook) => {
            member
                .array_value()?
                .elements()
                .iter()
                .find_map(|item| own_part(item, setting))?
                .remove();
            false
        }
        _ => remove(&member.object_value()?, below, setting).map(|()| false)?,
    };
    if is_own || is_blank(&member.value()?) {
        member.remove();
    }
    Some(())
}
