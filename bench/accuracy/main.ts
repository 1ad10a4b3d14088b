import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { loadGraph } from "archatlas";
import { printHead, printRow } from "../markdown.ts";
import { folderOf, PROJECTS } from "./corpus.ts";
import { type Figures, scoreCalls, scoreImports } from "./score.ts";

// Prints a table like the first of docs/accuracy.md, for the projects or languages that are named, or else for all.

const COLUMNS = {
  importPrecision: "Imports right",
  importRecall: "Imports found",
  certainCallPrecision: "Certain calls right",
  callPrecision: "All calls right",
  callRecall: "Calls found",
  certainCallRecall: "Found for certain",
  certainUnjudged: "Not judged",
};

const dataFile = (name: string): URL => new URL(`../../accuracy/${name}`, import.meta.url);
const minimums: Record<string, Figures> = JSON.parse(readFileSync(dataFile("minimums.json"), "utf8"));

const wanted = process.argv.slice(2);
const chosen = PROJECTS.filter(
  ({ name, language }) =>
    existsSync(dataFile(`keys/${name}.tsv.gz`)) &&
    (wanted.length === 0 || wanted.includes(name) || wanted.includes(language)),
);
const shortfalls = chosen.length > 0 ? [] : [`No project or language is named ${wanted.join(" or ")}.`];

printHead(["Project", "Language"], Object.values(COLUMNS));
for (const project of chosen) {
  const { name, language } = project;
  const key = gunzipSync(readFileSync(dataFile(`keys/${name}.tsv.gz`)))
    .toString()
    .split("\n")
    .map((line) => line.split("\t"));
  const graph = await loadGraph({ dir: folderOf(project), cache: false });
  const figures = { ...scoreImports(graph, key), ...scoreCalls(graph, key) };
  printRow([name, language, ...Object.keys(COLUMNS).map((column) => figures[column]?.toFixed(1) ?? "")]);
  for (const [column, floor = 0] of Object.entries({ ...minimums.all, ...minimums[language] })) {
    if ((figures[column] ?? 0) < floor) shortfalls.push(`${name}: ${column} is under its floor of ${floor}.`);
  }
}
for (const line of shortfalls) console.error(line);
process.exitCode = shortfalls.length > 0 ? 1 : 0;
