//! Adds the new questions that a reply brings besides its refinements.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::formats::ParsedFile;
use crate::model::{Document, Question, Section, content_of, number_of};
use crate::text::{count, one_line, same_words};
use crate::{Error, Result};

/// Each is compared with all that the file asks.
const MOST: usize = 500;

fn own_choices(question: &Question) -> impl Iterator<Item = &str> {
    question.choices.iter().filter(|choice| !choice.is_other).map(|choice| choice.text.as_str())
}

pub(super) fn asking_the_same<'a>(document: &'a Document, new: &Question) -> Option<&'a Question> {
    document.top_questions().find(|known| {
        same_words(&known.text, &new.text)
            && own_choices(new).all(|new| own_choices(known).any(|known| same_words(known, new)))
    })
}

/// Stands for its key, which it gets only from the file.
pub(super) fn name_of_new(question: &Question) -> String {
    own_choices(question)
        .fold(format!("new:{}", question.text), |name, choice| name + "\n" + &one_line(choice))
}

pub(super) fn check_count(new: usize) -> Result<()> {
    if new > MOST {
        Err(Error::Limit(format!("a reply may bring at most {}", count(MOST, "question"))))
    } else {
        Ok(())
    }
}

impl ParsedFile {
    /// Also returns the ids that they got.
    pub(super) fn with_questions(
        &self,
        proposed: &[(String, Question)],
    ) -> Result<(Cow<'_, Self>, Vec<String>)> {
        let document = &self.document;
        let mut taken: HashSet<u64> = document
            .top_questions()
            .filter_map(|question| number_of(&question.id).parse().ok())
            .collect();
        let (mut added, mut ids) = (Document::default(), Vec::new());
        for (title, question) in proposed {
            if asking_the_same(document, question).or(asking_the_same(&added, question)).is_some() {
                continue;
            }
            let own = number_of(&question.id).parse::<u32>().ok().map(u64::from);
            let number = own
                .into_iter()
                .chain(taken.len() as u64 + 1..)
                .find(|number| taken.insert(*number));
            ids.push(format!("Q{}", number.unwrap_or_default()));
            let known = document
                .sections
                .iter()
                .map(|section| &section.title)
                .find(|known| same_words(known, title));
            let title = known.cloned().unwrap_or_else(|| one_line(title));
            let at =
                added.sections.iter().position(|section| section.title == title).unwrap_or_else(
                    || {
                        added.sections.push(Section { title, ..Section::default() });
                        added.sections.len() - 1
                    },
                );
            added.sections[at]
                .questions
                .push(Question { id: ids[ids.len() - 1].clone(), ..question.clone() });
        }
        if ids.is_empty() {
            return Ok((Cow::Borrowed(self), ids));
        }
        let edited = self.spliced((self.format.write_questions)(self, &added.sections))?;
        let titled = edited.document.sections.iter().filter(|section| !section.title.is_empty());
        let must_answer =
            edited.document.top_questions().filter(|question| question.must_answer).count();
        let (questions, sections) = (edited.document.top_questions().count(), titled.count());
        let counts = [
            ("question_count", questions),
            ("section_count", sections),
            ("sections", sections),
            ("must_answer_count", must_answer),
        ];
        let declared = counts
            .into_iter()
            .filter(|(key, _)| document.metadata.get(key).is_some_and(|old| old.is_number()));
        let edited = edited.spliced(
            declared.flat_map(|(key, now)| edited.metadata_splices(key, &now.into())).collect(),
        )?;
        if questions != document.top_questions().count() + ids.len()
            || !edited.keeps_all_of(document)
        {
            return Err(Error::Refused(
                "the new questions would not read back; have the agent add them".into(),
            ));
        }
        Ok((Cow::Owned(edited), ids))
    }

    /// By content, since a question that gains a copy gets another key.
    pub(super) fn keeps_all_of(&self, before: &Document) -> bool {
        let mut after = self.document.questions();
        before.questions().all(|old| {
            after.any(|now| {
                content_of(&now.key) == content_of(&old.key) && now.reply() == old.reply()
            })
        })
    }
}
