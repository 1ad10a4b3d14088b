import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Language, Parser } from "web-tree-sitter";

/**
 * Gives a function that measures P, the benchmark's unit of time: the seconds that one warm thread needs only to parse
 * a folder's Python files.
 */
export async function parseTimer(folder: string): Promise<() => number> {
  await Parser.init();
  const parser = new Parser();
  const grammar = createRequire(import.meta.url).resolve("@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm");
  parser.setLanguage(await Language.load(grammar));
  const texts = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".py"))
    .map((name) => readFileSync(join(folder, name), "utf8"));
  const once = (): number => {
    const started = performance.now();
    for (const text of texts) parser.parse(text)?.delete();
    return (performance.now() - started) / 1000;
  };
  once();
  return once;
}
