//! A value in JSON or in source code.

use crate::format::read::error::Place;

pub(super) const MAX_DEPTH: usize = 32;

pub struct Node {
    pub place: Place,
    /// The name that it is given, by `key: value` or `key = value`.
    pub key: Option<String>,
    pub value: Value,
}

pub enum Value {
    /// A number or a name.
    Word(String),
    /// A quoted string.
    Text(String),
    /// A list, a tuple or an object.
    List(Vec<Node>),
    /// A function's name and its arguments.
    Call(String, Vec<Node>),
}

impl Node {
    pub fn new(place: Place, value: Value) -> Self {
        Self { place, key: None, value }
    }

    pub fn children(&self) -> &[Self] {
        match &self.value {
            Value::List(children) | Value::Call(_, children) => children,
            Value::Word(_) | Value::Text(_) => &[],
        }
    }

    /// Its key, or nothing.
    pub fn name(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Word(text) | Value::Text(text) => Some(text),
            Value::List(_) | Value::Call(..) => None,
        }
    }
}
