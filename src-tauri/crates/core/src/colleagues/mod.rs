//! Questions for people who have no Clarify: a message or a page goes out, and a reply comes back.

mod chat;
mod handing;
mod message;
mod page;
mod placing;
mod reply;

pub use handing::{Colleague, Handing, Listed};
pub use message::ask_message;
pub use placing::{Receipt, Received, Receiving};
pub use reply::{Doubt, code_in, is_from_page};

use crate::journal::Handed;
use crate::model::Question;
use crate::text::one_line;

const NAME_CHARACTERS: usize = 80;

fn name_of(name: &str) -> String {
    one_line(name).chars().filter(|c| !c.is_control()).take(NAME_CHARACTERS).collect()
}

fn is_same_name(left: &str, right: &str) -> bool {
    left.to_lowercase() == right.to_lowercase()
}

/// Where two questions share an id, the second is `Q3#2`.
fn handed<'a>(questions: impl IntoIterator<Item = &'a Question>) -> Vec<Handed> {
    let mut uses = std::collections::HashMap::new();
    let hand = |question: &Question| {
        let (mut content, seen) =
            (question.asked(), uses.entry(question.id.to_uppercase()).or_insert(0));
        *seen += 1;
        content.id.extend((*seen > 1).then(|| format!("#{seen}")));
        let letters = question.choices.iter().map(|choice| choice.letter.clone()).collect();
        Handed { question: content, letters, multiple: question.multiple }
    };
    questions.into_iter().map(hand).collect()
}

impl Handed {
    /// The text of the choice that had this letter.
    fn choice(&self, letter: &str) -> Option<&String> {
        self.question
            .choices
            .get(self.letters.iter().position(|own| own.eq_ignore_ascii_case(letter))?)
    }
}
