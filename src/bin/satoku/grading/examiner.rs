//! Running a program on an exercise, and marking what it did.

use std::path::Path;

use satoku::{
    Answer, AnswerReader, Assessment, Grade, Record, Rubric, Solver, Stated, Take, find_formula,
};

use super::evidence::{Evidence, last_error};
use super::exercise::{Exercise, Protocol};
use super::process::Ending;
use super::program::{Program, Run};
use crate::decision::Decision;
use crate::options::Variables;
use crate::status::name_of;

pub struct Examiner<'a> {
    pub program: Program<'a>,
    pub solver: &'a Solver,
    pub rubric: Rubric<'a>,
    pub take: Take,
    pub variables: Variables,
}

/// An exercise's result.
#[derive(Clone)]
pub struct Graded {
    pub decision: Decision,
    /// Whether it is right, and not by a denial or by showing a full puzzle back.
    pub has_solved: bool,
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
        let has_blanks = exercise.puzzle.grid.values().contains(&0);
        let has_solved = has_blanks
            && decision.is_right()
            && exercise.strategy.is_some()
            && !decision.is_on_denial;
        Graded { decision, has_solved, seconds: run.finished.time.as_secs_f64(), evidence }
    }

    fn decide_on_answer(&self, exercise: &Exercise, run: &Run, code: i32) -> Decision {
        let puzzle = &exercise.puzzle;
        let text = if run.answer_file.is_some() {
            run.left.as_deref()
        } else {
            Some(&run.finished.output[..])
        };
        // An exit code alone is no crash: some programs report an unsolvable puzzle with one.
        let crashed = |lack: &str| {
            let error =
                last_error(&run.finished.errors).map_or(String::new(), |line| format!(": {line}"));
            Decision::new(Grade::Crashed, format_args!("exit code {code}, and no {lack}{error}"))
        };
        if self.program.protocol == Protocol::Cnf
            && let Some(formula) = text.and_then(find_formula)
        {
            let formula = text.filter(|_| self.rubric.is_strict).unwrap_or(&formula);
            return match self.variables.read(formula, &puzzle.grid) {
                Ok(cnf) => self.solver.assess_formula(&cnf, self.rubric).into(),
                Err(_) if code != 0 => crashed("formula"),
                Err(error) => Decision::wrong(format_args!("the formula is unreadable at {error}")),
            };
        }
        let mut rubric = self.rubric;
        match self.program.protocol {
            Protocol::Dialogue => rubric.strategies = exercise.strategy.as_slice(),
            Protocol::Cnf => rubric.strategies = &[],
            Protocol::Stdin | Protocol::File => {}
        }
        let answer = self.answer_in(text, run, puzzle);
        match (answer.as_ref().map(|answer| &answer.stated), &run.answer_file) {
            (Some(Stated::NoSolution), _) => {}
            (_, Some(name)) if text.is_none() && code == 0 => {
                return Decision::wrong(format_args!("the program left no file {}", name_of(name)));
            }
            _ if self.program.protocol == Protocol::Cnf && code != 0 => return crashed("formula"),
            _ if self.program.protocol == Protocol::Cnf => {
                return Decision::wrong("the formula is unreadable: it has no `p cnf` line");
            }
            (None, _) if code != 0 => return crashed("answer"),
            (Some(Stated::Unreadable(_)), _) if code != 0 => return crashed("readable answer"),
            _ => {}
        }
        let assessment = self.solver.assess(&puzzle.grid, answer.as_ref(), rubric);
        Decision {
            is_on_denial: answer.is_some_and(|it| it.stated == Stated::NoSolution),
            ..assessment.into()
        }
    }

    /// The answer in `text`. A program that has no solution to put in its file may say so on its
    /// standard output.
    fn answer_in(&self, text: Option<&[u8]>, run: &Run, puzzle: &Record) -> Option<Answer> {
        let answer = text.and_then(|text| {
            let mut strict = AnswerReader::strict(text).taking(self.take);
            match (self.rubric.is_strict, self.program.protocol) {
                (false, _) | (_, Protocol::Cnf) => Answer::find(text, puzzle, self.take),
                (true, Protocol::Dialogue) => strict.among_prompts().only_for(puzzle),
                (true, _) => strict.only_for(puzzle),
            }
        });
        let is_full = |answer: &Answer| match &answer.stated {
            Stated::Solution(grid) => {
                let is_echo = grid.values() == puzzle.grid.values()
                    && grid.check_solves(&puzzle.grid).is_err();
                !is_echo && !grid.values().contains(&0)
            }
            _ => false,
        };
        if run.answer_file.is_none()
            || self.rubric.is_strict
            || answer.as_ref().is_some_and(is_full)
        {
            return answer;
        }
        let spoken = Answer::find(&run.finished.output[..], puzzle, self.take);
        spoken.filter(|spoken| spoken.stated == Stated::NoSolution).or(answer)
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
        Self { decision, has_solved: false, seconds: 0.0, evidence: Evidence::of_build(build_log) }
    }
}
