//! Whether two refinements of one parent ask the same thing.

use crate::model::Question;
use crate::text::{Words, pattern};

pub(super) struct Gist {
    title: Words,
    /// The title's words in their order, which tells "EUR to USD" from "USD to EUR".
    order: Vec<u64>,
    text: Words,
    choices: Words,
    /// Numbers, negations and names like `C#`, which change a question's meaning with a single word.
    pivots: [Vec<String>; 2],
}

impl Gist {
    pub fn of(question: &Question) -> Self {
        let choices: Vec<_> =
            question.choices.iter().filter(|c| !c.is_other).map(|c| c.text.as_str()).collect();
        Self {
            title: Words::of(&question.title),
            order: Words::in_order(&question.title),
            text: Words::of(&question.text),
            choices: Words::of(&choices.join(" ")),
            pivots: [&question.title, &question.text].map(|text| pivots(text)),
        }
    }

    pub fn repeats(&self, other: &Self) -> bool {
        let (title, text) = (self.title.likeness(&other.title), self.text.likeness(&other.text));
        let choices = self.choices.likeness(&other.choices);
        let is_same_title = title > 0.99 && (text >= 0.3 || choices >= 0.5);
        // A title that swaps one word for another ("new" and "existing") asks something else.
        let is_longer_title = title >= 0.7
            && self.title.is_nested_with(&other.title)
            && (text >= 0.6 || choices >= 0.8);
        let is_shuffled =
            title > 0.99 && self.order.len() == other.order.len() && self.order != other.order;
        self.pivots == other.pivots && !is_shuffled && (is_same_title || is_longer_title)
    }
}

fn pivots(text: &str) -> Vec<String> {
    let pivot = pattern!(concat!(
        r"[0-9]+(?:[.,][0-9]+)*|[<>≤≥]|[a-z][#+]+|n['’]t",
        r"|(?-u:\b)(?:not|no|non|never|none|without|except|cannot",
        r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve)(?-u:\b)",
    ));
    let text = text.to_lowercase();
    let mut pivots: Vec<String> =
        pivot.find_iter(&text).map(|found| found.as_str().to_owned()).collect();
    pivots.sort();
    pivots.dedup();
    pivots
}
