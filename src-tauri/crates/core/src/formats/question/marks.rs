//! What a question's own words say about answering it.

use std::collections::HashMap;

use crate::model::{Document, Question, number_of};
use crate::text::pattern;

pub(crate) fn allows_several(title: &str, text: &str) -> bool {
    let several = pattern!(concat!(
        r"(?i-u:all that appl|(?:select|choose|pick) (?:one or more|multiple|several|any that|up to [2-9])|multi-?select",
        r"|multiple (?:selections?|choices|answers) (?:are )?(?:allowed|possible))|複数(?:選択|回答)|多选|多選|복수 ?선택|다중 ?선택",
    ));
    several.is_match(title) || several.is_match(text)
}

pub(crate) fn is_marked_resolved(title: &str) -> bool {
    let mark = pattern!(concat!(
        r"^~~.*~~|[(（\[][*✅ ]*(?:(?i-u:resolved)|解決済み?|已解决|해결됨?)[*]*(?:[)）\]:,]| (?:in|by|—|-) )",
        r"|^[*✅ ]*(?:Resolved\**:|RESOLVED\b)|(?:[—–✅]|\s-)\s*\**(?i-u:resolved)\**\.?$",
    ));
    mark.is_match(title)
}

/// Marks the questions that may stay blank: those called optional, and those whose condition is not
/// known to be met.
pub(crate) fn mark_optional(document: &mut Document) {
    let sign = pattern!(
        r"(?i-u:optional|opcional|facultati|if |blank|skip)|任意|可选|可選|选填|선택|필요 ?시|場合|경우"
    );
    if !document.questions().any(|q| q.open && (sign.is_match(&q.title) || sign.is_match(&q.text)))
    {
        return;
    }
    let all: Vec<&Question> = document.questions().collect();
    let by_number: HashMap<&str, &Question> =
        all.iter().rev().map(|q| (number_of(&q.id), *q)).collect();
    let mut last_with_choices = None;
    let optional = all.iter().map(|&question| {
        let wording = format!("{}\n{}", question.title, question.text);
        let is_optional = is_called_optional(&wording)
            || condition(&wording).is_some_and(|(number, wanted)| {
                let about =
                    number.map_or(last_with_choices, |number| by_number.get(number).copied());
                !about.is_some_and(|about| is_met(about, wanted))
            });
        last_with_choices =
            Some(question).filter(|q| !q.choices.is_empty() || !is_optional).or(last_with_choices);
        is_optional
    });
    let mut optional = optional.collect::<Vec<_>>().into_iter();
    document.for_each_question(|question| {
        question.optional |= optional.next() == Some(true) && !question.must_answer
    });
}

fn is_called_optional(wording: &str) -> bool {
    let called = pattern!(concat!(
        r"(?m)[(（\[][*_]*(?:(?i:optional|opcional|facultatif|if applicable|if any|if needed)|任意|可选|可選|选填|선택|선택 ?사항|필요 ?시)",
        r"[*_]*(?:[)）\]]|[,;:] | [—–-] )|^[*_]*(?i-u:optional)[*_]*(?::| [—–-] |$)|^(?i-u:if applicable)[,:]",
        r"|(?:^|[(.,;—] ?)[*_]*(?i-u:(?:you (?:may|can) |otherwise,? |or )?leave (?:this |it )?(?:blank|empty))(?: if|[).]|$)",
    ));
    called.is_match(wording)
}

/// `only if Question 1 is A`, `If B or C,`, `If yes,`: the number that it is about, and the answers.
fn condition(wording: &str) -> Option<(Option<&str>, &str)> {
    let condition = pattern!(&[
        r"(?m)(?:^|[(（]|[:—] )[*_]*(?i-u:(?:(?:answer |fill in )?only )?if) ",
        r"(?:(?i-u:you (?:chose|choose|picked|selected|answered|said)) )?",
        r"(?:(?i-u:q|question )([0-9]+(?:\.[0-9]+)*) ?(?:=|is|was) ?)?(?i-u:option )?",
        r"([A-Z](?:(?:,? or |, ?|/)[A-Z])*|(?i-u:yes|no|other))",
        r"(?: (?:to|in|for) (?i-u:q|question )([0-9]+(?:\.[0-9]+)*)| above| (?:is|was) (?:chosen|selected))?[*_]*(?:[,:)）]|$)",
    ].concat());
    let found = condition.captures(wording)?;
    Some((found.get(1).or(found.get(3)).map(|number| number.as_str()), found.get(2)?.as_str()))
}

/// An answer in free text may meet any condition, so only a plain other answer lets a blank pass.
fn is_met(about: &Question, wanted: &str) -> bool {
    let Some(answer) = about.answer.as_ref().filter(|_| !about.open) else { return false };
    let says = |text: &str, word: &str| {
        text.split(|c: char| !c.is_alphanumeric())
            .find(|first| !first.is_empty())
            .is_some_and(|first| first.eq_ignore_ascii_case(word))
    };
    let opposite = if wanted.eq_ignore_ascii_case("no") { "yes" } else { "no" };
    let mut picked = answer.choices.iter().filter_map(|id| about.choice(id)).peekable();
    if picked.peek().is_none() {
        return !says(&answer.text, opposite);
    }
    picked.any(|choice| match &*wanted.to_lowercase() {
        "other" => choice.is_other,
        "yes" | "no" => !says(&choice.text, opposite),
        _ => wanted.split([' ', ',', '/']).any(|letter| letter == choice.letter),
    })
}
