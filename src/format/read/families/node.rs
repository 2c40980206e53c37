//! A value in JSON or in source code.

use super::role::Role;
use crate::format::read::error::Place;
use crate::format::read::rule_names::may_state_a_rule;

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

    pub fn member(&self, name: &str) -> Option<&Self> {
        self.children().iter().find(|member| member.name() == name)
    }

    /// Whether it is anything but false, nothing, zero or empty.
    pub fn is_set(&self) -> bool {
        !self.children().is_empty()
            || self.scalar().is_some_and(|text| !["false", "null", "0", ""].contains(&text))
    }

    /// Whether it may state a rule, if it is not read.
    pub fn may_state_a_rule(&self) -> bool {
        let (text, children) = (self.scalar().unwrap_or_default(), self.children());
        (may_state_a_rule(self.name(), text, !children.is_empty())
            || children.iter().any(Self::may_state_a_rule))
            && !Role::is_reply(self.name())
    }

    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Word(text) | Value::Text(text) => Some(text),
            Value::List(_) | Value::Call(..) => None,
        }
    }
}
