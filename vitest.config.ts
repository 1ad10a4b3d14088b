import { defineConfig } from "vitest/config";

/** Those that drive a browser or whole jobs of a CI service, build sites, or run whole commands many times. */
const END_TO_END = [
  "test/**/browser.test.ts",
  "test/site/{details,health,services,tables,unread}.test.ts",
  "test/site/firefox-nginx.test.ts",
  "test/split/{front-page,join}.test.ts",
  "test/publish/{agents,build-site}.test.ts",
  "test/cli/{cli,queries,running,workflow-commands}.test.ts",
  "test/action/{checkout,comment,history,peers,pull-request,setup,site,split,warm}.test.ts",
  "test/pipeline/{properties,published}.test.ts",
  "test/init/{init,servers}.test.ts",
  "test/peers/reading.test.ts",
  "test/store/{cache,warm}.test.ts",
  "test/{narrate/narrate,review/review,snapshot/git}.test.ts",
  "test/diff/{breaks,c,cobol,contracts,kotlin}.test.ts",
  "test/languages/cobol-{fuzz,limits}.test.ts",
  "test/gitlab/pipeline.test.ts",
  "test/docs/guides.test.ts",
];

/** All of the source but the site, which uses Vite's own imports. */
const PLAIN_SOURCE = new RegExp(
  `${import.meta.dirname.replaceAll("\\", "/").replace(/[$()*+.?[\]^{|}]/g, "\\$&")}/src/(?!site/)`,
);

const everywhere = {
  testTimeout: 60_000,
  hookTimeout: 180_000,
  // Loading the source afresh for each file would take longer than most files' tests do.
  isolate: false,
  setupFiles: "test/support/each-file.ts",
  // Node loads the source much faster than Vite does, with the hooks of test/support/typescript.ts.
  server: { deps: { external: [PLAIN_SOURCE] } },
  // Starting git costs in proportion to the memory of the process that starts it.
  execArgv: ["--heap-growing-percent=50"],
};

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      { test: { ...everywhere, name: "quick", include: ["test/**/*.test.ts"], exclude: END_TO_END } },
      { test: { ...everywhere, name: "e2e", include: END_TO_END, globalSetup: "test/support/one-browser.ts" } },
    ],
  },
});
