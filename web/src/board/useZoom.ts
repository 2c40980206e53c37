// Enlarging the board within its frame. The frame scrolls, so panning is the browser's own, except for two
// fingers: one finger chooses cells, and so the browser must leave touches on the board alone.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "../engine/questions";
import { distance, type Point } from "./places";

/** At the most, this many cells fill the frame. */
const FEWEST_CELLS = 3;
/** Turning the wheel by this many pixels doubles the size. */
const WHEEL = 250;

export interface Zoom {
  frame: RefObject<HTMLDivElement | null>;
  canGrow: boolean;
  canShrink: boolean;
  /** Zooms by a factor. The chosen cell stays where it is, or else the middle does. */
  by: (factor: number) => void;
}

export function useZoom({ side }: Board, id: string): Zoom {
  const frame = useRef<HTMLDivElement>(null);
  const [level, setLevel] = useState(1);
  const latest = useRef(1);
  const most = Math.max(1, side / FEWEST_CELLS);

  /** What lies at the point `from` of the screen goes to the point `to`. */
  function zoom(factor: number, from: Point, to: Point = from): void {
    if (!frame.current) return;
    const { scrollLeft, scrollTop } = frame.current;
    const { left, top } = frame.current.getBoundingClientRect();
    const next = Math.max(1, Math.min(most, latest.current * factor));
    const growth = next / latest.current;
    setLevel((latest.current = next));
    frame.current.style.setProperty("--zoom", String(next));
    frame.current.scrollTo(
      (scrollLeft + from[0] - left) * growth - (to[0] - left),
      (scrollTop + from[1] - top) * growth - (to[1] - top),
    );
  }

  function by(factor: number): void {
    const box = (
      frame.current?.querySelector(".selection") ?? frame.current
    )?.getBoundingClientRect();
    if (box) zoom(factor, [box.left + box.width / 2, box.top + box.height / 2]);
  }

  useLayoutEffect(() => {
    const [ending, fingers] = [new AbortController(), new Map<number, Point>()];
    const options = { signal: ending.signal, passive: false };
    const between = (one: Point, other: Point): Point => [
      (one[0] + other[0]) / 2,
      (one[1] + other[1]) / 2,
    ];
    function touch(event: PointerEvent): void {
      const [before, now]: [Point | undefined, Point] = [
        fingers.get(event.pointerId),
        [event.clientX, event.clientY],
      ];
      if (event.pointerType !== "touch" || (!before && event.type !== "pointerdown")) return;
      const other = [...fingers].find(([finger]) => finger !== event.pointerId)?.[1];
      fingers.set(event.pointerId, now);
      if (!before || !other || distance(before, other) === 0) return;
      const factor = distance(now, other) / distance(before, other);
      zoom(factor, between(before, other), between(now, other));
    }
    function wheel(event: WheelEvent): void {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoom(2 ** (-event.deltaY / WHEEL), [event.clientX, event.clientY]);
    }
    zoom(0, [0, 0]);
    frame.current?.addEventListener("wheel", wheel, options);
    for (const type of ["pointerdown", "pointermove"] as const)
      frame.current?.addEventListener(type, touch, options);
    for (const type of ["pointerup", "pointercancel"] as const)
      addEventListener(type, (event) => fingers.delete(event.pointerId), options);
    return () => ending.abort();
  }, [id]);

  return { frame, canGrow: level < most, canShrink: level > 1, by };
}
