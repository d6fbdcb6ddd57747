//! YAML within a budget. A few kilobytes of aliases can expand to gigabytes, so every value that
//! is built gets paid for.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde_json::Value;

use crate::limits;

#[derive(Debug)]
pub(super) enum YamlError {
    Syntax(String),
    TooDeep,
    TooLarge,
}

pub(super) struct Budget {
    left: Cell<usize>,
    passed: Cell<Option<YamlError>>,
}

impl Budget {
    const BYTES: usize = 2 << 20;
    const BYTES_A_VALUE: usize = 8;

    pub fn new() -> Self {
        Self { left: Cell::new(Self::BYTES), passed: Cell::new(None) }
    }

    /// The pairs of a mapping, in order, with any repeated key.
    pub fn parse(&self, text: &str) -> Result<Vec<(String, Value)>, YamlError> {
        // The scanner takes quadratic time over open brackets, before any value is built.
        let depths = text.bytes().scan(0usize, |depth, byte| {
            match byte {
                b'[' | b'{' => *depth += 1,
                b']' | b'}' => *depth = depth.saturating_sub(1),
                _ => {}
            }
            Some(*depth)
        });
        if depths.max() > Some(limits::NESTING) {
            return Err(YamlError::TooDeep);
        }
        let pairs = Pairs(Paid { budget: self, depth: 0 });
        de::Deserializer::deserialize_any(serde_yaml::Deserializer::from_str(text), pairs).map_err(
            |error| match (self.passed.take(), error.to_string()) {
                (Some(limit), _) => limit,
                (None, cause) if cause.starts_with("repetition limit") => YamlError::TooLarge,
                (None, cause) => YamlError::Syntax(cause),
            },
        )
    }
}

#[derive(Clone, Copy)]
struct Paid<'a> {
    budget: &'a Budget,
    depth: usize,
}

impl Paid<'_> {
    fn pay<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        let left = self.budget.left.get().checked_sub(bytes);
        let passed = match left {
            _ if self.depth > limits::NESTING => YamlError::TooDeep,
            None => YamlError::TooLarge,
            Some(left) => {
                self.budget.left.set(left);
                return Ok(());
            }
        };
        self.budget.passed.set(Some(passed));
        Err(E::custom("over the limit"))
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl<'de> DeserializeSeed<'de> for Paid<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.pay(Budget::BYTES_A_VALUE)?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Paid<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Value, E> {
        Ok(number.to_string().into())
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.pay(text.len()).map(|()| text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self.deeper()).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Value, A::Error> {
        Ok(Pairs(self).visit_map(entries)?.into_iter().collect())
    }

    /// A value with a `!tag`.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        tagged.variant::<de::IgnoredAny>()?.1.newtype_variant_seed(self.deeper())
    }
}

struct Pairs<'a>(Paid<'a>);

impl<'de> Visitor<'de> for Pairs<'_> {
    type Value = Vec<(String, Value)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("`key: value`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let (mut pairs, seed) = (Vec::new(), self.0.deeper());
        while let Some((key, value)) = entries.next_entry_seed(seed, seed)? {
            let key = if let Value::String(key) = key { key } else { key.to_string() };
            pairs.push((key, value));
        }
        Ok(pairs)
    }
}
