//! Which files of a branch Clarify fetches and writes, going by their paths alone.

use std::path::Path;

use clarify_core::syntax_of;

use super::tree::parsed;
use crate::discovery::home_of;
use crate::discovery::names::{aidlc_folder_of, is_foreign, is_generated, is_instruction, may_ask};
use crate::mailbox::{ASKED, FOLDER, SENT, receipt_at};

const COMPANIONS: [&str; 3] = ["decisions", "answer-evaluation", "user-context"];
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "svg"];

/// Whether it means the same on every system, and is neither git's nor a second `.clarify`.
fn is_plain(name: &str) -> bool {
    let is_fine = |part: &str| {
        let lower = part.to_lowercase();
        !(part.is_empty()
            || part.ends_with(['.', ' '])
            || part.contains(|c: char| c.is_control() || ['\\', ':'].contains(&c))
            || lower.starts_with(".git")
            || lower == FOLDER)
    };
    let within = [ASKED, SENT].iter().find_map(|own| name.strip_prefix(own)?.strip_prefix('/'));
    within.unwrap_or(name).split('/').all(is_fine)
}

/// Whether an agent may name it as one of its files.
pub(super) fn may_be_document(name: &str) -> bool {
    let path = Path::new(name);
    syntax_of(path).is_some() && is_plain(name) && !is_instruction(path) && !name.starts_with(SENT)
}

/// Whether its name says that it belongs to a project.
pub(super) fn is_document(name: &str) -> bool {
    let path = Path::new(name);
    let is_companion = path
        .file_stem()
        .is_some_and(|stem| COMPANIONS.iter().any(|own| stem.eq_ignore_ascii_case(own)));
    may_be_document(name)
        && (is_companion || may_ask(path))
        && !path.ancestors().skip(1).any(|folder| is_generated(folder) || is_foreign(folder))
}

pub(super) fn is_receipt(name: &str) -> bool {
    receipt_at(name).is_some() && is_plain(name)
}

pub(super) fn is_picture(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    PICTURES.iter().any(|own| extension.eq_ignore_ascii_case(own)) && is_plain(name)
}

/// The folder of the files that are answered together with a document. Empty for the top.
pub(super) fn group_of(name: &str) -> &str {
    let folder = Path::new(name).parent().unwrap_or(Path::new(""));
    aidlc_folder_of(folder).unwrap_or_else(|| home_of(folder)).to_str().unwrap_or_default()
}

/// The paths from the top at which the pictures may be that a document shows.
pub(super) fn pictures_in(name: &str, bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let request = name.starts_with(ASKED).then(|| parsed(name, bytes)).flatten();
    let asker = request.and_then(|file| file.document.asker);
    let resolved = |source: &str| {
        let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
        let start = if source.starts_with('/') { group_of(name) } else { folder };
        let (start, mut parts) = (asker.as_ref().map_or(start, |asker| &asker.project), Vec::new());
        for part in start.split('/').chain(source.split('/')) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()?),
                part => parts.push(part),
            }
        }
        Some(parts.join("/").replace("%20", " ")).filter(|name| is_picture(name))
    };
    let sources = text.split("](").skip(1).filter_map(|rest| match rest.strip_prefix('<') {
        Some(rest) => rest.split('>').next(),
        None => rest.split([')', ' ']).next(),
    });
    sources.filter_map(resolved).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leads_out_or_brings_settings_or_a_list_of_people() {
        assert!(
            ["a/context/decisions.md", ".clarify/asked/1/clarifications.json"]
                .into_iter()
                .all(is_document)
        );
        for name in [
            "../clarifications.md",
            r"a\..\..\clarifications.md",
            "C:clarifications.md",
            ".GIT/clarifications.md",
            "a/.Clarify/asked/1/clarifications.json",
            "questions/CLAUDE.md",
            ".claude/settings.json",
        ] {
            assert!(!is_document(name), "{name}");
        }
        let shown = b"![](../b.png) ![](<c d.svg>) ![](../../../e.png) ![](https://host/f.png)";
        assert_eq!(pictures_in("a/context/q.md", shown), ["a/b.png", "a/context/c d.svg"]);
    }
}
