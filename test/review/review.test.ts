import { execFile } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseReviews } from "../../src/config/reviews.ts";
import { analyze, ask, decide, diff, readBundle, reviewLog, reviewQueue } from "../../src/index.ts";
import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { CLI } from "../support/package.ts";
import { commitAll, filesOf, git, scratch, write } from "../support/repository.ts";

const FILE = "archatlas.reviews.jsonl";
const run = (dir, ...args) =>
  promisify(execFile)(process.execPath, [CLI, "review", ...args, "--no-cache"], { cwd: dir });

const BILLING = `import os, sqlite3

def refund(order):
    """Gives a customer their money back. Never twice."""
    if order.paid:
        raise ValueError("unpaid")
    check(order)
    note(os.environ["LEDGER"])
    sqlite3.connect("x").execute("UPDATE orders SET paid = 0")
    tell(order)

class Mailer:
    def send(self): ...

def check(order): ...
def note(where): ...
def tell(mailer: Mailer):
    mailer.send()
`;
const PROJECT = {
  "billing.py": BILLING,
  "test_billing.py": "from billing import refund\ndef test_refund():\n    refund(None)\n",
};

const optionsFor = (dir) => ({ dir, cache: false, jobs: 1 });
const EVERY_STATUS = ["usable", "pending", "stale", "approved", "rejected", "deferred"];
const itemOf = async (dir, words) =>
  (await reviewQueue({ ...optionsFor(dir), status: EVERY_STATUS })).find(({ text }) => text.includes(words));

async function decideOn(dir, action, words) {
  const { id } = await itemOf(dir, words);
  await decide({ ...optionsFor(dir), action, ids: [id], why: "read it" });
  return id;
}

test("claims are mined with their evidence and tier", async () => {
  const { atlas } = await analyze({ ...optionsFor(write(PROJECT)), out: scratch() });
  const described = atlas.knowledge.claims.map(
    ({ subject, text, tier, evidence }) => `${subject.slice(11)}: ${text} ${tier} ${evidence.map(({ line }) => line)}`,
  );
  expect(described).toEqual([
    "refund: Is documented as: “Gives a customer their money back.” usable 3",
    "refund: Can raise `ValueError`. usable 6",
    "refund: Reads the setting `LEDGER`. usable 8",
    "refund: Writes the table `orders`. usable 9",
    "refund: Is reached from `test_billing.py`. usable 3",
    "refund: Leads a procedure that calls `check`, `note` and `tell`. usable 7,8,10",
    "Mailer.send: May be reached from `test_billing.py`. needs-approval 3",
    "check: Is reached from `test_billing.py`. usable 3",
    "note: Is reached from `test_billing.py`. usable 3",
    "tell: Is reached from `test_billing.py`. usable 3",
  ]);
  expect(atlas.knowledge.summary.claims).toContainEqual({ kind: "tests", tier: "needs-approval", count: 1 });
});

test("an approval outlives a wipe and a reformatting, but not an edit", async () => {
  const [dir, out, cache] = [write(PROJECT), scratch(), scratch()];
  const rebuilt = async () => {
    for (const folder of [out, cache]) rmSync(folder, { recursive: true, force: true });
    const { contentDir } = await analyze({ dir, out, cache, jobs: 1 });
    const mined = readFileSync(join(contentDir, "state/claims.jsonl"), "utf8");
    return {
      mined,
      statuses: readBundle(contentDir)
        .knowledge.review.items.filter(({ events }) => events.length)
        .map(({ id, status }) => `${id} ${status}`),
    };
  };
  const before = await rebuilt();
  const id = await decideOn(dir, "approve", "Can raise");
  expect(await rebuilt()).toEqual({ mined: before.mined, statuses: [`${id} approved`] });

  write(
    {
      "billing.py":
        `\ufeff# Money.\n\n${BILLING.replace('("unpaid")', "(\n            'unpaid',  # why\n        )")}`.replaceAll(
          "\n",
          "\r\n",
        ),
    },
    dir,
  );
  expect((await rebuilt()).statuses).toEqual([`${id} approved`]);

  write({ "billing.py": BILLING.replace("if order.paid", "if not order.paid") }, dir);
  expect((await rebuilt()).statuses).toEqual([`${id} stale`]);
  expect((await reviewQueue(optionsFor(dir)))[0]).toMatchObject({ id, status: "stale" });
});

test("the report on a change says which decisions it makes stale, once", async () => {
  const dir = write(PROJECT);
  const id = await decideOn(dir, "approve", "Can raise");
  const findingsOn = async (text) => {
    const base = commitAll(dir);
    write({ "billing.py": text }, dir);
    return (await diff({ ...optionsFor(dir), base })).findings;
  };
  expect(await findingsOn(`\n\n${BILLING}`)).toEqual([]);
  expect(await findingsOn(BILLING.replace("order.paid", "order.due"))).toMatchObject([
    { rule: "stale-review", level: "warning", file: "billing.py", line: 3, message: expect.stringContaining(id) },
  ]);
  expect(await findingsOn(BILLING.replace("order.paid", "order.late"))).toEqual([]);
});

test("context never hands over a claim that is rejected, stale or awaiting approval", async () => {
  const dir = write(PROJECT);
  const context = async () =>
    (await ask("context", { task: "billing.py#refund Mailer.send", budget: 400 }, optionsFor(dir))).text;
  const shown = async () => {
    const [said] = (await context()).split(/^source/m);
    return ["their money back", "Can raise", "table orders", "May be reached"].filter((words) => said.includes(words));
  };
  expect(await shown()).toEqual(["their money back", "Can raise", "table orders"]);
  await decideOn(dir, "reject", "their money back");
  await decideOn(dir, "reject", "Writes the table");
  await decideOn(dir, "approve", "May be reached");
  await decideOn(dir, "approve", "Can raise");
  expect(await shown()).toEqual(["Can raise", "May be reached"]);
  write({ "billing.py": BILLING.replace("order.paid", "order.due") }, dir);
  expect(await shown()).toEqual(["May be reached"]);
});

test("the last decision stands, a comment decides nothing, and the log keeps them all", async () => {
  const dir = write(PROJECT);
  const statuses = [];
  for (const action of ["comment", "defer", "reject", "comment", "approve"]) {
    await decideOn(dir, action, "May be reached");
    statuses.push((await itemOf(dir, "May be reached")).status);
  }
  expect(statuses).toEqual(["pending", "deferred", "rejected", "rejected", "approved"]);
  rmSync(join(dir, "test_billing.py"));
  expect((await reviewLog(optionsFor(dir))).map(({ action, status }) => `${action} ${status}`).at(-1)).toBe(
    "approve gone",
  );
});

test("a decision whose subject is renamed stays in the queue until it is answered", async () => {
  const dir = write(PROJECT);
  await decideOn(dir, "approve", "Can raise");
  write({ "billing.py": BILLING.replace("def refund", "def repay") }, dir);
  const stale = () => reviewQueue({ ...optionsFor(dir), status: ["stale"] });
  expect(await stale()).toMatchObject([{ text: expect.stringMatching(/#refund.*Can raise.*renamed/) }]);
  await decideOn(dir, "approve", "renamed");
  expect(await stale()).toEqual([]);
});

test("a decision outlives a change of its fact's id that changes neither its words nor its code", async () => {
  const dir = write({
    "package.json": '{ "name": "first" }',
    "app.js": 'function ping() {}\nrequire("express")().get("/ping", ping);',
  });
  await decideOn(dir, "reject", "`GET /ping` exists");
  write({ "package.json": '{ "name": "second" }' }, dir);
  expect(await itemOf(dir, "`GET /ping` exists")).toMatchObject({
    key: "endpoint:second:GET /ping",
    status: "rejected",
  });
});

test("a rejected fact stays in the map's lists, and leaves its diagram and the journeys", async () => {
  const dir = write(SHOP_SYSTEM);
  const mentions = async () => {
    const { services, journeys } = (await analyze({ ...optionsFor(dir), out: join(dir, ".archatlas") })).atlas;
    return [services.entities, services.diagram, journeys].map((part) =>
      JSON.stringify(part).includes(":orders.placed"),
    );
  };
  expect(await mentions()).toEqual([true, true, true]);
  await decideOn(dir, "reject", "`orders.placed` exists");
  expect(await mentions()).toEqual([true, false, false]);
});

test("a rejected fact leaves answers and gates, unless the change itself rejects it under the base's rules", async () => {
  const dir = write(SHOP_SYSTEM);
  const base = commitAll(dir);
  await decideOn(dir, "reject", "`web/cart.ts#load` consumes");
  write({ "orders/app.ts": filesOf(SHOP_SYSTEM)["orders/app.ts"].replace("return 1", "return 2") }, dir);
  const reaches = async (rulesFrom) =>
    (await diff({ ...optionsFor(dir), base, rulesFrom })).impact.some(({ file }) => file === "web/cart.ts");
  expect([await reaches("head"), await reaches("base")]).toEqual([false, true]);
  expect((await ask("impact", { target: "orders/app.ts#show" }, optionsFor(dir))).text).not.toContain("web/cart.ts");
});

test("two branches' decisions merge cleanly", async () => {
  const dir = write(PROJECT);
  const start = commitAll(dir);
  await decideOn(dir, "approve", "Can raise");
  const first = commitAll(dir);
  git(dir, "checkout", "-q", start);
  await decideOn(dir, "reject", "Reads the setting");
  commitAll(dir);
  git(dir, "merge", "-q", "--no-edit", first);
  expect((await reviewLog(optionsFor(dir))).map(({ status }) => status)).toEqual(["approved", "rejected"]);
});

test("commands that run at once all land", async () => {
  const dir = write(PROJECT);
  const { id } = await itemOf(dir, "Can raise");
  await Promise.all(["a", "b", "c"].map((why) => run(dir, "comment", id, "--why", why)));
  expect((await reviewLog(optionsFor(dir))).map(({ why }) => why).sort()).toEqual(["a", "b", "c"]);
});

test.each([
  ["<<<<<<< HEAD", /:2: this is a marker of a merge conflict/],
  ['{"version":1,"at":"2026-', /:2: this line is damaged/],
  ['{"version":1}', /:2: this line is damaged \(at: /],
  ['{"version":2}', /:2: this decision has version 2[\s\S]*Upgrade/],
])("the line %s is reported, and the file left alone", async (line, message) => {
  const dir = write(PROJECT);
  const id = await decideOn(dir, "approve", "Can raise");
  const text = `${readFileSync(join(dir, FILE), "utf8")}${line}\n`;
  write({ [FILE]: text }, dir);
  await expect(decide({ ...optionsFor(dir), action: "reject", ids: [id], why: "x" })).rejects.toThrow(message);
  await expect(analyze({ ...optionsFor(dir), out: scratch() })).rejects.toThrow(message);
  expect(readFileSync(join(dir, FILE), "utf8")).toBe(text);
});

test("a file that an editor has saved its own way still counts, and is added to on a new line", async () => {
  const dir = write(PROJECT);
  await decideOn(dir, "approve", "Can raise");
  write({ [FILE]: `\ufeff\r\n${readFileSync(join(dir, FILE), "utf8").trim()}` }, dir);
  await decideOn(dir, "reject", "Reads the setting");
  expect((await reviewLog(optionsFor(dir))).map(({ status }) => status)).toEqual(["approved", "rejected"]);
});

test.each([
  ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["Latin-1", (text) => Buffer.from(text.replace(/"why":"/, "$&café "), "latin1")],
])("a file saved as %s still counts, and can be added to", async (_, encode) => {
  const dir = write(PROJECT);
  await decideOn(dir, "approve", "Can raise");
  write({ [FILE]: encode(readFileSync(join(dir, FILE), "utf8")) }, dir);
  await decideOn(dir, "reject", "Reads the setting");
  expect((await reviewLog(optionsFor(dir))).map(({ status }) => status)).toEqual(["approved", "rejected"]);
});

test.each([
  [/is UTF-16/, (text) => Buffer.from(text, "utf16le")],
  [/not UTF-8, as Latin-1/, (text) => Buffer.from(text.replaceAll("billing.py", "café.py"), "latin1")],
  [/is damaged/, (text) => text.slice(0, 40)],
])("a file that cannot be read says why (%s), and nobody is told to delete a decision", async (cause, encode) => {
  const dir = write(PROJECT);
  await decideOn(dir, "approve", "Can raise");
  write({ [FILE]: encode(readFileSync(join(dir, FILE), "utf8")) }, dir);
  const { message } = await reviewLog(optionsFor(dir)).catch((error) => error);
  expect(message).toMatch(cause);
  expect(message).not.toMatch(/delete/i);
});

test("nothing is recorded for an unknown id, without a reason, through a link, or where git would ignore it", async () => {
  const dir = write({ ...PROJECT, ".gitignore": "*.jsonl\n" });
  const { id } = await itemOf(dir, "Can raise");
  const attempt = (changes) => decide({ ...optionsFor(dir), action: "approve", ids: [id], why: "x", ...changes });
  await expect(attempt({ ids: [id, id.slice(0, -1)] })).rejects.toThrow(`Did you mean "${id}"?`);
  await expect(attempt({ why: " " })).rejects.toThrow("needs a reason");
  commitAll(dir);
  await expect(attempt({})).rejects.toThrow("git ignores it");
  expect(existsSync(join(dir, FILE))).toBe(false);
  rmSync(join(dir, ".gitignore"));
  symlinkSync("billing.py", join(dir, FILE));
  await expect(attempt({})).rejects.toThrow("it is a link");
});

test("the order and repetition of lines play no part", () => {
  const event = fc
    .record({
      second: fc.integer({ min: 0, max: 3 }),
      action: fc.constantFrom("approve", "reject"),
      id: fc.constantFrom("c-1", "c-2"),
    })
    .map(({ second, ...rest }) =>
      JSON.stringify({
        version: 1,
        at: `2026-01-01T00:00:0${second}Z`,
        text: "",
        why: "",
        subjects: [],
        hash: "",
        ...rest,
      }),
    );
  fc.assert(
    fc.property(fc.array(event), (lines) => {
      expect(parseReviews([...lines.toReversed(), ...lines].join("\n"))).toEqual(parseReviews(lines.join("\n")));
    }),
    { seed: 8 },
  );
});

test("pending and disputed are narrowed by their flags, and show names as text", async () => {
  const dir = write({
    ...filesOf(SHOP_SYSTEM),
    "odd\x1b[31m.py": "def a(x): x.only()\nclass B:\n    def only(self): ...\n",
  });
  const kinds = async (filter) => (await reviewQueue({ ...optionsFor(dir), ...filter })).map(({ kind }) => kind);
  expect(await kinds({})).toEqual(["endpoint", "call"]);
  expect(await kinds({ qualityAtLeast: "medium" })).toEqual(["endpoint"]);
  const narrowed = await run(
    dir,
    "pending",
    "--source",
    "heuristic",
    "--kind",
    "call",
    "--extractor",
    "link/name-only",
  );
  expect(narrowed.stdout).toMatch(
    /^f-\w+ {2}pending {2}call {2}Weak .*\n {2}`odd\\u001b\[31m.py#a` may call .*\n.*\n\nDecide with/,
  );
  const disputed = JSON.parse((await run(dir, "disputed", "--json")).stdout);
  expect(disputed.items).toMatchObject([{ dispute: expect.stringContaining("orders/openapi.yaml declares it") }]);
});
