// The fields for a rule of the setter's own: what it demands, and how a player sees it.

import type { JSX, RefObject } from "preact";
import type { Board, Kind, Own } from "../../engine/questions";

interface Props {
  board: Board;
  kind: Kind;
  own: Own;
  setOwn: (own: Own) => void;
  /** The field that gets the focus when a rule is drawn before its text is typed. */
  input: RefObject<HTMLInputElement | null>;
}

/** What the field for a rule's text shows while it is empty. */
const EXAMPLES: Record<string, string> = {
  require: "r1c1 + r1c2 == 2 * r5c5",
  everywhere: "r1c1 + r1c2 != 10",
  along: "abs(a - b) >= 4",
  among: "a + b != 10",
  pattern: "[13579]+[2468]+",
  automaton: "0 1234 1, 1 56789 0, accept 0",
  either: "thermo r1c1 r1c2; or; r5c5=9",
};

export function OwnFields({ board, kind, own, setOwn, input }: Props): JSX.Element {
  const menu = (label: string, field: "colour" | "figure", options: string[]): JSX.Element => (
    <label>
      {label}
      <select
        value={own[field]}
        onChange={(event) => setOwn({ ...own, [field]: event.currentTarget.value })}
      >
        <option value="">any</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
  return (
    <>
      {kind.textTitle && (
        <label class="wide">
          {kind.textTitle}
          <input
            ref={input}
            value={own.text}
            placeholder={EXAMPLES[kind.name]}
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => setOwn({ ...own, text: event.currentTarget.value })}
          />
        </label>
      )}
      <label class="wide">
        In words, for the player
        <input
          value={own.words}
          onInput={(event) => setOwn({ ...own, words: event.currentTarget.value })}
        />
      </label>
      {menu("Colour", "colour", board.colours)}
      {menu("Drawn as", "figure", board.figures)}
    </>
  );
}
