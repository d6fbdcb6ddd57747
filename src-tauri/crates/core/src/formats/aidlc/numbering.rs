//! Ids: the file's number where it is unique, else the position.

use std::collections::{HashMap, HashSet};

use super::{Lead, Stop};

/// A question that has lost its slot keeps its place in the count, so that no other id shifts.
/// A mere heading that might have been one gets an id that is left over.
pub(super) fn ids_of(found: &[(Lead, Stop)]) -> Vec<String> {
    let is_counted = |(lead, stop): &&(Lead, Stop)| {
        stop.answer.is_some() || (lead.number.is_some() && stop.has_choices())
    };
    let own: Vec<_> =
        found.iter().filter(is_counted).map(|(lead, _)| lead.number.as_deref()).collect();
    let counted = numbers_of(&own);
    let mut taken: HashSet<String> = counted.iter().cloned().collect();
    let (mut counted, mut spare) = (counted.into_iter(), (1..).map(|n| format!("0.{n}")));
    let number = |question: &(Lead, Stop)| {
        if is_counted(&question) {
            return counted.next();
        }
        question.0.number.clone().into_iter().chain(&mut spare).find(|n| taken.insert(n.clone()))
    };
    found.iter().filter_map(number).map(|number| format!("Q{number}")).collect()
}

fn numbers_of(own: &[Option<&str>]) -> Vec<String> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    own.iter().flatten().for_each(|number| *uses.entry(number).or_default() += 1);
    let is_unique = |number: &&str| uses.get(number) == Some(&1);
    let positions = (1..=own.len()).map(|position| position.to_string());
    let wanted = own.iter().map(|own| own.filter(is_unique)).zip(positions.clone());
    let collides =
        |(own, position): &(Option<&str>, String)| own.is_none() && is_unique(&position.as_str());
    // Where numbers start again, the few that are unique would only be out of order.
    if uses.values().any(|&uses| uses > 1) && wanted.clone().any(|wanted| collides(&wanted)) {
        return positions.collect();
    }

    // A position that is another question's own number gives way: Q1, Q1.1, Q2.
    let (mut last, mut inserted) = ("0".to_owned(), 1..);
    let number = |wanted: (Option<&str>, String)| {
        if collides(&wanted) {
            let mut between = inserted.by_ref().map(|n| format!("{last}.{n}"));
            return between.find(|number| !uses.contains_key(number.as_str()));
        }
        (last, inserted) = (wanted.0.map_or(wanted.1, Into::into), 1..);
        Some(last.clone())
    };
    wanted.filter_map(number).collect()
}
