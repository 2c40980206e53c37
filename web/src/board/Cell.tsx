// One cell: what the player has put in it, and its label for a screen reader.

import { Component, type JSX } from "preact";
import type { Board } from "../engine/questions";
import { COLOURS, type Jotting } from "../state/jottings";
import { CELL, nameOf, spotOf, symbolOf } from "./places";

interface Props {
  board: Board;
  cell: number;
  jotting: Jotting | undefined;
  /** The value that the library has found, or 0, and what a screen reader calls it. */
  found: number;
  foundName: string | undefined;
  /** Whether an overlay writes in the cell, so that the marks must make room. */
  isOverlaid: boolean;
  isSelected: boolean;
  isCurrent: boolean;
  clashes: boolean;
  /** The tones of the halos on it. */
  tones: string;
}

/** A symbol's middle lies this share of its size above its baseline. */
const MIDDLE = 0.36;
const MARK_SIZE = 32;
/** Where the corner marks go, in turn. A cage's sum takes the first place. */
const CORNERS = [
  [20, 21],
  [80, 21],
  [20, 80],
  [80, 80],
  [50, 21],
  [50, 80],
  [15, 50],
  [85, 50],
] as const;

export class Cell extends Component<Props> {
  /** A 32x32 has a thousand cells, of which a key changes a few. */
  shouldComponentUpdate(next: Props): boolean {
    return (Object.keys(next) as (keyof Props)[]).some((key) => next[key] !== this.props[key]);
  }

  render(props: Props): JSX.Element {
    const { board, cell, jotting, found, isSelected, isCurrent, clashes } = props;
    const [row, column] = spotOf(cell, board);
    const given = board.givens[cell] ?? 0;
    const value = given || (jotting?.value ?? 0);
    const size = board.layers.fontSize;
    const large = (kind: string, shown: number): JSX.Element => (
      <text class={kind} x={CELL / 2} y={CELL / 2 + MIDDLE * size} font-size={size}>
        {symbolOf(shown, board)}
      </text>
    );
    return (
      <g
        role="gridcell"
        id={`cell-${cell}`}
        class={clashes ? "cell clash" : "cell"}
        aria-selected={isSelected}
        aria-label={labelOf(props)}
        transform={`translate(${(column - 1) * CELL} ${(row - 1) * CELL})`}
      >
        <rect class="ground" width={CELL} height={CELL} />
        {isSelected && <rect class="selection" x={3} y={3} width={94} height={94} />}
        {isCurrent && <rect class="cursor" x={12} y={12} width={76} height={76} />}
        {clashes && <path class="corner-flag" d="M100 100v-26l-26 26z" />}
        {!given && value > 0 && large("entry", value)}
        {!value && found > 0 && large("found", found)}
        {value > 0 && found > 0 && found !== value && (
          <text class="found" x={82} y={34} font-size={34}>
            {symbolOf(found, board)}
          </text>
        )}
        {!value && jotting && <Marks {...props} jotting={jotting} />}
      </g>
    );
  }
}

function labelOf({ board, cell, jotting = {}, found, foundName, clashes, tones }: Props): string {
  const given = board.givens[cell];
  const { value = 0, colour = [] } = jotting;
  const marks = (name: string, list: number[] | undefined): string | undefined =>
    given || value
      ? undefined
      : list && `${name} ${list.map((it) => symbolOf(it, board)).join(" ")}`;
  const parts = [
    nameOf(cell, board),
    given ? `given ${symbolOf(given, board)}` : symbolOf(value, board) || "empty",
    marks("marks", jotting.centre),
    marks("corner marks", jotting.corner),
    ...colour.map((nth) => COLOURS[nth - 1]),
    !given && found && foundName && `${foundName} ${symbolOf(found, board)}`,
    ...(board.rulesAt[cell] ?? []),
    clashes && "clashes",
    tones,
  ];
  return parts.filter(Boolean).join(", ");
}

function chunks<T>(list: T[], count: number): T[][] {
  const length = Math.ceil(list.length / count);
  return [...Array(count).keys()].map((nth) => list.slice(nth * length, (nth + 1) * length));
}

function Marks(props: Props & { jotting: Jotting }): JSX.Element {
  const { board, cell, found, isOverlaid } = props;
  const { centre = [], corner = [] } = props.jotting;
  const gap = board.symbols.some((symbol) => symbol.length > 1) ? " " : "";
  const textOf = (marks: number[]): string => marks.map((it) => symbolOf(it, board)).join(gap);
  // A digit is up to 0.64 times as wide as its size, and a cage's border takes some of the cell.
  const room = (board.clues.length > 0 ? 76 : 88) / 0.64;
  const sizeFor = (marks: number[], most: number): number =>
    Math.min(most, room / textOf(marks).length);

  const line = (marks: number[], x: number, y: number, size: number): JSX.Element => (
    <text class="marks" x={x} y={y + MIDDLE * size} font-size={size}>
      {textOf(marks)}
    </text>
  );

  if (isOverlaid || found > 0) {
    const all = [...new Set([...centre, ...corner])].sort((one, other) => one - other);
    return all.length > 0 ? line(all, 50, 88, sizeFor(all, 20)) : <></>;
  }
  const places = CORNERS.slice(board.summed.includes(cell) ? 1 : 0);
  const rows =
    centre.length > 0 ? chunks(centre, Math.ceil(Math.sqrt(textOf(centre).length / 5))) : [];
  const size = sizeFor(
    rows[0] ?? [],
    corner.length > 0 ? 40 / Math.max(rows.length, 1.5) : MARK_SIZE,
  );
  return (
    <>
      {rows.map((row, nth) =>
        line(row, 50, 52 + (nth - (rows.length - 1) / 2) * 0.92 * size, size),
      )}
      {corner.length <= places.length
        ? places
            .slice(0, corner.length)
            .map(([x, y], nth) => line(corner.slice(nth, nth + 1), x, y, 24))
        : chunks(corner, 2).map((row, nth) => line(row, 50, 20 + 62 * nth, sizeFor(row, 22)))}
    </>
  );
}
