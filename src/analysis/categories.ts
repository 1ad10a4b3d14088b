import { indexed } from "../graph/indexed.ts";
import { perGraph } from "../graph/per-graph.ts";
import type { Category } from "../model/categories.ts";
import { memoize } from "../model/collections.ts";
import { docFiles, packageFiles } from "../model/conventions.generated.ts";
import type { Edge, FileRecord, Graph, SymbolRecord } from "../model/graph.ts";
import { isDataMember, isRoutine } from "../model/members.ts";
import { baseNameOf, folderOf, foldersAbove, relativeTo } from "../model/paths.ts";
import { partsIn } from "../model/words.ts";
import { isFrontFile, stemOf } from "./conventions.ts";

/** The evidence for a module's category. */
interface Shape {
  file: FileRecord;
  /** The words of its name, or of its folder's name if it is an index file. */
  words: string[];
  /** Nearest first, in lower case, and only those within its project. */
  folders: string[];
  symbols: SymbolRecord[];
  topLevel: SymbolRecord[];
  basesOf(symbol: SymbolRecord): string[];
  is(mark: Mark): boolean;
}

type Mark = "handler" | "registers-routes" | "model" | "command" | "template";

const DOCS = /^(docs?|docs_src|documentation|examples?|samples?|demos?)$/;
const ERROR = /(Error|Exception|Warning|Fault)$|^Err[A-Z]/;
const MODEL_BASE = /^(Model|BaseModel|ModelSQL|DeclarativeBase|ApplicationRecord|TypedDict)$/;

/** The last part of a base's name, whether it is in the project or outside. */
export const baseNamedBy = ({ name, to }: Edge): string => (name ?? to).replace(/^.*[.:#\\]|~\w+$/g, "");

const runs = (symbol: SymbolRecord): boolean => isRoutine(symbol) || symbol.kind === "step";
const isValue = ({ kind }: SymbolRecord): boolean => /^(constant|variable|enum)$/.test(kind);
const isType = ({ kind }: SymbolRecord): boolean => /^(class|interface|type|enum)$/.test(kind);

const mostly = <T>(items: T[], fits: (item: T) => boolean): boolean => items.filter(fits).length > items.length / 2;

/** The last word says what a thing is: `UserController` is a controller, and `ConfigParser` no config. */
const named = ({ words }: Shape, pattern: RegExp): boolean => pattern.test(words.at(-1) ?? "");
const within = ({ folders }: Shape, pattern: RegExp, levels = Infinity): boolean =>
  folders.slice(0, levels).some((folder) => pattern.test(folder));
const placed = (shape: Shape, pattern: RegExp, levels = 1): boolean =>
  named(shape, pattern) || within(shape, pattern, levels);

const typesOf = ({ symbols }: Shape): SymbolRecord[] => symbols.filter(isType);

function isMigration(shape: Shape): boolean {
  const isNumbered = /^[vV]?\d|^Version\d|^m\d{8}|^[0-9a-f]{12}_/.test(stemOf(shape.file.path));
  return isNumbered && within(shape, /^(migrations?|migrate|versions)$/, 2);
}

function declaresErrors(shape: Shape): boolean {
  const isError = (symbol: SymbolRecord): boolean => [symbol.name, ...shape.basesOf(symbol)].some((n) => ERROR.test(n));
  const linesOf = (symbols: SymbolRecord[]): number => symbols.reduce((sum, s) => sum + s.endLine - s.startLine + 1, 0);
  const errors = typesOf(shape).filter(isError);
  return named(shape, /^(errors|exceptions|exc)$/) || linesOf(errors) > linesOf(shape.topLevel) * 0.7;
}

function gathers({ file, symbols }: Shape): boolean {
  const opensPackage = isFrontFile(file.path) || packageFiles.includes(baseNameOf(file.path));
  return opensPackage && symbols.filter((symbol) => runs(symbol) || symbol.kind === "class").length <= 1;
}

/** The first that fits decides: what was proven, then what the module declares, then what it is called. */
const RULES: [Category, (shape: Shape) => boolean][] = [
  ["test", ({ file }) => file.test],
  ["docs", ({ file, folders }) => DOCS.test(folders.at(-1) ?? "") || docFiles.includes(baseNameOf(file.path))],
  ["template", ({ is }) => is("template")],
  ["migration", isMigration],
  ["api_endpoint", ({ is }) => is("handler")],
  ["router", ({ is }) => is("registers-routes")],
  ["data_model", ({ is }) => is("model")],
  ["cli", ({ is }) => is("command")],
  ["init", gathers],
  ["exceptions", declaresErrors],
  ["data_model", (shape) => mostly(typesOf(shape), (type) => shape.basesOf(type).some((n) => MODEL_BASE.test(n)))],
  // A copybook of records.
  ["data_model", ({ symbols }) => symbols.length > 0 && symbols.every(({ kind }) => kind === "field")],
  ["router", (shape) => named(shape, /^(urls|routes|router|routing)$/)],
  ["config", (shape) => named(shape, /^(config|configuration|conf|settings)$/)],
  ["constants", (shape) => named(shape, /^(constants|consts)$/)],
  // A constant that holds a call's result may be an application or a schema, so those must be spelt as constants.
  [
    "constants",
    ({ symbols }) => symbols.every(isValue) && mostly(symbols, (s) => s.kind === "enum" || !/\p{Ll}/u.test(s.name)),
  ],
  ["cli", (shape) => named(shape, /^cli$/) || within(shape, /^(cli|cmd|bin|commands)$/, 2)],
  ["api_endpoint", (shape) => placed(shape, /^(views|controllers?|endpoints?)$/)],
  ["data_model", (shape) => placed(shape, /^(models?|entity|entities|schemas?|dtos?)$/)],
  ["data_model", ({ symbols }) => !symbols.some(runs) && mostly(symbols, isType)],
  ["auth", (shape) => placed(shape, /^(auth|authentication|authorization|oauth2?|login|permissions?|security)$/, 3)],
  ["config", (shape) => within(shape, /^(config|configuration|settings|initializers)$/, 1)],
  ["utility", (shape) => placed(shape, /^(utils?|utilities|helpers?|support|compat)$/, 2)],
  ["extension", (shape) => placed(shape, /^(plugins?|extensions?|ext|addons?|middlewares?|contrib)$/, Infinity)],
];

function marksOf(graph: Graph): Record<Mark, Set<string | undefined>> {
  const { files, roles, relations, entrySignals } = graph;
  const routes = roles.filter(({ role }) => role === "route");
  const tables = relations.filter(({ kind, to }) => kind === "implements" && to.startsWith("table:"));
  return {
    handler: new Set(routes.map((route) => route.targetFile)),
    "registers-routes": new Set(routes.map((route) => route.file)),
    template: new Set(files.map(({ path }) => path).filter((path) => indexed(graph).languageOf(path)?.isTemplate)),
    model: new Set(tables.map((relation) => relation.codeFile)),
    command: new Set(entrySignals.filter(({ kind }) => kind === "command").map(({ file }) => file)),
  };
}

/** Each module's category, from its place, its declarations and its roles. */
export const categoryFinder = perGraph((graph): ((path: string) => Category) => {
  const index = indexed(graph);
  const basesOf = ({ id }: SymbolRecord): string[] =>
    index.edgesFrom(id).flatMap((edge) => (edge.kind === "inherit" ? baseNamedBy(edge) : []));
  const marks = marksOf(graph);
  const roots = new Set(graph.projects.map((project) => project.folder));

  return memoize((path) => {
    const file = index.file(path);
    if (!file) return "core_logic";
    const above = foldersAbove(path);
    // An example is often a project of its own, and is an example all the same.
    const root = DOCS.test(path.split("/")[0] ?? "") ? "" : (above.find((folder) => roots.has(folder)) ?? "");
    const folders = relativeTo(folderOf(path), root).toLowerCase().split("/").filter(Boolean).reverse();
    const symbols = index
      .symbolsIn(path)
      .filter((each) => each.kind !== "namespace" && !each.test && !isDataMember(each, index.symbol));
    const ids = new Set(symbols.map(({ id }) => id));
    const shape: Shape = {
      file,
      words: partsIn(isFrontFile(path) ? (folders[0] ?? "") : stemOf(path)),
      folders,
      symbols,
      topLevel: symbols.filter(({ parent }) => !parent || !ids.has(parent)),
      basesOf,
      is: (mark) => marks[mark].has(path),
    };
    return RULES.find(([, fits]) => fits(shape))?.[0] ?? "core_logic";
  });
});
