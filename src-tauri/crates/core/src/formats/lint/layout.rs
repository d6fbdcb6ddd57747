//! The rules about what stands where in `clarifications.md`.

use std::collections::HashMap;

use crate::formats::ParsedFile;
use crate::model::{Diagnostics, Question, is_refinement};
use crate::syntax::markdown::{LabelName, Line, Page, Shape};

pub(super) fn clarifications(
    file @ ParsedFile { document, .. }: &ParsedFile,
    found: &mut Diagnostics,
) {
    let Ok((page, _)) = Page::read(file.text(), &mut Diagnostics::default()) else { return };
    let questions: HashMap<u32, &Question> = document.questions().map(|q| (q.line, q)).collect();
    if document.title.is_empty() && !questions.is_empty() {
        found.warn("layout", 1, "start the text with a title, such as `# Research Clarifications`");
    }
    for first in document
        .sections
        .iter()
        .filter(|section| section.title.is_empty())
        .filter_map(|section| section.questions.first())
    {
        found.warn("layout", first.line, format!("put {} under a `## Section` heading", first.id));
    }
    let (mut owner, mut container, mut notes) = (None::<&Question>, None, None);
    let parts: Vec<&[Line]> = page
        .lines
        .chunk_by(|_, next| !next.is_heading() && !questions.contains_key(&next.number))
        .collect();
    for (at, part) in parts.iter().enumerate() {
        let (line, title) = (part[0], page.title(part[0]).to_lowercase());
        let mut advise = |advice: String| found.warn("layout", line.number, advice);
        if let Some(question) = questions.get(&line.number) {
            if !is_refinement(&question.id) {
                (owner, container) = (Some(*question), None);
            } else if !owner.is_some_and(|owner| owner.family().any(|own| own.line == line.number))
            {
                advise(format!("move {} below the question that it refines", question.id));
            } else if container.replace(line.number).is_none() {
                advise(format!("put `#### Refinements` above {}", question.id));
            }
            order(&page, part, found);
        } else if line.is_heading() && title == "refinements" {
            container = Some(line.number);
            let next = parts.get(at + 1).and_then(|next| questions.get(&next[0].number));
            if !next.is_some_and(|next| is_refinement(&next.id)) {
                advise("remove this heading: no refinement follows it".into());
            } else if line.shape != Shape::Heading(4) {
                advise("write this heading as `#### Refinements`".into());
            }
        } else if line.shape == Shape::Heading(2) {
            if let Some(line) = notes.take() {
                found.warn("layout", line, "move “Needs Clarification” to the end of the file");
            }
            notes = title.contains("needs clarification").then_some(line.number);
        }
    }
}

/// Choices, then the recommendation, then the answer and a blank line.
fn order(page: &Page, part: &[Line], found: &mut Diagnostics) {
    let labelled = |name| part.iter().position(|line| line.has_label(name));
    let (advice, answer) = (labelled(LabelName::Recommendation), labelled(LabelName::Answer));
    let choice = part.iter().position(|line| line.mark().is_some());
    let places: Vec<usize> = [choice, advice, answer].into_iter().flatten().collect();
    if !places.is_sorted() {
        found.warn(
            "layout",
            part[0].number,
            "put the choices first, then the recommendation, then the answer",
        );
    }
    let is_last =
        page.lines.last().zip(part.last()).is_some_and(|(last, own)| last.number == own.number);
    if let Some(at) =
        answer.filter(|&at| !is_last && part[at..].iter().all(|line| line.shape != Shape::Blank))
    {
        found.warn("layout", part[at].number, "leave a blank line after the answer");
    }
}
