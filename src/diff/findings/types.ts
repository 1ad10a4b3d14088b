import { quote } from "../../analysis/wording.ts";
import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, once, unique } from "../../model/collections.ts";
import type { Edge, Graph, SymbolRecord } from "../../model/graph.ts";
import { qualifiedNameOf } from "../../model/ids.ts";
import { plainName } from "../pairing.ts";
import { baseEdgesOf, delegates, isPart, isRootMember } from "./lineage.ts";

export const shown = ({ id, file }: SymbolRecord): string => quote(qualifiedNameOf(id, file));

/** The name of a member's type, which may be declared in another file, or in several. */
export const ownerNameOf = (member: SymbolRecord): string | undefined => plainName(member).split(".").at(-2);

/** One state's types, and the members that their bases require of them. */
export class Types {
  readonly graph: IndexedGraph;
  private readonly members = once(() => groupBy(this.graph.graph.symbols, ownerNameOf));
  private readonly types = once(() =>
    groupBy(this.graph.graph.symbols, ({ kind, name }) => (kind === "class" ? name : "")),
  );

  constructor(graph: Graph) {
    this.graph = indexed(graph);
  }

  /** With those of its namesakes, since a type's parts may lie anywhere. */
  membersNamedFor({ name }: SymbolRecord): SymbolRecord[] {
    return this.members().get(name) ?? [];
  }

  typesNamed(name = ""): SymbolRecord[] {
    return name ? (this.types().get(name) ?? []) : [];
  }

  overridesOf(id: string): Edge[] {
    return this.graph.edgesFrom(id).filter(({ kind }) => kind === "override");
  }

  membersOf(type: SymbolRecord): SymbolRecord[] {
    return this.membersNamedFor(type).filter(({ parent }) => parent === type.id);
  }

  /** The abstract members of its bases for which neither it nor they have any code. */
  readonly unmetBy = memoize((id: string): SymbolRecord[] => {
    const { symbol, edgesTo } = this.graph;
    const type = symbol(id);
    if (!type || type.abstract || !/^(class|enum)$/.test(type.kind)) return [];
    // An interface of the same name adds its members to the class.
    if (symbol(`${id}~type`)) return [];
    const edges = baseEdgesOf(this.graph, id);
    const bases = unique(edges.flatMap(({ to }) => symbol(to) ?? []));
    const demanded = bases.flatMap((base) =>
      this.membersOf(base).filter(({ abstract, kind, name }) => abstract && kind !== "class" && !isRootMember(name)),
    );
    if (demanded.length === 0 || edges.some(({ scope, certainty }) => scope === "project" && certainty !== "certain"))
      return [];
    const lineage = [type, ...bases];
    if (lineage.some(delegates)) return [];
    const overriders = (member: SymbolRecord): string[] =>
      edgesTo(member.id).flatMap(({ kind, from }) => (kind === "override" ? from : []));
    // A member may be declared apart from its type, or in another part of it.
    const offered = lineage.flatMap((each) =>
      this.membersNamedFor(each).filter(
        (member) =>
          !member.abstract &&
          (member.parent === each.id || member.parent === undefined || isPart(symbol(member.parent))),
      ),
    );
    const supplied = groupBy(offered, ({ name }) => name.toLowerCase());
    return demanded.filter((member) => {
      const namesakes = supplied.get(member.name.toLowerCase()) ?? [];
      // Where methods overload, a namesake with another number of parameters is another method.
      const fits = (each: SymbolRecord): boolean =>
        member.arity === undefined ||
        each.arity === undefined ||
        each.arity === member.arity ||
        overriders(member).includes(each.id);
      return !namesakes.some(fits);
    });
  });
}
