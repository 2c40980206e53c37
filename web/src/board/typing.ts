// Turning key presses into values, in the puzzle's own symbols. The keys for the modes are SudokuPad's.

import { useRef, useState } from "preact/hooks";
import { COLOURS, MODES, type Mode } from "../state/jottings";
import type { Selection } from "./useSelection";

/** Two digits are one number, such as 12, if the second follows within this many milliseconds. */
const PAUSE = 1000;
/** These keys erase, unless the puzzle has them as symbols, as one in `0-F` has `0`. */
const ERASERS = ["BACKSPACE", "DELETE", "0", "."];
/** These choose the modes, unless the puzzle has them as symbols. */
const MODE_KEYS = ["Z", "X", "C", "V"];
const MODIFIERS = ["Shift", "Control", "Meta"];

export interface Typed {
  /** From 1, or 0 for erasing. */
  value: number;
  mode: Mode;
  /** Whether this takes the place of the value typed just before, as 12 does of its first digit. */
  amends?: boolean;
}

/** A key that has typed a value. The next key may make a longer symbol with it. */
interface Keystroke extends Typed {
  symbol: string;
  time: number;
  cells: number[];
}

export interface Typing {
  mode: Mode;
  setMode: (mode: Mode) => void;
  /** For a key on the screen. */
  press: (value: number) => void;
  /** For a key of the keyboard. It says whether the key was of use. */
  key: (event: KeyboardEvent) => boolean;
}

/** Without `hasModes`, every key types a value. */
export function useTyping(
  symbols: string[],
  selection: Selection,
  hasModes: boolean,
  onTyped: (typed: Typed) => void,
): Typing {
  const [mode, showMode] = useState<Mode>("value");
  const [chosen, last] = [useRef(mode), useRef<Keystroke | undefined>(undefined)];
  const setMode = (next: Mode): void => showMode((chosen.current = next));

  function modeOf({ shiftKey, ctrlKey, metaKey }: KeyboardEvent): Mode {
    if (!hasModes) return "value";
    if (ctrlKey || metaKey) return shiftKey ? "colour" : "centre";
    return shiftKey ? "corner" : chosen.current;
  }

  function key(event: KeyboardEvent): boolean {
    // Pressing Shift again between two digits must not part them.
    if (MODIFIERS.includes(event.key)) return false;
    const [cells, time, mode] = [selection.now(), event.timeStamp, modeOf(event)];
    const before = last.current?.cells === cells ? last.current : undefined;
    last.current = undefined;
    // With Shift, a digit's key gives another character, so digits are known by the key's position.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const sign = digit ?? event.key.toUpperCase();
    const isEraser = ERASERS.includes(sign);
    // Ctrl with a letter, or with a 0 that is no symbol, is the browser's.
    const hasControl = event.ctrlKey || event.metaKey;
    if (event.altKey || (hasControl && !(hasModes && (digit || isEraser)))) return false;

    const names = mode === "colour" ? COLOURS.map((_, nth) => String(nth + 1)) : symbols;
    const valueOf = (text: string): number =>
      names.findIndex((name) => name.toUpperCase() === text) + 1;
    const amends =
      before !== undefined && time - before.time <= PAUSE && valueOf(before.symbol + sign) > 0;
    const symbol = amends ? before.symbol + sign : sign;
    const value = valueOf(symbol);
    if (value > 0 || (isEraser && !(hasControl && digit))) {
      const typed = { value, mode: amends ? before.mode : mode, amends };
      if (value > 0) last.current = { ...typed, symbol, time, cells };
      onTyped(typed);
      return true;
    }
    const nth =
      sign === " " ? (MODES.indexOf(chosen.current) + 1) % MODES.length : MODE_KEYS.indexOf(sign);
    const next = hasModes && !hasControl ? MODES[nth] : undefined;
    if (next) setMode(next);
    return next !== undefined;
  }

  function press(value: number): void {
    last.current = undefined;
    onTyped({ value, mode });
  }

  return { mode, setMode, press, key };
}
