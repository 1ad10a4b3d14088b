import type { Framework } from "../rule.ts";

/** By language family. Most repositories need one or two, and loading all would slow every start. */
const LOADERS: Record<string, () => Promise<Framework[]>> = {
  javascript: async () => (await import("./javascript/index.ts")).javascriptFrameworks,
  python: async () => (await import("./python/index.ts")).pythonFrameworks,
  go: async () => (await import("./go/index.ts")).goFrameworks,
  java: async () => (await import("./java/index.ts")).javaFrameworks,
  csharp: async () => (await import("./csharp/index.ts")).csharpFrameworks,
  rust: async () => (await import("./rust/index.ts")).rustFrameworks,
  c: async () => (await import("./c/index.ts")).cFrameworks,
  php: async () => (await import("./php/index.ts")).phpFrameworks,
  ruby: async () => (await import("./ruby/index.ts")).rubyFrameworks,
  cobol: async () => (await import("./cobol/index.ts")).cobolFrameworks,
};

/** Stands in a family's place for the frameworks that only read documents, in a repository of any language. */
export const NO_FAMILY = "no family";

export type Frameworks = Record<string, Framework[]>;

export async function loadFrameworks(families: ReadonlySet<string>, paths: readonly string[]): Promise<Frameworks> {
  const wanted = Object.entries(LOADERS).filter(([family]) => families.has(family));
  const { contractFrameworks, loadParsers, protocolFrameworks } = await import("../protocols/index.ts");
  await loadParsers(paths);
  const loaded = wanted.map(async ([family, load]) => [family, [...(await load()), ...protocolFrameworks(family)]]);
  return { ...Object.fromEntries(await Promise.all(loaded)), [NO_FAMILY]: contractFrameworks };
}
