//! The YAML block at the top of a file. A slip in one entry does not hide the others.

use std::ops::Range;

use serde_json::Value;

use super::yaml::{Budget, YamlError};
use super::{Line, Page, Shape, item_id};
use crate::model::{Diagnostics, Metadata, MetadataEntry};
use crate::text::pattern;
use crate::{Error, Result, limits};

/// The frontmatter, and how many of the page's lines it takes.
pub(super) fn read(page: &Page, diagnostics: &mut Diagnostics) -> Result<(Metadata, usize)> {
    let lines = &page.lines[..];
    let is_comment = |text: &str| text.starts_with("<!--") && text.ends_with("-->");
    let is_filled = |&line: &Line| line.shape != Shape::Blank && !is_comment(page.content(line));
    let Some(open) = lines.iter().position(is_filled) else { return Ok(Default::default()) };
    let opening = page.content(lines[open]);
    let is_cut_mark = opening.bytes().all(|byte| byte == b'-') && open + 1 == lines.len();
    // mdformat takes frontmatter for a rule and a heading, and puts the heading on one line.
    let heading = (open + 1..lines.len()).find(|&at| is_filled(&lines[at]));
    if let Some(at) = heading
        .filter(|&at| lines[open].shape == Shape::Rule && lines[at].shape == Shape::Heading(2))
        && pattern!(r"^## [a-z][a-z_\\]*:(?: |$)").is_match(page.content(lines[at]))
    {
        return Ok((
            Metadata { entries: folded_entries(page, lines[at]), unreadable: None },
            at + 1,
        ));
    }
    if opening != "---" && !is_cut_mark {
        return Ok(Default::default());
    }

    let is_item = |&line: &Line| {
        line.indent() == 0
            && matches!(line.shape, Shape::Heading(2..))
            && item_id(&page.title(line)).is_some()
    };
    let is_end = |line: Line| line.indent() < 2 && matches!(page.content(line), "---" | "...");
    let inner = &lines[open + 1..];
    let stop = inner.iter().position(|line| is_end(*line) || is_item(line));
    let is_closed = stop.is_some_and(|stop| is_end(inner[stop]));
    let length = match stop {
        Some(stop) if is_closed => stop,
        _ => inner.iter().position(|line| line.is_heading()).unwrap_or(inner.len()),
    };
    let block = &inner[..length];
    let has_body = length < inner.len();
    if !is_closed && has_body && !block.iter().any(|&line| page.content(line).contains(':')) {
        // Only a rule at the top of the text.
        return Ok(Default::default());
    }

    let line = lines[open].number;
    if span_of(block).len() > limits::FRONTMATTER_BYTES {
        return Err(Error::Limit(format!(
            "line {line}: the frontmatter is larger than the limit of 256 KiB"
        )));
    }
    let mut metadata = Metadata::default();
    match entries(page, block, diagnostics) {
        Ok(entries) => metadata.entries = entries,
        Err(YamlError::TooDeep) => return Err(limits::too_deep(line)),
        Err(_) => {
            metadata.unreadable =
                Some("the frontmatter's aliases expand beyond the limit of 2 MiB".into())
        }
    }
    if !is_closed {
        metadata.unreadable =
            Some("the frontmatter has no closing `---`; the file may be cut short".into());
    }
    if let Some(cause) = &mut metadata.unreadable {
        diagnostics.error("unreadable_frontmatter", line, cause.as_str());
        *cause = format!("line {line}: {cause}");
    }
    Ok((metadata, open + 1 + length + usize::from(is_closed)))
}

/// The entries of `key: value key: value`.
pub(crate) fn folded_entries(page: &Page, line: Line) -> Vec<MetadataEntry> {
    let text = &page.raw(line)[..page.raw(line).floor_char_boundary(limits::FRONTMATTER_BYTES)];
    let keys: Vec<_> = pattern!(r"(?:^|\s)[a-z][a-z_\\]*:(?:\s|$)").find_iter(text).collect();
    let (budget, ends) = (Budget::new(), keys.iter().skip(1).map(|next| next.start()));
    let entry = |(key, end): (&regex::Match, usize)| {
        let words = text[key.end()..end].trim_end();
        let name = key.as_str().trim().trim_end_matches(':').replace('\\', "");
        let parsed = budget
            .parse(&format!("value: {}", words.replace('\\', "")))
            .ok()
            .filter(|_| !words.is_empty());
        let value = parsed.and_then(|mut pairs| pairs.pop()).map(|(_, value)| exact(value, words));
        let start = line.start() + key.end();
        MetadataEntry {
            value: value.ok_or_else(|| format!("{name}: {words}")),
            key: name,
            line: line.number,
            span: Some(start..start + words.len()),
        }
    };
    keys.iter().zip(ends.chain([text.len()])).map(entry).collect()
}

/// An id may have more digits than a number can hold.
fn exact(value: Value, words: &str) -> Value {
    if !value.is_u64() && !words.is_empty() && words.bytes().all(|byte| byte.is_ascii_digit()) {
        words.into()
    } else {
        value
    }
}

fn span_of(lines: &[Line]) -> Range<usize> {
    lines.first().zip(lines.last()).map_or(0..0, |(first, last)| first.start()..last.end())
}

fn entries(
    page: &Page,
    block: &[Line],
    diagnostics: &mut Diagnostics,
) -> Result<Vec<MetadataEntry>, YamlError> {
    let is_entry =
        |&line: &Line| line.shape != Shape::Blank && !page.content(line).starts_with('#');
    let margin = block.iter().find(|line| is_entry(line)).map_or(0, |line| line.indent());
    let starts_entry = |line: &Line| {
        is_entry(line)
            && line.indent() <= margin
            && !page.content(*line).starts_with(['-', ']', '}'])
    };
    let groups: Vec<&[Line]> =
        block.chunk_by(|_, next| !starts_entry(next)).filter(|group| is_entry(&group[0])).collect();
    let entry = |group: Option<&[Line]>, key: &str, value: Result<Value, String>| {
        let line = group.and_then(<[Line]>::first).or(block.first()).copied();
        let span = line.and_then(|line| value_span(page, line)).filter(|_| group.is_some());
        // `flag:` with nothing after it was cut off; it does not say "null".
        let is_blank =
            matches!(value, Ok(Value::Null)) && span.as_ref().is_some_and(Range::is_empty);
        let words = span.clone().map_or("", |span| &page.text[span]);
        let value =
            if is_blank { Err(format!("{key}:")) } else { value.map(|value| exact(value, words)) };
        MetadataEntry {
            key: key.trim().to_lowercase(),
            value,
            line: line.map_or(1, |line| line.number),
            span,
        }
    };

    let budget = Budget::new();
    match budget.parse(&page.text[span_of(block)]) {
        Ok(pairs) => {
            let is_aligned = pairs.len() == groups.len();
            let groups = groups.iter().map(|&group| Some(group).filter(|_| is_aligned));
            let placed = pairs.into_iter().zip(groups.chain(std::iter::repeat(None)));
            return Ok(placed.map(|((key, value), group)| entry(group, &key, Ok(value))).collect());
        }
        Err(YamlError::Syntax(_)) => {}
        Err(limit) => return Err(limit),
    }
    let mut entries = Vec::new();
    for group in groups {
        let text = &page.text[span_of(group)];
        match budget.parse(text) {
            Ok(pairs) => {
                entries.extend(pairs.into_iter().map(|(k, v)| entry(Some(group), &k, Ok(v))))
            }
            Err(YamlError::Syntax(cause)) => {
                let cause = cause.split(" at line ").next().unwrap_or_default();
                let message = format!("this is not valid YAML: {cause}");
                diagnostics.warn("yaml_slip", group[0].number, message);
                entries.push(entry(
                    Some(group),
                    text.split(':').next().unwrap_or_default(),
                    Err(text.into()),
                ));
            }
            Err(limit) => return Err(limit),
        }
    }
    Ok(entries)
}

/// The value on a `key: value # comment` line.
fn value_span(page: &Page, line: Line) -> Option<Range<usize>> {
    let raw = page.raw(line);
    let start = pattern!(r"^[^:{\[]*:[ \t]*").find(raw)?.end();
    let value = &raw[start..];
    let length = if value.starts_with('#') { 0 } else { value.find(" #").unwrap_or(value.len()) };
    Some(line.start() + start..line.start() + start + value[..length].trim_end().len())
}
