//! What is left out where Sends that did not know of each other are taken together.

use std::collections::HashSet;

use crate::journal::{Anchor, Guard, Item, Line, Says};
use crate::model::DecisionStatus::NeedsReview;

/// The id of the receipt that first had it.
pub(super) fn origin(line: &Line) -> String {
    line.id.split('.').next().unwrap_or_default().into()
}

/// Of lines that say the same, the earliest stays. A blank gives way to any answer.
pub(super) fn without_repeats(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort_by_cached_key(|line| (line.time.clone(), line.id.clone()));
    let key_of = |line: &Line| line.given().map(|given| given.question.key.clone());
    let answered: HashSet<_> =
        lines.iter().filter(|line| !line.is_blank()).filter_map(key_of).collect();
    prefer_settled(&mut lines);
    let mut said = HashSet::new();
    lines.retain(|line| {
        let words = match (line.given(), line.decision()) {
            (Some(given), _) => {
                format!("{:?}", Anchor::of_content(&given.question, given.answer.as_ref()))
            }
            (_, Some(decision)) => decision.gist.clone(),
            _ => format!("{:?}", line.item),
        };
        !(line.is_blank() && key_of(line).is_some_and(|key| answered.contains(&key)))
            && said.insert(words)
    });
    lines
}

/// A decision that only went along with a Send gives way to one that its sender settled, and so does its guard.
fn prefer_settled(lines: &mut Vec<Line>) {
    let settles = |own: &Line| {
        let is_about = |line: &Line, subject: &str| matches!(&line.item, Item::Word(Says::Settles { topic, .. }) if topic.subject == subject);
        let subject = &own.decision()?.subject;
        lines
            .iter()
            .any(|line| is_about(line, subject) && origin(line) == origin(own))
            .then(|| (subject.clone(), own.id.clone()))
    };
    let (subjects, settled): (HashSet<_>, HashSet<_>) = lines.iter().filter_map(settles).unzip();
    lines.retain(|line| {
        line.decision()
            .is_none_or(|own| !subjects.contains(&own.subject) || settled.contains(&line.id))
    });
    let decided = lines.iter().filter(|line| settled.contains(&line.id)).filter_map(Line::decision);
    let titles: HashSet<_> = decided
        .filter(|own| own.status != NeedsReview.name())
        .map(|own| own.title.clone())
        .collect();
    lines.retain(|line| !matches!(&line.item, Item::Word(Says::Guards(Guard::Review { title, .. })) if titles.contains(title)));
}
