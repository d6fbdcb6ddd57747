use std::path::Path;

use clarify_core::journal::{Dispute, Loss};
use clarify_core::{Decision, EarlierAnswer, Flag, Notice, Question, Result};
use clarify_workspace::Workspace;

use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, word};

pub fn show(workspace: &Workspace, file: &Path) -> Result<Output> {
    let (project, path) = workspace.project_of(file)?;
    let document = project.document(&path)?;
    let mut output = Output::of(&document);
    let title =
        if document.title.is_empty() { file.display().to_string() } else { document.title.clone() };
    let progress = document.progress();
    let total = match document.decisions.len() {
        0 => format!("  {} of {} answered", progress.answered, progress.total),
        decisions => format!("  {}", clarify_core::count(decisions, "decision")),
    };
    output.parts(0, &[(BOLD, &title), (DIM, &total)]);
    if document.flags.scope_recommendation == Flag::On {
        output.labelled(BAD, "The scope is too broad", &[&document.scope_advice]);
    }
    if document.flags.contradictory_inputs == Flag::On {
        output.parts(0, &[(BAD, "Some answers contradict each other.")]);
    }
    let message =
        |notice: &Option<Notice>| Vec::from_iter(notice.clone().map(|notice| notice.message));
    output.labelled(BAD, "The agent's error", &message(&document.error));
    output.labelled(WARN, "The agent's warning", &message(&document.warning));

    for section in document.sections.iter().filter(|section| !section.questions.is_empty()) {
        if !section.title.is_empty() {
            output.line("");
            output.parts(0, &[(BOLD.underline(), &section.title)]);
        }
        section.questions.iter().for_each(|top| question(&mut output, top, 0));
    }
    let files = document.questions().any(|q| q.needs_attention).then(|| project.view().files);
    let own =
        files.iter().flat_map(|files| files.all_files()).filter(|own| Path::new(&own.path) == path);
    for Dispute { question, sides } in own.flat_map(|own| &own.recovery.disputes) {
        let side = |side: &Loss| {
            let words = side.mine.clone().unwrap_or_default().in_words();
            format!("{}: {words}", side.by.as_deref().unwrap_or("Written in the file"))
        };
        output.line("");
        output.labelled(
            BAD,
            &format!("{} is disputed", question.id),
            &Vec::from_iter(sides.iter().map(side)),
        );
    }
    document.decisions.iter().for_each(|each| decision(&mut output, each));
    for removed in &document.removed_decisions {
        let lead = format!(
            "A rewrite removed {} {}, which was settled as: ",
            removed.topic.id, removed.topic.title
        );
        output.line("");
        output.parts(
            0,
            &[(WARN, &lead), (PLAIN, removed.settlement.decision.as_deref().unwrap_or_default())],
        );
    }
    for note in &document.notes {
        output.line("");
        output.parts(0, &[(WARN, "Note "), (BOLD, &note.title)]);
        output.parts(2, &[(PLAIN, &note.body)]);
    }
    if !document.diagnostics.is_empty() {
        output.line("");
    }
    output.diagnostics(file, &document.diagnostics);
    Ok(output)
}

fn question(output: &mut Output, asked: &Question, indent: usize) {
    output.line("");
    let tag = match asked {
        Question { optional: true, .. } => "  optional",
        Question { must_answer: true, .. } => "  must answer",
        _ => "",
    };
    output.parts(indent, &[(BOLD, &asked.id), (PLAIN, " "), (BOLD, &asked.title), (WARN, tag)]);
    let inner = indent + 2;
    if asked.text != asked.title {
        output.parts(inner, &[(PLAIN, &asked.text)]);
    }
    for choice in &asked.choices {
        let is_picked =
            asked.answer.as_ref().is_some_and(|answer| answer.choices.contains(&choice.id));
        let (style, mark) = if is_picked { (GOOD, "●") } else { (PLAIN, "○") };
        output.parts(inner, &[(style, &format!("{mark} {}. {}", choice.letter, choice.text))]);
        if !choice.description.is_empty() {
            output.parts(inner + 5, &[(DIM, &choice.description)]);
        }
    }
    if !asked.remarks.is_empty() {
        output.parts(inner, &[(PLAIN, &asked.remarks)]);
    }
    if let Some(words) = asked.recommendation_in_words() {
        output.parts(inner, &[(DIM, "Recommended: "), (DIM, &words)]);
    }
    match (&asked.answer, &asked.waiting_on) {
        (_, Some(who)) => {
            let who = if who.is_empty() { "someone" } else { who };
            output.parts(inner, &[(WARN, "Waiting on "), (WARN, who)]);
        }
        (Some(answer), _) if asked.non_answer.is_some() => {
            output.parts(inner, &[(WARN, "No answer, but: "), (PLAIN, &answer.text)]);
        }
        (Some(answer), _) if !asked.open || asked.unconfirmed => {
            let by = answer.by.iter().map(|name| format!(" by {name}")).collect::<String>();
            let doubt = match (asked.unconfirmed, asked.open) {
                (true, true) => ", given before the question was reworded, and not confirmed",
                (true, false) => ", not confirmed",
                _ => "",
            };
            let (words, source) =
                (answer_in_letters(asked), format!(" ({}{by}{doubt})", word(&answer.source)));
            output.parts(inner, &[(GOOD, "Answer: "), (PLAIN, &words), (DIM, &source)]);
        }
        _ => output.parts(inner, &[(WARN, "Open")]),
    }
    if let Some(EarlierAnswer { answer, time, file, id, .. }) = asked.earlier_answer.as_deref() {
        let when =
            format!("Answered on {} in {file}, {id}: ", time.split('T').next().unwrap_or_default());
        output.parts(inner, &[(DIM, &when), (PLAIN, &answer.in_words())]);
    }
    if let Some(possible) = &asked.possible_answer {
        output.parts(
            inner,
            &[
                (DIM, "May be the answer, if the person confirms it: "),
                (PLAIN, &possible.in_words()),
            ],
        );
    }
    if let Some(verdict) = &asked.verdict {
        let age = if verdict.current { "" } else { " (out of date)" };
        let words = format!("Verdict: {}{age}. {}", word(&verdict.verdict), verdict.reason);
        output.parts(inner, &[(DIM, words.trim_end())]);
    }
    asked.refinements.iter().for_each(|refinement| question(output, refinement, indent + 4));
}

/// `B — note`.
pub fn answer_in_letters(question: &Question) -> String {
    let answer = question.answer.clone().unwrap_or_default();
    let letters = answer
        .choices
        .iter()
        .filter_map(|id| question.choice(id))
        .map(|choice| choice.letter.to_string());
    clarify_core::AnswerContent { choices: letters.collect(), text: answer.text }.in_words()
}

fn decision(output: &mut Output, decision: &Decision) {
    let style = if decision.status.is_final() { GOOD } else { WARN };
    let (name, status) = (format!("{} {}", decision.id, decision.title), decision.status.name());
    output.line("");
    output.parts(0, &[(BOLD, &name), (PLAIN, "  "), (style, status)]);
    let answers = decision.answers.iter().map(|answer| ("Answer: ", &answer.text));
    let fields = [
        ("Question: ", &decision.original_question),
        ("Decision: ", &decision.decision),
        ("Implication: ", &decision.implication),
    ];
    for (label, text) in fields.into_iter().chain(answers).filter(|(_, text)| !text.is_empty()) {
        output.parts(2, &[(DIM, label), (PLAIN, text)]);
    }
    if let Some(words) = decision.dropped.as_ref().and_then(|mine| mine.decision.as_ref()) {
        output.parts(2, &[(WARN, "Before a rewrite, it was settled as: "), (PLAIN, words)]);
    }
    if let Some(reason) = decision.reopened.as_ref().filter(|reason| !reason.is_empty()) {
        output.parts(2, &[(WARN, "The person sent it back: "), (PLAIN, reason)]);
    }
    if decision.answer_changed {
        output.parts(2, &[(WARN, "The answer behind this decision has changed since.")]);
    }
}
