//! How a request stands, for the agent that made it. Nothing is given before the person sends.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Correction, FileView, ProjectFiles};
use crate::model::{AnswerContent, AnswerSource, Document, Question};
use crate::text::some_of;
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Outcome {
    pub id: String,
    /// A questions file like any other.
    pub file: String,
    pub status: Status,
    /// Only what the person has sent.
    pub answers: Vec<Given>,
    /// What they sent without an answer.
    pub unanswered: Vec<Withheld>,
    /// Why they declined.
    pub reason: Option<String>,
    /// When they sent. RFC 3339, in UTC.
    pub sent: Option<String>,
    pub next_step: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Answered,
    Pending,
    /// They put it away, sent no answer at all, or sent word that they cannot answer a must-answer question as it is asked.
    Declined,
    /// The agent took it back before they sent.
    Withdrawn,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Given {
    pub id: String,
    pub question: String,
    /// By their texts.
    pub choices: Vec<String>,
    /// A note to the choices, or the whole answer.
    pub text: String,
    pub source: AnswerSource,
    pub by: Option<String>,
    /// When it was given. RFC 3339, in UTC.
    pub time: Option<String>,
    /// What the agent had been given before.
    pub replaces: Option<AnswerContent>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Withheld {
    pub id: String,
    pub question: String,
    /// What they wrote in an answer's place, such as "I don't understand."
    pub said: Option<String>,
    /// What the agent had been given before.
    pub replaces: Option<AnswerContent>,
}

const GO_ON_WAITING: &str = "That is no answer, so do not guess. Nothing is lost.";
const DECLINED: &str =
    "The person declined to answer. Do not make up the answers, and do not ask the same again.";

impl ProjectFiles {
    pub fn outcome(&self) -> Result<Outcome> {
        let file =
            self.questions.first().ok_or_else(|| Error::NotFound("there is no request".into()))?;
        let request =
            file.document.as_ref().and_then(|document| Some((document, document.asker.as_ref()?)));
        if let Some(problem) = file.problem.as_ref().or(file.journal_problem.as_ref()) {
            return Err(problem.clone());
        }
        let (document, asker) = request
            .ok_or_else(|| Error::Unreadable("this is no request".into()).in_file(&file.path))?;
        let pending = Outcome {
            id: asker.id.clone(),
            file: file.path.clone(),
            status: Status::Pending,
            answers: Vec::new(),
            unanswered: Vec::new(),
            reason: None,
            sent: None,
            next_step: format!("The person has not sent their answers yet. {GO_ON_WAITING}"),
        };
        if self.is_withdrawn() {
            let next_step =
                "You withdrew this, so no answer comes. Ask anew if you still need one.".into();
            return Ok(Outcome { status: Status::Withdrawn, next_step, ..pending });
        }
        if let Some(doubt) = self.doubts().first() {
            return Ok(Outcome {
                next_step: format!("{} Tell the person. {GO_ON_WAITING}", doubt.summary),
                ..pending
            });
        }
        // Putting away what was sent only tidies the inbox.
        Ok(match (self.is_sent_whole(file), document.archived) {
            (true, _) => pending.sent(document).correcting(&self.corrections()),
            (false, false) => pending.in_part(document),
            (false, true) => Outcome {
                status: Status::Declined,
                reason: Some(document.archived_because.clone()).filter(|why| !why.is_empty()),
                next_step: DECLINED.into(),
                ..pending
            },
        })
    }

    /// Answers that were sent stay the agent's to collect.
    pub fn is_withdrawn(&self) -> bool {
        self.asker().is_some_and(|asker| asker.withdrawn)
            && !self.questions.iter().all(|file| self.is_sent_whole(file))
    }

    pub(super) fn is_sent_whole(&self, file: &FileView) -> bool {
        let is_done = |q: &Question| q.sent && (!q.is_awaited() || q.is_asked_back());
        file.recovery.losses().next().is_none()
            && (file.shared.is_none() || (file.lowered.is_empty() && self.changes(file).is_empty()))
            && file.document.as_ref().is_some_and(|document| {
                let handover = &document.handover;
                handover.sent.is_some()
                    && !handover.held
                    && document.unread.is_empty()
                    && document.questions().all(is_done)
            })
    }
}

impl Given {
    /// What an agent should know of an answer that the person sent and did not choose.
    pub fn origin(&self) -> Option<String> {
        match self.source {
            AnswerSource::Chosen | AnswerSource::Accepted => None,
            AnswerSource::Autofilled => {
                Some("This was autofilled from your own recommendation.".into())
            }
            AnswerSource::File => Some("This was written into the file, outside Clarify.".into()),
            AnswerSource::Colleague => {
                let name: String = self.by.iter().map(|name| format!(", {name}")).collect();
                Some(format!("This is the answer of a colleague{name}."))
            }
        }
    }
}

impl Outcome {
    fn correcting(mut self, corrections: &[Correction]) -> Self {
        self.next_step.extend(Correction::advice(corrections).map(|advice| format!(" {advice}")));
        self
    }

    /// How this differs from an outcome of the same request that an agent was given.
    pub fn corrections_of(&self, earlier: &Self) -> Vec<Correction> {
        let corrected = self.said().filter_map(|(id, question, answer)| {
            let (.., replaces) = earlier.said().find(|(own, ..)| *own == id)?;
            let (of, id, question) = (self.id.clone(), id.clone(), question.clone());
            (answer != replaces).then_some(Correction { of, id, question, answer, replaces })
        });
        corrected.collect()
    }

    fn said(&self) -> impl Iterator<Item = (&String, &String, AnswerContent)> {
        let given = self.answers.iter().map(|Given { id, question, choices, text, .. }| {
            (id, question, AnswerContent { choices: choices.clone(), text: text.clone() })
        });
        given.chain(
            self.unanswered.iter().map(|each| (&each.id, &each.question, AnswerContent::default())),
        )
    }

    /// Says so where a Send has left a must-answer question open.
    fn in_part(mut self, document: &Document) -> Self {
        let open: Vec<_> = document
            .questions()
            .filter(|q| q.is_awaited() && q.must_answer)
            .map(|q| &q.id)
            .collect();
        if document.handover.sent.is_some() && !open.is_empty() {
            self.next_step = format!(
                "The person has sent a part, and has yet to answer {}. {GO_ON_WAITING}",
                some_of(&open)
            );
        }
        self
    }

    fn sent(mut self, document: &Document) -> Self {
        for question in document.questions() {
            let (id, text) = (question.id.clone(), question.text.clone());
            let replaces = question.corrected().cloned();
            match question.answer.as_ref().filter(|_| question.is_answered()) {
                Some(answer) => {
                    let reply = question.reply_for(answer);
                    self.answers.push(Given {
                        id,
                        question: text,
                        choices: reply.choices,
                        text: reply.text,
                        source: answer.source,
                        by: answer.by.clone(),
                        time: question.as_sent.as_ref().map(|own| own.time.clone()),
                        replaces,
                    });
                }
                None => {
                    let said = question.non_answer.and(question.reply()).map(|reply| reply.text);
                    self.unanswered.push(Withheld { id, question: text, said, replaces });
                }
            }
        }
        let musts: Vec<_> =
            document.questions().filter(|q| q.is_awaited()).map(|q| &q.id).collect();
        let blanks: Vec<_> = self.unanswered.iter().map(|withheld| &withheld.id).collect();
        (self.status, self.next_step) = match (&musts[..], &blanks[..]) {
            ([], _) if self.answers.is_empty() => {
                self.reason = Some("They sent no answer to any question.".into());
                (Status::Declined, DECLINED.into())
            }
            ([], []) => {
                (Status::Answered, "These are the person's answers. Go on from them.".into())
            }
            ([], _) => (
                Status::Answered,
                format!(
                    "Go on from the person's answers. They gave none to {}; do not make one up.",
                    some_of(&blanks)
                ),
            ),
            _ => {
                self.reason =
                    Some(format!("They cannot answer {} as it is asked.", some_of(&musts)));
                (Status::Declined, "Read what they wrote under `unanswered`, then explain or reword, and ask again.".into())
            }
        };
        for given in &self.answers {
            self.next_step.extend(given.origin().map(|origin| format!(" {}: {origin}", given.id)));
        }
        Self { sent: document.handover.sent.clone(), ..self }
    }
}
