import { expect, test } from "vitest";
import { reviewLog } from "../../src/index.ts";
import { write } from "../support/repository.ts";

const PAD = `const wrap = <T>(f: T) => f;
export class Store { save() {} }
/** Holds the pad. */
export class Pad {
  size = 1;
  store: Store = new Store();
  paste = wrap((store: Store) => store.save());
}
`;

/** These were written by a release in which fields were not symbols. */
const DECISIONS = [
  {
    version: 1,
    at: "2026-12-30T06:48:10.720Z",
    action: "approve",
    id: "c-966969b290fe",
    text: "`a.ts#Pad`: Is documented as: “Holds the pad.”",
    why: "read",
    subjects: ["a.ts#Pad"],
    hash: "fd2c4d316f21",
  },
  {
    version: 1,
    at: "2026-12-30T06:48:10.720Z",
    action: "approve",
    id: "f-8dd42b6e12ea",
    text: "`a.ts#Pad` may call `a.ts#Store.save`.",
    why: "read",
    subjects: ["a.ts#Pad"],
    hash: "6e43a0dd6787",
  },
];

async function statusesWith(text) {
  const dir = write({
    "a.ts": text,
    "archatlas.reviews.jsonl": DECISIONS.map((each) => JSON.stringify(each)).join("\n"),
  });
  return (await reviewLog({ dir, cache: false, jobs: 1 })).map(({ status }) => status);
}

test("decisions on a class, and on code that is now its member, hold until a field changes", async () => {
  expect(await statusesWith(PAD)).toEqual(["approved", "approved"]);
  expect(await statusesWith(PAD.replace("size = 1", "size = 2"))).toEqual(["stale", "stale"]);
});
