//! An edit as the very text that it replaced, so that undoing it gives that text back.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::formats::ParsedFile;
use crate::model::{DecisionSlots, Slot};
use crate::text::{Splice, line_ranges};

/// How much of the text on either side tells where an edit belongs.
const CONTEXT: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextEdit {
    /// The key of the question that it is within, or the id of the decision. Null for anywhere.
    pub(crate) within: Option<String>,
    before: String,
    old: String,
    new: String,
    after: String,
}

impl TextEdit {
    fn between(within: Option<&str>, old: &str, new: &str) -> Self {
        let shared = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let start = old.floor_char_boundary(shared);
        let tail = old[start..]
            .bytes()
            .rev()
            .zip(new[start..].bytes().rev())
            .take_while(|(old, new)| old == new)
            .count();
        let end = old.ceil_char_boundary(old.len() - tail);
        Self {
            within: within.map(Into::into),
            before: old[old.floor_char_boundary(start.saturating_sub(CONTEXT))..start].into(),
            old: old[start..end].into(),
            new: new[start..new.len() - (old.len() - end)].into(),
            after: old[end..old.floor_char_boundary(end + CONTEXT / 4)].into(),
        }
    }
}

impl ParsedFile {
    /// Each question and decision with the text from its start to the next one's, after what precedes them.
    fn entries(&self) -> Vec<(Option<&str>, Range<usize>)> {
        let lines: Vec<usize> = line_ranges(self.text()).map(|line| line.start).collect();
        let of_line = |line: u32| lines.get(line as usize - 1).copied().unwrap_or_default();
        let questions = self
            .document
            .answerable()
            .map(|q| (if let Slot::Object(at) = q.slot { at } else { of_line(q.line) }, &*q.key));
        let decisions = self.document.decisions.iter().map(|d| {
            (if let DecisionSlots::Object(at) = d.slots { at } else { of_line(d.line) }, &*d.id)
        });
        let mut starts: Vec<_> = [(0, None)]
            .into_iter()
            .chain(questions.chain(decisions).map(|(at, name)| (at, Some(name))))
            .collect();
        starts.sort_by_key(|&(at, _)| at);
        let ends = starts.iter().skip(1).map(|&(at, _)| at).chain([self.text().len()]);
        starts.iter().zip(ends).map(|(&(start, name), end)| (name, start..end)).collect()
    }

    /// What makes `edited` of this file.
    pub fn edits_to(&self, edited: &Self) -> Vec<TextEdit> {
        let (old, new) = (self.entries(), edited.entries());
        if !old.iter().map(|(name, _)| name).eq(new.iter().map(|(name, _)| name)) {
            return vec![TextEdit::between(None, self.text(), edited.text())];
        }
        let texts = old
            .into_iter()
            .zip(new)
            .map(|((name, old), (_, new))| (name, &self.text()[old], &edited.text()[new]));
        texts
            .filter(|(_, old, new)| old != new)
            .map(|(name, old, new)| TextEdit::between(name, old, new))
            .collect()
    }

    /// Takes the edits back. Null unless each has just one place where it fits.
    pub(crate) fn before_edits(&self, edits: &[TextEdit]) -> Option<Self> {
        let entries: HashMap<&str, Range<usize>> =
            self.entries().into_iter().filter_map(|(name, range)| Some((name?, range))).collect();
        let splice = |TextEdit { within, before, old, new, after }: &TextEdit| {
            let range = within
                .as_deref()
                .map_or(Some(0..self.text().len()), |name| entries.get(name).cloned())?;
            let (text, wanted) = (&self.text()[range.clone()], format!("{before}{new}{after}"));
            // An edit with nothing after it was at the entry's end.
            let at = text
                .rfind(&wanted)
                .filter(|&at| after.is_empty() || text.find(&wanted) == Some(at))?;
            let start = range.start + at + before.len();
            Some(Splice::replace(
                start..start + new.len(),
                old.replace("\r\n", "\n").replace('\r', "\n"),
            ))
        };
        self.spliced(edits.iter().map(splice).collect::<Option<_>>()?).ok()
    }
}
