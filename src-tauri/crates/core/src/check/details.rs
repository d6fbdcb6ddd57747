//! What a send covers besides answers and decisions: a plan, and the words that an answer leans on.

use super::{FileView, ProjectFiles, Reviewed};
use crate::model::{Document, Mission, MissionState, Question};
use crate::plan::Approach;
use crate::text::gist_of;

/// Something that goes with a send and may be gone by the next, as a plan is once it is a mission.
pub(super) struct Detail {
    /// The first tells whether it has changed. Any other names what it may become.
    pub gists: Vec<String>,
    /// Null where a line for its question tells of it.
    pub line: Option<Reviewed>,
}

impl Detail {
    /// `exactly` names a version of `plan.json`, which says more than the mission that it makes.
    fn of_plan(file: &FileView, mission: &Mission, exactly: Option<&String>) -> Self {
        let Mission { intent, scope, steps, verification, .. } = mission;
        let texts = [intent, verification].into_iter().chain(scope).chain(steps);
        let gists = exactly.cloned().into_iter().chain([gist_of(texts.map(String::as_str))]);
        let steps = steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}"));
        let facts = [("Files", scope.join(", ")), ("Checked by", verification.clone())];
        let facts = facts.into_iter().filter(|(_, text)| !text.is_empty());
        let lines = steps.chain(facts.map(|(label, text)| format!("{label}: {text}")));
        let words = lines.fold(intent.clone(), |all, line| all + "\n" + &line);
        Self { gists: gists.collect(), line: Some(Reviewed::line(file, "", "The plan", words)) }
    }

    /// The text that stands above an approval is what it approves. Its steps may be ticked.
    fn of_approved(file: &FileView, document: &Document, approval: &Question) -> Self {
        let sections = document.sections.iter();
        let above =
            sections.filter(|each| each.questions.first().is_none_or(|q| q.line <= approval.line));
        let texts = above.flat_map(|section| {
            let questions =
                section.all_questions().filter(|question| question.line <= approval.line);
            [&section.context, &section.title, &section.intro]
                .into_iter()
                .chain(questions.map(|q| &q.context))
        });
        let texts: Vec<_> = [&document.intro]
            .into_iter()
            .chain(texts)
            .map(|text| text.replace("[ ]", "[x]"))
            .collect();
        let words = "The text above it has changed since you answered.".into();
        let line =
            approval.sent.then(|| Reviewed::line(file, &approval.id, &approval.title, words));
        Self { gists: vec![gist_of(texts.iter().map(String::as_str))], line }
    }

    fn of_meaning(file: &FileView, question: &Question) -> Option<Self> {
        let picked = question.answer.iter().flat_map(|answer| &answer.choices);
        let picked = picked.filter_map(|id| Some(question.choice(id)?.description.as_str()));
        let meanings: Vec<_> = picked.filter(|meaning| !meaning.is_empty()).collect();
        (!meanings.is_empty()).then(|| {
            let words = format!("The choice now means: {}", meanings.join(" "));
            let line =
                question.sent.then(|| Reviewed::line(file, &question.id, &question.title, words));
            Self { gists: vec![gist_of(meanings)], line }
        })
    }
}

impl ProjectFiles {
    pub(super) fn details(&self, file: &FileView) -> Vec<Detail> {
        let Some(document) = file.document.as_ref() else { return Vec::new() };
        // An agent only rewrites a plan that is unsound or too large.
        let reviews = self.plan.iter().flat_map(|plan| &plan.review);
        let mut sound = reviews.filter(|review| {
            review.validation.valid && review.analysis.recommendation != Approach::Decompose
        });
        let plan =
            document.mission.as_ref().and_then(|mission| match document.mission_state()? {
                MissionState::Clarifying => None,
                MissionState::Answered => sound.next().map(|review| {
                    Detail::of_plan(file, &review.plan.as_mission(), Some(&review.digest))
                }),
                _ => Some(Detail::of_plan(file, mission, None)),
            });
        // Clarify alone writes a request.
        let questions = document.questions().filter(|_| document.asker.is_none());
        let approval = document.questions().filter(|q| q.is_approval && q.answer.is_some()).last();
        let approved = approval.map(|last| Detail::of_approved(file, document, last));
        let meanings = questions.filter_map(|question| Detail::of_meaning(file, question));
        plan.into_iter().chain(approved).chain(meanings).collect()
    }
}
