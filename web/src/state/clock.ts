// How long a work has been played.

import { readObject, write } from "./storage";

/** In milliseconds. A longer gap between two ticks means that the machine slept. */
const LONGEST_TICK = 2000;

export interface Clock {
  /** In milliseconds. */
  elapsed: number;
  isPaused: boolean;
  /** When any tab last added to it. */
  time: number;
}

export function clockOf(id: string): Clock {
  const { elapsed, isPaused, time } = readObject("clock", id);
  return { elapsed: Number(elapsed) || 0, isPaused: isPaused === true, time: Number(time) || 0 };
}

export function setPaused(id: string, isPaused: boolean): void {
  write("clock", id, JSON.stringify({ ...clockOf(id), isPaused }));
}

/** Adds the time since this tab's last tick, less what another tab has added meanwhile. */
export function tick(id: string, lastTick: number): void {
  const [clock, time] = [clockOf(id), Date.now()];
  const gap = Math.max(0, Math.min(time - lastTick, time - clock.time, LONGEST_TICK));
  write("clock", id, JSON.stringify({ ...clock, elapsed: clock.elapsed + gap, time }));
}

/** As in `7:05` or `1:07:05`. */
export function timeInWords(elapsed: number): string {
  const seconds = Math.floor(elapsed / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60) % 60, Math.floor(seconds / 3600)];
  const padded = (count: number): string => String(count).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
