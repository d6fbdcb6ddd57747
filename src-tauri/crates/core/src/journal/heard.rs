//! In a shared repository, the receipts are the record of all that was sent. The ledger takes their
//! lines in as words, and keeps beside them only what the person has said here since.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::word::Credit;
use super::{About, Anchor, Desk, Item, Ledger, Line, Parcel, Record, Said, Says, Waiver};
use crate::model::Document;

/// The kinds of word that a receipt can have.
const TRAVELLING: [About; 6] = [
    About::Answer,
    About::Settlement,
    About::Reopening,
    About::Waiver,
    About::Archive,
    About::Guard,
];

/// What the receipts that nothing replaces say about one file, taken together.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    pub(crate) receipts: Vec<String>,
    pub(crate) lines: Vec<Line>,
    /// The latest, where all are Sends.
    pub(crate) sender: Option<Sender>,
    pub(crate) is_taken_back: bool,
    /// They outdate what was only seen here.
    pub(crate) is_news: bool,
    /// The ids of the lines that the person has replaced here.
    #[serde(default)]
    pub(crate) overruled: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sender {
    pub(crate) by: String,
    pub(crate) time: String,
    pub(crate) order: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Hearing {
    receipts: Vec<String>,
    lines: HashSet<String>,
    is_stale: bool,
}

impl Said {
    /// No receipt has it.
    pub(super) fn is_local(&self) -> bool {
        self.credit.line.is_none()
    }

    pub(super) fn is_only_seen(&self) -> bool {
        self.kept()
            .map_or(matches!(self.says, Says::Guards(_)) && self.is_local(), |kept| kept.is_found())
    }

    /// The person said it here, and it would go with their next Send.
    fn is_own(&self) -> bool {
        self.is_local()
            && !self.is_only_seen()
            && !matches!(self.says, Says::Waives(Waiver::Reply, _))
    }

    fn says_the_same_as(&self, says: &Says) -> bool {
        match self.says.given().zip(says.given()) {
            Some((own, other)) => {
                Anchor::of_content(&own.question, own.answer.as_ref())
                    == Anchor::of_content(&other.question, other.answer.as_ref())
            }
            None => self.says == *says,
        }
    }
}

const DISPUTED: &str = "disputed";

impl Parcel {
    pub(super) fn disputes(&self, key: &str) -> bool {
        self.answers.get(key).is_some_and(|gist| gist == DISPUTED)
    }
}

impl Heard {
    /// A question in dispute has no answer that was sent.
    pub(super) fn parcel(&self) -> Parcel {
        let mut parcel = Parcel::default();
        for given in self.lines.iter().filter_map(Line::given) {
            let Anchor { key, answer } = Anchor::of_content(&given.question, given.answer.as_ref());
            parcel.answers.entry(key).and_modify(|own| *own = DISPUTED.into()).or_insert(answer);
        }
        let decisions = self.lines.iter().filter_map(Line::decision);
        parcel.decisions = decisions.map(|each| (each.gist.clone(), each.title.clone())).collect();
        parcel.details = self.lines.iter().filter_map(Line::seal).cloned().collect();
        parcel
    }
}

impl Ledger {
    /// A ledger with nothing else in it.
    pub(crate) fn of_heard(heard: Heard) -> Self {
        let mut ledger = Self::default();
        ledger.take_in(Some(heard));
        ledger
    }

    /// The record of what the receipts say, unless the ledger has that. `heard` is null where nothing is shared.
    pub(crate) fn hearing(&self, heard: Option<&Heard>, document: &Document) -> Option<Record> {
        let Some(heard) = heard else { return self.hearing.as_ref().map(|_| Record::Heard(None)) };
        let (known, is_stale) = match &self.hearing {
            Some(hearing) => (&hearing.receipts[..], hearing.is_stale),
            None => (&[][..], self.last_send().is_some()),
        };
        let is_news = known != heard.receipts || self.is_alone_in_missing(document);
        (is_news || is_stale).then(|| {
            let (replaced, questions) = (self.overruled.concat(), document.by_key());
            // What replaced it may be on another branch by now.
            let is_back = |line: &Line| {
                line.given().is_some_and(|given| {
                    let key = given.question.key.as_str();
                    !self.heads(About::Answer, key).iter().any(Said::is_own)
                        && questions.get(key).is_some_and(|now| now.holds(given.answer.as_ref()))
                })
            };
            let overruled =
                heard.lines.iter().filter(|line| replaced.contains(&line.id) && !is_back(line));
            Record::Heard(Some(Heard {
                is_news: is_news && !heard.receipts.is_empty(),
                overruled: overruled.map(|line| line.id.clone()).collect(),
                ..heard.clone()
            }))
        })
    }

    /// Whether the file is as it was sent, and lacks only what no other clone knows of. Where no
    /// person has had it before them, nobody here could clear that.
    fn is_alone_in_missing(&self, document: &Document) -> bool {
        let is_as_sent = || {
            self.compared_with_send(document).is_some_and(|last| last.gone == 0)
                && document.questions().all(|question| self.has_sent(question))
        };
        let is_found = |key: &String| self.answer(key).is_some_and(|kept| kept.is_found());
        let is_local = |name: &str| self.said(About::Guard, name).is_some_and(Said::is_local);
        self.seen.is_none()
            && self.hearing.is_some()
            && is_as_sent()
            && (self.recovery(document).losses().any(|loss| is_found(&loss.question.key))
                || self.lowered(document).iter().any(|each| is_local(each.guard.name()))
                || self.missed_questions(document).is_some())
    }

    pub(super) fn take_in(&mut self, heard: Option<Heard>) {
        if self.hearing.is_none() {
            // What was sent before sharing counts no more, and is still the person's to recall.
            self.retire(self.answers_to_retire().into_iter().filter(|(_, is_sent)| *is_sent));
        }
        let before = self.hearing.take();
        self.set_heads(&About::Send.named(""), Vec::new());
        // The words stay guarded where somebody has deleted the folder of receipts.
        let Some(heard) = heard else { return };
        self.forget_heard(&heard);
        self.note_versions_heard(&heard);
        if before.is_none_or(|before| before.receipts != heard.receipts) {
            self.turn.received = None;
        }
        self.turn.is_taken_back = heard.is_taken_back;
        self.first_sent.clear();
        for line in heard.lines.iter().filter(|line| !heard.overruled.contains(&line.id)) {
            match &line.item {
                Item::Word(says) => self.hear_line(line, says),
                Item::Decision(sent) => {
                    drop(self.first_sent.insert(sent.gist.clone(), line.time.clone()))
                }
                Item::Basis { decision, answers } => {
                    drop(self.decisions.insert(decision.clone(), answers.clone()))
                }
                Item::Covers { .. } => {}
            }
        }
        if let Some(Sender { by, time, order }) = heard.sender.clone() {
            let credit = Credit { by: Some(by), time, sequence: 1, line: None };
            let said = Said { id: String::new(), order, says: Says::Sends(heard.parcel()), credit };
            self.set_heads(&About::Send.named(""), vec![said]);
        }
        let lines = heard.lines.into_iter().map(|line| line.id).collect();
        self.hearing = Some(Hearing { receipts: heard.receipts, lines, is_stale: false });
    }

    /// Answers that leave the record are offered again, where their question is open.
    fn forget_heard(&mut self, heard: &Heard) {
        let is_outdated =
            |said: &mut Said| !said.is_local() || (heard.is_news && said.is_only_seen());
        let words = self
            .heads
            .values_mut()
            .flat_map(|named| named.values_mut())
            .chain(self.shelved.values_mut());
        let mut left: Vec<Said> = Vec::new();
        words.for_each(|words| left.extend(words.extract_if(.., is_outdated)));
        self.heads.values_mut().for_each(|named| named.retain(|_, words| !words.is_empty()));
        self.shelved.retain(|_, words| !words.is_empty());

        let given = || heard.lines.iter().filter_map(Line::given);
        let answered: HashSet<_> =
            given().filter(|each| each.answer.is_some()).map(|each| &each.question.key).collect();
        left.retain(|said| {
            said.kept()
                .is_some_and(|kept| kept.answer.is_some() && !answered.contains(&kept.question.key))
        });
        left.sort_by(|one, other| one.id.cmp(&other.id));
        self.retire(left.into_iter().map(|said| (said, false)));
        if heard.is_news {
            let asked = given().map(|each| (each.question.key.clone(), each.question.id.clone()));
            let lists = self.listed.take().map_or(0, |(_, lists)| lists + 1);
            self.listed =
                Some((asked.collect::<BTreeMap<_, _>>(), lists)).filter(|(all, _)| !all.is_empty());
        }
    }

    fn hear_line(&mut self, line: &Line, says: &Says) {
        let subject = says.subject();
        if !TRAVELLING.contains(&subject.about) {
            return;
        }
        let mut heads = self.set_heads(&subject, Vec::new());
        if heads.is_empty() || !line.is_blank() {
            heads.retain(|said| !said.is_only_seen() && !said.says_the_same_as(says));
            // An answer that is heard does not bring back what was put away.
            let sequence = u64::from(subject.about == About::Archive);
            let (id, by, time) = (line.id.clone(), line.by.clone(), line.time.clone());
            let credit = Credit { by, time, sequence, line: Some(id.clone()) };
            heads.push(Said { id, order: 0, says: says.clone(), credit });
        }
        self.set_heads(&subject, heads);
    }

    pub(super) fn hear_again(&mut self) {
        self.hearing.iter_mut().for_each(|hearing| hearing.is_stale = true);
    }

    /// Notes that a person's word has replaced these, or says a receipt's line again.
    pub(super) fn overrule(&mut self, replaced: &[Said], again: Option<&mut Credit>) {
        let is_heard =
            |id: &mut String| self.hearing.as_ref().is_some_and(|all| all.lines.contains(id));
        let again = again.and_then(|credit| {
            credit.line.take_if(|id| !is_heard(id));
            credit.line.as_ref()
        });
        if let Some(id) = again {
            self.overruled.retain(|together| !together.contains(id));
            return self.hear_again();
        }
        let ids: Vec<_> = replaced.iter().filter_map(|said| said.credit.line.clone()).collect();
        self.overruled.extend((!ids.is_empty()).then_some(ids));
    }

    /// Whether the person has said something here that the receipts lack. Putting away is told apart.
    pub(super) fn has_own_words(&self) -> bool {
        let kinds = TRAVELLING.into_iter().filter(|about| *about != About::Archive);
        let words = || {
            kinds
                .clone()
                .flat_map(|about| self.heads.get(&about))
                .flat_map(|named| named.values().flatten())
        };
        let is_missed = |id: &String| {
            self.hearing.as_ref().is_some_and(|hearing| hearing.lines.contains(id))
                && words().all(|said| said.credit.line.as_ref() != Some(id))
        };
        words().any(Said::is_own) || self.overruled.iter().flatten().any(is_missed)
    }

    /// The record that all of the person's words so far are in a receipt.
    pub(crate) fn publishing(&self) -> Desk {
        Desk::Published(self.sequence)
    }

    pub(super) fn let_go_of_own(&mut self, up_to: u64) {
        for about in TRAVELLING.into_iter().filter(|about| *about != About::Archive) {
            self.heads.entry(about).or_default().retain(|_, words| {
                words.retain(|said| !said.is_own() || said.credit.sequence > up_to);
                !words.is_empty()
            });
        }
        // What replaced these is on another branch, and has not gone out.
        let shelved = self.shelved.iter().filter(|(_, words)| words.iter().any(Said::is_own));
        let heads = shelved.flat_map(|(key, _)| self.heads(About::Answer, key));
        let lines: HashSet<_> = heads.filter_map(|said| said.credit.line.clone()).collect();
        self.overruled.retain(|together| together.iter().any(|id| lines.contains(id)));
        self.turn.pass(false);
        self.hear_again();
    }
}
