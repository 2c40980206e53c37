// Giving a puzzle its credits, and taking it out of the page.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../download";
import { useStateFor, type Task } from "../engine/useTask";
import type { Session } from "../state/useSession";
import { Card, Choice } from "./parts";

const EXTENSIONS: Record<string, string> = {
  svg: "svg",
  csv: "csv",
  array: "json",
  fpuzzles: "json",
};

export function Export({
  session,
  formats,
  task,
}: {
  session: Session;
  formats: string[];
  task: Task;
}): JSX.Element {
  const { work } = session;
  const [format, setFormat] = useState("rules");
  const [made, setMade] = useStateFor<{ link?: string; remark: string | null }>(work);

  const link = (): void =>
    task.start("Making the link", async (ask) => {
      const { text, remark } = await ask("convert", { ...work, format: "link" });
      setMade({ link: text, remark });
    });
  const save = (): void =>
    task.start("Writing the file", async (ask) => {
      const { text, remark } = await ask("convert", { ...work, format });
      download(`puzzle.${EXTENSIONS[format] ?? "txt"}`, text);
      setMade({ remark });
    });
  const print = (): void =>
    task.start("Making the booklet", async (ask) =>
      download("puzzle.pdf", await ask("booklet", work)),
    );

  return (
    <Card title="Publish">
      <div class="row">
        {(["title", "author"] as const).map((credit) => (
          <label key={`${credit} ${work[credit]}`} class="grows">
            {credit === "title" ? "Title" : "Author"}
            <input
              defaultValue={work[credit]}
              onChange={({ currentTarget: { value } }) =>
                session.change(() => ({ [credit]: value }))
              }
            />
          </label>
        ))}
      </div>
      <div class="row">
        <button onClick={link}>SudokuPad link</button>
        <button onClick={print}>PDF booklet</button>
      </div>
      <div class="row">
        <Choice label="Format" value={format} options={formats} onChange={setFormat} />
        <button onClick={save}>Download</button>
      </div>
      <div role="status">
        {made?.link && (
          <p class="row">
            <input
              class="grows"
              readOnly
              aria-label="The link"
              value={made.link}
              onFocus={(event) => event.currentTarget.select()}
            />
            <a href={made.link} target="_blank" rel="noreferrer">
              Open in SudokuPad
            </a>
          </p>
        )}
        {made?.remark && <p>Note: {made.remark}.</p>}
      </div>
      <p class="quiet">This page's own address holds the puzzle too.</p>
    </Card>
  );
}
