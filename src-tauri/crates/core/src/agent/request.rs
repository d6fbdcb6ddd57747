//! Questions that an agent hands to Clarify, in place of a file of its own. The comments on the
//! fields are what a model reads in the schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::{ParsedFile, decode};
use crate::limits::{REQUEST_BYTES, REQUEST_CHOICES, REQUEST_QUESTIONS};
use crate::model::{Asker, Choice, Document, Question, Recommendation, Section};
use crate::syntax::markdown::names_other;
use crate::text::{digest, one_line, pattern, tidy};
use crate::{Error, Result};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with `questions`")]
pub struct Request {
    /// A few words on what the questions are about.
    title: Option<String>,
    /// What the person must know to answer, in Markdown. They have not seen your conversation.
    context: Option<String>,
    #[schemars(length(min = 1, max = REQUEST_QUESTIONS))]
    questions: Vec<Asked>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with `text`")]
struct Asked {
    /// One question, in plain words that need no knowledge of the code.
    text: String,
    /// A heading of a few words.
    title: Option<String>,
    /// True where you cannot go on without the answer. Others may come back unanswered.
    must_answer: Option<bool>,
    /// True where several choices can be picked.
    multiple: Option<bool>,
    /// Two to five are best. The person can always answer in their own words, so add no "Other".
    choices: Option<Vec<Offered>>,
    /// The text of the choice that you would pick. A reason may follow, after " — ".
    recommendation: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a choice is a text, or an object with `text` and perhaps `description`")]
enum Offered {
    Text(String),
    Described {
        text: String,
        /// What follows from picking it.
        description: Option<String>,
    },
}

fn text_of(text: &Option<String>) -> String {
    tidy(text.as_deref().unwrap_or_default())
}

fn invalid(place: &str, cause: &str) -> Error {
    Error::Invalid(format!("`{place}`: {cause}"))
}

impl Request {
    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        check_size(bytes.len())?;
        let text = decode(bytes)?;
        if text.trim().is_empty() {
            let example = r#"{"questions": [{"text": "Which?", "choices": ["This", "That"]}]}"#;
            return Err(Error::Invalid(format!(
                "the request is empty; give JSON such as {example}"
            )));
        }
        let value = serde_json::from_str(&text);
        Self::of(value.map_err(|error| Error::Invalid(format!("invalid JSON: {error}")))?)
    }

    pub fn of(value: Value) -> Result<Self> {
        check_size(value.to_string().len())?;
        if !value.is_object() {
            return Err(Error::Invalid("a request is an object with `questions`".into()));
        }
        let request: Self = serde_path_to_error::deserialize(value)
            .map_err(|error| Error::Invalid(error.to_string()))?;
        request.document().map(|_| request)
    }

    /// The same for a request that is asked again, however its JSON is laid out.
    pub fn digest(&self) -> String {
        digest(&serde_json::to_vec(self).unwrap_or_default())
    }

    /// As a `clarifications.json`.
    pub fn file(&self, asker: Asker) -> Result<ParsedFile> {
        ParsedFile::printed_questions(Document { asker: Some(asker), ..self.document()? })
    }

    fn document(&self) -> Result<Document> {
        match self.questions.len() {
            0 => return Err(invalid("questions", "it is empty; ask at least one")),
            1..=REQUEST_QUESTIONS => {}
            count => {
                return Err(Error::Limit(format!(
                    "`questions`: {count} are more than the limit of {REQUEST_QUESTIONS}; ask the most important first"
                )));
            }
        }
        let questions = self.questions.iter().enumerate().map(|(at, asked)| asked.question(at));
        let section = Section {
            intro: text_of(&self.context),
            questions: questions.collect::<Result<_>>()?,
            ..Section::default()
        };
        let title = one_line(&text_of(&self.title));
        Ok(Document { title, sections: vec![section], ..Document::default() })
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes > REQUEST_BYTES {
        let cause = "the request is larger than the limit of 256 KiB; shorten its texts";
        return Err(Error::Limit(cause.into()));
    }
    Ok(())
}

impl Asked {
    fn question(&self, at: usize) -> Result<Question> {
        let (place, text) = (format!("questions[{at}]"), tidy(&self.text));
        let Some(first_line) = text.lines().next() else {
            return Err(invalid(&format!("{place}.text"), "it is empty; write the question there"));
        };
        let title = Some(text_of(&self.title)).filter(|title| !title.is_empty());
        let choices = self.choices(&format!("{place}.choices"))?;
        Ok(Question {
            id: format!("Q{}", at + 1),
            title: one_line(title.as_deref().unwrap_or(first_line)),
            must_answer: self.must_answer.unwrap_or_default(),
            multiple: self.multiple.unwrap_or_default(),
            recommendation: self.recommendation(&choices, &format!("{place}.recommendation"))?,
            choices,
            text,
            ..Question::default()
        })
    }

    fn choices(&self, place: &str) -> Result<Vec<Choice>> {
        let offered = self.choices.as_deref().unwrap_or_default();
        if offered.len() > REQUEST_CHOICES {
            return Err(Error::Limit(format!(
                "`{place}`: there are more than the limit of {REQUEST_CHOICES}; offer the likeliest"
            )));
        }
        let mut choices: Vec<Choice> = Vec::new();
        for (offered, letter) in offered.iter().zip('A'..) {
            let (text, description) = match offered {
                Offered::Text(text) => (tidy(text), String::new()),
                Offered::Described { text, description } => (tidy(text), text_of(description)),
            };
            if text.is_empty() || choices.iter().any(|earlier| earlier.text == text) {
                let cause = "it is empty, or the same as another; give each a text of its own";
                return Err(invalid(&format!("{place}[{}]", choices.len()), cause));
            }
            let is_other = names_other(&text);
            choices.push(Choice { description, ..Choice::lettered(letter, text, is_other) });
        }
        Ok(choices)
    }

    fn recommendation(&self, choices: &[Choice], place: &str) -> Result<Option<Recommendation>> {
        let words = text_of(&self.recommendation);
        if words.is_empty() || choices.is_empty() {
            return Ok((!words.is_empty()).then_some(Recommendation { choice: None, text: words }));
        }
        let with_reason = |choice: &Choice| {
            let rest = words.strip_prefix(&choice.text)?;
            let lead = pattern!(r"^(?:$|\s*[—–:]\s*|\s+-\s+)").find(rest)?;
            Some(Recommendation {
                choice: Some(choice.id.clone()),
                text: rest[lead.end()..].into(),
            })
        };
        let longest = choices.iter().filter_map(with_reason).min_by_key(|found| found.text.len());
        let cause = "it is none of the choices; repeat the text of one exactly";
        longest.map(Some).ok_or_else(|| invalid(place, cause))
    }
}
