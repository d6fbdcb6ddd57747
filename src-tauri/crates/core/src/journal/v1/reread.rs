//! Carries over what an earlier release put on record. Its reader took other lines for some titles,
//! choices and answers, so a file that nobody has touched can have other keys and replies today.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use crate::formats::ParsedFile;
use crate::journal::{About, Alias, Ledger};
use crate::model::{AnswerContent, AnswerSource, Question, QuestionContent};
use crate::text::{Likeness, Words};

/// A question, with all the text from the answer before it to its own end.
struct Region<'a> {
    question: &'a Question,
    text: &'a str,
    answer: &'a str,
}

fn regions(file: &ParsedFile) -> Vec<Region<'_>> {
    let mut slots: Vec<_> =
        file.document.answerable().filter_map(|q| Some((q, q.answer_line()?))).collect();
    slots.sort_by_key(|(_, slot)| slot.span.start);
    let starts = [0].into_iter().chain(slots.iter().map(|(_, slot)| slot.span.end));
    let text = |range| file.text().get(range).unwrap_or_default();
    let regions = slots.iter().zip(starts).map(|((question, slot), start)| Region {
        question,
        text: text(start..slot.end.max(slot.span.end)),
        answer: text(slot.span.clone()),
    });
    regions.collect()
}

impl Ledger {
    pub(crate) fn rereadings(&self, file: &ParsedFile) -> Vec<Alias> {
        let mut keys: Vec<&String> = self.early_keys.iter().collect();
        if keys.is_empty() {
            return Vec::new();
        }
        keys.sort();
        let (regions, present) = (regions(file), file.document.by_key());
        let own: HashMap<&str, &Region> =
            regions.iter().map(|region| (region.question.key.as_str(), region)).collect();
        let alike =
            LazyCell::new(|| Likeness::among(regions.iter().map(|region| Words::of(region.text))));
        let whole = LazyCell::new(|| Words::of(file.text()));
        let unmarked = LazyCell::new(|| file.text().replace('*', ""));
        let refinements = file.document.top_questions().flat_map(|top| top.family().skip(1));
        let by_id: HashMap<&str, &Question> =
            refinements.map(|question| (question.id.as_str(), question)).collect();
        let mut taken: HashSet<&str> =
            self.all_kept(About::Answer).map(|kept| &*kept.question.key).collect();
        let reread = |key: &String| {
            let kept = self.answer(key);
            let old = kept.or(self.kept(About::Draft, key))?.question;
            let answer = kept.and_then(|kept| kept.answer);
            let is_found = kept.is_some_and(|kept| kept.source == AnswerSource::File);
            let forgotten = Alias { from: key.clone(), question: None, answer: None };
            // A refinement in a flat list of JSON was a question of its own then.
            let is_nested_now = |new: &&Question| {
                new.answer_line().is_none()
                    && new.key != *key
                    && QuestionContent { key: key.clone(), ..new.asked() } == *old
            };
            if let Some(nested) = by_id.get(old.id.as_str()).copied().filter(is_nested_now)
                && !present.contains_key(key.as_str())
                && taken.insert(&nested.key)
            {
                return Some(Alias {
                    from: key.clone(),
                    question: Some(nested.asked()),
                    answer: answer.cloned(),
                });
            }
            let region = if present.contains_key(key.as_str()) {
                *own.get(key.as_str())?
            } else {
                let fitting = alike.best(&old.words(), 0.0).into_iter().map(|(at, _)| &regions[at]);
                // Its text was taken for the answer before it, or its slot for a question of its own.
                let is_blank = old.title.is_empty() && old.text.is_empty();
                let by_id = regions.iter().filter(|region| {
                    is_blank
                        && (region.question.id == old.id
                            || answer.is_some_and(|old| region.holds(old)))
                });
                let fitting = fitting.chain(by_id).filter(|region| {
                    !taken.contains(region.question.key.as_str()) && region.was_read_as(old)
                });
                let Some(region) = fitting.min_by_key(|region| {
                    (!answer.is_some_and(|old| region.holds(old)), region.question.id != old.id)
                }) else {
                    // It was never a question, such as a sample in indented code, and is all still there.
                    let is_there = |answer: &AnswerContent| {
                        is_quoted_in(answer, file.text())
                            || (answer.text.is_empty()
                                && answer
                                    .choices
                                    .iter()
                                    .all(|choice| file.text().matches(choice).count() > 1))
                    };
                    let is_answered = |answer: &AnswerContent| {
                        regions.iter().any(|region| {
                            !taken.contains(region.question.key.as_str()) && region.holds(answer)
                        })
                    };
                    let is_untouched = unmarked.contains(&old.title.replace('*', ""))
                        && old.words().is_within(&whole)
                        && answer.is_some_and(|answer| is_there(answer) && !is_answered(answer));
                    return is_untouched.then_some(forgotten);
                };
                taken.insert(&region.question.key);
                region
            };
            let (question, reply) = (region.question, region.question.reply());
            let now = match answer {
                Some(old)
                    if reply.is_none()
                        && ((is_found && is_quoted_in(old, region.text)) || region.holds(old)) =>
                {
                    return Some(forgotten);
                }
                Some(old) if region.holds(old) => reply,
                old => old.map(|old| with_todays_choices(old, question)),
            };
            let is_same = question.key == *key
                && now.as_ref().map(AnswerContent::gist) == answer.map(AnswerContent::gist);
            (!is_same).then(|| Alias {
                from: key.clone(),
                question: Some(question.asked()),
                answer: now,
            })
        };
        keys.into_iter().filter_map(reread).collect()
    }
}

impl Region<'_> {
    /// Whether these lines gave `old` then. Words that an agent has added make another question.
    fn was_read_as(&self, old: &QuestionContent) -> bool {
        let has_scattered_choices =
            self.question.answer_line().is_some_and(|line| line.has_scattered_choices);
        let has_other_title = old.title.is_empty()
            || !Words::of(&old.title).is_within(&Words::of(&self.question.title));
        let has_other_choices = old.choices.len() != self.question.choices.len()
            && old
                .choices
                .iter()
                .all(|old| !self.question.choices.iter().any(|choice| choice.text == *old));
        old.words().is_within(&Words::of(self.text))
            && (has_scattered_choices
                || has_other_title
                || has_other_choices
                || old.choices.len() == 1
                || self.question.asked().words().is_within(&old.words()))
    }

    /// Whether the answer line says what `old` does, and no more.
    fn holds(&self, old: &AnswerContent) -> bool {
        let picked = self.question.reply().unwrap_or_default().choices;
        let is_picked = |old: &String| {
            picked.iter().any(|new| is_same_choice(old, new))
                || Words::of(old).is_within(&Words::of(self.answer))
        };
        let first = self.answer.trim().split("\n\n").next().unwrap_or_default();
        let words: Vec<&str> =
            first.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).collect();
        !first.is_empty()
            && (old.text.is_empty() || is_quoted_in(old, self.answer))
            && old.choices.iter().all(is_picked)
            && Words::of(&words.join(" ")).is_within(&Words::of(&format!(
                "{} {}",
                old.in_words(),
                picked.join(" ")
            )))
    }
}

fn is_quoted_in(answer: &AnswerContent, text: &str) -> bool {
    answer.text.lines().next().is_some_and(|first| text.contains(first))
}

fn is_same_choice(old: &str, new: &str) -> bool {
    Words::of(old).is_nested_with(&Words::of(new))
}

fn with_todays_choices(old: &AnswerContent, question: &Question) -> AnswerContent {
    let today = |old: &String| {
        let texts = question.choices.iter().map(|choice| &choice.text);
        let same: Vec<&String> = texts.filter(|new| is_same_choice(old, new)).collect();
        if let [only] = same[..] { only.clone() } else { old.clone() }
    };
    AnswerContent { choices: old.choices.iter().map(today).collect(), text: old.text.clone() }
}
