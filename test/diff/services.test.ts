import { expect, test } from "vitest";
import { formatDiff } from "../../src/index.ts";
import { SHOP_SYSTEM } from "../frameworks/shop.ts";
import { diffOf, filesOf } from "../support/repository.ts";

const { "orders/openapi.yaml": document, ...SYSTEM } = filesOf(SHOP_SYSTEM);

/** The report on replacing some text in some files. */
const edited = (edits: [file: string, from: string | RegExp, to: string][], before = SYSTEM) =>
  diffOf(before, Object.fromEntries(edits.map(([file, from, to]) => [file, before[file].replace(from, to)])));

const findingsOf = async (...args: Parameters<typeof edited>) =>
  (await edited(...args)).findings.map(({ level, rule, file, message }) => `${level} ${rule} ${file}: ${message}`);

const APP = "orders/app.ts";

test("a change beneath a handler reaches the code that requests it, and on to its callers", async () => {
  const report = await edited([[APP, "return 1", "return 2"]]);
  expect(
    report.impact.filter(({ file }) => file !== APP).map(({ id, certain, chain }) => [id, certain, chain[0]]),
  ).toEqual([
    ["web/cart.ts#load", true, "endpoint:orders:GET /api/orders/{id}"],
    ["web/cart.ts#page", true, "web/cart.ts#load"],
  ]);
  expect(report.findings).toEqual([]);
  expect(formatDiff(report, "markdown")).toContain("GET /api/orders/{id}");
});

test("an inline handler that changes reaches its requester and its listener in another language", async () => {
  const { changes, impact } = await edited([[APP, "messages: []", "messages: [1]"]]);
  expect(changes.map(({ id }) => id)).toContain(`${APP}#POST /api/orders`);
  expect(impact.map(({ id, certain }) => `${id} ${certain}`)).toEqual(
    expect.arrayContaining(["mailer/worker.py#listen true", "web/cart.ts#place false"]),
  );
});

test("a removed endpoint that is still requested is an error, even while a document still lists it", async () => {
  const expected = [
    "error removed-endpoint web/cart.ts: The endpoint `GET /api/orders/{id}` was removed, but `web/cart.ts#load` still requests it.",
  ];
  expect(await findingsOf([[APP, /app.get\("\/api.*/, ""]])).toEqual(expected);
  expect(await findingsOf([[APP, /app.get\("\/api.*/, ""]], { ...SYSTEM, "orders/openapi.yaml": document })).toEqual(
    expected,
  );
});

test("removing an endpoint that nothing requests, or renaming a parameter, is no finding", async () => {
  expect(await findingsOf([[APP, /app.get\("\/health.*/, ""]])).toEqual([]);
  expect(await findingsOf([[APP, ":id", ":key"]])).toEqual([]);
});

test("an endpoint whose path can no longer be read only warns", async () => {
  expect(await findingsOf([[APP, '"/api/orders/:id"', "process.argv[2]"]])).toEqual([
    expect.stringMatching(/^warning removed-endpoint/),
  ]);
});

test("a rename is one finding", async () => {
  const [server, client] = [
    [APP, "orders/:id", "purchases/:id"],
    ["web/cart.ts", "/api/orders/$", "/api/purchases/$"],
  ];
  expect(await findingsOf([server])).toEqual([
    "error removed-endpoint web/cart.ts: The endpoint `GET /api/orders/{id}` was renamed to `GET /api/purchases/{id}`, but `web/cart.ts#load` still requests the old name.",
  ]);
  expect(await findingsOf([server, client])).toEqual([expect.stringMatching(/^note renamed-entity/)]);
  expect(await findingsOf([[APP, "orders.placed", "orders.made"]])).toEqual([
    "error removed-channel mailer/worker.py: The channel `orders.placed` was renamed to `orders.made`, but `mailer/worker.py#listen` still listens to the old name.",
  ]);
  expect(await findingsOf([["mailer/worker.py", "orders.placed", "orders.made"]])).toEqual([
    expect.stringMatching(/^warning orphan-producer .* its listener moved to `orders.made`/),
  ]);
});

test("a dropped table that is still read is an error", async () => {
  const { findings } = await diffOf(SYSTEM, { "orders/migrations/002.sql": 'DROP TABLE public."Orders";' });
  expect(findings).toMatchObject([{ rule: "removed-table", level: "error", file: "mailer/worker.py" }]);
});

test("a new listener or request that nothing provides for is a warning", async () => {
  expect(
    await findingsOf([
      ["mailer/worker.py", /$/, 'def other():\n    KafkaConsumer("refunds")\n'],
      ["web/cart.ts", /$/, 'export const more = () => [fetch("/api/refunds"), fetch("/logo.svg")];\n'],
    ]),
  ).toEqual([
    "warning orphan-consumer mailer/worker.py: `mailer/worker.py#other` listens to `refunds`, and nothing here publishes to it.",
    "warning orphan-consumer web/cart.ts: `web/cart.ts#more` requests `GET /api/refunds`, and no endpoint here serves it.",
  ]);
});
