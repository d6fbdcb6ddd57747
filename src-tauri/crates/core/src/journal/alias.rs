//! A question that has a new key, through its style or a better reader, is still the same question.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{About, Anchor, Guard, Ledger, Parcel, Said, Says};
use crate::model::{AnswerContent, QuestionContent};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Alias {
    pub(super) from: String,
    /// As the file words it now. Null where what is on record was never an answer.
    pub(super) question: Option<QuestionContent>,
    pub(super) answer: Option<AnswerContent>,
}

struct Renamed {
    question: QuestionContent,
    /// The answer on record, as it was worded and as it is.
    answers: [Option<AnswerContent>; 2],
    anchors: [String; 2],
}

/// By the old key.
struct Names(HashMap<String, Renamed>);

impl Ledger {
    pub(super) fn follow(&mut self, aliases: Vec<Alias>) {
        let mut names = Names(HashMap::new());
        for Alias { from, question, answer } in aliases {
            self.early_keys.remove(&from);
            if let Some((listed, _)) = &mut self.listed
                && listed.remove(&from).is_some()
            {
                listed.extend(question.iter().map(|new| (new.key.clone(), new.id.clone())));
            }
            let Some(question) = question else {
                self.set_heads(&About::Answer.named(from), Vec::new());
                continue;
            };
            let kept = self.answer(&from);
            let was = kept.map(|kept| Anchor::of_kept(kept).answer).unwrap_or_default();
            let anchors = [was, Anchor::of_content(&question, answer.as_ref()).answer];
            let answers = [kept.and_then(|kept| kept.answer.cloned()), answer];
            names.0.insert(from, Renamed { question, answers, anchors });
        }

        // Naming each field makes a new one that holds keys a compile error here.
        let Self {
            heads,
            stacks,
            replaced,
            shelved,
            rivals,
            seen,
            evaluation,
            decisions,
            versions,
            overtaken: _,
            pending: _,
            retired: _,
            turn: _,
            hearing: _,
            overruled: _,
            first_sent: _,
            arrival: _,
            listed: _,
            early_keys: _,
            checkout: _,
            place: _,
            imported: _,
            last_saved: _,
            sequence: _,
        } = self;
        heads.values_mut().for_each(|named| names.map(named));
        let words = heads.values_mut().flat_map(HashMap::values_mut).chain(shelved.values_mut());
        words.flatten().for_each(|said| names.said(said));
        names.map(shelved);
        names.map(replaced);
        names.map(rivals);
        for (key, last) in
            versions.answers.iter_mut().filter_map(|(key, all)| Some((key, all.last_mut()?)))
        {
            let mut answer = Some(last.answer.clone());
            names.answer(key, &mut answer);
            last.answer = answer.unwrap_or_default();
        }
        names.map(&mut versions.answers);
        seen.iter_mut().for_each(|seen| names.map(seen));
        let evaluated = evaluation.iter_mut().flat_map(|(_, anchors)| anchors.values_mut());
        evaluated.chain(decisions.values_mut().flatten()).for_each(|anchor| names.anchor(anchor));
        for done in stacks.undo.iter_mut().chain(&mut stacks.redo) {
            done.edits.iter_mut().flat_map(|edit| &mut edit.within).for_each(|key| names.key(key));
            for change in &mut done.changes {
                let written =
                    change.in_file.iter_mut().flat_map(|both| [&mut both.from, &mut both.to]);
                written.for_each(|answer| names.answer(&change.subject.name, answer));
                change.before.iter_mut().for_each(|said| names.said(said));
                names.key(&mut change.subject.name);
            }
        }
    }
}

impl Names {
    /// An offer's key starts with its question's.
    fn of(&self, key: &str) -> Option<String> {
        let own = super::offered_to(key).unwrap_or(key);
        Some(key.replacen(own, &self.0.get(own)?.question.key, 1))
    }

    fn key(&self, key: &mut String) {
        if let Some(new) = self.of(key) {
            *key = new;
        }
    }

    fn map<T>(&self, map: &mut HashMap<String, T>) {
        let moved: Vec<_> = map.extract_if(|key, _| self.of(key).is_some()).collect();
        map.extend(moved.into_iter().filter_map(|(key, value)| Some((self.of(&key)?, value))));
    }

    fn question(&self, question: &mut QuestionContent) {
        let own = super::offered_to(&question.key).unwrap_or(&question.key);
        if let Some((renamed, key)) = self.0.get(own).zip(self.of(&question.key)) {
            *question = QuestionContent { key, ..renamed.question.clone() };
        }
    }

    fn answer(&self, key: &str, answer: &mut Option<AnswerContent>) {
        if let Some(Renamed { answers: [was, is], .. }) = self.0.get(key)
            && answer == was
        {
            answer.clone_from(is);
        }
    }

    fn anchor(&self, anchor: &mut Anchor) {
        if let Some(Renamed { anchors: [was, is], .. }) = self.0.get(&anchor.key)
            && anchor.answer == *was
        {
            anchor.answer.clone_from(is);
        }
        self.key(&mut anchor.key);
    }

    fn said(&self, said: &mut Said) {
        match &mut said.says {
            Says::Answer(given) => {
                self.answer(&given.question.key, &mut given.answer);
                self.question(&mut given.question);
            }
            Says::Offer(given) | Says::Draft(given) => self.question(&mut given.question),
            Says::Waits { question, .. } => self.question(question),
            // What the colleague saw stays as it was.
            Says::HandsOff(handoff) => {
                handoff.questions.iter_mut().for_each(|handed| self.key(&mut handed.question.key));
            }
            Says::PutsAway { asks, .. } => {
                let renamed =
                    |(what, key): &(_, String)| (*what, self.of(key).unwrap_or(key.clone()));
                *asks = asks.iter().map(renamed).collect();
            }
            Says::Guards(Guard::MustAnswer(question)) => self.question(question),
            Says::Sends(Parcel { answers, .. }) => {
                let renamed = |(key, answer)| {
                    let mut anchor = Anchor { key, answer };
                    self.anchor(&mut anchor);
                    (anchor.key, anchor.answer)
                };
                *answers = std::mem::take(answers).into_iter().map(renamed).collect();
            }
            Says::Settles { .. }
            | Says::Settling { .. }
            | Says::Reopens { .. }
            | Says::Guards(_)
            | Says::Waives(..) => {}
        }
    }
}
