//! Sharing out the places that several rules are drawn in.
//!
//! Whatever is drawn takes a *lane*: the first that is free in all its places. What a lane means is up to
//! the drawing. Lines move sideways by it, rings shrink, and numbers stand further out.

use std::collections::HashMap;

use crate::format::looks::Colour;
use crate::grid::Spot;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// The way between two cells, the lower first.
    Step(Spot, Spot),
    /// A cell that a line of this colour passes. Two such lines that met there would look like one.
    Passage(Spot, Colour),
    Bulb(Spot),
    Tint(Spot),
    Border(Spot),
    Sum(Spot),
    Tag(Spot),
    /// The edge or corner between these first and last cells.
    Between(Spot, Spot),
    Outside(Spot),
}

#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// From 0.
    pub nth: usize,
    /// How many lanes its most crowded place has.
    pub count: usize,
}

/// The lanes of each place, as bits.
#[derive(Default)]
pub(super) struct Room {
    taken: HashMap<Place, u32>,
    /// What will have been taken in the end, if a rehearsal has told.
    wanted: HashMap<Place, u32>,
    /// Whether a lane that was taken lies where SudokuPad would draw over another.
    pub is_crowded: bool,
}

impl Room {
    /// The room for drawing the same things again.
    pub fn rehearsed(self) -> Self {
        Self { wanted: self.taken, ..Self::default() }
    }

    pub fn take(&mut self, places: impl IntoIterator<Item = Place>) -> Lane {
        let places: Vec<Place> = places.into_iter().collect();
        let among = |lanes: &HashMap<Place, u32>| {
            places.iter().filter_map(|place| lanes.get(place)).fold(0, |all, lanes| all | lanes)
        };
        let nth = among(&self.taken).trailing_ones().min(u32::BITS - 1);
        let count = (among(&self.wanted) | 1 << nth).ilog2() + 1;
        self.is_crowded |= count > 1 && !matches!(places[..], [Place::Tint(_) | Place::Tag(_)]);
        places.into_iter().for_each(|place| *self.taken.entry(place).or_default() |= 1 << nth);
        Lane { nth: nth as usize, count: count as usize }
    }
}
