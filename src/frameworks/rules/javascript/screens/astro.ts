import type { SourceFile } from "../../../../model/linked.ts";
import type { Detection } from "../../../detections.ts";
import type { Framework, Rule } from "../../../rule.ts";
import { exportedRoutes, loadedFor, METHODS, pathBelow, pathOfSegments, screen } from "./pages.ts";

/** A file or folder whose name starts with `_` is no page. */
const forEach = (id: string, name: RegExp, emit: (file: SourceFile, path: string) => Detection[]): Rule => ({
  id,
  file: name,
  inTests: true,
  emit(file) {
    const app = file.setup.application;
    const path = app?.framework === "astro" ? pathBelow(file, app.folders.pages) : undefined;
    if (!path || /(^|\/)_/.test(path)) return [];
    return emit(file, pathOfSegments(path.replace(/((^|\/)index)?\.\w+$/, "").split("/")));
  },
});

export const astroPages: Framework = {
  id: "astro",
  label: "Astro",
  docs: "https://docs.astro.build/en/guides/routing/",
  uses: ["astro"],
  rules: [
    forEach("page", /\.astro$/, (file, path) => [screen(file, path)]),
    forEach("middleware", /\.astro$/, (file) =>
      loadedFor(file, file.setup.application?.loadedAlways ?? [], ["onRequest"]),
    ),
    forEach("route", /\.[jt]s$/, (file, path) => exportedRoutes(file, path, [...METHODS, "ALL"])),
  ],
};
