//! A project and its files as lines of the inbox.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use clarify_core::check::{AgentState, FileView, Group, NextAction, Origin, Stage, Turn};
use clarify_core::colleagues::Colleague;
use clarify_core::{Asker, Document, Progress};
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Serialize;

use super::label::label;
use super::{Project, ProjectView};
use crate::journals::time_of;

/// An agent may write several files in one go, and a checkout writes them all.
const SAME_SITTING: SignedDuration = SignedDuration::from_hours(1);

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ProjectSummary {
    pub id: String,
    pub name: String,
    pub stage: Stage,
    pub ready: bool,
    /// Something besides open questions stands in the way.
    pub needs_attention: bool,
    pub turn: Turn,
    pub group: Group,
    pub has_unsent_work: bool,
    /// What the agent says that it did with the answers that it has now.
    pub report: Option<String>,
    /// The next step, as the person is told it.
    pub sentence: String,
    pub action: NextAction,
    pub next_step: String,
    pub progress: Progress,
    /// Its question files, those with open questions first.
    pub files: Vec<FileSummary>,
    /// When an agent last brought something. RFC 3339, in UTC.
    pub since: Option<String>,
    /// The open questions that came since the person last looked.
    pub unviewed: u32,
    /// The answers that a rewrite dropped or changed.
    pub lost: u32,
    pub archived: bool,
    /// Who asks, where this is a request.
    pub asker: Option<Asker>,
    pub agent: AgentState,
    /// Where it is on a branch of a watched repository.
    pub origin: Option<Origin>,
    /// It is in a copy of the samples, and no agent waits for it.
    pub is_sample: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct FileSummary {
    pub path: String,
    pub name: String,
    pub progress: Progress,
    pub title: String,
    /// Its stage and unit, or whatever else tells it from the others with that title.
    pub place: String,
    /// When its last questions were written.
    pub since: Option<String>,
    pub unviewed: u32,
    pub lost: u32,
    pub finished: bool,
    pub archived: bool,
    /// It is still open, though a later file is finished.
    pub left_behind: bool,
    /// Who its questions wait on.
    pub asked: Vec<Colleague>,
}

impl FileSummary {
    fn of(file: &FileView) -> Self {
        let document = file.document.as_ref();
        let arrival = document.map(|document| document.arrival.clone()).unwrap_or_default();
        let title = document.map_or("", |document| match document.questions().next() {
            Some(first) if document.asker.is_some() && document.title.is_empty() => &first.title,
            _ => &document.title,
        });
        let (title, place) = label(&file.name, title);
        let lost = file.recovery.losses().filter(|loss| !loss.is_offer).count() as u32;
        let open =
            if file.is_archived() { 0 } else { file.progress.total - file.progress.answered };
        Self {
            path: file.path.clone(),
            name: file.name.clone(),
            progress: file.progress,
            title,
            place,
            since: arrival.time,
            unviewed: arrival.unviewed.min(open),
            lost,
            finished: file.recovery.losses().next().is_none()
                && file.problem.is_none()
                && document.is_some_and(|document| document.is_finished()),
            archived: file.is_archived(),
            left_behind: false,
            asked: document.map(Document::colleagues).unwrap_or_default(),
        }
    }

    pub(super) fn of_all(files: &[FileView]) -> Vec<Self> {
        let mut all: Vec<_> = files.iter().map(Self::of).collect();
        let time = |file: &Self| file.since.as_ref()?.parse::<Timestamp>().ok();
        let last_finished = all.iter().filter(|file| file.finished).filter_map(time).max();
        let mut uses = HashMap::new();
        for file in &all {
            *uses.entry((file.title.clone(), file.place.clone())).or_insert(0) += 1;
        }
        for file in &mut all {
            let is_older = time(file)
                .zip(last_finished)
                .is_some_and(|(own, last)| last.duration_since(own) > SAME_SITTING);
            file.left_behind = is_older && file.is_waiting() && file.lost == 0;
            if uses[&(file.title.clone(), file.place.clone())] > 1 {
                file.place.clone_from(&file.name);
            }
        }
        all
    }

    /// Whether it wants something of the person.
    pub fn is_waiting(&self) -> bool {
        self.lost > 0 || !(self.finished || self.archived)
    }
}

impl Project {
    pub(crate) fn summary(&self, view: &ProjectView) -> ProjectSummary {
        let mut files = view.listing.clone();
        files.sort_by_key(|file| file.progress.answered == file.progress.total);
        let mut problems = view.check.blockers.iter().map(|blocker| blocker.problem.row());
        let report = view.files.asker().and_then(|asker| asker.report.as_ref());
        let report =
            report.filter(|report| Some(&report.sent) == view.controls.handover.sent.as_ref());
        ProjectSummary {
            id: view.id.clone(),
            name: view.name.clone(),
            stage: view.check.stage,
            ready: view.check.ready,
            needs_attention: problems.any(|row| !row.words.is_routine),
            turn: view.controls.turn,
            group: view.controls.group,
            has_unsent_work: view.controls.has_unsent_work,
            report: report.map(|report| report.text.clone()),
            sentence: view.controls.sentence.clone(),
            action: view.check.action,
            next_step: view.check.next_step.clone(),
            progress: view.check.progress,
            since: self.since(view),
            unviewed: files
                .iter()
                .filter(|_| !view.files.is_withdrawn())
                .map(|file| file.unviewed)
                .sum(),
            lost: files.iter().map(|file| file.lost).sum(),
            archived: view.files.is_archived(),
            asker: view.files.asker().cloned(),
            agent: view.controls.agent,
            origin: view.files.origin.clone(),
            is_sample: view.id.starts_with(&*self.storage.samples.to_string_lossy()),
            files,
        }
    }

    /// Answering changes a file's own time, so that counts only where no question tells more.
    fn since(&self, view: &ProjectView) -> Option<String> {
        let written = |path: &str| self.written(Path::new(path)).map(time_of);
        let is_any_waiting = view.listing.iter().any(FileSummary::is_waiting);
        let questions = view.listing.iter().filter(|file| file.is_waiting() || !is_any_waiting);
        let asked = questions.filter_map(|file| {
            file.since.clone().filter(|_| file.lost == 0).or_else(|| written(&file.path))
        });
        asked.chain(view.files.decisions.iter().filter_map(|file| written(&file.path))).max()
    }
}

impl ProjectSummary {
    /// As a person sees them: by group, the newest first. Of the stalled, the longest wait comes first.
    pub fn in_groups<'a>(all: impl IntoIterator<Item = &'a Self>) -> Vec<Vec<&'a Self>> {
        let mut all = Vec::from_iter(all);
        all.sort_by_key(|each| (each.group as u8, Reverse(&each.since)));
        let mut groups =
            Vec::from_iter(all.chunk_by(|one, other| one.group == other.group).map(Vec::from));
        groups
            .iter_mut()
            .filter(|own| own[0].group == Group::Stalled)
            .for_each(|own| own.reverse());
        groups
    }

    pub(crate) fn sort(summaries: &mut [impl Borrow<Self>]) {
        summaries.sort_by_cached_key(|summary| {
            let s = summary.borrow();
            (
                !s.needs_attention,
                s.ready,
                s.stage == Stage::Ready,
                s.name.to_lowercase(),
                s.id.clone(),
            )
        });
    }
}
