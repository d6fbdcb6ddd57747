//! A reply that was typed in a chat or a mail. What could mean two things is a doubt, never an answer.

mod lines;
mod words;

use std::collections::HashMap;

use lines::Part;

use super::reply::{Doubt, Reading, Said};
use crate::journal::Handed;
use crate::model::number_of;
use crate::text::strip_words;

/// `asked` has all that an id may have meant to this colleague.
pub(super) fn read<'a>(text: &str, asked: &[&'a Handed]) -> Reading<'a> {
    let mut by_name: HashMap<String, Vec<&Handed>> = HashMap::new();
    for handed in asked {
        let id = handed.question.id.to_uppercase();
        for name in [number_of(&id).to_owned(), id] {
            let meanings = by_name.entry(name).or_default();
            meanings.extend((!meanings.contains(handed)).then_some(handed));
        }
    }
    let meanings =
        |part: &Part| by_name.get(&part.id.to_uppercase()).map_or(&[][..], Vec::as_slice);
    let (mut parts, mut ignored) = lines::parts(text);
    if let ([], [only]) = (&parts[..], asked) {
        parts = lines::lone_answers(text, &only.question.id);
        ignored.retain(|line| parts.iter().all(|part| part.line_text != *line));
    }
    parts.retain_mut(|part| !is_echo(part, meanings(part)));
    // "1. B" and "2. A" may as well count the questions that were sent.
    let are_numbers_ids = parts.iter().all(|part| !part.is_bare || !meanings(part).is_empty());
    let has_full_ids = parts.iter().any(|part| !part.is_bare);
    let understand = |part: &Part| {
        let handed = match meanings(part) {
            _ if part.is_tangled => Err("it cannot be told which question these words are for"),
            [] => Err("no question with this id was sent"),
            [_] if part.is_bare && !are_numbers_ids => {
                Err("the numbers here may be a count, and not the ids")
            }
            [handed] => Ok(*handed),
            _ => Err("this id has stood for several questions, or its letters for other choices"),
        }?;
        let said = words::meaning(&part.words, handed)?;
        let is_list_item = part.is_bare
            && has_full_ids
            && !matches!(&said, Said::Answer(answer) if !answer.choices.is_empty());
        if is_list_item { Err("this may be an item of a list") } else { Ok((handed, said)) }
    };
    let understood: Vec<Result<(&Handed, Said), &str>> = parts.iter().map(understand).collect();
    // Whatever else is said of the same question may take the first words back.
    let mut firsts: HashMap<&str, (Option<&Said>, bool)> = HashMap::new();
    for (part, result) in parts.iter().zip(&understood) {
        let said = result.as_ref().ok().map(|(_, said)| said);
        if let [handed] = meanings(part)
            && (said.is_some() || !part.is_bare)
        {
            let (first, is_unanimous) = firsts.entry(&handed.question.key).or_insert((said, true));
            *is_unanimous &= *first == said;
        }
    }
    let mut reading = Reading { ignored, ..Reading::default() };
    for (part, result) in parts.iter().zip(&understood) {
        let cause = match result {
            Ok((handed, said)) if firsts[handed.question.key.as_str()].1 => {
                let is_new = reading
                    .said
                    .iter()
                    .all(|(earlier, _)| earlier.question.key != handed.question.key);
                reading.said.extend(is_new.then(|| (*handed, said.clone())));
                continue;
            }
            Ok(_) => "the reply says several things about this question",
            Err(cause) => cause,
        };
        reading.doubts.push(Doubt {
            line: part.line,
            id: part.id.clone(),
            text: part.line_text.clone(),
            cause: cause.into(),
        });
    }
    reading
}

/// Whether it only repeats the question. Where an answer follows on that line, that is what stays.
fn is_echo(part: &mut Part, meanings: &[&Handed]) -> bool {
    let wordings =
        meanings.iter().flat_map(|handed| [&handed.question.text, &handed.question.title]);
    let first_line = part.words.lines().next().unwrap_or_default();
    for wording in wordings {
        let rest = strip_words(first_line, wording);
        // A mail program wraps a long one.
        let is_wrapped = first_line.len() > 40 && strip_words(wording, first_line).is_some();
        if is_wrapped || rest.is_some_and(|rest| rest.trim().is_empty()) {
            return true;
        }
        if let Some(rest) = rest.filter(|rest| {
            wording.ends_with('?') || rest.trim_start().starts_with([':', '-', '–', '—', '='])
        }) {
            part.words =
                lines::without_separator(&part.words[first_line.len() - rest.len()..]).into();
            break;
        }
    }
    false
}
