//! One HTML file that a colleague answers in. Its script and its style are in `ui/handoff`.

use std::fmt::Write;

use super::Handing;
use crate::decisions::export::markup::{escaped, html};
use crate::journal::Handed;
use crate::limits::PAGE_BYTES;
use crate::model::{Question, Section};
use crate::text::count;
use crate::{Error, Result};

const SCRIPT: &str = include_str!("../../../../../ui/handoff/page.js");
const STYLE: &str = include_str!("../../../../../ui/handoff/page.css");

pub(super) fn page(handing: &Handing) -> Result<String> {
    let document = handing.document;
    let intent = document.mission.as_ref().map_or("", |mission| &mission.intent);
    let mut questions = prose("text", &document.intro) + &prose("text", intent);
    let mut handed =
        handing.questions.iter().zip(&handing.handoff.questions).enumerate().peekable();
    for section in &handing.document.sections {
        let title = Some(&section.title).filter(|title| !title.is_empty());
        let title =
            title.map(|title| format!("<p class=\"topic\" dir=\"auto\">{}</p>\n", inline(title)));
        let mut lead = title.unwrap_or_default() + &prose("context", &section.intro);
        for own in section.all_questions() {
            if let Some((at, (question, as_sent))) =
                handed.next_if(|(_, (next, _))| next.key == own.key)
            {
                questions += &std::mem::take(&mut lead);
                questions += &card(at, question, as_sent, section);
            }
        }
    }
    let sender = handing.sender.as_deref().unwrap_or("A colleague");
    let usual = format!("Could you help me with {}?", count(handing.questions.len(), "question"));
    let note = Some(handing.note.trim()).filter(|note| !note.is_empty()).unwrap_or(&usual);
    let page = format!(
        include_str!("page.html"),
        style = STYLE,
        script = SCRIPT,
        code = handing.handoff.code,
        project = escaped(&handing.project),
        sender = escaped(sender),
        note = escaped(note),
        to = escaped(&handing.handoff.to),
        questions = questions,
    );
    if page.len() >= PAGE_BYTES {
        return Err(Error::Limit(
            "the page would be larger than the limit of 300 KB; hand off fewer questions".into(),
        ));
    }
    Ok(page)
}

fn prose(class: &str, markdown: &str) -> String {
    if markdown.is_empty() {
        String::new()
    } else {
        format!("<div class=\"{class}\">{}</div>\n", html(markdown, false))
    }
}

/// A single paragraph, without its tags.
fn inline(markdown: &str) -> String {
    let whole = html(markdown, false);
    let inner = whole.trim_end().strip_prefix("<p>").and_then(|inner| inner.strip_suffix("</p>"));
    inner.filter(|inner| !inner.contains("<p>")).map_or_else(|| escaped(markdown), Into::into)
}

fn card(at: usize, question: &Question, as_sent: &Handed, section: &Section) -> String {
    let id = escaped(&as_sent.question.id);
    let mut card = format!(
        "<section data-id=\"{id}\" aria-labelledby=\"title-{at}\">\n<h2 id=\"title-{at}\" dir=\"auto\"><bdi class=\"id\">{id}</bdi> {}{}</h2>\n",
        inline(&question.title),
        if question.must_answer && !question.optional {
            " <bdi class=\"badge\">Must be answered</bdi>"
        } else {
            ""
        }
    );
    let parent = section
        .all_questions()
        .find(|parent| parent.refinements.iter().any(|child| child.key == question.key));
    let follows = |parent: &Question| {
        let answer =
            parent.reply().map(|reply| format!("\n\nThe answer was: {}", reply.in_words()));
        format!("This follows up on: {}{}", parent.text, answer.unwrap_or_default())
    };
    card += &prose("context", &parent.map(follows).unwrap_or_default());
    card += &prose("context", &question.context);
    card += &prose("text", if question.text == question.title { "" } else { &question.text });
    let choices: Vec<_> = question.choices.iter().filter(|choice| !choice.is_other).collect();
    if !choices.is_empty() {
        let (kind, how) =
            if question.multiple { ("checkbox", "Pick any") } else { ("radio", "Pick one") };
        let _ = writeln!(
            card,
            "<fieldset dir=\"auto\"><legend><bdi>{how}<span class=\"unseen\"> for {id}</span></bdi></legend>"
        );
        for choice in &choices {
            let is_recommended = question
                .recommendation
                .as_ref()
                .is_some_and(|it| it.choice.as_ref() == Some(&choice.id));
            let description = Some(&choice.description).filter(|text| !text.is_empty());
            let _ = writeln!(
                card,
                "<label class=\"choice\"><input type=\"{kind}\" name=\"choice-{at}\" value=\"{letter}\"><span dir=\"auto\"><bdi class=\"letter\">{letter}</bdi> {}{}{}</span></label>",
                inline(&choice.text),
                if is_recommended { " <span class=\"badge\">Recommended</span>" } else { "" },
                description
                    .map(|text| format!("<small>{}</small>", inline(text)))
                    .unwrap_or_default(),
                letter = escaped(&choice.letter),
            );
        }
        card += "</fieldset>\n";
    }
    card += &prose("text", &question.remarks);
    let reason =
        question.recommendation.as_ref().filter(|recommendation| !recommendation.text.is_empty());
    card += &prose(
        "context",
        &reason
            .and(question.recommendation_in_words())
            .map(|words| format!("**Recommended:** {words}"))
            .unwrap_or_default(),
    );
    let prompt =
        if choices.is_empty() { "Your answer" } else { "A note, or an answer in your own words" };
    card + &format!(
        "<label class=\"field\">{prompt}<textarea rows=\"2\" dir=\"auto\"></textarea></label>\n\
         <div class=\"row\"><label class=\"choice\"><input type=\"checkbox\" class=\"pass\"><span>Not mine to answer</span></label>\
         <button type=\"button\" class=\"clear\"><span>Clear</span><span class=\"unseen\"> {id}</span></button></div>\n</section>\n"
    )
}
