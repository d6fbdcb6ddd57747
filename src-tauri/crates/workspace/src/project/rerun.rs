//! A step that a host runs again on purpose. What its old output takes along is no loss.

use std::collections::HashSet;

use clarify_core::journal::{About, Deed, Lowered, Record, Recovery, Says, Subject};
use clarify_core::{Decision, Document, Error, Result};

use super::write::Save;
use super::{Project, ProjectView};

const RERUN: &str = "The step was run again on purpose.";

/// How a project stood before the host deleted a step's output.
#[derive(Debug, Clone)]
pub struct Rerun {
    project: Project,
    /// What was missing already, and so still blocks.
    earlier: HashSet<String>,
    objections: Vec<String>,
}

impl Project {
    pub fn before_rerun(&self, view: &ProjectView) -> Rerun {
        let files = view.files.all_files();
        let earlier =
            files.flat_map(|file| missing(&file.recovery, &file.lowered, file.document.as_ref()));
        let decisions = view.files.decisions.iter().flat_map(|file| &file.document);
        Rerun {
            project: self.for_host().without_hold(),
            earlier: earlier.map(|(name, _)| name).collect(),
            objections: decisions.flat_map(|all| &all.decisions).filter_map(objection).collect(),
        }
    }

    /// Why the person disagrees with decisions, for the agent's prompt. They outlast a rerun's
    /// deletion, until there are new decisions.
    pub fn objections(&self) -> Result<Vec<String>> {
        let usual = self.dir().join(crate::discovery::CONTEXT).join("decisions.json");
        let path = self.decisions_file().unwrap_or(&usual);
        if self.storage.exists(path) {
            return Ok(self.read(path)?.document.decisions.iter().filter_map(objection).collect());
        }
        Ok(self.storage.journals.ledger(&self.storage.documents.real_path(path))?.objections())
    }
}

fn objection(decision: &Decision) -> Option<String> {
    let Decision { id, title, decision, reopened, .. } = decision;
    let reason = reopened.as_ref().filter(|reason| !reason.is_empty())?;
    Some(format!("{id}, {title}, said: {decision}\nThe person disagrees: {reason}"))
}

impl Rerun {
    /// Lets go of the answers and settlements that have gone missing since.
    pub fn finish(&self) -> Result<()> {
        let (project, author) = (&self.project, self.project.author());
        for path in project.documents() {
            project.edit_in(&author, path, |snapshot| {
                let deeds: Vec<_> = match &snapshot.file {
                    Ok(file) => {
                        missing(&snapshot.recovery, &snapshot.lowered, Some(&file.document))
                            .into_iter()
                            .filter(|(name, _)| !self.earlier.contains(name))
                            .flat_map(|(_, deeds)| deeds)
                            .collect()
                    }
                    Err(Error::NotFound(_)) => {
                        vec![Deed::Also(Record::Closed { is_forgotten: false })]
                    }
                    Err(_) => Vec::new(),
                };
                Ok((Save::of((!deeds.is_empty()).then(|| Deed::note(RERUN))).and(deeds), ()))
            })?;
        }
        // Closing has ended them, and no decision has these keys.
        let kept = || {
            self.objections.iter().enumerate().map(|(at, reason)| {
                Deed::say(Says::Reopens {
                    decision: format!("deleted {at:04}"),
                    reason: reason.clone(),
                })
            })
        };
        let gone = project.decisions_file().ok().filter(|path| !project.storage.exists(path));
        gone.map_or(Ok(()), |path| project.edit(path, |_| Ok((Save::of(kept()), ()))))
    }
}

/// What is on record and not in the document, each by a name, with what lets it go.
fn missing(
    recovery: &Recovery,
    lowered: &[Lowered],
    document: Option<&Document>,
) -> Vec<(String, Vec<Deed>)> {
    let answers = recovery.losses().map(|loss| Subject::answer_at(&loss.question.key));
    let drafts = recovery.drafts.iter().map(|draft| About::Draft.named(&draft.question.key));
    let given_up =
        answers.chain(drafts).map(|subject| (subject.name.clone(), vec![Deed::GiveUp(subject)]));
    let mut missing: Vec<_> = given_up.collect();
    let guards = lowered.iter().map(|lowered| lowered.guard.subject());
    missing.extend(guards.map(|guard| (format!("guard {}", guard.name), vec![Deed::End(guard)])));
    let Some(document) = document else { return missing };
    let gone = document.unread.iter().filter(|unread| unread.code == "questions_gone");
    missing.extend(gone.map(|unread| (unread.key.clone(), unread.waiver().into())));
    let removed = document.removed_decisions.iter().map(|removed| &removed.topic.subject);
    let dropped = document.decisions.iter().filter(|decision| decision.dropped.is_some());
    let settlements = removed.chain(dropped.map(|decision| &decision.subject));
    missing.extend(
        settlements
            .map(|subject| (subject.clone(), vec![Deed::End(About::Settlement.named(subject))])),
    );
    missing
}
