// What can be asked of the library, and what it answers. `engine/src/` has the other side.
// A cell is its index in reading order, and 0 stands for no value.

/** A puzzle as the library's own text, with its credits. */
export interface Puzzle {
  puzzle: string;
  title: string;
  author: string;
}

export interface Progress extends Puzzle {
  entries: number[];
  marks: number[][];
}

export interface Reading {
  puzzles: Puzzle[];
  hasMore: boolean;
  notes: string[];
  errors: string[];
}

export interface Board {
  side: number;
  blocks: string;
  symbols: string[];
  givens: number[];
  rules: string[];
  rulesAt: string[][];
  words: string[];
  kinds: [name: string, meaning: string][];
  picture: string;
  size: number;
  left: number;
  top: number;
  cellSize: number;
}

export type Change =
  | { type: "given"; cells: number[]; value: number }
  | { type: "add"; kind: string; numbers: string; cells: number[] }
  | { type: "replace"; old: string; text: string };

export type About = "solution" | "count" | "rating" | "explanation" | "candidates";

export type Placement = [cell: number, value: number];

export interface Verdict {
  words: string;
  oracle: "off" | "confirmed" | "unconfirmed";
  picture: string | null;
  marked: number[];
  count: number | null;
  settling: Placement[];
}

export interface Hint {
  stages: { words: string; picture: string | null }[];
  marked: number[];
  place: Placement | null;
  marks: [cell: number, values: number[]][];
}

export interface Order {
  blocks: string;
  seed: string;
  difficulty?: string;
  rating?: [string, string];
  killer: boolean;
}

export interface Trace {
  moves: [cell: number, value: number, words: string][];
  isWhole: boolean;
  verdict: Verdict;
}

export interface Encoding extends Puzzle {
  encoding: string;
  amo: string;
  reduce: boolean;
  output?: string;
}

export interface Choices {
  formats: string[];
  difficulties: string[];
  strategies: number[];
}

/** Each question by its name: what it takes, and what it gives. */
export interface Questions {
  read: [Uint8Array, Reading];
  choices: [null, Choices];
  board: [Puzzle, Board];
  clashes: [Progress, number[]];
  edit: [Puzzle & { change: Change }, string];
  verdict: [Puzzle & { about: About; oracle: boolean }, Verdict];
  hint: [Progress, Hint];
  check: [Progress, Verdict];
  marks: [Progress, number[][]];
  generate: [Order, string];
  convert: [Puzzle & { format: string }, { text: string; remark: string | null }];
  booklet: [Puzzle, Uint8Array<ArrayBuffer>];
  trace: [Puzzle & { text: string }, Trace];
  compare: [Puzzle, { words: string; chart: string | null }];
  mark: [Puzzle & { text: string }, Verdict];
  sizes: [Encoding[], [variables: number, clauses: number][]];
  encode: [Encoding, string];
  decode: [Encoding, Verdict];
}

export type Ask = <Name extends keyof Questions>(
  name: Name,
  input: Questions[Name][0],
) => Promise<Questions[Name][1]>;

export type Request = WebAssembly.Module | { name: keyof Questions; input: unknown };

/** After a trap, the wasm's memory cannot be trusted, and the worker `isBroken`. */
export type Reply = { answer: unknown } | { error: string; isBroken: boolean };
