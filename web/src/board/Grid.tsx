// The board as one SVG. From the bottom up: the rules' shading and lines, the player's colours, a hint's
// shading, the grid with its cages and dots, the givens, the player's entries, and a hint's candidates.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Board } from "../engine/questions";
import { COLOURS, type Jottings } from "../state/jottings";
import { Cell } from "./Cell";
import { Badge, Glow } from "./Halos";
import { CELL, cellOf, spotOf, type Spot } from "./places";
import type { Scene } from "./scene";
import type { Pointing, Selection } from "./useSelection";

interface Props {
  board: Board;
  scene: Scene;
  selection: Selection;
  pointing: Pointing;
}

/** The room for one clue outside the grid. */
const MARGIN = 90;
/** The room for the outer half of the grid's border. */
const BORDER = 6;

/** Markup from the library, which escapes any text in it. */
function Layer({ name, markup = "" }: { name: string; markup?: string }): JSX.Element {
  return <g class={name} aria-hidden="true" dangerouslySetInnerHTML={{ __html: markup }} />;
}

/** A cell with several colours has a stripe of each. */
function Colours({ board, jottings }: { board: Board; jottings: Jottings }): JSX.Element {
  const stripes = Object.entries(jottings).flatMap(([cell, { colour = [] }]) => {
    const [[row, column], width] = [spotOf(Number(cell), board), CELL / colour.length];
    return colour.map((value, nth) => (
      <rect
        key={`${cell} ${value}`}
        data-colour={COLOURS[value - 1]}
        x={(column - 1) * CELL + nth * width}
        y={(row - 1) * CELL}
        width={width}
        height={CELL}
      />
    ));
  });
  return <g class="colours">{stripes}</g>;
}

/** One path for many cells, so that the cells themselves need not be drawn again. */
function squares(cells: number[], inset: number, board: Board): string {
  const size = CELL - 2 * inset;
  const square = ([row, column]: Spot): string =>
    `M${(column - 1) * CELL + inset} ${(row - 1) * CELL + inset}h${size}v${size}h${-size}z`;
  return cells.map((cell) => square(spotOf(cell, board))).join("");
}

/** The words for the halos on each cell. The one that a setter has chosen is no news to them. */
function tonesByCell({ halos = [] }: Scene, board: Board): Map<number | undefined, string> {
  const tones = new Map<number | undefined, string>();
  for (const { tone, spots } of halos.filter(({ tone }) => tone !== "chosen"))
    for (const spot of spots) tones.set(cellOf(spot, board), tone);
  return tones;
}

export function Grid({ board, scene, selection, pointing }: Props): JSX.Element {
  const { side, layers, givens } = board;
  const { jottings = {}, overlay } = scene;
  const halos = scene.halos?.filter(({ spots }) => spots.length > 0) ?? [];
  const selected = new Set(selection.cells);
  const [clashes, overlaid] = [new Set(scene.clashes), new Set(overlay?.cells)];
  const tones = tonesByCell(scene, board);

  // If all the chosen cells have one value, its other places are shown.
  const valueAt = (cell: number): number => givens[cell] || (jottings[cell]?.value ?? 0);
  const [first = 0, ...others] = new Set(selection.cells.map(valueAt));
  const sought = others.length === 0 ? first : 0;
  const cells = sought > 0 ? [...givens.keys()] : [];
  const places = cells.filter((cell) => valueAt(cell) === sought);
  const marked = cells.filter((cell) => {
    const { centre, corner } = jottings[cell] ?? {};
    return !valueAt(cell) && (centre?.includes(sought) || corner?.includes(sought));
  });

  const lines = [...Array(side).keys()];
  const margin = Math.max(layers.margin, scene.hasMargin ? MARGIN : BORDER);
  const rim = Math.max(36, 3 * side);
  const numbers = useMemo(
    () => (
      <g class="numbers" aria-hidden="true" font-size={0.62 * rim}>
        {lines.flatMap((line) => [
          <text x={(line + 0.5) * CELL} y={-margin - 0.25 * rim}>
            {line + 1}
          </text>,
          <text x={-margin - rim / 2} y={(line + 0.5) * CELL + 0.22 * rim}>
            {line + 1}
          </text>,
        ])}
      </g>
    ),
    [side, margin],
  );
  const [start, size] = [-margin - rim, side * CELL + 2 * margin + rim];
  return (
    <svg
      role="grid"
      aria-label="The board"
      aria-multiselectable="true"
      aria-activedescendant={`cell-${pointing.cursor}`}
      tabindex={0}
      viewBox={`${start} ${start} ${size} ${size}`}
      onPointerDown={pointing.press}
      // The mouse event that follows a tap would take the focus back from a field that the tap has opened.
      onMouseDown={(event) => event.preventDefault()}
      onPointerMove={pointing.move}
      onPointerUp={pointing.release}
      onFocus={pointing.focus}
      onDblClick={() => sought && selection.choose(places)}
    >
      {numbers}
      <g aria-hidden="true">
        <rect class="paper" x={-margin} y={-margin} width={size - rim} height={size - rim} />
        <Layer name="drawn" markup={layers.below} />
        <Colours board={board} jottings={jottings} />
        <path class="same" d={squares(places, 0, board)} />
        <path class="same-mark" d={squares(marked, 12, board)} />
        <Layer name="overlay" markup={overlay?.below} />
        {halos.map((halo, nth) => (
          <Glow key={nth} halo={halo} />
        ))}
        <Layer name="drawn" markup={layers.above} />
        <Layer name="drawn givens" markup={layers.givens} />
      </g>
      {lines.map((row) => (
        <g role="row" key={row}>
          {lines
            .map((column) => row * side + column)
            .map((cell) => (
              <Cell
                key={cell}
                board={board}
                cell={cell}
                jotting={jottings[cell]}
                found={scene.values?.[cell] ?? 0}
                foundName={scene.valuesName}
                isOverlaid={overlaid.has(cell)}
                isSelected={selected.has(cell)}
                isCurrent={cell === pointing.cursor}
                clashes={clashes.has(cell)}
                tones={tones.get(cell) ?? ""}
              />
            ))}
        </g>
      ))}
      <g aria-hidden="true">
        <Layer name="overlay" markup={overlay?.above} />
        {halos.map((halo, nth) => (
          <Badge key={nth} halo={halo} />
        ))}
      </g>
    </svg>
  );
}
