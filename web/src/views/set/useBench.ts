// What a setter has in hand: the kind of rule to draw, and the clue or the place that is chosen. This turns
// clicks and drags on the board into changes to the puzzle.

import { useState } from "preact/hooks";
import {
  cellOf,
  cluesAt,
  cornerAt,
  diagonalsFrom,
  edgeAt,
  spotAt,
  spotOf,
  type Spot,
} from "../../board/places";
import type { Halo } from "../../board/scene";
import { useSelection, type Gesture, type Selection } from "../../board/useSelection";
import type { Change, Clue, Kind, Own } from "../../engine/questions";
import { useStateFor } from "../../engine/useTask";
import type { Drafts } from "../../state/useDrafts";
import type { Session } from "../../state/useSession";

/** The two fields in which a clue is changed. A draft is kept for each. */
export const CLUE_FIELDS = ["numbers", "text"] as const;

export function draftName(field: (typeof CLUE_FIELDS)[number], clue: Clue): string {
  return `${field} of ${clue.text}`;
}

export function hasDraft(clue: Clue, drafts: Drafts): boolean {
  return CLUE_FIELDS.some((field) => drafts.get(draftName(field, clue)) !== undefined);
}

export interface Bench {
  selection: Selection;
  /** The kind of rule that the pointer draws. With none, it only chooses cells and clues. */
  kind?: Kind;
  setKind: (name: string) => void;
  /** The numbers for the next clue. */
  numbers: string;
  setNumbers: (numbers: string) => void;
  /** The fields of the next rule of one's own. They stay, so that it can be drawn again. */
  own: Own;
  setOwn: (own: Own) => void;
  /** Where the next clue goes, if that is no selection of cells. */
  spots?: Spot[];
  setSpots: (spots: Spot[]) => void;
  chosen?: Clue;
  choose: (clue: Clue | undefined) => void;
  /** It changes whenever the field for numbers, or for a rule's text, is to get the focus. */
  prompt?: object;
  /** Why the last clue was not added. */
  objection?: string;
  halos: Halo[];
  /** Adds a clue at the chosen spots or cells. */
  add: () => void;
  /** Changes a clue, which stays chosen. It is rejected with the library's error. */
  change: (clue: Clue, change: Change) => Promise<void>;
  remove: (clue: Clue) => void;
  /** Puts a given in the chosen cells. The value 0 erases them, or else removes the chosen clue. */
  type: (value: number, amends?: boolean) => void;
  finish: (gesture: Gesture) => void;
}

/** What is chosen besides cells. Choosing other cells drops it. */
interface Hold {
  /** A clue's text. */
  clue?: string;
  spots?: Spot[];
  prompt?: object;
  /** The clue that was chosen until the pointer went down. A further click goes on to the next one there. */
  before?: string;
}

const NO_OWN: Own = { text: "", words: "", colour: "", figure: "" };

export function useBench(session: Session, drafts: Drafts): Bench {
  const { board, work } = session;
  const [name, setName] = useState("");
  const [numbers, setNumbers] = useState("");
  const [own, setOwn] = useState(NO_OWN);
  // After a reload, the clue that was being changed is chosen again.
  const [hold, setHold] = useState<Hold>(() => ({
    clue: board.clues.find((clue) => hasDraft(clue, drafts))?.text,
  }));
  const selection = useSelection(work.id, () =>
    setHold(({ clue, before }) => ({ before: clue ?? before })),
  );
  const [objection, object] = useStateFor<string>(`${name} ${work.puzzle}`);
  const kind = board.kinds.find((each) => each.name === name);
  const chosen = board.clues.find((clue) => clue.text === hold.clue);

  /** Gives the text of the clue that the change has brought about. */
  async function edit(change: Change): Promise<string | undefined> {
    const { before, after } = await session.edit(change);
    const known = new Set(before.clues.map(({ text }) => text));
    return after.clues.find(({ text }) => !known.has(text))?.text;
  }

  function addAt({ name, shape, numbersTitle, isOwn }: Kind, spots: Spot[] | undefined): void {
    const cells = selection.now();
    const onCells: Change = isOwn
      ? { type: "addOwn", kind: name, numbers, cells, own }
      : { type: "add", kind: name, numbers, cells };
    const change: Change = spots ? { type: "addAt", kind: name, numbers, spots } : onCells;
    edit(change).then(
      (clue) => {
        setNumbers("");
        // The setter may have begun the next clue already.
        if (selection.now() !== cells) return;
        selection.choose([]);
        // A cage nearly always gets a sum, and a dot or a line seldom a number.
        setHold({ clue, prompt: shape === "area" && numbersTitle && !numbers ? {} : undefined });
      },
      (error: Error) => object(error.message),
    );
  }

  /** Adds a clue at once, unless its numbers or its text have to be asked for. */
  function place(drawn: Kind, spots?: Spot[]): void {
    if ((drawn.needsNumbers && !numbers) || (drawn.textTitle && !own.text))
      setHold({ spots, prompt: {} });
    else addAt(drawn, spots);
  }

  function clickInMargin(spot: Spot): void {
    const isOutside = kind?.shape === "outside" || kind?.shape === "diagonal";
    const drawn = isOutside ? kind : board.kinds.find(({ shape }) => shape === "outside");
    if (!drawn) return;
    setName(drawn.name);
    const first = drawn.shape === "diagonal" ? diagonalsFrom(spot, board).slice(0, 1) : [];
    place(drawn, [spot, ...first]);
  }

  function finish({ start, cells }: Gesture): void {
    object(undefined);
    if (cells.length > 1) return kind && kind.shape !== "grid" ? place(kind) : undefined;
    const isPlacedByClick = kind && ["cell", "edge", "corner"].includes(kind.shape);
    const there = cluesAt(start, board).filter(
      (it) => !isPlacedByClick || it.kind.shape === kind.shape,
    );
    if (there.length > 0) {
      const next = there.findIndex(({ text }) => text === hold.before) + 1;
      return setHold({ clue: there[next % there.length]?.text });
    }
    if (cells.length === 0) return clickInMargin(spotAt(start, board));
    if (!isPlacedByClick) return;
    const spots = { edge: edgeAt(start), corner: cornerAt(start) }[kind.shape as string];
    if (!spots || spots.every((spot) => cellOf(spot, board) !== undefined)) place(kind, spots);
  }

  function remove(clue: Clue): void {
    for (const field of CLUE_FIELDS) drafts.set(draftName(field, clue), undefined);
    void session.edit({ type: "replace", old: clue.text, text: "" });
  }

  function type(value: number, amends?: boolean): void {
    const cells = selection.now();
    if (value === 0 && chosen && !cells.some((cell) => board.givens[cell])) remove(chosen);
    else void session.edit({ type: "given", cells, value }, amends);
  }

  const halos: Halo[] = [];
  const drawing = kind?.shape === "line" ? selection.cells.map((it) => spotOf(it, board)) : [];
  if (chosen) halos.push({ tone: "chosen", shape: chosen.kind.shape, spots: chosen.spots });
  else if (kind) halos.push({ tone: "chosen", shape: kind.shape, spots: hold.spots ?? drawing });

  return {
    selection,
    kind,
    setKind: (next) => (setName(next), setNumbers(""), setOwn(NO_OWN), setHold({})),
    numbers,
    setNumbers,
    own,
    setOwn,
    spots: hold.spots,
    setSpots: (spots) => setHold({ spots }),
    chosen,
    choose: (clue) => (selection.choose([]), setHold({ clue: clue?.text })),
    prompt: hold.prompt,
    objection,
    halos,
    add: () => kind && addAt(kind, hold.spots),
    change: async ({ text }, change) => {
      const clue = await edit(change);
      setHold((now) => (now.clue === text && clue ? { clue } : now));
    },
    remove,
    type,
    finish,
  };
}
