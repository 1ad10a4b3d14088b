import type { Code, SourceFile, TracedValues } from "../../../../model/linked.ts";
import { isInside, relativeTo } from "../../../../model/paths.ts";
import type { Detection, Handler } from "../../../detections.ts";
import { handlersOf } from "../../../picks.ts";
import { joined, plain, type Text } from "../../../text.ts";

// What the frameworks that route by folder have in common.

/** The symbol that a value is, or was named by. */
export const symbolsOf = (term: TracedValues): Code[] =>
  term.flatMap(({ code, constant }) => (code?.id ? code : (constant ?? [])));

/** A file's default export, or else the file. */
export const componentIn = (file: SourceFile): Code | SourceFile =>
  file.symbols.find(({ name, parent }) => name === "default" && !parent) ??
  symbolsOf(file.exported("default"))[0] ??
  file;

/** A path's segments less the groups, such as `(shop)`, with `{id}` for `[id]`, `[[id]]`, `[...id]` and `[id=number]`. */
export const pathOfSegments = (segments: string[]): string =>
  `/${segments
    .filter((segment) => !/^(\(.*\))?$/.test(segment))
    .map((segment) => segment.replace(/\[+(?:\.\.\.)?([^\]=]*)(?:=[^\]]*)?\]+/g, "{$1}"))
    .join("/")}`;

/** A file's path below the first of some folders that holds it. A folder named `test` is a path there like any other. */
export function pathBelow({ path }: SourceFile, folders: string[] = []): string | undefined {
  const folder = folders.find((each) => isInside(path, each));
  return folder === undefined || /[.-](test|spec|d)\.\w+$|__tests__/.test(path) ? undefined : relativeTo(path, folder);
}

export const screen = (file: SourceFile, label: string): Detection => ({
  is: "role",
  role: "screen",
  target: componentIn(file),
  label,
});

/** These are loaded with a page, but only shown in its place. */
const ERROR_PAGE = /(^|\/)([+_]?error|global-error|not-found|forbidden|unauthorized)\.\w+$/;

/** The framework loads some files for a page, and calls those of their exports that are named. */
export function loadedFor(page: SourceFile, paths: string[], called = ["default"], isSure = true): Detection[] {
  const by = componentIn(page);
  return paths.flatMap((path): Detection[] => {
    const file = page.program.file(path);
    if (!file) return [];
    const link = { is: "link", by, fallbacks: isSure ? [] : ["possible-link"] } satisfies Partial<Detection>;
    const calls = (ERROR_PAGE.test(path) ? [] : called)
      .flatMap((name) => symbolsOf(file.exported(name)))
      .filter(({ key }) => !("key" in by) || key !== by.key)
      .map((target): Detection => ({ ...link, kind: "call", to: { target }, name: target.name }));
    return [{ ...link, kind: "import", to: { target: file } }, ...calls];
  });
}

function handlersIn(exported: TracedValues): Handler[] {
  const found = handlersOf(exported);
  return found.length > 0 ? found : exported.flatMap(({ constant }) => (constant ? { code: constant } : []));
}

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/** A route for each of a file's exports that is named after a method. Any other export of `names` takes `others`. */
export function exportedRoutes(
  file: SourceFile,
  path: string,
  names: string[],
  { base = [] as Text[], others = "ANY" } = {},
): Detection[] {
  return names.flatMap((name) => {
    const exported = file.exported(name);
    const handlers = handlersIn(exported);
    const isPassedOn = exported.some(({ calls }) => calls.length > 0);
    const line = handlers.flatMap(({ code }) => ("line" in code && code.file === file ? code.line : []))[0] ?? 1;
    const texts = handlers.length > 0 || isPassedOn ? joined([...(base.length > 0 ? [base] : []), [plain(path)]]) : [];
    return texts.map(
      (text): Detection => ({
        is: "route",
        methods: [METHODS.includes(name) ? name : others],
        path: text,
        handlers,
        at: { file: file.path, line },
      }),
    );
  });
}

/** Of a React framework's pages and layouts. */
export const ENDINGS = [".tsx", ".jsx", ".ts", ".js"];

/** The analysed files among some paths with each of some endings. */
export const filesAt = ({ program }: SourceFile, stems: string[], endings: string[]): string[] =>
  stems.flatMap((stem) => endings.map((ending) => stem + ending)).filter((path) => program.file(path));

/** A folder's path below a root, and each above it, from the root down. */
export const foldersDownTo = (segments: string[]): string[] =>
  ["", ...segments].map((_, count) => segments.slice(0, count).join("/"));
