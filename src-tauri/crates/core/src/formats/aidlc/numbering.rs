//! Ids: the file's number where it is unique, else the position.

use std::collections::HashMap;

use super::{Lead, Stop};

/// A question that has lost its slot keeps its place in the count, so that no other id shifts.
/// A mere heading that might have been one gets an id outside the count.
pub(super) fn ids_of(found: &[(Lead, Stop)]) -> Vec<String> {
    let is_counted = |(lead, stop): &(Lead, Stop)| {
        stop.field.is_some() || (lead.number.is_some() && stop.has_choices())
    };
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for number in
        found.iter().filter(|q| is_counted(q)).filter_map(|(lead, _)| lead.number.as_deref())
    {
        *uses.entry(number).or_default() += 1;
    }
    let is_unique = |number: &&str| uses.get(number) == Some(&1);
    let (mut position, mut uncounted) = (0, 0);
    let mut numbers: Vec<(String, Option<&str>)> = Vec::new();
    for question in found {
        if is_counted(question) {
            position += 1;
            numbers.push((position.to_string(), question.0.number.as_deref().filter(is_unique)));
        } else {
            uncounted += 1;
            let own = question.0.number.as_deref().filter(|number| !uses.contains_key(number));
            numbers.push((format!("0.{uncounted}"), own));
        }
    }
    let collides = |position: &str, own: Option<&str>| own.is_none() && is_unique(&position);
    // Where numbers start again, the few that are unique would only be out of order.
    let restarts = uses.values().any(|&uses| uses > 1);
    if restarts && numbers.iter().any(|(position, own)| collides(position, *own)) {
        return numbers.iter().map(|(position, _)| format!("Q{position}")).collect();
    }
    // A position that is another question's own number gives way: Q1, Q1.1, Q2.
    let (mut last, mut inserted) = ("0", 0);
    let mut ids = Vec::with_capacity(numbers.len());
    for (position, own) in &numbers {
        if collides(position, *own) {
            let mut candidates = std::iter::repeat_with(|| {
                inserted += 1;
                format!("{last}.{inserted}")
            });
            let free = candidates.find(|number| !uses.contains_key(number.as_str()));
            ids.push(format!("Q{}", free.unwrap_or_default()));
        } else {
            (last, inserted) = (own.unwrap_or(position), 0);
            ids.push(format!("Q{last}"));
        }
    }
    ids
}
