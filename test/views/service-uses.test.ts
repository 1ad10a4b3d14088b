import { expect, test } from "vitest";
import { findChannelUses, findScreenUses, findTableUses } from "../../src/views/services/uses.ts";
import { graphOf } from "../support/repository.ts";

test("a screen sends what the components in a table that it reads send, and not what other screens do", async () => {
  const graph = await graphOf(`
=== package.json
{ "dependencies": { "next": "15", "react": "19" } }
=== tabs.jsx
import Weeds from "./app/weeds/page";
function Seeds() { fetch("/api/seeds"); return <p />; }
export const TABS = [{ show: Seeds }, { link: Weeds }];
=== app/beds/page.jsx
import { TABS } from "../../tabs";
export default function Beds() { return <ul>{TABS.map((tab) => <tab.show />)}</ul>; }
=== app/weeds/page.jsx
export default function Weeds() { fetch("/api/weeds"); return <p />; }
=== app/api/seeds/route.js
export function GET() {}
=== app/api/weeds/route.js
export function GET() {}`);
  expect(findScreenUses(graph).map(({ label, file }) => `${label} ${file}`)).toEqual([
    "/beds tabs.jsx",
    "/weeds app/weeds/page.jsx",
  ]);
});

test("an endpoint knows the screens that lead to it, and the channels that it leads to", async () => {
  const graph = await graphOf(`
=== package.json
{ "dependencies": { "next": "15", "kafkajs": "2" } }
=== client.js
export const sow = () => fetch("/api/sow", { method: "POST" });
=== app/beds/page.jsx
import { sow } from "../../client";
export default function Beds() { return <button onClick={() => sow()} />; }
=== app/about/page.jsx
export default function About() { return <p />; }
=== app/api/sow/route.js
import { Kafka } from "kafkajs";
const announce = () => new Kafka().producer().send({ topic: "sown" });
export function POST() { announce(); }`);
  expect(findScreenUses(graph)).toMatchObject([{ label: "/beds", file: "client.js" }]);
  expect(findChannelUses(graph)).toMatchObject([{ channel: "channel:kafka:sown", line: 2 }]);
});

test("an endpoint takes neither the tables of a repository's siblings, nor those of a handler that it only names", async () => {
  const graph = await graphOf(`
    === app.py
    import sqlite3
    from flask import Flask, url_for
    app = Flask(__name__)
    db = sqlite3.connect("x")
    class Store:
        def __init__(self, table): self.table = table
        def page(self): return list(db.execute(f"SELECT * FROM {self.table}"))
    class Dogs(Store):
        def page(self): return db.execute("SELECT * FROM dogs")
    def cat_store() -> Store: return Store("cats")
    @app.get("/cats")
    def cats(): return cat_store().page(), url_for("dogs")
    @app.get("/dogs")
    def dogs(): return Dogs("dogs").page()
    `);
  expect(
    findTableUses(graph).map(({ endpoint, mode, table }) => `${endpoint.split(":").at(-1)} ${mode} ${table}`),
  ).toEqual(["GET /cats reads table:cats", "GET /dogs reads table:dogs"]);
});
