//! Between the Markdown and JSON forms. What the other form cannot hold is named, never hidden.

use serde::Serialize;

use crate::formats::clarifications_json::ClarificationsFile;
use crate::formats::decisions_json::DecisionsFile;
use crate::formats::json::{Json, Node, Object};
use crate::formats::{clarifications_md, decisions_md, flags};
use crate::model::{AnswerSource, DecisionStatus, Document, Flag, Kind, Question, Syntax};
use crate::text::{same_words, some_of};
use crate::{Error, ParsedFile, Result};

#[derive(Debug)]
#[non_exhaustive]
pub struct Conversion {
    pub file: ParsedFile,
    /// What the new form cannot hold, a sentence each.
    pub not_carried: Vec<String>,
}

pub(crate) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

impl ParsedFile {
    pub fn converted(&self, syntax: Syntax) -> Result<Conversion> {
        let mut document = self.document.clone();
        if let Flag::Unknown(cause) = &document.flags.scope_recommendation {
            return Err(Error::Unreadable(cause.clone()));
        }
        let mut not_carried = left_behind(self);
        if syntax == Syntax::Markdown {
            not_carried.extend(renumber(&mut document));
        }
        let text = match (document.kind, syntax) {
            _ if document.syntax == syntax => {
                return Err(Error::Invalid("the file is in that form already".into()));
            }
            (Kind::Clarifications, Syntax::Json) => pretty(&ClarificationsFile::of(&document)),
            (Kind::Clarifications, Syntax::Markdown) => {
                clarifications_md::print_document(&document)
            }
            (Kind::Decisions, Syntax::Json) => pretty(&DecisionsFile::of(&document)),
            (Kind::Decisions, Syntax::Markdown) => decisions_md::print_document(&document),
            _ => {
                return Err(Error::Invalid(
                    "only clarifications and decisions have two forms".into(),
                ));
            }
        };
        let blank = Self::read_as(text, Some(syntax))?;
        let counts = |d: &Document| (d.questions().count(), d.decisions.len());
        if counts(&blank.document) != counts(&document) {
            return Err(Error::Refused(
                "the other form would not hold every entry; run `clarify lint` and mend the ids"
                    .into(),
            ));
        }
        let (mut answers, mut reworded) = (Vec::new(), Vec::new());
        for (old, new) in document.questions().zip(blank.document.questions()) {
            reworded.extend((old.key != new.key).then_some(&new.id));
            answers.extend(old.reply().map(|reply| {
                let mut answer = new.answer_for(&reply, AnswerSource::File);
                let was_other =
                    old.answer.as_ref().is_some_and(|old| old.choices.len() > reply.choices.len());
                answer
                    .choices
                    .extend(new.other().filter(|_| was_other).map(|other| other.id.clone()));
                (new.key.as_str(), Some(answer))
            }));
        }
        if !reworded.is_empty() {
            not_carried.push(format!("The exact wording or choices of {}.", some_of(&reworded)));
        }
        Ok(Conversion { file: blank.with_answers(&answers)?, not_carried })
    }
}

/// Markdown nests by id, so every id must have the form that says where it stands.
fn renumber(document: &mut Document) -> Option<String> {
    fn family(question: &mut Question, changed: &mut Vec<String>) {
        let number = clarifications_md::number_of(&question.id).to_owned();
        let is_refinement = question.id.starts_with('R');
        for (child, position) in question.refinements.iter_mut().zip(0..) {
            if clarifications_md::parent_of(&child.id) != Some((&number, is_refinement)) {
                let stem = number.trim_end_matches(|c: char| c.is_ascii_lowercase());
                let letter = ('a'..='z').nth(position).unwrap_or('z');
                let id = if is_refinement {
                    format!("R{stem}{letter}")
                } else {
                    format!("R{stem}.{}", position + 1)
                };
                changed
                    .push(format!("{} (now {id})", std::mem::replace(&mut child.id, id.clone())));
            }
            family(child, changed);
        }
    }
    let mut changed = Vec::new();
    let tops = document.sections.iter_mut().flat_map(|section| &mut section.questions);
    for (question, number) in tops.zip(1..) {
        let read = crate::formats::markdown::item_id(&question.id);
        if !read.is_some_and(|(id, rest)| id.contains(['Q', 'R']) && rest.is_empty()) {
            changed.push(format!(
                "{} (now Q{number})",
                std::mem::replace(&mut question.id, format!("Q{number}"))
            ));
        }
        family(question, &mut changed);
    }
    (!changed.is_empty()).then(|| format!("The ids {}.", some_of(&changed)))
}

fn left_behind(file: &ParsedFile) -> Vec<String> {
    const CARRIED: [&str; 17] = [
        "title",
        "question_count",
        "sections",
        "section_count",
        "refinement_count",
        "must_answer_count",
        "priority_questions",
        "duplicates_removed",
        "warning",
        "error",
        "decision_count",
        "conflicts_resolved",
        "round",
        "scope_reason",
        "scope_next_action",
        flags::SCOPE,
        flags::CONTRADICTION,
    ];
    let document = &file.document;
    let mut lost = Vec::new();
    let mut name = |what: &str, items: Vec<&str>| {
        lost.extend((!items.is_empty()).then(|| format!("{what}: {}.", some_of(&items))))
    };
    let questions = |has: &dyn Fn(&Question) -> bool| {
        document.questions().filter(|q| has(q)).map(|q| q.id.as_str()).collect()
    };
    let decisions = |has: &dyn Fn(&crate::Decision) -> bool| {
        document.decisions.iter().filter(|d| has(d)).map(|d| d.id.as_str()).collect()
    };
    if document.syntax == Syntax::Json {
        let mut keys = Vec::new();
        unknown_keys(&Json::new(file.text()).root().unwrap_or_default(), &CARRIED, &mut keys);
        name("These keys", keys);
        name(
            "Choice ids, which become letters",
            questions(&|q| q.choices.iter().any(|c| c.id != c.letter)),
        );
        name(
            "Which choice is Other",
            questions(&|q| {
                q.choices
                    .iter()
                    .any(|c| c.is_other != crate::formats::markdown::names_other(&c.text))
            }),
        );
        name(
            "The status `revised`, which becomes `resolved`",
            decisions(&|d| d.status == DecisionStatus::Revised),
        );
        let typed = document.notes.iter().filter(|note| {
            !note.kind.is_empty()
                && !note
                    .title
                    .split(':')
                    .next()
                    .is_some_and(|lead| same_words(lead, &note.kind.replace('_', " ")))
        });
        name("Note types", typed.map(|note| note.kind.as_str()).collect());
    } else {
        let keys = document.metadata.entries.iter().map(|entry| entry.key.as_str());
        name(
            "These frontmatter keys",
            keys.filter(|key| !CARRIED.contains(key) && (*key != "status" || !document.draft))
                .collect(),
        );
        name(
            "Text around these questions",
            questions(&|q| !q.context.is_empty() || !q.remarks.is_empty()),
        );
        name(
            "Topics and remarks of these decisions",
            decisions(&|d| !d.section.is_empty() || !d.remarks.is_empty()),
        );
        let notes = document.notes.iter().filter(|_| document.kind == Kind::Decisions);
        name("These notes", notes.map(|note| note.title.as_str()).collect());
        let has_context = document.sections.iter().any(|section| !section.context.is_empty());
        let parts = [
            ("the introduction", !document.intro.is_empty()),
            ("text between sections", has_context),
            ("the closing text", !document.outro.is_empty()),
            ("comments", file.text().contains("<!--")),
        ];
        name(
            "Other text",
            parts.into_iter().filter(|(_, is_there)| *is_there).map(|(part, _)| part).collect(),
        );
    }
    lost
}

fn unknown_keys<'a>(object: &Object<'a>, metadata: &[&str], found: &mut Vec<&'a str>) {
    const KNOWN: &str = "version metadata sections notes answer_evaluator_notes decisions id title description \
        questions text must_answer choices is_other recommendation answer_choice answer_text refinements \
        parent_question_id consolidated_from type body original_question decision implication status source code message";
    for (key, value) in object.members().filter(|(_, value)| value.raw() != "null") {
        if KNOWN.split(' ').any(|known| known == key) || metadata.contains(&key) {
            value
                .items()
                .into_iter()
                .filter_map(Node::object)
                .for_each(|inner| unknown_keys(&inner, metadata, found));
        } else if !found.contains(&key) && found.len() < 100 {
            found.push(key);
        }
    }
}
