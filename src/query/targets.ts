import { closest } from "fastest-levenshtein";
import { isFrontFile, stemOf } from "../analysis/conventions.ts";
import { prototypesIn } from "../graph/prototypes.ts";
import { by, unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { globMatcher } from "../model/globs.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { qualifiedNameOf } from "../model/ids.ts";
import { extensionOf, folderOf, joinPath } from "../model/paths.ts";
import { printable } from "../report/escape.ts";
import { refLine } from "../report/levels.ts";
import type { Repository } from "./query.ts";

const MOST_CANDIDATES = 15;

/** Editors and agents hand over absolute paths. */
function fromRoot({ root }: Repository, written: string): string {
  const [path, prefix] = [written.replaceAll("\\", "/"), `${root.replaceAll("\\", "/")}/`];
  return `${path}/`.startsWith(prefix) ? path.slice(prefix.length) : path.replace(/^\.\//, "");
}

/** The modules that a file, a folder or a glob covers; all of them without one. */
export function modulesUnder(repository: Repository, pattern: string | undefined): string[] {
  const paths = repository.catalogue.modules().map(({ path }) => path);
  if (pattern === undefined) return paths;
  const written = fromRoot(repository, pattern);
  const exact = paths.filter(globMatcher([written]));
  const chosen = exact.length > 0 ? exact : paths.filter(globMatcher([`**/${written}`]));
  if (chosen.length > 0) return chosen;
  throw new UserError({ cause: `no analysed file is in "${pattern}"`, fix: "Give a path from the repository's root." });
}

function modulesNamed(repository: Repository, written: string): string[] {
  const path = fromRoot(repository, written);
  const paths = repository.catalogue.modules().map((file) => file.path);
  return paths.includes(path) ? [path] : paths.filter((each) => each.endsWith(`/${path}`));
}

/** The innermost of a file's symbols that holds a line. A field does not count on the line of a method or of its owner. */
export function symbolAt(inOrder: SymbolRecord[], line: number): SymbolRecord | undefined {
  const holds = ({ startLine, endLine }: SymbolRecord): boolean => startLine <= line && line <= endLine;
  const innermost = inOrder.findLast(holds);
  if (innermost?.kind !== "field") return innermost;
  const around = inOrder.findLast((each) => each.kind !== "field" && holds(each));
  return around && (around.id !== innermost.parent || around.line === line) ? around : innermost;
}

function atLine(repository: Repository, written: string): string[] {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(written) ?? [];
  const { catalogue } = repository;
  return (file ? modulesNamed(repository, file) : [])
    .filter((path) => Number(line) <= (catalogue.file(path)?.lines ?? 0))
    .map((path) => {
      const declared = prototypesIn(catalogue.graph, path).find((each) => each.line === Number(line));
      return (declared?.symbol ?? symbolAt(catalogue.symbolsIn(path), Number(line)))?.id ?? path;
    });
}

/** `save`, `Model.save`, `Model::save`, `base.py#Model.save`, and with its package, `django.db.models.Model.save`. */
function symbolsNamed({ catalogue }: Repository, written: string): string[] {
  const dotted = (text: string): string => `.${text.replace(/::|->|[#\\/]/g, ".")}`;
  const wanted = dotted(written.replace(/\(\)$/, ""));
  const namesakes = catalogue.graph.symbols.filter(({ name }) => wanted.includes(name.replace("#", ".")));
  const inHeaders = ({ id, file, prototypes = [] }: SymbolRecord): string[] =>
    prototypes.map((each) => each.file + id.slice(file.length));
  const spellings = ({ id, name }: Pick<SymbolRecord, "id" | "name">): string[] =>
    unique([id, id.replace(/\([^/]*\)$|~\w+$/, ""), id.replace(/#default$/, () => `#${name}`)]).map(dotted);
  const isInPackage = ({ id, file }: SymbolRecord): boolean => {
    const qualified = dotted(qualifiedNameOf(id, file).replace(/\(.*\)$/, ""));
    const module = `${dotted(file.slice(0, -extensionOf(file).length))}.`.toLowerCase();
    return wanted.endsWith(qualified) && module.includes(`${wanted.slice(0, -qualified.length).toLowerCase()}.`);
  };
  const direct = namesakes.filter((symbol) =>
    [symbol.id, ...inHeaders(symbol)]
      .flatMap((id) => spellings({ id, name: symbol.name }))
      .some((spelling) => spelling.endsWith(wanted)),
  );
  const all = direct.length > 0 ? direct : namesakes.filter(isInPackage);
  // Fields share their names with much else, so a name means them only where nothing else has it.
  const others = all.filter((symbol) => !catalogue.isDataMember(symbol));
  const found = others.length > 0 ? others : all;
  const ids = new Set(found.map(({ id }) => id));
  // Java's and C#'s constructors bear their class's name.
  return found.filter(({ kind, parent = "" }) => kind !== "constructor" || !ids.has(parent)).map(({ id }) => id);
}

/** `django.urls.resolvers`, or `django.urls` for the file that speaks for that folder. */
function modulesDotted({ catalogue }: Repository, written: string): string[] {
  const wanted = `/${written.replace(/::|[.\\]/g, "/").replace(/\/$/, "")}`;
  const spelling = (path: string): string =>
    isFrontFile(path) ? folderOf(path) : joinPath(folderOf(path), stemOf(path));
  return catalogue.modules().flatMap(({ path }) => (`/${spelling(path)}`.endsWith(wanted) ? path : []));
}

const FORMS: ((repository: Repository, written: string) => string[])[] = [
  ({ catalogue }, written) => (catalogue.symbol(written) ? [written] : []),
  ({ catalogue }, written) => (/^[^.a-z]+\.[0-9a-z]+$/.test(written) ? catalogue.shortIds().find(written) : []),
  modulesNamed,
  atLine,
  symbolsNamed,
  modulesDotted,
];

/** Every symbol or module that the first fitting form of a target can mean. */
export function candidatesFor(repository: Repository, written: string): string[] {
  for (const form of FORMS) {
    const found = form(repository, written);
    if (found.length > 0) return found;
  }
  return [];
}

function notFound(repository: Repository, written: string): UserError {
  const { catalogue } = repository;
  const path = fromRoot(repository, written).replace(/(:\d+)+$|#.*/, "");
  const file = catalogue.file(path) ?? catalogue.graph.files.find((each) => each.path.endsWith(`/${path}`));
  if (file?.status === "skipped")
    return new UserError({ cause: `${printable(file.path)} was not analysed. ${file.problems?.[0]?.message ?? ""}` });
  if (file && /:\d+$/.test(written)) return new UserError({ cause: `${printable(file.path)} has ${file.lines} lines` });
  const name = written.replace(/^.*[.:#]/, "");
  const names = unique(catalogue.graph.symbols.map((symbol) => symbol.name));
  const nearest = names.length > 0 && !written.includes("/") ? closest(name, names) : undefined;
  return new UserError({
    cause: `no symbol or module is "${written}"`,
    fix: `${nearest ? `The nearest name is "${printable(nearest)}". ` : ""}Look for it with search or grep.`,
  });
}

/** The id of the one symbol or module that is meant. Several are listed, most used first, and never chosen among. */
export function resolveTarget(repository: Repository, written: string): string {
  const { catalogue } = repository;
  const found = candidatesFor(repository, written);
  if (found.length === 1) return found[0] as string;
  if (found.length === 0) throw notFound(repository, written);
  const likeliest = found.toSorted(
    by(
      (id) => Number(catalogue.isTest(id)),
      (id) => Number(catalogue.ref(id).name !== written),
      (id) => -catalogue.edgesTo(id).length,
    ),
  );
  const lines = likeliest.slice(0, MOST_CANDIDATES).map((id) => printable(refLine(catalogue.ref(id))));
  const more = found.length > lines.length ? [`and ${found.length - lines.length} more`] : [];
  throw new UserError({
    cause: `"${written}" can mean ${found.length} things. Ask again with one's short id:`,
    fix: [...lines, ...more].join("\n  "),
  });
}
