//! Whole numbers in two's complement, for those that can have too many values to list.

use std::array;

use crate::Literal;
use crate::clauses::{FALSE, TRUE};
use crate::writer::Writer;

/// Enough for the difference of two numbers within the limit on terms.
const WIDTH: usize = 53;

/// A literal for each bit, from the lowest.
pub(super) type Bits = [Literal; WIDTH];

impl Writer<'_, '_> {
    /// The bits of a number that has each of these values when its literal holds.
    pub(super) fn bits_of(&mut self, values: &[(i64, Literal)]) -> Bits {
        array::from_fn(|bit| {
            let having = values.iter().filter(|(value, _)| value >> bit & 1 == 1);
            if having.clone().count() == values.len() {
                TRUE
            } else {
                self.or(having.map(|&(_, literal)| literal))
            }
        })
    }

    fn differs(&mut self, one: Literal, other: Literal) -> Literal {
        self.choose(one, -other, other)
    }

    /// `first` if the condition holds, and else `second`.
    pub(super) fn choose(
        &mut self,
        condition: Literal,
        first: Literal,
        second: Literal,
    ) -> Literal {
        if first == second {
            return first;
        }
        let cases = [self.and([condition, first]), self.and([-condition, second])];
        self.or(cases)
    }

    pub(super) fn choose_bits(&mut self, condition: Literal, first: &Bits, second: &Bits) -> Bits {
        array::from_fn(|bit| self.choose(condition, first[bit], second[bit]))
    }

    /// The sum of two numbers and a carry.
    pub(super) fn add_bits(&mut self, one: &Bits, other: &Bits, mut carry: Literal) -> Bits {
        array::from_fn(|bit| {
            let half = self.differs(one[bit], other[bit]);
            let sum = self.differs(half, carry);
            carry = self.choose(half, carry, one[bit]);
            sum
        })
    }

    fn subtract_bits(&mut self, one: &Bits, other: &Bits) -> Bits {
        self.add_bits(one, &other.map(|bit| -bit), TRUE)
    }

    /// The number, negated if the condition holds.
    pub(super) fn negate_bits(&mut self, condition: Literal, bits: &Bits) -> Bits {
        let flipped = bits.map(|bit| self.differs(condition, bit));
        self.add_bits(&flipped, &[FALSE; WIDTH], condition)
    }

    pub(super) fn multiply_bits(&mut self, one: &Bits, other: &Bits) -> Bits {
        (0..WIDTH).fold([FALSE; WIDTH], |sum, shift| {
            let shifted = array::from_fn(|bit| {
                bit.checked_sub(shift).map_or(FALSE, |from| self.and([one[from], other[shift]]))
            });
            self.add_bits(&sum, &shifted, FALSE)
        })
    }

    pub(super) fn is_below_bits(&mut self, one: &Bits, other: &Bits) -> Literal {
        self.subtract_bits(one, other)[WIDTH - 1]
    }

    pub(super) fn equals_bits(&mut self, one: &Bits, other: &Bits) -> Literal {
        let differences: Bits = array::from_fn(|bit| self.differs(one[bit], other[bit]));
        -self.or(differences)
    }

    /// The quotient, rounded down, and the remainder. They are of no use if the divisor is 0.
    pub(super) fn divide_bits(&mut self, dividend: &Bits, divisor: &Bits) -> [Bits; 2] {
        // Negating both changes only the remainder's sign, and makes the divisor positive.
        let is_flipped = divisor[WIDTH - 1];
        let [dividend, divisor] =
            [dividend, divisor].map(|bits| self.negate_bits(is_flipped, bits));
        // For a negative x, the quotient is the complement of that of x's complement, which is not negative.
        let is_negative = dividend[WIDTH - 1];
        let (mut quotient, mut rest) = ([FALSE; WIDTH], [FALSE; WIDTH]);
        for bit in (0..WIDTH).rev() {
            rest.rotate_right(1);
            rest[0] = self.differs(is_negative, dividend[bit]);
            let reduced = self.subtract_bits(&rest, &divisor);
            let fits = -reduced[WIDTH - 1];
            rest = self.choose_bits(fits, &reduced, &rest);
            quotient[bit] = self.differs(is_negative, fits);
        }
        let from_above = self.add_bits(&divisor, &rest.map(|bit| -bit), FALSE);
        let remainder = self.choose_bits(is_negative, &from_above, &rest);
        [quotient, self.negate_bits(is_flipped, &remainder)]
    }
}
