//! A file with no receipt takes over those of one that is gone, and asked the same.

use std::collections::{BTreeSet, HashSet};

use clarify_core::receipts::{likeliest_origin, marks_of};
use clarify_core::{Document, ParsedFile, syntax_of};

use super::index::number;
use super::{FOLDER, Mailbox};
use crate::documents::files;
use crate::git::Git;

impl Mailbox {
    /// A request never moves.
    fn likeliest_origin(&self, name: &str, document: &Document) -> Option<String> {
        let marks: HashSet<_> = marks_of(document).iter().map(|mark| number(mark)).collect();
        let all = self.index.files.values();
        let alike = all.filter(|filed| filed.marks.iter().any(|mark| marks.contains(mark)));
        let movable =
            alike.filter(|filed| [name, &filed.path].iter().all(|path| !path.starts_with(FOLDER)));
        let gone = movable.filter(|filed| self.is_vacant(&filed.path));
        let posts = gone.map(|filed| self.post_at(&filed.path, &[], Some(document), false).0);
        likeliest_origin(name, document, posts.collect())
    }

    /// Of several copies, the first by its path is the one that has moved.
    pub(super) fn origin(&self, name: &str, document: &Document) -> Option<String> {
        let origin = self.likeliest_origin(name, document)?;
        let listed = Git::within(&self.top).run(&["ls-files", "-zco", "--exclude-standard"], "");
        let listed = String::from_utf8_lossy(&listed.unwrap_or_default()).into_owned();
        let is_named_alike = |other: &str| {
            [name, &origin].iter().any(|own| own.rsplit('/').next() == other.rsplit('/').next())
        };
        let claims_it = |other: &str| {
            let path = self.top.join(other);
            let file =
                files::read(&path).and_then(|bytes| ParsedFile::read_as(bytes, syntax_of(&path)));
            file.is_ok_and(|file| {
                self.likeliest_origin(other, &file.document).as_ref() == Some(&origin)
            }) && !self.has_receipt_for(&path)
        };
        let mut earlier = listed.split('\0').filter(|other| *other < name && is_named_alike(other));
        (!earlier.any(claims_it)).then_some(origin)
    }

    /// Those of these paths that are vacant, with the others that the same file has had.
    pub(super) fn left_behind(&self, mut pending: Vec<String>) -> Vec<String> {
        let mut left = BTreeSet::new();
        while let Some(path) = pending.pop() {
            if self.is_vacant(&path) && left.insert(path.clone()) {
                let (post, letters) = self.post_at(&path, &[], None, false);
                pending.extend([post.former_paths(&letters), post.later_paths(&letters)].concat());
            }
        }
        left.into_iter().collect()
    }
}
