//! The one error for a variant that meets something which knows only the classic rules.

use std::fmt::Display;

use super::{Grid, RuleKind};

/// What was asked cannot be done for a puzzle with these rules. More time would not help.
///
/// ```
/// use satoku::{Format, Grid, RuleKind, Shape, Style};
///
/// let mut puzzle = Grid::empty(Shape::CLASSIC);
/// puzzle.add_rule("anti-king".parse()?)?;
/// let refusal = Style::new(Format::Line).write_puzzle(&puzzle, &mut Vec::new()).unwrap_err();
/// assert_eq!(refusal.rule(), RuleKind::AntiKing);
/// # Ok::<(), satoku::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Unsupported {
    rule: RuleKind,
    text: String,
}

impl Unsupported {
    /// The kind of a rule that stands in the way.
    pub fn rule(&self) -> RuleKind {
        self.rule
    }

    /// The refusal of a rule by `what`, such as "a course strategy".
    pub(crate) fn by_classic(rule: RuleKind, what: &str) -> Self {
        let text = format!("this puzzle has `{rule}`, and {what} knows only the classic rules");
        Self { rule, text }
    }

    /// The refusal of a variant by a format.
    pub(crate) fn by_format(variant: &Grid, format: impl Display) -> Self {
        let text = format!("`{format}` cannot state a puzzle's rules or marks");
        Self { rule: variant.first_rule_kind(), text }
    }
}

impl Grid {
    /// Refuses a variant on behalf of `what`, such as "a course strategy".
    pub(crate) fn check_classic(&self, what: &str) -> Result<(), Unsupported> {
        match self.is_variant() {
            true => Err(Unsupported::by_classic(self.first_rule_kind(), what)),
            false => Ok(()),
        }
    }

    /// A variant without further rules has struck candidates.
    fn first_rule_kind(&self) -> RuleKind {
        self.further_rules().first().map_or(RuleKind::Candidates, |rule| rule.kind)
    }
}
