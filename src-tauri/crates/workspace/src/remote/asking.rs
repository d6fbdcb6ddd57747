//! Which branch asks what. Many branches have a question; the one that brought it is answered.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use clarify_core::Result;

use super::paths::{group_of, is_document, is_receipt, may_be_document};
use super::tree::{self, BRANCH_TRAILER, FILE_TRAILER, Tree};
use crate::git::Git;

/// What a branch shows.
#[derive(Debug, Default)]
pub(super) struct Shown {
    /// The groups of files that it asks in. For the default branch, those that another has taken over.
    groups: BTreeSet<String>,
    is_default: bool,
    /// Documents that no name gives away.
    pub named: BTreeSet<String>,
    pub author: Option<String>,
}

impl Shown {
    pub fn has(&self, group: &str) -> bool {
        self.groups.contains(group) != self.is_default
    }
}

/// One that the default branch lacks.
struct Commit<'a> {
    parents: Vec<&'a str>,
    author: &'a str,
    branch: Option<&'a str>,
    documents: Vec<&'a str>,
    is_send: bool,
}

/// A branch's commits about one group.
#[derive(Default)]
struct Claim<'a> {
    /// By their place in the log, the latest first.
    commits: BTreeSet<usize>,
    /// One of them was made for this very branch.
    is_named: bool,
    /// How many commits the branch has in all.
    length: usize,
    documents: BTreeSet<&'a str>,
}

fn commit(record: &str) -> Option<(&str, Commit<'_>)> {
    let (head, names) = record.split_once('\u{2}')?;
    let mut lines = head.lines();
    let (mut ids, author) = (lines.next()?.split_whitespace(), lines.next()?);
    let trailers = |key: &'static str| head.lines().filter_map(move |line| line.strip_prefix(key));
    let names = || names.split('\0').map(|name| name.trim_start_matches('\n'));
    let named = trailers(FILE_TRAILER).filter(|name| may_be_document(name));
    let id = ids.next()?;
    let commit = Commit {
        parents: ids.collect(),
        author,
        branch: trailers(BRANCH_TRAILER).next(),
        documents: names().filter(|name| is_document(name)).chain(named).collect(),
        is_send: names().any(is_receipt),
    };
    Some((id, commit))
}

/// Of branches that have the same commits, the shortest made them. One that has more has gone on from there.
fn gives_way((name, own): &(&str, Claim), (other_name, other): &(&str, Claim)) -> bool {
    let is_ahead = own.commits != other.commits
        || (!other.is_named, other.length, other_name) < (true, own.length, name);
    !own.is_named && own.commits.is_subset(&other.commits) && is_ahead
}

/// The versions of the documents there that the default branch has had since the other left it.
pub(super) fn since_fork(
    git: Git,
    default: &str,
    tip: &str,
    paths: &[&str],
) -> Result<BTreeSet<(String, String)>> {
    let log =
        ["log", "--format=", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-show-signature"];
    let log = git.text(&[&log[..], &[default, "--not", tip, "--"], paths].concat(), "")?;
    let fields: Vec<_> = log.split('\0').collect();
    let version = |pair: &[&str]| {
        Some((pair[1].into(), pair[0].trim().strip_prefix(':')?.split(' ').nth(3)?.into()))
    };
    Ok(fields.windows(2).filter(|pair| may_be_document(pair[1])).filter_map(version).collect())
}

/// By branch. `tips` are as they were fetched.
pub(super) fn shown(git: Git, tips: &Tree, default: &str) -> Result<BTreeMap<String, Shown>> {
    let base = &tips[default];
    let log = [
        "log",
        "--format=%x01%H %P%n%an%n%B%x02",
        "--name-only",
        "-z",
        "--no-renames",
        "--no-mailmap",
        "--no-show-signature",
        "--stdin",
    ];
    let range: String = tips.values().map(|tip| format!("{tip}\n")).collect();
    let log = git.text(&log, format!("{range}^{base}\n"))?;
    let (ids, commits): (Vec<_>, Vec<_>) = log.split('\u{1}').filter_map(commit).unzip();
    let places: HashMap<_, _> = ids.into_iter().zip(0..).collect();

    let mut claims: BTreeMap<&str, Vec<(&str, Claim)>> = BTreeMap::new();
    for (branch, tip) in tips {
        let (mut pending, mut own) = (vec![tip.as_str()], BTreeSet::<usize>::new());
        while let Some(id) = pending.pop() {
            let new = places.get(id).filter(|place| own.insert(**place));
            pending.extend(new.iter().flat_map(|place| &commits[**place].parents));
        }
        let mut groups: BTreeMap<&str, Claim> = BTreeMap::new();
        for &place in &own {
            for name in &commits[place].documents {
                let claim = groups.entry(group_of(name)).or_default();
                claim.is_named |= commits[place].branch == Some(branch);
                claim.length = own.len();
                claim.commits.insert(place);
                claim.documents.insert(name);
            }
        }
        groups
            .into_iter()
            .for_each(|(group, claim)| claims.entry(group).or_default().push((branch, claim)));
    }

    let (mut all, mut rest) =
        (BTreeMap::<_, Shown>::new(), Shown { is_default: true, ..Shown::default() });
    for (group, rivals) in &claims {
        for (branch, claim) in
            rivals.iter().filter(|own| !rivals.iter().any(|other| gives_way(own, other)))
        {
            let (tip, documents) =
                (&tips[*branch], Vec::from_iter(claim.documents.iter().copied()));
            let paths = if group.is_empty() { &documents[..] } else { &[*group] };
            let (mut own, later) =
                (tree::listed(git, tip, paths)?, since_fork(git, base, tip, paths)?);
            own.retain(|name, _| claim.documents.contains(&**name));
            // A squash leaves a branch's commits out, and brings its files.
            if own.into_iter().all(|version| later.contains(&version)) {
                continue;
            }
            rest.groups.extend(later.is_empty().then(|| (*group).into()));
            let shown = all.entry((*branch).to_owned()).or_default();
            shown.groups.insert((*group).into());
            shown.named.extend(
                documents.iter().filter(|name| !is_document(name)).map(|name| (*name).into()),
            );
            let asked =
                claim.commits.iter().map(|place| &commits[*place]).find(|commit| !commit.is_send);
            shown.author =
                asked.map(|commit| format!("{:.60}", commit.author)).or(shown.author.take());
        }
    }
    all.insert(default.into(), rest);
    Ok(all)
}
