//! The one-way import of a version 1 journal. Nothing else knows that form.

mod operations;
mod record;
mod reread;
mod words;

use std::collections::HashMap;

use operations::Open;
use record::Event;

use super::{About, Alias, Anchor, Desk, Entry, Ledger, Place, Record, Says, Sighting};
use crate::model::{AnswerContent, QuestionContent, Topic};
use crate::text::digest;

/// Whether a journal that starts so is of version 1.
pub fn is_one(start: &[u8]) -> bool {
    start.starts_with(br#"{"v":1,"#)
}

/// Adds the journal to the ledger, and gives the entries that do the same. There are none if it
/// is in already. `path` is where its document was when it began, if that is known.
pub fn import(bytes: &[u8], path: Option<&str>, ledger: &mut Ledger) -> Result<Vec<Entry>, String> {
    let digest = digest(bytes);
    if ledger.imported.contains(&digest) {
        return Ok(Vec::new());
    }
    let mut import = Import {
        has_twin: ledger.place.is_some(),
        ledger,
        digest: &digest,
        entries: Vec::new(),
        time: String::new(),
        open: None,
        topics: HashMap::new(),
        anchors: HashMap::new(),
        last_draft: None,
    };
    for line in record::lines(bytes) {
        let record::Line { time, mut event } = line?;
        if let (Event::Started { document }, Some(path), true) =
            (&mut event, path, import.entries.is_empty())
        {
            *document = path.into();
        }
        import.take(event, time);
    }
    import.finish();
    Ok(import.entries)
}

struct Import<'a> {
    ledger: &'a mut Ledger,
    /// The Markdown file's journal is in the ledger already, so what was adopted from it is too.
    has_twin: bool,
    digest: &'a str,
    entries: Vec<Entry>,
    time: String,
    /// The operation whose records are being read.
    open: Option<Open>,
    topics: HashMap<String, Topic>,
    /// By key and by version 1's looser fingerprint, the anchor of the last such answer.
    anchors: HashMap<(String, String), Anchor>,
    /// That of the record before this one.
    last_draft: Option<(QuestionContent, Option<AnswerContent>)>,
}

impl Import<'_> {
    fn add(&mut self, record: Record) {
        self.note_anchors(&record);
        self.entries.push(Entry { time: self.time.clone(), record: record.clone() });
        self.ledger.apply(record, &self.time);
    }

    fn take(&mut self, event: Event, time: String) {
        let draft = self.last_draft.take();
        let Some(event) = self.join_operation(event, &time, draft) else { return };
        self.close_operation();
        self.time = time;
        if let Some(record) = self.record_for(event) {
            self.add(record);
        }
    }

    /// For what belongs to no operation.
    fn record_for(&mut self, event: Event) -> Option<Record> {
        Some(match event {
            Event::Started { document } | Event::Moved { document } => {
                Record::Saw(Sighting::Place(Place { path: document, ..Place::default() }))
            }
            Event::Draft { question, answer } => {
                self.last_draft = Some((question.clone(), answer.clone()));
                Record::Desk(match answer {
                    Some(answer) => Desk::Typed(Says::draft(question, answer)),
                    None => Desk::Discarded(About::Draft.named(question.key)),
                })
            }
            Event::Settling { subject, settlement } => Record::Desk(match settlement {
                Some(settlement) => Desk::Typed(Says::Settling { subject, settlement }),
                None => Desk::Discarded(About::Settling.named(subject)),
            }),
            Event::Held => Record::Desk(Desk::Held),
            Event::Received => Record::Desk(Desk::Received),
            Event::Viewed => Record::Desk(Desk::Viewed),
            Event::Seen { questions } => Record::Desk(Desk::Seen(questions)),
            Event::Listed { questions } => Record::Saw(Sighting::Listed(questions)),
            Event::Asked { written, open } => Record::Saw(Sighting::Asked { written, open }),
            Event::Observed { question, answer } => {
                Record::Saw(Sighting::Rival { question, answer })
            }
            Event::Evaluated { stamp, anchors } => {
                let anchors = anchors.into_iter().map(|(id, old)| (id, self.anchor(old))).collect();
                Record::Saw(Sighting::Evaluated { stamp, anchors })
            }
            Event::Decided { anchors } => {
                let each = |old: Vec<_>| old.into_iter().map(|old| self.anchor(old)).collect();
                Record::Saw(Sighting::Decided(
                    anchors.into_iter().map(|(key, old)| (key, each(old))).collect(),
                ))
            }
            Event::Reread { from, question, answer } => {
                Record::Same(vec![Alias { from, question, answer }])
            }
            Event::Switched { checkout, answers } => {
                let answers = answers.into_iter().map(|old| self.in_force(old)).collect();
                Record::Saw(Sighting::Checkout { stamp: checkout, answers })
            }
            Event::Closed => Record::Closed { is_forgotten: false },
            _ => return None,
        })
    }

    fn finish(&mut self) {
        self.close_operation();
        // Both releases that wrote this version read some files differently from today.
        let kept = self.ledger.all_kept(About::Answer).chain(self.ledger.all_kept(About::Draft));
        let mut early: Vec<_> = kept.map(|kept| kept.question.key.clone()).collect();
        early.sort();
        early.dedup();
        self.add(Record::Saw(Sighting::ReadEarlier(early)));
        self.add(Record::Imported { digest: self.digest.into() });
    }
}
