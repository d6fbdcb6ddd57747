//! The marks that lines start with: labels, ids, bullets and answer slots.

use crate::text::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LabelName {
    Answer,
    Recommendation,
    Question,
    Context,
    Choices,
    ConsolidatedFrom,
    Decision,
    Implication,
    Status,
    Source,
    Section,
    Other,
}

const NAMES: [(&str, LabelName); 17] = [
    ("answer", LabelName::Answer),
    ("recommendation", LabelName::Recommendation),
    ("consolidated from", LabelName::ConsolidatedFrom),
    ("question", LabelName::Question),
    ("original question", LabelName::Question),
    ("context", LabelName::Context),
    ("choices", LabelName::Choices),
    ("options", LabelName::Choices),
    ("decision", LabelName::Decision),
    ("implication", LabelName::Implication),
    ("implications", LabelName::Implication),
    ("status", LabelName::Status),
    ("source", LabelName::Source),
    ("sources", LabelName::Source),
    ("section", LabelName::Section),
    ("recommended", LabelName::Recommendation),
    ("your answer", LabelName::Answer),
];

/// `**Answer:**`, `**Answer**:`, `- Answer:`, `**Answer (Q2):**` and the like.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Label {
    pub name: LabelName,
    width: u16,
    pub is_bold: bool,
    is_unclosed: bool,
}

impl Label {
    pub fn of(content: &str) -> Option<Self> {
        // The two commonest are spared the patterns.
        for (label, name) in
            [("**Answer:**", LabelName::Answer), ("**Recommendation:**", LabelName::Recommendation)]
        {
            if content.starts_with(label) {
                return Some(Self::bold(name, label.len()));
            }
        }
        let near = &content.as_bytes()[..content.len().min(64)];
        memchr::memchr2(b':', 0xef, near)?;
        let start = bullet_width(content);
        let label = pattern!(
            r"^[*_]{0,3}[A-Za-z][A-Za-z][A-Za-z \u{a0}-]{1,29}(?:\([^()]{1,24}\))?\s*(?:[*_]{1,3}\s*)?[:：]"
        );
        let advice = pattern!(concat!(
            r"^[*_]{0,3}(?:\\?\[)?(?:(?i-u:(?:(?:ai|my|our|agent)(?:'s)? )?(?:recommend(?:ation|ed)?|suggest(?:ion|ed))",
            r"(?: (?:answer|option|choice|default))?)|(?:AI ?)?(?:推奨|推荐|推薦|建议|建議|おすすめ|권장|추천)(?:案|안| ?답변|答案|选项)?",
            r"|[Rr]ecomenda(?:ción|ção|do|da)|[Ss]ugerencia|[Rr]ecommandation|[Ee]mpfehlung|[Рр]екомендация)",
            r"(?:\\?\])?\s*(?:[*_]{1,3}\s*)?[:：]",
        ));
        // Agents set a recommendation off with a quotation mark or a light bulb.
        let ornament = pattern!(r"^(?:> |[💡⭐✅👉→\u{fe0f}] ?)*").find(&content[start..])?.end();
        let advice = advice.shortest_match(&content[start + ornament..]);
        let start = start + advice.map_or(0, |_| ornament);
        let mut end = start + advice.or_else(|| label.shortest_match(&content[start..]))?;
        let named = content[start..end].trim_start_matches(['*', '_']);
        let opening = &content[start..end - named.len()];
        let mut unclosed = if named.contains(['*', '_']) { "" } else { opening };
        let after = content[end..].trim_start_matches(' ');
        let closing = after.strip_prefix(unclosed).filter(|rest| {
            after.len() == content.len() - end || rest.is_empty() || rest.starts_with(' ')
        });
        if let Some(rest) = closing.filter(|_| !unclosed.is_empty()) {
            (end, unclosed) = (content.len() - rest.len(), "");
        }
        let words = named.trim_end_matches([':', '：', '*', '_', ' ', '\t', '\u{a0}']);
        let words = words.split('(').next()?.trim_end().replace('\u{a0}', " ");
        let known = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&words));
        let unknown = if advice.is_some() { LabelName::Recommendation } else { LabelName::Other };
        let name = known.map_or(unknown, |&(_, name)| name);
        let (is_bold, is_unclosed) = (opening.len() > 1, !unclosed.is_empty());
        Some(Self { name, width: end.try_into().ok()?, is_bold, is_unclosed })
    }

    pub fn bold(name: LabelName, width: usize) -> Self {
        Self { name, width: width as u16, is_bold: true, is_unclosed: false }
    }

    /// Bytes from the start of the line's content to the end of the label.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// What stands in brackets after the name.
    pub fn qualifier(self, content: &str) -> Option<&str> {
        Some(content[..self.width()].split_once('(')?.1.split_once(')')?.0)
    }

    /// Emphasis that the label opens and the line's end closes, as in `**Answer: B**`.
    pub fn unclosed(self, content: &str) -> &str {
        let marks = || pattern!("[*_]+").find(&content[bullet_width(content)..]);
        self.is_unclosed.then(marks).flatten().map_or("", |marks| marks.as_str())
    }

    /// Ordinary sentences start with "Context:" too, so most names count only in bold.
    pub fn ends_a_field(&self) -> bool {
        use LabelName::{Answer, ConsolidatedFrom, Recommendation};
        self.is_bold || matches!(self.name, Answer | Recommendation | ConsolidatedFrom)
    }
}

/// The width of a leading `- `, or 0.
pub(crate) fn bullet_width(content: &str) -> usize {
    let after = content.strip_prefix(['-', '*', '+']);
    let after = after.filter(|after| after.starts_with([' ', '\t', '\u{a0}']));
    after.map_or(0, |after| content.len() - after.trim_start().len())
}

/// The width of a leading `- [ ] `, `1. ` or `- `.
pub(crate) fn item_width(content: &str) -> Option<usize> {
    pattern!(r"^(?:[-*+]|[0-9]+[.)])\s+(?:\[[ xX]\]\s+)?").find(content).map(|mark| mark.end())
}

/// Splits `Q1: Title`, `**R1.2a: Title**` or `D4 — Title` into its id and the rest.
pub(crate) fn item_id(title: &str) -> Option<(String, &str)> {
    let title = title.trim_start_matches('*');
    let id = pattern!(
        r"^(?i-u:(?:[a-z]?q|question ?)[0-9]+(?:\.[0-9]+)*[a-z]?|[cd][0-9]+(?:\.[0-9]+)*|r[0-9]+(?:\.[0-9]+)+[a-z]?)"
    );
    let (id, rest) = title.split_at(id.find(title)?.end());
    if rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    let (prefix, number) = id.split_at(id.find(|c: char| c.is_ascii_digit())?);
    let mut id = [if prefix.len() > 2 { "Q" } else { prefix }, number].concat();
    let length = id.len() - number.len();
    id.make_ascii_lowercase();
    id[..length].make_ascii_uppercase();
    Some((id, rest))
}
