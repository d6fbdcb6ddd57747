//! The answers that a question had. One of them in the file means a stale rewrite, or another branch.

use serde::{Deserialize, Serialize};

use super::word::{Credit, Rewritten};
use super::{About, Given, Kept, Ledger, Said, Says, Subject};
use crate::model::{AnswerContent, AnswerSource, Question, QuestionContent};

const REMEMBERED: usize = 256;

/// Oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Replaced(Vec<Run>);

/// Answers that came from one person, in one way and on one day. Typing leaves many.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Run {
    credit: Credit,
    source: AnswerSource,
    is_unconfirmed: bool,
    gists: Vec<u64>,
}

impl Run {
    fn goes_on_with(&self, next: &Self) -> bool {
        let (own, next) = ((self, &self.credit), (next, &next.credit));
        let [own, next] = [own, next].map(|(run, credit)| {
            (run.source, run.is_unconfirmed, &credit.by, credit.time.split('T').next())
        });
        own == next
    }
}

impl Replaced {
    fn run_with(&self, gist: u64) -> Option<&Run> {
        self.0.iter().find(|run| run.gists.contains(&gist))
    }

    pub fn forget(&mut self, gist: u64) {
        self.0.iter_mut().for_each(|run| run.gists.retain(|known| *known != gist));
        self.0.retain(|run| !run.gists.is_empty());
    }

    fn add(&mut self, gist: u64, credit: Credit, source: AnswerSource, is_unconfirmed: bool) {
        self.forget(gist);
        let new = Run { credit, source, is_unconfirmed, gists: vec![gist] };
        match self.0.last_mut().filter(|last| last.goes_on_with(&new)) {
            Some(last) => last.gists.push(gist),
            None => self.0.push(new),
        }
        if self.0.iter().map(|run| run.gists.len()).sum::<usize>() > REMEMBERED {
            self.forget(self.0[0].gists[0]);
        }
    }
}

impl Ledger {
    pub(super) fn was_replaced(&self, key: &str, answer: &AnswerContent) -> bool {
        self.replaced.get(key).is_some_and(|all| all.run_with(answer.gist()).is_some())
    }

    /// Whether the answer in the file is one that the person gave here, and has not sent.
    pub(crate) fn knows_answer_of(&self, question: &Question) -> bool {
        let mut heads = self.heads(About::Answer, &question.key).iter().filter_map(Said::kept);
        heads.any(|kept| kept.said.is_local() && !kept.is_found() && question.holds(kept.answer))
    }

    /// An answer that was replaced, as the word of whoever gave it.
    pub(super) fn said_before(
        &self,
        question: &QuestionContent,
        answer: AnswerContent,
    ) -> Option<Said> {
        let run = self.replaced.get(&question.key)?.run_with(answer.gist())?;
        let given = Given::new(question.clone(), Some(answer), run.source);
        Some(Said {
            id: String::new(),
            order: 0,
            says: Says::Answer(Given { is_unconfirmed: run.is_unconfirmed, ..given }),
            credit: Credit { sequence: 0, ..run.credit.clone() },
        })
    }

    /// Notes what a new word takes the place of. Returns the gist of an answer that only the file had.
    pub(super) fn remember_replaced(
        &mut self,
        subject: &Subject,
        before: Option<&Said>,
        in_file: Option<&Rewritten>,
    ) -> Option<u64> {
        let overwritten = in_file.and_then(|written| written.from.as_ref());
        if subject.about != About::Answer || (before.is_none() && overwritten.is_none()) {
            return None;
        }
        self.rivals.remove(&subject.name);
        let replaced = self.replaced.entry(subject.name.clone()).or_default();
        if let Some(Kept { answer: Some(answer), credit, source, is_unconfirmed, .. }) =
            before.and_then(Said::kept)
        {
            replaced.add(answer.gist(), credit.clone(), source, is_unconfirmed);
        }
        let overruled =
            Some(overwritten?.gist()).filter(|gist| replaced.run_with(*gist).is_none())?;
        replaced.add(overruled, Credit::default(), AnswerSource::File, true);
        Some(overruled)
    }
}
