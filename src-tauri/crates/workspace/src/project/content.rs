//! A document as one text, for hosts that have an editor of their own.

use std::collections::HashMap;
use std::path::Path;

use clarify_core::journal::{AnswerChange, WriteKind};
use clarify_core::{AnswerSource, Kind, ParsedFile, Question, Result};

use super::Project;
use super::write::Save;

impl Project {
    /// A document's text.
    pub fn content(&self, path: &Path) -> Result<String> {
        self.authorize_path(path).map_err(|error| error.in_file(self.name_of(path)))?;
        self.read_text(path)
    }

    /// Saves a whole text from an editor. Changed answers go on record as chosen. Blanked ones do
    /// not, since the editor's copy may be stale: they show as dropped, and can be restored.
    pub fn save_content(&self, path: &Path, content: &str, kind: Kind) -> Result<()> {
        self.with_document(path).edit(path, |snapshot| {
            let new = ParsedFile::read_as(content, clarify_core::syntax_of(path))?;
            new.document.require(kind)?;
            let old: HashMap<_, _> = snapshot
                .file()
                .into_iter()
                .flat_map(|old| old.document.questions())
                .map(|q| (&q.key, q.reply()))
                .collect();
            let change = |question: &Question| {
                let (answer, previous) =
                    (question.reply(), old.get(&question.key).cloned().flatten());
                (answer.is_some() && answer != previous).then(|| AnswerChange {
                    question: question.asked(),
                    answer,
                    previous,
                    source: AnswerSource::Chosen,
                    moved_from: None,
                })
            };
            let changes: Vec<AnswerChange> = new.document.questions().filter_map(change).collect();
            let answers = (!changes.is_empty()).then_some((WriteKind::Answer, changes));
            Ok((Save { file: Some(new), answers, ..Save::default() }, ()))
        })
    }
}
