import { isFrontFile, stemOf } from "../../analysis/conventions.ts";
import { quote } from "../../analysis/wording.ts";
import type { ReachedNode } from "../../graph/dependents.ts";
import { indexed } from "../../graph/indexed.ts";
import { outsideCallerOf } from "../../graph/outside-hooks.ts";
import { append, groupBy, once } from "../../model/collections.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { baseNameOf, folderOf } from "../../model/paths.ts";
import { codeAt, isFrameworksTemplate, isTagLibrary, isValue, startUpOf } from "./start-up.ts";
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

  guessesAt(node: ReachedNode, isTraced: boolean): Guess[] {
    const { symbol: symbolOf, isTest } = indexed(this.suite.graph);
    const symbol = symbolOf(node.id);
    const explained = (guesses: Guess[]): Guess[] =>
      guesses.flatMap((guess) => (guess.users.length > 0 ? { ...guess, why: `${labelOf(node)} ${guess.why}` } : []));
    const imported = { users: this.unresolvedImporters(node), why: "may be loaded by an import that was not resolved" };
    if (isTest(node.id)) return explained([imported]);
    const guesses: Guess[] = [
      { users: this.launchers(node), why: "may run in a program or command that a test starts" },
      { users: this.unmatchedRequesters(node), why: "may serve a request that was matched to no endpoint" },
      { users: this.inlineTemplates(node), why: "may be used by a template that a test spells out" },
      imported,
    ];
    if (symbol)
      guesses.push(
        {
          users: isTraced ? this.untypedUsers(symbol, node.depth) : [],
          why: "may be used on a receiver of unknown type",
          isByName: true,
        },
        { users: this.jsxUsers(symbol), why: "may be called by any JSX element" },
        { users: this.hookOwners(symbol), why: "may be called by a framework" },
        { users: this.suite.requests.naming(symbol.id), why: "serves an address that a test asks for by name" },
        { users: this.suite.requests.redirectingTo(symbol.id), why: "may be reached by a redirect" },
      );
    return explained(guesses);
  }

  /** Tests that start any process, or that name a command. */
  private launchers({ file }: ReachedNode): string[] {
    const { suite } = this;
    if (!suite.programs().has(file) || !this.isNew(file)) return [];
    // A program whose first file has a generic name, such as `main`, is known by its folder's name.
    const name = /^(main|index|__main__)$/.test(stemOf(file)) ? baseNameOf(folderOf(file)) : stemOf(file);
    const naming = name ? [...`"'`].flatMap((mark) => suite.mentioning(mark + name + mark)) : [];
    return [...naming, ...(this.isNew("processes") ? suite.launchers() : [])];
  }

  /** A tag, a filter or an included template is often tested with a template in a string. */
  private inlineTemplates({ id, file }: ReachedNode): string[] {
    const { suite } = this;
    const { symbol, edgesTo } = indexed(suite.graph);
    if (id === file) {
      const name = !suite.familyOf(file) && /(?:^|\/)templates\/(.+)/.exec(file)?.[1];
      return name ? [...`"'`].flatMap((mark) => suite.mentioning(mark + name + mark)) : [];
    }
    const { name, parent } = symbol(id) ?? {};
    const isTag =
      !parent && (isTagLibrary(file) || edgesTo(id).some((edge) => edge.kind === "call" && !suite.familyOf(edge.file)));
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
      for (const [at, text] of this.suite.linesOf(file).entries())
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
    const isSameFamily = (place: { file: string }): boolean => suite.familyOf(place.file) === family;
    const reads = kind === "property" && depth <= NEAR ? (this.codeReads().get(name) ?? []) : [];
    return [
      ...(this.openUses().get(name) ?? []).filter(isSameFamily).map(({ from }) => from),
      ...reads.filter(isSameFamily).map((place) => codeAt(suite.graph, place.file, place.line)),
      ...(this.templateReads().get(name) ?? []).map((place) => place.file),
    ];
  }

  /** A hook runs wherever its class is put to work, and for each route that the class handles. */
  private hookOwners(symbol: SymbolRecord): string[] {
    const { graph } = this.suite;
    const { membersOf, edgesTo, edgesFrom, isTest, symbol: symbolOf } = indexed(graph);
    const { handlers } = startUpOf(graph);
    const { id, kind, parent, file } = symbol;
    // A class within a class, such as `Meta`, holds the outer one's options.
    if (kind === "class" && parent) return edgesTo(id).length === 0 ? [parent] : [];
    if (kind === "class")
      return handlers.has(id) ? membersOf(id).flatMap((each) => (handlers.has(each.id) ? each.id : [])) : [];
    if (!parent || handlers.has(id) || !/^(method|constructor|property)$/.test(kind)) return [];
    if (outsideCallerOf(graph)(symbol)) return [parent];

    // A call from a test or an override does not show who calls the method in production.
    const isUse = (edge: Edge): boolean =>
      edge.kind !== "override" && edge.rule !== "name-only" && edge.rule !== "super" && !isTest(edge.from);
    const lineage = new Set([id]);
    for (const each of lineage) {
      if (edgesTo(each).some(isUse)) return [];
      for (const edge of edgesFrom(each))
        if (edge.kind === "override" && edge.scope === "project") lineage.add(edge.to);
    }
    // A library's unused method is for its users, unless outside code may hold the object.
    const mayBeHeld = this.suite.isInApplication(file)
      ? kind !== "property"
      : edgesFrom(parent).some((edge) => edge.kind === "inherit" && edge.scope === "external") ||
        edgesTo(parent).some((edge) => isUse(edge) && isValue(symbolOf(edge.from)));
    return mayBeHeld ? [parent] : [];
  }

  /** The tests whose requests the service map could not match, or that spell out a handler's path. */
  private unmatchedRequesters({ id, file }: ReachedNode): string[] {
    const { graph, requests } = this.suite;
    const startUp = startUpOf(graph);
    if (id === file && isFrameworksTemplate(file))
      return this.isNew("templates") ? [...requests.unmatched(), ...startUp.outsideViews()] : [];
    return startUp.isServed(id)
      ? [...(this.isNew("requests") ? requests.unmatched() : []), ...requests.spelling(id)]
      : [];
  }

  /** By the last part of its specifier, each import that led to no file of the project. */
  private readonly unresolvedImports = once(() => {
    const { edgesOfKind, isTest } = indexed(this.suite.graph);
    const lost = edgesOfKind("import").filter(
      ({ scope, rule, file }) => rule === "no-such-module" || (scope === "external" && isTest(file)),
    );
    return groupBy(lost, ({ to }) => /([\w-]+)(?:\.[cm]?[jt]sx?)?$/.exec(to)?.[1]);
  });

  /** A runner may find a module by an alias or a search path of its own. Only test code passes for an outside package. */
  private unresolvedImporters({ file }: ReachedNode): string[] {
    const { suite } = this;
    if (!this.isNew(`imports ${file}`)) return [];
    const name = isFrontFile(file) ? baseNameOf(folderOf(file)) : stemOf(file);
    return (this.unresolvedImports().get(name) ?? []).flatMap((edge) =>
      suite.familyOf(edge.file) === suite.familyOf(file) && (edge.scope !== "external" || suite.isHelper(file))
        ? edge.file
        : [],
    );
  }

  /** The compiler turns each JSX element into a call of its runtime. */
  private jsxUsers({ name, parent }: SymbolRecord): string[] {
    if (parent || !/^jsx(s|DEV)?$/.test(name) || !this.isNew("jsx")) return [];
    return [...this.suite.files].filter((file) => /\.[jt]sx$/.test(file));
  }
}
