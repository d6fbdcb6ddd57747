//! Cuts a typed reply into the words that follow each id.

use crate::text::{line_ranges, narrow, pattern};

/// A reply with more is no typed reply, and a longer line is a paste.
const PARTS_IN_A_LINE: usize = 200;
const QUOTED_BYTES: usize = 300;

pub(super) struct Part {
    pub line: u32,
    pub line_text: String,
    pub id: String,
    /// It is a number alone.
    pub is_bare: bool,
    /// It stands in the middle of a sentence, or beside another id.
    pub is_tangled: bool,
    pub words: String,
}

/// Where an id stands in a line.
struct Marker {
    start: usize,
    end: usize,
    id: String,
    is_bare: bool,
    is_tangled: bool,
}

fn quoted(line: &str) -> String {
    line[..line.floor_char_boundary(QUOTED_BYTES)].into()
}

fn own_lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let blank_if_quoted =
        |line| if pattern!(r"^\s*(?:[>|│＞]|&gt;)").is_match(line) { "" } else { line };
    (1..).zip(line_ranges(text).map(move |range| blank_if_quoted(&text[range])))
}

pub(super) fn is_pleasantry(words: &str) -> bool {
    pattern!(r"(?i)^\W*(?:(?:many )?thanks?(?: you)?|thx|cheers|best|(?:kind |best )?regards|hope (?:this|that) helps|please|pls)\W*$").is_match(words)
}

pub(super) fn without_separator(words: &str) -> &str {
    &words[pattern!(r"^[\s*]*(?:[:：).=→—–]+|->?(?:\s+|$)|->)*[\s*]*")
        .find(words)
        .map_or(0, |found| found.end())..]
}

/// The parts, and the lines that belong to none.
pub(super) fn parts(text: &str) -> (Vec<Part>, Vec<String>) {
    let (mut parts, mut ignored, mut is_open) = (Vec::<Part>::new(), Vec::new(), false);
    for (number, whole) in own_lines(text) {
        let line = with_narrow_start(whole.trim());
        let markers = markers(&line);
        if markers.is_empty() {
            let goes_on = |last: &&mut Part| {
                let is_dangling =
                    last.words.is_empty() || last.words.ends_with([',', ':', '-', '—']);
                is_open
                    && !line.is_empty()
                    && !is_pleasantry(&line)
                    && (is_dangling
                        || whole.starts_with([' ', '\t'])
                        || line.starts_with(char::is_lowercase))
            };
            is_open = parts
                .last_mut()
                .filter(goes_on)
                .map(|last| {
                    last.words.extend([if last.words.is_empty() { "" } else { "\n" }, &line]);
                })
                .is_some();
            ignored.extend((!is_open && !line.is_empty()).then(|| quoted(&line)));
            continue;
        }
        let ends = markers.iter().skip(1).map(|next| next.start).chain([line.len()]);
        let words: Vec<&str> = markers
            .iter()
            .zip(ends)
            .map(|(marker, end)| {
                let words = without_separator(&line[marker.end..end]);
                let joint = pattern!(r"(?i)(?:[\s,;./|*]|\band\b)*$")
                    .find(words)
                    .filter(|_| end < line.len());
                &words[..joint.map_or(words.len(), |joint| joint.start())]
            })
            .collect();
        // In "Q3 and Q4: B", the answer is as much the first one's.
        let is_shared =
            words.iter().rev().skip(1).any(|words| !words.contains(char::is_alphanumeric));
        let is_tangled = is_shared
            || markers.len() >= PARTS_IN_A_LINE
            || markers.iter().any(|marker| marker.is_tangled);
        for (Marker { id, is_bare, .. }, words) in markers.iter().zip(words) {
            parts.push(Part {
                line: number,
                line_text: quoted(&line),
                id: id.clone(),
                is_bare: *is_bare,
                is_tangled,
                words: words.into(),
            });
        }
        is_open = true;
    }
    (parts, ignored)
}

/// Where one question was asked, a line that starts with a letter alone needs no id.
pub(super) fn lone_answers(text: &str, id: &str) -> Vec<Part> {
    let is_answer =
        |(_, line): &(u32, &str)| pattern!(r"^\s*[A-Za-z](?:[.)!]?\s*$|\s+[-–—]\s)").is_match(line);
    let part = |(line, words): (u32, &str)| Part {
        line,
        line_text: quoted(words.trim()),
        id: id.into(),
        is_bare: false,
        is_tangled: false,
        words: words.trim().into(),
    };
    own_lines(text).filter(is_answer).map(part).collect()
}

/// An id as a Japanese or Chinese keyboard types it. The note stays as it is.
fn with_narrow_start(line: &str) -> String {
    let end = line.find(|c: char| !narrow(c).is_ascii() && c != '：').unwrap_or(line.len());
    line[..end].chars().map(narrow).chain(line[end..].chars()).collect()
}

fn markers(line: &str) -> Vec<Marker> {
    let id = pattern!(
        r"(?i)(?:(?-u:\b)(?:question ?|([a-z]?q|r) ?)|#|(?-u:\b))([0-9]+(?:\.[0-9]+)*(?:#[0-9]+)?)"
    );
    let mut markers: Vec<Marker> = Vec::new();
    for found in id.captures_iter(line) {
        let Some(whole) = found.get(0).filter(|_| markers.len() < PARTS_IN_A_LINE) else { break };
        let (prefix, mut end) = (found.get(1).map_or("", |prefix| prefix.as_str()), whole.end());
        // The letter of `R3.1a` is part of the id. That of `3b` is the answer.
        let is_lettered =
            prefix.eq_ignore_ascii_case("r") && pattern!(r"^[a-z](?-u:\b)").is_match(&line[end..]);
        end += usize::from(is_lettered);
        let is_bare = whole.as_str().starts_with(|c: char| c.is_ascii_digit());
        let since = markers.last().map_or(0, |last| last.end);
        let (before, after) = (
            &line[line.ceil_char_boundary(since.max(whole.start().saturating_sub(60)))
                ..whole.start()],
            &line[end..],
        );
        let is_first = markers.is_empty()
            && whole.start() < 60
            && pattern!(r"(?i)^[\s*_•·-]*(?:(?:for|on|re|and|also):? +)?$").is_match(before);
        let has_letter = pattern!(r"^[\s*]*[:：).=—–-]*[\s*(]*[A-Za-z][)*]*(?:$|[,;!/+&?]|\.(?:\s|$)|\s+(?:[-–—(+&0-9]|and\b|or\b|[QqRr#][0-9]))").is_match(after);
        let has_colon = pattern!(r"^\**(?:\s*[:：]|\)|\.\s|\s+[-–—]\s)").is_match(after)
            && !pattern!(r"^:[0-9]").is_match(after);
        let follows_break =
            pattern!(r"(?i)(?:[,;.!|/&+:]|\s[-–—]|(?-u:\b)and)[\s*]*$|^-$").is_match(before);
        let follows_letter = !markers.is_empty()
            && pattern!(r"^\W*[A-Za-z](?:\s*[,+&]\s*[A-Za-z])*\W+(?:and\s+)?$").is_match(before);
        let follows_greeting = markers.is_empty() && pattern!(r"[,!.:—–-]\s+$").is_match(before);
        let is_tangled = match (is_bare, is_first) {
            // "Q3 is a hard one" is about the question, and no answer to it.
            (false, true) => pattern!(r"^[-–,/][0-9]|^\w\w|^'|^\s+\p{L}{2}").is_match(after),
            (true, true) if has_letter || has_colon || pattern!(r"^[A-Za-z]\s").is_match(after) => {
                false
            }
            (true, false) if has_letter && (follows_letter || follows_greeting) => false,
            (false, false) if (has_letter || has_colon) && (follows_break || follows_letter) => {
                false
            }
            // "Ship in Q4" is only a note.
            (false, false) if has_letter || (has_colon && markers.is_empty()) => true,
            _ => continue,
        };
        let number = &line[found.get(2).map_or(end, |number| number.start())..end];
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
