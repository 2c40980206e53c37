//! Running a program on an exercise, and marking what it did.

use std::path::Path;

use satoku::{Answer, AnswerReader, Assessment, Grade, Rubric, Solver, Stated, Take};
use satoku_encodings::Cnf;

use super::evidence::Evidence;
use super::exercise::{Exercise, Protocol};
use super::process::Ending;
use super::program::{Program, Run};
use crate::decision::Decision;
use crate::status::name_of;

pub struct Examiner<'a> {
    pub program: Program<'a>,
    pub solver: &'a Solver,
    pub rubric: Rubric<'a>,
    pub take: Take,
}

/// An exercise's result.
#[derive(Clone)]
pub struct Graded {
    pub decision: Decision,
    pub seconds: f64,
    pub evidence: Evidence,
}

impl Examiner<'_> {
    /// Fails only if the program cannot be started, or cannot be told the puzzle.
    pub fn examine(&self, exercise: &Exercise, folder: Option<&Path>) -> anyhow::Result<Graded> {
        // A menu that repeats ends at 0. A program that reads on may want another farewell, or none.
        let run = self.program.run(exercise, folder, Some("0"))?;
        let first = self.grade(exercise, &run);
        if first.decision.is_right() || !run.took_farewell {
            return Ok(first);
        }
        let output = String::from_utf8_lossy(&run.finished.output).to_lowercase();
        let farewell = ["y/n", "yes/no"].iter().any(|offer| output.contains(offer)).then_some("n");
        let second = self.grade(exercise, &self.program.run(exercise, folder, farewell)?);
        let has_ended = matches!(run.finished.ending, Ending::Exited(0));
        Ok(if second.decision.is_right() || !has_ended { second } else { first })
    }

    fn grade(&self, exercise: &Exercise, run: &Run) -> Graded {
        let decision = match &run.finished.ending {
            Ending::TimedOut => Decision::new(Grade::TimedOut, "the program was stopped"),
            Ending::Flooded(mib) => Decision::wrong(format_args!("more than {mib} MiB of output")),
            Ending::Killed(how) => Decision::new(Grade::Crashed, how),
            Ending::Exited(_) if exercise.strategy.is_none() => {
                self.decide_on_refusal(exercise, run)
            }
            Ending::Exited(code) => self.decide_on_answer(exercise, run, *code),
        };
        let evidence = match decision.is_right() {
            true => Evidence::default(),
            false => Evidence::of_run(&exercise.text, run),
        };
        Graded { decision, seconds: run.finished.time.as_secs_f64(), evidence }
    }

    fn decide_on_answer(&self, exercise: &Exercise, run: &Run, code: i32) -> Decision {
        let text = match (self.program.answer_file, &run.left) {
            (Some(_), Some(left)) => left,
            (Some(name), None) if code == 0 => {
                return Decision::wrong(format_args!("the program left no file {}", name_of(name)));
            }
            (Some(_), None) => &Vec::new(),
            (None, _) => &run.finished.output,
        };
        if self.program.protocol == Protocol::Cnf {
            return match Cnf::read(&text[..], (&exercise.puzzle.grid).into(), None) {
                Ok(cnf) => self.solver.assess_formula(&cnf, self.rubric).into(),
                Err(_) if code != 0 => {
                    Decision::new(Grade::Crashed, format_args!("exit code {code}, and no formula"))
                }
                Err(error) => Decision::wrong(format_args!("the formula is unreadable at {error}")),
            };
        }
        let is_dialogue = self.program.protocol == Protocol::Dialogue;
        let puzzle = &exercise.puzzle;
        let strict = AnswerReader::strict(text).taking(self.take);
        let answer = match (self.rubric.is_strict, is_dialogue) {
            (true, false) => { strict }.only_for(puzzle),
            (true, true) => strict.among_prompts().only_for(puzzle),
            (false, _) => Answer::find(&text[..], puzzle, self.take),
        };
        // An exit code alone is no crash: some programs report an unsolvable puzzle with one.
        let Some(answer) = answer else {
            return match code {
                0 => Decision::wrong("the answer is missing"),
                _ => Decision::new(Grade::Crashed, format_args!("exit code {code}, and no answer")),
            };
        };
        if code != 0 && matches!(answer.stated, Stated::Unreadable(_)) {
            return Decision::new(
                Grade::Crashed,
                format_args!("exit code {code}, and no readable answer"),
            );
        }
        let strategies =
            if is_dialogue { exercise.strategy.as_slice() } else { self.rubric.strategies };
        let mut rubric = self.rubric;
        rubric.strategies = strategies;
        self.solver.assess(&puzzle.grid, Some(&answer), rubric).into()
    }

    fn decide_on_refusal(&self, exercise: &Exercise, run: &Run) -> Decision {
        let output = &run.finished.output;
        let words = String::from_utf8_lossy(output) + String::from_utf8_lossy(&run.finished.errors);
        let has_thanked = match self.rubric.is_strict {
            true => words.contains("thank you"),
            false => words.to_lowercase().replace([' ', '-'], "").contains("thankyou"),
        };
        let answer = Answer::find(&output[..], &exercise.puzzle, Take::Only);
        let has_solved = answer.is_some_and(|answer| {
            matches!(answer.stated, Stated::Solution(grid) if grid != exercise.puzzle.grid)
        });
        match (has_solved, has_thanked) {
            (true, _) => Decision::wrong(
                "after a number that is no strategy, it must say \"thank you\" and quit, but it solved the puzzle",
            ),
            (_, false) => {
                Decision::wrong("after a number that is no strategy, it must say \"thank you\"")
            }
            (_, true) => Ok(Assessment::RIGHT).into(),
        }
    }
}

impl Graded {
    pub fn without_a_run(decision: Decision, build_log: &[u8]) -> Self {
        Self { decision, seconds: 0.0, evidence: Evidence::of_build(build_log) }
    }
}
