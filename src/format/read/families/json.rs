//! Valid JSON as a tree whose nodes know their places.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::node::{MAX_DEPTH, Node, Value};
use crate::format::read::error::Place;

/// `None` unless the text, which stands at `start`, is one JSON value.
pub fn parse(text: &str, start: Place) -> Option<Node> {
    Walk { text, offset: 0, place: start }.node(serde_json::from_str(text).ok()?, 0)
}

/// Goes through the text once, from left to right.
struct Walk<'a> {
    text: &'a str,
    offset: usize,
    place: Place,
}

impl<'a> Walk<'a> {
    fn node(&mut self, raw: &'a RawValue, depth: usize) -> Option<Node> {
        let json = raw.get();
        let place = self.place_of(json);
        let value = match json.as_bytes()[0] {
            _ if depth > MAX_DEPTH => return None,
            b'"' => {
                return Some(Node::new(
                    place.after(1),
                    Value::Text(serde_json::from_str(json).ok()?),
                ));
            }
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
                Value::List(
                    items
                        .into_iter()
                        .map(|item| self.node(item, depth + 1))
                        .collect::<Option<_>>()?,
                )
            }
            b'{' => {
                let members: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
                let in_order =
                    members.into_iter().sorted_by_key(|(_, member)| member.get().as_ptr());
                let named = in_order.map(|(key, member)| {
                    Some(Node { key: Some(key), ..self.node(member, depth + 1)? })
                });
                Value::List(named.collect::<Option<_>>()?)
            }
            _ => Value::Word(json.into()),
        };
        Some(Node::new(place, value))
    }

    fn place_of(&mut self, part: &str) -> Place {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        for character in self.text[std::mem::replace(&mut self.offset, offset)..offset].chars() {
            self.place = if character == '\n' {
                Place { line: self.place.line + 1, column: 1 }
            } else {
                self.place.after(1)
            };
        }
        self.place
    }
}
