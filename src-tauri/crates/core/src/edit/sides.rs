//! Git's conflict in a file, where its sides differ only in their answers.

use crate::formats::{ParsedFile, decode};
use crate::model::{AnswerSource, Question, Syntax};
use crate::text::conflict::{first_conflict, sides};

#[derive(Debug)]
pub struct Sides {
    pub ours: ParsedFile,
    theirs: ParsedFile,
}

impl Sides {
    /// Null for a file with no conflict, or with a side that cannot be read.
    pub fn of(bytes: &[u8], syntax: Option<Syntax>) -> Option<Self> {
        let text = decode(bytes.into()).ok()?;
        first_conflict(&text)?;
        let [ours, theirs] = sides(&text)?.map(|side| ParsedFile::read_as(side, syntax).ok());
        Some(Self { ours: ours?, theirs: theirs? })
    }

    /// One file with the answers of both. Where both have one, the one that is left out must be `on_record`.
    pub(crate) fn merged(&self, on_record: impl Fn(&Question) -> bool) -> Option<ParsedFile> {
        let theirs = self.theirs.document.by_key();
        let mut taken = Vec::new();
        for ours in self.ours.document.questions() {
            let theirs = *theirs.get(ours.key.as_str())?;
            if ours.answer == theirs.answer {
                continue;
            }
            match theirs.reply() {
                Some(reply) if ours.answer.is_none() || !on_record(theirs) => {
                    (ours.answer.is_none() || on_record(ours)).then_some(())?;
                    taken.push((&*ours.key, Some(ours.answer_for(&reply, AnswerSource::File))));
                }
                _ => {}
            }
        }
        self.ours.only_answers(&self.theirs).then_some(())?;
        self.ours.with_answers(&taken).ok()
    }
}
