//! A file that has moved keeps its receipts. It is known by what it asks or decides, in whichever style.

use std::collections::HashSet;
use std::path::Path;

use super::{Part, Post};
use crate::journal::Line;
use crate::model::{Decision, Document, QuestionContent};
use crate::text::{hex, unstyled};

fn mark(question: &QuestionContent) -> String {
    hex(question.hash(0, unstyled))
}

fn marks(lines: &[Line]) -> HashSet<String> {
    let of_line = |line: &Line| {
        let asked = line.given().map(|given| mark(&given.question));
        asked.or_else(|| Some(line.decision()?.gist.clone()))
    };
    lines.iter().filter_map(of_line).collect()
}

impl Part {
    pub fn marks(&self) -> HashSet<String> {
        marks(&self.says)
    }
}

/// As `Part::marks` gives them.
pub fn marks_of(document: &Document) -> HashSet<String> {
    let asked = document.questions().map(|question| mark(&question.asked()));
    asked.chain(document.decisions.iter().map(Decision::gist)).collect()
}

/// Which of these files, all gone, the document at `path` was. They must share half of their marks.
pub fn likeliest_origin(path: &str, document: &Document, gone: Vec<Post>) -> Option<String> {
    let (own, questions) = (marks_of(document), document.by_key());
    let rank = |post: Post| {
        let (lines, old, new) = (&post.heard.lines, Path::new(post.path()), Path::new(path));
        let theirs = marks(lines);
        let shared = theirs.intersection(&own).count();
        let is_near = old.file_stem() == new.file_stem() || old.parent() == new.parent();
        let is_kin = shared > usize::from(!is_near) && 2 * shared >= own.len().max(theirs.len());
        let held = lines.iter().filter_map(Line::given).filter(|given| {
            questions.get(&*given.question.key).is_some_and(|now| now.holds(given.answer.as_ref()))
        });
        is_kin.then(|| (held.count(), shared, is_near, post.path().to_owned()))
    };
    gone.into_iter().filter_map(rank).max().map(|(.., path)| path)
}
