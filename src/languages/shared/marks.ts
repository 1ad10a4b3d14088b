import { append } from "../../model/collections.ts";
import type { IdiomMark } from "../../model/marks.ts";
import { type BehaviourEffect, describeBehaviour, type FunctionFrame, type Occurrence } from "./behaviour.ts";
import type { FactsBuilder, Span } from "./facts-builder.ts";
import { MOST_PLACES } from "./limits.ts";
import { child, childOfType, type SyntaxNode, type SyntaxTree } from "./syntax.ts";
import { words } from "./tables.ts";

interface Typed extends Span {
  type: string;
}

/** What a test may ask about a node's surroundings. */
export interface NodeContext<Node> {
  text(node: Span | null | undefined): string;
  /** The parent at 1, its parent at 2. */
  above(levels: number): Node | undefined;
}

/** An idiom's test may give the span to show in place of the node. */
export type NodeTest<Node> = (node: Node, around: NodeContext<Node>) => boolean | Span | null | undefined;

/** Node types, with spaces between them; or such lists, each with a test that the node must pass. */
export type NodePattern<Node> = string | Record<string, true | NodeTest<Node>>;

export interface MarkTable<Node> {
  /** The nodes that a `return` leaves. */
  functions: string;
  behaviour: Partial<Record<BehaviourEffect, NodePattern<Node>>>;
  /** What names the error, in a node that raises one. */
  raised(node: Node, around: NodeContext<Node>): Span | null | undefined;
  /** Each needs a note in the family's `idioms.yml`. */
  idioms: Record<string, NodePattern<Node>>;
}

type MarkRule<Node> = { test: true | NodeTest<Node> } & ({ effect: BehaviourEffect } | { idiom: string });

function rulesByType<Node>({ behaviour, idioms }: MarkTable<Node>): Map<string, MarkRule<Node>[]> {
  const rules = new Map<string, MarkRule<Node>[]>();
  const add = (pattern: NodePattern<Node>, meaning: { effect: BehaviourEffect } | { idiom: string }): void => {
    for (const [types, test] of Object.entries(typeof pattern === "string" ? { [pattern]: true as const } : pattern))
      for (const type of words(types)) append(rules, type, { test, ...meaning });
  };
  for (const [effect, pattern] of Object.entries(behaviour)) add(pattern, { effect: effect as BehaviourEffect });
  for (const [idiom, pattern] of Object.entries(idioms)) add(pattern, { idiom });
  return rules;
}

/** `errors.NotFound` names an error; `error` is only a variable that holds one. */
const errorName = (written: string): string | undefined =>
  /^(?:[\p{L}\p{N}_$]*(?:\.|::|\\))*(_*\p{Lu}[\p{L}\p{N}_]*)(?:<.*>)?$/u.exec(written.slice(0, 200))?.[1];

function idiomMarks(out: FactsBuilder, code: string, found: Map<string, Span[]>): IdiomMark[] {
  return [...found.keys()].sort().map((idiom) => {
    const spans = (found.get(idiom) as Span[]).sort((a, b) => a.start - b.start);
    const places: IdiomMark["places"] = [];
    for (const { start, end } of spans) {
      if (places.length === MOST_PLACES) break;
      const line = out.lines.line(start);
      if (line === places.at(-1)?.line) continue;
      places.push({ line, endLine: out.lines.line(start + Math.max(0, code.slice(start, end).trimEnd().length - 1)) });
    }
    return { idiom, count: spans.length, places };
  });
}

/** Shows every node to `see`, each before those that it holds. The root's depth is 0. */
export type Nodes<Node> = (see: (node: Node, depth: number) => void) => void;

/** Makes the function that marks a file's idioms and its symbols' behaviour. Call that after the symbols are listed. */
export function marker<Node extends Typed>(table: MarkTable<Node>) {
  const rules = rulesByType(table);
  const functions = new Set(words(table.functions));
  for (const type of functions) rules.set(type, rules.get(type) ?? []);
  return (out: FactsBuilder, code: string, forEachNode: Nodes<Node>): void => {
    const occurrences: Occurrence[] = [];
    const idioms = new Map<string, Span[]>();
    const path: Node[] = [];
    const frames: (FunctionFrame | undefined)[] = [];
    let current = 0;
    const around: NodeContext<Node> = {
      text: (node) => (node ? code.slice(node.start, node.end) : ""),
      above: (levels) => path[current - levels],
    };
    forEachNode((node, depth) => {
      const outer = depth > 0 ? frames[depth - 1] : undefined;
      path[depth] = node;
      frames[depth] = outer;
      const own = rules.get(node.type);
      if (!own) return;
      current = depth;
      const frame = functions.has(node.type) ? { start: node.start, outer } : outer;
      frames[depth] = frame;
      for (const rule of own) {
        const found = rule.test === true || rule.test(node, around);
        if (!found) continue;
        const { start, end } = found === true || "effect" in rule ? node : found;
        if ("idiom" in rule) append(idioms, rule.idiom, { start, end });
        else {
          const name = rule.effect === "raises" ? errorName(around.text(table.raised(node, around))) : undefined;
          occurrences.push({ effect: rule.effect, start, end, frame, name });
        }
      }
    });
    describeBehaviour(out, code, occurrences);
    if (idioms.size > 0) out.facts.idioms = idiomMarks(out, code, idioms);
  };
}

/**
 * As `marker`, for a tree-sitter tree. It needs no walk of its own, since the nodes were put in order as they were
 * copied.
 */
export function treeMarker(table: MarkTable<SyntaxNode>): (out: FactsBuilder, code: string, tree: SyntaxTree) => void {
  const mark = marker(table);
  return (out, code, { nodes, depths }) =>
    mark(out, code, (see) => {
      for (let index = 0; index < nodes.length; index++) see(nodes[index] as SyntaxNode, depths[index] as number);
    });
}

export const hasToken =
  (token: string): NodeTest<SyntaxNode> =>
  (node) =>
    node.tokens.includes(token);

export const hasField =
  (field: string): NodeTest<SyntaxNode> =>
  (node) =>
    child(node, field) !== undefined;

export const hasChild =
  (type: string): NodeTest<SyntaxNode> =>
  (node) =>
    childOfType(node, type) !== undefined;

/** Passes a node whose child at a field is spelt so. */
export const spelt =
  (field: string, spelling: RegExp): NodeTest<SyntaxNode> =>
  (node, { text }) =>
    spelling.test(text(child(node, field)));

export const under =
  (type: string, levels = 1): NodeTest<SyntaxNode> =>
  (_, { above }) =>
    above(levels)?.type === type;
