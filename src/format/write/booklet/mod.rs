//! A book of puzzles to print, with their answers at the back.

mod font;
mod page;

use std::num::NonZeroUsize;

use itertools::Itertools;
use pdf_writer::{Filter, Finish, Pdf, Rect, Ref, TextStr};

pub use font::MissingCharacter;

use super::Drawing;
use super::figure::Figure;
use super::svg::SMALL_UP_TO;
use crate::format::Style;
use crate::grid::Grid;
use crate::names::named;
use font::{Face, Subset, compressed};
use page::Page;

/// A paper size, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// The width and height, in points.
    fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

named!(Paper { Self::A4 => "a4", Self::Letter => "letter" });

/// Numbered puzzles and then their answers, as a PDF.
///
/// ```
/// use satoku::{Booklet, Format, Paper, Style};
///
/// let mut booklet = Booklet::new("Sunday puzzles", Paper::A4, 6.try_into()?)?;
/// let (puzzle, solution) = ("1..4..1..3..4..3".parse()?, "1234341223414123".parse()?);
/// booklet.add(&puzzle, &solution, Style::new(Format::Line), "easy")?;
/// assert!(booklet.to_pdf().starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: usize,
    entries: Vec<Entry>,
    /// The headings of the sections, each with the index of its first entry.
    sections: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
struct Entry {
    number: usize,
    puzzle: Grid,
    solution: Grid,
    style: Style,
    label: String,
}

impl Booklet {
    /// An empty booklet. A grid above 12x12 gets a page to itself, whatever `per_page` is.
    pub fn new(
        title: &str,
        paper: Paper,
        per_page: NonZeroUsize,
    ) -> Result<Self, MissingCharacter> {
        font::check(title)?;
        Ok(Self {
            title: title.into(),
            paper,
            per_page: per_page.get(),
            entries: Vec::new(),
            sections: Vec::new(),
        })
    }

    /// Adds a puzzle. The label, such as its rating, is printed beside its number.
    pub fn add(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
        style: Style,
        label: &str,
    ) -> Result<(), MissingCharacter> {
        font::check(label)?;
        let (puzzle, solution, number) = (puzzle.clone(), solution.clone(), self.entries.len() + 1);
        self.entries.push(Entry { number, puzzle, solution, style, label: label.into() });
        Ok(())
    }

    /// Has the next puzzle start a new page. That page and the following ones get this heading in place of
    /// the title. The numbers of the puzzles run on.
    pub fn start_section(&mut self, heading: &str) -> Result<(), MissingCharacter> {
        font::check(heading)?;
        self.sections.push((self.entries.len(), heading.into()));
        Ok(())
    }

    /// The file's bytes, which are the same for the same booklet.
    pub fn to_pdf(&self) -> Vec<u8> {
        let puzzles_per_page = |side: usize| if side <= SMALL_UP_TO { self.per_page } else { 1 };
        let answers_per_page = |side: usize| match side {
            _ if side <= SMALL_UP_TO => self.per_page.max(12),
            ..=20 => 6,
            _ => 2,
        };
        let sections = [(0, &self.title)]
            .into_iter()
            .chain(self.sections.iter().map(|(first, it)| (*first, it)));
        let ends = self.sections.iter().map(|&(first, _)| first).chain([self.entries.len()]);
        let puzzles = sections.zip(ends).flat_map(|((first, heading), end)| {
            pages(&self.entries[first..end], puzzles_per_page)
                .into_iter()
                .map(move |page| (page, heading, false))
        });
        let answers = pages(&self.entries, answers_per_page)
            .into_iter()
            .map(|page| (page, &self.title, true));

        let (mut subsets, mut contents) = (Face::ALL.map(Subset::new), Vec::new());
        for ((room, entries), heading, is_answer) in puzzles.chain(answers) {
            let mut page = Page::new(self.paper.size(), room, &mut subsets);
            page.head(heading, if is_answer { "Answers" } else { "" });
            for Entry { number, puzzle, solution, style, label } in entries {
                match is_answer {
                    true => page.add(
                        &Figure::new(*style, Drawing { puzzle, ..Drawing::new(solution) }),
                        *number,
                        "",
                    ),
                    false => {
                        page.add(&Figure::with_words(*style, Drawing::new(puzzle)), *number, label)
                    }
                }
            }
            contents.push(page.finish(contents.len() + 1));
        }
        self.bind(contents, subsets)
    }

    fn bind(&self, contents: Vec<Vec<u8>>, subsets: [Subset; 2]) -> Vec<u8> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, tree, info] = [(); 3].map(|()| next.bump());
        let fonts = Face::ALL.map(|face| (face, next.bump()));
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(&self.title)).producer(TextStr("satoku"));
        for (subset, (_, font)) in subsets.into_iter().zip(fonts) {
            subset.embed(&mut pdf, font, &mut next);
        }
        let (width, height) = self.paper.size();
        let add_page = |content: Vec<u8>| {
            let (id, stream) = (next.bump(), next.bump());
            pdf.stream(stream, &compressed(&content)).filter(Filter::FlateDecode);
            let mut page = pdf.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
            page.resources().fonts().pairs(fonts.map(|(face, font)| (face.name(), font)));
            page.finish();
            id
        };
        let pages = contents.into_iter().map(add_page).collect_vec();
        pdf.pages(tree).count(pages.len() as i32).kids(pages);
        pdf.finish()
    }
}

/// The entries of each page, after the number that it has room for.
fn pages(mut rest: &[Entry], per_page: impl Fn(usize) -> usize) -> Vec<(usize, &[Entry])> {
    let room = |entry: &Entry| per_page(entry.puzzle.shape().side());
    let mut pages: Vec<(usize, &[Entry])> = Vec::new();
    while !rest.is_empty() {
        // The largest grid on a page decides how many it has room for.
        let rooms = rest.iter().scan(usize::MAX, |least, entry| {
            *least = room(entry).min(*least);
            Some(*least)
        });
        let fitting = rooms.zip(1..).take_while(|(room, count)| count <= room);
        let (room, count) = fitting.last().expect("a page has room for one");
        pages.push((room, &rest[..count]));
        rest = &rest[count..];
    }
    pages
}
