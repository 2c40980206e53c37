import type { Board } from "../engine/questions";

export function nameOf(cell: number, { side }: Board): string {
  return `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;
}

export function symbolOf(value: number, { symbols }: Board): string {
  return symbols[value - 1] ?? "";
}

/** A picture as an image's source. Within an image, nothing in it can run. */
export function sourceOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
