import { indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import { prototypesIn } from "../graph/prototypes.ts";
import { by, groupBy, memoize, once, unique } from "../model/collections.ts";
import { isComponentFile } from "../model/components.ts";
import type { FileRecord, Graph, SymbolRecord } from "../model/graph.ts";
import { idInFile } from "../model/ids.ts";
import { baseNameOf } from "../model/paths.ts";
import { shortNamesOf } from "../model/short-names.ts";
import { isFrontFile, stemOf } from "./conventions.ts";
import { moduleGraphOf } from "./module-graph.ts";
import { namesOf, plural, shorten } from "./wording.ts";

const MAX_LENGTH = 200;
const MAX_READ = 2000;
const NAMED_SYMBOLS = 3;
/** An index that imports this many modules for each symbol of its own is there to pass them on. */
const GATHERING_RATIO = 4;
const BOILERPLATE = /^(copyright|\(c\)|©|spdx-|licensed |this file is (distributed|part of)|eslint|-\*-|https?:)/i;

/** The first sentence of a doc comment, without its markup. None for a licence header or a comment of only tags. */
export function firstSentence(doc: string | undefined): string | undefined {
  const prose = (doc ?? "")
    .slice(0, MAX_READ)
    .replace(/@(fileoverview|file|description|summary)\b/, "")
    .split(/^[ \t]*@\w/m)[0]
    ?.split(/\n\s*\n/)
    .find((paragraph) => /\p{L}/u.test(paragraph) && !/^\s*(#|```)|^\s*[=~^-]{3,}\s*$/m.test(paragraph));
  const text = (prose ?? "")
    .replace(/\{@link\w*\s+([^\s|}]+)[\s|]*([^}]*)\}/g, (_, target: string, label: string) => label || target)
    .replace(/\{@(?:code|literal)\s+([^}]*)\}/g, "$1")
    // Javadoc is HTML. A tag that is never closed, or that stands in backticks, is being talked about, and stays.
    .replace(/(?<!`)<(code|tt|b|i|em|strong)>([\s\S]*?)<\/\1>/g, "$2")
    .replace(/:[\w:]+:`~(?:\w+\.)*([^`]+)`/g, "$1")
    .replace(/(?::[\w:]+:)?`+([^`]+?)(?: <[^`>]+>)?`+_{0,2}/g, "$1")
    .replace(/\[([^\]]+)\]\([^)]*\)/g, "$1")
    .replace(/\*\*(\S[^*]*)\*\*/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
  if (text === "" || BOILERPLATE.test(text)) return undefined;
  const sentence = /^.*?(?<!\b(?:e\.g|i\.e|vs|etc))[.!?](?= |$)/.exec(text)?.[0] ?? `${text.replace(/[:,;]+$/, "")}.`;
  return shorten(sentence, MAX_LENGTH);
}

/** Gives the sentence on each module. */
export function summaryFinder(graph: Graph): (path: string) => string {
  const modules = moduleGraphOf(graph);
  const imports = once(() => groupBy(modules.links, (link) => (link.imported ? link.from : undefined)));
  return memoize((path) => {
    if (indexed(graph).languageOf(path)?.isTemplate) return summariseTemplate(graph, path);
    const node = modules.nodeOf(path) as number;
    return summariseModule(
      modules.files[node] as FileRecord,
      [
        ...modules.symbolsIn(path),
        ...prototypesIn(graph, path).flatMap(({ symbol, line }) =>
          symbol.kind === "function" ? { ...symbol, startLine: line, endLine: line, doc: undefined } : [],
        ),
      ],
      imports().get(node)?.length ?? 0,
      () => summariseByUse(graph, path),
    );
  });
}

const screensIn = perGraph(({ roles }) =>
  groupBy(
    roles.filter(({ role, label }) => role === "screen" && label),
    ({ targetFile }) => targetFile,
  ),
);

/** For a module whose only export has no name: what it is, and who takes it. */
function summariseByUse(graph: Graph, path: string): string {
  const paths = unique((screensIn(graph).get(path) ?? []).flatMap(({ label }) => label ?? []));
  if (paths.length > 0) return `The screen at ${namesOf(paths, NAMED_SYMBOLS)}.`;
  const index = indexed(graph);
  const language = index.languageOf(path);
  const uses = [path, ...index.symbolsIn(path).map(({ id }) => id)].flatMap((id) => index.edgesTo(id));
  const users = unique(
    uses.filter(({ file, certainty }) => file !== path && certainty === "certain").map(({ file }) => file),
  ).filter((file) => !index.file(file)?.test);
  const what = isComponentFile(path)
    ? `The ${language?.label} component ${stemOf(path)}`
    : `Exports ${stemOf(path)} as its default`;
  return users.length > 0 ? `${what}, used by ${namesOf(shortNamesOf(users), 2)}.` : `${what}.`;
}

function summariseTemplate(graph: Graph, path: string): string {
  const { edgesTo, symbol } = indexed(graph);
  const calls = edgesTo(path).filter(({ kind }) => kind === "call");
  const certain = calls.filter(({ certainty }) => certainty === "certain");
  const users = unique(
    (certain.length > 0 ? certain : calls).map(({ from }) => symbol(from)?.name ?? baseNameOf(from)),
  );
  if (users.length === 0) return "A template that no code is seen to render by name.";
  return shorten(
    `A template, ${certain.length > 0 ? "" : "perhaps "}used by ${namesOf(users, NAMED_SYMBOLS)}.`,
    MAX_LENGTH,
  );
}

/** One sentence on a module: its own doc, that of the symbol it is named after, or else what it declares. */
function summariseModule(file: FileRecord, symbols: SymbolRecord[], importCount: number, byUse: () => string): string {
  const topLevel = symbols.filter((symbol) => !symbol.parent);
  const exported = topLevel.filter((symbol) => symbol.exported);
  const shown = (exported.length > 0 ? exported : topLevel).sort(by((symbol) => symbol.startLine - symbol.endLine));
  const documented = firstSentence(file.doc) ?? firstSentence(mainSymbol(file, shown)?.doc);
  if (documented) return documented;

  const mayGather = isFrontFile(file.path) && !isComponentFile(file.path);
  if (shown.length > 0 && mayGather && importCount > shown.length * GATHERING_RATIO) {
    return `Gathers what ${plural(importCount, "module")} offer.`;
  }
  if (shown.length === 0) {
    if (importCount > 0) return `Imports or re-exports ${plural(importCount, "module")}, and declares nothing itself.`;
    return file.lines === 0 ? "An empty file." : "Declares nothing.";
  }
  if (shown.every(({ name }) => name === "default")) return shorten(byUse(), MAX_LENGTH);
  const names = unique(shown.map((symbol) => (symbol.name === "default" ? stemOf(file.path) : nameOf(symbol))));
  if (shown.every(({ kind }) => kind === "step")) {
    const inOrder = unique(symbols.map(({ name }) => name));
    return shorten(`Runs the step${inOrder.length > 1 ? "s" : ""} ${namesOf(inOrder, NAMED_SYMBOLS)}.`, MAX_LENGTH);
  }
  if (names.length === 1) return shorten(`Declares the ${shown[0]?.kind} ${names[0]}.`, MAX_LENGTH);
  return shorten(`Declares ${namesOf(names, NAMED_SYMBOLS)}.`, MAX_LENGTH);
}

/** A method that is defined apart from its class goes by both names. */
const nameOf = ({ id, file, name, prototypes }: SymbolRecord): string =>
  prototypes ? idInFile(id, file).replace(/(?<=\w)[(~].*/, "") : name;

function mainSymbol(file: FileRecord, largestFirst: SymbolRecord[]): SymbolRecord | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
  const [largest] = largestFirst;
  const namesake = largestFirst.find((symbol) => plain(symbol.name) === plain(stemOf(file.path)) && symbol.doc);
  const fillsFile = largest && (largestFirst.length === 1 || largest.endLine - largest.startLine > file.lines * 0.7);
  return namesake ?? (fillsFile ? largest : undefined);
}
