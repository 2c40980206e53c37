// The chosen cells, and how a keyboard, a mouse or a finger chooses them.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "../engine/questions";
import { CELL, cellOf, distance, middleOf, spotAt, type Point } from "./places";

export interface Selection {
  /** In the order in which they were chosen. */
  cells: number[];
  /** The same at this very moment. A key may come before the board is drawn again. */
  now: () => number[];
  choose: (cells: number[]) => void;
  /** Whether a tap adds a cell, as it does with Shift or Ctrl. */
  isAdding: boolean;
  setAdding: (isAdding: boolean) => void;
}

/** A click or a drag that has ended, and that added nothing to an earlier selection. */
export interface Gesture {
  start: Point;
  /** The cells that it passed, in their order. There are none for a click in the margin. */
  cells: number[];
}

/** A drag takes a cell only this near to its middle, so that it can go diagonally. */
const DRAG_REACH = 0.42;
/** A quick drag reports few points, so the way between two is followed in steps of this length. */
const DRAG_STEP = 0.2;
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The selection starts empty for each work. `onChoose` is told of every change. */
export function useSelection(id: string, onChoose?: () => void): Selection {
  const [cells, setCells] = useState<number[]>([]);
  const [isAdding, setAdding] = useState(false);
  const latest = useRef(cells);
  const choose = (chosen: number[]): void => (setCells((latest.current = chosen)), onChoose?.());
  useLayoutEffect(() => setCells((latest.current = [])), [id]);
  return { cells, now: () => latest.current, choose, isAdding, setAdding };
}

interface Drag extends Gesture {
  last: Point;
  /** The selection before it began. */
  before: number[];
  isAdding: boolean;
}

export interface Pointing {
  /** The cell from which the arrow keys move. */
  cursor: number;
  press: (event: PointerEvent) => void;
  move: (event: PointerEvent) => void;
  release: () => void;
  focus: () => void;
  /** Says whether the key was one of those that choose cells. */
  key: (event: KeyboardEvent) => boolean;
}

function pointOf(event: PointerEvent): Point {
  const matrix = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
  return [x / CELL, y / CELL];
}

export function usePointing(
  board: Board,
  { now, choose, isAdding }: Selection,
  onGesture?: (gesture: Gesture) => void,
): Pointing {
  const { side } = board;
  const [drag, cursor] = [useRef<Drag | undefined>(undefined), useRef(0)];
  if (cursor.current >= side * side) cursor.current = 0;

  function show({ cells, before, isAdding }: Drag): void {
    cursor.current = cells.at(-1) ?? cursor.current;
    choose(isAdding ? [...new Set([...before, ...cells])] : cells);
  }

  function press(event: PointerEvent): void {
    if (!event.isPrimary) {
      // A second finger is for zooming, so what the first one chose is taken back.
      if (drag.current) choose(drag.current.before);
      drag.current = undefined;
      return;
    }
    if (event.button !== 0) return;
    const [svg, start, before] = [event.currentTarget as SVGSVGElement, pointOf(event), now()];
    // This ends the typing in a field, whose text must be applied before the field goes.
    svg.focus({ preventScroll: true });
    const cell = cellOf(spotAt(start, board), board);
    const adds = isAdding || event.shiftKey || event.ctrlKey || event.metaKey;
    if (adds && cell !== undefined && before.includes(cell))
      return choose(before.filter((other) => other !== cell));
    svg.setPointerCapture(event.pointerId);
    const cells = cell === undefined ? [] : [cell];
    show((drag.current = { start, last: start, cells, before, isAdding: adds }));
  }

  function move(event: PointerEvent): void {
    const held = drag.current;
    if (!held || !event.isPrimary) return;
    const [from, to, before] = [held.last, pointOf(event), held.cells];
    const steps = Math.ceil(distance(from, to) / DRAG_STEP);
    for (let step = 1; step <= steps; step++) {
      const along = (axis: 0 | 1): number => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      const point: Point = [along(0), along(1)];
      const spot = spotAt(point, board);
      const cell = cellOf(spot, board);
      if (cell === undefined || distance(point, middleOf([spot])) > DRAG_REACH) continue;
      // A line that is drawn back over its last cell gets shorter.
      if (onGesture && cell === held.cells.at(-2)) held.cells = held.cells.slice(0, -1);
      else if (!held.cells.includes(cell)) held.cells = [...held.cells, cell];
    }
    held.last = to;
    if (held.cells !== before) show(held);
  }

  function release(): void {
    if (drag.current && !drag.current.isAdding) onGesture?.(drag.current);
    drag.current = undefined;
  }

  function key(event: KeyboardEvent): boolean {
    const [arrow, from] = [ARROWS[event.key], cursor.current];
    const hasControl = event.ctrlKey || event.metaKey;
    const add = (cell: number): void => choose([...new Set([...now(), cell])]);
    if (arrow && !event.altKey) {
      const [row, column] = [Math.floor(from / side) + arrow[0], (from % side) + arrow[1]];
      const to = (cursor.current = ((row + side) % side) * side + ((column + side) % side));
      // With Ctrl the cursor moves alone, and Enter then adds its cell.
      if (hasControl) choose([...now()]);
      else if (event.shiftKey) add(to);
      else choose([to]);
      document.getElementById(`cell-${to}`)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") add(from);
    else if (event.key === "Escape") choose([]);
    else if (hasControl && event.key === "a") choose([...board.givens.keys()]);
    else return false;
    return true;
  }

  function focus(): void {
    if (now().length === 0 && !isAdding) choose([cursor.current]);
  }

  return { cursor: cursor.current, press, move, release, focus, key };
}
