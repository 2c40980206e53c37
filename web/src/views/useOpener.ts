// Reading what was pasted, dropped or chosen: a puzzle, many of them, an address, or a file of work.

import { useRef, useState } from "preact/hooks";
import { textOf } from "../files";
import { Engine, Stopped } from "../engine/engine";
import type { Reading } from "../engine/questions";
import { hashIn } from "../state/address";
import { isBackup, restoreAll } from "../state/backup";
import type { Session } from "../state/useSession";

/** A file may be of any size, so reading has a worker of its own, which can be stopped. */
const reader = new Engine();
/** In bytes. This much shows whether a file is one of work. */
const START = 100;

interface State {
  isOpen: boolean;
  isReading?: boolean;
  reading?: Reading;
  /** What came of bringing work back, or why something could not be read at all. */
  message?: string;
}

export interface Opener extends State {
  show: (isOpen: boolean) => void;
  /** Opens the one puzzle in a text or a file. Several, or an error, are shown in the dialog. */
  read: (source: Blob | string, name?: string) => void;
  /** Looks for other puzzles in what was read last. */
  search: (text: string) => void;
}

export function useOpener(session: Session | undefined): Opener {
  const [state, setState] = useState<State>({ isOpen: false });
  const latest = useRef({ file: new Uint8Array(), name: "" });

  function show(isOpen: boolean): void {
    reader.stop();
    latest.current = { file: new Uint8Array(), name: "" };
    setState({ isOpen });
  }

  function lookFor(search: string): Promise<Reading> {
    const { file, name } = latest.current;
    reader.stop();
    return reader.ask("read", { file, lookup: { name, search } });
  }

  async function read(source: Blob | string, name: string): Promise<void> {
    const hash = typeof source === "string" && hashIn(source);
    if (hash) return (session?.visit(hash), show(false));
    setState({ isOpen: true, isReading: true });
    const blob = new Blob([source]);
    if (isBackup(await textOf(blob.slice(0, START))))
      return setState({ isOpen: true, message: await restoreAll(await textOf(blob)) });
    latest.current = { file: new Uint8Array(await blob.arrayBuffer()), name };
    const reading = await lookFor("");
    const [only] = reading.puzzles;
    if (!only || reading.count > 1) return setState({ isOpen: true, reading });
    session?.open(only.progress, reading.notes);
    show(false);
  }

  function fail(error: Error): void {
    if (!(error instanceof Stopped)) setState({ isOpen: true, message: error.message });
  }

  return {
    ...state,
    show,
    read: (source, name = source instanceof File ? source.name : "") =>
      void read(source, name).catch(fail),
    search: (text) =>
      void lookFor(text).then((reading) => setState({ isOpen: true, reading }), fail),
  };
}
