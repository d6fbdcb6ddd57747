//! Between the Markdown and JSON forms. What the other form cannot hold is named, never hidden.

use super::ParsedFile;
use crate::model::{
    Decision, DecisionStatus, Document, Flag, Kind, Note, Question, Syntax, Unread, is_refinement,
    number_of, parent_of,
};
use crate::syntax::json::{Json, Node, Object};
use crate::syntax::markdown::{item_id, names_other};
use crate::text::{same_words, some_of};
use crate::{Error, Result};

impl ParsedFile {
    /// The other form with blank answers, and what it cannot hold.
    pub(crate) fn blank_in(&self, syntax: Syntax) -> Result<(Self, Vec<String>)> {
        self.document.require_intact()?;
        let mut document = self.document.clone();
        if let Some(Unread { line, cause, .. }) = document.unread.first() {
            return Err(Error::Refused(format!("line {line}: {cause}")));
        }
        if let Flag::Unknown(cause) = &document.flags.scope_recommendation {
            return Err(Error::Unreadable(cause.clone()));
        }
        let mut not_carried = left_behind(self);
        if syntax == Syntax::Markdown {
            not_carried.extend(renumber(&mut document));
        }
        if std::mem::replace(&mut document.syntax, syntax) == syntax {
            return Err(Error::Invalid("the file is in that form already".into()));
        }
        let blank = Self::printed(&document)?;
        let counts = |d: &Document| (d.questions().count(), d.decisions.len());
        if counts(&blank.document) != counts(&document) {
            return Err(Error::Refused(
                "the other form would not hold every entry; run `clarify lint` and mend the ids"
                    .into(),
            ));
        }
        Ok((blank, not_carried))
    }
}

/// Markdown nests by id, so every id must have the form that says where it stands.
fn renumber(document: &mut Document) -> Option<String> {
    fn rename(question: &mut Question, id: String, changed: &mut Vec<String>) {
        changed.push(format!("{} (now {id})", question.id));
        question.id = id;
    }
    fn family(question: &mut Question, changed: &mut Vec<String>) {
        let number = number_of(&question.id).to_owned();
        let refines = is_refinement(&question.id);
        for (child, position) in question.refinements.iter_mut().zip(0..) {
            if parent_of(&child.id) != Some((&number, refines)) {
                let stem = number.trim_end_matches(|c: char| c.is_ascii_lowercase());
                let letter = ('a'..='z').nth(position).unwrap_or('z');
                let id = if refines {
                    format!("R{stem}{letter}")
                } else {
                    format!("R{stem}.{}", position + 1)
                };
                rename(child, id, changed);
            }
            family(child, changed);
        }
    }
    let mut changed = Vec::new();
    let tops = document.sections.iter_mut().flat_map(|section| &mut section.questions);
    for (question, number) in tops.zip(1..) {
        let read = item_id(&question.id);
        if !read.is_some_and(|(id, rest)| id.contains(['Q', 'R']) && rest.is_empty()) {
            rename(question, format!("Q{number}"), &mut changed);
        }
        family(question, &mut changed);
    }
    (!changed.is_empty()).then(|| format!("The ids {}.", some_of(&changed)))
}

const CARRIED: &str = "title question_count sections section_count refinement_count \
    must_answer_count priority_questions duplicates_removed warning error decision_count \
    conflicts_resolved round scope_reason scope_next_action scope_recommendation contradictory_inputs";
const CARRIED_FROM_JSON: &str = "version metadata notes answer_evaluator_notes decisions id \
    description questions text must_answer choices is_other recommendation answer_choice answer_text \
    refinements parent_question_id consolidated_from type body original_question decision implication \
    status source code message research_output clarifications_json refinements_json";

fn is_among(keys: &str, key: &str) -> bool {
    keys.split(' ').any(|known| known == key)
}

fn left_behind(file @ ParsedFile { document, .. }: &ParsedFile) -> Vec<String> {
    let mut lost = Vec::new();
    let mut name = |what: &str, items: Vec<&str>| {
        lost.extend((!items.is_empty()).then(|| format!("{what}: {}.", some_of(&items))))
    };
    let questions = |has: fn(&Question) -> bool| {
        document.questions().filter(|q| has(q)).map(|q| q.id.as_str()).collect()
    };
    let decisions = |has: fn(&Decision) -> bool| {
        document.decisions.iter().filter(|d| has(d)).map(|d| d.id.as_str()).collect()
    };
    if document.syntax == Syntax::Json {
        let mut keys = Vec::new();
        unknown_keys(&Json::new(file.text()).root().unwrap_or_default(), &mut keys);
        name("These keys", keys);
        let own_ids = questions(|q| q.choices.iter().any(|c| c.id != c.letter));
        name("Choice ids, which become letters", own_ids);
        let odd_other = questions(|q| q.choices.iter().any(|c| c.is_other != names_other(&c.text)));
        name("Which choice is Other", odd_other);
        let described = questions(|q| q.choices.iter().any(|c| !c.description.is_empty()));
        name("The descriptions of choices", described);
        let revised = decisions(|d| d.status == DecisionStatus::Revised);
        name("The status `revised`, which becomes `resolved`", revised);
        let typed = document.notes.iter().filter(|Note { kind, title, .. }| {
            let lead = title.split(':').next().unwrap_or_default();
            !kind.is_empty() && !same_words(lead, &kind.replace('_', " "))
        });
        name("Note types", typed.map(|note| note.kind.as_str()).collect());
    } else {
        let keys = document.metadata.entries.iter().map(|entry| entry.key.as_str());
        let is_lost = |key: &&str| !is_among(CARRIED, key) && (*key != "status" || !document.draft);
        name("These frontmatter keys", keys.filter(is_lost).collect());
        name(
            "Text that may be the answer of these questions",
            questions(|q| q.possible_answer.is_some()),
        );
        let with_text = questions(|q| !q.context.is_empty() || !q.remarks.is_empty());
        name("Text around these questions", with_text);
        let reworded = decisions(|d| {
            !d.status_text.is_empty() && !same_words(&d.status_text, d.status.name())
        });
        name("The wording of these statuses", reworded);
        let with_text = decisions(|d| !d.section.is_empty() || !d.remarks.is_empty());
        name("Topics and remarks of these decisions", with_text);
        let notes = document.notes.iter().filter(|_| document.kind == Kind::Decisions);
        name("These notes", notes.map(|note| note.title.as_str()).collect());
        let has_context = document.sections.iter().any(|section| !section.context.is_empty());
        let parts = [
            (!document.intro.is_empty()).then_some("the introduction"),
            has_context.then_some("text between sections"),
            (!document.outro.is_empty()).then_some("the closing text"),
            file.text().contains("<!--").then_some("comments"),
        ];
        name("Other text", parts.into_iter().flatten().collect());
    }
    lost
}

fn unknown_keys<'a>(object: &Object<'a>, found: &mut Vec<&'a str>) {
    for (key, value) in object.members().filter(|(_, value)| value.raw() != "null") {
        if is_among(CARRIED, key) || is_among(CARRIED_FROM_JSON, key) {
            let inner = value.items().into_iter().filter_map(Node::object);
            inner.for_each(|inner| unknown_keys(&inner, found));
        } else if !found.contains(&key) && found.len() < 100 {
            found.push(key);
        }
    }
}
