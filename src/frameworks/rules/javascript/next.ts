import { Limit } from "../../../model/limits.ts";
import type { LinkedProgram, SourceFile, Term } from "../../../model/linked.ts";
import { joinPath, relativeTo } from "../../../model/paths.ts";
import { handlersOf, memberOf, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Framework, isFrom, namesOf } from "../../rule.ts";
import type { Handler, Sighting } from "../../sightings.ts";
import { joined, plain, type Text } from "../../text.ts";
import { perProgram } from "../shared/memos.ts";
import { packagesAround } from "./projects.ts";

const METHODS = namesOf("GET POST PUT PATCH DELETE HEAD OPTIONS");

/** The folder of the Next.js application that a file belongs to. */
function rootOf(file: SourceFile, program: LinkedProgram): string | undefined {
  const [own] = packagesAround(program, file.path);
  const below = own && /^(src\/)?(app|pages)\//.test(relativeTo(file.path, own.folder));
  if (below && own.dependencies.includes("next")) return own.folder;
  const folder = below ? own.folder : (rootByName(file.path) ?? "");
  const isShown = isFrom(file.imports, "next") || configOf(folder, program) || (!own && importers(program).has(folder));
  return isShown ? folder : undefined;
}

const rootByName = (path: string): string | undefined => {
  const written = /^(?:(.*?)\/)??(?:src\/)?(?:app|pages)\//.exec(path);
  return written ? (written[1] ?? "") : undefined;
};

/** The folders whose `app` or `pages` hold a file that imports Next.js. */
const importers = perProgram(
  ({ files }) => new Set(files.filter(({ imports }) => isFrom(imports, "next")).map(({ path }) => rootByName(path))),
);

const configOf = (root: string, program: LinkedProgram): SourceFile | undefined =>
  ["js", "mjs", "ts", "cjs"].map((ending) => program.file(joinPath(root, `next.config.${ending}`))).find(Boolean);

const PLUGINS = new Limit(4, "plugins around a Next.js config", "its routes may lack their base path");

/** Also where plugins wrap the config: `withA(withB(config))`. */
function basePathIn(config: Term, depth = 0): Text[] {
  const own = memberOf(
    config.filter(({ entries }) => entries),
    "basePath",
  );
  const wrapped =
    own.length > 0
      ? []
      : PLUGINS.reach(
          depth + 1,
          originsOf(config).flatMap(({ args }) => args[0] ?? []),
        );
  return wrapped.length === 0 ? textsOf(own) : basePathIn(wrapped, depth + 1);
}

const segmentOf = (folder: string): string =>
  /^(\(.*\)|@.*)$/.test(folder) ? "" : folder.replace(/\[+(?:\.\.\.)?([^\]]*)\]+/g, "{$1}").replace(/^%5F/, "_");

function handlersIn(exported: Term): Handler[] {
  const found = handlersOf(exported);
  return found.length > 0 ? found : exported.flatMap(({ constant }) => (constant ? { code: constant } : []));
}

const routesBy =
  (place: RegExp, exports: string[]) =>
  (file: SourceFile, program: LinkedProgram): Sighting[] => {
    const root = rootOf(file, program);
    const folders = root === undefined ? undefined : place.exec(relativeTo(file.path, root))?.[1];
    if (root === undefined || folders === undefined || /[.-](test|spec|d)\.\w+$|__tests__/.test(file.path)) return [];
    const base = basePathIn(configOf(root, program)?.exported("default") ?? []);
    const path = plain(`/${folders.split("/").map(segmentOf).join("/")}`);
    return exports.flatMap((name) => {
      const exported = file.exported(name);
      const handlers = handlersIn(exported);
      const isPassedOn = exported.some(({ calls }) => calls.length > 0);
      const line = handlers.flatMap(({ code }) => ("line" in code && code.file === file ? code.line : []))[0] ?? 1;
      return (handlers.length > 0 || isPassedOn ? joined([...(base.length > 0 ? [base] : []), [path]]) : []).map(
        (text): Sighting => ({
          is: "route",
          methods: [name === "default" ? "ANY" : name],
          path: text,
          handlers,
          at: { file: file.path, line },
        }),
      );
    });
  };

export const next: Framework = {
  id: "nextjs",
  label: "Next.js",
  docs: "https://nextjs.org/docs/app/api-reference/file-conventions/route",
  uses: ["next"],
  // A folder named `test` is a path here like any other. One that starts with `_` is private.
  rules: [
    {
      id: "route",
      file: /(^|\/)app\/(.*\/)?route\.[jt]sx?$/,
      inTests: true,
      emit: routesBy(/^(?:src\/)?app\/((?:[^_/][^/]*\/)*)route\.\w+$/, METHODS),
    },
    {
      id: "route",
      file: /(^|\/)pages\/api\/.*\.[jt]sx?$/,
      inTests: true,
      emit: routesBy(/^(?:src\/)?pages\/(api.*?)(?:\/index)?\.\w+$/, ["default"]),
    },
  ],
};
