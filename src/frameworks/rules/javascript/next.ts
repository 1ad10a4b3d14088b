import { Limit } from "../../../model/limits.ts";
import type { LinkedProgram, SourceFile, TracedValues } from "../../../model/linked.ts";
import { baseNameOf, joinPath, relativeTo } from "../../../model/paths.ts";
import type { Detection } from "../../detections.ts";
import { memberOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Framework, isFrom, namesOf, type Rule } from "../../rule.ts";
import type { Text } from "../../text.ts";
import { savedNames } from "../shared/memos.ts";
import { packagesAround } from "./projects.ts";
import {
  componentIn,
  ENDINGS,
  exportedRoutes,
  filesAt,
  foldersDownTo,
  loadedFor,
  METHODS,
  pathBelow,
  pathOfSegments,
  screen,
} from "./screens/pages.ts";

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
const importers = savedNames("Next.js roots", ({ files }) =>
  files.filter(({ imports }) => isFrom(imports, "next")).flatMap(({ path }) => rootByName(path) ?? []),
);

const configOf = (root: string, program: LinkedProgram): SourceFile | undefined =>
  ["js", "mjs", "ts", "cjs"].map((ending) => program.file(joinPath(root, `next.config.${ending}`))).find(Boolean);

const PLUGINS = new Limit(4, "plugins around a Next.js config", "its routes may lack their base path");

/** Also where plugins wrap the config: `withA(withB(config))`. */
function basePathIn(config: TracedValues, depth = 0): Text[] {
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

/** A slot such as `@modal` is no part of a path, and nor is the mark of an interception, `(.)`. */
const pathOf = (folders: string): string =>
  pathOfSegments(
    folders
      .split("/")
      .filter((folder) => !folder.startsWith("@"))
      .map((folder) => folder.replace(/^(\(\.+\))+/, "").replace(/^%5F/, "_")),
  );

interface RouteFile {
  file: SourceFile;
  root: string;
  /** What stands for its path in the file's own. */
  folders: string;
}

// A folder named `test` is a path here like any other.
const forEach = (id: string, place: RegExp, emit: (found: RouteFile) => Detection[]): Rule => ({
  id,
  file: /(^|\/)(app|pages)\/.*\.[jt]sx?$/,
  inTests: true,
  emit(file, program) {
    const root = rootOf(file, program);
    const folders = root === undefined ? undefined : place.exec(pathBelow(file, [root]) ?? "")?.[1];
    return root === undefined || folders === undefined ? [] : emit({ file, root, folders });
  },
});

const baseOf = ({ file, root }: RouteFile): Text[] =>
  basePathIn(configOf(root, file.program)?.exported("default") ?? []);

const routes =
  (exports: string[]) =>
  (place: RouteFile): Detection[] =>
    exportedRoutes(place.file, pathOf(place.folders), exports, { base: baseOf(place) });

// In `app`, a folder that starts with `_` is private.
const APP_PAGE = /^(?:src\/)?app\/((?:[^_/][^/]*\/)*)page\.\w+$/;
const PAGE = /^(?:src\/)?pages\/(?!api[/.]|_(?:app|document|error|middleware)\.)(.*?)(?:(?<=\/)index)?\.\w+$/;

const isPage = ({ file }: RouteFile): boolean =>
  componentIn(file) !== file || file.exported("default").some(({ paths }) => paths.length > 0);

const page = (place: RouteFile): Detection[] =>
  isPage(place) ? [screen(place.file, pathOf(`${stringOf(baseOf(place)) ?? ""}/${place.folders}`))] : [];

function layouts({ file, folders }: RouteFile): Detection[] {
  const app = file.path.slice(0, -(folders + baseNameOf(file.path)).length);
  const stems = foldersDownTo(folders.split("/").slice(0, -1)).flatMap((folder) =>
    FRAMES.map((name) => joinPath(app, folder, name)),
  );
  return loadedFor(file, filesAt(file, stems, ENDINGS));
}

const FRAMES = namesOf("layout template loading error global-error not-found forbidden unauthorized default");

/** What an application has once, beside `app` or `pages`. */
const fromRoot =
  (names: string, called: string[]) =>
  (place: RouteFile): Detection[] => {
    const stems = ["", "src"].flatMap((folder) => namesOf(names).map((name) => joinPath(place.root, folder, name)));
    return isPage(place) ? loadedFor(place.file, filesAt(place.file, stems, ENDINGS), called) : [];
  };

// Middleware may be narrowed to some paths, so it is loaded for a page, but not surely called.
const middleware = fromRoot("middleware proxy instrumentation instrumentation-client", []);

const LOADERS = namesOf("getServerSideProps getStaticProps getStaticPaths generateMetadata generateStaticParams");

export const next: Framework = {
  id: "nextjs",
  label: "Next.js",
  docs: "https://nextjs.org/docs/app/api-reference/file-conventions",
  uses: ["next"],
  rules: [
    forEach("route", /^(?:src\/)?app\/((?:[^_/][^/]*\/)*)route\.\w+$/, routes(METHODS)),
    forEach("route", /^(?:src\/)?pages\/(api\/.*?)(?:(?<=\/)index)?\.\w+$/, routes(["default"])),
    ...[APP_PAGE, PAGE].flatMap((place) => [
      forEach("page", place, page),
      forEach("middleware", place, middleware),
      forEach("data", place, ({ file }) => loadedFor(file, [file.path], LOADERS)),
    ]),
    forEach("layout", APP_PAGE, layouts),
    forEach("layout", PAGE, fromRoot("pages/_app pages/_document pages/_error", ["default"])),
  ],
};
