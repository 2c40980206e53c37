// The open work. It keeps the storage, the address and the other tabs in step with each change.

import { quick } from "../engine/engine";
import type { Board, Progress } from "../engine/questions";
import { FIRST_PUZZLE, FIRST_TITLE } from "../samples";
import { readAddress, writeAddress, type View } from "./address";
import { withCaption } from "./caption";
import { jottingsOf } from "./jottings";
import { load, parse, save, workOn, type Shelf } from "./shelf";
import { read } from "./storage";
import { fresh, randomText, type Work } from "./work";

/** A work, with the drawing of its puzzle. The two change together. */
export interface Shown {
  work: Work;
  board: Board;
  view: View;
}

export class Desk {
  private shown?: Shown;
  /** The work's stored text as this tab last saw it. */
  private text?: string;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly onShown: (shown: Shown) => void,
    private readonly tell: (notices: string[]) => void,
  ) {}

  /** Changes the open work. It starts from what is stored, which another tab may have changed. */
  change(next: (work: Work, board: Board) => Work | Promise<Work>): Promise<Shown> {
    return this.inTurn(async () => {
      const shown = await this.caughtUp();
      const work = await next(shown.work, shown.board);
      return work === shown.work ? shown : this.keep(work, shown.view, false);
    });
  }

  setView(view: View): Promise<Shown> {
    return this.inTurn(async () => this.show((await this.caughtUp()).work, view, true));
  }

  /** Goes on with the saved work on a puzzle, or else starts on it. */
  open(progress: Progress): Promise<Shown> {
    return this.inTurn(async () => this.take(await this.find(progress, await load())));
  }

  /** Opens a work that is new, or from the shelf. */
  resume(work: Work): Promise<Shown> {
    return this.inTurn(async () => {
      const stored = await parse(work.id, read("work", work.id) ?? "");
      return this.take(stored?.work ?? work);
    });
  }

  /** Opens what the address holds, or else the latest work, or else the first sample. */
  follow(): Promise<Shown> {
    const { text, caption, view, id } = readAddress();
    return this.inTurn(async () => {
      const shelf = await load();
      const notices = shelf.unreadable
        ? ["Some saved work cannot be read. It is kept, and the file of all work has it."]
        : [];
      let work = shelf.works.find((shelved) => shelved.work.id === id)?.work;
      if (!work && text) {
        // Anyone may have written the address, so it goes through the reader, whose notes must be seen.
        const [file, lookup] = [new TextEncoder().encode(text), { name: "", search: "" }];
        const { puzzles, count, notes, errors } = await quick.ask("read", { file, lookup });
        const remarks = [...errors, ...notes];
        if (count > 1) remarks.push("only the first puzzle is opened");
        notices.push(...remarks.map((remark) => `In the address: ${remark}`));
        const progress = puzzles[0]?.progress;
        if (progress) {
          const puzzle = await withCaption(progress.puzzle, caption);
          work = await this.find({ ...progress, puzzle }, shelf);
        }
      }
      work ??= this.shown ? (await this.caughtUp()).work : shelf.works[0]?.work;
      work ??= fresh(await withCaption(FIRST_PUZZLE, { title: FIRST_TITLE }));
      this.tell(notices);
      return this.keep(work, view, false);
    });
  }

  /** Each task starts from what the one before it has left. */
  private inTurn(task: () => Promise<Shown>): Promise<Shown> {
    const done = this.queue.then(task);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async caughtUp(): Promise<Shown> {
    if (!this.shown) throw new Error("No puzzle is open yet.");
    const { work, view } = this.shown;
    const text = read("work", work.id);
    if (text === undefined || text === this.text) return this.shown;
    const stored = await parse(work.id, text);
    // A later version of the page may have written it, and its text must stay.
    if (!stored) return this.keep({ ...work, id: randomText() }, view, false);
    this.text = text;
    return this.show(stored.work, view, false);
  }

  /** A saved game with entries that the work here lacks is opened beside it, so that neither is lost. */
  private async find(progress: Progress, shelf: Shelf): Promise<Work> {
    const { puzzle, problem } = await quick.ask("listing", progress.puzzle);
    const [saved, cells] = [workOn(problem, shelf), jottingsOf(progress)];
    const isBehind = progress.entries.every(
      (value, cell) => value === 0 || value === saved?.cells[cell]?.value,
    );
    return saved && isBehind ? saved : fresh(puzzle, cells);
  }

  private take(work: Work): Promise<Shown> {
    return this.keep(work, this.shown?.view ?? "solve", true);
  }

  private keep(work: Work, view: View, isNewAddress: boolean): Promise<Shown> {
    const dated = { ...work, time: Date.now() };
    this.text = save(dated);
    return this.show(dated, view, isNewAddress);
  }

  private async show(work: Work, view: View, isNewAddress: boolean): Promise<Shown> {
    const drawn = this.shown?.work.puzzle === work.puzzle ? this.shown.board : undefined;
    this.shown = { work, view, board: drawn ?? (await quick.ask("board", work.puzzle)) };
    writeAddress(work, view, isNewAddress);
    this.onShown(this.shown);
    return this.shown;
  }
}
