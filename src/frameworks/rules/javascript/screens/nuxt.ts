import { globMatcher } from "../../../../model/globs.ts";
import type { SourceFile, TracedValues } from "../../../../model/linked.ts";
import { isInside, joinPath, relativeTo } from "../../../../model/paths.ts";
import type { Application } from "../../../../model/setup.ts";
import type { Detection } from "../../../detections.ts";
import { itemsOf, memberOf } from "../../../picks.ts";
import { stringOf } from "../../../read-text.ts";
import type { Framework, Rule } from "../../../rule.ts";
import { callsIn, wordsOf } from "../../shared/conventions.ts";
import { exportedRoutes, filesAt, foldersDownTo, loadedFor, pathBelow, pathOfSegments, screen } from "./pages.ts";
import { withBracedParameters } from "./route-tables.ts";

const ENDINGS = [".vue", ".ts", ".js", ".tsx", ".jsx"];

interface Part {
  file: SourceFile;
  app: Application;
  /** Of its path below its kind's folder, without the extension. */
  segments: string[];
}

/** A rule for the files in one of an application's folders. */
const forEach = (kind: keyof Application["folders"], id: string, emit: (part: Part) => Detection[]): Rule => ({
  id,
  file: /\.(vue|[jt]sx?)$/,
  inTests: true,
  emit(file) {
    const app = file.setup.application;
    const path = app?.framework.startsWith("nuxt") ? pathBelow(file, app.folders[kind]) : undefined;
    if (!app || !path || globMatcher(app.ignored ?? [])(relativeTo(file.path, app.source))) return [];
    return emit({ file, app, segments: path.replace(/(\.(client|server))?\.\w+$/, "").split("/") });
  },
});

/** What a page says of itself: in Nuxt 2 among its options, and later to `definePageMeta`. */
function stated({ file, app }: Part, name: string): TracedValues {
  const options =
    app.framework === "nuxt2"
      ? file.exported("default").flatMap((each) => (each.entries ? each : (each.calls.at(-1)?.args[0] ?? [])))
      : callsIn(file.program, file, "definePageMeta").flatMap(({ args }) => args[0] ?? []);
  return memberOf(
    options.filter(({ entries }) => entries?.some(([key]) => key === name)),
    name,
  );
}

function pathOf(page: Part): string {
  const own = page.app.framework === "nuxt" ? stringOf(stated(page, "path")) : undefined;
  if (own?.startsWith("/")) return withBracedParameters(own);
  const segments = page.segments.filter((segment) => segment !== "index");
  const isOld = page.app.framework === "nuxt2";
  return pathOfSegments(
    isOld ? segments.map((each) => each.replace(/^_(.*)/, (_, name) => `[${name || "pathMatch"}]`)) : segments,
  );
}

/** `pages/shop.vue` is rendered around the pages in `pages/shop/`. */
const parentsOf = ({ file, app, segments }: Part): string[] =>
  foldersDownTo(segments.slice(0, -1))
    .slice(1)
    .flatMap((folder) =>
      filesAt(
        file,
        (app.folders.pages ?? []).map((root) => joinPath(root, folder)),
        ENDINGS,
      ).slice(0, 1),
    );

/** Such a parent is no screen of its own where it has a child at its own path. */
const isFrame = ({ file }: Part): boolean => filesAt(file, [file.path.replace(/\.\w+$/, "/index")], ENDINGS).length > 0;

/** The files of a kind that go by some names, in which a dash may stand for a folder or a capital. */
function named({ file, app }: Part, kind: "layouts" | "middleware", names: string[]): string[] {
  return names.flatMap((name) => {
    const spellings = [name, name.replaceAll("-", "/"), name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())];
    const stems = (app.folders[kind] ?? []).flatMap((folder) =>
      [...spellings, `${name}/index`].map((each) => joinPath(folder, each)),
    );
    return filesAt(file, stems, ENDINGS).slice(0, 1);
  });
}

function layouts(page: Part): Detection[] {
  const { file, app } = page;
  const given = stated(page, "layout");
  const parents = loadedFor(file, parentsOf(page));
  if (given.length === 0) return parents.length > 0 ? parents : loadedFor(file, named(page, "layouts", ["default"]));
  const choices = given.flatMap((each) => each.code?.returned ?? (each.entries ? each.member("name") : each));
  const isKnown = choices.every(({ literal }) => literal !== undefined);
  const paths = isKnown
    ? named(page, "layouts", wordsOf(choices))
    : file.program.tree.paths.filter((path) => app.folders.layouts?.some((folder) => isInside(path, folder)));
  return [...parents, ...loadedFor(file, paths, ["default"], isKnown && choices.length === 1)];
}

const middleware = (part: Part): Detection[] =>
  loadedFor(
    part.file,
    named(part, "middleware", wordsOf(itemsOf(stated(part, "middleware")).filter(({ literal }) => literal))),
  );

/** `server/api/users/[id].get.ts` answers `GET /api/users/{id}`. */
function serverRoute({ file, segments: [kind, ...rest] }: Part): Detection[] {
  if (kind !== "api" && kind !== "routes") return [];
  const [, name = "", method] = /^(.*?)(?:\.(get|post|put|patch|delete|head|options))?$/.exec(rest.at(-1) ?? "") ?? [];
  const segments = [kind === "api" ? kind : "", ...rest.slice(0, -1), name === "index" ? "" : name];
  return exportedRoutes(file, pathOfSegments(segments), ["default"], { others: method?.toUpperCase() });
}

export const nuxt: Framework = {
  id: "nuxt",
  label: "Nuxt",
  docs: "https://nuxt.com/docs/getting-started/routing",
  uses: ["nuxt", "nuxt3", "nuxt-edge", "nuxt-nightly"],
  rules: [
    forEach("pages", "page", (page) => (isFrame(page) ? [] : [screen(page.file, pathOf(page))])),
    forEach("pages", "layout", layouts),
    forEach("pages", "middleware", middleware),
    forEach("layouts", "middleware", middleware),
    forEach("pages", "start-up", ({ file, app }) => loadedFor(file, app.loadedAlways)),
    forEach("server", "route", serverRoute),
    forEach("server", "server-hook", ({ file, segments: [kind = ""] }) =>
      /^(middleware|plugins|tasks)$/.test(kind) ? [{ is: "role", role: "entry", target: file }] : [],
    ),
  ],
};
