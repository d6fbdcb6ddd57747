//! The blockers and warnings that a person may overrule.

use std::path::PathBuf;

use clarify_core::journal::{About, Deed};
use clarify_core::{Error, Flag, ParsedFile, Result, Unread};
use serde::Deserialize;

use super::Project;
use super::write::Save;

/// What the person sets aside.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Dismissal {
    /// Keeps the scope, and turns its guard off in the files.
    Scope,
    /// Goes on despite the error in the metadata.
    Error,
    /// The answers do not contradict each other. `question` is either side's id or key, which may
    /// be a decision's.
    Contradiction { question: String },
    /// Gives up the person's words for a decision that a rewrite changed, by its id or key.
    Settlement { decision: String },
    /// What could not be read in the file at `path` asks nothing: the part with this key, or on this
    /// line, or else all.
    Unread { path: PathBuf, part: Option<String> },
}

impl Project {
    pub fn dismiss(&self, dismissal: &Dismissal) -> Result<()> {
        match dismissal {
            Dismissal::Scope => self.dismiss_in_each(|file| {
                let is_on = file.document.flags.scope_recommendation == Flag::On;
                let note = "Kept the scope against the agent's advice.";
                is_on.then(|| Ok(Save::of_file(file.with_scope_kept()?, note.into()).undoable()))
            }),
            Dismissal::Error => self
                .dismiss_in_each(|file| Some(Ok(Save::of(file.document.error.as_ref()?.waiver())))),
            Dismissal::Contradiction { question } => {
                if let Some(upheld) = self.uphold_both(question) {
                    return upheld;
                }
                self.edit(self.clarifications_file()?, |snapshot| {
                    let evaluation = snapshot.evaluation.as_ref();
                    let evaluation = evaluation
                        .ok_or_else(|| Error::NotFound("there is no evaluation".into()))?;
                    let waiver =
                        evaluation.waiver(snapshot.file()?.document.question(question)?)?;
                    Ok((Save::of(waiver), ()))
                })
            }
            Dismissal::Unread { path, part } => self.edit(path, |snapshot| {
                let is_meant = |unread: &&Unread| {
                    part.as_ref()
                        .is_none_or(|part| *part == unread.key || *part == unread.line.to_string())
                };
                let unread = snapshot.file()?.document.unread.iter();
                let waivers: Vec<Deed> = unread.filter(is_meant).flat_map(Unread::waiver).collect();
                if waivers.is_empty() {
                    return Err(Error::NotFound("nothing unread blocks there".into()));
                }
                Ok((Save::of(waivers), ()))
            }),
            Dismissal::Settlement { decision } => self.edit(self.decisions_file()?, |snapshot| {
                let document = &snapshot.file()?.document;
                let (id, subject) = match document.removed_decision(decision) {
                    Some(removed) => (&removed.topic.id, removed.topic.subject.clone()),
                    None => match &document.decisions[document.decision_position(decision)?] {
                        found if found.dropped.is_some() => (&found.id, found.subject.clone()),
                        found => {
                            return Err(Error::NotFound(format!(
                                "no rewrite has undone {}",
                                found.id
                            )));
                        }
                    },
                };
                let note = Deed::note(format!("Gave up the words that {id} was settled with."));
                Ok((Save::of([Deed::End(About::Settlement.named(subject)), note]), ()))
            }),
        }
    }

    /// `plan` gives no edit for a file that does not block.
    fn dismiss_in_each(&self, plan: impl Fn(&ParsedFile) -> Option<Result<Save>>) -> Result<()> {
        let (mut was_blocked, author) = (false, self.author());
        for path in self.documents() {
            was_blocked |= self.edit_in(&author, path, |snapshot| {
                let save = snapshot.file().ok().and_then(&plan).transpose()?;
                Ok(save.map(|save| (save, true)).unwrap_or_default())
            })?;
        }
        was_blocked
            .then_some(())
            .ok_or_else(|| Error::NotFound("nothing of that kind blocks this project".into()))
    }
}
