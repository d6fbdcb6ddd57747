//! The canonical form, which new JSON is written in and the schema is made from.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::model::flags;
use crate::model::{Decision, DecisionStatus, Document, Flag};

/// `decisions.json`.
#[derive(Serialize, JsonSchema)]
pub struct DecisionsFile {
    version: String,
    metadata: DecisionsMetadata,
    decisions: Vec<DecisionObject>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DecisionsMetadata {
    decision_count: usize,
    conflicts_resolved: usize,
    round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    /// True blocks generation. It becomes `revised` once the person has settled the decisions.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("enum" = [true, false, "revised", null]))]
    contradictory_inputs: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scope_recommendation: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct DecisionObject {
    id: String,
    title: String,
    original_question: String,
    decision: String,
    implication: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    source: Vec<String>,
    status: DecisionStatus,
}

impl DecisionsMetadata {
    fn of(document: &Document) -> Self {
        let is_revised =
            document.metadata.text(flags::CONTRADICTION).is_some_and(|flag| flag == "revised");
        let statuses = document.decisions.iter().map(|decision| decision.status);
        Self {
            decision_count: document.decisions.len(),
            conflicts_resolved: statuses.filter(|&s| s == DecisionStatus::ConflictResolved).count(),
            round: document.metadata.text("round").and_then(|n| n.parse().ok()).unwrap_or(1),
            status: document.draft.then(|| "draft".into()),
            contradictory_inputs: match document.flags.contradictory_inputs {
                Flag::Off => is_revised.then(|| "revised".into()),
                _ => Some(true.into()),
            },
            scope_recommendation: (document.flags.scope_recommendation != Flag::Off)
                .then_some(true),
        }
    }
}

impl DecisionObject {
    pub(super) fn of(decision: &Decision) -> Self {
        let answers = decision.answers.iter().map(|answer| match &answer.question {
            Some(id) => format!("{id}: {}", answer.text),
            None => answer.text.clone(),
        });
        let own = Some(decision.decision.clone()).filter(|text| !text.is_empty());
        Self {
            id: decision.id.clone(),
            title: decision.title.clone(),
            original_question: decision.original_question.clone(),
            decision: own.into_iter().chain(answers).collect::<Vec<_>>().join("\n"),
            implication: decision.implication.clone(),
            source: decision.sources.clone(),
            status: decision.status,
        }
    }
}

impl DecisionsFile {
    pub(crate) fn of(document: &Document) -> Self {
        let decisions = document.decisions.iter().map(DecisionObject::of).collect();
        Self { version: "1".into(), metadata: DecisionsMetadata::of(document), decisions }
    }

    /// The same metadata, for the Markdown form.
    pub(crate) fn frontmatter(document: &Document) -> String {
        serde_yaml::to_string(&DecisionsMetadata::of(document)).unwrap_or_default()
    }
}
