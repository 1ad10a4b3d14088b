import { defineConfig } from "vitest/config";

/** Those that drive a browser or whole jobs of a CI service, build sites, or start the command many times. */
const END_TO_END = [
  "test/**/browser.test.ts",
  "test/site/{details,services}.test.ts",
  "test/split/{front-page,join}.test.ts",
  "test/publish/{agents,build-site}.test.ts",
  "test/cli/{queries,running,workflow-commands}.test.ts",
  "test/action/{checkout,comment,history,pull-request,site,split}.test.ts",
  "test/gitlab/pipeline.test.ts",
];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 180_000,
    maxWorkers: "100%",
    // Loading the source afresh for each file would take longer than most files' tests do.
    isolate: false,
    setupFiles: "test/support/each-file.ts",
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: END_TO_END } },
      { extends: true, test: { name: "e2e", include: END_TO_END, globalSetup: "test/support/one-browser.ts" } },
    ],
  },
});
