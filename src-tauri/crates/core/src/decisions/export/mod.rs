//! The decisions as a summary for someone outside the workflow.

pub(crate) mod markup;

use std::collections::HashMap;

use serde::Deserialize;

use crate::model::{AnswerSource, Decision, Document, Flag, Question};
use crate::text::{count, one_line};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Markdown,
    Html,
}

/// What stands in a summary besides the decisions. Whatever is empty is left out.
#[derive(Debug, Default)]
pub struct Summary<'a> {
    pub project: String,
    pub date: String,
    pub owner: String,
    /// Annotated, with the decisions linked to them.
    pub questions: Option<&'a Document>,
}

/// A summary of the decisions alone.
pub fn export_decisions(project: &str, document: &Document, format: ExportFormat) -> String {
    Summary { project: project.into(), ..Summary::default() }.export(document, format)
}

impl Summary<'_> {
    pub fn export(&self, decisions: &Document, format: ExportFormat) -> String {
        let title = format!("Decisions: {}", one_line(&self.project));
        let owner = Some(&self.owner).filter(|name| !name.is_empty());
        let facts = [
            self.date.clone(),
            owner.map(|name| format!("Owner: {}", one_line(name))).unwrap_or_default(),
        ];
        let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
        let mut blocks = vec![format!("# {title}"), facts.join(" · "), "## Overview".into()];
        blocks.extend(self.overview(decisions));
        let open = self.open_items(decisions);
        blocks.extend([
            "## Open items".into(),
            if open.is_empty() { "None.".into() } else { open.join("\n") },
        ]);
        let by_key = self.questions.map(Document::by_key).unwrap_or_default();
        for topic in decisions.decisions.chunk_by(|a, b| a.section == b.section) {
            let name = Some(one_line(&topic[0].section)).filter(|name| !name.is_empty());
            blocks.push(format!("## {}", name.as_deref().unwrap_or("Decisions in full")));
            blocks.extend(topic.iter().flat_map(|decision| in_full(decision, &by_key)));
        }
        blocks.retain(|block| !block.is_empty());
        let markdown = blocks.join("\n\n") + "\n";
        match format {
            ExportFormat::Markdown => markup::without_html(&markdown),
            ExportFormat::Html => markup::page(&title, &markdown),
        }
    }

    fn overview(&self, Document { decisions, .. }: &Document) -> [String; 2] {
        let mut sentence = count(decisions.len(), "decision");
        sentence +=
            &match decisions.iter().filter(|decision| open_because(decision).is_some()).count() {
                0 => ".".into(),
                open => format!(", {open} not final."),
            };
        if let Some(progress) = self.questions.map(Document::progress) {
            sentence += &format!(
                " {} of {} answered.",
                progress.answered,
                count(progress.total, "question")
            );
        }
        let line = |Decision { id, title, decision, .. }: &Decision| {
            let gist = one_line(
                decision.lines().next().filter(|line| markup::is_prose(line)).unwrap_or_default(),
            );
            format!(
                "- **{id}. {}**{}{gist}",
                one_line(title),
                if gist.is_empty() { "" } else { ": " }
            )
        };
        [sentence, decisions.iter().map(line).collect::<Vec<_>>().join("\n")]
    }

    fn open_items(&self, decisions: &Document) -> Vec<String> {
        let is_torn = decisions.flags.contradictory_inputs == Flag::On;
        let mut items =
            Vec::from_iter(is_torn.then(|| "- Some answers contradict each other.".into()));
        let item = |id: &str, title: &str, state: &str| {
            format!("- {id}, {}: {}.", one_line(title), one_line(state).trim_end_matches('.'))
        };
        for decision in &decisions.decisions {
            items.extend(
                open_because(decision).map(|state| item(&decision.id, &decision.title, &state)),
            );
        }
        for question in self.questions.into_iter().flat_map(Document::questions) {
            let state = match &question.waiting_on {
                Some(who) => format!("waiting on {}", if who.is_empty() { "someone" } else { who }),
                None if !question.is_answered() && !question.optional => "not answered".into(),
                None if decisions.uncovered.contains(&question.id) => {
                    "answered, with no decision".into()
                }
                None => continue,
            };
            items.push(item(&question.id, &question.title, &state));
        }
        items
    }
}

fn open_because(decision: &Decision) -> Option<String> {
    match &decision.reopened {
        Some(reason) if !reason.is_empty() => Some(format!("sent back: {reason}")),
        _ if !decision.status.is_final() => Some(decision.status.name().replace('-', " ")),
        _ if decision.answer_changed => Some("its answer has changed since".into()),
        _ => None,
    }
}

fn in_full(decision: &Decision, questions: &HashMap<&str, &Question>) -> Vec<String> {
    let mut blocks = vec![format!("### {}. {}", decision.id, one_line(&decision.title))];
    let mut add = |label: &str, value: &str| blocks.push(markup::field(label, value));
    add("Decision", &decision.decision);
    add("Implication", &decision.implication);
    add("Question", &decision.original_question);
    let origins: Vec<_> =
        decision.questions.iter().filter_map(|key| questions.get(key.as_str())).collect();
    for question in &origins {
        let answer = question.reply().unwrap_or_default().in_words();
        add(&format!("Answer to {} ({})", question.id, credit(question)), &answer);
    }
    decision
        .answers
        .iter()
        .filter(|_| origins.is_empty())
        .for_each(|answer| add("Answer", &answer.text));
    add("Status", &open_because(decision).unwrap_or_default());
    blocks
}

fn credit(question: &Question) -> String {
    let name = question.answered_by().map(one_line);
    match name {
        _ if question.has_source(AnswerSource::File) => "found in the file".into(),
        _ if question.has_source(AnswerSource::Autofilled) => {
            "the agent's recommendation, autofilled".into()
        }
        name => name.unwrap_or_else(|| "given in Clarify".into()),
    }
}
