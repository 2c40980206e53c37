//! A book of puzzles to print, with their answers at the back.

mod font;
mod page;

use std::num::NonZeroUsize;

use itertools::Itertools;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

pub use font::MissingCharacter;

use super::Drawing;
use super::figure::Figure;
use super::svg::SMALL_UP_TO;
use crate::format::Style;
use crate::grid::Grid;
use crate::names::named;
use font::Face;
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
        Ok(Self { title: title.into(), paper, per_page: per_page.get(), entries: Vec::new() })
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

    /// The file's bytes, which are the same for the same booklet.
    pub fn to_pdf(&self) -> Vec<u8> {
        let puzzles_per_page = |side: usize| if side <= SMALL_UP_TO { self.per_page } else { 1 };
        let answers_per_page = |side: usize| match side {
            _ if side <= SMALL_UP_TO => self.per_page.max(12),
            ..=20 => 6,
            _ => 2,
        };
        let puzzles = self.pages(puzzles_per_page).into_iter().map(|page| (page, false));
        let answers = self.pages(answers_per_page).into_iter().map(|page| (page, true));
        let draw = |(((room, entries), is_answer), number): (((usize, &[Entry]), bool), usize)| {
            let mut page = Page::new(self.paper.size(), room);
            page.head(&self.title, if is_answer { "Answers" } else { "" });
            for Entry { number, puzzle, solution, style, label } in entries {
                let drawing =
                    Drawing { puzzle, ..Drawing::new(if is_answer { solution } else { puzzle }) };
                page.add(
                    &Figure::new(*style, drawing),
                    *number,
                    if is_answer { "" } else { label },
                );
            }
            page.finish(number)
        };
        self.bind(puzzles.chain(answers).zip(1..).map(draw))
    }

    /// The entries of each page, after the number that it has room for.
    fn pages(&self, per_page: impl Fn(usize) -> usize) -> Vec<(usize, &[Entry])> {
        let room = |entry: &Entry| per_page(entry.puzzle.shape().side());
        let mut pages: Vec<(usize, &[Entry])> = Vec::new();
        let mut rest: &[Entry] = &self.entries;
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

    fn bind(&self, contents: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, tree, info] = [(); 3].map(|()| next.bump());
        let fonts = Face::ALL.map(|face| (face, next.bump()));
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(&self.title)).producer(TextStr("satoku"));
        for (face, font) in fonts {
            pdf.type1_font(font)
                .base_font(face.name())
                .encoding_predefined(Name(b"WinAnsiEncoding"));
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
        let pages = contents.map(add_page).collect_vec();
        pdf.pages(tree).count(pages.len() as i32).kids(pages);
        pdf.finish()
    }
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes)
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail")
}
