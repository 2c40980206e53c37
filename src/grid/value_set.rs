//! Sets of values in one machine word.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of values from 1 to 32. Value v is bit v-1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ValueSet(pub u32);

impl ValueSet {
    pub const EMPTY: Self = Self(0);

    /// The values from 1 to `side`.
    pub fn all(side: usize) -> Self {
        Self(u32::MAX >> (32 - side))
    }

    pub fn only(value: u8) -> Self {
        Self(1 << (value - 1))
    }

    pub fn contains(self, value: u8) -> bool {
        !(self & Self::only(value)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The value, if there is exactly one.
    pub fn single(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8 + 1)
    }

    /// The values in ascending order.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        bits(self.0).map(|bit| bit as u8 + 1)
    }

    /// The values in any of the sets, and those in exactly one of them.
    pub fn any_and_once(sets: impl Iterator<Item = Self>) -> (Self, Self) {
        let (any, several) = sets.fold((Self::EMPTY, Self::EMPTY), |(any, several), set| {
            (any | set, several | any & set)
        });
        (any, any - several)
    }
}

/// The indices of a word's set bits, in ascending order.
#[inline(always)]
pub(crate) fn bits(mut word: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

impl FromIterator<u8> for ValueSet {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, |set, value| set | Self::only(value))
    }
}

impl BitAnd for ValueSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for ValueSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for ValueSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for ValueSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
