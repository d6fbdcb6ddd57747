//! The headings that a question stands under. Plans often ask the same question for each unit of
//! work, and only these tell the copies apart.

use crate::syntax::markdown::{Page, Shape};
use crate::text::fingerprint;

#[derive(Default)]
pub(super) struct Trail {
    /// Each open heading's level, and the fingerprint of the trail down to it.
    headings: Vec<(u8, u64)>,
    read_to: usize,
}

impl Trail {
    /// The fingerprint of the headings above a line. Lines must be asked for in order.
    pub fn above(&mut self, page: &Page, at: usize) -> u64 {
        let mut above = 0;
        for &line in &page.lines[self.read_to.min(at)..=at] {
            above = self.innermost();
            if let Shape::Heading(level) = line.shape {
                self.headings.retain(|&(open, _)| open < level);
                above = self.innermost();
                self.headings.push((level, fingerprint(&page.title(line), above)));
            }
        }
        self.read_to = at + 1;
        above
    }

    fn innermost(&self) -> u64 {
        self.headings.last().map_or(0, |&(_, trail)| trail)
    }
}
