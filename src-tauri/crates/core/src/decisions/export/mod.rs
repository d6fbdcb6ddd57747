//! The record of decisions, for someone outside the workflow.

mod adr;
pub(crate) mod markup;
mod table;

use serde::Deserialize;

use super::record::{AGENT, Reason, Recorded, Superseded};
use crate::model::{Document, Flag};
use crate::text::{count, one_line};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Markdown,
    Html,
    Csv,
    /// A folder, in the layout of MADR.
    Adr,
}

pub struct Summary<'a> {
    pub project: String,
    pub entries: Vec<Recorded>,
    /// The ids or keys of those to export. None means all.
    pub only: &'a [String],
    /// The annotated questions and decisions, for the overview and what is still open.
    pub documents: Vec<&'a Document>,
    /// The reader's day for a time, as `2026-01-31`.
    pub day_of: fn(&str) -> String,
}

/// A summary of the decisions alone.
pub fn export_decisions(project: &str, document: &Document, format: ExportFormat) -> String {
    let (entries, documents) = (Recorded::of_decisions(document, None), vec![document]);
    Summary { project: project.into(), entries, only: &[], documents, day_of: str::to_owned }
        .export(format)
}

impl Recorded {
    fn is_named(&self, name: &str) -> bool {
        self.id.eq_ignore_ascii_case(name) || self.key == name
    }

    fn decision_in_markdown(&self) -> String {
        let is_typed = self.grounds.iter().any(|each| each.is_typed && each.answer.is_empty());
        if is_typed { markup::literal(&self.decision) } else { self.decision.clone() }
    }
}

impl Reason {
    fn in_markdown(&self) -> String {
        let text =
            if self.whose == AGENT { self.text.clone() } else { markup::literal(&self.text) };
        markup::field(
            &format!("Why, in the words of {}", markup::literal(&one_line(&self.whose))),
            &text,
        )
    }
}

impl Summary<'_> {
    pub fn require_known(&self) -> Result<()> {
        let unknown =
            self.only.iter().find(|name| !self.entries.iter().any(|each| each.is_named(name)));
        unknown
            .map_or(Ok(()), |name| Err(Error::NotFound(format!("there is no decision {name:.80}"))))
    }

    fn is_wanted(&self, entry: &Recorded) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| entry.is_named(name))
    }

    /// As one text, in which ADRs follow each other.
    pub fn export(&self, format: ExportFormat) -> String {
        let title = format!("Decisions: {}", one_line(&self.project));
        match format {
            ExportFormat::Markdown => markup::without_html(&self.markdown(&title)),
            ExportFormat::Html => markup::page(&title, &self.markdown(&title)),
            ExportFormat::Csv => self.table(),
            ExportFormat::Adr => {
                self.adrs().into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n")
            }
        }
    }

    fn markdown(&self, title: &str) -> String {
        let mut blocks = Vec::new();
        if self.only.is_empty() {
            let documents = &self.documents;
            let last = self.entries.iter().filter_map(|entry| entry.time.as_ref()).max();
            let last = last.map(|time| format!("Last decided on {}", (self.day_of)(time)));
            blocks.extend([format!("# {title}"), last.unwrap_or_default(), "## Overview".into()]);
            blocks.extend(self.overview(documents));
            let open = self.open_items(documents);
            blocks.extend([
                "## Open items".into(),
                if open.is_empty() { "None.".into() } else { open.join("\n") },
            ]);
        }
        for topic in self.entries.chunk_by(|a, b| a.section == b.section) {
            let name = Some(one_line(&topic[0].section)).filter(|name| !name.is_empty());
            let heading = format!("## {}", name.as_deref().unwrap_or("Decisions in full"));
            blocks.extend(self.only.is_empty().then_some(heading));
            blocks.extend(
                topic
                    .iter()
                    .filter(|entry| self.is_wanted(entry))
                    .flat_map(|entry| self.in_full(entry)),
            );
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }

    fn overview(&self, documents: &[&Document]) -> [String; 2] {
        let mut sentence = count(self.entries.len(), "decision");
        sentence += &match self.entries.iter().filter(|entry| entry.open_because.is_some()).count()
        {
            0 => ".".into(),
            open => format!(", {open} not final."),
        };
        let progress = documents.iter().map(|document| document.progress());
        let (answered, total) =
            progress.fold((0, 0), |sum, each| (sum.0 + each.answered, sum.1 + each.total));
        if total > 0 {
            sentence += &format!(" {answered} of {} answered.", count(total, "question"));
        }
        let line = |entry @ Recorded { id, title, .. }: &Recorded| {
            let decision = entry.decision_in_markdown();
            let gist = one_line(
                decision.lines().next().filter(|line| markup::is_prose(line)).unwrap_or_default(),
            );
            format!(
                "- **{id}. {}**{}{gist}",
                one_line(title),
                if gist.is_empty() { "" } else { ": " }
            )
        };
        [sentence, self.entries.iter().map(line).collect::<Vec<_>>().join("\n")]
    }

    fn open_items(&self, documents: &[&Document]) -> Vec<String> {
        let is_torn =
            documents.iter().any(|document| document.flags.contradictory_inputs == Flag::On);
        let mut items =
            Vec::from_iter(is_torn.then(|| "- Some answers contradict each other.".into()));
        let item = |id: &str, title: &str, state: &str| {
            format!("- {id}, {}: {}.", one_line(title), one_line(state).trim_end_matches('.'))
        };
        for Recorded { id, title, open_because, .. } in &self.entries {
            items.extend(open_because.iter().map(|state| item(id, title, state)));
        }
        for question in documents.iter().flat_map(|document| document.questions()) {
            let state = match &question.waiting_on {
                Some(who) => format!("waiting on {}", if who.is_empty() { "someone" } else { who }),
                None if !question.is_answered() && !question.optional => "not answered".into(),
                None if documents.iter().any(|each| each.uncovered.contains(&question.id)) => {
                    "answered, with no decision".into()
                }
                None => continue,
            };
            items.push(item(&question.id, &question.title, &state));
        }
        items
    }

    fn dated(&self, credit: &str, time: Option<&String>) -> String {
        time.iter()
            .fold(one_line(credit), |credit, time| format!("{credit}, {}", (self.day_of)(time)))
    }

    fn superseded(&self, Superseded { words, by, time }: &Superseded) -> String {
        format!("{words} ({})", self.dated(by.as_deref().unwrap_or("sent"), Some(time)))
    }

    fn in_full(&self, entry: &Recorded) -> Vec<String> {
        let field = markup::field;
        let earlier = |label, all: &[Superseded]| {
            Vec::from_iter(
                all.iter().rev().map(|old| field(label, &markup::literal(&self.superseded(old)))),
            )
        };
        let mut blocks = vec![
            format!("### {}. {}", entry.id, one_line(&entry.title)),
            field("Decision", &entry.decision_in_markdown()),
            field("Implication", &entry.implication),
            field("Who", &self.dated(&entry.credit, entry.time.as_ref())),
        ];
        blocks.extend(
            earlier("Replaces", &entry.replaces)
                .into_iter()
                .chain([field("Question", &entry.question)]),
        );
        for ground in &entry.grounds {
            let to = if ground.id.is_empty() { "Answer" } else { "Answer to " };
            let credit = self.dated(&ground.credit, ground.time.as_ref());
            let answer = if ground.is_typed {
                markup::literal(&ground.answer)
            } else {
                ground.answer.clone()
            };
            blocks.push(field(&format!("{to}{} ({credit})", ground.id), &answer));
            blocks.extend(ground.reasons.iter().map(Reason::in_markdown));
            blocks.push(field("Turned down", &ground.turned_down.join("; ")));
            blocks.extend(earlier("Earlier answer", &ground.replaces));
        }
        blocks.push(field("Status", entry.open_because.as_deref().unwrap_or_default()));
        blocks
    }
}
