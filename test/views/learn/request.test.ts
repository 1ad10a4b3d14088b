import { expect, test } from "vitest";
import { hopsTo } from "../../../src/site/learn/hops.ts";
import type { Tour } from "../../../src/views/learn/schema.ts";
import { graphOf } from "../../support/repository.ts";
import { atlasOf } from "../../support/sketch.ts";
import { NOTES_APP } from "./notes-app.ts";

const toursOf = async (files): Promise<Tour[]> => atlasOf(await graphOf(files)).learn.tours;

/** Each stop that has a part in the request, with the way there. `?` marks a step that is only possible. */
const requestIn = ({ stops }: Tour): string[] =>
  stops.flatMap(({ kind, declaration, request }) => {
    const way = request?.way.map(({ name, certain }) => (certain ? name : `?${name}`)).join(" > ");
    return request ? `${kind} ${declaration?.name}: ${way}`.trim() : [];
  });

test("an application's tour follows the request that makes its main thing, from the screen to that thing's table", async () => {
  const [tour, other] = await toursOf(NOTES_APP);
  expect([tour.home, other.home].sort()).toEqual(["server/app.ts", "web/src/main.tsx"]);
  expect(requestIn(other)).toEqual(requestIn(tour));
  expect(tour.endpoint?.name).toBe("POST /api/notes");
  expect(requestIn(tour)).toEqual([
    "screen NotePage:",
    "request saveNote: NotePage > saveNote",
    "handler createNote: saveNote > POST /api/notes > createNote",
    "table insertNote: createNote > store > insertNote",
  ]);
  expect(tour.stops[4].why.easy).toBe("`insertNote` writes to the table `notes`.");
  expect(tour.stops.slice(3, 5).map(hopsTo)).toEqual([
    [{ from: "web/src/client.ts", to: "server/note-routes.ts", certain: true }],
    [{ from: "server/note-routes.ts", to: "server/note-store.ts", certain: true }],
  ]);
});

test("beyond its request, a program's tour keeps to its own modules", async () => {
  const tours = await toursOf({ ...NOTES_APP, "web/src/theme.ts": "export const dark = true;\n" });
  const rest = tours.map(({ stops }) => stops.filter(({ request }) => !request).map(({ file }) => file));
  expect(rest.sort()).toEqual([
    ["server/app.ts", "server/auth.ts"],
    ["web/src/main.tsx", "web/src/theme.ts"],
  ]);
});

test("a stop is at the caller of a generated client, and a step through an interface is only possible", async () => {
  const [tour] = await toursOf({
    ...NOTES_APP,
    "web/src/client.ts": `// @generated\n${NOTES_APP["web/src/client.ts"]}`,
    "server/note-routes.ts": `import type { Store } from "./store.ts";
      declare const store: Store;
      export function createNote() { return store.insert(); }`,
    "server/store.ts": "export interface Store { insert(): void }",
    "server/note-store.ts": `import { Pool } from "pg";
      import type { Store } from "./store.ts";
      export class Sql implements Store { insert() { new Pool().query("INSERT INTO notes (id) VALUES (1)"); } }`,
  });
  expect(requestIn(tour)).toEqual([
    "screen and request NotePage:",
    "handler createNote: NotePage > saveNote > POST /api/notes > createNote",
    "table Sql.insert: createNote > ?Sql.insert",
  ]);
  expect(hopsTo(tour.stops[3]).map(({ certain }) => certain)).toEqual([false]);
});

test("a library's tour follows no request of its examples", async () => {
  const inExamples = Object.entries(NOTES_APP).map(([path, text]) => [`examples/${path}`, text]);
  const tours = await toursOf({ ...Object.fromEntries(inExamples), "index.ts": "export function pad() {}\n" });
  expect(tours.map(({ home, endpoint }) => [home, endpoint])).toEqual([["index.ts", undefined]]);
});
