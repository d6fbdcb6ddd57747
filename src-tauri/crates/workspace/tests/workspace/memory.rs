//! Documents in memory. It is written from outside the crate, as a host's store would be.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use clarify_core::journal::{OtherBranch, Resolution};
use clarify_core::{Error, Result};
use clarify_workspace::documents::{Branches, Change, Documents, Replaced, Stamp, Version, Watch};
use clarify_workspace::{AnswerRequest, Session, Update};

use crate::sandbox::Sandbox;

#[derive(Debug, Default)]
pub struct Memory {
    documents: Mutex<BTreeMap<PathBuf, (Vec<u8>, SystemTime)>>,
    watchers: Mutex<Vec<Sender<Change>>>,
    /// Those that only a read would download.
    in_the_cloud: Mutex<BTreeSet<PathBuf>>,
    stamps_asked: AtomicUsize,
    /// The commits of two branches since they parted, the checked-out one first.
    pub branches: Mutex<[Vec<Vec<u8>>; 2]>,
}

impl Memory {
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        let path = path.as_ref().to_owned();
        self.documents.lock().unwrap().insert(path.clone(), (bytes.into(), SystemTime::now()));
        self.watchers.lock().unwrap().retain(|tell| tell.send(Some(vec![path.clone()])).is_ok());
    }

    pub fn remove(&self, path: &Path) {
        self.documents.lock().unwrap().remove(path);
    }
}

fn missing() -> Error {
    Error::NotFound("there is no such document".into())
}

impl Watch for Memory {}

impl Documents for Memory {
    fn is_placeholder(&self, path: &Path) -> bool {
        self.in_the_cloud.lock().unwrap().contains(path)
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.in_the_cloud.lock().unwrap().remove(path);
        self.documents.lock().unwrap().get(path).map(|(bytes, _)| bytes.clone()).ok_or_else(missing)
    }

    fn replace(&self, path: &Path, expected: Option<&[u8]>, bytes: &[u8]) -> Result<Replaced> {
        if self.read(path).ok().as_deref() != expected {
            return Ok(Replaced::Outdated);
        }
        self.write(path, bytes);
        Ok(Replaced::Done)
    }

    fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, bool)>> {
        let child = |path: &PathBuf| {
            let child = folder.join(path.strip_prefix(folder).ok()?.iter().next()?);
            Some((child.clone(), child != *path))
        };
        let children: BTreeSet<_> =
            self.documents.lock().unwrap().keys().filter_map(child).collect();
        if children.is_empty() { Err(missing()) } else { Ok(children.into_iter().collect()) }
    }

    fn stamp(&self, path: &Path) -> Result<Stamp> {
        self.stamps_asked.fetch_add(1, Ordering::Relaxed);
        if let Some((bytes, modified)) = self.documents.lock().unwrap().get(path) {
            return Ok(Stamp { modified: *modified, length: bytes.len() as u64, is_folder: false });
        }
        self.list(path).map(|_| Stamp {
            modified: SystemTime::UNIX_EPOCH,
            length: 0,
            is_folder: true,
        })
    }

    /// `/project-1` is `/project-0` after a move.
    fn identity(&self, folder: &Path) -> Option<String> {
        folder.iter().nth(1)?.to_str()?.starts_with("project-").then(|| "project".into())
    }

    fn checkout(&self, _: &Path) -> Option<String> {
        Some(self.branches.lock().unwrap().iter().map(Vec::len).sum::<usize>().to_string())
    }

    fn branches(&self, _: &Path, _: &dyn Fn(&Version, &Version) -> bool) -> Option<Branches> {
        let read = |commits: &Vec<Vec<u8>>| {
            Vec::from_iter(commits.iter().map(|bytes| Version::read(bytes.clone(), None)))
        };
        let [own, mut other] = self.branches.lock().unwrap().each_ref().map(read);
        Some(Branches {
            committed: own.last()?.clone(),
            others: vec![OtherBranch { tip: other.pop()?, since_fork: own }],
        })
    }

    fn watch(&self, tell: Sender<Change>) -> Box<dyn Watch> {
        self.watchers.lock().unwrap().push(tell);
        Box::new(Self::default())
    }
}

#[test]
fn documents_that_are_no_files_are_found_answered_watched_and_restored() {
    const BLANK: &str = "### Q1: Ship it? [MUST ANSWER]\nA. Yes\nB. No\n\n**Answer:**\n";
    let (sandbox, memory) = (Sandbox::new(), Arc::new(Memory::default()));
    let path = Path::new("/nowhere/skill/context/clarifications.md");
    memory.write(path, BLANK);
    let (tell, updates) = channel();
    let workspace = crate::workspace(&sandbox).with_documents(memory.clone());
    let session = Session::new(workspace, move |update| drop(tell.send(update)));
    let id = session.open(Path::new("/nowhere")).unwrap().project.unwrap();

    let request = AnswerRequest::Letters { choices: vec!["B".into()], text: String::new() };
    session.change(&id, |project| project.answer(path, "Q1", &request)).unwrap();
    let answered = memory.read(path).unwrap();
    assert!(
        answered.ends_with(b"**Answer:** B\n")
            && session.inbox().projects[0].progress.answered == 1
    );

    memory.write(path, BLANK);
    let mut told = std::iter::from_fn(|| updates.recv_timeout(Duration::from_secs(30)).ok());
    assert!(
        told.any(
            |update| matches!(update, Update::Inbox(inbox) if inbox.projects[0].needs_attention)
        )
    );
    session.change(&id, |project| project.restore(path, &Resolution::Restore, false)).unwrap();
    assert_eq!(memory.read(path).unwrap(), answered);
}

#[test]
fn opening_a_synced_folder_downloads_only_what_may_ask() {
    let (sandbox, memory) = (Sandbox::new(), Arc::new(Memory::default()));
    let paths = ["aidlc-docs/plan.md", "notes/open-questions.md", "notes/diary.md"]
        .map(|name| Path::new("/cloud").join(name));
    paths.iter().for_each(|path| memory.write(path, crate::sandbox::stage("Doors", "")));
    memory.in_the_cloud.lock().unwrap().extend(paths.clone());
    let listed = crate::workspace(&sandbox)
        .with_documents(memory.clone())
        .list(Path::new("/cloud"))
        .unwrap();
    assert_eq!(
        (listed[0].files.len(), &*memory.in_the_cloud.lock().unwrap()),
        (2, &BTreeSet::from([paths[2].clone()]))
    );
}

#[test]
fn new_projects_do_not_each_look_through_all_that_ask_the_same() {
    let looks_among = |count: usize| {
        let (sandbox, memory) = (Sandbox::new(), Arc::new(Memory::default()));
        for (root, number) in
            ["/old", "/new"].into_iter().flat_map(|root| (0..count).map(move |n| (root, n)))
        {
            let text = "### Q1: Ship it? [MUST ANSWER]\nA. Yes\nB. No\n\n**Answer:** A\n";
            memory.write(format!("{root}/{number}/clarifications.md"), text);
        }
        let open = |root: &str| {
            let session =
                Session::new(crate::workspace(&sandbox).with_documents(memory.clone()), drop);
            session.open(Path::new(root)).unwrap();
            memory.stamps_asked.swap(0, Ordering::Relaxed)
        };
        open("/old");
        open("/new")
    };
    let (few, many) = (looks_among(15), looks_among(60));
    assert!(many < 5 * few, "{few} looks at 15 projects, and {many} at 60");
}
