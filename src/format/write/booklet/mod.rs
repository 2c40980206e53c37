//! A book of puzzles to print, with their answers at the back.

mod entry;
mod font;
mod key;
mod layout;
mod page;
mod paper;
mod section;

use std::collections::HashMap;
use std::num::NonZeroUsize;

use itertools::Itertools;
use pdf_writer::{Filter, Finish, Pdf, Rect, Ref, TextStr};

pub use font::MissingCharacter;
pub use layout::{PageLayout, PerPage};
pub use paper::{Length, LengthError, Paper};

use crate::format::Style;
use crate::grid::Grid;
use entry::{Entry, credits};
use font::{Face, Subset, compressed};
use key::{Patterns, Sentence};
use layout::{Block, SMALLEST_TYPE};
use page::{OPENING_LEADING, OPENING_SIZE, Page, heading_size};

/// Why a booklet cannot be printed. Puzzles are given by their numbers, from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookletError {
    /// These two puzzles are the same.
    #[error("puzzles {0} and {1} are the same")]
    Repeated(usize, usize),
    /// This puzzle would have type under 7 points.
    #[error(
        "puzzle {0} would have type under 7 pt: put fewer on a page, or take larger paper or smaller margins"
    )]
    TooSmall(usize),
    /// This puzzle's answer would have type under 7 points.
    #[error(
        "answer {0} would have type under 7 pt: put fewer answers on a page, or take larger paper or smaller margins"
    )]
    AnswerTooSmall(usize),
    /// This heading, or the rules of its section, need more room than a page has.
    #[error("the heading \"{0}\", or the rules under it, would not fit a page")]
    TooLong(String),
    /// The puzzles under this heading have more kinds of line than there are patterns.
    #[error("\"{0}\" has more than {most} kinds of line, which could not be told apart in black and white", most = Patterns::MOST)]
    TooManyLines(String),
}

/// Numbered puzzles and then their answers, as a PDF. No type is under 7 points, and no line under 0.75.
///
/// ```
/// use satoku::{Booklet, Format, Paper, Style};
///
/// let mut booklet = Booklet::new("Sunday puzzles", Paper::A4, 6.try_into()?)?;
/// let (puzzle, solution) = ("1..4..1..3..4..3".parse()?, "1234341223414123".parse()?);
/// booklet.add(&puzzle, &solution, Style::new(Format::Line), "easy")?;
/// assert!(booklet.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    layout: PageLayout,
    entries: Vec<Entry>,
    /// The headings of the sections, each with the index of its first entry.
    sections: Vec<(usize, String)>,
}

/// Pages that have one heading.
struct Part {
    heading: String,
    remark: &'static str,
    /// The rules on its opening page, if it has one.
    opening: Option<Vec<Sentence>>,
    blocks: Vec<Block>,
    patterns: Patterns,
}

impl Booklet {
    /// An empty booklet with at most this many puzzles on a page, and the usual margins.
    pub fn new(
        title: &str,
        paper: Paper,
        per_page: NonZeroUsize,
    ) -> Result<Self, MissingCharacter> {
        Self::with_layout(
            title,
            PageLayout { paper, puzzles: PerPage::AtMost(per_page), ..PageLayout::default() },
        )
    }

    /// An empty booklet whose pages are laid out like this.
    pub fn with_layout(title: &str, layout: PageLayout) -> Result<Self, MissingCharacter> {
        font::check(title)?;
        Ok(Self { title: title.into(), layout, entries: Vec::new(), sections: Vec::new() })
    }

    /// Adds a puzzle. The label, such as its rating, is printed beside its number, and its title and author below.
    pub fn add(
        &mut self,
        puzzle: &Grid,
        solution: &Grid,
        style: Style,
        label: &str,
    ) -> Result<(), MissingCharacter> {
        let rules =
            puzzle.rules_in_words().iter().flat_map(|words| words.split_whitespace()).join(" ");
        [label, &credits(puzzle), &rules].into_iter().try_for_each(font::check)?;
        let (puzzle, solution, number) = (puzzle.clone(), solution.clone(), self.entries.len() + 1);
        self.entries.push(Entry { number, puzzle, solution, style, label: label.into() });
        Ok(())
    }

    /// Has the next puzzle start a section, which opens with a page of the rules that all its puzzles have. Its pages
    /// get this heading in place of the title. An empty heading stands for the names of its rules, and its puzzles'
    /// label if they all have the same. The numbers of the puzzles run on.
    pub fn start_section(&mut self, heading: &str) -> Result<(), MissingCharacter> {
        font::check(heading)?;
        self.sections.push((self.entries.len(), heading.into()));
        Ok(())
    }

    /// The file's bytes, which are the same for the same booklet.
    pub fn to_pdf(&self) -> Result<Vec<u8>, BookletError> {
        let mut numbers: HashMap<_, usize> = HashMap::new();
        for entry in &self.entries {
            if let Some(earlier) = numbers.insert(entry.identity(), entry.number) {
                return Err(BookletError::Repeated(earlier, entry.number));
            }
        }
        let (mut subsets, mut contents) = (Face::ALL.map(Subset::new), Vec::new());
        for part in self.parts()? {
            self.set(&part, &mut subsets, &mut contents)?;
        }
        Ok(self.bind(contents, subsets))
    }

    /// The puzzles before any section, each section, and the answers.
    fn parts(&self) -> Result<Vec<Part>, BookletError> {
        let sections = self.sections.iter().map(|(first, heading)| (*first, Some(heading)));
        let ends = self.sections.iter().map(|&(first, _)| first).chain([self.entries.len()]);
        let mut parts: Vec<Part> = Vec::new();
        for ((first, section), end) in [(0, None)].into_iter().chain(sections).zip(ends) {
            let entries = &self.entries[first..end];
            let heading = match section {
                Some(heading) if heading.is_empty() => section::heading(entries),
                heading => heading.unwrap_or(&self.title).clone(),
            };
            let patterns = Patterns::of(entries.iter().map(|entry| &entry.puzzle))
                .ok_or(BookletError::TooManyLines(heading.clone()))?;
            let opening = section.map(|_| section::opening(entries));
            let below = |entry: &Entry| match &opening {
                Some(opening) => entry.rules().filter(|rule| !opening.contains(rule)).collect(),
                None => entry.further_rules().collect(),
            };
            let blocks = entries.iter().map(|entry| entry.as_puzzle(below(entry))).collect();
            parts.push(Part { heading, remark: "", opening, blocks, patterns });
        }
        let (heading, blocks) =
            (self.title.clone(), self.entries.iter().map(Entry::as_answer).collect());
        parts.push(Part {
            heading,
            remark: "Answers",
            opening: None,
            blocks,
            patterns: Patterns::default(),
        });
        parts.retain(|part| !part.blocks.is_empty());
        Ok(parts)
    }

    /// Adds the contents of a part's pages.
    fn set(
        &self,
        part: &Part,
        subsets: &mut [Subset; 2],
        contents: &mut Vec<Vec<u8>>,
    ) -> Result<(), BookletError> {
        let (layout, (width, height)) = (&self.layout, self.layout.body());
        let capacity = |block: &Block| {
            let error =
                if block.is_answer { BookletError::AnswerTooSmall } else { BookletError::TooSmall };
            layout.capacity(block).ok_or(error(block.number))
        };
        let capacities: Vec<usize> = part.blocks.iter().map(capacity).try_collect()?;
        let opening = part.opening.as_ref().map(|rules| key::set(rules, width, OPENING_SIZE));
        if heading_size(&part.heading, part.remark, layout) < SMALLEST_TYPE
            || opening.as_ref().is_some_and(|lines| lines.len() as f32 * OPENING_LEADING > height)
        {
            return Err(BookletError::TooLong(part.heading.clone()));
        }
        let mut add_page = |fill: &dyn Fn(&mut Page<'_>)| {
            let mut page = Page::new(contents.len() + 1, layout, &part.patterns, subsets);
            page.head(&part.heading, part.remark);
            fill(&mut page);
            contents.push(page.finish());
        };
        opening.iter().for_each(|lines| add_page(&|page| page.open_with(lines)));
        let mut first = 0;
        while first < part.blocks.len() {
            // The block that needs most room decides how many a page has room for.
            let least = capacities[first..].iter().scan(usize::MAX, |least, &own| {
                *least = own.min(*least);
                Some(*least)
            });
            let fitting = least.zip(1..).take_while(|(capacity, count)| count <= capacity);
            let (capacity, count) = fitting.last().expect("a page has room for one");
            let blocks = part.blocks[first..first + count].iter().enumerate();
            add_page(&|page| {
                blocks.clone().for_each(|(nth, block)| page.add(nth, block, layout.room(capacity)))
            });
            first += count;
        }
        Ok(())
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
        let (width, height) = self.layout.paper.size();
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
