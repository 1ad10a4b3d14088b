import type { MapModule } from "../../../views/map/schema.ts";
import { element } from "../../browser/element.ts";
import { galaxyHref, moduleHref } from "../../routes.ts";
import { count, number } from "../../text/numbers.ts";

export interface PlacedModule extends MapModule {
  path: string;
  /** The position of the first Home whose map has it. */
  home: number;
  name: string;
  summary: string;
}

export interface MapNeighbour {
  node: number;
  certain: boolean;
}

export interface MapSelection {
  node: number;
  /** From Home to the module itself. Empty if Home doesn't reach it. */
  way: number[];
  imports: MapNeighbour[];
  importers: MapNeighbour[];
}

const MOST_LISTED = 40;

export function selectionOf(modules: PlacedModule[], node: number, candidate: number): MapSelection {
  const way: number[] = [];
  for (let at: number | undefined = node; at !== undefined && modules[at]?.places[candidate]; ) {
    way.unshift(...(modules[at]?.places[candidate]?.through ?? []), at);
    at = modules[at]?.places[candidate]?.via;
  }
  const { imports = [], mayImport = [] } = modules[node] ?? {};
  return {
    node,
    way,
    imports: [...imports, ...mayImport].map((other, index) => ({ node: other, certain: index < imports.length })),
    importers: modules.flatMap((other, at) => {
      const certain = other.imports.includes(node);
      return certain || other.mayImport.includes(node) ? { node: at, certain } : [];
    }),
  };
}

export function describe(modules: PlacedModule[], selection: MapSelection, candidate: number): Node[] {
  const { path = "", summary = "", home, places = [] } = modules[selection.node] ?? {};
  const place = places[candidate];
  const linkTo = ({ node, certain }: MapNeighbour): Node => {
    const { path: other = "", name = "" } = modules[node] ?? {};
    const link = element("a", { href: moduleHref(other), title: other, className: certain ? "" : "maybe" }, name);
    link.dataset.node = String(node);
    return link;
  };
  const row = (className: string, title: string, neighbours: MapNeighbour[]): Node =>
    element(
      "div",
      { className: `chips ${className}` },
      element("b", {}, title),
      ...neighbours.slice(0, MOST_LISTED).map(linkTo),
      neighbours.length > MOST_LISTED
        ? element("small", {}, `and ${number(neighbours.length - MOST_LISTED)} more`)
        : "",
    );
  const start = place?.fromHandler ? "a screen or route" : "Home";
  const distance = !place
    ? "Not reached from Home"
    : place.distance === 0
      ? place.fromHandler
        ? "A framework loads it, as a screen or route"
        : "It is Home"
      : `${count(place.distance, "import")} from ${start}${place.certain ? "" : ", possibly"}${place.implied ? "; it loads with its package" : ""}`;
  // Another program's module has no place from this Home, so it is only as sure as the whole way.
  const way = selection.way.map((node) => ({
    node,
    certain: (modules[node]?.home === home ? modules[node]?.places[candidate] : place)?.certain ?? true,
  }));
  return [
    element(
      "header",
      {},
      element("a", { href: moduleHref(path), className: "path" }, path),
      element("a", { href: `${moduleHref(path)}#arrival` }, "How do we get here?"),
      element("a", { href: galaxyHref("focus", path) }, "In the galaxy"),
      element("button", { type: "button" }, "Close"),
    ),
    element("p", {}, summary.replaceAll("`", "")),
    row("on-way", distance, way.length > 1 ? way : []),
    row("imported", `Imports ${number(selection.imports.length)}`, selection.imports),
    row("importer", `Imported by ${number(selection.importers.length)}`, selection.importers),
  ];
}
