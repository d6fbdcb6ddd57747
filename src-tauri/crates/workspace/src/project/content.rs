//! Files as they are: a document as one text, for hosts with an editor of their own, and pictures.

use std::collections::HashMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use clarify_core::journal::{AnswerChange, Deed};
use clarify_core::{AnswerSource, Error, Kind, ParsedFile, Question, Result};

use super::write::Save;
use super::{Project, ReadOptions};

impl Project {
    /// A document's text.
    pub fn content(&self, path: &Path) -> Result<String> {
        self.authorize_path(path).map_err(|error| error.in_file(self.name_of(path)))?;
        self.read_text(path)
    }

    /// A picture that a document shows, as a `data:` address. It must lie within the project.
    pub fn image(&self, document: &Path, source: &str) -> Result<String> {
        // On Windows, even looking at a path such as `\\host\share` would contact that host.
        if source.contains(['\\', ':']) {
            return Err(Error::OutOfScope("this is outside the project".into()).in_file(source));
        }
        // A request lies apart from the project that it is about.
        let asker = self
            .is_request()
            .then(|| self.view_for(ReadOptions::GLANCE).files.asker().cloned())
            .flatten();
        let documents = &self.storage.documents;
        let top = asker
            .as_ref()
            .map_or_else(|| self.dir().into(), |asker| documents.real_path(asker.project.as_ref()));
        let folder = document
            .parent()
            .filter(|_| asker.is_none() && !source.starts_with('/'))
            .unwrap_or(&top);
        let source_path =
            Path::new(source).strip_prefix(&top).unwrap_or(source.trim_start_matches('/').as_ref());
        let path = documents.real_path(&folder.join(source_path));
        let is_within = path.starts_with(&top)
            && self
                .storage
                .shared_top(self.dir())
                .is_none_or(|shared| asker.is_none() || path.starts_with(shared));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let kind = match extension.as_str() {
            _ if !is_within => Err(Error::OutOfScope("this is outside the project".into())),
            kind @ ("png" | "gif" | "webp" | "jpeg") => Ok(kind),
            "jpg" => Ok("jpeg"),
            "svg" => Ok("svg+xml"),
            _ => Err(Error::Invalid("this is not a picture".into())),
        };
        let address = kind.and_then(|kind| {
            Ok(format!(
                "data:image/{kind};base64,{}",
                BASE64_STANDARD.encode(documents.read(&path)?)
            ))
        });
        address.map_err(|error| error.in_file(source))
    }

    /// Saves a whole text from an editor. Changed answers go on record as chosen. Blanked ones do
    /// not, since the editor's copy may be stale: they show as dropped, and can be restored.
    pub fn save_content(&self, path: &Path, content: &str, kind: Kind) -> Result<()> {
        self.for_host().with_document(path).edit(path, |snapshot| {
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
            let changes = Save::of(new.document.questions().filter_map(change).map(Deed::Change));
            Ok((Save { file: Some(new), ..changes }, ()))
        })
    }
}
