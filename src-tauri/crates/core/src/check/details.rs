//! What a send covers besides answers and decisions: a plan, and the words that an answer leans on.

use super::{FileView, ProjectFiles, Reviewed};
use crate::model::{Document, Mission, MissionState, Question};
use crate::plan::Approach;
use crate::text::{gist_of, pattern, seal_of};

/// Something that goes with a send and may be gone by the next, as a plan is once it is a mission.
pub(super) struct Detail {
    pub gist: String,
    /// The gist of what it may turn into with no new send.
    pub becomes: Option<String>,
    /// Null where a line for its question tells of it.
    pub line: Option<Reviewed>,
    /// For whoever reads the receipt.
    pub text: String,
    /// The key of the question whose answer leans on it.
    pub answer: Option<String>,
}

/// A receipt's must hold against someone who looks for a collision.
fn gist_in<'a>(file: &FileView, texts: impl IntoIterator<Item = &'a str>) -> String {
    if file.shared.is_some() { seal_of(texts) } else { gist_of(texts) }
}

impl Detail {
    /// `exactly` names a version of `plan.json`, which says more than the mission that it makes.
    fn of_plan(file: &FileView, mission: &Mission, exactly: Option<&String>) -> Self {
        let Mission { intent, scope, steps, verification, .. } = mission;
        let texts = [intent, verification].into_iter().chain(scope).chain(steps);
        let own = gist_in(file, texts.map(String::as_str));
        let (gist, becomes) = match exactly {
            Some(exact) if file.shared.is_some() => (seal_of([&*own, exact]), Some(own)),
            Some(exact) => (exact.clone(), Some(own)),
            None => (own, None),
        };
        let steps = steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}"));
        let facts = [("Files", scope.join(", ")), ("Checked by", verification.clone())];
        let facts = facts.into_iter().filter(|(_, text)| !text.is_empty());
        let lines = steps.chain(facts.map(|(label, text)| format!("{label}: {text}")));
        let words = lines.fold(intent.clone(), |all, line| all + "\n" + &line);
        Self {
            gist,
            becomes,
            line: Some(Reviewed::line(file, "", "The plan", words.clone())),
            text: words,
            answer: None,
        }
    }

    /// It tells a receipt for this mission from one for the last. `planned` is the intent of its plan.
    fn of_intent(file: &FileView, document: &Document, planned: Option<&String>) -> Option<Self> {
        let intent = &document.mission.as_ref().filter(|_| file.shared.is_some())?.intent;
        let line = document.questions().any(|question| question.sent);
        let line = line.then(|| Reviewed::line(file, "", "The intent", intent.clone()));
        let becomes = planned.map(|intent| seal_of([&**intent]));
        Some(Self { gist: seal_of([&**intent]), becomes, line, text: intent.clone(), answer: None })
    }

    /// The same where the intent is reworded.
    fn of_id(file: &FileView, document: &Document) -> Option<Self> {
        let id = document.mission.as_ref().filter(|_| file.shared.is_some())?.id.as_ref()?;
        let gist = seal_of([&**id]);
        Some(Self { gist, becomes: None, line: None, text: String::new(), answer: None })
    }

    /// An approval is of the text above it, and of every step in the file. Steps may be ticked.
    fn of_approved(file: &FileView, document: &Document, approval: &Question) -> Self {
        let mut texts = vec![(&document.intro, true)];
        for section in &document.sections {
            let is_above = section.questions.first().is_none_or(|q| q.line <= approval.line);
            texts.extend(
                [&section.context, &section.title, &section.intro].map(|text| (text, is_above)),
            );
            for question in section.all_questions() {
                texts.push((&question.context, question.line <= approval.line));
                texts.push((&question.remarks, question.line < approval.line));
            }
        }
        let is_step = |line: &str| pattern!(r"^\s*(?:[-*+]|[0-9]+[.)])\s+\[[ xX]\]").is_match(line);
        let covered =
            texts.into_iter().chain([(&document.outro, false)]).flat_map(|(text, is_above)| {
                text.lines().filter(move |line| is_above || is_step(line))
            });
        let text = covered.collect::<Vec<_>>().join("\n").replace("[ ]", "[x]");
        let words = "What it approves has changed since it was answered.";
        Self::of_answer(file, approval, gist_in(file, [&*text]), words.into())
    }

    fn of_meaning(file: &FileView, question: &Question) -> Option<Self> {
        let is_described = question.choices.iter().any(|choice| !choice.description.is_empty());
        let picked = question.answer.as_ref().filter(|_| is_described)?.choices.iter();
        let meanings = picked.filter_map(|id| Some(question.choice(id)?.description.as_str()));
        let meaning = meanings.collect::<Vec<_>>().join(" ");
        let gist = gist_in(file, [&*question.title, &question.text, &meaning]);
        Some(Self::of_answer(file, question, gist, format!("The choice now means: {meaning}")))
    }

    fn of_answer(file: &FileView, question: &Question, gist: String, words: String) -> Self {
        let line =
            question.sent.then(|| Reviewed::line(file, &question.id, &question.title, words));
        Self { gist, becomes: None, line, text: String::new(), answer: Some(question.key.clone()) }
    }
}

impl ProjectFiles {
    pub(super) fn details(&self, file: &FileView) -> Vec<Detail> {
        let Some(document) = file.document.as_ref() else { return Vec::new() };
        // An agent only rewrites a plan that is unsound or too large.
        let review = self.plan.as_ref().and_then(|plan| plan.review.as_ref());
        let sound = review.filter(|review| {
            review.validation.valid && review.analysis.recommendation != Approach::Decompose
        });
        let plan =
            document.mission.as_ref().and_then(|mission| match document.mission_state()? {
                MissionState::Clarifying => None,
                MissionState::Answered => sound.map(|review| {
                    Detail::of_plan(file, &review.plan.as_mission(), Some(&review.digest))
                }),
                _ => Some(Detail::of_plan(file, mission, None)),
            });
        let intent = Detail::of_intent(file, document, sound.map(|review| &review.plan.intent));
        // In the data folder, Clarify alone writes a request.
        let questions =
            document.questions().filter(|_| document.asker.is_none() || file.shared.is_some());
        let approval = document.questions().filter(|q| q.is_approval && q.answer.is_some()).last();
        let approved = approval.map(|last| Detail::of_approved(file, document, last));
        let meanings = questions.filter_map(|question| Detail::of_meaning(file, question));
        plan.into_iter()
            .chain(intent)
            .chain(Detail::of_id(file, document))
            .chain(approved)
            .chain(meanings)
            .collect()
    }
}
