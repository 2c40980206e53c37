// The keys on the screen.

import type { JSX } from "preact";
import { COLOURS, MODES } from "../state/jottings";
import type { Session } from "../state/useSession";
import type { Typing } from "./typing";
import type { Selection } from "./useSelection";

interface Props {
  session: Session;
  selection: Selection;
  typing: Typing;
  hasModes?: boolean;
}

const MODE_NAMES = { value: "Value", corner: "Corner", centre: "Centre", colour: "Colour" };

export function Keys({ session, selection, typing, hasModes }: Props): JSX.Element {
  const { mode, press } = typing;
  return (
    // A click on a key must leave the keyboard's focus on the board.
    <section class="keys" aria-label="Keys" onMouseDown={(event) => event.preventDefault()}>
      <div class={`values ${mode}`} role="group" aria-label="Values">
        {mode === "colour"
          ? COLOURS.map((name, nth) => (
              <button
                key={name}
                data-colour={name}
                aria-label={name}
                onClick={() => press(nth + 1)}
              >
                {nth + 1}
              </button>
            ))
          : session.board.symbols.map((symbol, nth) => (
              <button key={symbol} onClick={() => press(nth + 1)}>
                {symbol}
              </button>
            ))}
      </div>
      <div class="tools">
        {hasModes &&
          MODES.map((each) => (
            <button key={each} aria-pressed={each === mode} onClick={() => typing.setMode(each)}>
              {MODE_NAMES[each]}
            </button>
          ))}
        <button
          aria-pressed={selection.isAdding}
          onClick={() => selection.setAdding(!selection.isAdding)}
        >
          Several
        </button>
        <button onClick={() => press(0)}>Erase</button>
        <button disabled={!session.canMove("past")} onClick={() => session.move("past")}>
          Undo
        </button>
        <button disabled={!session.canMove("future")} onClick={() => session.move("future")}>
          Redo
        </button>
      </div>
    </section>
  );
}
