//! Which document each journal is about, so that none has to be read to find another. It is made
//! from the journals, and made again when it is deleted or damaged.
//!
//! A line is a journal's name, its marks and its document's path as JSON, parted by tabs. A later
//! line replaces an earlier one. A line `#TIME` says that all journals up to that time are in.
//! Lines are added in blocks, and each block ends with a line `=CHECKSUM`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clarify_core::digest;
use memchr::memmem;

use crate::documents::text_of;

const VERSION: &str = "v2";
/// A folder's time moves in steps, so a fresh one may hide a second change.
const TIME_STEP: Duration = Duration::from_millis(20);

/// The marks and the document, or null for a journal whose document has left.
type Entry = Option<(Vec<String>, PathBuf)>;

#[derive(Debug, Clone)]
pub(super) struct Catalog {
    path: PathBuf,
    read: Arc<Mutex<ReadSoFar>>,
}

#[derive(Debug, Default)]
struct ReadSoFar {
    text: String,
    /// The paths that have each mark, as JSON. Only filled when a document has no journal.
    marked: HashMap<String, Vec<String>>,
    marked_to: usize,
    /// The file cannot be mended or added to, so the text is all there is.
    is_detached: bool,
}

fn parts(line: &str) -> Option<[&str; 3]> {
    let mut parts = line.splitn(3, '\t');
    Some([parts.next()?, parts.next()?, parts.next()?])
}

/// How many bytes they take. Null where one is damaged.
fn whole_blocks(text: &str) -> Option<usize> {
    let (ends, mut start) = (memmem::Finder::new("\n="), 0);
    while let Some(length) = ends.find(&text.as_bytes()[start..]) {
        let (lines, rest) = text[start..].split_at(length + 1);
        let Some((sum, _)) = rest.split_once('\n') else { break };
        (sum[1..] == digest(lines.get(1..)?.as_bytes())).then_some(())?;
        start += lines.len() + sum.len() + 1;
    }
    Some(start)
}

impl Catalog {
    pub fn at(path: PathBuf) -> Self {
        Self { path: path.with_extension(VERSION), read: Arc::default() }
    }

    /// With the whole blocks that were added since the last time.
    fn read(&self) -> MutexGuard<'_, ReadSoFar> {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let length = fs::metadata(&self.path).map_or(0, |file| file.len());
        if read.is_detached || length == read.text.len() as u64 {
            return read;
        }
        if length < read.text.len() as u64 {
            *read = ReadSoFar::default();
        }
        let (known, Ok(mut file)) = (read.text.len(), File::open(&self.path)) else { return read };
        let added = file
            .seek(SeekFrom::Start(known as u64))
            .and_then(|_| file.read_to_string(&mut read.text));
        match added.ok().and_then(|_| whole_blocks(&read.text[known..])) {
            Some(whole) => read.text.truncate(known + whole),
            None => {
                *read = ReadSoFar {
                    is_detached: fs::remove_file(&self.path).is_err(),
                    ..ReadSoFar::default()
                }
            }
        }
        read
    }

    fn append(&self, lines: &str) {
        let (mut read, block) = (self.read(), format!("\n{lines}={}\n", digest(lines.as_bytes())));
        let file = || File::options().append(true).create(true).open(&self.path);
        read.is_detached = read.is_detached
            || file().and_then(|mut file| file.write_all(block.as_bytes())).is_err();
        if read.is_detached {
            read.text += &block;
        }
    }

    fn line(name: &str, entry: Entry) -> String {
        let (marks, path) = entry.unwrap_or_default();
        format!("{name}\t{}\t{}\n", marks.join(" "), serde_json::json!(text_of(&path)))
    }

    pub fn add(&self, name: &str, entry: Entry) {
        self.append(&Self::line(name, entry));
    }

    /// Adds the journals that it lacks, such as an earlier release's.
    pub fn update(&self, folder: &Path, identify: impl Fn(&str, &Path) -> Entry) {
        let Ok(changed) = fs::metadata(folder).and_then(|folder| folder.modified()) else { return };
        let (read, stamp) = (self.read(), format!("#{changed:?}\n"));
        if memmem::rfind(read.text.as_bytes(), stamp.as_bytes()).is_some() {
            return;
        }
        let known: HashSet<&str> =
            read.text.lines().filter_map(parts).map(|[name, ..]| name).collect();
        let mut lines = String::new();
        for journal in fs::read_dir(folder).into_iter().flatten().flatten() {
            if let Some(name) = journal
                .file_name()
                .to_str()
                .and_then(|name| name.strip_suffix(".jsonl"))
                .filter(|name| !known.contains(name))
            {
                // One that is empty is still being begun.
                lines.extend(
                    journal
                        .metadata()
                        .is_ok_and(|file| file.len() > 0)
                        .then(|| Self::line(name, identify(name, &journal.path()))),
                );
            }
        }
        lines.extend(changed.elapsed().map_or(true, |age| age > TIME_STEP).then_some(stamp));
        drop(read);
        if !lines.is_empty() {
            self.append(&lines);
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.read().text.contains('\t')
    }

    pub fn under(&self, folder: &Path) -> Vec<PathBuf> {
        let (read, quoted) = (self.read(), serde_json::json!(text_of(folder)).to_string());
        let text = &read.text;
        let lines_with = |words: String| {
            let found = memmem::find_iter(text.as_bytes(), words.as_bytes()).into_owned();
            found.filter_map(|at| {
                Some((at, parts(text[text[..at].rfind('\n')? + 1..].lines().next()?)?))
            })
        };
        let mut latest: BTreeMap<&str, (usize, &str)> =
            lines_with(format!("\t{}", &quoted[..quoted.len() - 1]))
                .map(|(at, [name, _, path])| (name, (at, path)))
                .collect();
        for (at, [name, ..]) in lines_with("\t\"\"\n".into()) {
            if latest.get(name).is_some_and(|&(known, _)| known < at) {
                latest.remove(name);
            }
        }
        let paths =
            latest.into_values().filter_map(|(_, path)| serde_json::from_str::<PathBuf>(path).ok());
        paths.filter(|path| path.starts_with(folder)).collect()
    }

    pub fn marked<'a>(&self, marks: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
        let ReadSoFar { text, marked, marked_to, .. } = &mut *self.read();
        for [_, marks, path] in text[*marked_to..].lines().filter_map(parts) {
            marks
                .split(' ')
                .for_each(|mark| marked.entry(mark.into()).or_default().push(path.into()));
        }
        *marked_to = text.len();
        let paths: HashSet<&String> = marks.filter_map(|mark| marked.get(mark)).flatten().collect();
        paths.into_iter().filter_map(|path| serde_json::from_str(path).ok()).collect()
    }
}
