//! Cuts a typed reply into the words that are about each question.

use super::asked::Asked;
use super::markers::{Marker, markers, normalized, words_after};
use super::words::{consents, is_pleasantry};
use crate::model::mentions;
use crate::text::{line_ranges, pattern};

const QUOTED_BYTES: usize = 300;

/// How some words came by their id.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// `Q3: …`
    Named,
    /// `3. …`
    Numbered,
    /// They follow a quotation of the question, or it was the only one.
    Below,
    /// The id is in the middle of a sentence, or beside another.
    Tangled,
    /// They are in the earlier messages that a mail carries along.
    Forwarded,
}

pub(super) struct Part {
    pub line: u32,
    pub line_text: String,
    pub id: String,
    pub standing: Standing,
    pub words: String,
}

#[derive(Default)]
pub(super) struct Cut<'t> {
    pub parts: Vec<Part>,
    /// The colleague's own lines that are in no part.
    pub loose: Vec<&'t str>,
    /// Those, and what repeats the questions without quoting them.
    pub ignored: Vec<String>,
    /// The lines that take the recommendations, by number.
    pub consents: Vec<(u32, &'t str)>,
}

struct Cutter<'t, 'a> {
    cut: Cut<'t>,
    asked: &'a Asked<'a>,
    /// The ids of the questions that were repeated since the colleague's last words.
    echoed: Vec<String>,
    /// Whether the next line may go on from the last part.
    is_open: bool,
    is_forwarded: bool,
}

pub(super) fn cut<'t>(text: &'t str, asked: &Asked) -> Cut<'t> {
    let mut cutter = Cutter {
        cut: Cut::default(),
        asked,
        echoed: Vec::new(),
        is_open: false,
        is_forwarded: false,
    };
    for (range, number) in line_ranges(text).zip(1..) {
        cutter.take(number, text[range].trim());
    }
    cutter.cut
}

fn shortened(line: &str) -> String {
    line[..line.floor_char_boundary(QUOTED_BYTES)].into()
}

/// A name, an address or a telephone number.
fn is_signature(line: &str) -> bool {
    pattern!(
        r"^(?:[-–—~]+ ?)?(?:\p{Lu}\p{Ll}+ ?){1,3}$|^-- ?$|^\S+@\S+$|^\+?[0-9 ()/-]{7,}$|^Sent from "
    )
    .is_match(line)
}

/// A greeting, thanks or a signature.
pub(super) fn is_courtesy(line: &str) -> bool {
    is_pleasantry(line)
        || is_signature(line)
        || pattern!(r"^(?i:hi|hey|hello|dear)(?: \p{Lu}\S*)?\W*$|^On .* wrote:$").is_match(line)
}

impl<'t> Cutter<'t, '_> {
    fn take(&mut self, number: u32, whole: &'t str) {
        let quote = pattern!(r"^(?:(?:[>│＞]|&gt;)\s*)+").find(whole);
        let line = normalized(&whole[quote.map_or(0, |quote| quote.end())..]);
        let markers = markers(&line);
        self.is_forwarded |= quote.is_none()
            && pattern!(r"(?i)^[-\s]{2,}(?:original|forwarded) message|^\**from:\** \S|^_{10,}$")
                .is_match(whole);
        if quote.is_some() {
            let named = markers.first().filter(|first| first.start == 0 && !first.is_bare);
            self.echoed.extend(named.map(|first| first.id.clone()));
            self.is_open = false;
        } else if line.is_empty() {
            self.is_open &= self.cut.parts.last().is_some_and(|last| last.words.is_empty());
        } else if self.echoed.last().is_some_and(|id| self.asked.is_rest_of(id, whole)) {
            self.cut.ignored.push(shortened(whole));
        } else if consents(whole) && !self.is_forwarded && !self.awaits_words() {
            self.cut.consents.push((number, whole));
            self.is_open = false;
        } else if markers.is_empty() {
            self.take_words(number, whole);
        } else {
            self.take_markers(number, whole, &line, &markers);
        }
    }

    /// An id or a quotation stands above, with nothing said about it yet.
    fn awaits_words(&self) -> bool {
        self.echoed.len() == 1
            || (self.is_open && self.cut.parts.last().is_some_and(|last| last.words.is_empty()))
    }

    fn begin(&mut self, line: u32, whole: &str, id: &str, standing: Standing, words: &str) {
        let standing = if self.is_forwarded { Standing::Forwarded } else { standing };
        self.cut.parts.push(Part {
            line,
            line_text: shortened(whole),
            id: id.into(),
            standing,
            words: words.into(),
        });
        (self.is_open, self.echoed) = (true, Vec::new());
    }

    fn take_markers(&mut self, number: u32, whole: &str, line: &str, markers: &[Marker]) {
        let words = words_after(markers, line);
        // In "Q3 and Q4: B", the answer is as much the first one's.
        let is_shared =
            words.iter().rev().skip(1).any(|words| !words.contains(char::is_alphanumeric));
        let is_tangled = is_shared || markers.iter().any(|marker| marker.is_tangled);
        for (Marker { id, is_bare, .. }, words) in markers.iter().zip(words) {
            let standing = match (is_tangled, is_bare) {
                (true, _) => Standing::Tangled,
                (_, true) => Standing::Numbered,
                _ => Standing::Named,
            };
            match self.asked.beyond_echo(id, words) {
                Some(words) => self.begin(number, whole, id, standing, words),
                None => {
                    self.echoed.push(id.clone());
                    self.is_open = false;
                }
            }
        }
    }

    fn take_words(&mut self, number: u32, line: &'t str) {
        let last = self.cut.parts.last_mut().filter(|_| self.is_open);
        let is_awaited = last.as_ref().is_some_and(|last| last.words.is_empty());
        let is_ending =
            is_pleasantry(line) || (is_signature(line) && !is_awaited && self.echoed.is_empty());
        if let Some(last) = last.filter(|_| !is_ending) {
            last.words.extend([if is_awaited { "" } else { "\n" }, line]);
            return;
        }
        let starts_with_letter =
            pattern!(r"^[A-Za-z](?:(?:,| and| &) [A-Za-z])*(?:\W*$|\s+[-–—]\s)").is_match(line);
        let only = self.asked.only.filter(|_| starts_with_letter && self.cut.parts.is_empty());
        let named: Vec<_> =
            mentions(line).filter(|id| !self.asked.meanings(id).is_empty()).collect();
        match (&std::mem::take(&mut self.echoed)[..], only) {
            _ if !named.is_empty() => {
                named.iter().for_each(|id| self.begin(number, line, id, Standing::Tangled, line))
            }
            ([id], _) if !is_ending => self.begin(number, line, id, Standing::Below, line),
            (_, Some(id)) => self.begin(number, line, id, Standing::Below, line),
            _ => {
                self.cut.loose.extend((!self.is_forwarded).then_some(line));
                self.cut.ignored.push(shortened(line));
                self.is_open = false;
            }
        }
    }
}
