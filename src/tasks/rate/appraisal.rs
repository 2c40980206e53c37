//! A rating, or the reason that there is none, with its words and JSON.

use serde::Serialize;

use super::Rated;
use crate::grid::Grid;
use crate::solve::{Confirmation, SolveError, Solver};
use crate::tasks::assurance::{Aspect, Assurance};
use crate::tasks::path::{Improper, Path};
use crate::tasks::show::{Absence, Forms, View, line, result};
use crate::techniques::{Allowed, Rating, Scale};

/// How hard a puzzle is. It prints as `4.2 XY-Wing`, `unrated several solutions` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appraisal {
    /// The rating, if the puzzle is known to have exactly one solution, and otherwise why it has none.
    pub rated: Result<Rated, Improper>,
    confirmation: Confirmation,
}

impl Solver {
    /// Rates a puzzle by solving it as a person would, or says why it has no rating.
    ///
    /// ```
    /// use satoku::{Scale, Solver, Technique};
    ///
    /// let appraisal = Solver::new().appraise(&"1..4..1..3..4..3".parse()?, Scale::Current)?;
    /// assert_eq!(appraisal.to_string(), "1.2 Hidden Single");
    /// assert_eq!(appraisal.rated?.technique, Some(Technique::HiddenSingle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn appraise(&self, puzzle: &Grid, scale: Scale) -> Result<Appraisal, SolveError> {
        let solver = self.admitting(puzzle)?;
        let budget = solver.budget();
        let rated = match solver.sole_solution(puzzle, budget)? {
            Ok(solution) => Ok(Path {
                allowed: Allowed { scale, ..Allowed::ALL },
                ..Path::new(puzzle, &solution, budget)
            }
            .rate(|_| true)?),
            Err(improper) => Err(improper),
        };
        Ok(Appraisal { rated, confirmation: solver.confirmation_if_settled() })
    }
}

impl Rated {
    /// The rating, with a `+` if it is a lower bound.
    pub(crate) fn rating_text(self) -> String {
        format!("{}{}", self.rating, if self.is_lower_bound { "+" } else { "" })
    }

    pub(crate) fn technique_text(self) -> String {
        match self.technique {
            Some(technique) => technique.to_string(),
            None if self.rating == Rating::default() => "Already Solved".into(),
            None => "Beyond the Scale".into(),
        }
    }
}

impl Appraisal {
    /// What the oracle confirmed: how many solutions the puzzle has, but not its rating.
    pub fn assurance(&self) -> Assurance {
        match self.rated {
            Ok(_) => {
                Assurance::new(self.confirmation, Aspect::OneSolution).except(&[Aspect::Rating])
            }
            Err(improper) => improper.assurance(self.confirmation),
        }
    }

    fn verdict(&self) -> &'static str {
        match self.rated {
            Ok(_) => "rated",
            Err(Improper::Unknown) => Absence::Unknown.word(),
            Err(_) => "unrated",
        }
    }

    /// The two columns: the rating and the technique, or else the verdict and the reason for it.
    fn texts(&self) -> [String; 2] {
        match self.rated {
            Ok(rated) => [rated.rating_text(), rated.technique_text()],
            Err(Improper::Unknown) => [self.verdict().into(), String::new()],
            Err(improper) => [self.verdict().into(), improper.to_string()],
        }
    }
}

#[derive(Default, Serialize)]
struct Json {
    verdict: &'static str,
    rating: Option<Rating>,
    pearl: Option<Rating>,
    diamond: Option<Rating>,
    technique: Option<String>,
    exact: bool,
    reason: Option<String>,
    scale: Option<&'static str>,
}

result!(Appraisal);

impl Forms for Appraisal {
    fn write(&self, _view: View<'_>, output: &mut Vec<u8>) {
        line(output, self.texts().join(" ").trim_end());
    }

    fn json(result: Result<&Self, Absence>, _view: View<'_>) -> impl Serialize {
        let bare =
            Json { verdict: result.map_or_else(Absence::word, Self::verdict), ..Json::default() };
        match result.map(|appraisal| appraisal.rated) {
            Ok(Ok(rated)) => Json {
                rating: Some(rated.rating),
                pearl: Some(rated.pearl),
                diamond: Some(rated.diamond),
                technique: Some(rated.technique_text()),
                exact: !rated.is_lower_bound,
                scale: Some(if rated.has_own_scale { "satoku" } else { "explainer" }),
                ..bare
            },
            Ok(Err(Improper::Unknown)) | Err(_) => bare,
            Ok(Err(improper)) => Json { reason: Some(improper.to_string()), ..bare },
        }
    }

    fn columns(result: Result<&Self, Absence>, _view: View<'_>) -> Vec<(&'static str, String)> {
        let texts =
            result.map_or_else(|absence| [absence.word().into(), String::new()], Self::texts);
        ["rating", "technique"].into_iter().zip(texts).collect()
    }
}
