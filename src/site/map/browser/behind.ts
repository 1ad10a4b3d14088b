import { element } from "../../browser/element.ts";
import { moduleHref } from "../../routes.ts";
import { type LineTargets, lineHrefAmong } from "../../text/line-href.ts";
import { count, number } from "../../text/numbers.ts";
import type { PlacedModule } from "./selection.ts";

export interface MapImport {
  from: number;
  to: number;
  certain: boolean;
  line?: number;
}

const MOST_LISTED = 200;

/** The imports from some modules into others, certain ones first. */
export function importsBetween(modules: PlacedModule[], sources: number[], targets: number[]): MapImport[] {
  const wanted = new Set(targets);
  return sources
    .flatMap((from) => {
      const { imports = [], mayImport = [], lines = [] } = modules[from] ?? {};
      return [...imports, ...mayImport].flatMap((to, at) =>
        wanted.has(to) ? { from, to, certain: at < imports.length, line: lines[at] || undefined } : [],
      );
    })
    .sort((a, b) => Number(b.certain) - Number(a.certain) || a.from - b.from || (a.line ?? 0) - (b.line ?? 0));
}

/** Where an import can be read, or else its module's page. */
export function importHref(modules: PlacedModule[], targets: LineTargets, { from, line }: MapImport): string {
  const path = modules[from]?.path ?? "";
  return lineHrefAmong(targets, path, line) ?? moduleHref(path);
}

export function describeImports(
  modules: PlacedModule[],
  targets: LineTargets,
  title: string,
  all: MapImport[],
): Node[] {
  const rowOf = (each: MapImport): Node => {
    const [from = "", to = ""] = [modules[each.from]?.path, modules[each.to]?.path];
    return element(
      "li",
      {},
      element("a", { href: importHref(modules, targets, each) }, each.line ? `${from}:${each.line}` : from),
      " → ",
      element("a", { href: moduleHref(to) }, to),
      each.certain ? "" : element("span", { className: "tag maybe" }, "possible"),
    );
  };
  return [
    element(
      "header",
      {},
      element("h2", {}, title, " ", element("small", {}, count(all.length, "import"))),
      element("button", { type: "button" }, "Close"),
    ),
    element("ul", { className: "rows" }, ...all.slice(0, MOST_LISTED).map(rowOf)),
    ...(all.length > MOST_LISTED
      ? [element("p", {}, `${number(all.length - MOST_LISTED)} more are listed on the modules' own pages.`)]
      : []),
  ];
}
