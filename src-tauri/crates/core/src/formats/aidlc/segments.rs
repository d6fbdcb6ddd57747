//! The stretches of a file that questions cannot cross: from one heading to the next.

use std::ops::Range;

use super::Lead;
use crate::syntax::markdown::{Line, Page, Shape};
use crate::text::pattern;

/// How many subheadings may stand between a question and its slot.
const SUBHEADINGS: usize = 12;

/// A question's own subheadings, such as "Background", do not part it from its slot.
pub(super) fn segments(page: &Page) -> Vec<Range<usize>> {
    let parts: Vec<&[Line]> =
        page.lines.chunk_by(|_, &next| !Lead::is_strong(page, next)).collect();
    let slots = |part: &[Line]| part.iter().filter(|line| line.is_slot()).count();
    let has_choices = |part: &[Line]| part.iter().any(|line| line.letter() == Some('B'));
    let (mut segments, mut at, mut start) = (Vec::new(), 0, 0);
    while let Some(&own) = parts.get(at) {
        let lacks_slot = slots(own) == 0 && (Lead::is_question(page, own[0]) || has_choices(own));
        // A bold line right under a question's heading is its text, even if it names another.
        let is_bare = own[0].is_heading()
            && Lead::names_a_question(page, own[0])
            && !own[1..].iter().any(|line| line.is_visible());
        let is_own = |part: &&&[Line]| {
            (explains(page, own[0], part[0]) || (is_bare && !part[0].is_heading()))
                && !(has_choices(own) && has_choices(part))
        };
        let below: Vec<usize> = parts[at + 1..]
            .iter()
            .take(if lacks_slot { SUBHEADINGS } else { 0 })
            .take_while(is_own)
            .map(|part| slots(part))
            .collect();
        let last =
            below.iter().position(|&slots| slots > 0).filter(|_| below.iter().sum::<usize>() == 1);
        let end = at + last.map_or(1, |last| last + 2);
        let length: usize = parts[at..end].iter().map(|part| part.len()).sum();
        segments.push(start..start + length);
        (at, start) = (end, start + length);
    }
    segments
}

fn explains(page: &Page, head: Line, line: Line) -> bool {
    let usual = pattern!(
        r"^\W*(?i-u:background|context|options|choices|(?:your )?answer|recommendation|trade-?offs)\W*$"
    );
    let is_deeper = matches!((head.shape, line.shape), (Shape::Heading(own @ 2..), Shape::Heading(level)) if level > own);
    line.is_heading()
        && !Lead::names_a_question(page, line)
        && (is_deeper || usual.is_match(&page.title(line)))
}
