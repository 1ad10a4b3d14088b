import { expect, test } from "vitest";
import { filesOf } from "../support/repository.ts";
import { memoryCache, run } from "./memory.ts";

const FIRST = filesOf(`
  === compose.yml
  services:
    zoo: { build: zoo }
    logs: { image: seq }
  === zoo/main.py
  pass
`);

const EDITS = [
  { "zoo/appsettings.json": '{ "Logs": "http://logs:5341" }' },
  { "zoo/appsettings.json": '{ "Logs": "http://db:5432" }' },
  { "docker/stores.yml": "services:\n  db:\n    image: postgres" },
];

test("a change to a service's settings, or to its neighbours, gives the same bytes warm as cold", async () => {
  const states = memoryCache();
  let [files, before] = [FIRST, (await run(FIRST, states)).graph];
  for (const edit of EDITS) {
    files = { ...files, ...edit };
    const [warm, cold] = [(await run(files, states)).graph, (await run(files)).graph];
    expect(JSON.stringify(warm)).toBe(JSON.stringify(cold));
    expect(warm.relations).not.toEqual(before.relations);
    before = warm;
  }
});
