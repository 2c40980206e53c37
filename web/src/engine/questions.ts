// Generated from the Rust types in `engine/src/` by `npm run types`. Do not edit it.
// A cell is its index in reading order. A value counts from 1, and 0 stands for an empty cell.

/** The input and the answer of each question, by its name. */
export interface Questions {
  board: [Puzzle, Board];
  booklet: [Puzzle, Uint8Array<ArrayBuffer>];
  check: [Progress, Verdict];
  choices: [null, Choices];
  compare: [Puzzle, Compared];
  confirm: [Progress, Verdict];
  convert: [Conversion, Converted];
  decode: [SolverOutput, Verdict];
  draft: [Puzzle, Verdict];
  edit: [Edit, Puzzle];
  encode: [Encoding, string];
  finish: [Finishing, Puzzle];
  generate: [NewPuzzle, Puzzle];
  glance: [Progress, Glance];
  hint: [Plea, Hint];
  listing: [Puzzle, Listing];
  mark: [Submission, Verdict];
  marks: [Progress, Array<Array<number>>];
  peers: [Chosen, Array<number>];
  read: [{ file: Uint8Array, lookup: Lookup }, Reading];
  sizes: [Array<Encoding>, Array<[number, number]>];
  steps: [Progress, OpenSteps];
  trace: [Run, Trace];
  verdict: [Inquiry, Verdict];
}

export type About = "solution" | "count" | "rating" | "explanation" | "candidates";

/**
 * All that the page displays of a puzzle.
 */
export type Board = { title: string | null, author: string | null, problem: Problem,
/**
 * The texts that came with the puzzle and may state a rule, but were not read as one.
 */
unread: Array<string>, side: number,
/**
 * The block shape, such as `2x3`.
 */
blocks: string,
/**
 * The puzzle's own symbol for each value, from the first.
 */
symbols: Array<string>,
/**
 * The given in each cell, or 0.
 */
givens: Array<number>, clues: Array<Clue>,
/**
 * For each cell, the names and numbers of the rules that it is in, such as `cage 15`.
 */
rulesAt: Array<Array<string>>,
/**
 * The cells that have a cage's sum in their top left corner.
 */
summed: Array<number>,
/**
 * The rules in words for a player.
 */
words: Array<string>,
/**
 * Each kind of rule that could be added.
 */
kinds: Array<Kind>,
/**
 * The colours and the figures in which a rule of one's own can be drawn.
 */
colours: Array<string>, figures: Array<string>, layers: Layers, };

export type Change = { "type": "given", cells: Array<number>, value: number, } | { "type": "add", kind: string, numbers: string, cells: Array<number>, } | { "type": "addOwn", kind: string, numbers: string, cells: Array<number>, own: Own, } | { "type": "addAt", kind: string, numbers: string, spots: Array<[number, number]>, } | { "type": "replace", old: string, text: string, } | { "type": "renumber", old: string, numbers: string, } | { "type": "title", text: string, } | { "type": "author", text: string, } | { "type": "finished", puzzle: Puzzle, } | { "type": "asRead" };

/**
 * The options in the page's menus.
 */
export type Choices = { formats: Array<string>, levels: Array<string>,
/**
 * The kinds of clue that a new puzzle can have.
 */
kinds: Array<string>, symmetries: Array<string>, strategies: Array<number>, };

/**
 * Some cells of a puzzle.
 */
export type Chosen = { puzzle: Puzzle, cells: Array<number>, };

/**
 * One of a puzzle's rules.
 */
export type Clue = {
/**
 * Its line in the `rules` format.
 */
text: string, kind: Kind,
/**
 * Its numbers, with spaces between them.
 */
numbers: string,
/**
 * The row and the column of each place that it names. They count from 1, so 0 is the margin.
 */
spots: Array<[number, number]>, };

export type Compared = { words: string,
/**
 * A chart of the assignments, as SVG.
 */
chart: string | null, };

export type Conversion = { puzzle: Puzzle, format: string, };

export type Converted = { text: string,
/**
 * What the text lacks, such as the solution in a link.
 */
remark: string | null, };

export type Edit = { puzzle: Puzzle, change: Change, };

/**
 * A puzzle, and how to encode it as a formula.
 */
export type Encoding = { puzzle: Puzzle, encoding: string,
/**
 * The encoding of at-most-one constraints.
 */
amo: string,
/**
 * Whether to drop the variables and clauses that the givens settle.
 */
reduce: boolean, };

export type Finishing = { order: Order, puzzle: Puzzle, };

/**
 * A puzzle in a file.
 */
export type Found = {
/**
 * Its place among the file's records, from 1.
 */
number: number, title: string | null,
/**
 * The puzzle, with what a saved game has of a player's work.
 */
progress: Progress, };

/**
 * What can be seen of the entries without solving anything.
 */
export type Glance = {
/**
 * The cells whose givens or entries break a rule.
 */
clashes: Array<number>,
/**
 * Whether the grid is full, and keeps every rule that was read.
 */
isSolved: boolean, };

export type Hint = {
/**
 * What there is to say, in stages that each reveal more.
 */
stages: Array<Stage>,
/**
 * The cell that the step fills, and its value.
 */
place: [number, number] | null,
/**
 * The cells in which the step eliminates candidates, each with the candidates that it keeps.
 */
marks: Array<[number, Array<number>]>, };

export type Inquiry = { puzzle: Puzzle, about: About,
/**
 * Whether the oracle is asked.
 */
oracle: boolean, };

/**
 * A kind of rule, as a setter is offered it.
 */
export type Kind = {
/**
 * Its name in the `rules` format.
 */
name: string, title: string, meaning: string, shape: "grid" | "cell" | "area" | "line" | "edge" | "corner" | "outside" | "diagonal",
/**
 * What its numbers stand for, if it takes any.
 */
numbersTitle: string | null, needsNumbers: boolean,
/**
 * Whether a setter gives it words, a colour and a figure.
 */
isOwn: boolean,
/**
 * What its text is called, if it takes one.
 */
textTitle: string | null, };

/**
 * The library's picture as SVG elements, in which a cell is 100 wide.
 */
export type Layers = { below: string, above: string, givens: string, fontSize: number,
/**
 * The room that the clues need on each side of the grid.
 */
margin: number, };

/**
 * A stored puzzle in a list.
 */
export type Listing = { puzzle: Puzzle, problem: Problem,
/**
 * The title that the puzzle holds, for display.
 */
title: string | null, };

/**
 * What is wanted of a file.
 */
export type Lookup = {
/**
 * A puzzle with no title of its own is named after this.
 */
name: string,
/**
 * The number of the first puzzle to offer, or else a part of a title, an author or the givens.
 */
search: string, };

export type NewPuzzle = { order: Order, blocks: string, title: string, };

export type OpenSteps = {
/**
 * The easiest first. Each has its technique, and where to look for it.
 */
steps: Array<[string, string]>,
/**
 * If there are none, the reason.
 */
remark: string, };

/**
 * What kind of puzzle to make.
 */
export type Order = { seed: string, level: string | null,
/**
 * The names of the kinds of clue to place.
 */
kinds: Array<string>, symmetry: string, };

/**
 * What a result draws on the board, as SVG elements.
 */
export type Overlay = { below: string, above: string,
/**
 * The cells in which it writes candidates.
 */
cells: Array<number>,
/**
 * What its shapes stand for.
 */
key: string, };

/**
 * The form's fields. Each may be empty.
 */
export type Own = {
/**
 * The expression, the pattern, the transitions or the parts.
 */
text: string, colour: string, figure: string, words: string, };

export type Plea = { progress: Progress,
/**
 * Whether chains are written in Eureka notation.
 */
eureka: boolean,
/**
 * The index of one of the open steps, to have that step in place of the next one.
 */
pick?: number, };

/**
 * A puzzle's text without its title and author. Two puzzles that have the same are one to a player.
 */
export type Problem = string;

/**
 * A puzzle with what a player has written in it.
 */
export type Progress = { puzzle: Puzzle,
/**
 * The value that was entered in each cell, or 0. The list may end early.
 */
entries: Array<number>,
/**
 * The candidates that the player has left in each cell, or none if that is not known. The list may end
 * early.
 */
marks: Array<Array<number>>, };

/**
 * The library's text for a whole puzzle, with its rules, symbols, title and author. The page stores it
 * and passes it on, but never looks inside.
 */
export type Puzzle = string;

/**
 * What the reader found in a file.
 */
export type Reading = {
/**
 * The first of the puzzles that were looked for.
 */
puzzles: Array<Found>,
/**
 * How many records the file has, bad ones included.
 */
count: number, notes: Array<string>, errors: Array<string>, };

/**
 * A puzzle, and the number of the strategy to run on it.
 */
export type Run = { puzzle: Puzzle, strategy: number, };

/**
 * A formula, and what a SAT solver printed for it.
 */
export type SolverOutput = { formula: Encoding, output: string, };

export type Stage = { words: string, overlay: Overlay | null,
/**
 * The cells that the words point at, such as those with wrong entries.
 */
marked: Array<number>, };

/**
 * A puzzle, and a text that has an answer to it somewhere.
 */
export type Submission = { puzzle: Puzzle, answer: string, };

export type Trace = {
/**
 * Each move's cell, the value that it leaves there or 0, and its line in the program's trace.
 */
moves: Array<[number, number, string]>,
/**
 * Whether the moves go to the end of the search.
 */
isWhole: boolean, verdict: Verdict, };

/**
 * One of the library's results, as the page displays it.
 */
export type Verdict = { words: string,
/**
 * What the oracle confirmed and what it did not, in the library's words.
 */
assurance: string,
/**
 * Whether the oracle confirmed all that it can check of this result.
 */
isConfirmed: boolean,
/**
 * For each cell, the value that it has in the solution or in every solution, or 0.
 */
values: Array<number>, overlay: Overlay | null,
/**
 * The cells that the words point at.
 */
marked: Array<number>,
/**
 * The rules that the words point at, each as its line.
 */
markedRules: Array<string>,
/**
 * The cells of each region that they point at.
 */
markedRegions: Array<Array<number>>,
/**
 * The number of solutions, if it was asked for and is known.
 */
count: number | null,
/**
 * The givens that would each leave exactly one solution, as a cell and a value.
 */
settling: Array<[number, number]>, };
