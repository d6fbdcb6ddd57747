//! What must hold after every step.

use super::*;

impl World {
    pub(super) fn check(&self) {
        let view = self.project().view();
        let file = &view.files.questions[0];
        let Some(document) = &file.document else {
            return assert!(!view.check.ready && file.problem.is_some());
        };
        // A cut within a character leaves no UTF-8, and nothing is compared until that is mended.
        if document.undecodable.is_some() {
            return assert_eq!(view.check.blockers[0].code, BlockerCode::GuardUnknown);
        }
        for (question, reply) in self.acknowledged.iter().filter(|(_, reply)| reply.is_some()) {
            let is_in_file = document
                .questions()
                .any(|q| content(&q.asked()) == *question && words(&q.reply()) == words(reply));
            let is_reported = file.recovery.losses().any(|loss| {
                content(&loss.question) == *question && words(&loss.mine) == words(reply)
            });
            // A cut can leave a `*` that is no emphasis, which `words` overlooks.
            let stars = |answer: &Option<AnswerContent>| {
                answer.clone().unwrap_or_default().in_words().matches(['*', '_']).count()
            };
            let has_stump = file.recovery.losses().any(|loss| {
                words(&loss.mine) == words(&loss.theirs) && stars(&loss.mine) != stars(&loss.theirs)
            });
            assert!(
                is_in_file != is_reported || (is_reported && has_stump),
                "{question}: {reply:?} in the file: {is_in_file}, reported: {is_reported}"
            );
            assert!(
                is_in_file
                    || view.check.blockers.iter().any(|b| b.code == BlockerCode::AnswersLost)
            );
        }
        let has_branches = !self.memory.branches.lock().unwrap()[0].is_empty();
        for question in document.questions() {
            let given = (content(&question.asked()), words(&question.reply()));
            assert!(
                !question.sent || self.sent.get(&given.0) == Some(&given.1),
                "{given:?} was not sent"
            );
            let is_acknowledged =
                self.acknowledged.get(&given.0).is_some_and(|reply| words(reply) == given.1);
            match question.answer.as_ref().map(|answer| &answer.by) {
                Some(Some(by)) => {
                    assert!(
                        self.authors.get(&given).is_some_and(|all| all.contains(by)),
                        "{by} never said {given:?}"
                    );
                }
                // On another branch it may have been dismissed, and after a cut it may be reported.
                Some(None) => {
                    assert!(
                        !is_acknowledged || has_branches || question.needs_attention,
                        "{given:?} has lost its author"
                    )
                }
                None => {}
            }
            let words = question.reply().unwrap_or_default().in_words();
            assert!(
                TOPICS.iter().all(|topic| !words.contains(topic) || question.text.contains(topic)),
                "{words} under {}",
                question.text
            );
        }
    }
}
