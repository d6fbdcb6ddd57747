//! One repository's receipts as they were at one moment, and what they say of each file.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clarify_core::receipts::{Doubt, Key, Letter, Post, Receipt, Signers, document_name};
use clarify_core::{Document, Error, Result, digest, earlier_twin, later_twin, limits};

use super::index::{Index, number};
use super::trust::Trust;
use super::{Mailboxes, PEOPLE, PROJECT, SENT, gone, unlinked};
use crate::documents::files::{
    self, BranchCopy, Repository, create_parent, create_private_dir, io_error,
};
use crate::documents::{Stamp, text_of};
use crate::git::Git;
use crate::person;

/// Up to so many receipts are all read at every look, with no index.
const FEW: usize = 64;
/// After so many that cannot be used, the rest are not read.
const FAULTS: usize = 10;
/// A folder's time moves in steps, so a fresh one may hide a second change.
const TIME_STEP: Duration = Duration::from_millis(20);
const LEFT_OUT: &str = "this checkout leaves .clarify out; run `git sparse-checkout add .clarify`";

#[derive(Debug)]
pub(crate) struct Mailbox {
    pub top: PathBuf,
    own_folder: PathBuf,
    /// Has each receipt that was made in this checkout, on this branch.
    copies: PathBuf,
    trust: Trust,
    /// Sorted.
    names: Vec<String>,
    pub(super) index: Index,
    /// The files that a sparse checkout, or a branch's copy, leaves out.
    skipped: HashSet<String>,
    /// The names of the receipts that have yet to reach their branch.
    unpushed: Vec<String>,
    unpushed_cause: String,
    read: Mutex<HashMap<String, Arc<Receipt>>>,
    gone: Vec<Letter>,
    /// Nobody can tell which files these are about, so they block all.
    faults: Vec<Error>,
    witnesses: Vec<(PathBuf, Option<Stamp>)>,
}

/// It returns once any further change would show.
fn stamped(path: PathBuf) -> (PathBuf, Option<Stamp>) {
    let stamp = files::stamp(&path).ok();
    let age = stamp.and_then(|stamp| stamp.modified.elapsed().ok());
    age.and_then(|age| TIME_STEP.checked_sub(age)).into_iter().for_each(std::thread::sleep);
    (path, stamp)
}

/// Those of the receipts there, sorted.
pub(crate) fn names_in(folder: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| io_error(&error).in_file(SENT))?,
    };
    let names = entries
        .flatten()
        .take(limits::RECEIPTS + 1)
        .filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.collect();
    if names.len() > limits::RECEIPTS {
        return Err(
            Error::Limit("it has more than the limit of 50,000 receipts".into()).in_file(SENT)
        );
    }
    names.retain(|name| Receipt::is_name(name));
    names.sort_unstable();
    Ok(names)
}

impl Mailbox {
    pub(super) fn open<'a>(top: &'a Path, all: &Mailboxes) -> Self {
        let (repository, own_folder) = (Repository::around(top), all.own_folder(top));
        let branch = repository.as_ref().and_then(Repository::branch).unwrap_or_default();
        let copies = own_folder.join("own").join(digest(branch.as_bytes()));
        let own = [PEOPLE, PROJECT, SENT]
            .map(|name| top.join(name))
            .into_iter()
            .chain([all.key_path(), copies.clone()]);
        let copy = BranchCopy::at(top);
        let own = own.chain(copy.iter().flat_map(|copy| [copy.manifest(), copy.outbox()]));
        let witnesses =
            own.chain(repository.iter().flat_map(Repository::witnesses)).map(stamped).collect();
        let key = person::stored_key(&all.key_path()).ok().flatten().map(|key| key.public());
        let trust = Trust::of(top, all.named.as_ref(), key);
        let text = |file: fn(BranchCopy<'a>) -> PathBuf| fs::read_to_string(file(copy?)).ok();
        let (names, index, read, gone, faults) = Default::default();
        let mut mailbox = Self {
            top: top.into(),
            own_folder,
            copies,
            skipped: (repository.iter().flat_map(Repository::skipped))
                .chain(text(BranchCopy::skipped).unwrap_or_default().lines().map(Into::into))
                .collect(),
            unpushed: copy.and_then(|copy| names_in(&copy.outbox()).ok()).unwrap_or_default(),
            unpushed_cause: text(BranchCopy::cause).unwrap_or_else(|| "it is on its way".into()),
            trust,
            names,
            index,
            read,
            gone,
            faults,
            witnesses,
        };
        if mailbox.is_left_out() {
            return mailbox;
        }
        let loaded = mailbox.read_present().and_then(|()| mailbox.find_gone(repository.as_ref()));
        mailbox.faults.extend(loaded.err());
        mailbox
    }

    pub fn is_current(&self) -> bool {
        self.witnesses.iter().all(|(path, stamp)| files::stamp(path).ok() == *stamp)
    }

    pub fn signers(&self) -> &Signers {
        &self.trust.signers
    }

    /// Whether the repository is shared, and this checkout lacks the folder.
    pub fn is_left_out(&self) -> bool {
        self.skipped.contains(PROJECT)
    }

    pub fn project(&self) -> Result<&str> {
        if self.is_left_out() {
            return Err(Error::Refused(LEFT_OUT.into()));
        }
        self.trust.project.as_deref().map_err(Error::clone)
    }

    fn read_present(&mut self) -> Result<()> {
        let folder = unlinked(&self.top, SENT)?;
        self.names = names_in(&folder)?;
        if self.names.is_empty() {
            return Ok(());
        }
        let is_many = self.names.len() > FEW;
        let listed = self.names.iter().filter(|_| is_many).map(|name| number(name)).collect();
        let mut index = Index::load(&self.own_folder, self.project()?, &listed);
        let (known, mut has_grown) = (index.known(), false);
        for name in self.names.iter().filter(|name| !known.contains(&number(name))) {
            let receipt = self.parsed(name);
            if !is_many || receipt.is_err() {
                self.witnesses.push(stamped(folder.join(name)));
            }
            match receipt {
                Ok(receipt) => {
                    index.add(&receipt);
                    has_grown = true;
                    self.memo().extend((!is_many).then(|| (name.clone(), Arc::new(receipt))));
                }
                Err(_) if self.faults.len() == FAULTS => break,
                Err(fault) => self.faults.push(fault),
            }
        }
        if is_many && has_grown {
            index.store(&self.own_folder);
        }
        self.index = index;
        Ok(())
    }

    fn find_gone(&mut self, repository: Option<&Repository>) -> Result<()> {
        let is_missing =
            |name: &str| self.names.binary_search_by(|own| own.as_str().cmp(name)).is_err();
        let unknowable =
            |error| Error::Io(format!("git cannot tell whether a receipt has gone: {error}"));
        // A data folder that cannot be read blocks for its journals.
        let mut own = names_in(&self.copies).unwrap_or_default();
        own.retain(|name| is_missing(name));
        let mut found = Vec::new();
        // Where git cannot be asked, nobody's receipts count anyway.
        if let Some(repository) = repository.filter(|_| self.signers().problem.is_none()) {
            let git = Git::within(repository.top);
            let versions =
                gone::once_here(git, self.trust.base.as_deref(), is_missing).map_err(unknowable)?;
            let blobs =
                git.blobs(versions.iter().map(|(_, id)| id.as_str())).map_err(unknowable)?;
            found.extend(versions.into_iter().map(|(name, _)| name).zip(blobs));
            if !own.is_empty() {
                let elsewhere = gone::elsewhere(repository).map_err(unknowable)?;
                let elsewhere: HashSet<_> = elsewhere.iter().map(|(name, _)| name).collect();
                own.retain(|name| !elsewhere.contains(name));
            }
        }
        let copy = |name: String| Some((files::read(&self.copies.join(&name)).ok()?, name));
        found.extend(own.into_iter().filter_map(copy).map(|(bytes, name)| (name, bytes)));
        for (name, bytes) in found {
            // What never was a receipt here may go.
            let receipt = Receipt::read(&name, bytes, self.project()?).ok();
            self.gone.extend(
                receipt.map(|receipt| Letter { receipt: Arc::new(receipt), is_gone: true }),
            );
        }
        Ok(())
    }

    fn memo(&self) -> MutexGuard<'_, HashMap<String, Arc<Receipt>>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn parsed(&self, name: &str) -> Result<Receipt> {
        let (path, project) = (self.top.join(SENT).join(name), self.project()?);
        let bytes = match path.symlink_metadata() {
            Ok(file) if file.is_symlink() => {
                Err(Error::OutOfScope("this is a link, and none is followed there".into()))
            }
            Ok(file) => limits::check_receipt_size(file.len()).and_then(|()| files::read(&path)),
            Err(error) => Err(io_error(&error)),
        };
        bytes
            .and_then(|bytes| Receipt::read(name, bytes, project))
            .map_err(|error| error.in_file(format!("{SENT}/{name}")))
    }

    fn letter(&self, id: u64) -> Result<Letter> {
        let start = format!("{id:016x}");
        let named = self.names[self.names.partition_point(|name| *name < start)..].iter();
        let mut receipt = Err(Error::NotFound("a receipt has gone".into()));
        for name in named.take_while(|name| name.starts_with(&start)) {
            let known = self.memo().get(name).cloned();
            receipt = known.map_or_else(|| self.parsed(name).map(Arc::new), Ok);
            self.memo().insert(name.clone(), receipt.clone()?);
        }
        receipt.map(|receipt| Letter { receipt, is_gone: false })
    }

    /// Those about a file. Of a long line of receipts, the last one has all that holds, unless `are_all_needed`.
    fn letters(&self, path: &str, are_all_needed: bool) -> Vec<Result<Letter>> {
        let document = document_name(path);
        let is_about = |letter: &&Letter| {
            letter.receipt.body.paths().any(|path| document_name(path) == document)
        };
        let mut letters: Vec<_> = self.gone.iter().filter(is_about).cloned().map(Ok).collect();
        let Some(filed) = self.index.files.get(&document) else { return letters };
        let is_enough = filed.all.len() > FEW && letters.is_empty() && !are_all_needed;
        let last = is_enough.then(|| self.letter(filed.only_tip()?).ok()).flatten();
        match last.filter(|last| self.signers().name_of(&last.receipt.key).is_some()) {
            Some(last) => letters.push(Ok(last)),
            None => letters.extend(filed.all.iter().map(|id| self.letter(*id))),
        }
        letters
    }

    /// From the top, as receipts have it.
    pub fn name_of(&self, path: &Path) -> String {
        text_of(path.strip_prefix(&self.top).unwrap_or(path))
            .replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Every file that a receipt is about.
    pub fn paths(&self) -> BTreeSet<&String> {
        let gone = self.gone.iter().flat_map(|letter| letter.receipt.body.paths());
        let gone = gone.filter(|path| !self.index.files.contains_key(&document_name(path)));
        self.index.files.values().map(|filed| &filed.path).chain(gone).collect()
    }

    pub fn has_receipt_for(&self, path: &Path) -> bool {
        !self.letters(&self.name_of(path), false).is_empty()
    }

    pub fn skips(&self, path: &Path) -> bool {
        self.skipped.contains(&self.name_of(path))
    }

    /// Whether there is no such file, in either form.
    pub fn is_vacant(&self, name: &str) -> bool {
        let path = self.top.join(name);
        let twin = earlier_twin(&path).unwrap_or_else(|| later_twin(&path));
        !self.skipped.contains(name)
            && [path, twin].iter().all(|path| matches!(files::stamp(path), Err(Error::NotFound(_))))
    }

    pub(super) fn post_at(
        &self,
        name: &str,
        was: &[String],
        document: Option<&Document>,
        are_all_needed: bool,
    ) -> (Post, Vec<Letter>) {
        let (mut letters, mut faults) = (Vec::new(), self.faults.clone());
        for letter in [name]
            .into_iter()
            .chain(was.iter().map(String::as_str))
            .flat_map(|path| self.letters(path, are_all_needed))
        {
            match letter {
                Ok(letter) => letters.push(letter),
                Err(fault) => faults.push(fault),
            }
        }
        let mut post = Post::of(name, was, &letters, self.signers(), document);
        post.doubts.extend(self.is_left_out().then(|| Doubt::NoSigners(LEFT_OUT.into())));
        let is_unpushed = letters.iter().any(|letter| self.unpushed.contains(&letter.receipt.name));
        post.doubts.extend(is_unpushed.then(|| Doubt::Unpushed(self.unpushed_cause.clone())));
        post.doubts.extend(faults.iter().map(|fault| Doubt::Invalid(fault.to_string())));
        (post, letters)
    }

    /// `document` is null for a file that is gone, or cannot be read.
    pub fn post(&self, path: &Path, document: Option<&Document>) -> Post {
        let name = self.name_of(path);
        let (own, letters) = self.post_at(&name, &[], document, false);
        let mut was = own.former_paths(&letters);
        let may_be_back = !own.later_paths(&letters).is_empty();
        let is_new = was.is_empty() && (own.says_nothing() || may_be_back) && own.doubts.is_empty();
        was.extend(document.filter(|_| is_new).and_then(|document| self.origin(&name, document)));
        let was = self.left_behind(was);
        if was.is_empty() { own } else { self.post_at(&name, &was, document, false).0 }
    }

    /// Every receipt behind it.
    pub fn letters_of(&self, post: &Post) -> Vec<Letter> {
        self.post_at(post.path(), post.was(), None, true).1
    }

    /// The key with this fingerprint, where it signed a receipt on this branch or another.
    pub fn key_with(&self, fingerprint: &str) -> Option<Key> {
        let elsewhere = || {
            let versions = gone::elsewhere(&Repository::around(&self.top)?).ok()?;
            let blobs =
                Git::within(&self.top).blobs(versions.iter().map(|(_, id)| id.as_str())).ok()?;
            let project = self.project().ok()?;
            let read = versions
                .iter()
                .zip(blobs)
                .filter_map(|((name, _), bytes)| Receipt::read(name, bytes, project).ok());
            Some(read.collect::<Vec<_>>())
        };
        let here = self.names.iter().filter_map(|name| self.parsed(name).ok());
        let all = here.chain(std::iter::once_with(elsewhere).flatten().flatten());
        all.map(|receipt| receipt.key).find(|key| key.fingerprint() == fingerprint)
    }

    /// Returns its path. The copy tells this computer if it ever goes from the branch.
    pub fn deliver(&self, name: &str, text: &str) -> Result<PathBuf> {
        let (path, copy) = (unlinked(&self.top, SENT)?.join(name), self.copies.join(name));
        let write = |path: &Path| {
            files::replace(path, None, text.as_bytes())
                .map(drop)
                .map_err(|error| error.in_file(path.display()))
        };
        create_private_dir(&copy.with_file_name(""))
            .map_err(|error| io_error(&error).in_file(self.own_folder.display()))?;
        create_parent(&path).map_err(|error| error.in_file(SENT))?;
        write(&path).and_then(|()| write(&copy)).map(|()| path)
    }
}
