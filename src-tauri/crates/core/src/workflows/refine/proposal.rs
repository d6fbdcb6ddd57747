//! An agent's reply, checked object by object.

use std::collections::HashMap;

use serde::Deserialize;

use crate::formats::clarifications_json::{Tally, read_question};
use crate::formats::clarifications_md::without_tag;
use crate::model::{Choice, Diagnostics, Document, Question, id_of, number_of, parent_of};
use crate::syntax::json::{Json, Node, Object};
use crate::text::one_line;
use crate::{Error, Result, limits};

/// Refinements that are fit to merge, and why the others are not.
#[derive(Debug, Clone, Default)]
pub struct Proposals {
    /// Each with its parent's key, so that a renumbering meanwhile cannot misplace it.
    pub(super) accepted: Vec<(String, Question)>,
    pub(super) rejected: Vec<String>,
    /// The rules that those which are fit still break.
    pub(super) warnings: Vec<String>,
}

impl Proposals {
    /// Reads a reply to a brief about `document`. The array may stand in a fence or after a
    /// sentence. It is an error if there is none, or if none of its objects can be used.
    pub fn read(reply: &str, document: &Document) -> Result<Self> {
        limits::check_file_size(reply.len() as u64)?;
        let json = Json::new(reply);
        json.check_nesting()?;
        let items = find_array(reply).ok_or_else(|| match json.root() {
            Err(error) if reply.trim_start().starts_with(['[', '{']) => error,
            _ => Error::Unreadable("the reply holds no JSON array of questions".into()),
        })?;

        let mut proposals = Self::default();
        let mut checked = Vec::new();
        for (item, number) in items.into_iter().zip(1..) {
            match item
                .object()
                .ok_or("it is not an object")
                .and_then(|object| check(&json, &object, &mut proposals.warnings))
            {
                Ok(proposal) => checked.push(proposal),
                Err(cause) => proposals
                    .rejected
                    .push(format!("line {}: item {number}: {cause}", json.line_of(item))),
            }
        }
        proposals.attach(checked, document);
        if proposals.accepted.is_empty() && !proposals.rejected.is_empty() {
            return Err(Error::Unreadable(format!(
                "no question in it can be used: {}",
                crate::text::some_of(&proposals.rejected)
            )));
        }
        Ok(proposals)
    }

    pub fn extend(&mut self, other: Self) {
        self.accepted.extend(other.accepted);
        self.rejected.extend(other.rejected);
        self.warnings.extend(other.warnings);
    }

    fn attach(&mut self, mut checked: Vec<(String, Question)>, document: &Document) {
        let mut keys: HashMap<String, Vec<&str>> = HashMap::new();
        for question in document.questions() {
            keys.entry(question.id.to_uppercase()).or_default().push(&question.key);
            // An id like `R4.1` says only that its parent is number 4.
            keys.entry(number_of(&question.id).to_owned())
                .or_default()
                .extend((!question.id.starts_with('R')).then_some(question.key.as_str()));
        }
        let mut own: HashMap<String, usize> = HashMap::new();
        checked.sort_by_key(|(parent, _)| parent.starts_with('R'));
        for (parent, question) in checked {
            let cause = match (
                own.get(&parent).filter(|_| parent.starts_with('R')),
                keys.get(&parent).map(Vec::as_slice),
            ) {
                (Some(&at), _) => {
                    self.accepted[at].1.refinements.push(question);
                    continue;
                }
                (None, Some([key])) => {
                    own.insert(question.id.to_uppercase(), self.accepted.len());
                    self.accepted.push(((*key).to_owned(), question));
                    continue;
                }
                (None, Some([_, _, ..])) => "names several questions",
                _ => "is not in the file",
            };
            self.rejected.push(format!("line {}: its parent {parent} {cause}", question.line));
        }
    }
}

fn find_array(reply: &str) -> Option<Vec<Node<'_>>> {
    // An array that is some key's value is part of something larger, and likely cut short.
    let is_member = |at: usize| {
        reply[..at].trim_end().strip_suffix(':').is_some_and(|key| key.trim_end().ends_with('"'))
    };
    let starts = reply.match_indices('[').map(|(at, _)| at).filter(|&at| !is_member(at)).take(200);
    let arrays = starts.filter_map(|at| {
        Some((at, Node::deserialize(&mut serde_json::Deserializer::from_str(&reply[at..])).ok()?))
    });
    let mut empty = None;
    for (at, array) in arrays {
        let items = array.items();
        if items.iter().any(|item| item.raw().starts_with('{')) {
            return Some(items);
        }
        let is_last = reply[at + array.raw().len()..]
            .trim_matches(|c: char| c.is_whitespace() || c == '`')
            .is_empty();
        if items.is_empty() && is_last {
            empty = Some(items);
        }
    }
    empty
}

/// The parent's id and the refinement, which is never answered and never must-answer.
fn check<'a>(
    json: &Json<'a>,
    object: &Object<'a>,
    warnings: &mut Vec<String>,
) -> Result<(String, Question), &'static str> {
    let read = read_question(json, object, &mut Tally::default(), &mut Diagnostics::default());
    let read = read.ok().flatten().ok_or("it is empty")?;
    let question = tidy(read.clone())?;
    warnings.extend(super::rules::of_reply(&read));
    let by_id = parent_of(&question.id)
        .map(|(number, is_refinement)| format!("{}{number}", if is_refinement { "R" } else { "" }));
    let named = Some(object.text("parent_question_id")).filter(|id| !id.is_empty());
    Ok((named.or(by_id).ok_or("it has no `parent_question_id`")?.to_uppercase(), question))
}

fn tidy(read: Question) -> Result<Question, &'static str> {
    let (mut choices, others): (Vec<Choice>, Vec<Choice>) =
        read.choices.iter().cloned().partition(|choice| !choice.is_other);
    match () {
        () if read.title.is_empty() => return Err("it has no `title`"),
        () if read.text.is_empty() => return Err("it has no `text`"),
        () if !(2..26).contains(&choices.len()) => {
            return Err("it needs at least two `choices` besides Other");
        }
        () if choices.iter().any(|choice| choice.text.is_empty()) => {
            return Err("a choice has no `text`");
        }
        () => {}
    }
    let other =
        || Choice { text: "Other (please specify)".into(), is_other: true, ..Choice::default() };
    choices.push(
        others.into_iter().next().filter(|other| !other.text.is_empty()).unwrap_or_else(other),
    );
    let mut recommendation = read.recommendation;
    if let Some(id) =
        recommendation.as_mut().and_then(|recommendation| recommendation.choice.as_mut())
    {
        let position = choices
            .iter()
            .position(|choice| choice.id == *id)
            .ok_or("its `recommendation` is none of its choices")?;
        *id = id_of((b'A' + position as u8).into());
    }
    for (choice, letter) in choices.iter_mut().zip('A'..) {
        *choice = Choice::lettered(letter, one_line(&choice.text), choice.is_other);
    }
    let refinements = read.refinements.into_iter().map(tidy).collect::<Result<_, _>>()?;
    let (id, title, text, line) =
        (read.id, without_tag(&one_line(&read.title)).0, read.text, read.line);
    Ok(Question {
        id,
        title,
        text,
        choices,
        recommendation,
        refinements,
        line,
        ..Question::default()
    })
}
