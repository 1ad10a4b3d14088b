import type { Use } from "../../languages/contract/facts.ts";
import type { AbsentName, Edge, SourceLink } from "../../model/graph.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { isCertain } from "../evaluation/values.ts";
import { type NamedFunction, namedAround } from "../program/inline-functions.ts";
import type { CompilationUnit, Decl } from "../program/unit.ts";

/** Where an edge ends, and how certain that is. */
export type EdgeTarget = Pick<
  Edge,
  "to" | "scope" | "certainty" | "toFile" | "candidates" | "misfit" | "mismatch" | "access"
> & {
  rule: EdgeRule;
};

export const targetAt = (id: string, path: string, rule: EdgeRule): EdgeTarget => ({
  to: id,
  scope: "project",
  certainty: isCertain(rule) ? "certain" : "possible",
  rule,
  toFile: path,
});

export const symbolTarget = (decl: Decl, rule: EdgeRule): EdgeTarget =>
  targetAt(decl.id as string, decl.unit.path, rule);

/** Collects the edges and source links that start in one file. */
export class FileEdges {
  edges: Edge[] = [];
  links: SourceLink[] = [];
  absentNames: AbsentName[] = [];
  builtinCalls = 0;
  private readonly seen = new Set<string>();

  constructor(
    readonly unit: CompilationUnit,
    readonly named: NamedFunction[] = [],
  ) {}

  /** The symbol that a use stands in, or else the file. */
  ownerOf(use: Pick<Use, "line" | "column" | "owner">, named = this.named): string {
    return namedAround(named, use)?.symbol.id ?? this.unit.decls[use.owner ?? -1]?.id ?? this.unit.path;
  }

  /** Adds an edge that another question has made. */
  adopt(edge: Edge): void {
    this.add(edge.kind, edge.from, edge as EdgeTarget, edge);
  }

  /**
   * Adds the edges that framework conventions give. Their calls replace whatever was guessed for the same name and
   * line.
   */
  adoptConventions(edges: Edge[]): void {
    const siteOf = ({ kind, line, name }: Pick<Edge, "kind" | "line" | "name">): string => `${kind} ${line} ${name}`;
    const bound = new Set(edges.filter(({ kind, scope }) => kind === "call" && scope === "project").map(siteOf));
    const isGuess = ({ scope, rule, certainty }: Edge): boolean =>
      (scope !== "project" && certainty !== "certain") || rule === "name-only";
    if (bound.size > 0) this.edges = this.edges.filter((edge) => !isGuess(edge) || !bound.has(siteOf(edge)));
    this.absentNames = this.absentNames.filter(({ line, name }) => !bound.has(siteOf({ kind: "call", line, name })));
    for (const edge of edges) this.adopt(edge);
  }

  /** Adds an edge. Every call site is kept, but other edges only once for each line. */
  add(
    kind: Edge["kind"],
    from: string,
    target: EdgeTarget,
    at: Pick<Edge, "line" | "name" | "timing" | "fromFile">,
  ): void {
    if (kind !== "call") {
      const key = `${kind}\0${from}\0${target.to}\0${at.line}\0${at.timing ?? target.access}`;
      if (this.seen.has(key)) return;
      this.seen.add(key);
    }
    const { to, scope, certainty, rule, toFile, candidates, misfit, mismatch, access } = target;
    const { line, name, timing, fromFile } = at;
    this.edges.push({
      kind,
      from,
      to,
      scope,
      certainty,
      rule,
      file: this.unit.path,
      line,
      fromFile,
      toFile,
      name,
      timing,
      candidates,
      misfit,
      mismatch,
      access,
    });
  }

  link(
    { line, column, length }: Pick<SourceLink, "line" | "column" | "length">,
    { to, toFile, certainty }: EdgeTarget,
  ): void {
    if (toFile && length > 0) this.links.push({ line, column, length, to, toFile, certain: certainty === "certain" });
  }
}
