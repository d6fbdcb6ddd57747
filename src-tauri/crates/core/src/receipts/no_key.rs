//! In the place of `key.rs` without the feature `signing`. No key can be had, so no receipt counts
//! and none is written.

use std::convert::Infallible;

use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key(Infallible);

pub struct SecretKey(Infallible);

impl Key {
    pub fn read(_line: &str) -> Option<Self> {
        None
    }

    pub fn line(&self) -> String {
        match self.0 {}
    }

    pub fn fingerprint(&self) -> String {
        match self.0 {}
    }

    pub(super) fn that_signed(_message: &str, _signature: &str) -> Option<Self> {
        None
    }
}

impl SecretKey {
    pub fn from_seed(_seed: &[u8; 32]) -> Result<Self> {
        Self::read(&[])
    }

    pub fn read(_text: &[u8]) -> Result<Self> {
        Err(Error::Refused(
            "this app cannot sign a Send: it was built without the feature `files`".into(),
        ))
    }

    pub fn text(&self) -> Result<String> {
        match self.0 {}
    }

    pub fn public(&self) -> Key {
        match self.0 {}
    }

    pub(super) fn sign(&self, _message: &str) -> Result<String> {
        match self.0 {}
    }
}
