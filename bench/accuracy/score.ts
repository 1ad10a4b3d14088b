import type { Graph, SymbolRecord } from "archatlas";

/** Percentages. Absent where there was nothing to judge. */
export type Figures = Record<string, number | undefined>;

const percent = (part: number, whole: number): number | undefined => (whole > 0 ? (100 * part) / whole : undefined);

const rowsOf = (key: string[][], kind: string): string[][] =>
  key.filter(([first]) => first === kind).map((row) => row.slice(1));

export function scoreImports({ edges }: Graph, key: string[][]): Figures {
  const pairsOf = (kind: string): Set<string> =>
    new Set(
      rowsOf(key, kind)
        .filter(([from, to]) => from !== to)
        .map((row) => row.join("\t")),
    );
  const [required, allowed] = [pairsOf("import"), pairsOf("import-ok")];
  const files = new Set(rowsOf(key, "file").flat());
  // A Go import leads to a folder. The key is silent on assets, and on files that its tool didn't read.
  const isJudged = (from: string, to: string): boolean => files.has(from) && (from.endsWith(".go") || files.has(to));
  const found = new Set(
    edges
      .filter(
        (edge) =>
          edge.kind === "import" &&
          edge.scope === "project" &&
          edge.certainty === "certain" &&
          edge.rule !== "embedded-file" &&
          isJudged(edge.from, edge.to),
      )
      .map(({ from, to }) => `${from}\t${to}`),
  );
  return {
    importPrecision: percent([...found].filter((pair) => required.has(pair) || allowed.has(pair)).length, found.size),
    importRecall: percent([...required].filter((pair) => found.has(pair)).length, required.size),
  };
}

export function scoreCalls({ edges, symbols }: Graph, key: string[][]): Figures {
  const answers = new Map<string, { file: string; line: number }[]>();
  for (const [file, line, name, toFile = "", toLine] of rowsOf(key, "call")) {
    const site = `${file}\t${line}\t${name}`;
    answers.set(site, [...(answers.get(site) ?? []), { file: toFile, line: Number(toLine) }]);
  }
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  const constructors = symbols.filter(({ kind }) => kind === "constructor");
  /** A class and its constructors are equally right for a construction. */
  const equivalents = (symbol: SymbolRecord): (SymbolRecord | undefined)[] =>
    symbol.kind === "constructor"
      ? [symbol, byId.get(symbol.parent ?? "")]
      : [symbol, ...constructors.filter(({ parent }) => parent === symbol.id)];
  const declares = (
    { file, line, kind, startLine, endLine }: SymbolRecord,
    at: { file: string; line: number },
  ): boolean =>
    file === at.file &&
    (line === at.line || (/^(function|method|constructor)$/.test(kind) && startLine <= at.line && at.line <= endLine));

  const calls = edges.filter((edge) => edge.kind === "call" && edge.scope === "project");
  const judged = calls.flatMap(({ file, line, name, to, certainty }) => {
    const site = `${file}\t${line}\t${name}`;
    const [places, target] = [answers.get(site), byId.get(to)];
    // Where the key says "a callback", following a variable to its function is fine, but binding it by its name is not.
    if (!places || !target || (places.every((at) => at.file === "?") && target.name !== name)) return [];
    const right = equivalents(target).some((each) => each && places.some((at) => declares(each, at)));
    return { site, right, certain: certainty === "certain" };
  });
  const certain = judged.filter((each) => each.certain);
  const wanted = [...answers.values()].filter((places) => places.some(({ line }) => line > 0)).length;
  const rightOnes = (some: typeof judged): typeof judged => some.filter(({ right }) => right);
  const recall = (some: typeof judged): number | undefined =>
    percent(new Set(rightOnes(some).map(({ site }) => site)).size, wanted);
  const unjudged = calls.filter(
    ({ file, line, name, certainty }) => certainty === "certain" && !answers.has(`${file}\t${line}\t${name}`),
  ).length;
  return {
    certainCallPrecision: percent(rightOnes(certain).length, certain.length),
    callPrecision: percent(rightOnes(judged).length, judged.length),
    callRecall: recall(judged),
    certainCallRecall: recall(certain),
    certainUnjudged: percent(unjudged, unjudged + certain.length),
  };
}
