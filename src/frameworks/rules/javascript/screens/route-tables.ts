import { unique } from "../../../../model/collections.ts";
import { Limit, RoutineLimit } from "../../../../model/limits.ts";
import type { Code, LinkedProgram, Site, SourceFile, Traced, TracedValues } from "../../../../model/linked.ts";
import { type Detection, placeOf } from "../../../detections.ts";
import { itemsOf } from "../../../picks.ts";
import { textsOf } from "../../../read-text.ts";
import { HOLE } from "../../../text.ts";
import { componentIn, symbolsOf } from "./pages.ts";

// What the routers that are given a table of routes have in common.

export type ScreenComponent = Code | SourceFile;

/** One entry of a table, in any router's words. */
export interface RouteEntry {
  path: TracedValues;
  components: ScreenComponent[];
  children(): RouteEntry[];
}

export interface Screen {
  target: ScreenComponent;
  /** As the router spells it. */
  path: string;
}

const NESTING = new Limit(12, "nested routes of a screen", "some screens are missing");
const ROUTES = new Limit(5000, "routes of screens in one table", "some screens are missing");
const WRAPPERS = new RoutineLimit(8, "wrappers around a screen's component");

/** `/users/{id}` for `/users/:id(\d+)?`. */
export const withBracedParameters = (path: string): string =>
  `/${path
    .replace(/:(\w+)(\((?:[^()]|\([^()]*\))*\))?[?*+]?/g, "{$1}")
    .replaceAll(HOLE, "…")
    .split("/")
    .filter(Boolean)
    .map((segment) => (/^\*+$/.test(segment) ? "{*}" : segment))
    .join("/")}`;

/** A route that has a child at its own path is only that child's frame, as is one with children and no path. */
export function screensIn(table: RouteEntry[], base = ""): Screen[] {
  let count = 0;
  const under = (entries: readonly RouteEntry[], above: string, depth: number): Screen[] =>
    entries.flatMap((entry) => {
      if (ROUTES.isPassedBy(++count)) return [];
      const written = textsOf(entry.path).map(({ value }) => value);
      const children = NESTING.reach(depth + 1, entry.children());
      return (written.length > 0 ? written : [""]).flatMap((own) => {
        const path = own.startsWith("/") ? base + own : `${above}/${own}`;
        const inside = under(children, path, depth + 1);
        const isFrame =
          inside.some((each) => withBracedParameters(each.path) === withBracedParameters(path)) ||
          (/^\/?$/.test(own) && inside.length > 0);
        return [...(isFrame ? [] : entry.components.map((target) => ({ target, path }))), ...inside];
      });
    });
  return under(table, base, 0);
}

export const screenDetections = (screens: Screen[], site: Site): Detection[] =>
  screens.map(({ target, path }) => ({
    is: "role",
    role: "screen",
    target,
    label: withBracedParameters(path),
    at: placeOf(site),
  }));

/** A list's items, with those of the lists that are spread into it. */
export function spreadItemsOf(list: TracedValues, depth = 0): TracedValues {
  return list.flatMap((each) =>
    each.spreadItems ? spreadItemsOf(NESTING.reach(depth + 1, each.spreadItems), depth + 1) : each,
  );
}

export const recordsIn = (list: TracedValues): TracedValues => spreadItemsOf(list).filter(({ entries }) => entries);

export const fieldOf = (record: Traced, name: string): TracedValues =>
  record.entries?.some(([key]) => key === name) ? record.member(name) : [];

/** What a loader such as `() => import("./x").then((m) => m.X)` gives in the end. */
export function loadedBy(loader: TracedValues): TracedValues {
  return loader.flatMap(({ code }) => {
    const last = code?.sites.findLast(({ name }) => name === "then")?.args[0]?.[0]?.code ?? code;
    return (last?.returned ?? []).flatMap((each) => (each.items ? undefined : each.typeArguments[0]) ?? each);
  });
}

/** The components that a value is, lazily loads, or renders. */
export function componentsOf(term: TracedValues, program: LinkedProgram, depth = 0): ScreenComponent[] {
  const inner = (next: TracedValues): ScreenComponent[] =>
    componentsOf(WRAPPERS.reach(depth + 1, next), program, depth + 1);
  const found = term.flatMap((each): ScreenComponent[] => {
    const file = each.module === undefined ? undefined : program.file(each.module);
    if (file) return [componentIn(file)];
    const [call] = each.calls;
    if (call && isElement(call)) {
      // Guards, providers and `Suspense` stand around the one component that is the screen.
      const [children, own] = [inner(call.option("children")), inner(call.callee)];
      return children.length === 1 || own.length === 0 ? children : own;
    }
    if (each.items) return inner(itemsOf([each]));
    const loader = each.calls.find(({ name }) => /lazy|loadable|^defineAsyncComponent$|^dynamic$/i.test(name))?.args[0];
    const loaded = loadedBy(loader ?? (each.code && !each.code.traits.includes("jsx") && !call ? [each] : []));
    const lazy = inner(
      loaded.flatMap((value) => (value.entries && !value.constant ? fieldOf(value, "default") : value)),
    );
    if (lazy.length > 0) return lazy;
    if (each.code && !each.code.id) return inner(each.code.returned);
    const named = symbolsOf([each]);
    return named.length > 0 ? named : inner(call?.args[0] ?? []);
  });
  return unique(found);
}

/** An element is a call of a capital name, or of what a wrapper made, whose one argument is its props. */
export const isElement = ({ name, args }: Site): boolean =>
  /^\p{Lu}|\(\)$/u.test(name) &&
  args.length === 1 &&
  !args[0]?.some(({ code, items, entries }) => code ?? items ?? entries);
