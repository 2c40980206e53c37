import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker, with the list of the files that it is to keep. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = ["./", ...Object.keys(bundle).filter((name) => name !== "index.html")];
    const version = createHash("sha256")
      .update(files.join() + readFileSync("index.html", "utf8"))
      .digest("hex");
    const constants = `const FILES = ${JSON.stringify(files)};\nconst VERSION = "${version}";\n`;
    this.emitFile({
      type: "asset",
      fileName: "offline.js",
      source: constants + readFileSync("offline.js", "utf8"),
    });
  },
};

export default defineConfig({
  base: "./",
  plugins: [offline],
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
