//! What a path in a plan is, going by its text alone.

use crate::text::pattern;

/// The path with `.` and `..` worked out, or why it is out of bounds.
pub(super) fn within_project(path: &str) -> Result<String, &'static str> {
    if pattern!(r"^(?:[/\\]|~[^/\\]*[/\\]|~$|[A-Za-z]:|\$HOME|%[A-Z]+%)").is_match(path) {
        return Err("is an absolute path");
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or("leaves the project")?),
            _ if part.eq_ignore_ascii_case(".git") => return Err("enters .git"),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

fn name_of(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn has_extension(path: &str, extensions: &str) -> bool {
    let extension = name_of(path).rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
}

pub(super) fn is_markdown(path: &str) -> bool {
    has_extension(path, "md markdown mdx")
}

pub(super) fn is_source(path: &str) -> bool {
    has_extension(
        path,
        "rs go py js jsx mjs cjs ts tsx java kt scala cs rb php swift c cc cpp dart ex vue svelte",
    )
}

pub(super) fn is_test(path: &str) -> bool {
    let in_folder = pattern!(r"(?:^|[/\\])(?:tests?|__tests__|Tests)[/\\]");
    let by_name = pattern!(concat!(
        r"^(?:.+[_.](?:test|spec)\.\w+",
        r"|test_.+\.(?:py|rb|c|cc|cpp)|conftest\.py|tests\.(?:rs|py)",
        r"|.+(?:Tests?|Spec|[a-z]IT)\.(?:java|kt|scala|cs|php|swift))$",
    ));
    in_folder.is_match(path) || by_name.is_match(name_of(path))
}

/// What a file is about: `cart` for `src/cart.ts`, `cart.test.ts` and `CartTest.java`.
pub(super) fn subject_of(path: &str) -> String {
    let stem = name_of(path).split('.').next().unwrap_or_default();
    pattern!(r"^test_|_(?:test|spec)$|(?:Tests?|Spec)$").replace(stem, "").to_lowercase()
}
