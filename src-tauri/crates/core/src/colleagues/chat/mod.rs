//! A reply that was typed in a chat or a mail. What could mean two things is a doubt, never an answer.

mod asked;
mod markers;
mod parts;
mod words;

use std::collections::HashMap;

use asked::Asked;
use parts::{Part, Standing};

use super::reply::{Doubt, Reading, Said};
use crate::journal::Handed;
use crate::model::mentions;
use crate::text::pattern;

type Understood<'a> = Result<(&'a Handed, Said), &'static str>;

/// `asked` has all that an id may have meant to this colleague.
pub(super) fn read<'a>(text: &str, asked: &[&'a Handed]) -> Reading<'a> {
    let asked = Asked::new(asked);
    let parts::Cut { parts, loose, ignored } = parts::cut(text, &asked);
    let mut understood: Vec<_> = parts.iter().map(|part| understand(part, &asked)).collect();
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
            Err(cause) => reading.doubts.push(Doubt {
                line: part.line,
                id: part.id.clone(),
                text: part.line_text.clone(),
                cause: cause.into(),
            }),
        }
    }
    reading
}

fn is_pick(understood: &Understood) -> bool {
    matches!(understood, Ok((_, Said::Answer(answer))) if !answer.choices.is_empty())
}

fn understand<'a>(part: &Part, asked: &Asked<'a>) -> Understood<'a> {
    let handed = match (part.standing, asked.meanings(&part.id)) {
        (Standing::Tangled, _) => Err("it cannot be told which question these words are for"),
        (Standing::Forwarded, _) => Err("it stands in an earlier message"),
        (_, []) => Err("no question with this id was sent"),
        (_, [handed]) => Ok(*handed),
        _ => Err("this id has stood for several questions, or its letters for other choices"),
    }?;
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
