//! The lines that list a question's choices.

use std::ops::Range;

use super::bullet_width;
use crate::model::Choice;
use crate::text::{narrow, pattern};

const RECOMMENDED: &str = concat!(
    "(?i:recommended|suggested|my recommendation|recomendad[oa]|recommandée?|empfohlen|consigliat[oa]|рекомендуется",
    "|推奨|おすすめ|推荐|推薦|권장|추천)",
);

/// What makes a line a choice: `A.`, `- a)`, `**A)**`, `- [x] b)` or `- [ ]`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ChoiceMark<'a> {
    /// In upper case.
    pub letter: Option<char>,
    /// The offset of the character within a tick box, and whether it is ticked.
    pub tick: Option<(usize, bool)>,
    pub text: &'a str,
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

impl<'a> ChoiceMark<'a> {
    pub fn of(content: &'a str) -> Option<Self> {
        // Most lines are settled by their first bytes, at a tenth of the pattern's cost.
        match content.as_bytes() {
            [letter @ (b'A'..=b'Z' | b'a'..=b'z'), b'.' | b')', b' ', ..] => {
                let (letter, text) =
                    (Some(char::from(letter.to_ascii_uppercase())), content[3..].trim_start());
                return Some(Self { letter, tick: None, text, form: Form::Plain });
            }
            [] | [b'#' | b'_', ..] => return None,
            [b'|', ..] => {
                let cell =
                    pattern!(r"^\|\s*\**(?:Option )?([A-Z])[.)]?\**\s*\|").captures(content)?;
                let text = &content[cell.get(0)?.end()..];
                return Some(Self {
                    letter: cell[1].chars().next(),
                    tick: None,
                    text,
                    form: Form::Row,
                });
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
        let mut rest = &content[bullet..];
        let mut tick = None;
        if let [b'[', mark @ (b' ' | b'x' | b'X'), b']', ..] = rest.as_bytes()
            && bullet > 0
        {
            tick = Some((bullet + 1, *mark != b' '));
            rest = rest[3..].trim_start();
        }
        let lettered = pattern!(
            r"^(?:\*\*)?(?:Option )?\(?[A-Za-zＡ-Ｚａ-ｚ](?:\*\*)?(?:[)）：．、](?:\*\*)?|[.:](?:\*\*|\s|$))"
        );
        let Some(found) = lettered.find(rest) else {
            return tick.map(|_| Self { letter: None, tick, text: rest, form: Form::Plain });
        };
        let mark = found.as_str();
        let opens_bold = mark.starts_with("**") && !mark[2..].contains("**");
        Some(Self {
            letter: mark
                .chars()
                .map(narrow)
                .rfind(char::is_ascii_alphabetic)
                .map(|c| c.to_ascii_uppercase()),
            tick,
            text: rest[found.end()..].trim_start(),
            form: if opens_bold { Form::OpensBold } else { Form::Plain },
        })
    }

    pub(super) fn in_run(sign: u8, mark: &str, text: &'a str) -> Self {
        let (letter, form) = match sign {
            b'1'..=b'9' => (sign - b'1' + b'A', Form::Numbered),
            _ if mark.matches("**").count() == 1 => (sign, Form::OpensBold),
            _ => (sign, Form::Plain),
        };
        Self { letter: Some(letter.into()), tick: None, text, form }
    }

    /// The choice's text, given the line's without its comments.
    pub fn whole_text(&self, text: &str) -> String {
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
    memchr::memchr2(b'(', 0xef, text.as_bytes())?;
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
fn is_praised(text: &str) -> bool {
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

/// Makes a choice of a letter and its whole text, and tells whether that recommends it.
pub(crate) fn finish(letter: char, text: String, follows_on: bool) -> (Choice, bool) {
    let is_usual_other = text == "Other (please specify)";
    let plain = (!is_usual_other).then(|| without_praise(&text)).flatten();
    let is_praised = plain.is_some() || (!is_usual_other && is_praised(&text));
    let text = plain.unwrap_or(text);
    let is_other = is_usual_other || (letter == 'X' && !follows_on) || names_other(&text);
    (Choice::lettered(letter, text, is_other), is_praised)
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
        r"[*_]*\s*(?:$|[(（:：,.…—–/]|-+\s|(?i:please))",
    ));
    // "Other (non-EU) regions" is a choice like any other.
    let goes_on =
        || pattern!(r"^[^(]*\([^()]*\) +[A-Za-z]").is_match(text) && !asks_for_words(text);
    let may_start_so =
        text.bytes().next().is_some_and(|first| !first.is_ascii() || b"OoAaSs*_".contains(&first));
    (may_start_so && other.is_match(text) && !goes_on())
        || (memchr::memchr(b'[', text.as_bytes()).is_some()
            && text.replace('\\', "").contains("[Answer]"))
}
