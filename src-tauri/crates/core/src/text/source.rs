//! A file's bytes as text, and edits of that text as edits of the bytes.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::{Error, Result};

pub(crate) const NOT_UTF8: &str = "this is not UTF-8 text; save it as UTF-8";

/// Replaces a range of the text. Line feeds in `text` become the file's own line end.
#[derive(Debug, Clone)]
pub(crate) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Source {
    text: String,
    /// Null where they are the text's own.
    bytes: Option<Vec<u8>>,
    encoding: &'static Encoding,
    /// The first line that is not in that encoding.
    pub undecodable: Option<u32>,
}

impl Source {
    /// UTF-8, or what a byte-order mark says.
    pub fn decode(bytes: Vec<u8>) -> Self {
        let (text, encoding, has_errors) = UTF_8.decode(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        // Wide characters with no mark are valid UTF-8, but full of zeros.
        let is_faulty = |line: &str, number: u32| {
            (has_errors && line.contains(char::REPLACEMENT_CHARACTER))
                || (number == 1 && line.contains('\0'))
        };
        let undecodable = (super::line_ranges(text).zip(1..))
            .take(if has_errors { usize::MAX } else { 1 })
            .find_map(|(line, number)| is_faulty(&text[line], number).then_some(number));
        let (text, bytes) = if text.as_bytes() == bytes {
            (String::from_utf8(bytes).unwrap_or_default(), None)
        } else {
            (text.to_owned(), Some(bytes))
        };
        Self { text, bytes, encoding, undecodable }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The bytes after the splices, with the same byte-order mark and encoding.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> Result<Vec<u8>> {
        require_decoded(self.undecodable)?;
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let line_end = super::line_end(&self.text);
        let added: usize = splices.iter().map(|splice| splice.text.len()).sum();
        let mut bytes = Vec::with_capacity(self.bytes().len() + added + 256);
        bytes.extend(&self.bytes()[..self.bytes().len() - self.encoded(&self.text).len()]);
        let mut copied_to = 0;
        for Splice { range, text } in splices {
            let kept = self.text.get(copied_to..range.start);
            let kept =
                kept.ok_or_else(|| Error::Invalid("two changes name the same place".into()))?;
            bytes.extend_from_slice(&self.encoded(kept));
            bytes.extend_from_slice(&self.encoded(&text.replace('\n', line_end)));
            copied_to = range.end;
        }
        bytes.extend_from_slice(&self.encoded(&self.text[copied_to..]));
        Ok(bytes)
    }

    /// encoding_rs follows the web's standard, which reads UTF-16 and never writes it.
    fn encoded<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        if self.encoding == UTF_8 {
            return text.as_bytes().into();
        }
        let unit = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        text.encode_utf16().flat_map(unit).collect()
    }
}

pub(crate) fn require_decoded(undecodable: Option<u32>) -> Result<()> {
    undecodable.map_or(Ok(()), |line| Err(Error::Encoding(format!("line {line}: {NOT_UTF8}"))))
}
