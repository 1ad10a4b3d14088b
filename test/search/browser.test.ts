import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { modulesAtKey, PHRASES, pairHashesOf, shardFile, slotOf } from "../../src/site/search/format.ts";
import { accessibilityFaults, hasChromium } from "../site/chromium.ts";
import { buildFixture } from "../site/fixture.ts";
import { servedSite } from "../site/served.ts";
import { filesOf } from "../support/repository.ts";

const NOTES = filesOf(`
  === archatlas.yml
  source: none
  === package.json
  { "private": true, "dependencies": { "next": "15", "express": "5" } }
  === schema.sql
  CREATE TABLE note_tag (id integer primary key, colour text);
  === pages/archive.tsx
  export default function Older() { return <p />; }
  === server/app.js
  import express from "express";
  const app = express();
  app.get("/notes/:id", showNote);
  /** Answers with one note, unless it is private. */
  export function showNote() {
    // The spare key lies under the doormat.
  }
  === server/steps.js
  ${Array.from({ length: 300 }, (_, at) => `export function step${at}() {}`).join("\n  ")}
`);

describe.runIf(hasChromium())("search in an application that withholds its source", () => {
  const site = servedSite("/", (scratch) => buildFixture(scratch, NOTES));

  async function search(text: string) {
    const page = await site.visit("");
    await page.keyboard.press("Control+k");
    await page.keyboard.insertText(text);
    await page
      .getByRole("status")
      .getByText(/result|Nothing/)
      .waitFor();
    return { page, hits: page.getByRole("list", { name: "Results" }).getByRole("link") };
  }

  test.each([
    ["/notes/7", /^GET \/notes\/\{id\} endpoint/, /services\/endpoint\//],
    ["note_tga", /^note_tag table similar spelling/, /services\/table\//],
    ["colour", /^note_tag table/, /services\/table\//],
    ["/archive", /^\/archive screen +pages\/archive.tsx/, /modules\/pages\/archive.tsx\//],
    ["unless it is private", /doc comment .*unless it is private\.$/, /server\/app.js\/#s-showNote$/],
    ["app.js:4", /^server\/app.js module/, /server\/app.js\/$/],
  ])("%s finds %s", async (typed, shown, address) => {
    const { page, hits } = await search(typed);
    expect(await hits.first().textContent()).toMatch(shown);
    await page.keyboard.press("Enter");
    await page.waitForURL(address);
  });

  test("a comment in the code is not found, and its words are in no index", async () => {
    const { hits } = await search("under the doormat");
    expect(await hits.count()).toBe(0);
    const postings = JSON.parse(gunzipSync(readFileSync(join(site.dir, shardFile(PHRASES, 0)))).toString());
    const holders = (text) => pairHashesOf(text).flatMap((hash) => modulesAtKey(postings, slotOf(hash, 1).key, 3));
    expect(holders("is private")).toEqual([1]);
    expect(holders("spare key lies under the doormat")).toEqual([]);
  });

  test("more results come by keyboard, from any shard, below those that were shown", async () => {
    const { page, hits } = await search("step9");
    const first = await hits.allTextContents();
    expect(first[0]).toMatch(/^step9 function/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole("textbox", { name: "Search" }).fill("step");
    await page.getByRole("button", { name: "Show more" }).waitFor();
    const shown = await hits.allTextContents();
    for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
    await hits.nth(shown.length).waitFor();
    expect((await hits.allTextContents()).slice(0, shown.length)).toEqual(shown);
    expect(await page.locator(":focus").textContent()).toBe(shown.at(-1));
  });
});
