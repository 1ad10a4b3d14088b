import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findCycles } from "../../src/insights/cycles.ts";
import { graphOf } from "../support/repository.ts";

function hasEdge(graph, kind, text) {
  const [, from, to, certainty, timing] = /^(.+?) -> (.+?)(?: (certain|possible))?(?: (load|deferred|type))?$/.exec(
    text,
  );
  const found = graph.edges.filter(
    (edge) =>
      edge.kind === kind &&
      edge.scope === "project" &&
      edge.from === from &&
      edge.to === to &&
      (!timing || edge.timing === timing),
  );
  const certain = found.some((edge) => edge.certainty === "certain");
  return found.length > 0 && (!certainty || certain === (certainty === "certain"));
}

const hasImport = (scope) => (graph, text) =>
  graph.edges.some((edge) => edge.kind === "import" && edge.scope === scope && `${edge.from} -> ${edge.to}` === text);

const CLAIMS = {
  import: (graph, text) => hasEdge(graph, "import", text),
  call: (graph, text) => hasEdge(graph, "call", text),
  inherit: (graph, text) => hasEdge(graph, "inherit", text),
  "certain-import": (graph, text) => hasEdge(graph, "import", `${text} certain`),
  "certain-call": (graph, text) => hasEdge(graph, "call", `${text} certain`),
  external: hasImport("external"),
  unresolved: hasImport("unresolved"),
  symbol: (graph, id) => graph.symbols.some((symbol) => symbol.id === id),
  status: (graph, text) => graph.files.some((file) => `${file.path} ${file.status}` === text),
  absent: (graph, path) => graph.files.every((file) => file.path !== path),
  cycle: (graph, text) =>
    findCycles(graph).some(
      ({ timing, members }) => timing === "load" && (!text || members.join(" ") === text.split(" ").sort().join(" ")),
    ),
};

const folder = new URL(".", import.meta.url);

test.each(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".txtar")))("%s", async (name) => {
  const parts = readFileSync(new URL(name, folder), "utf8")
    .split(/^-- (.+) --\r?\n/m)
    .slice(1);
  const { EXPECT, ...files } = Object.fromEntries(
    parts.flatMap((part, index) => (index % 2 ? [] : [[part, parts[index + 1]]])),
  );
  const graph = await graphOf(files);
  const claims = EXPECT.split(/\r?\n/).filter((line) => line && !line.startsWith("#"));
  const broken = claims.filter((line) => {
    const [, negated, verb, text = ""] = /^(no-)?(\S+)(?: (.*))?$/.exec(line);
    return CLAIMS[verb](graph, text) === Boolean(negated);
  });
  expect(claims).not.toEqual([]);
  expect(broken).toEqual([]);
});
