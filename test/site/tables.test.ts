import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { build } from "../../src/index.ts";
import { entityRoute } from "../../src/model/ids.ts";
import { write } from "../support/repository.ts";
import { accessibilityFaults, hasChromium } from "./chromium.ts";
import { servedSite } from "./served.ts";

const BASE_PATH = "/zoo/";
const CATS = entityRoute("table:cats");
const LITTER = "features/web/app/litter/page.jsx~23Litter/";

const ZOO = `
  === schema.sql
  CREATE TABLE pens (id int PRIMARY KEY);
  CREATE TABLE cats ("<b>name</b>" text NOT NULL, pen_id int REFERENCES pens);
  CREATE TABLE logs (line text);
  === app.py
  import sqlite3
  from flask import Flask, request
  app = Flask(__name__)
  def rows(): return sqlite3.connect("x").execute("SELECT * FROM cats")
  @app.get("/cats")
  def cats(): return rows()
  def console(text): sqlite3.connect("x").execute(text)
  === web/package.json
  { "name": "web", "dependencies": { "next": "15" } }
  === web/app/litter/page.jsx
  const load = () => fetch("/api/litter");
  export default function Litter() { return <button onClick={() => load()} />; }
  === web/app/about/page.jsx
  export default function About() { return <p />; }
  === web/app/api/litter/route.js
  export function GET() { return fetch("http://localhost:5000/cats"); }
  `;

async function buildZoo(scratch) {
  const options = { dir: write(ZOO, join(scratch, "zoo")), cache: false, jobs: 1 };
  return (await build({ ...options, out: join(scratch, "out"), basePath: BASE_PATH })).siteDir;
}

describe.runIf(hasChromium())("the pages of tables and features, in a browser", () => {
  const { visit } = servedSite(BASE_PATH, buildZoo);

  test("without script, the data model draws and lists each key, and leads to a table's columns and endpoints", async () => {
    const page = await visit("data-model/", { javaScriptEnabled: false });
    expect(await page.locator(".diagram .edge title").allTextContents()).toEqual(["cats (pen_id) → pens"]);
    expect(await page.getByRole("region", { name: "Tables around pens" }).innerText()).toContain("pen_id → pens");
    expect(await page.getByRole("region", { name: "Tables without relations" }).innerText()).toContain("logs");
    await page.getByRole("table").getByRole("link", { name: "cats" }).click();
    expect(await page.getByRole("region", { name: "Columns" }).innerText()).toContain("<b>name</b>");
    expect(await page.getByRole("main").innerText()).toMatch(
      /Endpoints that read it\s+1\s+GET\s+\/cats[\s\S]*More may be hidden: 1 query/,
    );
  });

  test("a feature is followed from its screen through two services to a table, and back", async () => {
    const page = await visit("features/", { javaScriptEnabled: false });
    const main = page.getByRole("main");
    expect(await main.innerText()).toMatch(/No request was seen\s+1[\s\S]*\/about/);
    await main.getByRole("link", { name: "/litter" }).click();
    expect(await main.innerText()).toContain("This screen can send 1 request and read 1 table.");
    expect(await page.locator(".flow").first().innerText()).toMatch(
      /GET \/api\/litter[\s\S]*sent by load[\s\S]*GET \/cats[\s\S]*cats[\s\S]*reads\s+cats/,
    );
    await page.locator(`.flow a[href$="${CATS}"]`).click();
    expect(await page.locator(".reaching").innerText()).toMatch(
      /\/litter\s+reads\s+GET \/api\/litter → GET \/cats → cats/,
    );
  });

  test.each(["light", "dark"])("they pass axe in %s, and fit a phone", async (colorScheme) => {
    const page = await visit("", { colorScheme, viewport: { width: 360, height: 700 } });
    for (const route of ["data-model/", CATS, "features/", LITTER]) {
      await page.goto(route);
      expect(await accessibilityFaults(page), route).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth"), route).toBeLessThanOrEqual(360);
    }
  });
});
