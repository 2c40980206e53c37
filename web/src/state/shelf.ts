// The stored works, and their formats.
//
// Loading never writes. A work of format 1 is converted in memory, and is stored in the present format only
// once it has been opened. That takes one write to its own key, so a failure leaves the old text in place.
// A key that cannot be read is never written to.

import { quick } from "../engine/engine";
import type { Listing, Problem } from "../engine/questions";
import { withCaption } from "./caption";
import { jottingsOf } from "./jottings";
import { ids, read, write } from "./storage";
import { fresh, type Work } from "./work";

const VERSION = 2;

/** A stored work, with what the library says of its puzzle. */
export interface Shelved extends Listing {
  work: Work;
}

export interface Shelf {
  /** The latest first. */
  works: Shelved[];
  /** How many are damaged, or of a later format. */
  unreadable: number;
}

// These take whatever `JSON.parse` gave, and throw if it lacks a part.
type Parsed = ReturnType<typeof JSON.parse>;

function areValues(list: Parsed): boolean {
  return list.every((value: number) => Number.isInteger(value) && value >= 0 && value <= 32);
}

function areJottings(cells: Parsed): boolean {
  return Object.values<Parsed>(cells).every(
    ({ value = 0, centre = [], corner = [], colour = [] }) =>
      [[value], centre, corner, colour].every(areValues),
  );
}

function areTexts(...texts: unknown[]): boolean {
  return texts.every((text) => typeof text === "string");
}

async function ofFormat1({ puzzle, title, author, entries, marks }: Parsed): Promise<Parsed> {
  if (!areTexts(puzzle, title, author) || ![entries, ...marks].every(areValues)) return undefined;
  return fresh(await withCaption(puzzle, { title, author }), jottingsOf({ entries, marks }));
}

function ofFormat2({ puzzle, cells, playing, setting, formerly }: Parsed): Parsed {
  const isSound =
    areTexts(puzzle, ...setting.past, ...setting.future) &&
    [cells, ...playing.past, ...playing.future].every(areJottings);
  return isSound ? { puzzle, cells, playing, setting, formerly } : undefined;
}

/** Nothing, if the text is no work of format 1 or 2, or if the library cannot read its puzzle. */
export async function parse(id: string, text: string): Promise<Shelved | undefined> {
  try {
    const stored = JSON.parse(text);
    const convert = { 1: ofFormat1, [VERSION]: ofFormat2 }[stored.version as number];
    const work: Work | undefined = await convert?.(stored);
    if (!work || !Number.isFinite(stored.time)) return undefined;
    const listing = await quick.ask("listing", work.puzzle);
    return { ...listing, work: { ...work, id, time: stored.time, puzzle: listing.puzzle } };
  } catch {
    return undefined;
  }
}

export async function load(): Promise<Shelf> {
  const all = await Promise.all(ids().map((id) => parse(id, read("work", id) ?? "")));
  const works = all.filter((shelved) => shelved !== undefined);
  works.sort((one, other) => other.work.time - one.work.time);
  return { works, unreadable: all.length - works.length };
}

/** The latest work on a puzzle, whatever its title and author are now. */
export function workOn(problem: Problem, { works }: Shelf): Work | undefined {
  return works.find((it) => it.problem === problem || it.work.formerly === problem)?.work;
}

/** Returns the text that was stored. */
export function save({ id, ...work }: Work): string {
  const text = JSON.stringify({ version: VERSION, ...work });
  write("work", id, text);
  return text;
}
