//! The lines that list a question's choices.

use std::ops::Range;

use super::bullet_width;
use crate::text::{narrow, pattern};

/// Most questions have it, so it is spared the patterns.
const USUAL_OTHER: &str = "Other (please specify)";

const RECOMMENDED: &str = concat!(
    "(?i:recommended|suggested|my recommendation|recomendad[oa]|recommandée?|empfohlen|consigliat[oa]|рекомендуется",
    "|推奨|おすすめ|推荐|推薦|권장|추천)",
);

/// What makes a line a choice: `A.`, `- a)`, `**A)**`, `- [x] b)` or `- [ ]`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ChoiceMark {
    /// In upper case, or 0 for a box alone.
    letter: u8,
    /// The offset of the character within a tick box, or 0 with no box.
    tick: u16,
    width: u16,
    pub form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    /// `**A) text**`: the mark took the opening of the bold.
    OpensBold,
    /// `| A | text |`.
    Row,
    /// `1. text`.
    Numbered,
}

impl ChoiceMark {
    pub fn of(content: &str) -> Option<Self> {
        // Most lines are settled by their first bytes, at a tenth of the pattern's cost.
        match content.as_bytes() {
            [letter, b'.' | b')', b' ', ..] if letter.is_ascii_alphabetic() => {
                return Self::new(*letter, 3, Form::Plain);
            }
            [] | [b'#' | b'_', ..] => return None,
            [b'|', ..] => {
                let cell =
                    pattern!(r"^\|\s*\**(?:Option )?([A-Z])[.)]?\**\s*\|").captures(content)?;
                return Self::new(cell[1].as_bytes()[0], cell[0].len(), Form::Row);
            }
            [b'*', b'*', first, second, ..] | [first, second, ..]
                if first.is_ascii_alphabetic()
                    && second.is_ascii_alphabetic()
                    && (*first, *second) != (b'O', b'p') =>
            {
                return None;
            }
            _ => {}
        }
        let bullet = bullet_width(content);
        let (tick, rest) = match content.as_bytes()[bullet..] {
            [b'[', b' ' | b'x' | b'X', b']', ..] if bullet > 0 => {
                (bullet + 1, content[bullet + 3..].trim_start())
            }
            _ => (0, &content[bullet..]),
        };
        let lettered = pattern!(
            r"^(?:\*\*)?(?:Option )?\(?[A-Za-zＡ-Ｚａ-ｚ](?:\*\*)?(?:[)）：．、](?:\*\*)?|[.:](?:\*\*|\s|$))"
        );
        let mark = lettered.find(rest).map(|found| found.as_str()).or((tick > 0).then_some(""))?;
        let letter = mark.chars().map(narrow).rfind(char::is_ascii_alphabetic).unwrap_or_default();
        let opens_bold = mark.starts_with("**") && !mark[2..].contains("**");
        let form = if opens_bold { Form::OpensBold } else { Form::Plain };
        let found = Self::new(letter as u8, content.len() - rest.len() + mark.len(), form)?;
        Some(Self { tick: tick as u16, ..found })
    }

    pub(super) fn new(letter: u8, width: usize, form: Form) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Some(Self { letter, tick: 0, width: width.try_into().ok()?, form })
    }

    pub fn letter(self) -> Option<char> {
        (self.letter > 0).then_some(self.letter.into())
    }

    pub fn tick(self) -> Option<usize> {
        (self.tick > 0).then_some(self.tick.into())
    }

    /// What follows it in the line's content.
    pub fn text(self, content: &str) -> &str {
        content.get(self.width.into()..).unwrap_or_default().trim_start()
    }

    /// The choice's text, given the line's without its comments.
    pub fn whole_text(self, text: &str) -> String {
        let cells = || text.split('|').map(str::trim).filter(|cell| !cell.is_empty());
        match self.form {
            Form::Plain | Form::Numbered => text.to_owned(),
            Form::OpensBold => format!("**{text}"),
            Form::Row => cells().collect::<Vec<_>>().join(" — "),
        }
    }
}

/// The text without a plain `(recommended)`, which is no part of the choice.
pub(crate) fn without_praise(text: &str) -> Option<String> {
    memchr::memchr2(b'(', 0xef, text.as_bytes()).filter(|_| text != USUAL_OTHER)?;
    let marker = pattern!(
        &r"\s*(?:\*\*TAG\*\*|\*TAG\*|_TAG_|TAG|\(\*\*WORD\*\*\))"
            .replace("TAG", "[(（]WORD[)）]")
            .replace("WORD", RECOMMENDED)
    );
    let found = marker.find(text)?;
    Some([&text[..found.start()], &text[found.end()..]].concat().trim().to_owned())
}

/// Where a text recommends something, with no denial and no condition.
pub(crate) fn praise_in(text: &str) -> Option<Range<usize>> {
    // Only for speed: in Latin letters, the words have one of these runs.
    let is_run = |three: &[u8]| {
        matches!(&[three[0] | 32, three[1] | 32, three[2] | 32], b"eco" | b"mpf" | b"igl" | b"ugg")
    };
    (!text.is_ascii() || text.as_bytes().windows(3).any(is_run)).then_some(())?;
    let found = pattern!(RECOMMENDED).find(text)?;
    let clause = text[..found.start()].rsplit(['(', '（', '.', '。', '—', '\n']).next()?;
    let is_denied = pattern!(
        r"(?i:\b(?:not|no|never|less|nicht|non|if|when|unless)\b|n't)|[非不비~\x22“「]$|場合|なら|경우|[으다라하]면|如果|向け|시 $"
    );
    let is_conditional = pattern!(
        r"^\W*(?i:for|if|when|where|unless|only|against|para|pour|si|für)\b|^\W*(?i:no)\s*(?:$|[^\w\s])|^(?:しない|しません|されない|하지)"
    );
    let is_for_this = pattern!(r"^ (?i:for (?:now|this|our|your))\b");
    let after = &text[found.end()..];
    (!is_denied.is_match(clause)
        && (!is_conditional.is_match(after) || is_for_this.is_match(after)))
    .then(|| found.range())
}

/// The word must be set off from the rest, unlike in "shows recommended products". A choice that
/// is only the word, as in "AI recommended (whatever fits)", leaves the pick to the agent.
pub(crate) fn is_praised(text: &str) -> bool {
    let leads = pattern!(
        r"(?:^|[^\w\s]|\s-)[\s_\u{fe0f}]*(?:(?i:ai|as|my|highly|strongly|default|기본)[ -]?)?$"
    );
    let ends = pattern!(
        r"^(?:案|안|됨|합니다|方案)?_*(?:\s*(?:$|[^\w\s])| (?i:for|as|by|to|given|because|since|here|default|option|approach)\b)"
    );
    praise_in(text)
        .filter(|_| {
            !pattern!(&format!(r"^\W*(?i:ai ?)?{RECOMMENDED}\W*(?:[(（][^()（）]*[)）])?$"))
                .is_match(text)
        })
        .is_some_and(|word| leads.is_match(&text[..word.start]) && ends.is_match(&text[word.end..]))
}

/// `Other: every hour`, where someone has typed their answer on the line itself.
pub(crate) fn is_filled_in(other: &str) -> bool {
    let words = other.split_once([':', '：']).map_or("", |(_, words)| words);
    let is_placeholder = words.trim_start().starts_with(['[', '<', '(', '（', '_']);
    words.contains(char::is_alphanumeric) && !is_placeholder && !asks_for_words(words)
}

fn asks_for_words(text: &str) -> bool {
    pattern!(r"(?i-u:please|specify|describe|explain)").is_match(text)
}

/// "Other (please specify)", but not "Other teams own it".
pub(crate) fn names_other(text: &str) -> bool {
    let other = pattern!(concat!(
        r"^[*_]*(?i:other|otr[oa]|outr[oa]|autre|altro|andere|sonstiges|другое",
        r"|その他|其他|其它|기타)",
        r"[*_]*\s*(?:$|[(（:：,.…—–/]|-+\s|(?i:(?:\w+ \()?please))",
    ));
    // "Other (non-EU) regions" is a choice like any other.
    let goes_on =
        || pattern!(r"^[^(]*\([^()]*\) +[A-Za-z]").is_match(text) && !asks_for_words(text);
    let may_start_so =
        text.bytes().next().is_some_and(|first| !first.is_ascii() || b"OoAaSs*_".contains(&first));
    text == USUAL_OTHER
        || (may_start_so && other.is_match(text) && !goes_on())
        || (memchr::memchr(b'[', text.as_bytes()).is_some()
            && text.replace('\\', "").contains("[Answer]"))
}
