//! What blocks no agent, and it should still know.

use super::blockers::needs_review;
use super::{FileView, Problem, ProjectFiles, SendRule};
use crate::model::{AnswerSource, Decision, Document, NonAnswer, Question};
use crate::text::{one_line, some_of};

/// `sentence`, with the ids in the place of `{}`. Null where there are none.
fn naming(ids: &[String], sentence: &str) -> Option<String> {
    (!ids.is_empty()).then(|| sentence.replace("{}", &some_of(ids)))
}

impl ProjectFiles {
    pub(super) fn all_warnings(&self, rule: SendRule) -> Vec<String> {
        let unheeded = self.decisions.iter().filter(|_| !Problem::DecisionsNeedReview.counts(rule));
        let unheeded = unheeded.filter_map(needs_review).map(|blocker| blocker.summary);
        let own = self
            .unread_parts()
            .chain(self.dropped_settlements("the person"))
            .chain(self.unconfirmed_answers());
        let own = own
            .chain(self.withheld_answers())
            .chain(unheeded)
            .chain(self.doubtful_decisions())
            .chain(self.archived_questions());
        self.warnings.iter().cloned().chain(own).collect()
    }

    fn archived_questions(&self) -> Option<String> {
        let is_open =
            |file: &&FileView| file.is_archived() && file.progress.answered < file.progress.total;
        let names: Vec<_> =
            self.questions.iter().filter(is_open).map(|file| file.name.clone()).collect();
        naming(&names, "The person put away {} with questions open; do not make up their answers.")
    }

    /// An agent that reads only the file could take these for the person's own answers, or for oversights.
    fn withheld_answers(&self) -> impl Iterator<Item = String> {
        self.documents()
            .flat_map(|(file, document)| {
                let about = |sentence: &str, applies: &dyn Fn(&Question) -> bool| {
                    let ids: Vec<_> =
                        document.questions().filter(|q| applies(q)).map(|q| q.id.clone()).collect();
                    Some(format!("{}: {}", file.name, naming(&ids, sentence)?))
                };
                let says = |said| move |question: &Question| question.non_answer == Some(said);
                let is_from = |source| move |question: &Question| question.has_source(source);
                [
                    about(
                        "autofilled from the agent's own recommendation: {}.",
                        &is_from(AnswerSource::Autofilled),
                    ),
                    about(
                        "answered by a colleague of the person's: {}.",
                        &is_from(AnswerSource::Colleague),
                    ),
                    about("the person does not understand {}.", &says(NonAnswer::NotUnderstood)),
                    about("the person found no choice that fits in {}.", &says(NonAnswer::NoneFit)),
                    about(
                        "the person says that {} does not apply.",
                        &says(NonAnswer::NotApplicable),
                    ),
                    about("the person sent {} without an answer; do not make one up.", &|q| {
                        q.is_left_blank() && !q.optional
                    }),
                ]
            })
            .flatten()
    }

    pub(super) fn doubtful_decisions(&self) -> Vec<String> {
        let Some(decided) = self.decided().filter(|decided| !decided.draft) else {
            return Vec::new();
        };
        let uncovered = naming(&decided.uncovered, "No decision comes from the answer to {}.");
        let challenged = self.contradictions().into_iter().filter_map(|each| each.challenge());
        self.overtaken_decisions(decided).chain(challenged).chain(uncovered).collect()
    }

    fn overtaken_decisions(&self, decided: &Document) -> impl Iterator<Item = String> {
        let questions = self.clarifications().map(Document::by_key).unwrap_or_default();
        decided.decisions.iter().filter(|decision| decision.answer_changed).map(move |decision| {
            let origins = decision.questions.iter().filter_map(|key| questions.get(key.as_str()));
            format!(
                "{}, {}, was written before the answer to {} changed.",
                decision.id,
                one_line(&decision.title),
                origins.map(|question| question.id.as_str()).collect::<Vec<_>>().join(" or ")
            )
        })
    }

    /// An agent may have good reason to reword a decision, so the person can send it as it is.
    pub(super) fn dropped_settlements(&self, who: &str) -> impl Iterator<Item = String> {
        let decisions = self.decided().into_iter().flat_map(|document| &document.decisions);
        let changed = decisions
            .filter_map(|Decision { id, dropped, .. }| Some(("changed", id, dropped.as_ref()?)));
        let removed = self.decided().into_iter().flat_map(|document| &document.removed_decisions);
        changed
            .chain(removed.map(|removed| ("removed", &removed.topic.id, &removed.settlement)))
            .map(move |(verb, id, words)| {
                format!(
                    "A rewrite {verb} {id}, which {who} had settled as: {}",
                    one_line(words.decision.as_deref().unwrap_or_default())
                )
            })
    }

    /// The person may have typed them in an editor, or an agent may have made them up.
    fn unconfirmed_answers(&self) -> impl Iterator<Item = String> {
        self.documents().filter_map(|(file, document)| {
            let ids: Vec<&String> = document
                .questions()
                .filter(|q| q.unconfirmed && !q.open && !q.sent)
                .map(|q| &q.id)
                .collect();
            (!ids.is_empty()).then(|| {
                format!(
                    "{}: {} filled in outside Clarify, and the person has yet to confirm: {}.",
                    file.name,
                    if ids.len() == 1 { "an answer was" } else { "answers were" },
                    some_of(&ids)
                )
            })
        })
    }

    /// The diagnostics that say that a file may ask more than was read.
    fn unread_parts(&self) -> impl Iterator<Item = String> {
        const CODES: [&str; 8] = [
            "count_mismatch",
            "missing_slot",
            "no_questions",
            "stray_answer",
            "stray_flag",
            "stray_question",
            "unknown_choice",
            "unknown_kind",
        ];
        self.questions.iter().chain(&self.decisions).flat_map(|file| {
            let found = file
                .document
                .iter()
                .filter(|document| !document.archived)
                .flat_map(|document| document.diagnostics.iter());
            found.filter(|found| CODES.contains(&found.code)).filter_map(|found| {
                match file.is_record {
                    true => (found.code == "unknown_choice").then(|| format!("{}.", found.message)),
                    false => {
                        Some(format!("{}, line {}: {}.", file.name, found.line, found.message))
                    }
                }
            })
        })
    }
}
