//! The rules about how Markdown files are written.

use crate::ParsedFile;
use crate::formats::markdown::{
    ChoiceMark, Label, LabelName, Page, Shape, is_link_definition, item_id,
};
use crate::model::{Diagnostics, Kind};
use crate::text::pattern;

pub(super) fn lint(file: &ParsedFile, found: &mut Diagnostics) {
    let Ok((page, _)) = Page::read(file.text(), &mut Diagnostics::default()) else { return };
    if page.wrapped {
        found.warn("wrapped", 1, "remove the code fence around the whole file");
    }
    let kind = file.document.kind;
    for &line in &page.lines {
        let content = page.content(line);
        let advice = match (kind, line.shape) {
            (Kind::Aidlc, Shape::Text) => deletable_answer(content),
            (Kind::Clarifications | Kind::Decisions, Shape::Heading(level)) => {
                heading(&page.title(line), level)
            }
            (Kind::Clarifications | Kind::Decisions, Shape::Text) => field(content, kind)
                .or_else(|| choice(page.raw(line)).filter(|_| kind == Kind::Clarifications)),
            _ => None,
        };
        if let Some((code, message)) = advice {
            found.warn(code, line.number, message);
        }
    }
    for question in file.document.questions().filter(|_| kind == Kind::Clarifications) {
        if question.lacks_answer_line() {
            found.error(
                "missing_field",
                question.line,
                format!("end {} with an `**Answer:**` line", question.id),
            );
        }
    }
}

type Advice = Option<(&'static str, String)>;

fn deletable_answer(content: &str) -> Advice {
    let answer = &content[pattern!(r"^(?:[-*+]\s+)?\[(?i-u:answer)\]:\s*").find(content)?.end()..];
    let message = "Markdown tools take this answer for a link definition, and hide or delete it; \
        write `[Answer]: B — the choice's text`";
    is_link_definition(answer).then(|| ("deletable_answer", message.into()))
}

fn heading(title: &str, level: u8) -> Advice {
    let (id, _) = item_id(title).filter(|(id, _)| !id.starts_with('C'))?;
    let wanted = if id.starts_with('R') { 5 } else { 3 };
    let is_canonical = level == wanted && title.starts_with(&format!("{id}: "));
    (!is_canonical).then(|| {
        (
            "heading_form",
            format!("write this heading as `{} {id}: Title`", "#".repeat(wanted.into())),
        )
    })
}

fn field(content: &str, kind: Kind) -> Advice {
    if let Some((id, _)) =
        item_id(content).filter(|(id, _)| content.starts_with("**") && id.starts_with('R'))
    {
        return Some(("heading_form", format!("write this line as `##### {id}: Title`")));
    }
    let label =
        Label::of(content).filter(|label| label.ends_a_field() && label.qualifier.is_none())?;
    let canonical = match (label.name, kind) {
        (LabelName::Question | LabelName::Choices | LabelName::Context, Kind::Clarifications) => {
            return Some((
                "label_form",
                "remove this label; the text and the choices need none".into(),
            ));
        }
        (LabelName::Answer, Kind::Clarifications) => "**Answer:**",
        (LabelName::Recommendation, Kind::Clarifications) => "**Recommendation:**",
        (LabelName::Question, Kind::Decisions) => "- **Original question:**",
        (LabelName::Decision, Kind::Decisions) => "- **Decision:**",
        (LabelName::Implication, Kind::Decisions) => "- **Implication:**",
        (LabelName::Status, Kind::Decisions) => "- **Status:**",
        _ => return None,
    };
    (!content.starts_with(canonical))
        .then(|| ("label_form", format!("write this label as `{canonical}`")))
}

fn choice(line: &str) -> Advice {
    let letter = ChoiceMark::of(line.trim_start())?.letter.unwrap_or('A');
    if line.to_lowercase().contains("(recommended)") {
        return Some((
            "choice_form",
            "move “(recommended)” into the `**Recommendation:**` line".into(),
        ));
    }
    (!line.starts_with(&format!("{letter}. ")))
        .then(|| ("choice_form", format!("write this choice as `{letter}. text`")))
}
