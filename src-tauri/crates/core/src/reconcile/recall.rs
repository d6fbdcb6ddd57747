//! Offers the answer that a question was given before. Only the person ever takes it.

use std::collections::{HashMap, HashSet};

use crate::journal::{About, Ledger};
use crate::model::{Document, EarlierAnswer};
use crate::text::unstyled;

/// A text that stands under more titles than this, as "Which do you prefer?" may, is not what asks.
const TITLES: usize = 3;

/// The latest answer in a project to each wording of a question.
#[derive(Debug, Default)]
pub struct Recollections(HashMap<u64, EarlierAnswer>);

impl Recollections {
    /// Adds the answers on record for the file with this name.
    pub fn add(&mut self, file: &str, ledger: &Ledger) {
        for kept in ledger.retired().map(|(kept, _)| kept).chain(ledger.all_kept(About::Answer)) {
            let answer = kept.answer.filter(|answer| answer.non_answer().is_none());
            let Some(answer) = answer.cloned() else { continue };
            let earlier = EarlierAnswer {
                answer,
                time: kept.credit.time.clone(),
                by: kept.credit.by.clone(),
                file: file.into(),
                id: kept.question.id.clone(),
            };
            let latest =
                self.0.entry(unstyled(&kept.question.text, 0)).or_insert_with(|| earlier.clone());
            if (&earlier.time, &earlier.id) > (&latest.time, &latest.id) {
                *latest = earlier;
            }
        }
    }

    /// For an annotated document. An approval is never offered again, and a lost answer is restored.
    pub fn offer(&self, document: &mut Document) {
        if self.0.is_empty() {
            return;
        }
        let wordings: Vec<_> =
            document.answerable().map(|question| unstyled(&question.text, 0)).collect();
        let mut titles: HashMap<u64, HashSet<u64>> = HashMap::new();
        for (question, wording) in
            document.answerable().zip(&wordings).filter(|(_, wording)| self.0.contains_key(wording))
        {
            titles.entry(*wording).or_default().insert(unstyled(&question.title, 0));
        }
        let mut wordings = wordings.iter();
        document.for_each_question(|question| {
            let wording = wordings
                .next()
                .filter(|wording| titles.get(wording).is_some_and(|titles| titles.len() <= TITLES));
            if question.open
                && !question.awaits_lost_answer
                && question.subject == 0
                && !question.text.is_empty()
            {
                let earlier = wording.and_then(|wording| self.0.get(wording));
                let is_other = |text: &String| question.other().is_some_and(|o| o.text == *text);
                let says_something = |EarlierAnswer { answer, .. }: &&EarlierAnswer| {
                    !answer.text.is_empty() || !answer.choices.iter().all(is_other)
                };
                question.earlier_answer = earlier.filter(says_something).cloned().map(Box::new);
            }
        });
    }
}
