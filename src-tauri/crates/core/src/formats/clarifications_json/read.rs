use std::borrow::Cow;

use super::answer::read_answer;
use super::envelope;
use super::flat::{Loose, nest, parent_named_by};
use crate::formats::question::{allows_several, read_recommendation};
use crate::model::{
    Asker, Choice, Completion, Diagnostics, Document, Kind, Note, Question, Recommendation,
    Section, VerdictKind, id_of,
};
use crate::model::{Slot, flags};
use crate::syntax::json::{Json, Node, Object};
use crate::syntax::markdown::names_other;
use crate::text::{fingerprint, pattern};
use crate::{Result, limits};

pub(crate) fn read<'a>(json: &Json<'a>, root: &Object<'a>, document: &mut Document) -> Result<()> {
    document.kind = Kind::Clarifications;
    document.title = document.metadata.text("title").unwrap_or_default();
    document.asker = Asker::read(&document.metadata);
    if document.asker.is_some() {
        document.conventions.completion = Completion::Every;
    }
    let (mut count, mut loose) = (Tally::default(), Loose::new());
    let parts = envelope::parts(root);
    envelope::report_misshapen(json, root, &mut document.diagnostics);
    count.parts.extend(parts.iter().filter_map(|part| json.start_of(part)));
    for part in [root].into_iter().chain(&parts) {
        for section in sections_of(json, part, &mut document.diagnostics)?.iter() {
            count.note_strays(json, section);
            let objects = questions_of(json, section, &mut document.diagnostics)?;
            let mut questions = Vec::with_capacity(objects.len());
            for object in objects.iter() {
                let Some(question) =
                    read_question(json, object, &mut count, &mut document.diagnostics)?
                else {
                    continue;
                };
                match parent_named_by(object, &question.id) {
                    Some(parent) => {
                        loose.entry(parent).or_default().push((document.sections.len(), question))
                    }
                    None => questions.push(question),
                }
            }
            let (id, title, intro) =
                (section.text("id"), section.text("title"), section.text("description"));
            document.sections.push(Section { id, title, intro, questions, ..Section::default() });
        }
        if !lists_questions(part) {
            count.note_strays(json, part);
        }
    }
    if !loose.is_empty() {
        nest(document, loose);
    }
    document.verdicts = count.verdicts;
    for (line, key, content) in count.strays {
        let cause = format!(
            "`{key}` holds questions that are not read; put them under `questions` or `refinements`"
        );
        document.report_unread("stray_question", line, cause, &key, content);
    }
    for (part, key) in parts
        .iter()
        .chain([root])
        .flat_map(|part| [(part, "notes"), (part, "answer_evaluator_notes")])
    {
        document
            .notes
            .extend(part.get(key).map(Node::items).into_iter().flatten().filter_map(read_note));
    }
    let advice = ["scope_reason", "scope_next_action"].map(|key| document.metadata.text(key));
    let notes = document.notes.iter().map(|note| match note.title.as_str() {
        "" => note.body.clone(),
        title => format!("**{title}**\n\n{}", note.body),
    });
    let notes = notes.take(if count.questions == 0 { usize::MAX } else { 0 });
    document.scope_advice =
        advice.into_iter().flatten().chain(notes).collect::<Vec<_>>().join("\n\n");
    Ok(())
}

/// Some agents put a count or a list of ids under this key.
fn has_flat_refinements(object: &Object) -> bool {
    object
        .get("refinements")
        .is_some_and(|list| list.raw().starts_with(['[', '{']) && list.raw().contains(':'))
}

fn lists_questions(part: &Object) -> bool {
    part.get("questions").is_some() || has_flat_refinements(part)
}

/// Questions at the top level are read as a section with no title.
pub(crate) fn sections_of<'a, 'p>(
    json: &Json<'a>,
    part: &'p Object<'a>,
    diagnostics: &mut Diagnostics,
) -> Result<Cow<'p, [Object<'a>]>> {
    let mut sections = json.objects(part, "sections", diagnostics)?;
    if lists_questions(part) {
        let at = if part.get("questions").is_some() { 0 } else { sections.len() };
        sections.to_mut().insert(at, part.clone());
    }
    Ok(sections)
}

pub(crate) fn questions_of<'a, 'p>(
    json: &Json<'a>,
    section: &'p Object<'a>,
    diagnostics: &mut Diagnostics,
) -> Result<Cow<'p, [Object<'a>]>> {
    let mut objects = json.objects(section, "questions", diagnostics)?;
    if has_flat_refinements(section) {
        objects.to_mut().extend_from_slice(&json.objects(section, "refinements", diagnostics)?);
    }
    Ok(objects)
}

fn read_note(node: Node) -> Option<Note> {
    Some(match node.object() {
        Some(note) => Note::new(note.text("type"), note.text("title"), note.text("body")),
        None => Note::new(String::new(), String::new(), node.text()?.into_owned()),
    })
}

/// How much has been read so far.
#[derive(Default)]
pub(crate) struct Tally {
    questions: usize,
    choices: usize,
    /// The line, the key and a fingerprint of each member that holds questions and is not read.
    strays: Vec<(u32, String, u64)>,
    /// Where the documents of an envelope start.
    parts: Vec<usize>,
    verdicts: Option<Vec<(String, VerdictKind, String)>>,
}

impl Tally {
    fn note_strays(&mut self, json: &Json, object: &Object) {
        const READ: [&str; 5] = ["choices", "refinements", "questions", "sections", "metadata"];
        for (key, value) in
            object.members().filter(|(_, value)| value.raw().starts_with(['[', '{']))
        {
            let asks = || {
                pattern!(r#""(?:must_answer|answer_choice|answer_text)"\s*:"#).is_match(value.raw())
            };
            let is_part = self.parts.contains(&json.span_of(value).start);
            if !is_part && !READ.iter().any(|read| read.eq_ignore_ascii_case(key)) && asks() {
                self.strays.push((json.line_of(value), key.into(), fingerprint(value.raw(), 0)));
            }
        }
    }
}

/// An empty object is no question.
pub(crate) fn read_question<'a>(
    json: &Json<'a>,
    object: &Object<'a>,
    count: &mut Tally,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Question>> {
    let Some(start) = json.start_of(object) else { return Ok(None) };
    count.questions += 1;
    limits::check_entries(count.questions)?;
    let mut question = Question {
        id: object.text("id"),
        title: object.text("title"),
        text: object.text("text"),
        // A value that is not understood may well mean yes.
        must_answer: object
            .get("must_answer")
            .map(|value| value.raw().trim_matches('"'))
            .is_some_and(|word| !word.is_empty() && !flags::is_no(word)),
        choices: read_choices(object),
        consolidated_from: object.texts("consolidated_from"),
        line: json.line_at(start),
        slot: Slot::Object(start),
        ..Question::default()
    };
    limits::check_entries(question.choices.len())?;
    limits::count_choices(&mut count.choices, question.choices.len())?;
    if question.id.is_empty() {
        question.id = format!("Q{}", count.questions);
        let message = format!("this question has no `id`; it is shown as {}", question.id);
        diagnostics.warn("missing_id", question.line, message);
    }

    question.recommendation = recommendation(&object.text("recommendation"), &question);
    question.must_answer |= question.title.contains("[MUST ANSWER]");
    question.multiple = match object.get("multiple") {
        Some(said) => said.is_true(),
        None => allows_several(&question.title, &question.text),
    };
    read_answer(object, &mut question, diagnostics);
    if object.member("answer_verdict").is_some() {
        let word = Some(object.text("answer_verdict")).filter(|word| !word.is_empty());
        let verdict = word.map(|word| {
            (question.id.clone(), VerdictKind::read(&word), object.text("answer_verdict_reason"))
        });
        count.verdicts.get_or_insert_default().extend(verdict);
    }
    count.note_strays(json, object);
    for refinement in json.objects(object, "refinements", diagnostics)?.iter() {
        let named = refinement.text("parent_question_id");
        let Some(read) = read_question(json, refinement, count, diagnostics)? else { continue };
        if !named.is_empty() && named != question.id && named != object.text("parent_question_id") {
            let message = format!(
                "{} names {named} as its parent, but stands under {}",
                read.id, question.id
            );
            diagnostics.warn("wrong_parent", read.line, message);
        }
        question.refinements.push(read);
    }
    Ok(Some(question))
}

fn read_choices(question: &Object) -> Vec<Choice> {
    let choice = |position: usize, id: String, text: String, is_other: Option<bool>| {
        let by_position = || match u8::try_from(position) {
            Ok(position @ 0..26) => id_of((b'A' + position).into()),
            _ => (position + 1).to_string().into(),
        };
        let (id, letter) = match id.as_bytes() {
            [] => (by_position(), by_position()),
            [letter] if letter.is_ascii_alphabetic() => {
                let letter = id_of(letter.to_ascii_uppercase().into());
                (letter.clone(), letter)
            }
            _ => (id.into(), by_position()),
        };
        let is_other = is_other.unwrap_or_else(|| names_other(&text));
        Choice { id, letter, text, description: String::new(), is_other }
    };
    let of_object = |(position, object): (usize, &Object)| {
        let is_other = object.get("is_other").map(Node::is_true);
        let description = object.text("description");
        Choice { description, ..choice(position, object.text("id"), object.text("text"), is_other) }
    };
    if let Some(objects) = question.list("choices") {
        return objects.iter().enumerate().map(of_object).collect();
    }
    let read = |(position, node): (usize, Node)| match node.object() {
        Some(object) => of_object((position, &object)),
        None => {
            choice(position, String::new(), node.text().unwrap_or_default().trim().into(), None)
        }
    };
    question.get("choices").into_iter().flat_map(Node::items).enumerate().map(read).collect()
}

fn recommendation(words: &str, question: &Question) -> Option<Recommendation> {
    let by_own_id = |choice: &Choice| {
        let rest = words.strip_prefix(choice.id.as_str()).filter(|_| choice.id != choice.letter)?;
        let reason = rest
            .strip_prefix(" — ")
            .or(rest.strip_prefix(" - "))
            .or(rest.is_empty().then_some(""))?;
        Some(Recommendation { choice: Some(choice.id.clone()), text: reason.into() })
    };
    question
        .choices
        .iter()
        .find_map(by_own_id)
        .or_else(|| read_recommendation(words, &question.choices))
}
