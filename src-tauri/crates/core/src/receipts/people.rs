//! Whose receipts count. The list is in the format of OpenSSH's allowed signers.

use super::Key;
use super::NAMESPACE;
use crate::formats::decode;
use crate::limits::{NAME_CHARACTERS, PEOPLE_BYTES};
use crate::text::{one_line, pattern};
use crate::{Error, Result};

const HEADING: &str = "# The people whose Sends count in this repository, as OpenSSH's allowed signers.\n\
    # Only the list on the default branch counts.\n";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    pub key: Key,
}

/// A list, with its text, so that a change keeps all else in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct People {
    text: String,
    /// Each with the position of its line.
    listed: Vec<(usize, Person)>,
}

/// What a receipt's key is held against.
#[derive(Debug, Clone, Default)]
pub struct Signers {
    pub people: Vec<Person>,
    /// Where they are listed, in words.
    pub place: String,
    /// Why nobody is, with the way out.
    pub problem: Option<String>,
    /// Those that the working tree lists.
    pub proposed: Vec<Person>,
    /// This computer's, if it has one.
    pub own: Option<Key>,
}

impl Signers {
    pub fn name_of(&self, key: &Key) -> Option<&String> {
        self.people.iter().find(|person| person.key == *key).map(|person| &person.name)
    }
}

impl Person {
    /// Leaves out of the name what would be a pattern in the list, or end it.
    pub fn new(name: &str, key: Key) -> Self {
        let name = one_line(&name.replace(|c: char| c.is_control() || "\",*?!\\".contains(c), " "));
        let name: String = name.chars().take(NAME_CHARACTERS).collect();
        Self { name: if name.is_empty() { "Someone" } else { name.trim_end() }.into(), key }
    }

    /// Null for a key that is listed only for other purposes.
    fn read(line: &str) -> Result<Option<Self>, &'static str> {
        let parts = pattern!(
            r#"^(?:"([^"]*)"|(\S+))\s+(?:((?:[^\s"]|"[^"]*")+)\s+)??((?:ssh|ecdsa|sk)-\S+\s+\S+)"#
        );
        let parts = parts.captures(line).ok_or("give a name, and then a public key")?;
        let key = Key::read(&parts[4]).ok_or("this public key is damaged")?;
        let name = parts.get(1).or(parts.get(2)).map_or("", |name| name.as_str());
        let is_for_us = match parts.get(3) {
            None => true,
            Some(options) => {
                let only = pattern!(r#"(?i)^namespaces="([^"]*)"$"#).captures(options.as_str());
                let only = only.ok_or("Clarify knows no option but `namespaces`")?;
                only[1].split(',').any(|namespace| [NAMESPACE, "*"].contains(&namespace))
            }
        };
        Ok(is_for_us
            .then(|| Self { name: one_line(name).chars().take(NAME_CHARACTERS).collect(), key }))
    }
}

impl Default for People {
    fn default() -> Self {
        Self { text: HEADING.into(), listed: Vec::new() }
    }
}

impl People {
    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() > PEOPLE_BYTES {
            return Err(Error::Limit("the list is larger than the limit of 256 KiB".into()));
        }
        let (text, mut listed) =
            (decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n"), Vec::new());
        let lines = text.split_inclusive('\n').map(str::trim).enumerate();
        for (at, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            let person = Person::read(line)
                .map_err(|cause| Error::Unreadable(format!("line {}: {cause}", at + 1)))?;
            listed.extend(person.map(|person| (at, person)));
        }
        Ok(Self { text, listed })
    }

    pub fn all(&self) -> Vec<Person> {
        self.listed.iter().map(|(_, person)| person.clone()).collect()
    }

    /// The list's text, with this key on it once.
    pub fn with(&self, Person { name, key }: &Person) -> String {
        if self.listed.iter().any(|(_, own)| own.key == *key) {
            return self.text.clone();
        }
        let gap = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { "\n" };
        let quote = if name.contains(' ') || name.starts_with('#') { "\"" } else { "" };
        format!("{}{gap}{quote}{name}{quote} {}\n", self.text, key.line())
    }

    /// The list's text with no key of this name, or without the one that has this fingerprint.
    pub fn without(&self, name: &str) -> Result<String> {
        let is_meant = |person: &Person| person.name == name || person.key.fingerprint() == name;
        let meant = self.listed.iter().filter(|(_, person)| is_meant(person));
        let lines: Vec<_> = meant.map(|(at, _)| *at).collect();
        if lines.is_empty() {
            return Err(Error::NotFound(format!("nobody is listed as {name:.100}")));
        }
        let all = self.text.split_inclusive('\n').enumerate();
        Ok(all.filter(|(at, _)| !lines.contains(at)).map(|(_, line)| line).collect())
    }
}
