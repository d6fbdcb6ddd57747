//! Finding words in a project's questions, answers and decisions, without reading it again.

pub mod recall;

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::Document;

/// A question or a decision.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Entry {
    pub file: Arc<str>,
    pub key: String,
    pub id: String,
    pub title: String,
    /// The answer, or what was decided.
    pub says: Option<String>,
}

/// The entries, and all their words in one folded text.
#[derive(Debug, Default)]
pub struct Searchable {
    text: String,
    entries: Vec<(Entry, Range<usize>)>,
}

/// Words that must all be there, whatever their case and accents.
pub struct Query(Vec<String>);

fn fold_into(folded: &mut String, text: &str) {
    let start = folded.len();
    if text.is_ascii() {
        folded.push_str(text);
        folded[start..].make_ascii_lowercase();
    } else {
        folded.extend(text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase));
    }
}

pub(super) fn folded(text: &str) -> String {
    let mut folded = String::new();
    fold_into(&mut folded, text);
    folded
}

impl Query {
    pub fn new(words: &str) -> Self {
        Self(folded(words).split_whitespace().map(Into::into).collect())
    }

    fn is_in(&self, folded: &str) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| folded.contains(word))
    }
}

impl Searchable {
    pub fn add(&mut self, file: &str, document: &Document) {
        let file = Arc::<str>::from(file);
        let entry = |key: &String, id: &String, title: &String, says| Entry {
            file: Arc::clone(&file),
            key: key.clone(),
            id: id.clone(),
            title: title.clone(),
            says,
        };
        for question in document.questions() {
            let says = question.reply().map(|reply| reply.in_words());
            let names = question.answer.iter().flat_map(|answer| &answer.by);
            let earlier =
                question.replaces.iter().flat_map(|old| old.by.iter().chain([&old.answer.text]));
            let choices = question.choices.iter().map(|choice| &choice.text);
            self.push(
                entry(&question.key, &question.id, &question.title, says),
                choices.chain([&question.text]).chain(names).chain(earlier),
            );
        }
        for decision in &document.decisions {
            let names = decision.signed.iter().flat_map(|signed| &signed.by);
            let earlier = decision.replaces.iter().map(|(old, _)| &old.decision);
            let says = Some(decision.decision.clone());
            self.push(
                entry(&decision.key, &decision.id, &decision.title, says),
                [&decision.original_question, &decision.implication]
                    .into_iter()
                    .chain(names)
                    .chain(earlier),
            );
        }
    }

    fn push<'a>(&mut self, entry: Entry, details: impl IntoIterator<Item = &'a String>) {
        let start = self.text.len();
        let mut add = |part: &str, end| {
            fold_into(&mut self.text, part);
            self.text.push(end);
        };
        add(&entry.title, ' ');
        add(entry.says.as_deref().unwrap_or_default(), '\0');
        details.into_iter().for_each(|detail| add(detail, ' '));
        self.entries.push((entry, start..self.text.len()));
    }

    /// Each match, and whether the words are in what a list shows of it: its title and its answer.
    pub fn find<'a>(&'a self, query: &Query) -> impl Iterator<Item = (&'a Entry, bool)> {
        self.entries.iter().filter_map(|(entry, range)| {
            let text = &self.text[range.clone()];
            query
                .is_in(text)
                .then(|| (entry, query.is_in(text.split('\0').next().unwrap_or_default())))
        })
    }
}
