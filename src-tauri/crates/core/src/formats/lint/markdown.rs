//! The rules about how Markdown files are written.

use crate::formats::ParsedFile;
use crate::formats::question::is_link_definition;
use crate::model::{Diagnostics, Kind, is_refinement};
use crate::syntax::markdown::{ChoiceMark, Label, LabelName, Line, Page, Shape, item_id};
use crate::text::pattern;

type Advice = Option<(&'static str, String)>;

fn each_line(file: &ParsedFile, found: &mut Diagnostics, advice: impl Fn(&Page, Line) -> Advice) {
    let Ok((page, _)) = Page::read(file.text(), &mut Diagnostics::default()) else { return };
    if page.wrapped {
        found.warn("wrapped", 1, "remove the code fence around the whole file");
    }
    for &line in page.lines.iter().filter(|line| line.is_heading() || line.is_text()) {
        let joined = || {
            line.is_joined
                .then(|| ("joined_line", "start a new line for each choice and label".into()))
        };
        if let Some((code, message)) =
            advice(&page, line).or_else(|| joined().filter(|_| !line.is_slot()))
        {
            found.warn(code, line.number, message);
        }
    }
}

pub(crate) fn any(file: &ParsedFile, found: &mut Diagnostics) {
    each_line(file, found, |_, _| None);
}

pub(crate) fn aidlc(file: &ParsedFile, found: &mut Diagnostics) {
    each_line(file, found, |page, line| deletable_answer(page.content(line)));
}

pub(crate) fn decisions(file: &ParsedFile, found: &mut Diagnostics) {
    each_line(file, found, |page, line| form(page, line, Kind::Decisions));
}

pub(crate) fn clarifications(file: &ParsedFile, found: &mut Diagnostics) {
    each_line(file, found, |page, line| {
        form(page, line, Kind::Clarifications).or_else(|| choice(page.raw(line)))
    });
    super::layout::clarifications(file, found);
    for question in file.document.questions().filter(|question| question.lacks_answer_line()) {
        let message = format!("end {} with an `**Answer:**` line", question.id);
        found.error("missing_field", question.line, message);
    }
}

fn form(page: &Page, line: Line, kind: Kind) -> Advice {
    match line.shape {
        Shape::Heading(level) => heading(&page.title(line), level),
        _ => field(page.content(line), kind),
    }
}

fn deletable_answer(content: &str) -> Advice {
    let answer = &content[pattern!(r"^(?:[-*+]\s+)?\[(?i-u:answer)\]:\s*").find(content)?.end()..];
    let message = "Markdown tools take this answer for a link definition, and hide or delete it; \
        write `[Answer]: B — the choice's text`";
    is_link_definition(answer).then(|| ("deletable_answer", message.into()))
}

fn heading(title: &str, level: u8) -> Advice {
    let (id, _) = item_id(title).filter(|(id, _)| !id.starts_with('C'))?;
    let wanted = if is_refinement(&id) { 5 } else { 3 };
    if title.to_uppercase().contains("MUST ANSWER") && !title.ends_with(" [MUST ANSWER]") {
        return Some(("heading_form", "end this heading with ` [MUST ANSWER]`".into()));
    }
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
        item_id(content).filter(|(id, _)| content.starts_with("**") && is_refinement(id))
    {
        return Some(("heading_form", format!("write this line as `##### {id}: Title`")));
    }
    let label = Label::of(content)
        .filter(|label| label.ends_a_field() && label.qualifier(content).is_none())?;
    let canonical = match (label.name, kind) {
        (LabelName::Question | LabelName::Choices | LabelName::Context, Kind::Clarifications) => {
            return Some((
                "label_form",
                "remove this label; the text and the choices need none".into(),
            ));
        }
        (LabelName::ConsolidatedFrom, Kind::Clarifications) if !content.ends_with('_') => {
            return Some(("label_form", "write this line as `_Consolidated from: …_`".into()));
        }
        (LabelName::ConsolidatedFrom, Kind::Clarifications) => "_Consolidated from: ",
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
    let letter = ChoiceMark::of(line.trim_start())?.letter().unwrap_or('A');
    if line.to_lowercase().contains("(recommended)") {
        return Some((
            "choice_form",
            "move “(recommended)” into the `**Recommendation:**` line".into(),
        ));
    }
    (!line.starts_with(&format!("{letter}. ")))
        .then(|| ("choice_form", format!("write this choice as `{letter}. text`")))
}
