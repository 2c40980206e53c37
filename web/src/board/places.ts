// Places on the board. A point is measured in cells from the grid's top left corner.

import type { Board, Clue } from "../engine/questions";

/** The size of a cell in the SVG, as in the library's layers. */
export const CELL = 100;

export type Point = [x: number, y: number];
/** A cell or a place in the margin. The grid's rows and columns count from 1. */
export type Spot = [row: number, column: number];

export function nameOf(cell: number, board: Board): string {
  return spotName(spotOf(cell, board));
}

export function spotName([row, column]: Spot): string {
  return `r${row}c${column}`;
}

export function symbolOf(value: number, { symbols }: Board): string {
  return symbols[value - 1] ?? "";
}

export function spotOf(cell: number, { side }: Board): Spot {
  return [Math.floor(cell / side) + 1, (cell % side) + 1];
}

export function cellOf([row, column]: Spot, { side }: Board): number | undefined {
  const isInside = Math.min(row, column) >= 1 && Math.max(row, column) <= side;
  return isInside ? (row - 1) * side + column - 1 : undefined;
}

/** Any point beyond the grid is in the margin. */
export function spotAt([x, y]: Point, { side }: Board): Spot {
  const line = (length: number): number => Math.max(0, Math.min(side + 1, Math.floor(length) + 1));
  return [line(y), line(x)];
}

/** The middle of some spots. For two or four that touch, that is their edge or their corner. */
export function middleOf(spots: Spot[]): Point {
  const mean = (axis: 0 | 1): number =>
    spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length - 0.5;
  return [mean(1), mean(0)];
}

export function distance(one: Point, other: Point): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** The four spots around the corner that is nearest to a point. */
export function cornerAt([x, y]: Point): Spot[] {
  const [row, column] = [Math.round(y), Math.round(x)];
  return [0, 1].flatMap((down) => [0, 1].map((right): Spot => [row + down, column + right]));
}

/** The two spots along the edge that is nearest to a point, in reading order. */
export function edgeAt([x, y]: Point): Spot[] {
  const isUpright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
  const [row, column] = [Math.floor(y) + 1, Math.floor(x) + 1];
  return [0, 1].map((step) =>
    isUpright ? [row, Math.round(x) + step] : [Math.round(y) + step, column],
  );
}

/** The cells that touch a spot at a corner. */
export function diagonalsFrom([row, column]: Spot, board: Board): Spot[] {
  const all = [-1, 1].flatMap((down) => [-1, 1].map((right): Spot => [row + down, column + right]));
  return all.filter((spot) => cellOf(spot, board) !== undefined);
}

/** The clues that are drawn at a point. One on an edge or a corner hides those that pass below it. */
export function cluesAt(point: Point, board: Board): Clue[] {
  const REACH = 0.3;
  const isSmall = ({ kind }: Clue): boolean => kind.shape === "edge" || kind.shape === "corner";
  const small = board.clues.filter(
    (clue) => isSmall(clue) && distance(middleOf(clue.spots), point) < REACH,
  );
  const name = spotName(spotAt(point, board));
  const isHere = (clue: Clue): boolean =>
    (clue.kind.shape === "diagonal" ? clue.spots.slice(0, 1) : clue.spots)
      .map(spotName)
      .includes(name);
  return small.length > 0 ? small : board.clues.filter((clue) => !isSmall(clue) && isHere(clue));
}
