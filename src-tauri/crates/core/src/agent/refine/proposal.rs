//! An agent's reply, checked object by object.

use std::collections::HashMap;

use super::items::{Item, find_array, find_envelope, items_of};
use super::questions::{asking_the_same, name_of_new};

use crate::formats::clarifications_json::{Tally, parent_named_by, read_question};
use crate::formats::clarifications_md::without_tag;
use crate::model::{Choice, Diagnostics, Document, Question, id_of, is_refinement, number_of};
use crate::syntax::json::Json;
use crate::text::one_line;
use crate::{Error, Result, limits};

/// Refinements that are fit to merge, and why the others are not.
#[derive(Debug, Clone, Default)]
pub struct Proposals {
    /// Each with its parent's key, so that a renumbering meanwhile cannot misplace it.
    pub(super) accepted: Vec<(String, Question)>,
    /// New questions, each with the title of its section.
    pub(super) questions: Vec<(String, Question)>,
    pub(super) rejected: Vec<String>,
    /// The rules that those which are fit still break.
    pub(super) warnings: Vec<String>,
}

/// By id, and by number, the keys of the questions that it may name.
type Names = HashMap<String, Vec<String>>;

fn names_in(document: &Document) -> Names {
    let mut names = Names::new();
    for question in document.questions() {
        names.entry(question.id.to_uppercase()).or_default().push(question.key.clone());
        // An id like `R4.1` says only that its parent is number 4.
        names
            .entry(number_of(&question.id).to_owned())
            .or_default()
            .extend((!is_refinement(&question.id)).then(|| question.key.clone()));
    }
    names
}

impl Proposals {
    /// Reads a reply to a brief about `document`. The array or envelope may stand in a fence or after a
    /// sentence. It is an error if there is none, or if none of its objects can be used.
    pub fn read(reply: &str, document: &Document) -> Result<Self> {
        Self::read_with(reply, document, 2)
    }

    /// A refinement needs `fewest` choices besides Other. Only Clarify's own briefs ask for two.
    pub(crate) fn read_with(reply: &str, document: &Document, fewest: usize) -> Result<Self> {
        limits::check_file_size(reply.len() as u64)?;
        let json = Json::new(reply);
        json.check_nesting()?;
        let mut proposals = Self::default();
        let items = match find_envelope(&json) {
            Some(envelope) => items_of(&json, &envelope)?,
            None => Vec::from_iter(
                find_array(reply)
                    .ok_or_else(|| match json.root() {
                        Err(error) if reply.trim_start().starts_with(['[', '{']) => error,
                        _ => Error::Unreadable("the reply holds no JSON array of questions".into()),
                    })?
                    .into_iter()
                    .map(|item| Item {
                        line: json.line_of(item),
                        object: item.object(),
                        section: None,
                    }),
            ),
        };
        let (mut checked, mut names) = (Vec::new(), names_in(document));
        for (Item { line, object, section }, number) in items.into_iter().zip(1..) {
            let read = object.ok_or("it is not an object").and_then(|object| {
                let read = read_question(
                    &json,
                    &object,
                    &mut Tally::default(),
                    &mut Diagnostics::default(),
                );
                let read = read.ok().flatten().ok_or("it is empty")?;
                match (parent_named_by(&object, &read.id), section) {
                    (Some(parent), _) => {
                        let question = tidy(read.clone(), fewest)?;
                        proposals.warnings.extend(super::rules::of_reply(&read));
                        checked.push((parent, question));
                        Ok(())
                    }
                    (None, Some(section)) => {
                        proposals.take_question(section, read, document, &mut names, fewest)
                    }
                    (None, None) => tidy(read, fewest).and(Err("it has no `parent_question_id`")),
                }
            });
            proposals
                .rejected
                .extend(read.err().map(|cause| format!("line {line}: item {number}: {cause}")));
        }
        proposals.attach(checked, &names);
        if proposals.accepted.is_empty()
            && proposals.questions.is_empty()
            && !proposals.rejected.is_empty()
        {
            return Err(Error::Unreadable(format!(
                "no question in it can be used: {}",
                crate::text::some_of(&proposals.rejected)
            )));
        }
        Ok(proposals)
    }

    pub fn extend(&mut self, other: Self) {
        self.accepted.extend(other.accepted);
        self.questions.extend(other.questions);
        self.rejected.extend(other.rejected);
        self.warnings.extend(other.warnings);
    }

    /// One that the file has already brings only its refinements.
    fn take_question(
        &mut self,
        section: String,
        read: Question,
        document: &Document,
        names: &mut Names,
        fewest: usize,
    ) -> Result<(), &'static str> {
        let known = asking_the_same(document, &read).map(|known| known.key.clone());
        let (must_answer, children) = (read.must_answer, read.refinements.clone());
        let children =
            children.into_iter().map(|child| tidy(child, fewest)).collect::<Result<Vec<_>, _>>()?;
        let key = known.clone().unwrap_or_else(|| name_of_new(&read));
        for name in [read.id.to_uppercase(), number_of(&read.id).to_owned()] {
            let keys = names.entry(name).or_default();
            keys.retain(|other| *other != key);
            keys.push(key.clone());
        }
        if known.is_none() {
            let title = if read.title.is_empty() { &read.text } else { &read.title }.clone();
            let fewest = if read.choices.is_empty() { 0 } else { fewest };
            let question = tidy(Question { title, refinements: Vec::new(), ..read }, fewest)?;
            self.questions.push((section, Question { must_answer, ..question }));
        }
        self.accepted.extend(children.into_iter().map(|child| (key.clone(), child)));
        Ok(())
    }

    fn attach(&mut self, mut checked: Vec<(String, Question)>, keys: &Names) {
        let mut own: HashMap<String, usize> = HashMap::new();
        checked.sort_by_key(|(parent, _)| is_refinement(parent));
        for (parent, question) in checked {
            let cause = match (
                own.get(&parent).filter(|_| is_refinement(&parent)),
                keys.get(&parent).map(Vec::as_slice),
            ) {
                (Some(&at), _) => {
                    self.accepted[at].1.refinements.push(question);
                    continue;
                }
                (None, Some([key])) => {
                    own.insert(question.id.to_uppercase(), self.accepted.len());
                    self.accepted.push((key.clone(), question));
                    continue;
                }
                (None, Some([_, _, ..])) => "names several questions",
                _ => "is not in the file",
            };
            self.rejected.push(format!("line {}: its parent {parent} {cause}", question.line));
        }
    }
}

/// It is never answered and never must-answer.
fn tidy(read: Question, fewest: usize) -> Result<Question, &'static str> {
    let (mut choices, others): (Vec<Choice>, Vec<Choice>) =
        read.choices.iter().cloned().partition(|choice| !choice.is_other);
    match () {
        () if read.title.is_empty() => return Err("it has no `title`"),
        () if read.text.is_empty() => return Err("it has no `text`"),
        () if !(fewest..26).contains(&choices.len()) => {
            return Err("it needs at least two `choices` besides Other");
        }
        () if choices.iter().any(|choice| choice.text.is_empty()) => {
            return Err("a choice has no `text`");
        }
        () => {}
    }
    let other =
        || Choice { text: "Other (please specify)".into(), is_other: true, ..Choice::default() };
    if !choices.is_empty() {
        choices.push(
            others.into_iter().next().filter(|other| !other.text.is_empty()).unwrap_or_else(other),
        );
    }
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
    let refinements =
        read.refinements.into_iter().map(|child| tidy(child, fewest)).collect::<Result<_, _>>()?;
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
