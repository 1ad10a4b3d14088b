import type { SourceFile } from "../../../../model/linked.ts";
import { joinPath } from "../../../../model/paths.ts";
import type { Application } from "../../../../model/setup.ts";
import type { Detection } from "../../../detections.ts";
import type { Framework, Rule } from "../../../rule.ts";
import { exportedRoutes, filesAt, loadedFor, METHODS, pathBelow, pathOfSegments, screen } from "./pages.ts";

interface Route {
  file: SourceFile;
  app: Application;
  /** The folders down to it. */
  segments: string[];
}

const SCRIPTS = [".js", ".ts", ".server.js", ".server.ts"];
const HOOKS = ["handle", "handleFetch", "handleError", "reroute", "init"];

const forEach = (id: string, name: RegExp, emit: (route: Route) => Detection[]): Rule => ({
  id,
  file: name,
  inTests: true,
  emit(file) {
    const app = file.setup.application;
    const path = app?.framework === "sveltekit" ? pathBelow(file, app.folders.pages) : undefined;
    return app && path ? emit({ file, app, segments: path.split("/").slice(0, -1) }) : [];
  },
});

const inRoutes = ({ app }: Route, ...parts: string[]): string => joinPath(app.folders.pages?.[0] ?? "", ...parts);

/** A page's or layout's component. `+page@shop.svelte` leaves out the layouts below the folder `shop`. */
const componentsAt = (route: Route, count: number, kind: string): string[] => {
  const above = route.segments.slice(0, count);
  const stem = inRoutes(route, ...above, kind);
  return filesAt(route.file, [stem, ...["", ...above].map((name) => `${stem}@${name}`)], [".svelte"]);
};

/** A page is its component, or where it has none, as one that only redirects, its first script. */
const forPages = (id: string, emit: (route: Route) => Detection[]): Rule =>
  forEach(id, /\/\+page(@[^/]*)?(\.svelte|(\.server)?\.[jt]s)$/, (route) => {
    const { file, segments } = route;
    const [first] = [
      ...componentsAt(route, segments.length, "+page"),
      ...filesAt(file, [inRoutes(route, ...segments, "+page")], SCRIPTS),
    ];
    return first === file.path ? emit(route) : [];
  });

function layoutsOf(route: Route): string[] {
  const { file, segments } = route;
  const resetBy = (component: string | undefined, count: number): number => {
    const name = /@([^/]*)\.svelte$/.exec(component ?? "")?.[1];
    return name === undefined ? count : segments.slice(0, count).lastIndexOf(name) + 1;
  };
  const found: string[] = [];
  for (let count = resetBy(file.path, segments.length); count >= 0; ) {
    const [layout] = componentsAt(route, count, "+layout");
    const folder = inRoutes(route, ...segments.slice(0, count));
    found.push(
      ...(layout ? [layout] : []),
      ...filesAt(file, [`${folder}/+layout`], SCRIPTS),
      ...filesAt(file, [`${folder}/+error`], [".svelte"]),
    );
    count = Math.min(count - 1, resetBy(layout, count - 1));
  }
  return found;
}

function startUp({ file, app, segments }: Route): Detection[] {
  const matchers = [...segments.join("/").matchAll(/=(\w+)\]/g)].map(([, name = ""]) =>
    joinPath(app.source, "params", name),
  );
  return loadedFor(file, [...app.loadedAlways, ...filesAt(file, matchers, [".js", ".ts"])], [...HOOKS, "match"]);
}

const SERVER = /\/\+server\.[jt]s$/;

export const svelteKit: Framework = {
  id: "sveltekit",
  label: "SvelteKit",
  docs: "https://svelte.dev/docs/kit/routing",
  uses: ["@sveltejs/kit"],
  rules: [
    forPages("page", ({ file, segments }) => [screen(file, pathOfSegments(segments))]),
    forPages("load", (route) =>
      loadedFor(route.file, filesAt(route.file, [inRoutes(route, ...route.segments, "+page")], SCRIPTS), ["load"]),
    ),
    forPages("layout", (route) => loadedFor(route.file, layoutsOf(route), ["default", "load"])),
    forPages("start-up", startUp),
    forEach("route", SERVER, ({ file, segments }) =>
      exportedRoutes(file, pathOfSegments(segments), [...METHODS, "fallback"]),
    ),
    forEach("start-up", SERVER, ({ file, app }) =>
      loadedFor(
        file,
        app.loadedAlways.filter((path) => /\.server\b/.test(path)),
        [],
      ),
    ),
  ],
};
