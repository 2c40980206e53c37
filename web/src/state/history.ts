// Steps that can be undone and redone. They are stored with their work, so their size is limited.

/** Each step holds what to put back. The next to be taken is the last of its list. */
export interface History<Step> {
  past: Step[];
  future: Step[];
}

export type Direction = keyof History<unknown>;

const MOST_STEPS = 1000;
/** In characters of JSON. A browser stores about five million for all works together. */
const LARGEST = 100_000;

export function noHistory<Step>(): History<Step> {
  return { past: [], future: [] };
}

/** The history after a change, which this step undoes. The oldest steps are dropped. */
export function recorded<Step>(history: History<Step>, step: Step): History<Step> {
  let past = [...history.past.slice(1 - MOST_STEPS), step];
  while (past.length > 1 && JSON.stringify(past).length > LARGEST)
    past = past.slice(Math.ceil(past.length / 4));
  return { past, future: [] };
}

/** The history after its next step in one direction was taken. The step `back` undoes that. */
export function travelled<Step>(
  { past, future }: History<Step>,
  direction: Direction,
  back: Step,
): History<Step> {
  return direction === "past"
    ? { past: past.slice(0, -1), future: [...future, back] }
    : { past: [...past, back], future: future.slice(0, -1) };
}
