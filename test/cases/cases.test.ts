import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findCycles } from "../../src/analysis/cycles.ts";
import { diff, failsGate } from "../../src/index.ts";
import { brokenClaims, CASES } from "../support/cases.ts";
import { commitAll, git, graphOf, write } from "../support/repository.ts";

const EDGE = /^(.+?) -> (.+?)(?: (certain|possible))?(?: (load|deferred|type))?$/;

function hasEdge(graph, kind, text) {
  const [, from, to, certainty, timing] = EDGE.exec(text);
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

/** The ends of denied edges that the graph lacks. With a misspelt end, such a claim could never fail. */
function unknownEndsOf(claims, { files, symbols }) {
  const known = new Set([...files.map(({ path }) => path), ...symbols.map(({ id }) => id)]);
  return claims
    .flatMap((claim) => /^no-\S*(?:import|call|inherit) (.*)/.exec(claim)?.[1] ?? [])
    .flatMap((text) => EDGE.exec(text).slice(1, 3))
    .filter((end) => !known.has(end) && !files.some(({ path }) => path.startsWith(`${end}/`)));
}

const CHANGE_CLAIMS = {
  change: ({ changes }, text) => changes.some(({ id, change }) => ["", id, `${id} ${change}`].includes(text)),
  impact: ({ impact }, text) =>
    impact.some(({ id, certain }) => [id, `${id} ${certain ? "certain" : "possible"}`].includes(text)),
  test: ({ tests }, file) => tests.includes(file),
  finding: ({ findings }, text) => findings.some(({ rule, file }) => [rule, `${rule} ${file}`].includes(text)),
  exit: ({ findings }, status) => Number(failsGate(findings)) === Number(status),
};

test.each(CASES.filter(({ isChange }) => !isChange))("$name", async ({ files, claims }) => {
  expect(claims).not.toEqual([]);
  const graph = await graphOf(files);
  expect(brokenClaims(claims, CLAIMS, graph)).toEqual([]);
  expect(unknownEndsOf(claims, graph)).toEqual([]);
});

test.each(CASES.filter(({ isChange }) => isChange))("$name", async ({ files, claims }) => {
  const sections = (verb) =>
    Object.fromEntries(
      Object.entries(files).flatMap(([name, text]) => {
        const [, own = "", path] = /^(?:(HEAD|MAIN|DELETE) )?(.*)$/.exec(name);
        return own === verb ? [[path, text]] : [];
      }),
    );
  const dir = write(sections(""));
  const start = commitAll(dir);
  const base = commitAll(write(sections("MAIN"), dir));
  git(dir, "checkout", "-q", "-b", "topic", start);
  for (const path of Object.keys(sections("DELETE"))) rmSync(join(dir, path));
  const head = commitAll(write(sections("HEAD"), dir));
  expect(claims).not.toEqual([]);
  expect(brokenClaims(claims, CHANGE_CLAIMS, await diff({ dir, base, head, cache: false }))).toEqual([]);
});
