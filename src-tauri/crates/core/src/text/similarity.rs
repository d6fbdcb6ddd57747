//! How alike two texts are, by the words that they share.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

/// The distinct words of a text. Scripts written without spaces give pairs of characters.
#[derive(Debug, Default)]
pub(crate) struct Words(Vec<u64>);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut hashes = Self::in_order(text);
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    pub fn in_order(text: &str) -> Vec<u64> {
        let text = text.to_lowercase();
        let mut hashes = Vec::new();
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let chars: Vec<(usize, char)> =
                if word.is_ascii() { Vec::new() } else { word.char_indices().collect() };
            if chars.len() > 2 && chars.iter().any(|&(_, c)| c >= '\u{2e80}') {
                let pairs = chars.windows(2).map(|w| &word[w[0].0..w[1].0 + w[1].1.len_utf8()]);
                hashes.extend(pairs.map(|pair| xxh3_64(pair.as_bytes())));
            } else if !matches!(word, "a" | "an" | "the") {
                hashes.push(xxh3_64(word.as_bytes()));
            }
        }
        hashes
    }

    /// The Dice coefficient: 0 for nothing in common, 1 for the same words.
    pub fn likeness(&self, other: &Self) -> f32 {
        match self.0.len() + other.0.len() {
            0 => 1.0,
            total => 2.0 * self.shared(other) as f32 / total as f32,
        }
    }

    /// Whether one has all the words of the other.
    pub fn is_nested_with(&self, other: &Self) -> bool {
        self.shared(other) == self.0.len().min(other.0.len())
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.shared(other) == self.0.len()
    }

    fn shared(&self, other: &Self) -> usize {
        self.0.iter().filter(|word| other.0.binary_search(word).is_ok()).count()
    }
}

/// Finds the most alike among many texts without comparing against each of them.
pub(crate) struct Likeness {
    texts: Vec<Words>,
    holders: HashMap<u64, Vec<u32>>,
}

impl Likeness {
    /// How many texts one search compares in full. The rarest words pick them.
    const CANDIDATES: usize = 24;

    pub fn among(texts: impl Iterator<Item = Words>) -> Self {
        let texts: Vec<Words> = texts.collect();
        let mut holders: HashMap<u64, Vec<u32>> = HashMap::new();
        for (position, words) in texts.iter().enumerate() {
            for &word in &words.0 {
                holders.entry(word).or_default().push(position as u32);
            }
        }
        Self { texts, holders }
    }

    /// Positions and likenesses from `at_least` up, best first.
    pub fn best(&self, wanted: &Words, at_least: f32) -> Vec<(usize, f32)> {
        let mut holders: Vec<_> = wanted.0.iter().filter_map(|w| self.holders.get(w)).collect();
        holders.sort_by_key(|positions| positions.len());
        let mut candidates = Vec::new();
        for &position in holders.into_iter().flatten() {
            if candidates.len() == Self::CANDIDATES {
                break;
            }
            if !candidates.contains(&(position as usize)) {
                candidates.push(position as usize);
            }
        }
        let mut scored: Vec<_> = candidates
            .into_iter()
            .map(|position| (position, wanted.likeness(&self.texts[position])))
            .filter(|&(_, likeness)| likeness >= at_least)
            .collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        scored
    }
}
