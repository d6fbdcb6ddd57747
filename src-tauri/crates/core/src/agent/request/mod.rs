//! Questions that an agent hands to Clarify, in place of a file of its own. The comments on the
//! fields are what a model reads in the schema.

mod reading;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::formats::{ParsedFile, decode};
use crate::limits::{REQUEST_CHOICES, REQUEST_QUESTIONS, check_request_size};
use crate::model::{Asker, Choice, Document, Question, Recommendation, Section};
use crate::syntax::markdown::names_other;
use crate::text::{digest, one_line, pattern, tidy};
use crate::{Error, Result};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Request {
    /// A few words on what the questions are about.
    title: Option<String>,
    /// What the person must know to answer, in Markdown, with pictures, code and Mermaid diagrams. They have not seen your conversation.
    context: Option<String>,
    #[schemars(length(min = 1, max = REQUEST_QUESTIONS))]
    questions: Vec<Asked>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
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

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(untagged)]
enum Offered {
    Text(String),
    Described {
        text: String,
        /// What follows from picking it.
        description: Option<String>,
        /// What it looks like: a sketch in a fixed width, a picture, or a fence with code, a diff or a Mermaid diagram.
        #[serde(skip_serializing_if = "Option::is_none")]
        preview: Option<String>,
    },
}

fn text_of(text: &Option<String>) -> String {
    tidy(text.as_deref().unwrap_or_default())
}

/// A preview with a fence or a picture is Markdown already. Any other is a sketch, whose spaces matter.
fn as_block(preview: &str) -> String {
    if pattern!(r"(?m)^(```|~~~\w|!\[)").is_match(preview) {
        return preview.into();
    }
    let longest = preview.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or_default().max(2) + 1);
    format!("{fence}\n{preview}\n{fence}")
}

fn invalid(place: &str, cause: &str) -> Error {
    Error::Invalid(format!("`{place}`: {cause}"))
}

impl Request {
    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        check_request_size(bytes.len())?;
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
        check_request_size(value.to_string().len())?;
        let request = reading::request(value)?;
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
                Offered::Described { text, description, preview: None } => {
                    (tidy(text), text_of(description))
                }
                Offered::Described { text, description, preview: Some(preview) } => (
                    tidy(text),
                    tidy(&format!("{}\n\n{}", text_of(description), as_block(preview))),
                ),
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

    /// Words that start with no one choice are shown as they are, and recommend none.
    fn recommendation(&self, choices: &[Choice], place: &str) -> Result<Option<Recommendation>> {
        let words = text_of(&self.recommendation);
        let reason = |choice: &Choice, rest: &str| {
            let lead = pattern!(
                r#"^["”'*`]*(?:\.?$|\s*[—–:]\s*|\s+-\s+|[.,;]\s+|\s+(\(|because\b|since\b))"#
            )
            .captures(rest)?;
            let start = lead.get(1).map_or(lead[0].len(), |kept| kept.start());
            Some(Recommendation { choice: Some(choice.id.clone()), text: rest[start..].into() })
        };
        let by_text = |words: &str, is_same: fn(&str, &str) -> bool| {
            let names = |choice: &'_ Choice| {
                let plain =
                    pattern!(r"(?i)\s*\(recommended\)$|\.$").replace(&choice.text, "").into_owned();
                [choice.text.clone(), plain].into_iter().find_map(|name| {
                    let (start, rest) = words.split_at_checked(name.len())?;
                    is_same(start, &name).then(|| reason(choice, rest))?
                })
            };
            let mut found: Vec<_> = choices.iter().filter_map(names).collect();
            found.sort_by_key(|each| each.text.len());
            let is_tied = matches!(&found[..], [one, other, ..] if one.text == other.text);
            found.into_iter().next().filter(|_| !is_tied)
        };
        let loosely =
            |words: &str| by_text(words, |one, other| one.to_lowercase() == other.to_lowercase());
        let unled =
            pattern!(r#"^(?i:(?:i |we )?recommend(?:ed|ation)?:? )?["“'*`]*"#).replace(&words, "");
        let by_letter = || {
            let found = pattern!(r"^(?:(?i:option|choice) )?\(?([A-Z])(\)|\b)").captures(&unled)?;
            let (choice, rest) = (
                choices.iter().find(|choice| choice.letter == found[1])?,
                &unled[found[0].len()..],
            );
            match loosely(rest.trim_start_matches([' ', '.', ':', '—', '–', '-'])) {
                Some(named) if named.choice.as_ref() == Some(&choice.id) => Some(Ok(named)),
                Some(_) => Some(Err(invalid(
                    place,
                    "its letter and its words are those of two choices; give the words alone",
                ))),
                None => reason(choice, rest).map(Ok),
            }
        };
        let found = by_text(&words, |one, other| one == other).or_else(|| loosely(&unled));
        let found = found.map(Ok).or_else(by_letter).transpose()?;
        Ok(found.or((!words.is_empty()).then_some(Recommendation { choice: None, text: words })))
    }
}
