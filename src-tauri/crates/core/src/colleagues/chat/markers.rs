//! Where the ids stand in one line of a typed reply.

use crate::text::{narrow, pattern};

/// A line with more is a paste of something else.
const MARKERS: usize = 200;
/// How far before an id it matters what stands there.
const LOOK_BACK: usize = 60;

pub(super) struct Marker {
    pub start: usize,
    end: usize,
    pub id: String,
    /// It is a number alone.
    pub is_bare: bool,
    pub is_tangled: bool,
}

/// With an id as a Japanese or Chinese keyboard types it made narrow. The note stays as it is.
pub(super) fn normalized(line: &str) -> String {
    let line = if line.starts_with('|') { line.trim_matches(['|', ' ']) } else { line };
    let end = line.find(|c: char| !narrow(c).is_ascii() && c != '：').unwrap_or(line.len());
    line[..end].chars().map(narrow).chain(line[end..].chars()).collect()
}

pub(super) fn without_separator(words: &str) -> &str {
    let separator =
        pattern!(r"^(?:\s*\([^()]{2,40}\)\s*:|[`\s*]*(?:[:：).,|=→—–]+|->?(?:\s+|$)|->)*)[\s*]*");
    &words[separator.find(words).map_or(0, |found| found.end())..]
}

/// For each marker, the words up to the next.
pub(super) fn words_after<'t>(markers: &[Marker], line: &'t str) -> Vec<&'t str> {
    let ends = markers.iter().skip(1).map(|next| next.start).chain([line.len()]);
    let words = |(marker, end): (&Marker, usize)| {
        let words = without_separator(&line[marker.end..end]);
        let joint = pattern!(r"(?i)(?:[\s,;./|*]|(?-u:\b)(?:and|for)(?-u:\b))*$")
            .find(words)
            .filter(|_| end < line.len());
        &words[..joint.map_or(words.len(), |joint| joint.start())]
    };
    markers.iter().zip(ends).map(words).collect()
}

pub(super) fn markers(line: &str) -> Vec<Marker> {
    let id = pattern!(
        r"(?i)(?:(?-u:\b)(?:question ?|([a-z]?q|r) ?)|#|(?-u:\b))([0-9]+(?:\.[0-9]+)*(?:#[0-9]+)?)"
    );
    let mut markers: Vec<Marker> = Vec::new();
    for found in id.captures_iter(line) {
        let Some(whole) = found.get(0).filter(|_| markers.len() < MARKERS) else { break };
        let (prefix, mut end) = (found.get(1).map_or("", |prefix| prefix.as_str()), whole.end());
        // The letter of `R3.1a` is part of the id. That of `3b` is the answer.
        end += usize::from(
            prefix.eq_ignore_ascii_case("r") && pattern!(r"^[a-z](?-u:\b)").is_match(&line[end..]),
        );
        let is_bare = whole.as_str().starts_with(|c: char| c.is_ascii_digit());
        let since = markers.last().map_or(0, |last| last.end);
        let near = line.ceil_char_boundary(since.max(whole.start().saturating_sub(LOOK_BACK)));
        let around = Around {
            before: &line[near..whole.start()],
            after: &line[end..],
            is_first: markers.is_empty() && near == 0,
        };
        let Some(is_tangled) = (if is_bare { around.of_number() } else { around.of_id() }) else {
            continue;
        };
        let number = &line[found.get(2).map_or(end, |number| number.start())..end];
        let is_tangled = is_tangled || markers.len() + 1 == MARKERS;
        markers.push(Marker {
            start: whole.start(),
            end,
            id: format!("{prefix}{number}"),
            is_bare,
            is_tangled,
        });
    }
    markers
}

/// What stands on either side of an id. Its verdicts are null for no marker, and true for a tangled one.
struct Around<'t> {
    before: &'t str,
    after: &'t str,
    is_first: bool,
}

impl Around<'_> {
    fn opens_line(&self) -> bool {
        self.is_first
            && pattern!(r"(?i)^[\s*_`•·-]*(?:@\S+ +)?(?:(?:for|on|re|and|also):? +)?$")
                .is_match(self.before)
    }

    fn has_letter(&self) -> bool {
        let letter = pattern!(
            r"^[\s*]*[:：).,=—–-]*[\s*(]*[A-Za-z][)*]*(?:$|[,;!/+&?]|\.(?:\s|$)|\s+(?:[-–—(+&0-9]|and\b|or\b|[QqRr#][0-9]))"
        );
        letter.is_match(self.after)
    }

    fn has_colon(&self) -> bool {
        pattern!(r"^\**(?:\s*[:：](?:[^0-9]|$)|\)|\.\s|\s+[-–—]\s)").is_match(self.after)
    }

    fn follows_letter(&self) -> bool {
        !self.is_first
            && pattern!(r"(?i)^\W*[a-z](?:\s*[,+&]\s*[a-z])*\W+(?:(?:and|for)\s+)?$")
                .is_match(self.before)
    }

    fn of_number(&self) -> Option<bool> {
        let follows_greeting = self.is_first
            && pattern!(r"(?i)^(?:hi|hey|hello|ok|okay|sure|thanks)\b[^0-9]*[,!.:—–-]\s+$")
                .is_match(self.before);
        let starts_answer = self.has_colon() || pattern!(r"^[A-Za-z]\s").is_match(self.after);
        let is_marker = (self.opens_line() && starts_answer)
            || (self.has_letter()
                && (self.opens_line() || self.follows_letter() || follows_greeting));
        is_marker.then_some(false)
    }

    fn of_id(&self) -> Option<bool> {
        // "Q3 is a hard one" and "Q4 2025" are no answers.
        if self.opens_line() {
            return Some(
                pattern!(r"^[-–,/][0-9]|^\w\w|^'|^\s+(?:\p{L}{2}|[0-9])").is_match(self.after),
            );
        }
        let follows_break =
            pattern!(r"(?i)(?:[,;.!|/&+:]|\s[-–—]|(?-u:\b)and)[\s*]*$|^-$").is_match(self.before);
        if (self.has_letter() || self.has_colon()) && (follows_break || self.follows_letter()) {
            return Some(false);
        }
        // "Ship in Q4" is only a note.
        (self.has_letter() || (self.has_colon() && self.is_first)).then_some(true)
    }
}
