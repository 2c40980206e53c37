import type { Kind, Overlay } from "../engine/questions";
import type { Jottings } from "../state/jottings";
import type { Spot } from "./places";

/** Why something is brought out. A screen reader says these words. */
export type Tone = "pointed out" | "conflicts" | "not needed" | "chosen";

/** Cells or a clue that are brought out. */
export interface Halo {
  tone: Tone;
  shape: Kind["shape"];
  spots: Spot[];
}

/** What a view shows on the board, besides the puzzle. */
export interface Scene {
  jottings?: Jottings;
  /** Values that the library has found, by cell. They stand beside the player's own. */
  values?: number[];
  /** What a screen reader calls those values. Without it, they are only drawn. */
  valuesName?: string;
  overlay?: Overlay | null;
  clashes?: number[];
  halos?: Halo[];
  /** Whether there is always a margin, in which a setter can click. */
  hasMargin?: boolean;
}
