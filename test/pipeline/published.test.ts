import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { analyze, buildPart, decide, diff, join as joinParts, reviewQueue } from "../../src/index.ts";
import { textWithoutValues } from "../../src/languages/registry.ts";
import { faithful, mockProvider } from "../narrate/provider.ts";
import { commitAll, scratch, write } from "../support/repository.ts";
import { PLANTED } from "./planted.ts";

const MODEL = `model: { provider: openai, name: tiny, max_calls: 500 }
narration: { enabled: true, max_modules: 100, max_symbols: 100 }
mining: { mode: hybrid, min_relations: 0, max_symbols: 100 }`;

const configOf = (mode, more = "") => ({
  "archatlas.yml": `title: Shop\nsource: ${mode}\nsource_url: https://git.example.com/{path}\n${more}`,
});

const markersIn = (text) => [...new Set(text.match(/hush[a-z]+|8675\d{3}/gi))].sort();

/** Every marker in a folder, with its file. Pagefind's files are gzipped under names of its own. */
const markersUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .flatMap((name) => {
      const bytes = readFileSync(join(folder, name));
      const text = (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes).toString("latin1");
      return markersIn(`${name} ${text}`).map((marker) => `${marker} in ${name}`);
    });

const distinct = (found) => markersIn(found.map((each) => each.split(" ")[0]).join(" "));

/** The planted repository, after a commit in which each value was another. */
function planted(mode, more, folder = "") {
  const root = scratch();
  const dir = join(root, folder);
  const earlier = Object.entries(PLANTED).map(([path, text]) => [path, text.replaceAll("hush", "hushold")]);
  write({ ...Object.fromEntries(earlier), ...configOf(mode, more) }, dir);
  const since = commitAll(root);
  write(PLANTED, dir);
  commitAll(root);
  return { dir, since, out: scratch(), cache: false, jobs: 1 };
}

/** A model that repeats all of the source that it can. */
function parrot(asked) {
  const { answer } = faithful(asked);
  const summary = `It holds ${markersIn(asked.content).slice(0, 9).join(" ") || "code"}.`;
  return { answer: answer.claims ? answer : { ...answer, summary, notes: [] } };
}

const signaturesOf = (atlas, path) => atlas.module(path).symbols.map(({ signature }) => signature);
const requestsOf = (atlas) =>
  atlas.services.looseEnds.filter(({ file }) => file === "hooks.py").map(({ text }) => text);

test("under none, no value is in the bundle, a part, the joined site or a prompt", async () => {
  const { model, requests } = await mockProvider("openai", parrot);
  const options = planted("none", MODEL, "shop");
  const { atlas, siteDir } = await buildPart({ ...options, part: "shop", model });
  const joined = await joinParts({ dir: siteDir, parts: 1, out: scratch() });
  expect(markersIn(requests.map(({ content }) => content).join())).toEqual([]);
  expect([...markersUnder(options.out), ...markersUnder(joined.siteDir)]).toEqual([]);

  expect(readdirSync(siteDir)).toEqual(expect.arrayContaining(["changes", "llms", "pagefind"]));
  const sent = new Set(requests.flatMap(({ brief }) => (brief.source ? brief.subject.split("#")[0] : [])));
  const keyFiles = Object.keys(PLANTED).filter((path) => /^keys\./i.test(path));
  // Only the main modules are narrated, so what would be sent of the others is asked for here.
  expect(sent.size).toBeGreaterThan(keyFiles.length);
  for (const path of keyFiles.filter((each) => !sent.has(each))) {
    const text = await textWithoutValues(atlas.module(path).file, PLANTED[path]);
    expect([path, text.trim() !== "", markersIn(text)]).toEqual([path, true, []]);
  }
  expect(atlas.reports.coverage.gaps.map(({ path }) => path)).toEqual(["broken.js", "broken.kt", "broken.py"]);
  expect(requestsOf(atlas)).toEqual(["POST hooks.example.com", "POST /…", "POST /…", "GET /orders"]);
});

test("under link, the only markers are in the paths of addresses", async () => {
  const { model, requests } = await mockProvider("openai", parrot);
  const options = planted("link", MODEL);
  const { atlas } = await analyze({ ...options, model });
  expect(markersIn(requests.map(({ content }) => content).join())).toEqual([]);
  expect(distinct(markersUnder(options.out)).filter((each) => !each.startsWith("hushold"))).toEqual(["hushpath"]);
  expect(requestsOf(atlas)[0]).toBe("POST hooks.example.com/services/hushpath");
});

test("under embed, values stay, and the search for markers finds them", async () => {
  const options = planted("embed");
  const { atlas } = await analyze(options);
  expect(distinct(markersUnder(options.out))).toEqual(expect.arrayContaining(markersIn(PLANTED["keys.py"])));
  expect(signaturesOf(atlas, "keys.py")[0]).toBe('SECRET_KEY = "hushconstant"');
  expect(JSON.stringify(atlas.changes)).toContain("hushold");
});

describe.each(["link", "none"])("under %s", (mode) => {
  test("a signature keeps its names and types", async () => {
    const { atlas } = await analyze({ ...planted(mode), since: undefined });
    expect(atlas.modules.flatMap((path) => signaturesOf(atlas, path))).toEqual(
      expect.arrayContaining([
        "SECRET_KEY = …",
        "def connect(user, password=…, *, pin: int = …, mode: Literal[…] = …)",
        "function connect(user: string, password = …, { token = … } = …): void",
        "const Key string = …",
        "void connect(@Header(…) String token)",
        "public void Connect([Header(…)] string user, string password = …)",
        "function connect(#[Header(…)] $user, $password = …)",
        'define("TOKEN", …)',
        "def connect(user, password = …, token: …)",
        "pub const KEY: &'static str = …",
      ]),
    );
  });

  test("a changed default is still a change, and only the atlas leaves its values out", async () => {
    const options = planted(mode);
    const changeIn = ({ changes }) => changes.find(({ id }) => id === "keys.py#connect");
    const [{ changes }, report] = [await analyze(options), await diff({ ...options, base: options.since })];
    expect(changeIn(changes)).toMatchObject({ change: "signature", signature: undefined });
    expect(changeIn(report).signature.after).toContain("hushdefault");
    const listed = ({ changes }) =>
      changes.filter(({ kind }) => kind !== "module").map(({ id, change }) => [id, change]);
    expect(listed(changes)).toEqual(listed(report));
  });

  test("a decision that was made under embed holds", async () => {
    const options = { ...planted("embed"), since: undefined };
    const { id } = (await reviewQueue({ ...options, status: "usable" })).find(
      ({ subjects }) => subjects[0] === "keys.py#connect",
    );
    await decide({ ...options, action: "approve", ids: [id], why: "true" });
    write(configOf(mode), options.dir);
    const { atlas } = await analyze(options);
    expect(atlas.knowledge.review.items.find((item) => item.id === id).status).toBe("approved");
  });
});

test("prose from a model that saw the values is not published once they are withheld", async () => {
  const { model } = await mockProvider("openai", parrot);
  const dir = write({ "keys.py": PLANTED["keys.py"], ...configOf("embed", MODEL) });
  const options = { dir, out: scratch(), cache: scratch(), jobs: 1, model };
  expect(JSON.stringify((await analyze(options)).atlas.narration)).toContain("hush");
  write(configOf("none", MODEL), dir);
  expect((await analyze(options)).atlas.narration.passages.length).toBeGreaterThan(2);
  expect(markersUnder(options.out)).toEqual([]);
});

test("a quotation with a value left out is found in the source", async () => {
  const claim = {
    kind: "purpose",
    text: "Logs in.",
    quotation: "def connect(user, password=…, *,",
    cites: [],
    denies: [],
  };
  const { model } = await mockProvider("openai", (asked) =>
    asked.schema.properties.claims ? { answer: { claims: [claim] } } : parrot(asked),
  );
  const dir = write({ "keys.py": PLANTED["keys.py"], ...configOf("none", MODEL) });
  const { atlas } = await analyze({ dir, out: scratch(), cache: false, jobs: 1, model });
  const usable = atlas.knowledge.claims.filter(
    ({ grounding, tier }) => grounding.source === "llm" && tier === "usable",
  );
  expect(usable.map(({ subject }) => subject)).toEqual(["keys.py#connect"]);
});
