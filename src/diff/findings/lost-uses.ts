import { type IndexedGraph, indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, once } from "../../model/collections.ts";
import type { Change } from "../../model/diff.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";
import { isDataMember, isFunction, isProcedure } from "../../model/members.ts";
import type { Place } from "../../model/services.ts";
import type { Comparison } from "../comparison.ts";
import { hasOutsideBase, isPart, isRootMember } from "./lineage.ts";
import { type CodeLine, LineTracker } from "./sites.ts";

/** A use of a declaration that is gone. */
export interface LostUse extends Place {
  target: string;
  name: string;
  /** What could still explain the use, as a sentence. Nothing where it is proven to be broken. */
  doubt?: string;
}

const DOUBTS = {
  guessed: "Only its name tied the two.",
  outside: "A base outside the repository may have it.",
  unseen: "It may be declared in a way that could not be read.",
  supplied: "A star import, a macro or a re-export may still supply it.",
  held: "The call goes through a data item, which may still be given that name.",
  receiver: "A receiver from outside the repository may have it.",
  inSubtypes: "Only the types below that one still have it.",
};

/** A single word, such as `close`, may be any library's. */
const isCompound = (name: string): boolean => /[a-z\d][A-Z]|[a-z\d]_[a-z]/.test(name);

/** Follows the uses that the base had of declarations that the head lacks. */
class LostUses {
  private readonly before: IndexedGraph;
  private readonly after: IndexedGraph;
  private readonly sites: LineTracker;
  private readonly absent = once(
    () => new Set(this.comparison.head.graph.absentNames.map(({ file, line, name }) => `${file}\0${line}\0${name}`)),
  );
  private readonly declared = once(() => new Set(this.comparison.head.graph.symbols.map(({ name }) => name)));
  private readonly linksBefore = memoize((path: string) => {
    const spans = this.comparison.base.graph.links.find(({ file }) => file === path)?.spans ?? [];
    return new Set(spans.map(({ line, to }) => `${line}\0${to}`));
  });
  private readonly namedBefore = memoize((from: string) => groupBy(this.before.edgesFrom(from), ({ name }) => name));
  private readonly namedAfter = memoize((from: string) => groupBy(this.after.edgesFrom(from), ({ name }) => name));

  constructor(private readonly comparison: Comparison) {
    [this.before, this.after] = [indexed(comparison.base.graph), indexed(comparison.head.graph)];
    this.sites = new LineTracker(comparison);
  }

  of(gone: SymbolRecord): LostUse[] {
    if (gone.kind === "constructor" || (this.isMember(gone) && isRootMember(gone.name)) || this.overrodeOutside(gone))
      return [];
    const incoming = this.before.edgesTo(gone.id);
    const inSubtypes = new Set(
      incoming.flatMap(({ kind, from }) => (kind === "override" ? this.comparison.inHead(from) : [])),
    );
    return incoming.flatMap((edge): LostUse | [] => {
      const { kind, name } = edge;
      if (!name || (kind !== "call" && kind !== "reference")) return [];
      const site = this.sites.inHead(edge) ?? this.editedSite(edge);
      const verdict = site && this.judge(gone, edge, site, inSubtypes);
      return verdict ? { target: gone.id, name, file: site.file, line: site.line, ...verdict } : [];
    });
  }

  /** What is declared in a function's body is named directly, as if it stood at the top. */
  private isMember({ kind, parent }: SymbolRecord): boolean {
    const isLocal = isFunction(this.before.symbol(parent));
    return /^(method|property|field)$/.test(kind) || (parent !== undefined && !isLocal);
  }

  /** Without an override of an outside method, its callers run that method. One that calls its namesake is such an override. */
  private overrodeOutside({ id, name, parent, overrides }: SymbolRecord): boolean {
    if (parent === undefined || !hasOutsideBase(this.after, this.comparison.inHead(parent))) return false;
    const callsAbove = (edge: Edge): boolean =>
      edge.scope !== "project" && (edge.name === name || edge.name === "super");
    return overrides === true || this.before.edgesFrom(id).some(callsAbove);
  }

  /** A call on a line that was edited is known by its name, if all such calls of that code were bound before. */
  private editedSite({ kind, from, name }: Edge): CodeLine | undefined {
    if (
      kind !== "call" ||
      this.namedBefore(from)
        .get(name)
        ?.some(({ scope }) => scope !== "project")
    )
      return undefined;
    return this.namedAfter(this.comparison.inHead(from))
      .get(name)
      ?.find((each) => each.kind === "call" && each.scope === "unresolved");
  }

  private judge(
    gone: SymbolRecord,
    old: Edge,
    site: CodeLine,
    inSubtypes: Set<string>,
  ): Pick<LostUse, "doubt"> | undefined {
    const { inHead } = this.comparison;
    const name = old.name as string;
    const now = (this.namedAfter(site.from).get(name) ?? []).filter(({ line }) => line === site.line);
    if (isProcedure(gone) || old.access) return this.judgeBound(gone, old, site, now);
    const rivals = (this.namedBefore(old.from).get(name) ?? []).filter(
      ({ line, to }) => line === old.line && to !== gone.id,
    );
    const owner = this.after.symbol(gone.parent && inHead(gone.parent));
    const bound = now.filter(({ scope, rule }) => scope === "project" && rule !== "name-only");
    if (bound.length > 0) {
      const onlyBelow =
        rivals.length === 0 && bound.every(({ to, certainty }) => inSubtypes.has(to) && certainty !== "certain");
      if (!onlyBelow || old.rule !== "declared-type" || !owner) return undefined;
      const namesOwner = this.after.edgesFrom(site.from).some(({ to }) => to === owner.id);
      return namesOwner && this.isProven(gone, old, owner) ? {} : { doubt: DOUBTS.inSubtypes };
    }
    if (old.rule === "name-only") return this.isStrongGuess(gone, old, now) ? { doubt: DOUBTS.guessed } : undefined;
    // One of several possible targets is no loss while another stands.
    if (rivals.some(({ to, certainty }) => certainty === "possible" && this.after.symbol(inHead(to))?.name === name))
      return undefined;
    if (this.absent().has(`${site.file}\0${site.line}\0${name}`))
      return old.rule === "hinted-type" || isPart(owner) ? { doubt: DOUBTS.unseen } : {};
    if (!this.isMember(gone)) {
      // A name that is now imported from a package, or held by a variable, leads somewhere.
      const isUnknown = now.some(({ rule }) => /^(unknown-name|unknown-receiver|name-only)$/.test(rule));
      // A name that is not called leaves no edge once it is unknown, and any macro in sight might declare it.
      const wasIncluded = old.kind === "reference" && old.rule === "included" && now.length === 0;
      if (isUnknown || wasIncluded) return { doubt: DOUBTS.unseen };
      if (this.isLeftToAReceiver(gone, old, now)) return { doubt: DOUBTS.receiver };
      return this.isLeftToItsModule(gone, old, now) ? { doubt: DOUBTS.supplied } : undefined;
    }
    // Where the whole type is gone, its users may now have a library's in its place.
    if (gone.parent !== undefined && !owner) return undefined;
    if (owner && this.isProven(gone, old, owner) && now.every(({ scope }) => scope !== "external")) return {};
    // A call that has no edge was taken for a built-in's, as any call on a list's subclass is.
    if (old.kind === "call" && now.length === 0 && (gone.overrides || !isCompound(name))) return undefined;
    return { doubt: owner && hasOutsideBase(this.after, owner.id) ? DOUBTS.outside : DOUBTS.unseen };
  }

  /**
   * For COBOL. A copybook's line has its own target in each program, so one that remains does not replace one that is
   * gone. A paragraph inside a `THRU` range is not named there, so renaming it breaks nothing.
   */
  private judgeBound(
    gone: SymbolRecord,
    old: Edge,
    { file, line }: CodeLine,
    now: Edge[],
  ): Pick<LostUse, "doubt"> | undefined {
    if (this.absent().has(`${file}\0${line}\0${old.name}`)) return {};
    if (now.some(({ scope, to }) => scope === "unresolved" && to.toUpperCase() === gone.name))
      return { doubt: old.rule === "held-function" ? DOUBTS.held : DOUBTS.unseen };
    const wasWritten = this.linksBefore(old.file).has(`${old.line}\0${gone.id}`);
    return wasWritten && now.length === 0 ? { doubt: DOUBTS.unseen } : undefined;
  }

  /**
   * A module with a macro or a star import may have any name, so the linker never finds one absent. But the change
   * gave this name no new source, if it neither wrote the name nor made the module import anything new.
   */
  private isLeftToItsModule({ name, file }: SymbolRecord, old: Edge, now: Edge[]): boolean {
    const home = this.comparison.inHead(file);
    if (old.certainty !== "certain" || !this.after.file(home) || this.sites.wordsWritten().has(name)) return false;
    const importsOf = (graph: IndexedGraph, path: string): string[] =>
      graph.edgesIn(path).flatMap(({ kind, to }) => (kind === "import" ? to : []));
    const imported = new Set(importsOf(this.before, file));
    if (importsOf(this.after, home).some((to) => !imported.has(to))) return false;
    return now.some(({ scope, to }) => scope === "unresolved" || (scope === "external" && imported.has(to)));
  }

  /** A call of a function that is gone is put down to its receiver, if that is an outside one. An unusual name makes that unlikely. */
  private isLeftToAReceiver({ name }: SymbolRecord, old: Edge, now: Edge[]): boolean {
    if (old.kind !== "call" || this.declared().has(name) || !isCompound(name)) return false;
    // The change may have given the name another source.
    if (this.sites.wordsWritten().has(name)) return false;
    if (now.length === 0) return /^(extension|overloaded)$/.test(old.rule);
    return now.every(({ scope, certainty }) => scope === "external" && certainty === "possible");
  }

  /** A guess by name counts where nothing else has that name, and the name is unlikely to be a library's too. */
  private isStrongGuess(gone: SymbolRecord, old: Edge, now: Edge[]): boolean {
    const { inHead } = this.comparison;
    if (this.declared().has(gone.name) || !now.some(({ scope }) => scope === "unresolved")) return false;
    if (!this.after.symbol(gone.parent && inHead(gone.parent)) && !this.after.file(inHead(gone.file))) return false;
    return (
      isCompound(gone.name) ||
      this.before.edgesIn(old.file).some((edge) => edge.certainty === "certain" && edge.toFile === gone.file)
    );
  }

  /**
   * Whether unchanged code surely used a field or an interface's member, which must be declared. The linker proves that
   * only for closed types. A class's methods do not count, since a macro, an annotation or a catch-all may supply one.
   */
  private isProven(member: SymbolRecord, use: Edge, owner: SymbolRecord): boolean {
    const { before, after } = this;
    const [old, now] = [before.symbol(use.from), after.symbol(this.comparison.inHead(use.from))];
    if (old && (old.bodyHash !== now?.bodyHash || old.signatureHash !== now.signatureHash)) return false;
    // Which method runs behind an interface is open, but not which one the call names.
    if (use.certainty !== "certain" && !(owner.kind === "interface" && use.rule === "declared-type")) return false;
    // A field that only assignments declare has no code of its own, and any assignment could still make it.
    if (after.file(owner.file)?.status !== "parsed" || isPart(owner) || member.bodyHash === "") return false;
    if (!isDataMember(member, before.symbol) && owner.kind !== "interface") return false;
    return member.kind === "constant" || !hasOutsideBase(after, owner.id);
  }
}

/** Uses that led to a declaration which the change removes, renames or moves, and now lead to nothing known. */
export function lostUses(comparison: Comparison, changes: Change[]): LostUse[] {
  const [before, uses] = [indexed(comparison.base.graph), new LostUses(comparison)];
  return changes.flatMap(({ id, change, from }) => {
    const gone = before.symbol(change === "removed" ? id : from);
    if (!gone) return [];
    // A member that only moved with its type is found as before.
    const now = from === undefined ? undefined : indexed(comparison.head.graph).symbol(id);
    const followedOwner = gone.parent !== undefined && now?.parent === comparison.inHead(gone.parent);
    return followedOwner && now?.name === gone.name ? [] : uses.of(gone);
  });
}
