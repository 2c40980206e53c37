// Bringing out cells and clues. Each tone has a sign of its own, so that none rests on colour.

import type { JSX } from "preact";
import type { Board, Verdict } from "../engine/questions";
import { CELL, middleOf, spotName, spotOf, type Spot } from "./places";
import type { Halo, Tone } from "./scene";

const SIGNS: Partial<Record<Tone, string>> = { conflicts: "!", "not needed": "−" };

export function halosOn(cells: number[] | undefined, tone: Tone, board: Board): Halo[] {
  return (cells ?? []).map((cell) => ({ tone, shape: "cell", spots: [spotOf(cell, board)] }));
}

/** The givens, the rules and the regions that a verdict points at. */
export function halosOf(verdict: Verdict, tone: Tone, board: Board): Halo[] {
  const clues = board.clues.filter(({ text }) => verdict.markedRules.includes(text));
  const regions = verdict.markedRegions.map((cells) => cells.map((cell) => spotOf(cell, board)));
  return [
    ...halosOn(verdict.marked, tone, board),
    ...clues.map(({ kind, spots }): Halo => ({ tone, shape: kind.shape, spots })),
    ...regions.map((spots): Halo => ({ tone, shape: "area", spots })),
  ];
}

function pathThrough(spots: Spot[][]): string {
  const points = spots.map((each) => middleOf(each).map((length) => length * CELL));
  // A path of no length is drawn as a disc.
  return `M${points.join("L")}h0`;
}

/** The sides that some spots do not share with each other. */
function outlineOf(spots: Spot[]): string {
  const names = new Set(spots.map(spotName));
  const sides = spots.flatMap(([row, column]) => {
    const [left, top] = [(column - 1) * CELL, (row - 1) * CELL];
    const neighbours: [Spot, string][] = [
      [[row - 1, column], `M${left} ${top}h${CELL}`],
      [[row + 1, column], `M${left} ${top + CELL}h${CELL}`],
      [[row, column - 1], `M${left} ${top}v${CELL}`],
      [[row, column + 1], `M${left + CELL} ${top}v${CELL}`],
    ];
    return neighbours.filter(([spot]) => !names.has(spotName(spot))).map(([, side]) => side);
  });
  return sides.join("");
}

function isSmall({ shape }: Halo): boolean {
  return shape === "edge" || shape === "corner";
}

/** The glow, which lies below the clues and the values. */
export function Glow({ halo }: { halo: Halo }): JSX.Element {
  const { shape, spots, tone } = halo;
  const each = spots.map((spot) => [spot]);
  const paths = {
    area: outlineOf(spots),
    line: pathThrough(each),
    edge: pathThrough([spots]),
    corner: pathThrough([spots]),
    diagonal: pathThrough(each.slice(0, 1)),
  };
  const path = paths[shape as keyof typeof paths] ?? each.map((it) => pathThrough([it])).join("");
  return <path class="glow" data-tone={tone} data-shape={shape} d={path} />;
}

/** The sign or the frame, which lies on top. */
export function Badge({ halo }: { halo: Halo }): JSX.Element {
  const [x, y] = middleOf(isSmall(halo) ? halo.spots : halo.spots.slice(0, 1));
  const [sign, aside] = [SIGNS[halo.tone], halo.shape === "edge" ? 20 : 33];
  return (
    <g class="badge" data-tone={halo.tone} transform={`translate(${x * CELL} ${y * CELL})`}>
      {sign && (
        <g transform={`translate(${aside} ${-aside})`}>
          <circle r={13} />
          <text y={8}>{sign}</text>
        </g>
      )}
      {halo.tone === "pointed out" && halo.shape === "cell" && (
        <rect x={-42} y={-42} width={84} height={84} rx={14} />
      )}
    </g>
  );
}
