import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "generated", "target", "test-results"] },
  js.configs.recommended,
  typescript.configs.strict,
  { files: ["build-engine.js"], languageOptions: { globals: { console: false, process: false } } },
  {
    files: ["offline.js"],
    languageOptions: {
      globals: { caches: false, fetch: false, self: false, FILES: false, VERSION: false },
    },
  },
);
