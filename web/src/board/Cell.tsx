import { Component, type JSX } from "preact";
import type { Board } from "../engine/questions";
import { nameOf, symbolOf } from "./cells";

interface Props {
  board: Board;
  cell: number;
  entry: number;
  marks: number[] | undefined;
  isSelected: boolean;
  isCurrent: boolean;
  clashes: boolean;
  isMarked: boolean;
}

/** One cell above the library's picture: what the player has put in it, and its label for a screen reader. */
export class Cell extends Component<Props> {
  /** A 32x32 has a thousand cells, of which a key changes a few. */
  shouldComponentUpdate(next: Props): boolean {
    return (Object.keys(next) as (keyof Props)[]).some((key) => next[key] !== this.props[key]);
  }

  render({
    board,
    cell,
    entry,
    marks = [],
    isSelected,
    isCurrent,
    clashes,
    isMarked,
  }: Props): JSX.Element {
    const given = board.givens[cell];
    const notes = given || entry ? [] : marks;
    const content = given ? `given ${symbolOf(given, board)}` : symbolOf(entry, board) || "empty";
    const label = [
      nameOf(cell, board),
      content,
      notes.length > 0 && `marks ${notes.map((mark) => symbolOf(mark, board)).join(" ")}`,
      ...(board.rulesAt[cell] ?? []),
      clashes && "clashes",
      isMarked && "pointed out",
    ];
    const across = Math.ceil(Math.sqrt(board.side));
    const classes = ["cell", isCurrent && "current", clashes && "clash", isMarked && "marked"];
    return (
      <div
        role="gridcell"
        id={`cell-${cell}`}
        class={classes.filter(Boolean).join(" ")}
        aria-selected={isSelected}
        aria-label={label.filter(Boolean).join(", ")}
      >
        {!given && entry > 0 && <span class="entry">{symbolOf(entry, board)}</span>}
        {notes.length > 0 && (
          <span class="marks">
            {notes.map((mark) => (
              <span
                key={mark}
                style={{ gridArea: `${Math.ceil(mark / across)} / ${((mark - 1) % across) + 1}` }}
              >
                {symbolOf(mark, board)}
              </span>
            ))}
          </span>
        )}
      </div>
    );
  }
}
