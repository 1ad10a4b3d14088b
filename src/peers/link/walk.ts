import { memoize, once } from "../../model/collections.ts";
import { symbolId } from "../../model/ids.ts";
import { CONSTRUCTOR } from "../../model/outgoing.ts";
import type { TrailStep } from "../../model/peers.ts";
import type { OfferedExport, OfferedPackage } from "../../model/surface.ts";
import { CALL, isMemberName, stepsIn } from "../import-paths.ts";
import { isMasked, masked } from "../masks.ts";

type Module = OfferedPackage["modules"][number];

/** A point among the paths of one export. */
interface PathNode {
  /** The full name under which its members are listed. */
  scope?: string;
  entry?: OfferedExport;
  next: Map<string, PathNode>;
  /** The full names of what a value here is. */
  targets: string[];
}

/** Where a path has led so far: the nodes that its value may be at, nearest first, and whether a declared type led there. */
type Position = Map<PathNode, boolean>;

// A surface does not say which built-in container holds its items, so these are the usual names of all languages.
const GIVES_ITEM =
  "at find findLast get getFirst getLast next pop shift first last orElseThrow First FirstOrDefault".split(" ");
const KEEPS_ITEMS = "filter slice sort toSorted sorted reverse concat values copy stream iterator Where ToList".split(
  " ",
);
const HANDS_ITEMS = "forEach map flatMap filter find findLast findIndex some every anyMatch Where Select Any".split(
  " ",
);
const COMPARES_ITEMS = ["sort", "toSorted", "sorted"];
const BUILTIN_MEMBERS = ["then", ...GIVES_ITEM, ...KEEPS_ITEMS, ...HANDS_ITEMS];

/** A peer's text may be made to branch without end. */
const MOST_NODES = 200;

const newNode = (targets: string[] = []): PathNode => ({ next: new Map(), targets });

function nodeOf(scope: string, entry: OfferedExport | undefined): PathNode {
  const root = { ...newNode(), scope, entry };
  const paths = Object.entries(entry?.leadsTo ?? {});
  if (entry?.holds) paths.push(["", [entry.holds]]);
  if (entry?.gives) paths.push([CALL, [entry.gives]]);
  for (const [path, targets] of paths) {
    let node: PathNode = root;
    for (const step of stepsIn(path).slice(1)) {
      // A parameter is reached by its position, and by its name if it has one.
      const [byPosition = step, byName] = step.replace(" ", ") (").split(" ");
      const next = node.next.get(byPosition) ?? newNode();
      for (const each of byName ? [byPosition, byName] : [byPosition]) node.next.set(each, next);
      node = next;
    }
    node.targets = [...node.targets, ...targets];
  }
  return root;
}

const isType = ({ entry, scope }: PathNode): boolean =>
  scope !== undefined && (entry?.isType ?? !(entry?.leadsTo || entry?.gives || entry?.holds));

/** Follows the paths that other repositories write through one package's exports and their types. */
export class ExportWalker {
  private readonly exports: Map<string, OfferedExport>;
  private readonly nodeAt = memoize((fullName: string) => nodeOf(fullName, this.exports.get(fullName)));

  constructor({ modules }: OfferedPackage) {
    this.exports = new Map(
      modules.flatMap(({ name, exports }) => exports.map((each) => [`${name}.${each.name}`, each] as const)),
    );
  }

  private readonly unmasked = once((): Map<string, string> => {
    const paths = [...this.exports.values()].flatMap(({ name, leadsTo = {} }) => [name, ...Object.keys(leadsTo)]);
    return new Map([...new Set([...BUILTIN_MEMBERS, ...paths.flatMap(stepsIn)])].map((name) => [masked(name), name]));
  });

  /** The same nodes, with all that they stand for, extend or hold. */
  private expanded(nodes: Iterable<[PathNode, boolean]>): Position {
    const position: Position = new Map(nodes);
    const add = (fullName: string, isInferred: boolean): void => {
      const node = this.nodeAt(fullName);
      if (!position.has(node) && position.size < MOST_NODES) position.set(node, isInferred);
    };
    for (const [{ entry, targets }, isInferred] of position) {
      for (const each of entry?.sameAs ? [entry.sameAs] : (entry?.bases ?? [])) add(each, isInferred);
      for (const each of targets) add(each, true);
    }
    return position;
  }

  private along(position: Position, ...steps: string[]): [PathNode, boolean][] {
    return [...position.keys()]
      .flatMap(({ next }) => steps.flatMap((step) => next.get(step) ?? []))
      .map((node) => [node, true]);
  }

  /** The export that a name means, if it is one, and what its value may be. */
  private member(position: Position, name: string): { found?: PathNode; next: [PathNode, boolean][] } {
    for (const [{ scope }, isInferred] of position)
      if (scope !== undefined && this.exports.has(`${scope}.${name}`)) {
        const found = this.nodeAt(`${scope}.${name}`);
        return { found, next: [[found, isInferred]] };
      }
    const next = this.along(position, name);
    // An object that has no type of its own lists the symbols that are its members.
    const found = next
      .flatMap(([{ targets }]) => targets.map((each) => this.nodeAt(each)))
      .find(({ entry }) => (entry?.symbol ?? entry?.name)?.split(".").at(-1) === name);
    return { found, next: next.length > 0 ? next : this.builtinMember(position, name) };
  }

  /** A method of a container or a promise, as a node that leads back to the items. */
  private builtinMember(position: Position, name: string): [PathNode, boolean][] {
    const leading = (steps: string[], to: PathNode): [PathNode, boolean] => [
      steps.reduceRight((node, step): PathNode => ({ ...newNode(), next: new Map([[step, node]]) }), to),
      true,
    ];
    if (name === "then") return [...position.keys()].map((node) => leading(["(0)", "(0)"], node));
    return [...position.keys()].flatMap((node) => {
      const item = node.next.get("[]");
      if (!item) return [];
      return [
        ...(GIVES_ITEM.includes(name) ? [leading([CALL], item)] : []),
        ...(KEEPS_ITEMS.includes(name) ? [leading([CALL], node)] : []),
        ...(HANDS_ITEMS.includes(name) ? [leading(["(0)", "(0)"], item)] : []),
        ...(COMPARES_ITEMS.includes(name) ? ["(0)", "(1)"].map((side) => leading(["(0)", side], item)) : []),
      ];
    });
  }

  /** A step that is no name. `isNamed` says that the one before it named an export. */
  private stepped(position: Position, step: string, isNamed: boolean): [PathNode, boolean][] {
    const [first] = position.keys();
    if (step === CALL) {
      const results = isNamed && first && isType(first) ? [] : this.along(position, CALL);
      return results.length > 0 ? results : [...position].filter(([node]) => isType(node));
    }
    if (step.startsWith("[")) {
      const found = this.along(position, step, "[]");
      return found.length > 0 || step !== "[]" ? found : this.along(position, "[0]");
    }
    const constructors = isNamed ? this.member(position, CONSTRUCTOR).next : [];
    return this.along(new Map([...constructors, ...position]), step, ...(/^\(\d+\)$/.test(step) ? ["(*)"] : []));
  }

  /** Follows the steps after a module as far as they lead. `offer` is the last export on the way, or else the module. */
  follow(module: Module, steps: string[], start: number): { trail: TrailStep[]; offer: object } {
    const trail: TrailStep[] = [{ name: module.name, code: module.file, file: module.file, line: 1, depth: start }];
    // A module that is called is its default export.
    const isCalled = !isMemberName(steps[start] ?? "");
    let position = this.expanded([[this.nodeAt(isCalled ? `${module.name}.default` : module.name), false]]);
    let offer: object = module;
    for (let at = start; at < steps.length && position.size > 0; at++) {
      const step = steps[at] as string;
      if (!isMemberName(step)) {
        position = this.expanded(this.stepped(position, step, trail.at(-1)?.depth === at));
        continue;
      }
      const name = (isMasked(step) && this.unmasked().get(step)) || step;
      const owner = [...position.keys()].find((node) => isType(node) && !node.entry?.sameAs)?.scope;
      const { found, next } = this.member(position, name);
      position = this.expanded(next);
      if (!found?.entry) continue;
      const { file, line, symbol = found.entry.name } = found.entry;
      trail.push({
        name: (owner ? `${owner}.${name}` : `${trail.at(-1)?.name}.${name}`).replace(/[{}]/g, ""),
        code: symbol ? symbolId(file, symbol) : file,
        file,
        line,
        depth: at + 1,
        isInferred: next[0]?.[1],
      });
      offer = found.entry;
    }
    return { trail, offer };
  }
}
