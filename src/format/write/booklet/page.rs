//! One page: a heading, grids in rows, and a number. Lengths are in points, from the bottom left.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Str};

use super::font::{Face, Subset};
use crate::format::write::figure::{Figure, MIDDLE};
use crate::format::write::ornament::{DASH, Label, Pen, Point, Stroke};

const MARGIN: f32 = 42.0;
const HEADING_SIZE: f32 = 16.0;
/// The room for the heading, and for the page's number.
const HEAD: f32 = 30.0;
const FOOT: f32 = 16.0;
const LABEL_SIZE: f32 = 10.0;
/// The room for a grid's number and label, above it.
const LABEL: f32 = 17.0;
const GAP: f32 = 14.0;
/// A 4x4 is not blown up beyond cells of this size.
const LARGEST_CELL: f32 = 56.0;

#[derive(Clone, Copy)]
enum Align {
    Left,
    Centre,
    Right,
}

pub(super) struct Page<'a> {
    /// By face.
    subsets: &'a mut [Subset; 2],
    content: Content,
    size: (f32, f32),
    columns: usize,
    /// The width and height of the room for a grid with its label.
    room: (f32, f32),
    grids: usize,
}

impl<'a> Page<'a> {
    /// A page for this many grids, in the number of columns that makes them largest.
    pub fn new(
        size @ (width, height): (f32, f32),
        grids: usize,
        subsets: &'a mut [Subset; 2],
    ) -> Self {
        let room = |columns: usize| {
            let (across, down) =
                (width - 2.0 * MARGIN + GAP, height - 2.0 * MARGIN - HEAD - FOOT + GAP);
            (across / columns as f32 - GAP, down / grids.div_ceil(columns) as f32 - GAP)
        };
        let columns = (1..=grids.isqrt() + 1)
            .rev()
            .max_by_key(|&columns| extent(room(columns)) as u32)
            .unwrap_or(1);
        Self { subsets, content: Content::new(), size, columns, room: room(columns), grids: 0 }
    }

    /// A long title is made smaller, to fit.
    pub fn head(&mut self, title: &str, remark: &str) {
        let (right, baseline) = (self.size.0 - MARGIN, self.size.1 - MARGIN - HEADING_SIZE);
        let room = right - MARGIN - Face::Regular.width(remark) * HEADING_SIZE - GAP;
        let size = HEADING_SIZE.min(room / Face::Bold.width(title));
        self.write(title, (Face::Bold, size), (MARGIN, baseline), Align::Left);
        self.write(remark, (Face::Regular, HEADING_SIZE), (right, baseline), Align::Right);
    }

    pub fn add(&mut self, figure: &Figure, number: usize, label: &str) {
        let (row, column) =
            ((self.grids / self.columns) as f32, (self.grids % self.columns) as f32);
        self.grids += 1;
        let (cells, (inset, drop)) = figure.frame();
        let extent = extent(self.room).min(LARGEST_CELL * cells as f32);
        let left = MARGIN + column * (self.room.0 + GAP) + (self.room.0 - extent) / 2.0;
        let top = self.size.1 - MARGIN - HEAD - row * (self.room.1 + GAP) - LABEL;
        let baseline = top + LABEL - LABEL_SIZE;
        self.write(&number.to_string(), (Face::Bold, LABEL_SIZE), (left, baseline), Align::Left);
        self.write(label, (Face::Regular, LABEL_SIZE), (left + extent, baseline), Align::Right);
        let cell = extent / cells as f32;
        self.draw(figure, (left + inset as f32 * cell, top - drop as f32 * cell), cell);
    }

    pub fn finish(mut self, number: usize) -> Vec<u8> {
        let place = (self.size.0 / 2.0, MARGIN - LABEL_SIZE);
        self.write(&number.to_string(), (Face::Regular, LABEL_SIZE), place, Align::Centre);
        self.content.finish().into_vec()
    }

    /// Givens are bold, so that an answer shows them without colour.
    fn draw(&mut self, figure: &Figure, (left, top): (f32, f32), cell: f32) {
        let at = |x: f64, y: f64| (left + x as f32 * cell, top - y as f32 * cell);
        let side = figure.side as f64;
        figure.ornaments.below.iter().for_each(|stroke| self.stroke(stroke, cell, at));
        self.content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        for ruling in &figure.rulings {
            self.content.set_line_width(ruling.width as f32 * cell);
            self.content.set_stroke_gray(if ruling.is_faint { 0.5 } else { 0.0 });
            let across = ruling.across.iter().map(|&y| [at(0.0, y as f64), at(side, y as f64)]);
            let down = ruling.down.iter().map(|&x| [at(x as f64, 0.0), at(x as f64, side)]);
            for [(x0, y0), (x1, y1)] in across.chain(down) {
                self.content.move_to(x0, y0).line_to(x1, y1);
            }
            self.content.stroke();
        }
        figure.ornaments.above.iter().for_each(|stroke| self.stroke(stroke, cell, at));
        for Label { text, middle: (x, y), size, .. } in &figure.ornaments.labels {
            self.write(
                text,
                (Face::Regular, *size as f32 * cell),
                at(*x, y + MIDDLE * size),
                Align::Centre,
            );
        }
        for entry in &figure.entries {
            let face = if entry.is_filled_in { Face::Regular } else { Face::Bold };
            let font = (face, figure.font_size as f32 * cell);
            self.write(&entry.text, font, at(entry.centre, entry.baseline), Align::Centre);
        }
    }

    fn stroke(&mut self, stroke: &Stroke, cell: f32, at: impl Fn(f64, f64) -> (f32, f32)) {
        let [red, green, blue] = stroke.colour.0.map(|share| f32::from(share) / 255.0);
        let content = self.content.save_state().set_stroke_rgb(red, green, blue);
        content.set_line_width(stroke.width as f32 * cell).set_line_join(LineJoinStyle::RoundJoin);
        content.set_line_cap(if stroke.pen == Pen::Round {
            LineCapStyle::RoundCap
        } else {
            LineCapStyle::ButtCap
        });
        if stroke.pen == Pen::Dashed {
            content.set_dash_pattern([DASH as f32 * cell], 0.0);
        }
        for (nth, (x, y)) in stroke.points.iter().map(|&(x, y): &Point| at(x, y)).enumerate() {
            if nth == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
        content.stroke().restore_state();
    }

    fn write(&mut self, text: &str, (face, size): (Face, f32), (x, y): (f32, f32), align: Align) {
        let x = x - face.width(text) * size * align as u8 as f32 / 2.0;
        if !text.is_empty() {
            let content = self.content.begin_text().set_font(face.name(), size).next_line(x, y);
            content.show(Str(&self.subsets[face as usize].encoded(text))).end_text();
        }
    }
}

/// The side of the largest grid that fits a room.
fn extent((width, height): (f32, f32)) -> f32 {
    width.min(height - LABEL)
}
