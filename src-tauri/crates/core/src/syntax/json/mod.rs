//! JSON: values that know their place, and edits in the file's own style.

mod edit;
mod node;
mod text;

pub(crate) use edit::{Layout, append_items, pretty, set_members};
pub(crate) use node::{Node, Object};
pub(crate) use text::Json;

use crate::limits;
use crate::model::{Diagnostics, Metadata, MetadataEntry, flags};

/// The `metadata` object. A guard flag at the top level counts too, since guards fail closed.
pub(crate) fn read_metadata(json: &Json, root: &Object, diagnostics: &mut Diagnostics) -> Metadata {
    let mut metadata = Metadata::default();
    let node = root.get("metadata");
    let object = node.and_then(Node::object);
    if let (Some(node), None) = (node, &object) {
        diagnostics.error("wrong_type", json.line_of(node), "`metadata` must be an object");
    }
    let is_flag = |(key, value): &(&str, Node)| {
        flags::NAMES.contains(key)
            || (*key == "warning" && value.raw().contains(flags::SCOPE_WARNING))
    };
    let members = object.iter().flat_map(Object::members).chain(root.members().filter(is_flag));
    // Nothing reads the plan, and it is most of the metadata.
    let members = members.filter(|(key, _)| *key != "research_plan");
    metadata.entries.extend(members.map(|(key, node)| {
        MetadataEntry {
            key: key.to_lowercase(),
            // A value is some 70 times the size of its text at worst, so a huge one is left unread.
            value: Some(node.raw())
                .filter(|raw| raw.len() <= limits::FRONTMATTER_BYTES)
                .and_then(|raw| serde_json::from_str(raw).ok())
                .ok_or_else(|| key.to_owned()),
            line: json.line_of(node),
            span: Some(json.span_of(node)),
        }
    }));
    metadata
}
