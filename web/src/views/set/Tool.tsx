// The rule that a setter draws, or the clue that they have chosen, with the fields that it takes.

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { diagonalsFrom, nameOf, spotName } from "../../board/places";
import type { Board, Clue, Kind } from "../../engine/questions";
import type { Drafts } from "../../state/useDrafts";
import { Choice } from "../parts";
import { Field } from "./Field";
import { OwnFields } from "./Own";
import { draftName, type Bench } from "./useBench";

/** The heading under which the rules of each shape are offered, and how one is placed. */
const SHAPES: Record<Kind["shape"], [group: string, how: string]> = {
  area: ["Cages and areas", "Drag over its cells."],
  line: ["Lines", "Drag along it, from its bulb if it has one."],
  edge: ["Between cells", "Click an edge, or drag across it."],
  corner: ["Between cells", "Click a corner."],
  cell: ["In a cell", "Click a cell."],
  outside: ["Outside the grid", "Click in the margin."],
  diagonal: ["Outside the grid", "Click in the margin."],
  grid: ["The whole grid", "Press Add."],
};
const OWN_GROUP = "A rule of your own";
const GROUPS = [...new Set(Object.values(SHAPES).map(([group]) => group)), OWN_GROUP];

interface Props {
  board: Board;
  bench: Bench;
  drafts: Drafts;
}

type NumbersField = { input: RefObject<HTMLInputElement | null> };

export function Tool(props: Props): JSX.Element {
  const { board, bench } = props;
  const { kind, chosen } = bench;
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (bench.prompt && input.current?.focus()), [bench.prompt]);
  return (
    <section class="card tool" aria-label="Drawing">
      <div class="row">
        <label class="grows">
          Draw
          <select value={kind?.name ?? ""} onChange={(it) => bench.setKind(it.currentTarget.value)}>
            <option value="">Givens</option>
            {GROUPS.map((group) => (
              <optgroup key={group} label={group}>
                {board.kinds
                  .filter(({ shape, isOwn }) => (isOwn ? OWN_GROUP : SHAPES[shape][0]) === group)
                  .map(({ name, title }) => (
                    <option key={name} value={name}>
                      {title}
                    </option>
                  ))}
              </optgroup>
            ))}
          </select>
        </label>
        {kind && !chosen && <Adding {...props} kind={kind} input={input} />}
      </div>
      {bench.objection && (
        <p class="error" role="alert">
          {bench.objection}
        </p>
      )}
      {chosen ? (
        <Changing key={chosen.text} {...props} clue={chosen} input={input} />
      ) : (
        <Guide {...props} />
      )}
    </section>
  );
}

function Adding({ board, bench, kind, input }: Props & NumbersField & { kind: Kind }): JSX.Element {
  const [outside, first] = kind.shape === "diagonal" ? (bench.spots ?? []) : [];
  const diagonals = outside ? diagonalsFrom(outside, board) : [];
  return (
    <form
      class={kind.isOwn ? "row wide" : undefined}
      onSubmit={(event) => (event.preventDefault(), bench.add())}
    >
      {kind.numbersTitle && (
        <label>
          {kind.numbersTitle}
          <input
            ref={input}
            size={7}
            value={bench.numbers}
            onInput={(event) => bench.setNumbers(event.currentTarget.value)}
          />
        </label>
      )}
      {kind.isOwn && (
        <OwnFields board={board} kind={kind} own={bench.own} setOwn={bench.setOwn} input={input} />
      )}
      {outside && first && (
        <Choice
          label="Towards"
          value={spotName(first)}
          options={diagonals.map(spotName)}
          onChange={(name) =>
            bench.setSpots([outside, ...diagonals.filter((spot) => spotName(spot) === name)])
          }
        />
      )}
      <button class="main">Add</button>
    </form>
  );
}

function Guide({ board, bench: { kind, spots, selection } }: Props): JSX.Element {
  if (!kind) return <p class="quiet">Choose cells and type a value. Click a clue to change it.</p>;
  const places = spots?.map(spotName) ?? selection.cells.map((cell) => nameOf(cell, board));
  const isOutside = kind.shape === "outside" || kind.shape === "diagonal";
  return (
    <>
      <p>
        {kind.meaning} <b>{SHAPES[kind.shape][1]}</b>
      </p>
      {kind.shape !== "grid" && (
        <p class="quiet">
          {places.length > 0
            ? `Chosen: ${places.join(" ")}.`
            : `Or choose ${isOutside ? "the first two cells that it looks at" : "its cells in their order"}, and press Add.`}
        </p>
      )}
    </>
  );
}

function Changing({
  bench,
  drafts,
  clue,
  input,
}: Props & NumbersField & { clue: Clue }): JSX.Element {
  const { kind, text: old } = clue;
  return (
    <div class="row" role="group" aria-label="The chosen clue">
      <p class="wide">
        <b>{kind.title}.</b> {kind.meaning}
      </p>
      {kind.numbersTitle && (
        <Field
          label={kind.numbersTitle}
          name={draftName("numbers", clue)}
          drafts={drafts}
          inForce={clue.numbers}
          standing={old}
          input={input}
          apply={(numbers) => bench.change(clue, { type: "renumber", old, numbers })}
        />
      )}
      <Field
        label="As text"
        name={draftName("text", clue)}
        drafts={drafts}
        inForce={old}
        apply={(text) => bench.change(clue, { type: "replace", old, text })}
      />
      <button onClick={() => bench.remove(clue)}>Remove</button>
    </div>
  );
}
