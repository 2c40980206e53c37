//! What ISS packs into Base64: tables of pairs, sets of cells, patterns and automata.

use itertools::{Itertools, iproduct};
use percent_encoding::percent_decode_str;

use crate::grid::{Automaton, ValueSet};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// Beyond any automaton that a rule may have.
const MOST_STATES: usize = 10_000;

fn sextets(code: &str) -> Option<Vec<usize>> {
    code.bytes().map(|sign| ALPHABET.iter().position(|&known| known == sign)).collect()
}

/// The indices of the bits that are set, where each sign holds six from its lowest up.
pub(super) fn members(code: &str) -> Option<Vec<usize>> {
    let bits = iproduct!(sextets(code)?, 0..6).map(|(sextet, bit)| sextet >> bit & 1 == 1);
    Some(bits.positions(|is_set| is_set).collect())
}

/// The bits of whole bytes, from the highest down.
fn bits(code: &str) -> Option<Vec<bool>> {
    let all = iproduct!(sextets(code)?, (0..6).rev()).map(|(sextet, bit)| sextet >> bit & 1 == 1);
    Some(all.take(code.len() * 6 / 8 * 8).collect())
}

fn number(bits: &[bool]) -> usize {
    bits.iter().fold(0, |number, &bit| 2 * number + usize::from(bit))
}

/// A regular expression. Older links escape it with `%` instead.
pub(super) fn pattern(code: &str) -> Option<String> {
    let bytes: Vec<u8> = match code.contains('%') {
        true => percent_decode_str(code).collect(),
        false => bits(code)?.chunks(8).map(|byte| number(byte) as u8).collect(),
    };
    Some(String::from_utf8(bytes).ok()?.split_whitespace().collect())
}

/// An automaton. ISS's may start in several states, so each gets the next number, and state 0 stands for them all.
///
/// The header has the layout of the states (2 bits), the bits of a state's number less one (4), the number of
/// symbols less one (4), the numbers of starting states and of further accepting ones (a state's bits each),
/// and a bit for each starting state that accepts. States are numbered in that order. Then each lists its
/// transitions: in layout 0 as a count and pairs of symbol and target, where the header ends with the count's
/// bits (4); in layout 1 as a mask of symbols, and a target for each.
pub(super) fn automaton(code: &str) -> Option<Automaton> {
    let all = bits(code)?;
    let mut rest = &all[..];
    let mut take = |count: usize| rest.split_off(..count).filter(|_| count <= 16).map(number);
    let (layout, state_bits, symbols) = (take(2).filter(|&it| it < 2)?, take(4)? + 1, take(4)? + 1);
    let (starts, further) = (take(state_bits)?, take(state_bits)?);
    let starts_that_accept = take(starts)?;
    let count_bits = if layout == 0 { take(4)? } else { symbols };
    let symbol_bits = symbols.next_power_of_two().ilog2() as usize;

    let mut automaton = Automaton::default();
    let accepting = (0..starts)
        .filter(|start| starts_that_accept >> start & 1 == 1)
        .chain(starts..starts + further);
    automaton.accepting.extend(accepting.map(|state| state.min(MOST_STATES) as u16 + 1));
    for from in 0..if count_bits == 0 { 0 } else { MOST_STATES } {
        let Some(head) = take(count_bits) else { break };
        let exits: Vec<(usize, usize)> = match layout {
            0 => {
                (0..head).map(|_| take(symbol_bits).zip(take(state_bits))).collect::<Option<_>>()?
            }
            _ => (0..symbols)
                .filter(|symbol| head >> symbol & 1 == 1)
                .map(|symbol| Some((symbol, take(state_bits)?)))
                .collect::<Option<_>>()?,
        };
        for (to, symbols) in exits
            .into_iter()
            .map(|(symbol, to)| (to.min(MOST_STATES) as u16 + 1, symbol as u8 + 1))
            .into_group_map()
            .into_iter()
            .sorted()
        {
            let values: ValueSet = symbols.into_iter().collect();
            automaton.transitions.push((from as u16 + 1, values, to));
            automaton.transitions.extend((from < starts).then_some((0, values, to)));
        }
    }
    rest.iter().all(|&padding| !padding).then_some(automaton)
}
