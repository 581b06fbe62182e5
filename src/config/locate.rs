//! Finds the line of a value.
//!
//! The YAML parser gives positions only with errors, so this reads up to the value and fails there on purpose.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

pub fn line_of(text: &str, key: &str) -> u32 {
    let failure = Descend(key).deserialize(serde_yaml::Deserializer::from_str(text)).err();
    failure.and_then(|error| error.location()).map_or(1, |location| location.line() as u32)
}

/// The steps that are left, separated by slashes.
#[derive(Clone, Copy)]
struct Descend<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for Descend<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Descend<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("nothing")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        // One value may stand where a list is expected.
        let steps = self.0.strip_prefix("0/").unwrap_or(self.0);
        while let Some(key) = map.next_key::<String>()? {
            match steps.strip_prefix(&key) {
                Some("") => return map.next_value_seed(Descend("")),
                Some(rest) if rest.starts_with('/') => return map.next_value_seed(Descend(&rest[1..])),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Err(de::Error::custom("here"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<(), A::Error> {
        let (step, rest) = self.0.split_once('/').unwrap_or((self.0, ""));
        if let Ok(index) = step.parse::<usize>() {
            for _ in 0..index {
                sequence.next_element::<IgnoredAny>()?;
            }
            sequence.next_element_seed(Descend(rest))?;
        }
        Err(de::Error::custom("here"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_values_in_lists_and_under_keys_with_slashes() {
        let text = "title: x\nrings:\n  - name: a\n  - name: b\n    paths:\n      - p\n      - q\npages:\n  a.md: x\n  docs/a.md: y\n";
        let lines = ["rings/1", "rings/1/paths/1", "rings/0/name/0", "pages/docs/a.md"].map(|key| line_of(text, key));
        assert_eq!(lines, [4, 7, 3, 10]);
    }
}
