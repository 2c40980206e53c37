//! The counts as horizontal bars on a log scale.

use super::{Contest, Trial, totals};

/// Beyond this many puzzles, only their totals are drawn.
const MAX_GROUPS: usize = 12;
/// From Okabe and Ito's palette, which survives colour blindness.
const COLOURS: [&str; 4] = ["#d55e00", "#e69f00", "#56b4e9", "#009e73"];

const WIDTH: usize = 720;
const LEFT: usize = 170;
const SPAN: f64 = 440.0;
const TOP: usize = 50;
const BAR: usize = 20;
const GROUP: usize = 5 * BAR;

pub(super) fn chart(contests: &[Contest]) -> String {
    let groups: Vec<(String, Vec<Trial>)> = match contests.len() {
        ..=MAX_GROUPS => contests
            .iter()
            .map(|contest| (format!("Puzzle {}", contest.label()), contest.trials()))
            .collect(),
        count => vec![(format!("All {count}"), totals(contests))],
    };
    let highest = groups.iter().flat_map(|(_, trials)| trials).map(|trial| trial.assignments).max();
    let decades = highest.unwrap_or(1).max(1).ilog10() + 1;
    let x_of = |count: f64| LEFT as f64 + SPAN * count.max(1.0).log10() / f64::from(decades);
    let bottom = TOP + groups.len() * GROUP;
    let height = bottom + 30;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"white\"/>\n\
         <text x=\"{LEFT}\" y=\"26\" font-size=\"16\" font-weight=\"bold\">Assignments by strategy (log scale)</text>\n"
    );
    for decade in 0..=decades {
        let x = x_of(10_f64.powi(decade as i32));
        let name = format!(
            "{}{}",
            10_u32.pow(decade % 3),
            ["", "k", "M", "G", "T", "P", "E"][decade as usize / 3]
        );
        svg += &format!("<path d=\"M{x:.1} {}V{bottom}\" stroke=\"#ddd\"/>\n", TOP - 8);
        svg += &format!(
            "<text x=\"{x:.1}\" y=\"{}\" text-anchor=\"middle\">{name}</text>\n",
            bottom + 16
        );
    }
    for (position, (name, trials)) in groups.iter().enumerate() {
        let top = TOP + position * GROUP;
        svg += &format!(
            "<text x=\"10\" y=\"{}\" font-weight=\"bold\">{name}</text>\n",
            top + 2 * BAR + 3
        );
        for (nth, (trial, colour)) in trials.iter().zip(COLOURS.iter().cycle()).enumerate() {
            let (y, end) = (top + nth * BAR, x_of(trial.assignments as f64));
            let (baseline, bound) = (y + 14, if trial.is_finished { "" } else { "&gt; " });
            svg += &format!(
                "<text x=\"{}\" y=\"{baseline}\" text-anchor=\"end\">strategy {}</text>\n\
                 <rect x=\"{LEFT}\" y=\"{y}\" width=\"{:.1}\" height=\"{}\" fill=\"{colour}\"/>\n\
                 <text x=\"{:.1}\" y=\"{baseline}\">{bound}{}</text>\n",
                LEFT - 8,
                trial.strategy,
                end - LEFT as f64,
                BAR - 2,
                end + 6.0,
                trial.assignments
            );
        }
    }
    svg + "</svg>\n"
}
