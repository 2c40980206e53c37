//! Reading a [`Node`] through serde's derive, so that an error has the place of its value.
//!
//! A scalar is text to us, so a number may be written as a string, and an empty string is no value.

use std::fmt::Display;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};

use super::node::Node;
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};

#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub node: &'a Node,
    /// Whether a member is left out before its type sees it.
    pub skips: fn(&Node) -> bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Mismatch(Cause, Option<Place>);

impl de::Error for Mismatch {
    fn custom<T: Display>(words: T) -> Self {
        Self(Cause::Other(words.to_string()), None)
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = if let Unexpected::Str(text) = found { Some(text) } else { None };
        Self(Cause::instead_of(&expected.to_string(), found), None)
    }

    fn unknown_field(name: &str, _: &[&str]) -> Self {
        Self(Cause::other_rules(name), None)
    }
}

impl<'a> Typed<'a> {
    pub fn read<T>(self, read: impl FnOnce(Self) -> Result<T, Mismatch>) -> Result<T, ReadError> {
        read(self).map_err(|Mismatch(cause, place)| place.unwrap_or(self.node.place).error(cause))
    }

    /// Gives an error this node's place. `visited` is `None` if the node is not `what` it should be.
    fn expecting<T>(self, what: &str, visited: Option<Result<T, Mismatch>>) -> Result<T, Mismatch> {
        let other_form = || Err(Mismatch(Cause::instead_of(what, self.node.scalar()), None));
        let placed = |Mismatch(cause, place)| Mismatch(cause, place.or(Some(self.node.place)));
        visited.unwrap_or_else(other_form).map_err(placed)
    }

    /// Its children, if it is an object or a list, as `have_keys` asks.
    fn children(self, have_keys: bool) -> Option<impl Iterator<Item = Self>> {
        let children = self.node.children().iter();
        (self.node.scalar().is_none() && children.clone().all(|it| it.key.is_some() == have_keys))
            .then(|| children.map(move |node| Self { node, ..self }))
    }

    fn number<T: std::str::FromStr>(self) -> Option<T> {
        self.node.scalar()?.trim().trim_end_matches(".0").parse().ok()
    }
}

impl<'de> Deserializer<'de> for Typed<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.expecting("a word", self.node.scalar().map(|text| visitor.visit_str(text)))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_bool(self.node.is_set())
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.expecting("a whole number", self.number().map(|number| visitor.visit_u32(number)))
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.expecting("a whole number", self.number().map(|number| visitor.visit_i32(number)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.node.scalar() {
            Some("" | "null") => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let items = self.children(false).map(SeqDeserializer::new);
        self.expecting("a list", items.map(|items| visitor.visit_seq(items)))
    }

    /// An unknown member that is false or empty states nothing, and so is no error.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let counts = |it: &Self| {
            !(self.skips)(it.node) && (it.node.is_set() || known.contains(&it.node.name()))
        };
        let members =
            self.children(true).map(|all| all.filter(counts).map(|it| (it.node.name(), it)));
        self.expecting("an object", members.map(|all| visitor.visit_map(MapDeserializer::new(all))))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map enum identifier
    }
}

impl<'de> IntoDeserializer<'de, Mismatch> for Typed<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
