//! A reply that was typed in a chat or a mail. What could mean two things is a doubt, never an answer.

mod asked;
mod markers;
mod parts;
mod words;

use std::collections::HashMap;

use asked::Asked;
use parts::{Part, Standing};

use super::reply::{Doubt, Reading, Said};
use crate::journal::{Handed, Handoff};
use crate::model::{AnswerContent, mentions};
use crate::text::pattern;

type Understood<'a> = Result<(&'a Handed, Said), &'static str>;

/// `asked` has all that an id may have meant to this colleague. `message` is the one that they reply to, if that is certain.
pub(super) fn read<'a>(
    text: &str,
    asked: &[&'a Handed],
    message: Option<&'a Handoff>,
    is_awaited: impl Fn(&Handed) -> bool,
) -> Reading<'a> {
    let asked = Asked::new(asked);
    let parts::Cut { mut parts, loose, ignored, consents } = parts::cut(text, &asked);
    let has_prose = loose.iter().any(|line| !parts::is_courtesy(line));
    message.iter().for_each(|message| number_by_order(&mut parts, &asked, message, has_prose));
    let mut understood: Vec<_> =
        parts.iter().map(|part| understand(part, &asked, message)).collect();
    doubt_numbers(&parts, &asked, &mut understood);
    doubt_second_thoughts(&parts, &loose, &asked, &mut understood);

    let mut reading = Reading { ignored, ..Reading::default() };
    for (part, result) in parts.iter().zip(understood) {
        match result {
            Ok((handed, _))
                if reading
                    .said
                    .iter()
                    .any(|(earlier, _)| earlier.question.key == handed.question.key) => {}
            Ok(said) => reading.said.push(said),
            Err(cause) => {
                let (id, text) = (part.id.clone(), part.line_text.clone());
                reading.doubts.push(Doubt { line: part.line, id, text, cause: cause.into() });
                reading.unplaced.push(part.words.clone());
            }
        }
    }
    let own = || loose.iter().filter(|line| !parts::is_courtesy(line));
    reading.unplaced.extend(own().flat_map(|line| sentences(line)).map(String::from));
    for (line, text) in consents {
        let is_named =
            |handed: &&Handed| parts.iter().any(|part| asked.meanings(&part.id).contains(handed));
        let is_plain = !has_prose && reading.doubts.is_empty();
        let Some(message) =
            message.filter(|message| is_plain && words::counts(text, message.questions.len()))
        else {
            let cause = "it cannot be told which recommendations are meant".into();
            reading.doubts.push(Doubt { line, id: String::new(), text: text.into(), cause });
            reading.unplaced.push(text.into());
            continue;
        };
        for handed in
            message.questions.iter().filter(|handed| !is_named(handed) && is_awaited(handed))
        {
            let is_new = reading.said.iter().all(|(earlier, _)| *earlier != handed);
            reading.said.extend(
                recommended(handed, Some(message)).filter(|_| is_new).map(|said| (handed, said)),
            );
        }
    }
    reading.unplaced.retain(|words| !words.is_empty());
    reading.unplaced.dedup();
    reading
}

/// Words that the person has put under a question themselves. What picks no choice stays as it is.
pub(super) fn assigned(words: &str, handed: &Handed, message: Option<&Handoff>) -> Said {
    let own = AnswerContent { choices: Vec::new(), text: words.trim().into() };
    let consent = words::consents(words).then(|| recommended(handed, message)).flatten();
    consent.or(words::meaning(words, handed).ok()).unwrap_or(Said::Answer(own))
}

fn sentences(line: &str) -> impl Iterator<Item = &str> {
    let ends = pattern!(r"\w\w[.!?]\s+\p{Lu}").find_iter(line);
    let ends =
        ends.map(|found| found.start() + found.as_str().find(char::is_whitespace).unwrap_or(0));
    let mut start = 0;
    ends.chain([line.len()]).map(move |end| line[std::mem::replace(&mut start, end)..end].trim())
}

fn recommended(handed: &Handed, message: Option<&Handoff>) -> Option<Said> {
    let choice = message?.recommended.get(&handed.question.key)?;
    Some(Said::Answer(AnswerContent { choices: vec![choice.clone()], text: String::new() }))
}

/// A list from 1 with an item for each question is in the message's order, unless its numbers are those
/// questions' ids. Where they are other questions' ids, it may be either. Below prose, it may list anything but picks.
fn number_by_order(parts: &mut [Part], asked: &Asked, message: &Handoff, has_prose: bool) {
    let is_list = parts.len() == message.questions.len()
        && parts
            .iter()
            .zip(1..)
            .all(|(part, at)| part.standing == Standing::Numbered && part.id == at.to_string());
    let is_own_id = |part: &Part| {
        asked.meanings(&part.id).iter().any(|handed| message.questions.contains(handed))
    };
    if !is_list || parts.iter().all(is_own_id) {
        return;
    }
    let are_picks = parts.iter().zip(&message.questions).all(|(part, handed)| {
        words::consents(&part.words)
            || is_pick(&words::meaning(&part.words, handed).map(|said| (handed, said)))
    });
    let is_unclear =
        parts.iter().all(|part| !asked.meanings(&part.id).is_empty()) || (has_prose && !are_picks);
    for (part, handed) in parts.iter_mut().zip(&message.questions) {
        match is_unclear {
            true => part.standing = Standing::Tangled,
            false => part.id.clone_from(&handed.question.id),
        }
    }
}

fn is_pick(understood: &Understood) -> bool {
    matches!(understood, Ok((_, Said::Answer(answer))) if !answer.choices.is_empty())
}

fn understand<'a>(part: &Part, asked: &Asked<'a>, message: Option<&Handoff>) -> Understood<'a> {
    let handed = match (part.standing, asked.meanings(&part.id)) {
        (Standing::Tangled, _) => Err("it cannot be told which question these words are for"),
        (Standing::Forwarded, _) => Err("it stands in an earlier message"),
        (_, []) => Err("no question with this id was sent"),
        (_, [handed]) => Ok(*handed),
        _ => Err("this id has stood for several questions, or its letters for other choices"),
    }?;
    if words::consents(&part.words) {
        return Ok((
            handed,
            recommended(handed, message).ok_or("no one choice was shown as recommended")?,
        ));
    }
    let understood = words::meaning(&part.words, handed).map(|said| (handed, said));
    if part.standing == Standing::Below && understood.is_ok() && !is_pick(&understood) {
        return Err("these words stand under the question, and may not be its answer");
    }
    understood
}

/// A number alone is an id only in a reply that is made of such.
fn doubt_numbers(parts: &[Part], asked: &Asked, understood: &mut [Understood]) {
    let numbered =
        || parts.iter().zip(&*understood).filter(|(part, _)| part.standing == Standing::Numbered);
    let are_ids = numbered().all(|(part, _)| !asked.meanings(&part.id).is_empty());
    let takes_words = numbered().any(|(_, said)| is_pick(said))
        && parts.iter().all(|part| part.standing != Standing::Named);
    for (_, said) in parts
        .iter()
        .zip(understood)
        .filter(|(part, said)| part.standing == Standing::Numbered && said.is_ok())
    {
        if !are_ids {
            *said = Err("the numbers here may be a count, and not the ids");
        } else if !takes_words && !is_pick(said) {
            *said = Err("this may be an item of a list");
        }
    }
}

/// Whatever else is said of a question, in a part or in `loose` lines, may take its answer back.
fn doubt_second_thoughts(
    parts: &[Part],
    loose: &[&str],
    asked: &Asked,
    understood: &mut [Understood],
) {
    let mut firsts: HashMap<&str, (Option<Said>, bool)> = HashMap::new();
    for (part, result) in parts.iter().zip(&*understood) {
        let said = result.as_ref().ok().map(|(_, said)| said.clone());
        let is_aside =
            said.is_none() && matches!(part.standing, Standing::Numbered | Standing::Forwarded);
        if let [handed] = asked.meanings(&part.id)
            && !is_aside
        {
            let (first, is_unanimous) =
                firsts.entry(&handed.question.key).or_insert((said.clone(), true));
            *is_unanimous &= *first == said;
        }
    }
    let corrects =
        |line: &&str| words::takes_back(line) || pattern!(r"^\W*[A-Za-z]\W*$").is_match(line);
    let is_all_in_doubt =
        loose.iter().any(|line| corrects(line) && mentions(line).next().is_none());
    for said in understood {
        match said {
            Ok((handed, _)) if !firsts[handed.question.key.as_str()].1 => {
                *said = Err("the reply says several things about this question")
            }
            Ok(_) if is_all_in_doubt => *said = Err("other words in the reply may take it back"),
            _ => {}
        }
    }
}
