import { append, memoize } from "../model/collections.ts";
import type { Edge, Graph, SymbolKind } from "../model/graph.ts";
import { isDataMember, isProcedure } from "../model/members.ts";
import { folderOf } from "../model/paths.ts";
import { isNamedRoute } from "../model/rules.ts";
import { certaintyOf, codeEndOf, type Place, type Relation } from "../model/services.ts";
import { type IndexedGraph, indexed, NONE } from "./indexed.ts";
import { outsideCallerOf } from "./outside-hooks.ts";
import { perGraph } from "./per-graph.ts";
import { Arcs, CERTAIN } from "./walk.ts";

/** The ways in which code depends on other code, as the kinds of an arc. Add them up to follow several. */
export const BY = {
  /** It calls, names or extends the symbol; or it is the function that the symbol is nested in. */
  use: 2,
  /** It may call a method that the symbol overrides; or it relies on the symbol's endpoint, channel or table. */
  proxy: 4,
  /** It uses the class of a method that the language itself calls, such as `__enter__`, or that an outside base may. */
  hook: 8,
  /** It overrides the method, and must keep to its signature. */
  override: 16,
  /** It loads the file by importing it. */
  import: 32,
  /** It loads the file with no import that runs: by lying beneath it, as a test beside it, or by holding code that renders it. */
  folder: 64,
  /** It names the symbol's route for an address, and never runs it. */
  address: 128,
};

/** For each way of providing an entity, the ways of relying on it. */
const RELYING: Partial<Record<Relation["kind"], Relation["kind"][]>> = {
  "routes-to": ["consumes"],
  publishes: ["listens"],
  implements: ["reads", "writes"],
};

const FUNCTIONS = new Set<SymbolKind | undefined>(["function", "method", "constructor", "property"]);
const HOOK_NAME = /^(__.+__|\[.+\]|~\w+|operator\W.*)$/;

/** Arcs from each symbol and file to the code that a change to it can break. Nodes are those of the indexed graph. */
export interface Dependence {
  arcs: Arcs;
  /** The file and line at which the dependent at the end of an arc has that dependency. */
  placeAt(slot: number): Place;
  /** What it names there, where that is an overridden method, the class of a hook, or an entity. */
  throughAt(slot: number): string | undefined;
}

const certaintyFlag = (isCertain: boolean): number => (isCertain ? CERTAIN : 0);
const isUse = ({ kind }: Edge): boolean => kind !== "import" && kind !== "override";

/** A node's arcs keep the order in which they are added, which decides between routes of one length. */
class DependenceBuilder {
  private readonly given = { from: [] as number[], to: [] as number[], flags: [] as number[] };
  private readonly places: (Place | undefined)[] = [];
  private readonly throughs = new Map<number, string>();
  private hubs = 0;
  private readonly size: number;

  constructor(private readonly index: IndexedGraph) {
    this.size = index.nodeCount;
  }

  private add(from: number, to: number, flags: number, place?: Place, through?: string): void {
    if (from === NONE || to === NONE) return;
    if (through !== undefined) this.throughs.set(this.places.length, through);
    this.given.from.push(from);
    this.given.to.push(to);
    this.given.flags.push(flags);
    this.places.push(place);
  }

  private newHub(): number {
    return this.size + this.hubs++;
  }

  addUses(): void {
    const { graph, symbolAt, fromNodes, toNodes, isTest } = this.index;
    const [users, targets] = [fromNodes(), toNodes()];
    const lastUser = new Int32Array(this.size).fill(NONE);
    for (let at = 0; at < targets.length; at++) {
      const edge = graph.edges[at] as Edge;
      const target = targets[at] as number;
      const used = symbolAt(target);
      // A template is used as a whole, by the code that renders it.
      if (!(used || edge.to === edge.toFile) || !isUse(edge)) continue;
      const user = users[at] as number;
      // That a class's body names one of its members is no proof that all who use the class use that member.
      const isOwnClass = edge.from === used?.parent && symbolAt(user)?.kind === "class";
      const certain = certaintyFlag(edge.certainty === "certain" && !isOwnClass);
      // A test asks for a route's address in order to request it.
      if (isNamedRoute(edge.rule) && !isTest(edge.file)) {
        this.add(target, user, BY.address | certain, edge);
        continue;
      }
      // Code often uses one thing many times, and one arc is enough.
      if (lastUser[target] === 2 * user + certain) continue;
      lastUser[target] = 2 * user + certain;
      this.add(target, user, BY.use | certain, edge);
    }
  }

  /** Each base, and each group of bases, has a hub that leads to its possible callers and to the hubs of its own bases. */
  addDispatch(): void {
    const { graph, nodeOf, edgesOfKind, fromNodes, toNodes } = this.index;
    const [hubsOfBase, hubsAbove] = [new Map<number, number[]>(), new Map<number, number[]>()];
    const hubFor = (bases: string[]): number => {
      const hub = this.newHub();
      for (const base of bases) append(hubsOfBase, nodeOf(base), hub);
      return hub;
    };
    const ownHubOf = memoize((base: string) => hubFor([base]));
    /** Declarations with no code of their own, for which each platform has some. */
    const expected = new Set<string>();
    for (const { scope, from, to, rule } of edgesOfKind("override")) {
      if (scope === "project") append(hubsAbove, nodeOf(from), ownHubOf(to));
      if (rule === "actual") expected.add(to);
    }
    for (const { overriders, bases } of graph.overrideGroups ?? []) {
      const hub = hubFor(bases);
      for (const overrider of overriders) append(hubsAbove, nodeOf(overrider), hub);
    }

    const [users, targets] = [fromNodes(), toNodes()];
    for (let at = 0; at < targets.length; at++) {
      const edge = graph.edges[at] as Edge;
      // A certain call of the base, such as one through `super`, never ends up in the override.
      if (!isUse(edge) || (edge.certainty !== "possible" && !(expected.size > 0 && expected.has(edge.to)))) continue;
      for (const hub of hubsOfBase.get(targets[at] as number) ?? [])
        this.add(hub, users[at] as number, BY.proxy, edge, edge.to);
    }
    for (const [overrider, hubs] of hubsAbove) {
      // One hub is put in front of all the others, so that a walk passes the nearest bases first.
      const entrance = hubs.length > 1 ? this.newHub() : (hubs[0] as number);
      if (hubs.length > 1) for (const hub of hubs) this.add(entrance, hub, BY.proxy);
      for (const from of [overrider, ...(hubsOfBase.get(overrider) ?? [])]) this.add(from, entrance, BY.proxy);
    }
  }

  /** Code relies on other code through an endpoint, a channel or a table, in any language. */
  addCrossings(): void {
    const { graph, nodeOf, relationsTo } = this.index;
    const flagsOf = (relation: Relation): number => BY.proxy | certaintyFlag(certaintyOf(relation) === "certain");
    const hubsOf = memoize((kind: Relation["kind"]) =>
      memoize((entity: string): number => {
        const hub = this.newHub();
        for (const relying of RELYING[kind] ?? []) {
          for (const user of relationsTo(entity))
            if (user.kind === relying && user.codeFile)
              this.add(hub, nodeOf(user.from), flagsOf(user), { file: user.codeFile, line: user.line }, entity);
        }
        return hub;
      }),
    );
    for (const provider of graph.relations) {
      const { kind, from, to } = provider;
      const code = codeEndOf(provider);
      if (RELYING[kind] && code && this.index.symbol(code))
        this.add(nodeOf(code), hubsOf(kind)(kind === "routes-to" ? from : to), flagsOf(provider));
    }
  }

  addMembers(): void {
    const { graph, fileCount, nodeOf, symbolAt, edgesTo } = this.index;
    const usersOf = memoize((owner: string): number => {
      const hub = this.newHub();
      for (const edge of edgesTo(owner)) if (isUse(edge)) this.add(hub, nodeOf(edge.from), BY.hook, edge, owner);
      return hub;
    });
    for (const [position, symbol] of graph.symbols.entries()) {
      const { parent, kind, name } = symbol;
      if (!parent) continue;
      const outer = nodeOf(parent);
      // A nested function may be handed out in ways that leave no edge.
      if (FUNCTIONS.has(symbolAt(outer)?.kind)) this.add(fileCount + position, outer, BY.use | CERTAIN, symbol);
      // A paragraph is part of its section and its program, however many others run before it.
      for (
        let above = isProcedure(symbol) ? symbolAt(outer) : undefined;
        above;
        above = this.index.symbol(above.parent)
      )
        this.add(fileCount + position, nodeOf(above.id), BY.use | CERTAIN, symbol);
      const isHook = kind === "method" && (HOOK_NAME.test(name) || outsideCallerOf(graph)(symbol) !== undefined);
      if (isHook) this.add(fileCount + position, usersOf(parent), BY.hook);
    }
  }

  /** Making an object fills its fields. One that no code names may be read by a framework, for any use of its owner. */
  addDataMembers(): void {
    const { graph, fileCount, nodeOf, symbol: symbolOf, edgesTo, membersOf } = this.index;
    const makersOf = memoize((owner: string): number => {
      const hub = this.newHub();
      const constructors = membersOf(owner).flatMap(({ id, kind }) => (kind === "constructor" ? id : []));
      for (const edge of [owner, ...constructors].flatMap(edgesTo))
        if (edge.kind === "call") this.add(hub, nodeOf(edge.from), BY.proxy, edge, owner);
      return hub;
    });
    // In COBOL, code that moves a whole record also moves each of its fields.
    const moversOf: (group: string) => number = memoize((group: string) => {
      const hub = this.newHub();
      for (const edge of edgesTo(group)) this.add(hub, nodeOf(edge.from), BY.proxy, edge, group);
      const outer = symbolOf(symbolOf(group)?.parent);
      if (outer?.kind === "field") this.add(hub, moversOf(outer.id), BY.proxy);
      return hub;
    });
    const named = new Set(this.index.toNodes().filter((_, at) => graph.edges[at]?.kind === "reference"));
    for (const [position, symbol] of graph.symbols.entries()) {
      const { parent, kind, bodyHash } = symbol;
      // A field that only assignments declare has no code of its own.
      if (!parent || bodyHash === "" || !isDataMember(symbol, symbolOf)) continue;
      const node = fileCount + position;
      const owner = symbolOf(parent);
      if (owner?.kind === "field") this.add(node, moversOf(parent), BY.proxy);
      else if (owner && isProcedure(owner)) continue;
      else if (!named.has(node)) this.add(node, nodeOf(parent), BY.proxy, symbol);
      else if (kind === "field") this.add(node, makersOf(parent), BY.proxy);
    }
  }

  addOverriders(): void {
    const { graph, nodeOf, symbol, edgesOfKind } = this.index;
    for (const edge of edgesOfKind("override"))
      if (edge.scope === "project")
        this.add(nodeOf(edge.to), nodeOf(edge.from), BY.override | certaintyFlag(edge.certainty === "certain"), edge);
    for (const { overriders, bases } of graph.overrideGroups ?? []) {
      const hub = this.newHub();
      for (const base of bases) this.add(nodeOf(base), hub, BY.override);
      for (const overrider of overriders) this.add(hub, nodeOf(overrider), BY.override, symbol(overrider));
    }
  }

  addLoaders(): void {
    const { index } = this;
    const importersOf = memoize((folder: string): number => {
      const hub = this.newHub();
      for (const path of index.filesOfPackage(folder) ?? []) this.add(index.fileNodeOf(path), hub, BY.import | CERTAIN);
      return hub;
    });
    for (const edge of index.edgesOfKind("import")) {
      if (edge.scope !== "project" || edge.timing === "type") continue;
      const loaded = index.filesOfPackage(edge.to) ? importersOf(edge.to) : index.targetNodeOf(edge.to);
      // A template reaches the very code that renders it, and not all who import that code's file.
      const kind = index.languageOf(edge.to)?.isTemplate ? BY.folder : BY.import;
      this.add(loaded, index.nodeOf(edge.from), kind | certaintyFlag(edge.certainty === "certain"), edge);
    }
    for (const { path } of index.graph.files) {
      for (const above of index.initialisersAbove(path))
        if (above !== path)
          this.add(index.fileNodeOf(above), index.fileNodeOf(path), BY.folder | CERTAIN, { file: path, line: 1 });
    }
  }

  /** A folder's tests load all of it, where the language compiles them together. */
  addFolderTests(): void {
    const { graph, fileNodeOf } = this.index;
    const hubOf = memoize((_folder: string) => this.newHub());
    for (const { path, suite } of graph.languages.some((each) => each.testsShareFolder) ? graph.files : []) {
      if (!this.index.languageOf(path)?.testsShareFolder) continue;
      const [hub, file] = [hubOf(folderOf(path)), fileNodeOf(path)];
      if (suite) this.add(hub, file, BY.folder | CERTAIN, { file: path, line: 1 });
      else this.add(file, hub, BY.folder | CERTAIN);
    }
  }

  /** An asset is used by the symbol in which its import stands, such as the variable that embeds it. */
  addAssets(): void {
    const { edgesOfKind, filesOfPackage, symbolsIn, nodeOf } = this.index;
    const holdersIn = memoize((file: string) =>
      memoize((line: number) => symbolsIn(file).findLast((each) => each.startLine <= line && line <= each.endLine)),
    );
    for (const edge of edgesOfKind("import")) {
      const { scope, to, toFile, file, line, rule, certainty } = edge;
      if (scope !== "project" || (rule !== "embedded-file" && (toFile || filesOfPackage(to)))) continue;
      const holder = holdersIn(file)(line);
      if (holder)
        this.add(this.index.targetNodeOf(to), nodeOf(holder.id), BY.use | certaintyFlag(certainty === "certain"), edge);
    }
  }

  finish(): Dependence {
    const { size, given, places, throughs, hubs } = this;
    const arcs = new Arcs(size, hubs, given);
    return {
      arcs,
      placeAt: (slot) => places[arcs.positions[slot] as number] as Place,
      throughAt: (slot) => throughs.get(arcs.positions[slot] as number),
    };
  }
}

/** What depends on what. Every answer to that question, for a symbol or a module, is a walk over these arcs. */
export const dependenceOf = perGraph((graph: Graph): Dependence => {
  const builder = new DependenceBuilder(indexed(graph));
  builder.addUses();
  builder.addDispatch();
  builder.addCrossings();
  builder.addMembers();
  builder.addDataMembers();
  builder.addOverriders();
  builder.addLoaders();
  builder.addFolderTests();
  builder.addAssets();
  return builder.finish();
});
