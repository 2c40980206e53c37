// Adding, changing and removing a puzzle's rules.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nameOf } from "../board/cells";
import type { Board, Change } from "../engine/questions";
import { Card, Choice } from "./parts";

interface Props {
  board: Board;
  cells: number[];
  edit: (change: Change) => void;
  objection?: string;
}

export function Rules({ board, cells, edit, objection }: Props): JSX.Element {
  const [kind, setKind] = useState("cage");
  const [numbers, setNumbers] = useState("");
  const meanings = new Map(board.kinds);

  function add(event: Event): void {
    event.preventDefault();
    edit({ type: "add", kind, numbers, cells });
  }

  return (
    <Card title="Rules and clues">
      <form class="row" onSubmit={add}>
        <Choice
          label="Rule"
          value={kind}
          options={[...meanings.keys()].sort()}
          onChange={(name) => (setKind(name), setNumbers(""))}
        />
        <label>
          Numbers
          <input
            size={7}
            value={numbers}
            onInput={(event) => setNumbers(event.currentTarget.value)}
          />
        </label>
        <button class="main">Add</button>
      </form>
      {objection && (
        <p class="error" role="alert">
          {objection}
        </p>
      )}
      <p>{meanings.get(kind)}</p>
      <p class="quiet">
        {cells.length > 0
          ? `Chosen: ${cells.map((cell) => nameOf(cell, board)).join(" ")}.`
          : "Choose cells on the board, in their order."}{" "}
        For a clue outside the grid, choose the first two cells that it looks at.
      </p>
      <ul class="rules">
        {board.rules.map((old, index) => (
          <li key={`${index} ${old}`}>
            <input
              aria-label={`Rule ${index + 1}`}
              spellcheck={false}
              defaultValue={old}
              onChange={(event) => edit({ type: "replace", old, text: event.currentTarget.value })}
            />
            <button
              class="small"
              aria-label={`Remove rule ${index + 1}`}
              onClick={() => edit({ type: "replace", old, text: "" })}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
