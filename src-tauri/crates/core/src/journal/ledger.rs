//! What a journal's records add up to.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::deed::word_id;
use super::heard::Hearing;
use super::replaced::Replaced;
use super::sending::Turn;
use super::undo::{Change, Changes, Stacks};
use super::versions::Versions;
use super::word::{Credit, Ending};
use super::{
    About, Act, Anchor, Author, Desk, Operation, Place, Record, Said, Says, Sighting, Subject,
    Waiver, Word,
};
use crate::model::{AnswerContent, AnswerSource, Arrival, QuestionContent, Signed};

const RETIRED_ANSWERS: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// For each subject, the words that nothing replaces. Two that differ are a dispute.
    pub(super) heads: BTreeMap<About, HashMap<String, Vec<Said>>>,
    /// Words that were replaced before they came.
    pub(super) overtaken: HashSet<String>,
    /// Operations that write the file, with no word on how that ended.
    pub(super) pending: Vec<(Operation, String)>,
    pub(super) stacks: Stacks,
    /// By key: the answers that were replaced, those that hold on other lines of git's history, and
    /// the gist of the last one in the file that disagreed.
    pub(super) replaced: HashMap<String, Replaced>,
    pub(super) shelved: HashMap<String, Vec<Said>>,
    pub(super) rivals: HashMap<String, u64>,
    /// The latest answers whose work is complete, or that were given up, and whether they stand as sent.
    pub(super) retired: Vec<(Said, bool)>,
    pub(super) turn: Turn,
    pub(super) versions: Versions,
    /// Null where no receipt has a say.
    pub(super) hearing: Option<Hearing>,
    /// The ids of the receipts' lines that the person has replaced here, by the word that did.
    pub(super) overruled: Vec<Vec<String>>,
    /// When each decision and found answer of the last send was first sent as it is.
    pub(super) first_sent: HashMap<String, String>,
    pub(crate) arrival: Arrival,
    pub(crate) seen: Option<HashMap<String, String>>,
    pub(crate) evaluation: Option<(String, BTreeMap<String, Anchor>)>,
    pub(crate) decisions: HashMap<String, Vec<Anchor>>,
    /// The questions that the file asked last, and how many such lists there were.
    pub(super) listed: Option<(BTreeMap<String, String>, u64)>,
    /// The keys from an earlier reader that today's has not met in the file.
    pub(super) early_keys: HashSet<String>,
    pub(super) checkout: Option<String>,
    pub(super) place: Option<Place>,
    pub(super) imported: Vec<String>,
    pub(super) last_saved: Option<String>,
    pub(super) sequence: u64,
}

/// An answer, an offer or a draft, as it is on record.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Kept<'a> {
    pub question: &'a QuestionContent,
    pub answer: Option<&'a AnswerContent>,
    pub source: AnswerSource,
    pub is_unconfirmed: bool,
    pub is_reworded: bool,
    pub credit: &'a Credit,
    pub(super) said: &'a Said,
}

impl Kept<'_> {
    /// It was only seen in the file: nobody gave it here, and no receipt has it.
    pub(super) fn is_found(self) -> bool {
        self.source == AnswerSource::File && self.credit.line.is_none()
    }
}

impl Said {
    pub(super) fn kept(&self) -> Option<Kept<'_>> {
        let given = self.says.given()?;
        Some(Kept {
            question: &given.question,
            answer: given.answer.as_ref(),
            source: given.source,
            is_unconfirmed: given.is_unconfirmed,
            is_reworded: given.is_reworded,
            credit: &self.credit,
            said: self,
        })
    }
}

impl Ledger {
    pub(super) fn heads(&self, about: About, name: &str) -> &[Said] {
        self.heads.get(&about).and_then(|named| named.get(name)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn said(&self, about: About, name: &str) -> Option<&Said> {
        self.heads(about, name).last()
    }

    pub(crate) fn all(&self, about: About) -> impl Iterator<Item = &Said> {
        self.heads.get(&about).into_iter().flat_map(HashMap::values).filter_map(|all| all.last())
    }

    pub(crate) fn kept(&self, about: About, key: &str) -> Option<Kept<'_>> {
        self.said(about, key)?.kept()
    }

    pub(crate) fn answer(&self, key: &str) -> Option<Kept<'_>> {
        self.kept(About::Answer, key)
    }

    pub(crate) fn all_kept(&self, about: About) -> impl Iterator<Item = Kept<'_>> {
        self.all(about).filter_map(Said::kept)
    }

    /// Each with whether it stands as sent.
    pub(crate) fn retired(&self) -> impl Iterator<Item = (Kept<'_>, bool)> {
        self.retired.iter().filter_map(|(said, is_sent)| Some((said.kept()?, *is_sent)))
    }

    pub(crate) fn is_waived(&self, waiver: Waiver, what: &str) -> bool {
        self.said(About::Waiver, &waiver.name_for(what)).is_some()
    }

    /// Whether Clarify itself wrote the bytes with this digest last.
    pub fn wrote(&self, digest: &str) -> bool {
        self.last_saved.as_deref() == Some(digest)
    }

    pub fn has_saved(&self) -> bool {
        self.last_saved.is_some()
    }

    pub fn apply(&mut self, record: Record, time: &str) {
        match record {
            Record::Started { .. } => {}
            Record::Said(operation) if operation.writes.is_some() => self.announce(operation, time),
            Record::Said(operation) => self.commit(operation, time),
            Record::Saved { operation } => {
                if let Some((operation, time)) = self.take_pending(&operation) {
                    self.last_saved.clone_from(&operation.writes);
                    self.commit(operation, &time);
                }
            }
            Record::Failed { operation, .. } => drop(self.take_pending(&operation)),
            Record::Same(aliases) => self.follow(aliases),
            Record::Saw(sighting) => self.see(sighting),
            Record::Desk(desk) => self.note(desk, time),
            Record::Heard(heard) => self.take_in(heard),
            Record::Closed { is_forgotten } => self.close(is_forgotten),
            Record::Imported { digest } => self.imported.push(digest),
        }
    }

    /// Its answers are drafts until it is saved.
    fn announce(&mut self, operation: Operation, time: &str) {
        let written = operation.words.iter().filter(|word| word.in_file.is_some());
        let is_typed =
            operation.act == Act::Change && operation.author.via != Some(super::Via::Reply);
        for given in written.filter(|_| is_typed).filter_map(|word| word.says.given()) {
            let desk = match given.answer.clone() {
                Some(answer) => Desk::Typed(Says::draft(given.question.clone(), answer)),
                None => Desk::Discarded(About::Draft.named(&given.question.key)),
            };
            self.note(desk, time);
        }
        self.pending.push((operation, time.into()));
    }

    fn take_pending(&mut self, id: &str) -> Option<(Operation, String)> {
        let at = self.pending.iter().position(|(pending, _)| pending.author.id == id)?;
        Some(self.pending.remove(at))
    }

    fn commit(&mut self, mut operation: Operation, time: &str) {
        let mut changes = Changes::default();
        for (at, word) in std::mem::take(&mut operation.words).into_iter().enumerate() {
            changes.add(self.hear(word, word_id(&operation.author, at), &operation.author, time));
        }
        if let Some(reversed) = self.stacks.add(operation, changes) {
            self.forget_overruled(&reversed);
        }
    }

    fn hear(&mut self, word: Word, id: String, author: &Author, time: &str) -> Change {
        let Word { says, ends, replaces, mut credit, in_file } = word;
        let subject = says.subject();
        let mut heads = self.set_heads(&subject, Vec::new());
        let before = heads.last().cloned();
        let is_unheard = |id: &String| heads.iter().all(|said| said.id != *id);
        self.overtaken.extend(replaces.iter().filter(|id| is_unheard(id)).cloned());
        let replaced: Vec<_> = heads.extract_if(.., |said| replaces.contains(&said.id)).collect();
        if author.via.is_some() {
            self.overrule(&replaced, credit.as_mut());
        }

        let overruled = self.remember_replaced(&subject, before.as_ref(), in_file.as_ref());
        // A newer draft stays: it was typed after this write was cut off.
        let draft = self.kept(About::Draft, &subject.name).map(|draft| draft.answer);
        if in_file.as_ref().is_some_and(|written| draft == Some(written.to.as_ref())) {
            self.set_heads(&About::Draft.named(&subject.name), Vec::new());
        }
        match &says {
            Says::Sends(_) if ends.is_some() => self.turn.pass(true),
            Says::Sends(parcel) => {
                self.note_versions_sent(
                    parcel,
                    &Signed { by: author.by.clone(), time: time.into() },
                );
                self.hand_over(parcel, time);
            }
            Says::Settles { settlement, .. } if ends.is_none() => {
                self.versions.settle(&subject.name, settlement);
                self.set_heads(&About::Settling.named(&subject.name), Vec::new());
            }
            Says::Answer(given) if ends.is_none() => {
                self.versions.answer(given, before.as_ref());
                self.unshelve(given);
            }
            _ => {}
        }
        if ends == Some(Ending::GivenUp) && subject.about != About::Draft {
            self.retire(before.clone().map(|said| (said, false)));
        }

        let is_same = in_file.as_ref().is_none_or(|written| written.from == written.to)
            && before.as_ref().map(|said| &said.says) == Some(&says).filter(|_| ends.is_none());
        let is_blank = before.is_none()
            && in_file.as_ref().is_some_and(|w| w.from.is_none() && w.to.is_none());
        let was_overtaken = self.overtaken.remove(&id);
        if ends.is_none() && !was_overtaken {
            self.sequence += 1;
            let is_found = says.given().is_some_and(|given| given.source == AnswerSource::File);
            let by = author.by.clone().filter(|_| !is_found);
            let (time, sequence) = (time.into(), self.sequence);
            let credit = credit.unwrap_or(Credit { by, time, sequence, line: None });
            heads.push(Said { id, order: author.order, says, credit });
        }
        self.set_heads(&subject, heads);
        Change { subject, before, in_file, overruled, is_idle: is_same || is_blank }
    }

    /// Returns those that it had.
    pub(super) fn set_heads(&mut self, subject: &Subject, heads: Vec<Said>) -> Vec<Said> {
        let named = self.heads.entry(subject.about).or_default();
        let old = if heads.is_empty() {
            named.remove(&subject.name)
        } else {
            named.insert(subject.name.clone(), heads)
        };
        old.unwrap_or_default()
    }

    fn see(&mut self, sighting: Sighting) {
        match sighting {
            Sighting::Place(place) => self.place = Some(place),
            Sighting::Listed(questions) => {
                self.early_keys.retain(|key| !questions.contains_key(key));
                let lists = self.listed.as_ref().map_or(0, |(_, lists)| lists + 1);
                self.listed = Some((questions, lists));
            }
            Sighting::Asked { written, open } => {
                let unviewed = self.arrival.unviewed.saturating_add(open);
                self.arrival = Arrival { time: Some(written), unviewed };
            }
            Sighting::Rival { question, answer } => {
                self.rivals.insert(question.key, answer.gist());
            }
            Sighting::Evaluated { stamp, anchors } => self.evaluation = Some((stamp, anchors)),
            Sighting::Decided(anchors) => self.decisions.extend(anchors),
            Sighting::Worded(all) => {
                all.into_iter().for_each(|new| self.versions.add_wording(new, None))
            }
            Sighting::Checkout { stamp, answers } => self.switch(stamp, answers),
            Sighting::ReadEarlier(keys) => self.early_keys.extend(keys),
        }
    }

    fn note(&mut self, desk: Desk, time: &str) {
        match desk {
            Desk::Typed(says) => {
                let (subject, credit) = (says.subject(), Credit::default());
                self.set_heads(&subject, vec![Said { id: String::new(), order: 0, says, credit }]);
            }
            Desk::Discarded(subject) => drop(self.set_heads(&subject, Vec::new())),
            Desk::Seen(questions) => self.seen.get_or_insert_default().extend(questions),
            Desk::Viewed => self.arrival.unviewed = 0,
            Desk::Held => self.turn.is_held = true,
            Desk::Received => {
                self.turn.received = Some(time.into());
                self.versions.receive();
            }
            Desk::Published(sequence) => {
                self.versions.receive();
                self.let_go_of_own(sequence);
            }
            Desk::Withheld => self.turn.pass(true),
        }
    }

    fn close(&mut self, is_forgotten: bool) {
        let answers = self.answers_to_retire();
        let Self { retired, place, imported, .. } = std::mem::take(self);
        (self.place, self.imported) = (place, imported);
        if !is_forgotten {
            self.retired = retired;
            self.retire(answers);
        }
    }

    /// Oldest first, each with whether it stands as sent.
    pub(super) fn answers_to_retire(&self) -> Vec<(Said, bool)> {
        let dated = |kept: Kept| {
            let (mut said, sent) = (kept.said.clone(), self.said_and_sent(kept));
            said.credit.time = sent.unwrap_or(&kept.credit.time).clone();
            // Receipts are recalled from themselves.
            (said, sent.is_some() && self.hearing.is_none())
        };
        let mut answers: Vec<_> = self.all_kept(About::Answer).map(dated).collect();
        answers.sort_by_key(|(said, _)| said.credit.sequence);
        answers
    }

    pub(super) fn retire(&mut self, answers: impl IntoIterator<Item = (Said, bool)>) {
        self.retired.extend(answers);
        self.retired.drain(..self.retired.len().saturating_sub(RETIRED_ANSWERS));
    }
}
