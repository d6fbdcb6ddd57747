//! Tells an answer from what only stands in its place.

use crate::model::Choice;
use crate::syntax::markdown::names_other;
use crate::text::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Words {
    Answer,
    /// Nobody's answer. Writing one replaces it.
    Placeholder,
    /// Perhaps the person's, and not clearly an answer.
    Doubtful,
    /// Letters alone, one of which no choice has.
    NoSuchChoice,
}

const NOT_YET: &str = concat!(
    r"(?i:tb[dac]?|t\.b\.[dac]|to ?do|fixme|null|undefined|placeholder|unanswered|pending|none yet|left blank|&nbsp;|[aà] définir",
    r"|to be (?:determined|decided|confirmed|answered|provided|filled(?: in)?)",
    r"|(?:not(?: yet)? answered|no (?:answer|response))(?: yet| provided| given)?",
    r"|(?:awaiting|waiting for|pending|needs) (?:an? |the |your )?(?:(?:user|pm|human)(?:'s)? ?)?(?:answer|input|response|reply|decision)?",
    r"|(?:(?:please )?(?:enter|type|write|insert|put|add|fill in|provide) )?(?:your )?(?:answer|response|choice|letter)(?: goes)? here",
    r"|(?:please )?(?:fill (?:this |me )?in|specify|describe)(?: here)?|your (?:answer|response|choice)|accepted recommendation",
    r"|pendiente|pendente|por definir|sin respuesta|a definir|à compléter|en attente|ausstehend",
    r"|未回答|未定|未記入|回答待ち|待定|待回答|待填写|待填寫|待确认|미정|미답변|미응답|답변 ?대기(?: ?중)?",
    r"|ここに[^\n]{0,12}(?:記入|入力|回答)[^\n]{0,8}|请在此[^\n]{0,12}|여기에 [^\n]{0,12}(?:입력|작성|답변)[^\n]{0,8})",
);

/// Judges free text, which names none of these choices.
pub(crate) fn judge(text: &str, choices: &[Choice]) -> Words {
    let inner = text.trim_matches(|c: char| {
        c.is_whitespace() || "*_`~()（）[]<>{}\"“”.…:!?？⏳❓⚠\u{fe0f}\u{200b}←-—–/|".contains(c)
    });
    let plain = text.trim_matches(['*', '_', '`']);
    let is_bracketed =
        pattern!(r"^(?:\[[^\[\]]*\]|<[^<>:]*>|\{\{[^{}]*\}\}|\{\w+\}|[(（][^()（）]*[)）])$")
            .is_match(plain);
    let is_aside = is_bracketed
        || (text.starts_with(['*', '_', '`']) && text.ends_with(['*', '_', '`']))
        || (plain.starts_with(['(', '（']) && plain.ends_with([')', '）']));
    let instructs = || {
        pattern!(r"^(?i-u:please|enter|type|write|insert|fill|select|choose|pick|leave|describe|specify|awaiting|waiting|to be|your|blank|empty|optional|open|answer)\b").is_match(inner)
    };
    let is_menu = || {
        let letters = pattern!(r"^[A-Z](?:\s*(?:[/|]|,? or|,)\s*[A-Z])+$").is_match(inner);
        letters && (is_bracketed || (!inner.contains(',') && inner.matches(['/', '|']).count() > 1))
    };
    let is_other = || {
        names_other(text)
            && !inner.contains([':', '：', ',', '—', '-'])
            && (!inner.contains(['(', '（'])
                || pattern!(r"(?i-u:please|specify|describe)").is_match(text))
    };
    let is_no_choice = || {
        let is_unknown = |letter: &str| choices.iter().all(|choice| choice.letter != letter);
        let letters = pattern!(r"^(?:(?i-u:option) )?([A-Z](?:, ?[A-Z])*)$").captures(inner);
        let is_alone = matches!(inner.as_bytes(), [letter] if letter.is_ascii_alphabetic());
        !choices.is_empty()
            && (is_alone
                || letters.is_some_and(|found| found[1].split(',').map(str::trim).any(is_unknown)))
    };
    let puts_off = pattern!(concat!(
        r"^[*_(\[]*(?:TB[DAC]|TODO|(?i-u:pending))[*_)\]]*\s*(?:[(:,;—–]|-+\s)|^[（(]?(?:未回答|미답변)|___|^\[ \] [^\n]*\[ \] |^(?i-u:enter|type) [A-Z](?:[,/]| or )",
        r"|^\W*(?i-u:(?:pending|awaiting|waiting for|to be \w+(?: in)? by) (?:the )?(?:user|pm|human|product owner))\b",
    ));
    // What a cut leaves of a placeholder.
    let is_unclosed = || {
        pattern!(r"^(?:[*_]*[\[(][^\])\n]*|\*+[^*\s][^*\n]*|_[^_\n]+)$").is_match(text)
            && text.len() < 24
    };
    if inner.is_empty()
        || pattern!(&format!("^{NOT_YET}$")).is_match(inner)
        || is_menu()
        || (is_aside && instructs())
        || is_other()
    {
        Words::Placeholder
    } else if is_no_choice() {
        Words::NoSuchChoice
    } else if is_bracketed || is_unclosed() || puts_off.is_match(text) {
        Words::Doubtful
    } else {
        Words::Answer
    }
}
