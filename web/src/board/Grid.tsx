// The board: the library's picture, with cells above it that can be chosen and typed in.

import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Board } from "../engine/questions";
import { Cell } from "./Cell";
import { sourceOf } from "./cells";

/** What a view shows on the board. */
export interface Scene {
  /** A picture in place of the puzzle's. It has its own values, so it hides the entries. */
  picture?: string | null;
  entries?: number[];
  marks?: number[][];
  clashes?: number[];
  marked?: number[];
}

export interface Selection {
  /** In the order in which they were chosen. */
  cells: number[];
  choose: (change: (cells: number[]) => number[]) => void;
  /** Whether a tap adds a cell, as it does with Shift or Ctrl. */
  isAdding: boolean;
}

interface Props {
  board: Board;
  scene: Scene;
  selection: Selection;
  onKey?: (event: KeyboardEvent) => void;
}

/** The blank rim of the library's pictures, and how much of it the board keeps. */
const RIM = 40;
const KEPT_RIM = 6;
/** A drag takes a cell only this near to its middle, so that it can go diagonally. */
const DRAG_REACH = 0.42;
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function Grid({
  board,
  scene,
  selection: { cells, choose, isAdding },
  onKey,
}: Props): JSX.Element {
  const { side, cellSize } = board;
  const picture = scene.picture ?? board.picture;
  const source = useMemo(() => sourceOf(picture), [picture]);
  const isDragging = useRef(false);
  const cursor = useRef(0);
  if (cursor.current >= side * side) cursor.current = 0;
  const current = cursor.current;

  // The board shows the grid and the clues around it. The legend below them is on the page as text.
  const inset = board.top - RIM + KEPT_RIM;
  const share = (length: number): string => `${(100 * length) / (side * cellSize + 2 * inset)}%`;

  function go(cell: number, isFurther: boolean): void {
    cursor.current = cell;
    choose((chosen) => (isFurther ? [...new Set([...chosen, cell])] : [cell]));
  }

  function cellAt(event: PointerEvent, reach: number): number | undefined {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [x, y] = [
      ((event.clientX - box.left) / box.width) * side,
      ((event.clientY - box.top) / box.height) * side,
    ];
    const isNear =
      Math.min(x, y) >= 0 &&
      Math.max(x, y) < side &&
      Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) <= reach;
    return isNear ? Math.floor(y) * side + Math.floor(x) : undefined;
  }

  function press(event: PointerEvent): void {
    const [cell, isFurther] = [
      cellAt(event, 1),
      isAdding || event.shiftKey || event.ctrlKey || event.metaKey,
    ];
    if (cell === undefined || event.button !== 0) return;
    isDragging.current = !(isFurther && cells.includes(cell));
    if (isDragging.current) go(cell, isFurther);
    else choose((chosen) => chosen.filter((other) => other !== cell));
  }

  function drag(event: PointerEvent): void {
    const cell = cellAt(event, DRAG_REACH);
    isDragging.current &&= event.buttons > 0;
    if (isDragging.current && cell !== undefined && cell !== cursor.current) go(cell, true);
  }

  function key(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    const from = cursor.current;
    if (arrow) {
      const [row, column] = [Math.floor(from / side) + arrow[0], (from % side) + arrow[1]];
      const to = ((row + side) % side) * side + ((column + side) % side);
      event.preventDefault();
      if (event.ctrlKey || event.metaKey) {
        // The cursor moves alone, and Enter then adds its cell.
        cursor.current = to;
        choose((chosen) => [...chosen]);
      } else go(to, event.shiftKey);
    } else if (event.key === "Enter") go(from, true);
    else if (event.key === "Escape") choose(() => []);
    else onKey?.(event);
  }

  const lines = Array.from({ length: side }, (_, line) => line);
  const [selected, clashes, marked] = [
    new Set(cells),
    new Set(scene.clashes),
    new Set(scene.marked),
  ];
  const classes = ["board", scene.picture && "pictured", board.rules.length > 0 && "ruled"];
  const sizes = { "--side": side, "--across": Math.ceil(Math.sqrt(side)), "--inset": share(inset) };
  return (
    <div class={classes.filter(Boolean).join(" ")} style={sizes}>
      {["columns", "rows"].map((edge) => (
        <div key={edge} class={edge} aria-hidden="true">
          {lines.map((line) => (
            <span key={line}>{line + 1}</span>
          ))}
        </div>
      ))}
      <div class="paper">
        <img
          alt=""
          src={source}
          style={{
            width: share(board.size),
            left: share(inset - board.left),
            top: share(inset - board.top),
          }}
        />
        <div
          role="grid"
          aria-label="The board"
          aria-multiselectable="true"
          aria-activedescendant={`cell-${current}`}
          tabIndex={0}
          onPointerDown={press}
          onPointerMove={drag}
          onKeyDown={key}
          onFocus={() =>
            choose((chosen) => (chosen.length > 0 || isAdding ? chosen : [cursor.current]))
          }
        >
          {lines.map((row) => (
            <div role="row" key={row}>
              {lines
                .map((column) => row * side + column)
                .map((cell) => (
                  <Cell
                    key={cell}
                    board={board}
                    cell={cell}
                    entry={scene.entries?.[cell] ?? 0}
                    marks={scene.marks?.[cell]}
                    isSelected={selected.has(cell)}
                    isCurrent={cell === current}
                    clashes={clashes.has(cell)}
                    isMarked={marked.has(cell)}
                  />
                ))}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
