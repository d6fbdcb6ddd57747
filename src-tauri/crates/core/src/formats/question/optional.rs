//! Which questions may stay blank: those called optional, and those whose condition is not met.

use std::collections::HashMap;

use crate::model::{Completion, Document, Question, number_of};
use crate::text::pattern;

pub(crate) fn mark_optional(document: &mut Document, text: &str) {
    // Only for speed: most files have none of the words.
    let sign = pattern!(
        r"ptional|PTIONAL|pcional|acultat|blank|empty|kip |If |[(y:—] ?if |任意|可选|可選|选填|선택|필요|場合|경우"
    );
    if !sign.is_match(text) {
        return;
    }
    let has_groups = document.conventions.completion == Completion::Every;
    for section in document.sections.iter_mut().filter(|_| has_groups) {
        let is_optional =
            pattern!(r"(?i-u:optional (?:follow-?up )?questions|questions \(optional\))")
                .is_match(&section.title);
        section.questions.iter_mut().for_each(|question| question.optional |= is_optional);
    }
    let all: Vec<&Question> = document.questions().collect();
    let by_number: HashMap<&str, &Question> =
        all.iter().rev().map(|q| (number_of(&q.id), *q)).collect();
    let mut last_with_choices = None;
    let optional = all.iter().map(|&question| {
        let wording = format!("{}\n{}\n{}", question.title, question.text, question.set_aside);
        let is_optional = is_called_optional(&question.title, &wording)
            || Condition::of(&wording).is_some_and(|condition| {
                let about = condition
                    .number
                    .map_or(last_with_choices, |number| by_number.get(number).copied());
                about.is_some_and(|about| condition.lets_pass(about))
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

/// The word must be about the question, unlike in "Do we verify the phone (optional) too?".
fn is_called_optional(title: &str, wording: &str) -> bool {
    const MARK: &str = concat!(
        r"[*_]*[(（\[][*_]*(?:(?i:optional|opcional|facultatif|if applicable|if any|if needed)|任意|可选|可選|选填|선택|선택 ?사항|필요 ?시)",
        r"[*_]*(?:(?:[,;:]| [—–-]) [^)）\]\n]*)?[)）\]][*_]*",
    );
    let called = pattern!(&[
        r"(?m)(?:^|[?？][*_]* ?)", MARK,
        r"|^[*_]*(?i-u:optional)[*_]*(?:(?::| [—–-] )[^.\n]*\.?)?$|^(?i-u:if applicable)[,:]",
        r"|(?i-u:this (?:question|one) is optional|feel free to skip)",
        r"|(?:^|[(.,;—?] ?)[*_]*(?i-u:(?:you (?:may|can) |otherwise,? |or )?leave (?:this |it )?(?:blank|empty))(?: if|[).]|$)",
    ].concat());
    called.is_match(wording)
        || !title.contains(" - ") && pattern!(&format!(r"{MARK}(?:[:：].*)?$")).is_match(title)
}

/// `only if Question 1 is A`, `If B or C,`, `If yes,`, `skip if Q2 = A`.
struct Condition<'a> {
    /// Of the question that it is about. Null for the one before.
    number: Option<&'a str>,
    wanted: &'a str,
    skips: bool,
}

impl<'a> Condition<'a> {
    fn of(wording: &'a str) -> Option<Self> {
        let condition = pattern!(&[
            r"(?m)(?:^|[(（]|[:—] )[*_]*(?i-u:(?:(?<skip>skip (?:this )?)|(?:answer |fill in )?only )?if) ",
            r"(?:(?i-u:you (?:chose|choose|picked|selected|answered|said)) )?",
            r"(?:(?i-u:q|question )(?<before>NUMBER) ?(?:=|is|was) ?)?(?i-u:option )?",
            r"(?<wanted>[A-Z](?:(?:,? or |, ?|/)[A-Z])*|(?i-u:yes|no|other))",
            r"(?: (?:to|in|for) (?i-u:q|question )(?<after>NUMBER)| above| (?:is|was) (?:chosen|selected))?[*_]*(?:[,:)）]|$)",
        ].concat().replace("NUMBER", r"[0-9]+(?:\.[0-9]+)*"));
        let in_cjk = pattern!(
            r"(?:Q|質問|질문) ?(?<before>[0-9]+) ?(?:で|が|에서) ?(?<wanted>[A-Z]) ?(?:を選んだ|を選択した|の|[를을] 선택한) ?(?:場合|경우)"
        );
        let found = condition.captures(wording).or_else(|| in_cjk.captures(wording))?;
        let part = |name| found.name(name).map(|part| part.as_str());
        Some(Self {
            number: part("before").or(part("after")),
            wanted: part("wanted")?,
            skips: part("skip").is_some(),
        })
    }

    /// While that question is open, it is the one that blocks. Free text may meet any condition.
    fn lets_pass(&self, about: &Question) -> bool {
        let Some(answer) = about.answer.as_ref().filter(|_| !about.open) else { return true };
        let says = |text: &str, word: &str| {
            text.split(|c: char| !c.is_alphanumeric())
                .find(|first| !first.is_empty())
                .is_some_and(|first| first.eq_ignore_ascii_case(word))
        };
        let opposite = if self.wanted.eq_ignore_ascii_case("no") { "yes" } else { "no" };
        let mut picked = answer.choices.iter().filter_map(|id| about.choice(id)).peekable();
        if picked.peek().is_none() {
            return says(&answer.text, if self.skips { self.wanted } else { opposite });
        }
        let is_met = picked.any(|choice| match &*self.wanted.to_lowercase() {
            "other" => choice.is_other,
            "yes" | "no" if self.skips => says(&choice.text, self.wanted),
            "yes" | "no" => !says(&choice.text, opposite),
            _ => self.wanted.split([' ', ',', '/']).any(|letter| letter == choice.letter),
        });
        is_met == self.skips
    }
}
