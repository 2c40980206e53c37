//! The font of a booklet, which embeds only the glyphs that it uses.
//!
//! It is Noto Sans 1.04, by Google. The font files state the Apache License 2.0, although the crate
//! `notosans` that carries them includes the Open Font License.

use std::sync::LazyLock;

use itertools::Itertools;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
use ttf_parser::GlyphId;

/// A font in a PDF measures in thousandths of its size.
const UNITS: f32 = 1000.0;
/// The character collection in which the codes in a PDF's text are glyph numbers.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A character that a booklet's font cannot show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the font has no {0:?} (U+{code:04X}): it has Latin, Greek and Cyrillic letters", code = *.0 as u32)]
pub struct MissingCharacter(char);

#[derive(Clone, Copy)]
pub(super) enum Face {
    Regular,
    Bold,
}

impl Face {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    /// The font's name in the PDF, where a prefix of six letters and a `+` marks a subset.
    pub fn name(self) -> Name<'static> {
        Name(match self {
            Self::Regular => &b"SATOKU+NotoSans"[..],
            Self::Bold => b"SATOKU+NotoSans-Bold",
        })
    }

    fn file(self) -> &'static [u8] {
        [notosans::REGULAR_TTF, notosans::BOLD_TTF][self as usize]
    }

    fn tables(self) -> &'static ttf_parser::Face<'static> {
        static PARSED: LazyLock<[ttf_parser::Face<'static>; 2]> = LazyLock::new(|| {
            Face::ALL.map(|it| ttf_parser::Face::parse(it.file(), 0).expect("the font is sound"))
        });
        &PARSED[self as usize]
    }

    fn glyph(self, character: char) -> Option<GlyphId> {
        self.tables().glyph_index(character).filter(|_| !character.is_control())
    }

    /// Breaks a text at its spaces into lines of at most this width, which is in multiples of the font size.
    /// A word that is wider than a line is broken wherever it must be.
    pub fn wrapped(self, text: &str, width: f32) -> Vec<String> {
        let measure = |word| Word {
            word,
            whitespace: "",
            penalty: "",
            width: (self.width(&format!("{word} ")) * UNITS) as usize,
        };
        let words = text
            .split_whitespace()
            .flat_map(|word| self.pieces(word, width))
            .map(measure)
            .collect_vec();
        let lines = wrap_first_fit(&words, &[f64::from(width * UNITS)])
            .into_iter()
            .filter(|line| !line.is_empty());
        lines.map(|line| line.iter().map(|word| word.word).join(" ")).collect()
    }

    /// A word in pieces that are as long as fits a width, with at least one character each.
    fn pieces(self, word: &str, width: f32) -> impl Iterator<Item = &str> {
        let mut taken: f32 = 0.0;
        let starts_a_piece = move |&(start, character): &(usize, char)| {
            let own = self.glyph(character).map_or(0.0, |glyph| self.advance(glyph));
            let is_first = start == 0 || taken + own > width;
            taken = if is_first { own } else { taken + own };
            is_first
        };
        let starts = word.char_indices().filter(starts_a_piece).map(|(start, _)| start);
        starts.chain([word.len()]).tuple_windows().map(|(start, end)| &word[start..end])
    }

    /// Converts a length in the font's design units to a fraction of the font size.
    fn scaled(self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.tables().units_per_em())
    }

    fn advance(self, glyph: GlyphId) -> f32 {
        self.scaled(self.tables().glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// A text's width at size 1.
    pub fn width(self, text: &str) -> f32 {
        text.chars()
            .filter_map(|character| self.glyph(character))
            .map(|glyph| self.advance(glyph))
            .sum()
    }
}

pub(super) fn check(text: &str) -> Result<(), MissingCharacter> {
    let is_missing =
        |&character: &char| Face::ALL.iter().any(|face| face.glyph(character).is_none());
    text.chars().find(is_missing).map(MissingCharacter).map_or(Ok(()), Err)
}

/// The glyphs of one face that have been used, in the order of their numbers in the subset.
pub(super) struct Subset {
    face: Face,
    glyphs: GlyphRemapper,
    /// The character that each glyph shows, so that a reader can search and copy the text.
    characters: UnicodeCmap,
}

impl Subset {
    pub fn new(face: Face) -> Self {
        Self {
            face,
            glyphs: GlyphRemapper::new(),
            characters: UnicodeCmap::new(Name(b"Custom"), IDENTITY),
        }
    }

    /// Encodes a text as two-byte glyph numbers, and adds any new glyphs to the subset.
    pub fn encoded(&mut self, text: &str) -> Vec<u8> {
        let number = |character: char| {
            let GlyphId(glyph) = self.face.glyph(character).unwrap_or_default();
            self.glyphs.get(glyph).unwrap_or_else(|| {
                let number = self.glyphs.remap(glyph);
                self.characters.pair(number, character);
                number
            })
        };
        text.chars().map(number).flat_map(u16::to_be_bytes).collect()
    }

    /// Writes the font as the object `font`, and takes the numbers of its parts from `next`.
    pub fn embed(self, pdf: &mut Pdf, font: Ref, next: &mut Ref) {
        let Self { face, glyphs, characters } = self;
        let ([inner, descriptor, file, map], tables) =
            ([(); 4].map(|()| next.bump()), face.tables());
        pdf.type0_font(font)
            .base_font(face.name())
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(inner)
            .to_unicode(map);

        let mut by_glyph = pdf.cid_font(inner);
        by_glyph.subtype(CidFontType::Type2).base_font(face.name()).system_info(IDENTITY);
        by_glyph.font_descriptor(descriptor).cid_to_gid_map_predefined(Name(b"Identity"));
        by_glyph
            .widths()
            .consecutive(0, glyphs.remapped_gids().map(|it| UNITS * face.advance(GlyphId(it))));
        by_glyph.finish();

        let (length, bounds) =
            (|length: i16| UNITS * face.scaled(length), tables.global_bounding_box());
        pdf.font_descriptor(descriptor)
            .name(face.name())
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                length(bounds.x_min),
                length(bounds.y_min),
                length(bounds.x_max),
                length(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(length(tables.ascender()))
            .descent(length(tables.descender()))
            .cap_height(length(tables.capital_height().unwrap_or(tables.ascender())))
            .stem_v(f32::from(tables.weight().to_number()) / 5.0)
            .font_file2(file);
        let subset = subsetter::subset(face.file(), 0, &glyphs).expect("the font is sound");
        pdf.stream(file, &compressed(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        pdf.cmap(map, &characters.finish());
    }
}

pub(super) fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes)
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail")
}
