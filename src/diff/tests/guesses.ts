import { stemOf } from "../../analysis/conventions.ts";
import { quote } from "../../analysis/wording.ts";
import type { Reached } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import { outsideCallerOf } from "../../graph/outside-hooks.ts";
import { append, groupBy, once } from "../../model/collections.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { isNamedRoute } from "../../model/rules.ts";
import { codeAt, isValue, startUpOf } from "./start-up.ts";
import type { Suite } from "./suite.ts";

/** Code that may run a symbol though no edge says so. `why` is a sentence without its full stop. */
export interface Guess {
  users: string[];
  why: string;
  /** It rests on a shared name and nothing else. */
  isByName?: boolean;
}

/** Properties are searched for in the text only this near to a change, since that reads every file. */
const NEAR = 2;
/** Imports, comments, and strings that hold no code. Their dots read no member. */
const NOT_CODE = /^\s*(?:import|from|#|\/\/|\*).*|"[\w./]*"|'[\w./]*'/g;

export const labelOf = ({ id, file }: { id: string; file: string }): string =>
  quote(id === file ? file : qualifiedNameOf(id, file));

/** Guesses at the steps that the graph lacks. They choose tests, and are never shown as edges. */
export class Guesser {
  /** A guess that many symbols lead to is made once. */
  private readonly made = new Set<string>();

  constructor(private readonly suite: Suite) {}

  guessesAt(node: Reached, isTraced: boolean): Guess[] {
    const { symbol: symbolOf, isTest } = indexed(this.suite.graph);
    const symbol = symbolOf(node.id);
    if (isTest(node.id)) return [];
    const guesses: Guess[] = [
      { users: this.launchers(node), why: "may run in a program or command that a test starts" },
      { users: this.strayRequesters(node), why: "may serve a request that was matched to no endpoint" },
    ];
    if (symbol)
      guesses.push(
        {
          users: isTraced ? this.untypedUsers(symbol, node.depth) : [],
          why: "may be used on a receiver of unknown type",
          isByName: true,
        },
        { users: this.inlineTemplates(symbol), why: "may be used by a template that a test spells out" },
        { users: this.hookOwners(symbol), why: "may be called by a framework" },
        { users: this.redirecters(symbol), why: "may be reached by a redirect" },
      );
    return guesses.flatMap((guess) =>
      guess.users.length > 0 ? { ...guess, why: `${labelOf(node)} ${guess.why}` } : [],
    );
  }

  /** Tests that start any process, or that name a command. */
  private launchers({ file }: Reached): string[] {
    const { suite } = this;
    if (!suite.programs().has(file) || !this.isNew(file)) return [];
    const naming = [...`"'`].flatMap((mark) => suite.mentioning(mark + stemOf(file) + mark));
    return [...naming, ...(this.isNew("processes") ? suite.launchers() : [])];
  }

  /** A tag or filter that templates use is often tested with a template in a string. */
  private inlineTemplates({ id, name, parent }: SymbolRecord): string[] {
    const { suite } = this;
    const isTag =
      !parent &&
      indexed(suite.graph)
        .edgesTo(id)
        .some(({ kind, file }) => kind === "call" && !suite.familyOf(file));
    return isTag ? [`{% ${name}`, `|${name}`].flatMap(suite.mentioning) : [];
  }

  private isNew(key: string): boolean {
    return this.made.size < this.made.add(key).size;
  }

  /** By name, the calls whose receiver is unknown, or is known only by a type that any object may fit. */
  private readonly openUses = once(() => {
    const { graph, symbol } = indexed(this.suite.graph);
    const isOpen = ({ kind, scope, rule, to }: Edge): boolean =>
      scope === "project"
        ? rule === "several-bindings" && symbol(symbol(to)?.parent)?.kind === "interface"
        : kind === "call" && rule === "unknown-receiver";
    return groupBy(graph.edges.filter(isOpen), ({ name }) => name);
  });

  /** By name, where `.name` stands in some files with no edge to show for it. */
  private unboundReads(isWanted: (path: string) => boolean): Map<string, { file: string; line: number }[]> {
    const { graph, modules, edgesIn } = indexed(this.suite.graph);
    const names = new Set(
      graph.symbols.flatMap(({ kind, name }) => (kind === "property" || kind === "method" ? name : [])),
    );
    const reads = new Map<string, { file: string; line: number }[]>();
    for (const { path: file } of modules().filter(({ path }) => isWanted(path))) {
      const bound = new Set(edgesIn(file).map(({ line, name }) => `${line} ${name}`));
      for (const [at, text] of this.suite.textOf(file).split("\n").entries())
        for (const [, name = ""] of text.replace(NOT_CODE, "").matchAll(/[\w)\]?]\.(\w+)\b(?!\()/g))
          if (names.has(name) && !bound.has(`${at + 1} ${name}`)) append(reads, name, { file, line: at + 1 });
    }
    return reads;
  }

  private readonly templateReads = once(() => this.unboundReads((path) => !this.suite.familyOf(path)));
  private readonly codeReads = once(() => this.unboundReads((path) => Boolean(this.suite.familyOf(path))));

  private untypedUsers({ kind, name, file }: SymbolRecord, depth: number): string[] {
    const { suite } = this;
    const family = suite.familyOf(file);
    if ((kind !== "method" && kind !== "property") || !this.isNew(`${family} ${kind} ${name}`)) return [];
    const isKin = (place: { file: string }): boolean => suite.familyOf(place.file) === family;
    const reads = kind === "property" && depth <= NEAR ? (this.codeReads().get(name) ?? []) : [];
    return [
      ...(this.openUses().get(name) ?? []).filter(isKin).map(({ from }) => from),
      ...reads.filter(isKin).map((place) => codeAt(suite.graph, place.file, place.line)),
      ...(this.templateReads().get(name) ?? []).map((place) => place.file),
    ];
  }

  /** A hook runs wherever its class is put to work, and for each route that the class handles. */
  private hookOwners(symbol: SymbolRecord): string[] {
    const { graph } = this.suite;
    const { membersOf, edgesTo, edgesFrom, isTest, symbol: symbolOf } = indexed(graph);
    const { handlers } = startUpOf(graph);
    const { id, kind, parent, file } = symbol;
    if (kind === "class")
      return handlers.has(id) ? membersOf(id).flatMap((each) => (handlers.has(each.id) ? each.id : [])) : [];
    if (!parent || handlers.has(id) || !/^(method|constructor|property)$/.test(kind)) return [];
    if (outsideCallerOf(graph)(symbol)) return [parent];

    // That a test calls it directly doesn't say who calls it in earnest.
    const isUse = (edge: Edge): boolean => edge.kind !== "override" && edge.rule !== "name-only" && !isTest(edge.from);
    if (edgesTo(id).some(isUse) || edgesFrom(id).some((edge) => edge.kind === "override" && edge.scope === "project"))
      return [];
    // A library's unused method is for its users, unless outside code may hold the object.
    const mayBeHeld = this.suite.isInApplication(file)
      ? kind !== "property"
      : edgesFrom(parent).some((edge) => edge.kind === "inherit" && edge.scope === "external") ||
        edgesTo(parent).some((edge) => isUse(edge) && isValue(symbolOf(edge.from)));
    return mayBeHeld ? [parent] : [];
  }

  /** The code that asks for a handler's address and redirects, by itself or in its caller. */
  private redirecters({ id }: SymbolRecord): string[] {
    const { edgesTo, edgesFrom } = indexed(this.suite.graph);
    const redirects = (code: string): boolean => edgesFrom(code).some(({ name }) => /redirect/i.test(name ?? ""));
    return edgesTo(id).flatMap(({ rule, from, file }) => {
      if (!isNamedRoute(rule) || from === file) return [];
      // A framework asks a view for the address to go on to.
      if (redirects(from) || /success_?url|redirect/i.test(qualifiedNameOf(from, file))) return from;
      return edgesTo(from).flatMap((edge) => (redirects(edge.from) ? edge.from : []));
    });
  }

  /** Tests that request what the map doesn't know, or that spell a handler's path, as when they expect a redirect to it. */
  private strayRequesters({ id }: { id: string }): string[] {
    const { suite } = this;
    const { relationsTo, entity } = indexed(suite.graph);
    if (!startUpOf(suite.graph).isServed(id)) return [];
    const paths = relationsTo(id).flatMap(({ kind, from }) =>
      kind === "routes-to" ? (/ (\/[^{]{3,})$/.exec(entity(from)?.name ?? "")?.[1] ?? []) : [],
    );
    return [
      ...(this.isNew("requests") ? suite.strayRequesters() : []),
      ...paths.flatMap((path) => [...`"'?`].flatMap((end) => suite.mentioning(path + end))),
    ];
  }
}
