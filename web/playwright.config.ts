import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// The page is served from a folder, since it must work from any.
const ADDRESS = "http://127.0.0.1:4179/some/folder/";

export default defineConfig({
  testDir: "tests",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: {
    baseURL: ADDRESS,
    launchOptions: {
      executablePath:
        process.env.CHROMIUM ??
        execSync("command -v chromium || command -v chromium-browser").toString().trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
  ],
  webServer: {
    command: "vite preview --port 4179 --strictPort --base /some/folder/",
    url: ADDRESS,
    cwd: import.meta.dirname,
  },
});
