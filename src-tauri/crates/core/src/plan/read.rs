use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::paths;
use crate::Result;
use crate::syntax::json::{Json, Node};

/// `.mission/plan.json`. Other keys are allowed, and kept.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Plan {
    pub intent: String,
    /// `WET` or `DRY`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Paths within the project. Once read, they are all under `files`.
    #[schemars(default)]
    pub scope: Vec<String>,
    #[schemars(default)]
    pub files: Vec<PlannedFile>,
    #[schemars(default)]
    pub domain: Vec<String>,
    /// The steps.
    pub plan: Vec<String>,
    #[schemars(default)]
    pub verification: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PlannedFile {
    pub path: String,
    /// Such as `create`, `modify` or `delete`.
    pub action: Option<String>,
}

impl Plan {
    pub(crate) fn read(text: &str) -> Result<Self> {
        let root = Json::new(text).root()?;
        let filled = |text: String| Some(text).filter(|text| !text.is_empty());
        let items = |key| root.get(key).map(Node::items).unwrap_or_default().into_iter();
        let file = |node: Node| match node.object() {
            Some(file) => Some(PlannedFile {
                path: file.text("path"),
                action: filled(file.text("action").to_lowercase()),
            }),
            None => Some(PlannedFile { path: filled(node.text()?.trim().into())?, action: None }),
        };
        let mut seen = HashSet::new();
        let mut files: Vec<_> = items("files").chain(items("scope")).filter_map(file).collect();
        files.retain(|file| {
            seen.insert(paths::within_project(&file.path).unwrap_or_else(|_| file.path.clone()))
        });
        // A step of another shape is kept as it is written, so that validation still sees it.
        let step = |node: Node| {
            filled(node.text().map_or(node.raw().into(), |text| text.trim().to_owned()))
        };
        let mut seen = HashSet::new();
        let mut domain: Vec<_> = root
            .texts("domain")
            .iter()
            .flat_map(|list| list.split(','))
            .map(|name| name.trim().to_lowercase())
            .collect();
        domain.retain(|name| !name.is_empty() && seen.insert(name.clone()));
        Ok(Self {
            intent: root.text("intent"),
            kind: filled(root.text("type").to_uppercase()),
            scope: root.texts("scope"),
            files,
            domain,
            plan: items("plan").filter_map(step).collect(),
            verification: items("verification").filter_map(step).collect::<Vec<_>>().join("\n"),
        })
    }
}
