//! The questions that a typed reply may be about, and their own words where it repeats them.

use std::collections::HashMap;

use super::markers::without_separator;
use crate::journal::Handed;
use crate::model::number_of;
use crate::text::{one_line, pattern, same_words, strip_words};

pub(super) struct Asked<'a> {
    /// By id, and by number.
    by_name: HashMap<String, Vec<&'a Handed>>,
    /// The id, where there is just one question.
    pub only: Option<&'a str>,
}

impl<'a> Asked<'a> {
    pub fn new(all: &[&'a Handed]) -> Self {
        let mut by_name: HashMap<String, Vec<&Handed>> = HashMap::new();
        for handed in all {
            let id = handed.question.id.to_uppercase();
            for name in [number_of(&id).to_owned(), id] {
                let meanings = by_name.entry(name).or_default();
                meanings.extend((!meanings.contains(handed)).then_some(handed));
            }
        }
        let only = all.first().filter(|first| all.iter().all(|other| other == *first));
        Self { by_name, only: only.map(|only| only.question.id.as_str()) }
    }

    pub fn meanings(&self, id: &str) -> &[&'a Handed] {
        self.by_name.get(&id.to_uppercase()).map_or(&[], Vec::as_slice)
    }

    /// What the words after an id say besides repeating its question. Null where that is nothing.
    pub fn beyond_echo<'t>(&self, id: &str, words: &'t str) -> Option<&'t str> {
        for wording in self
            .meanings(id)
            .iter()
            .flat_map(|handed| [&handed.question.text, &handed.question.title])
        {
            let rest = strip_words(words, wording);
            // A mail program wraps a long one.
            let is_wrapped = words.len() > 40 && strip_words(wording, words).is_some();
            if is_wrapped || rest.is_some_and(|rest| rest.trim().is_empty()) {
                return None;
            }
            if let Some(rest) = rest.filter(|rest| {
                wording.ends_with('?') || rest.trim_start().starts_with([':', '-', '–', '—', '='])
            }) {
                return Some(without_separator(rest));
            }
        }
        Some(words)
    }

    /// Whether this line, below that question's first, is from the message that asked it.
    pub fn is_rest_of(&self, id: &str, line: &str) -> bool {
        let is_own = |handed: &&Handed| {
            let is_choice = |(letter, choice)| same_words(line, &format!("{letter}) {choice}"));
            (line.len() > 3 && one_line(&handed.question.text).contains(&one_line(line)))
                || handed.letters.iter().zip(&handed.question.choices).any(is_choice)
        };
        pattern!(r"^(?:Recommended: |You can pick several)").is_match(line)
            || self.meanings(id).iter().any(is_own)
    }
}
