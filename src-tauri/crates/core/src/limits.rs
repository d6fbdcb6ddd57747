//! Bounds on input. Real files stay under 50 KB, so none of these is met in ordinary use.

use crate::{Error, Result};

pub const FILE_BYTES: usize = 16 << 20;
pub(crate) const FRONTMATTER_BYTES: usize = 256 << 10;
pub(crate) const NESTING: usize = 64;
pub(crate) const ANSWER_BYTES: usize = 100 << 10;
/// A file within the size limit can still hold millions of tiny entries.
const ENTRIES: usize = 200_000;
const CHOICES: usize = 1_000_000;
pub(crate) const DIAGNOSTICS: usize = 1_000;

pub const REPLY_BYTES: usize = 1 << 20;
pub(crate) const PAGE_BYTES: usize = 300_000;

pub const REQUEST_BYTES: usize = 256 << 10;
pub(crate) const REQUEST_QUESTIONS: usize = 50;
/// One for each letter.
pub(crate) const REQUEST_CHOICES: usize = 26;
pub const REPORT_CHARACTERS: usize = 300;
/// For one project.
pub const PENDING_REQUESTS: usize = 50;

const RECEIPT_BYTES: u64 = 4 << 20;
/// For one repository.
pub const RECEIPTS: usize = 50_000;
/// The files of questions and decisions that are fetched from one branch.
pub const BRANCH_FILES: usize = 10_000;
pub(crate) const PEOPLE_BYTES: usize = 256 << 10;
pub(crate) const NAME_CHARACTERS: usize = 100;

pub fn check_file_size(bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES as u64 {
        return Err(Error::Limit("the file is larger than the limit of 16 MiB".into()));
    }
    Ok(())
}

pub fn check_receipt_size(bytes: u64) -> Result<()> {
    if bytes > RECEIPT_BYTES {
        return Err(Error::Limit("the receipt is larger than the limit of 4 MiB".into()));
    }
    Ok(())
}

pub(crate) fn check_entries(count: usize) -> Result<()> {
    if count > ENTRIES {
        return Err(Error::Limit("the file holds more than the limit of 200,000 entries".into()));
    }
    Ok(())
}

/// Adds a question's choices to the file's total.
pub(crate) fn count_choices(total: &mut usize, choices: usize) -> Result<()> {
    *total += choices;
    if *total > CHOICES {
        return Err(Error::Limit("the file holds more than the limit of 1,000,000 choices".into()));
    }
    Ok(())
}

pub fn check_answer(text: &str) -> Result<()> {
    if text.len() > ANSWER_BYTES {
        return Err(Error::Limit("the text is longer than the limit of 100 KiB".into()));
    }
    Ok(())
}

pub fn reply_too_large() -> Error {
    Error::Limit("the reply is larger than the limit of 1 MiB".into())
}

pub(crate) fn too_deep(line: u32) -> Error {
    Error::Limit(format!("line {line}: nested deeper than the limit of {NESTING} levels"))
}

pub fn check_request_size(bytes: usize) -> Result<()> {
    if bytes > REQUEST_BYTES {
        let cause = "the request is larger than the limit of 256 KiB; shorten its texts";
        return Err(Error::Limit(cause.into()));
    }
    Ok(())
}
