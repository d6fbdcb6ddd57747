//! The record as architectural decision records, in the layout of MADR.

use serde_json::json;

use super::{Summary, markup};
use crate::decisions::record::{Reason, Recorded, WITHDRAWN};
use crate::text::one_line;

const NAME_CHARACTERS: usize = 50;

impl Summary<'_> {
    /// Each with its file's name. They are numbered by their dates, among all of the project. What a
    /// decision replaced has a record of its own.
    pub fn adrs(&self) -> Vec<(String, String)> {
        let mut versions = Vec::new();
        for (subject, entry) in self.entries.iter().enumerate() {
            let earlier = entry.replaces.iter().map(|old| Recorded {
                title: entry.title.clone(),
                question: entry.question.clone(),
                decision: old.words.clone(),
                by: old.by.clone(),
                time: Some(old.time.clone()),
                ..Recorded::default()
            });
            versions.extend(
                earlier.chain([entry.clone()]).enumerate().map(|(at, each)| ((subject, at), each)),
            );
        }
        versions.sort_by_key(|(place, each)| (each.time.is_none(), each.time.clone(), *place));
        let numbers: std::collections::HashMap<_, _> =
            versions.iter().map(|(place, _)| *place).zip(1..).collect();
        let file = |((subject, at), entry): &((usize, usize), Recorded)| {
            let name =
                |at: usize| numbers.get(&(*subject, at)).map(|number: &u32| format!("{number:04}"));
            let status = match name(at + 1) {
                Some(next) => format!("superseded by ADR-{next}"),
                None if entry.open_because.as_deref() == Some(WITHDRAWN) => "deprecated".into(),
                None if entry.open_because.is_some() || entry.time.is_none() => "proposed".into(),
                None => "accepted".into(),
            };
            let title = entry.title.to_lowercase();
            let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let slug: String = words
                .flat_map(|word| ['-'].into_iter().chain(word.chars()))
                .take(NAME_CHARACTERS)
                .collect();
            let text = self.adr(entry, &status, at.checked_sub(1).and_then(name));
            (format!("{}{}.md", name(*at).unwrap_or_default(), slug.trim_end_matches('-')), text)
        };
        versions
            .iter()
            .filter(|((subject, _), _)| self.is_wanted(&self.entries[*subject]))
            .map(file)
            .collect()
    }

    fn adr(&self, entry: &Recorded, status: &str, before: Option<String>) -> String {
        let mut head = format!("---\nstatus: {}\n", json!(status));
        head.extend(entry.time.iter().map(|time| format!("date: {}\n", (self.day_of)(time))));
        head.extend(entry.by.iter().map(|name| format!("decision-makers: {}\n", json!(name))));
        let grounds = || entry.grounds.iter();
        let picked = grounds()
            .map(|each| if each.answer.is_empty() { &entry.decision } else { &each.answer });
        let options = picked.chain(grounds().flat_map(|each| &each.turned_down));
        let reasons = grounds().flat_map(|each| &each.reasons).map(Reason::in_markdown);
        let answers = grounds().filter(|each| !each.answer.is_empty());
        let more = [self.dated(&entry.credit, None)].into_iter();
        let more = more
            .chain(answers.map(|each| {
                format!("Answer to {}: {}", each.id, self.dated(&each.credit, each.time.as_ref()))
            }))
            .chain(entry.open_because.iter().map(|why| format!("Not final: {}", one_line(why))))
            .chain(before.map(|number| format!("Supersedes ADR-{number}")));
        let list = |items: Vec<String>| {
            items
                .iter()
                .filter(|item| !item.is_empty())
                .map(|item| format!("* {item}\n"))
                .collect::<String>()
        };
        let question = if entry.question.is_empty() { &entry.title } else { &entry.question };
        let outcome = [markup::field("Chosen option", &entry.decision_in_markdown())]
            .into_iter()
            .chain(reasons);
        let sections = [
            ("## Context and Problem Statement", markup::field("Question", question)),
            ("## Considered Options", list(options.map(|option| one_line(option)).collect())),
            ("## Decision Outcome", outcome.collect::<Vec<_>>().join("\n\n")),
            ("### Consequences", markup::field("Implication", &entry.implication)),
            ("## More Information", list(more.collect())),
        ];
        let filled = sections.iter().filter(|(_, text)| !text.is_empty());
        let body: String =
            filled.map(|(heading, text)| format!("\n{heading}\n\n{}\n", text.trim_end())).collect();
        format!(
            "{head}---\n\n{}",
            markup::without_html(&format!("# {}\n{body}", one_line(&entry.title)))
        )
    }
}
