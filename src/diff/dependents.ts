import { append, groupBy, memoize } from "../model/collections.ts";
import type { Edge, Graph } from "../model/graph.ts";
import { foldersAbove, joinPath } from "../model/paths.ts";
import { crossingsOf } from "./crossings.ts";

/** Code that a change to something else can break. */
export interface Dependent {
  id: string;
  file: string;
  line: number;
  certain: boolean;
  /** What it names, where that is an overridden method, the class of a hook, or an entity. */
  through?: string;
  hook?: boolean;
}

const dependentOf = ({ from, file, line, certainty }: Edge): Dependent => ({
  id: from,
  file,
  line,
  certain: certainty === "certain",
});

/** A graph's edges, turned round. */
export class Dependents {
  private readonly users: Map<string, Edge[]>;
  private readonly hidden: Map<string, Edge[]>;
  private readonly overriders: Map<string, Edge[]>;
  private readonly importers = new Map<string, Dependent[]>();
  private readonly initialised = new Map<string, Dependent[]>();
  /** A nested function may be handed out in ways that leave no edge. */
  private readonly enclosing = new Map<string, Dependent>();

  /** The class of each method that the language itself calls, such as `__enter__` or `[Symbol.iterator]`. */
  private readonly hookOwners = new Map<string, string>();

  private readonly classOf = new Map<string, string>();
  private readonly crossings: Map<string, Dependent[]>;

  constructor({ edges, symbols, files, languages, packageFolders, relations }: Graph) {
    this.crossings = crossingsOf(relations);
    const inProject = edges.filter((edge) => edge.scope === "project");
    const overrides = inProject.filter((edge) => edge.kind === "override");
    this.users = groupBy(
      inProject.filter(({ kind }) => kind !== "import" && kind !== "override"),
      (edge) => edge.to,
    );
    this.hidden = groupBy(overrides, (edge) => edge.from);
    this.overriders = groupBy(overrides, (edge) => edge.to);

    const inFolder = new Map(packageFolders.map((each) => [each.folder, each.files]));
    for (const edge of inProject) {
      if (edge.kind !== "import" || edge.timing === "type") continue;
      for (const path of inFolder.get(edge.to) ?? [edge.to]) append(this.importers, path, dependentOf(edge));
    }
    const paths = new Set(files.map((file) => file.path));
    for (const { path, language } of files) {
      const name = languages.find(({ id }) => id === language)?.folderInitialiser;
      const initialisers = name ? foldersAbove(path).map((folder) => joinPath(folder, name)) : [];
      for (const each of initialisers)
        if (each !== path && paths.has(each))
          append(this.initialised, each, { id: path, file: path, line: 1, certain: true });
    }
    const functions = new Set(
      symbols.filter(({ kind }) => /^(function|method|constructor|property)$/.test(kind)).map(({ id }) => id),
    );
    const classes = new Set(symbols.filter(({ kind }) => kind === "class").map(({ id }) => id));
    for (const { id, name, kind, parent, file, line } of symbols) {
      if (parent && classes.has(parent)) this.classOf.set(id, parent);
      if (parent && kind === "method" && /^(__.+__|\[.+\])$/.test(name)) this.hookOwners.set(id, parent);
      if (parent && functions.has(parent)) this.enclosing.set(id, { id: parent, file, line, certain: true });
    }
  }

  /** What calls, names or extends a symbol, directly or through a method that it overrides. */
  readonly ofSymbol = memoize((id: string): readonly Dependent[] => {
    // That a class's body names one of its members is no proof that all who use the class use that member.
    const direct = (this.users.get(id) ?? [])
      .map(dependentOf)
      .map((each) => (each.id === this.classOf.get(id) ? { ...each, certain: false } : each));
    const bases = new Set([id]);
    for (const member of bases) for (const { to } of this.hidden.get(member) ?? []) bases.add(to);
    bases.delete(id);
    // A certain call of the base, such as one through `super`, never ends up in the override.
    const dispatched = [...bases].flatMap((through) =>
      (this.users.get(through) ?? [])
        .filter((edge) => edge.certainty === "possible")
        .map((edge) => ({ ...dependentOf(edge), through })),
    );
    const outer = this.enclosing.get(id);
    const hooked = this.users.get(this.hookOwners.get(id) ?? "") ?? [];
    return [
      ...direct,
      ...dispatched,
      ...(this.crossings.get(id) ?? []),
      ...(outer ? [outer] : []),
      ...hooked.map((edge) => ({ ...dependentOf(edge), certain: false, through: edge.to, hook: true })),
    ];
  });

  /** The methods that must keep to a method's signature. */
  overridersOf(id: string): Dependent[] {
    return (this.overriders.get(id) ?? []).map(dependentOf);
  }

  /** The files that load a file by importing it. */
  importersOf(path: string): Dependent[] {
    return this.importers.get(path) ?? [];
  }

  /** The same, with those that load it by lying beneath it. */
  loadersOf(path: string): Dependent[] {
    return [...this.importersOf(path), ...(this.initialised.get(path) ?? [])];
  }
}

export interface Reached extends Dependent {
  depth: number;
  /** Absent for a start. */
  via?: Reached;
}

/** Breadth first from the starts: each node once, by a shortest route. */
export function spread(
  starts: { id: string; file: string }[],
  next: (from: Reached) => Dependent[],
  maxDepth = Infinity,
): Map<string, Reached> {
  const reached = new Map<string, Reached>(
    starts.map(({ id, file }) => [id, { id, file, line: 1, certain: true, depth: 0 }]),
  );
  for (const via of reached.values()) {
    if (via.depth >= maxDepth) break;
    for (const each of next(via)) {
      if (!reached.has(each.id))
        reached.set(each.id, { ...each, certain: each.certain && via.certain, depth: via.depth + 1, via });
    }
  }
  return reached;
}

/** The same, but by a certain route wherever there is one. */
export function spreadSurely(
  starts: { id: string; file: string }[],
  next: (from: Reached) => Dependent[],
  maxDepth = Infinity,
): Map<string, Reached> {
  const certain = spread(starts, (from) => next(from).filter((each) => each.certain), maxDepth);
  return new Map([...spread(starts, next, maxDepth), ...certain]);
}

/** The steps after a node, ending with the start that reached it. */
export function chainOf(node: Reached): string[] {
  const chain: string[] = [];
  for (let step = node; step.via; step = step.via) chain.push(...(step.through ? [step.through] : []), step.via.id);
  return chain;
}
