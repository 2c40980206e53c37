// The board in its frame, below its title.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../state/useSession";
import { Grid } from "./Grid";
import type { Scene } from "./scene";
import { usePointing, type Gesture, type Selection } from "./useSelection";
import { useZoom } from "./useZoom";

interface Props {
  session: Session;
  scene: Scene;
  selection: Selection;
  /** Takes a key that chooses no cells, and says whether it was of use. */
  onKey?: (event: KeyboardEvent) => boolean;
  onGesture?: (gesture: Gesture) => void;
  /** It stands beside the title. */
  timer?: ComponentChildren;
  /** It hides the board, which then takes no keys. */
  cover?: ComponentChildren;
}

const ZOOM_STEP = 1.5;
/** So many keys for values fit in one row on a phone. */
const KEYS_IN_A_ROW = 9;

/** After a click on a button the chosen cells still take the keys, except those that press the button. */
function isForTheBoard({ target, key }: KeyboardEvent, selection: Selection): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("[role=grid]")) return true;
  const isTaken = target.closest("input, textarea, select, dialog, [tabindex]") !== null;
  return !isTaken && key !== " " && key !== "Enter" && selection.now().length > 0;
}

export function Table(props: Props): JSX.Element {
  const { session, scene, selection, onKey, timer, cover } = props;
  const { board, work } = session;
  const [pointing, zoom] = [
    usePointing(board, selection, props.onGesture),
    useZoom(board, work.id),
  ];

  useLayoutEffect(() => {
    function key(event: KeyboardEvent): void {
      if (cover || !isForTheBoard(event, selection)) return;
      if (pointing.key(event) || onKey?.(event)) event.preventDefault();
    }
    addEventListener("keydown", key);
    return () => removeEventListener("keydown", key);
  });

  const rows = { "--key-rows": Math.ceil(board.side / KEYS_IN_A_ROW) };
  return (
    <section class="table" aria-label="Puzzle" style={rows}>
      <div class="heading">
        <h2>
          {board.title ?? "Untitled"}
          {board.author && <small> by {board.author}</small>}
        </h2>
        {timer}
        <button
          class="small"
          aria-label="Zoom out"
          disabled={!zoom.canShrink}
          onClick={() => zoom.by(1 / ZOOM_STEP)}
        >
          −
        </button>
        <button
          class="small"
          aria-label="Zoom in"
          disabled={!zoom.canGrow}
          onClick={() => zoom.by(ZOOM_STEP)}
        >
          +
        </button>
      </div>
      <div class={cover ? "board covered" : "board"} ref={zoom.frame}>
        {cover && <div class="cover">{cover}</div>}
        <Grid board={board} scene={scene} selection={selection} pointing={pointing} />
      </div>
    </section>
  );
}
