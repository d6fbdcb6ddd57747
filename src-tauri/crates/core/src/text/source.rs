//! A file's bytes as text, and edits of that text as edits of the bytes.

use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

const BOM: char = '\u{feff}';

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
    /// Starts with the byte-order mark, where there is one.
    decoded: String,
    encoding: Encoding,
}

#[derive(Debug, Clone)]
enum Encoding {
    Utf8,
    Utf16 {
        bytes: Vec<u8>,
        big_endian: bool,
    },
    /// Not valid UTF-8. The bytes that are not are read as Windows-1252; `strays` has the offsets
    /// of their characters in the text.
    Legacy {
        bytes: Vec<u8>,
        strays: Vec<u32>,
        has_utf8: bool,
    },
}

impl Source {
    pub fn decode(bytes: Vec<u8>) -> Self {
        let big_endian = match bytes[..] {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => false,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, ..] => true,
            _ => {
                return match String::from_utf8(bytes) {
                    Ok(decoded) => Self { decoded, encoding: Encoding::Utf8 },
                    Err(error) => Self::decode_legacy(error.into_bytes()),
                };
            }
        };
        let utf16 = if big_endian { UTF_16BE } else { UTF_16LE };
        let decoded = utf16.decode_without_bom_handling(&bytes).0.into_owned();
        Self { decoded, encoding: Encoding::Utf16 { bytes, big_endian } }
    }

    fn decode_legacy(bytes: Vec<u8>) -> Self {
        let (mut decoded, mut strays, mut has_utf8) = (String::new(), Vec::new(), false);
        for chunk in bytes.utf8_chunks() {
            has_utf8 |= !chunk.valid().is_ascii();
            decoded.push_str(chunk.valid());
            for stray in WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0.chars() {
                strays.push(decoded.len() as u32);
                decoded.push(stray);
            }
        }
        Self { decoded, encoding: Encoding::Legacy { bytes, strays, has_utf8 } }
    }

    pub fn text(&self) -> &str {
        self.decoded.trim_start_matches(BOM)
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.encoding {
            Encoding::Utf8 => self.decoded.as_bytes(),
            Encoding::Utf16 { bytes, .. } | Encoding::Legacy { bytes, .. } => bytes,
        }
    }

    /// The line of the first byte that is not UTF-8.
    pub fn first_stray_line(&self) -> Option<u32> {
        let Encoding::Legacy { strays, .. } = &self.encoding else { return None };
        let at = *strays.first()? as usize;
        Some(super::line_ranges(&self.decoded).take_while(|line| line.start <= at).count() as u32)
    }

    /// The bytes after the splices. Every byte outside them is copied, not encoded again.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> Result<Vec<u8>> {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let (bytes, line_end) = (self.bytes(), super::line_end(self.text()));
        let bom = self.decoded.len() - self.text().len();
        let added: usize = splices.iter().map(|splice| splice.text.len()).sum();
        let mut result = Vec::with_capacity(bytes.len() + added + 256);
        let (mut in_text, mut in_bytes) = (0, 0);
        for splice in splices {
            let (start, end) = (splice.range.start + bom, splice.range.end + bom);
            if start < in_text {
                return Err(Error::Invalid("two changes name the same place".into()));
            }
            let kept_end = (in_bytes + self.byte_length(in_text..start)).min(bytes.len());
            result.extend_from_slice(&bytes[in_bytes..kept_end]);
            self.encode(&splice.text.replace('\n', line_end), &mut result)?;
            in_bytes = (kept_end + self.byte_length(start..end)).min(bytes.len());
            in_text = end;
        }
        result.extend_from_slice(&bytes[in_bytes..]);
        Ok(result)
    }

    fn byte_length(&self, range: Range<usize>) -> usize {
        match &self.encoding {
            Encoding::Utf8 => range.len(),
            Encoding::Utf16 { .. } => 2 * self.decoded[range].encode_utf16().count(),
            Encoding::Legacy { strays, .. } => {
                let before = |at: usize| strays.partition_point(|&stray| (stray as usize) < at);
                let widened = strays[before(range.start)..before(range.end)]
                    .iter()
                    .filter_map(|&at| self.decoded[at as usize..].chars().next())
                    .map(|stray| stray.len_utf8() - 1);
                range.len() - widened.sum::<usize>()
            }
        }
    }

    fn encode(&self, text: &str, out: &mut Vec<u8>) -> Result<()> {
        match self.encoding {
            Encoding::Utf8 | Encoding::Legacy { has_utf8: true, .. } => out.extend(text.bytes()),
            Encoding::Utf16 { big_endian, .. } => {
                let unit = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                out.extend(text.encode_utf16().flat_map(unit));
            }
            Encoding::Legacy { .. } => {
                let unfit = |c: &char| WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2;
                if let Some(c) = text.chars().find(unfit) {
                    return Err(Error::Encoding(format!(
                        "the file is in Windows-1252, which cannot hold “{c}”; save it as UTF-8 first"
                    )));
                }
                out.extend_from_slice(&WINDOWS_1252.encode(text).0);
            }
        }
        Ok(())
    }
}
