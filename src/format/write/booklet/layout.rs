//! Where things go on a page, and how many grids fit on one. Lengths are in points.

use std::num::NonZeroUsize;

use super::font::Face;
use super::key::{self, KEY_LEADING, KEY_SIZE, KeyLine, Sentence};
use super::paper::{Length, Paper};
use crate::format::write::figure::Figure;
use crate::format::write::svg::SMALL_UP_TO;

/// Printers ask for no smaller type and no thinner lines than these.
pub(super) const SMALLEST_TYPE: f32 = 7.0;
pub(super) const THINNEST_LINE: f32 = 0.75;
/// A clue's number may be printed this many times as large as its drawing allows for, to reach the smallest type.
const MOST_ENLARGED: f32 = 1.2;
/// Unless more puzzles on a page are asked for, their cells are at least this wide, to write in.
const CELL_TO_WRITE_IN: f32 = 21.0;
/// A 4x4 is not blown up beyond cells of this size.
const LARGEST_CELL: f32 = 56.0;
/// The room for the heading, for the page's number, and for a grid's number and label.
pub(super) const HEAD: f32 = 30.0;
pub(super) const FOOT: f32 = 16.0;
pub(super) const LABEL: f32 = 17.0;
pub(super) const GAP: f32 = 14.0;

/// How the pages of a [`Booklet`](crate::Booklet) are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageLayout {
    /// The size to which the pages are trimmed.
    pub paper: Paper,
    /// The blank space at each edge.
    pub margin: Length,
    /// Further blank space on the side of the binding: the left of an odd page, and the right of an even one.
    pub gutter: Length,
    /// How many puzzles share a page. A grid above 12x12 always gets a page to itself.
    pub puzzles: PerPage,
    /// How many answers share a page. For grids above 12x12 it is as many as fit, up to that.
    pub answers: PerPage,
}

/// How many grids share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// Fewer are printed where this many would be too small.
    AtMost(NonZeroUsize),
    /// The book is refused if this many would be too small.
    Exactly(NonZeroUsize),
}

impl Default for PageLayout {
    fn default() -> Self {
        let at_most = |count: usize| PerPage::AtMost(NonZeroUsize::MIN.saturating_add(count - 1));
        Self {
            paper: Paper::A4,
            margin: Length::of(36.0),
            gutter: Length::default(),
            puzzles: at_most(6),
            answers: at_most(12),
        }
    }
}

/// The room for one grid with its words, when some number of them share a page.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub columns: usize,
    pub width: f32,
    pub height: f32,
}

impl PageLayout {
    /// The width and height of what lies within the margins, between the heading and the page's number.
    pub(super) fn body(&self) -> (f32, f32) {
        let ((width, height), margins) = (self.paper.size(), 2.0 * self.margin.points());
        (width - margins - self.gutter.points(), height - margins - HEAD - FOOT)
    }

    /// The left edge of what is printed on the page with this number.
    pub(super) fn left(&self, number: usize) -> f32 {
        self.margin.points() + if number % 2 == 1 { self.gutter.points() } else { 0.0 }
    }

    /// The room for each of this many grids, in the number of columns that makes them largest.
    pub(super) fn room(&self, grids: usize) -> Room {
        let (across, down) = self.body();
        let room = |columns: usize| Room {
            columns,
            width: (across + GAP) / columns as f32 - GAP,
            height: (down + GAP) / grids.div_ceil(columns) as f32 - GAP,
        };
        let rooms = (1..=grids).rev().map(room);
        rooms
            .max_by_key(|room| room.width.min(room.height - LABEL) as i32)
            .expect("there is a grid")
    }

    /// How many such blocks share a page, unless they cannot be printed as is asked.
    pub(super) fn capacity(&self, block: &Block) -> Option<usize> {
        let (PerPage::AtMost(most) | PerPage::Exactly(most)) = block.per_page(self);
        let (is_large, cell) =
            (block.figure.side > SMALL_UP_TO, |grids: usize| block.fitted(self.room(grids)).cell);
        let is_legible = |grids: &usize| cell(*grids) >= block.smallest_cell();
        let is_roomy =
            |grids: &usize| *grids == 1 || block.is_answer || cell(*grids) >= CELL_TO_WRITE_IN;
        match block.per_page(self) {
            _ if is_large && !block.is_answer => Some(1).filter(is_legible),
            PerPage::Exactly(_) if !is_large => Some(most.get()).filter(is_legible),
            _ => (1..=most.get()).rev().filter(is_roomy).find(is_legible),
        }
    }
}

/// A grid with all the words that go with it.
pub(super) struct Block {
    pub number: usize,
    pub label: String,
    /// Its title and its author.
    pub credits: String,
    pub figure: Figure,
    pub rules: Vec<Sentence>,
    pub is_answer: bool,
}

/// A block as it is set in some room.
pub(super) struct Fitted {
    pub cell: f32,
    pub credits: Vec<String>,
    pub rules: Vec<KeyLine>,
}

impl Block {
    fn per_page(&self, layout: &PageLayout) -> PerPage {
        if self.is_answer { layout.answers } else { layout.puzzles }
    }

    /// The words are as wide as the grid could be without them, and the grid takes the height that they leave.
    pub fn fitted(&self, room: Room) -> Fitted {
        let cells = self.figure.frame().0 as f32;
        let width = self.width_of_words(room);
        let (credits, rules) = (
            Face::Regular.wrapped(&self.credits, width / KEY_SIZE),
            key::set(&self.rules, width, KEY_SIZE),
        );
        let words = (credits.len() + rules.len()) as f32 * KEY_LEADING
            + if rules.is_empty() { 0.0 } else { 4.0 };
        Fitted { cell: width.min(room.height - LABEL - words) / cells, credits, rules }
    }

    pub fn width_of_words(&self, room: Room) -> f32 {
        room.width.min(room.height - LABEL).min(LARGEST_CELL * self.figure.frame().0 as f32)
    }

    /// The smallest cell in which all its type is large enough.
    pub fn smallest_cell(&self) -> f32 {
        let clues =
            self.figure.ornaments.labels.iter().map(|label| label.size as f32 * MOST_ENLARGED);
        SMALLEST_TYPE / clues.fold(self.figure.font_size as f32, f32::min)
    }
}
