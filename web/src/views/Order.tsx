// The menus with which a puzzle is ordered.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choices, Order } from "../engine/questions";
import { randomText } from "../state/work";
import { Choice } from "./parts";

const [NO_KIND, NO_FURTHER_KIND, ANY_LEVEL] = ["givens only", "nothing else", "any"];

export interface Ordering {
  /** The order as it is chosen, with a fresh seed. */
  order: () => Order;
  /** Says what is ordered, as in "tough arrow and renban". */
  name: string;
  menus: JSX.Element;
}

export function useOrdering(choices: Choices, firstLevel = ANY_LEVEL): Ordering {
  const [level, setLevel] = useState(firstLevel);
  const [kind, setKind] = useState(NO_KIND);
  const [further, setFurther] = useState(NO_FURTHER_KIND);
  const [symmetry, setSymmetry] = useState(choices.symmetries[0] ?? "");

  const names = [kind, further].filter((name) => name !== NO_KIND && name !== NO_FURTHER_KIND);
  const kinds = ["killer", ...choices.kinds.filter((name) => name !== "cage").sort()];
  const levels = [ANY_LEVEL, ...choices.levels];
  return {
    order: () => ({
      level: level === ANY_LEVEL ? null : level,
      kinds: names.map((name) => (name === "killer" ? "cage" : name)),
      symmetry,
      seed: randomText(),
    }),
    name: `${level === ANY_LEVEL ? "" : level} ${names.join(" and ") || "puzzle"}`.trim(),
    menus: (
      <>
        <Choice label="Level" value={level} options={levels} onChange={setLevel} />
        <Choice label="Kind" value={kind} options={[NO_KIND, ...kinds]} onChange={setKind} />
        <Choice
          label="With"
          value={further}
          options={[NO_FURTHER_KIND, ...kinds]}
          onChange={setFurther}
        />
        <Choice
          label="Symmetry"
          value={symmetry}
          options={choices.symmetries}
          onChange={setSymmetry}
        />
      </>
    ),
  };
}
