//! What a person does to decisions in one operation: the new file, and what is said with it.

use crate::formats::ParsedFile;
use crate::journal::{About, Deed, Guard, Says};
use crate::model::{Decision, DecisionStatus, Document, Flag, Settlement};
use crate::{Result, limits};

pub struct Revision<'a> {
    /// With what the journal adds.
    before: &'a Document,
    pub file: ParsedFile,
    pub deeds: Vec<Deed>,
}

impl<'a> Revision<'a> {
    /// For an annotated file. Each decision is named by its id or key there, and changed once.
    pub fn of(file: &'a ParsedFile) -> Self {
        Self { before: &file.document, file: file.clone(), deeds: Vec::new() }
    }

    /// One that a rewrite removed is put back. With `is_upheld`, the person has seen what contradicts it.
    pub fn settle(
        &mut self,
        decision: &str,
        words: &Settlement,
        is_upheld: bool,
    ) -> Result<Decision> {
        if let Some(removed) = self.before.removed_decision(decision) {
            let last = self.file.document.decisions.len();
            self.file = self.file.with_decision_restored(removed)?.with_settled(last, words)?;
            let new = self.file.document.decisions[last].clone();
            let note = format!("Put back {}, {}: {}", new.id, new.title, new.decision);
            self.deeds.extend([new.settling(&self.file.document), Deed::note(note)]);
            return Ok(new);
        }
        let position = self.before.decision_position(decision)?;
        self.file = self.file.with_settled(position, words)?;
        let old = &self.before.decisions[position];
        let new = Decision {
            subject: old.subject.clone(),
            ..self.file.document.decisions[position].clone()
        };
        let is_side = old.status == DecisionStatus::NeedsReview
            && old.reopened.is_none()
            && self.before.flags.contradictory_inputs == Flag::On;
        self.deeds.extend([
            new.settling(&self.file.document),
            Deed::End(About::Reopening.named(&old.key)),
            Deed::End(Guard::of_review(old).subject()),
        ]);
        if is_side && new.key == old.key && !is_upheld {
            self.deeds.extend(new.leaving_as_written());
        }
        if is_upheld && old.settled_as_written {
            self.deeds.extend(new.upholding());
        }
        let mut note = format!("Settled {}, {}: {}", new.id, new.title, new.decision);
        for (name, old, new) in [
            ("decision", &old.decision, &new.decision),
            ("implication", &old.implication, &new.implication),
        ] {
            note.extend(
                (old != new).then(|| format!("\nThe {name} was “{old}”, and is now “{new}”.")),
            );
        }
        self.deeds.push(Deed::note(note));
        Ok(new)
    }

    /// With a reason, it is sent back for the agent to revise.
    pub fn reopen(&mut self, decision: &str, reason: &str) -> Result<Decision> {
        let reason = reason.trim();
        limits::check_answer(reason)?;
        let position = self.before.decision_position(decision)?;
        self.file = self.file.with_reopened(position)?;
        let Decision { id, key, title, subject, .. } = &self.before.decisions[position];
        self.deeds.extend([
            Deed::End(About::Settlement.named(subject)),
            Deed::say(Says::Reopens { decision: key.clone(), reason: reason.into() }),
            Deed::note(match reason {
                "" => format!("Reopened {id}, {title}."),
                reason => format!("Sent back {id}, {title}: {reason}"),
            }),
        ]);
        Ok(Decision {
            reopened: Some(reason.into()),
            ..self.file.document.decisions[position].clone()
        })
    }
}
