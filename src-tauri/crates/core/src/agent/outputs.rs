//! What skill-builder's agents write, as records.

use super::refine::Proposals;
use crate::Result;
use crate::formats::ParsedFile;
use crate::formats::records::{Part, Questions, Skill, with_remarks};
use crate::model::{Document, Flag};

impl Skill {
    /// The records with an agent's output, and warnings of what was left out. Decisions are replaced.
    /// Questions and refinements are added, and no answer is taken from an agent or changed.
    pub fn with_output(
        &self,
        skill_id: &str,
        part: Part,
        output: &str,
        now: i64,
    ) -> Result<(Self, Vec<String>)> {
        let Some(known) = self.text(part).filter(|_| part == Part::Questions) else {
            let mut new = self.with_text(skill_id, part, output.as_bytes(), now)?;
            let records = new.clarifications.iter_mut().chain(&mut new.refinements);
            for row in
                records.flat_map(|record| &mut record.questions).filter(|_| part == Part::Questions)
            {
                (row.answer_choice, row.answer_text) = (None, None);
            }
            return Ok((new, Vec::new()));
        };
        let stops =
            |said: &Document| said.flags.scope_recommendation == Flag::On || said.error.is_some();
        if let Some(said) = ParsedFile::read(output).ok().map(|file| file.document).filter(stops) {
            return Ok((self.stopped_by(&said, now), Vec::new()));
        }
        let file = ParsedFile::read(known)?;
        let (merged, report) =
            file.with_refinements(&Proposals::read_with(output, &file.document, 0)?)?;
        Ok((self.with_text(skill_id, part, merged.bytes(), now)?, report.warnings))
    }

    /// It goes into the refinements, so that what the first research said stays.
    fn stopped_by(&self, said: &Document, now: i64) -> Self {
        let mut record = self.refinements.clone().unwrap_or_else(|| {
            let (skill_id, version) = self
                .clarifications
                .clone()
                .map(|first| (first.skill_id, first.version))
                .unwrap_or_default();
            Questions { skill_id, version, created_at: now, ..Default::default() }
        });
        let was_guarded = record.scope_recommendation == Some(true);
        record = with_remarks(record, said);
        (record.scope_recommendation, record.updated_at) =
            (record.scope_recommendation.max(Some(was_guarded)), now);
        Self { refinements: Some(record), ..self.clone() }
    }
}
