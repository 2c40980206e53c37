//! One page: a heading, grids in rows, and a number. Lengths are in points, from the bottom left.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::font::{Face, Subset};
use super::key::{KEY_LEADING, KEY_SIZE, KeyLine, Patterns, SAMPLE};
use super::layout::{
    Block, Fitted, GAP, HEAD, LABEL, PageLayout, Room, SMALLEST_TYPE, THINNEST_LINE,
};
use crate::format::looks::Colour;
use crate::format::write::figure::{Figure, MIDDLE};
use crate::format::write::ornament::{DASH, Label, Pen, Stroke};

const HEADING_SIZE: f32 = 16.0;
const LABEL_SIZE: f32 = 10.0;
/// The size of the rules on a section's opening page, and the distance between their lines.
pub(super) const OPENING_SIZE: f32 = 11.0;
pub(super) const OPENING_LEADING: f32 = 17.0;

type Point = (f32, f32);

#[derive(Clone, Copy)]
enum Align {
    Left,
    Centre,
    Right,
}

pub(super) struct Page<'a> {
    /// By face.
    subsets: &'a mut [Subset; 2],
    layout: &'a PageLayout,
    patterns: &'a Patterns,
    content: Content,
    /// The top left corner of what is printed.
    corner: Point,
    number: usize,
}

/// The size of a heading. A long one is made smaller, to fit beside the remark.
pub(super) fn heading_size(title: &str, remark: &str, layout: &PageLayout) -> f32 {
    let width = Face::Bold.width(title) + Face::Regular.width(remark);
    HEADING_SIZE.min((layout.body().0 - GAP) / width.max(1.0))
}

/// The width in points of a line that is given in cells. Where thin lines must be widened to be printed, a block's
/// border is too, so that it still stands out.
fn printed_width(width: f64, cell: f32) -> f32 {
    const THIN: f32 = 0.03;
    (width as f32 * cell).max(THINNEST_LINE * (width as f32 / THIN).clamp(1.0, 2.3))
}

impl<'a> Page<'a> {
    pub fn new(
        number: usize,
        layout: &'a PageLayout,
        patterns: &'a Patterns,
        subsets: &'a mut [Subset; 2],
    ) -> Self {
        let corner = (layout.left(number), layout.paper.size().1 - layout.margin.points());
        Self { subsets, layout, patterns, content: Content::new(), corner, number }
    }

    pub fn head(&mut self, title: &str, remark: &str) {
        let (size, (left, top)) = (heading_size(title, remark, self.layout), self.corner);
        self.write(title, (Face::Bold, size), (left, top - HEADING_SIZE), Align::Left);
        self.write(
            remark,
            (Face::Regular, size),
            (left + self.layout.body().0, top - HEADING_SIZE),
            Align::Right,
        );
    }

    /// The body of a section's opening page.
    pub fn open_with(&mut self, rules: &[KeyLine]) {
        self.key(rules, (self.corner.0, self.corner.1 - HEAD), OPENING_SIZE, OPENING_LEADING);
    }

    /// Sets the block that has this index on the page.
    pub fn add(&mut self, index: usize, block: &Block, room: Room) {
        let (row, column) = ((index / room.columns) as f32, (index % room.columns) as f32);
        let (Fitted { cell, credits, rules }, width) =
            (block.fitted(room), block.width_of_words(room));
        let left = self.corner.0 + column * (room.width + GAP) + (room.width - width) / 2.0;
        let mut top = self.corner.1 - HEAD - row * (room.height + GAP);
        let (cells, (inset, drop)) = block.figure.frame();
        let (number, extent) = (block.number.to_string(), cell * cells as f32);
        let size = LABEL_SIZE
            .min(extent / (Face::Bold.width(&number) + Face::Regular.width(&block.label) + 1.0));
        self.write(&number, (Face::Bold, size), (left, top - LABEL_SIZE), Align::Left);
        self.write(
            &block.label,
            (Face::Regular, size),
            (left + extent, top - LABEL_SIZE),
            Align::Right,
        );
        for line in &credits {
            top -= KEY_LEADING;
            self.write(
                line,
                (Face::Regular, KEY_SIZE),
                (left, top - LABEL_SIZE - 1.0),
                Align::Left,
            );
        }
        top -= LABEL;
        self.draw(&block.figure, (left + inset as f32 * cell, top - drop as f32 * cell), cell);
        self.key(&rules, (left, top - extent - 2.0), KEY_SIZE, KEY_LEADING);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let place = (self.corner.0 + self.layout.body().0 / 2.0, self.layout.margin.points() + 1.0);
        self.write(&self.number.to_string(), (Face::Regular, LABEL_SIZE), place, Align::Centre);
        self.content.finish().into_vec()
    }

    fn key(&mut self, lines: &[KeyLine], (left, top): Point, size: f32, leading: f32) {
        for (KeyLine { sample, indent, text }, nth) in lines.iter().zip(1_u16..) {
            let baseline = top - f32::from(nth) * leading;
            if let Some(colour) = *sample {
                let middle = baseline + MIDDLE as f32 * size;
                self.line(&[(left + 3.0, middle), (left + SAMPLE - 7.0, middle)], 5.5, colour);
            }
            self.write(text, (Face::Regular, size), (left + indent, baseline), Align::Left);
        }
    }

    /// Givens are bold, so that an answer shows them without colour.
    fn draw(&mut self, figure: &Figure, (left, top): (f32, f32), cell: f32) {
        let at = |x: f64, y: f64| (left + x as f32 * cell, top - y as f32 * cell);
        let side = figure.side as f64;
        self.strokes(&figure.ornaments.below, cell, at);
        self.content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        for ruling in &figure.rulings {
            self.content.set_line_width(printed_width(ruling.width, cell));
            self.content.set_stroke_gray(if ruling.is_faint { 0.5 } else { 0.0 });
            let across = ruling.across.iter().map(|&y| [at(0.0, y as f64), at(side, y as f64)]);
            let down = ruling.down.iter().map(|&x| [at(x as f64, 0.0), at(x as f64, side)]);
            for [(x0, y0), (x1, y1)] in across.chain(down) {
                self.content.move_to(x0, y0).line_to(x1, y1);
            }
            self.content.stroke();
        }
        self.strokes(&figure.ornaments.above, cell, at);
        for Label { text, middle: (x, y), size, .. } in &figure.ornaments.labels {
            let (size, (x, y)) = (SMALLEST_TYPE.max(*size as f32 * cell), at(*x, *y));
            self.write(text, (Face::Regular, size), (x, y - MIDDLE as f32 * size), Align::Centre);
        }
        // A pattern would make a given on its line hard to read, so the line is blanked out there.
        let patterned =
            figure.ornaments.below.iter().filter(|it| self.patterns.on(it.colour).is_some());
        let crossed: Vec<(f64, f64)> =
            patterned.flat_map(|line| &line.points).map(|(x, y)| (x.floor(), y.floor())).collect();
        for entry in &figure.entries {
            if crossed.contains(&(entry.centre.floor(), entry.baseline.floor())) {
                self.line(
                    &[at(entry.centre, entry.baseline.floor() + 0.5); 2],
                    0.55 * cell,
                    Colour::WHITE,
                );
            }
            let face = if entry.is_filled_in { Face::Regular } else { Face::Bold };
            let font = (face, figure.font_size as f32 * cell);
            self.write(&entry.text, font, at(entry.centre, entry.baseline), Align::Centre);
        }
    }

    fn strokes(&mut self, strokes: &[Stroke], cell: f32, at: impl Fn(f64, f64) -> Point) {
        for (nth, stroke) in strokes.iter().enumerate() {
            // A stroke that is drawn over a wider one leaves an outline, which is a line like any other.
            let around = strokes[..nth]
                .last()
                .filter(|it| it.points == stroke.points && it.width > stroke.width);
            let widest =
                around.map_or(f32::MAX, |around| around.width as f32 * cell - 2.0 * THINNEST_LINE);
            let width = widest.min(printed_width(stroke.width, cell));
            let points: Vec<Point> = stroke.points.iter().map(|&(x, y)| at(x, y)).collect();
            match stroke.pen {
                Pen::Round => self.line(&points, width, stroke.colour),
                Pen::Dashed => self.path(
                    &points,
                    width,
                    stroke.colour,
                    LineCapStyle::ButtCap,
                    &[DASH as f32 * cell],
                ),
                Pen::Flat | Pen::Wash => {
                    self.path(&points, width, stroke.colour, LineCapStyle::ButtCap, &[])
                }
            }
        }
    }

    /// A line with round ends, and with the pattern of its colour.
    fn line(&mut self, points: &[Point], width: f32, colour: Colour) {
        self.path(points, width, colour, LineCapStyle::RoundCap, &[]);
        if let Some(pattern) = self.patterns.on(colour) {
            let dashes: Vec<f32> =
                pattern.dashes.iter().map(|length| THINNEST_LINE.max(length * width)).collect();
            self.path(
                points,
                pattern.width * width,
                pattern.colour,
                LineCapStyle::ButtCap,
                &dashes,
            );
        }
    }

    fn path(
        &mut self,
        points: &[Point],
        width: f32,
        colour: Colour,
        cap: LineCapStyle,
        dashes: &[f32],
    ) {
        let [red, green, blue] = colour.0.map(|share| f32::from(share) / 255.0);
        let content = self.content.save_state().set_stroke_rgb(red, green, blue);
        content
            .set_line_width(width.max(THINNEST_LINE))
            .set_line_join(LineJoinStyle::RoundJoin)
            .set_line_cap(cap);
        if !dashes.is_empty() {
            content.set_dash_pattern(dashes.iter().copied(), 0.0);
        }
        for (nth, &(x, y)) in points.iter().enumerate() {
            if nth == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
        content.stroke().restore_state();
    }

    fn write(&mut self, text: &str, (face, size): (Face, f32), (x, y): Point, align: Align) {
        let size = size.max(SMALLEST_TYPE);
        let x = x - face.width(text) * size * align as u8 as f32 / 2.0;
        if !text.is_empty() {
            let content = self.content.begin_text().set_font(face.name(), size).next_line(x, y);
            content.show(Str(&self.subsets[face as usize].encoded(text))).end_text();
        }
    }
}
