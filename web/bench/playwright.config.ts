import tests from "../playwright.config";

export default {
  ...tests,
  testDir: ".",
  workers: 1,
  projects: tests.projects?.slice(0, 1),
  timeout: 300_000,
};
