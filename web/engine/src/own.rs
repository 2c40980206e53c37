//! A rule of the setter's own, as the page's form states it.

use anyhow::ensure;
use satoku::{Rule, RuleKind, RuleShape, Spot};
use serde::Deserialize;

/// The form's fields. Each may be empty.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Own {
    /// The expression, the pattern, the transitions or the parts.
    text: String,
    colour: String,
    figure: String,
    words: String,
}

impl Own {
    /// The rule of this kind, with these numbers and cells if it takes any.
    pub fn rule(&self, kind: RuleKind, numbers: &[u32], spots: &[Spot]) -> anyhow::Result<Rule> {
        let text = self.text.trim();
        let cells: String = spots.iter().map(|spot| format!(" {spot}")).collect();
        let demand = match kind {
            _ if kind.text_title().is_none() => Rule::from_parts(kind, numbers, spots)?.to_string(),
            RuleKind::Either => format!("either; {text}; end"),
            _ => {
                ensure!(!text.contains('"'), "the text of `{kind}` takes no double quotes");
                let cells = if kind.shape() == RuleShape::Grid { "" } else { &cells };
                format!("{kind} \"{text}\"{cells}")
            }
        };
        let words = match self.words.trim() {
            "" => String::new(),
            words => serde_json::to_string(words)?,
        };
        let appearance = format!("{} {} {words}", self.colour, self.figure);
        let line = match appearance.trim() {
            "" => demand,
            appearance => format!("{demand} as {appearance}"),
        };
        Ok(line.parse()?)
    }
}
