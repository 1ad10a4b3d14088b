import { basename, resolve } from "node:path";
import { openSession } from "archatlas";
import { folderNamed } from "../accuracy/corpus.ts";
import { printHead, printRow } from "../markdown.ts";

// Prints the token counts of docs/accuracy.md, for the projects of the corpus or the folders that are named.

const USUAL = ["flask", "django", "sqlalchemy", "trytond"];
/** Tokens a symbol at each level, and tokens in the bearings' summary. */
const DJANGO_CEILINGS = { index: 5.5, behavior: 15, bearings: 499 };

const withCommas = (count: number): string => count.toLocaleString("en");

/** All that the command prints, at four characters a token. */
const tokensOf = ({ text }: { text: string }): number => Math.ceil((text.length + 1) / 4);

const headings = ["Symbols", "Source", "Index", "a symbol", "Behavior", "a symbol", "Bearings", "`--full`"];
printHead(["Project"], headings);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : USUAL) {
  const session = openSession({ dir: folderNamed(name) });
  const index = await session.ask("index", {});
  const behavior = await session.ask("index", { level: "behavior" });
  const symbols = Number(index.json.symbols);
  const figures = {
    index: tokensOf(index) / symbols,
    behavior: tokensOf(behavior) / symbols,
    bearings: tokensOf(await session.ask("bearings", {})),
  };
  printRow([
    basename(resolve(name)),
    ...[symbols, Number(index.json.sourceTokens), tokensOf(index)].map(withCommas),
    figures.index.toFixed(1),
    withCommas(tokensOf(behavior)),
    figures.behavior.toFixed(1),
    ...[figures.bearings, tokensOf(await session.ask("bearings", { full: true }))].map(withCommas),
  ]);
  for (const [figure, ceiling] of Object.entries(name === "django" ? DJANGO_CEILINGS : {})) {
    if (figures[figure as keyof typeof figures] <= ceiling) continue;
    console.error(`django: ${figure} is over its ceiling of ${ceiling}.`);
    process.exitCode = 1;
  }
}
