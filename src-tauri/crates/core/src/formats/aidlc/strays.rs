//! Slots that do not stand under their question.

use std::collections::HashMap;

use super::answer::SlotAnswer;
use super::{Lead, Stop};
use crate::formats::question::is_link_definition;
use crate::syntax::markdown::Page;
use crate::text::pattern;

impl Lead {
    /// Nothing stands between the slot before and this one.
    fn is_missing(&self, stop: &Stop) -> bool {
        self.title.is_empty() && self.at >= stop.choices && !stop.has_choices()
    }
}

fn tag_and_words<'a>(page: &Page<'a>, stop: &Stop) -> Option<(&'a str, &'a str)> {
    let line = *page.lines.get(stop.slot)?;
    let (tag, words) = page.content(line).split_at(line.slot_width()?);
    Some((tag.trim_matches(|c: char| !c.is_alphanumeric()), words.trim_start()))
}

/// A slot with no question of its own belongs to the one that it names, or else to the one before it.
pub(super) fn rehome(page: &Page, found: &mut Vec<(Lead, Stop)>) {
    disown_moved_answer(page, found);
    let name = pattern!(r"^\**Q([0-9]+(?:\.[0-9]+)*)\**\s*(?:[=:：→]|- )\s*");
    let mut homes = HashMap::<String, usize>::new();
    let mut kept: Vec<(Lead, Stop)> = Vec::with_capacity(found.len());
    for (lead, mut stop) in found.drain(..) {
        let own = tag_and_words(page, &stop).filter(|_| stop.answer.is_some());
        let named = own.and_then(|(_, words)| name.captures(words));
        // A line that answers several has no one home.
        let named = named.filter(|_| {
            own.is_some_and(|(_, words)| {
                pattern!(r"Q[0-9.]+\**\s*[=:：→-]").find_iter(words).count() < 2
            })
        });
        let home = named.as_ref().and_then(|named| homes.remove(&named[1]));
        if let Some(((_, words), (named, home))) = own.zip(named.zip(home)) {
            let width =
                page.content(page.lines[stop.slot]).len() - words.len() + named[0].trim_end().len();
            let answer =
                SlotAnswer::read(page, &page.lines[stop.slot..stop.end], width, 'A', false);
            (kept[home].1.slot, kept[home].1.answer) = (stop.slot, Some(answer));
            stop.answer = None;
            if lead.is_missing(&stop) {
                continue;
            }
        } else if let Some((_, before)) = kept.last_mut().filter(|_| lead.is_missing(&stop))
            && let Some(((tag, words), (same, earlier))) = own.zip(tag_and_words(page, before))
            && tag == same
        {
            // Of two that both hold words, neither can be told to be the answer.
            let is_blank = |stop: &Stop, words: &str| words.is_empty() && stop.end == stop.slot + 1;
            if is_blank(before, earlier) {
                (before.slot, before.end, before.answer) = (stop.slot, stop.end, stop.answer);
                continue;
            } else if is_blank(&stop, words) {
                before.end = stop.end;
                continue;
            }
        }
        if let (Some(number), None) = (&lead.number, &stop.answer) {
            homes.insert(number.clone(), kept.len());
        }
        kept.push((lead, stop));
    }
    *found = kept;
}

/// mdformat takes `[Answer]: B` for a link definition, and moves it to the end in lower case. It is
/// not the answer of the question that it has come to stand under.
fn disown_moved_answer(page: &Page, found: &mut [(Lead, Stop)]) {
    let Some(((lead, last), earlier)) = found.split_last_mut() else { return };
    let is_lower = |stop: &Stop| {
        stop.answer.is_some()
            && page
                .content(page.lines[stop.at])
                .strip_prefix("[answer]: ")
                .is_some_and(is_link_definition)
    };
    let has_gap = || {
        (lead.title.is_empty() && lead.at >= last.choices)
            || earlier.iter().any(|(_, stop)| stop.answer.is_none() && stop.has_choices())
    };
    if is_lower(last)
        && !earlier.iter().any(|(_, stop)| is_lower(stop))
        && page.text.contains("[Answer")
        && has_gap()
    {
        last.answer = None;
    }
}
