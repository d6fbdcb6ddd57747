//! Work on one file that needs no project and no journal.

use std::path::Path;

use clarify_core::{Error, Lint, ParsedFile, Result, limits, syntax_of};
use schemars::JsonSchema;
use serde::Serialize;

use crate::documents::files::{self, write_new};
use crate::documents::text_of;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Converted {
    pub file: String,
    /// Refinements included.
    pub questions: u32,
    pub answers: u32,
    pub decisions: u32,
    /// What the new form cannot hold.
    pub not_carried: Vec<String>,
}

pub fn lint(path: &Path) -> Result<Lint> {
    files::read(path)
        .and_then(|bytes| clarify_core::lint(bytes, syntax_of(path)))
        .map_err(|error| error.in_file(path.display()))
}

/// Writes the file in the form that `target`'s extension names.
pub fn convert(source: &Path, target: &Path, may_replace: bool) -> Result<Converted> {
    let syntax = syntax_of(target).ok_or_else(|| {
        Error::Invalid("the name must end in .md or .json".into()).in_file(target.display())
    })?;
    let file = files::read(source).and_then(|bytes| ParsedFile::read_as(bytes, syntax_of(source)));
    let conversion = file
        .and_then(|file| file.converted(syntax))
        .map_err(|error| error.in_file(source.display()))?;
    write_new(target, conversion.file.bytes(), may_replace)?;
    let document = &conversion.file.document;
    Ok(Converted {
        file: text_of(target),
        questions: document.progress().total,
        answers: document.progress().answered,
        decisions: document.decisions.len() as u32,
        not_carried: conversion.not_carried,
    })
}

/// The text of a file that may hold a colleague's reply, within the limit for one.
pub fn read_reply(path: &Path) -> Result<String> {
    let is_too_large =
        files::stamp(path).is_ok_and(|stamp| stamp.length > limits::REPLY_BYTES as u64);
    let read = if is_too_large { Err(limits::reply_too_large()) } else { files::read(path) };
    read.and_then(clarify_core::decode).map_err(|error| error.in_file(path.display()))
}
