//! Finding words in a project's questions, answers and decisions, without reading it again.

pub mod recall;

use std::ops::Range;
use std::sync::Arc;

use memchr::memmem::Finder;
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
pub struct Query(Vec<Finder<'static>>);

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
        let mut words: Vec<_> =
            folded(words).split_whitespace().map(|word| Finder::new(word).into_owned()).collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.needle().len()));
        Self(words)
    }

    pub fn is_in(&self, folded: &str) -> bool {
        self.0.iter().all(|word| word.find(folded.as_bytes()).is_some())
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

    /// Each match, with the folded text of what a list shows of it: its title and its answer.
    pub fn find<'a>(
        &'a self,
        query: &Query,
    ) -> impl Iterator<Item = (&'a Entry, impl Fn() -> &'a str)> {
        let mut from = 0;
        // Leaps to the next entry with the longest word.
        let candidates = std::iter::from_fn(move || {
            let at = from + query.0.first()?.find(&self.text.as_bytes()[from..])?;
            let (entry, range) =
                &self.entries[self.entries.partition_point(|(_, range)| range.end <= at)];
            from = range.end;
            Some((entry, &self.text[range.clone()]))
        });
        let matches = candidates.filter(|(_, text)| {
            query.0[1..].iter().all(|word| word.find(text.as_bytes()).is_some())
        });
        matches.map(|(entry, text)| (entry, move || text.split('\0').next().unwrap_or_default()))
    }
}
