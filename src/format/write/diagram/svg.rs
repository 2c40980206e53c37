//! A diagram as a tile of a sheet, or as an overlay for a board.

use itertools::Itertools;

use super::{Arrow, Badge, Diagram, Role};
use crate::format::write::figure::MIDDLE;
use crate::format::write::svg::MARGIN;
use crate::format::{Drawing, Geometry, Layers, Overlay, Style, Tile};
use crate::grid::{Candidate, Cell};

const BLUE: &str = "#1458b8";

/// Where things are, in the sheet's units.
struct Scale {
    side: usize,
    cell: f64,
    /// The share of a cell that its candidates take, and how far down from its top they start.
    room: (f64, f64),
    slots: (usize, usize),
    /// Half the room of a candidate.
    radius: f64,
}

impl Diagram<'_> {
    pub fn as_tile(&self, style: Style) -> Tile {
        // The diagram has candidates of its own, in place of the puzzle's marks.
        let rules = self.drawing.rules().further_rules();
        let puzzle = &self.drawing.puzzle.under(rules.iter().cloned());
        let drawing = Drawing { puzzle, ..self.drawing };
        let (tile, Geometry { left, top, cell_size: cell, .. }) =
            (Tile::grid(style, drawing), drawing.geometry());
        // Sums, dots and borders need the rim of the cell.
        let scale = self.scale(cell, if rules.is_empty() { (0.9, 0.05) } else { (0.66, 0.24) });
        let (left, top) = (left - MARGIN as f64, top - MARGIN as f64);
        let shifted = |markup: String| match left > 0.0 {
            true => format!("<g transform=\"translate({left:.1} {top:.1})\">\n{markup}</g>\n"),
            false => markup,
        };
        let above = scale.numbers(top) + &self.candidates_and_arrows(&scale, style);
        Tile { markup: shifted(self.shading(&scale)) + &tile.markup + &shifted(above), ..tile }
    }

    pub fn as_overlay(&self, style: Style) -> Overlay {
        let has_rules = !self.drawing.rules().further_rules().is_empty();
        let scale = self.scale(Layers::CELL, if has_rules { (0.6, 0.22) } else { (0.76, 0.05) });
        let cells = self.candidates.iter().map(|(candidate, _)| candidate.cell).dedup();
        Overlay {
            below: self.shading(&scale),
            above: self.candidates_and_arrows(&scale, style),
            key: self.key_in_words(),
            cells: cells.map(|cell| self.drawing.grid.shape().cell_at(cell)).collect(),
        }
    }

    fn scale(&self, cell: f64, room: (f64, f64)) -> Scale {
        let (side, slots) = (self.drawing.grid.shape().side(), self.slots());
        Scale { side, cell, room, slots, radius: room.0 / 2.0 * cell / slots.1 as f64 }
    }

    fn candidates_and_arrows(&self, scale: &Scale, style: Style) -> String {
        let spellings = style.spellings(self.drawing.grid, "");
        let is_wide = spellings.iter().any(|text| text.len() > 1);
        let size = scale.radius * if is_wide { 1.3 } else { 1.7 };

        let mut markup: String = self.arrows.iter().map(|arrow| scale.arrow(arrow)).collect();
        markup += &format!("<g class=\"candidate\" font-size=\"{size:.1}\">\n");
        for &(candidate, role) in &self.candidates {
            let (x, y) = scale.centre(candidate);
            let colour = if role == Role::Plain { "#555" } else { "black" };
            let text = &spellings[usize::from(candidate.value)];
            markup += &scale.badge(role, (x, y));
            markup += &format!(
                "<text x=\"{x:.1}\" y=\"{:.1}\" fill=\"{colour}\">{text}</text>\n",
                y + MIDDLE * size
            );
        }
        markup + "</g>\n"
    }

    fn shading(&self, scale: &Scale) -> String {
        let (shape, size) = (self.drawing.grid.shape(), scale.cell);
        let square = |Cell { row, column }: Cell| {
            format!(
                "M{:.1} {:.1}h{size:.1}v{size:.1}h-{size:.1}z",
                column as f64 * size,
                row as f64 * size
            )
        };
        let cells = self.shaded.iter().map(|&index| shape.cell_at(index));
        format!(
            "<path class=\"shade\" d=\"{}\" fill=\"#fff3c4\"/>\n",
            cells.map(square).collect::<String>()
        )
    }
}

impl Scale {
    fn centre(&self, Candidate { cell, value }: Candidate) -> (f64, f64) {
        let ((rows, columns), slot) = (self.slots, usize::from(value) - 1);
        let along = |line: usize, slot: usize, slots: usize, start: f64| {
            (line as f64 + start + self.room.0 * (slot as f64 + 0.5) / slots as f64) * self.cell
        };
        (
            along(cell % self.side, slot % columns, columns, (1.0 - self.room.0) / 2.0),
            along(cell / self.side, slot / columns, rows, self.room.1),
        )
    }

    /// The numbers of the rows and columns, beyond the room for clues outside the grid.
    fn numbers(&self, margin: f64) -> String {
        let (above, beside) = (-12.0 - margin, -21.0 - margin);
        let both = |line: usize| {
            let (middle, number) = ((line as f64 + 0.5) * self.cell, line + 1);
            format!(
                "<text x=\"{middle:.1}\" y=\"{above:.0}\">c{number}</text><text x=\"{beside:.0}\" y=\"{:.1}\">r{number}</text>\n",
                middle + 7.0
            )
        };
        format!(
            "<g font-size=\"19\" fill=\"#555\">\n{}</g>\n",
            (0..self.side).map(both).collect::<String>()
        )
    }

    /// A badge for each part of the pattern, a cross for a strike and a square for a placement.
    fn badge(&self, role: Role, (x, y): (f64, f64)) -> String {
        let (radius, width) = (self.radius, self.radius / 7.0);
        let (reach, span) = (0.85 * radius, 1.7 * radius);
        let (left, top) = (x - reach, y - reach);
        // A path through points that are given in radii from the middle.
        let through = |points: &[(f64, f64)]| {
            let mut points = points
                .iter()
                .map(|(dx, dy)| format!("{:.1} {:.1}", x + dx * radius, y + dy * radius));
            format!("M{}", points.join("L"))
        };
        let shape = match role {
            Role::Plain => return String::new(),
            Role::Pattern(Badge::Diamond) => format!(
                "path class=\"pattern second\" d=\"{}\" fill=\"#ffe2b8\" stroke=\"#a85400\"",
                through(&[(0.0, -1.2), (1.1, 0.0), (0.0, 1.2), (-1.1, 0.0), (0.0, -1.2)])
            ),
            Role::Pattern(Badge::Triangle) => format!(
                "path class=\"pattern third\" d=\"{}\" fill=\"#ecdcff\" stroke=\"#6b2fb3\"",
                through(&[(0.0, -1.35), (1.15, 0.85), (-1.15, 0.85), (0.0, -1.35)])
            ),
            Role::Pattern(Badge::Bars) => format!(
                "path class=\"pattern fourth\" d=\"{}{}\" fill=\"#08785f\" stroke=\"#08785f\"",
                through(&[(-0.8, -0.9), (0.8, -0.9)]),
                through(&[(-0.8, 0.9), (0.8, 0.9)])
            ),
            Role::Pattern(Badge::Ring) => format!(
                "circle class=\"pattern\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"#dce9ff\" stroke=\"{BLUE}\""
            ),
            Role::Undecided => format!(
                "circle class=\"undecided\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"none\" \
                 stroke=\"#555\" stroke-dasharray=\"{width:.1}\""
            ),
            Role::Struck => format!(
                "path class=\"struck\" d=\"M{left:.1} {top:.1}l{span:.1} {span:.1}m0 -{span:.1}l-{span:.1} {span:.1}\" stroke=\"#c00\""
            ),
            Role::Placed => format!(
                "path class=\"placed\" d=\"M{left:.1} {top:.1}h{span:.1}v{span:.1}h-{span:.1}z\" fill=\"#c6f0c6\" stroke=\"#060\""
            ),
        };
        let is_thin = matches!(role, Role::Pattern(badge) if badge != Badge::Bars);
        let width = if is_thin { width } else { 1.6 * width };
        format!("<{shape} stroke-width=\"{width:.1}\"/>\n")
    }

    /// Solid where it places, and dashed where it strikes. It is bowed, to miss what lies between.
    fn arrow(&self, Arrow { ends, is_placing }: &Arrow) -> String {
        let [(x0, y0), (x1, y1)] = ends.map(|end| self.centre(end));
        let length = (x1 - x0).hypot(y1 - y0);
        let bow = (0.12 * length).min(0.5 * self.cell) / length;
        let (cx, cy) = ((x0 + x1) / 2.0 + bow * (y1 - y0), (y0 + y1) / 2.0 - bow * (x1 - x0));
        let towards_control = |(x, y): (f64, f64)| {
            let share = self.radius / (cx - x).hypot(cy - y);
            ((cx - x) * share, (cy - y) * share)
        };
        let ((dx0, dy0), (dx, dy)) = (towards_control((x0, y0)), towards_control((x1, y1)));
        let ((x0, y0), (x1, y1)) = ((x0 + dx0, y0 + dy0), (x1 + dx, y1 + dy));
        let barb = |turn: f64| {
            format!("{:.1} {:.1}", x1 + 0.8 * dx + turn * dy, y1 + 0.8 * dy - turn * dx)
        };
        let dashes = if *is_placing { "none" } else { "7 5" };
        format!(
            "<path class=\"link\" d=\"M{x0:.1} {y0:.1}Q{cx:.1} {cy:.1} {x1:.1} {y1:.1}\" fill=\"none\" stroke=\"{BLUE}\" \
             stroke-width=\"2\" stroke-dasharray=\"{dashes}\"/>\n\
             <path class=\"barbs\" d=\"M{x1:.1} {y1:.1}L{} {}z\" fill=\"{BLUE}\"/>\n",
            barb(0.35),
            barb(-0.35)
        )
    }
}
