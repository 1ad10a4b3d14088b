import { quote } from "../../analysis/wording.ts";
import type { ArchitectureRule } from "../../model/settings.ts";
import { PACKAGE_PREFIX, type PathSelection, type PathSelector, takenOutBy } from "./selection.ts";

/** Says what is wrong with one file importing another, or nothing. */
export type Judge = (from: string, to: string) => string | undefined;

export function judgeOf({ constraint }: ArchitectureRule, selector: PathSelector): Judge {
  const holds =
    (patterns: string[]) =>
    (path: string): boolean =>
      selector.holds(patterns, path);
  switch (constraint.kind) {
    case "layers": {
      const layers = constraint.layers.map((patterns) => selector.select(patterns));
      const levelOf = (path: string): number => layers.findIndex((layer) => layer(path) !== undefined);
      return (from, to) => {
        const [lower, upper] = [levelOf(from), levelOf(to)];
        return upper >= 0 && upper < lower
          ? `the layer ${quote(layers[lower]?.(from) ?? "")} lies below ${quote(layers[upper]?.(to) ?? "")}`
          : undefined;
      };
    }
    case "forbid": {
      const [isSource, isTarget] = [holds(constraint.from), holds(constraint.to)];
      return (from, to) => (isSource(from) && isTarget(to) ? "that is forbidden" : undefined);
    }
    case "allow-only": {
      const [unitOf, isAllowed] = [selector.select(constraint.from), holds(constraint.to)];
      const governsPackages = constraint.to.some((pattern) => pattern.includes(PACKAGE_PREFIX));
      return (from, to) => {
        const governed =
          unitOf(from) !== undefined && unitOf(to) === undefined && (governsPackages || !to.startsWith(PACKAGE_PREFIX));
        return governed && !isAllowed(to) ? `it is not among what ${quote(unitOf(from) ?? "")} may import` : undefined;
      };
    }
    case "independent": {
      const unitOf = selector.select(constraint.parts);
      return (from, to) => {
        const [own, other] = [unitOf(from), unitOf(to)];
        return own !== undefined && other !== undefined && own !== other
          ? `${quote(own)} and ${quote(other)} are to be independent`
          : undefined;
      };
    }
    case "public": {
      const [unitOf, isEntry] = [selector.select(constraint.of), holds(constraint.entries)];
      return (from, to) => {
        const unit = unitOf(to);
        return unit !== undefined && unit !== unitOf(from) && !isEntry(to)
          ? `it is no public entry of ${quote(unit)}`
          : undefined;
      };
    }
    case "no-cycles":
    case "access":
      return () => undefined;
  }
}

/** The parts that files play in a chain of imports. */
export interface ChainRoles {
  isSource(path: string): boolean;
  /** The forbidden part, or the layer, that a chain would end in. */
  targetOf: PathSelection;
  /** A file that `to` takes out is the approved way in, so nothing is followed through it. */
  isApprovedEntry(path: string): boolean;
}

/** Nothing for a rule that judges imports only as they are written. */
export function chainRolesOf({ constraint, follow }: ArchitectureRule, selector: PathSelector): ChainRoles | undefined {
  if (follow === "direct") return undefined;
  if (constraint.kind === "layers") {
    const layers = constraint.layers.map(selector.select);
    const targetOf: PathSelection = (path) => layers.map((layer) => layer(path)).find((unit) => unit !== undefined);
    const entries = constraint.layers.flatMap(takenOutBy);
    return {
      isSource: (path) => targetOf(path) !== undefined,
      targetOf,
      isApprovedEntry: (path) => targetOf(path) === undefined && selector.holds(entries, path),
    };
  }
  if (constraint.kind !== "forbid") return undefined;
  const entries = takenOutBy(constraint.to);
  return {
    isSource: (path) => selector.holds(constraint.from, path),
    targetOf: selector.select(constraint.to),
    isApprovedEntry: (path) => selector.holds(entries, path),
  };
}
