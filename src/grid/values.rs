//! A grid's cells in reading order.

use std::ops::{Deref, DerefMut};

const INLINE: usize = 81;

/// Inline up to 9x9, where an allocation would cost a good part of solving. A `SmallVec` is a word
/// longer, and would make each move of a puzzle a call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Values {
    Inline { length: u8, values: [u8; INLINE] },
    Boxed(Box<[u8]>),
}

impl Values {
    pub fn new(given: &[u8]) -> Self {
        let mut values: [u8; INLINE] = [0; INLINE];
        let Some(start) = values.get_mut(..given.len()) else { return Self::Boxed(given.into()) };
        start.copy_from_slice(given);
        Self::Inline { length: given.len() as u8, values }
    }

    #[inline]
    pub fn classic(values: [u8; INLINE]) -> Self {
        Self::Inline { length: INLINE as u8, values }
    }
}

impl Deref for Values {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Inline { length, values } => &values[..usize::from(*length)],
            Self::Boxed(values) => values,
        }
    }
}

impl DerefMut for Values {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Inline { length, values } => &mut values[..usize::from(*length)],
            Self::Boxed(values) => values,
        }
    }
}
