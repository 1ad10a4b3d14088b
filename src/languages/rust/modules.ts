import { groupBy } from "../../model/collections.ts";
import type { Expr } from "../contract/facts.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { noteAttributes } from "./attributes.ts";
import { bindItem, conditionOf } from "./conditions.ts";
import { withOwnMacros, writtenMacro } from "./macro-scope.ts";
import { pathOf, segmentsOf } from "./paths.ts";
import { isPrelude, MACRO_USE } from "./standard.ts";
import { type Handlers, inTypes, type LocalModule, type Walker } from "./walker.ts";

function link(w: Walker, target: Expr, id: SyntaxNode | undefined): void {
  if (id) w.out.mention("link", target, w.identifier(id), id.start, undefined);
}

function bindUse(w: Walker, statement: SyntaxNode, written: readonly SyntaxNode[], alias?: SyntaxNode): void {
  const wholeModule = written.length > 1 && w.text(written.at(-1)) === "self";
  const segments = wholeModule ? written.slice(0, -1) : written;
  const { target, id } = pathOf(w, segments, true);
  const name = w.identifier(alias ?? id);
  // This is how a `macro_rules!` macro gets a path.
  const macro = segments.length === 1 ? writtenMacro(w, w.identifier(id)) : undefined;
  if (macro) {
    link(w, macro, id);
    bindItem(w, { name, space: "macro", alias: true, value: macro, private: w.isPrivate(statement) });
    return;
  }
  if (!wholeModule && target.is === "member") link(w, target.of, segments.at(-2));
  link(w, inTypes(target), id);
  if (!wholeModule && target.is === "member") {
    link(w, target, id);
    link(w, { is: "in", space: "macro", of: target }, id);
  }
  const binding = { name, alias: true, value: target, private: w.isPrivate(statement) };
  const { items } = w.context;
  const namesOwnStart = name === w.identifier(segments[0]);
  // In `use a::b::b`, the module `b` is on the way to the name, and so no twin of it.
  const mayHaveTwin = name !== "_" && !segments.slice(0, -1).some((each) => w.identifier(each) === name);
  if (wholeModule && !namesOwnStart) w.out.bind(items, { ...binding, space: "type" });
  else if (mayHaveTwin && !namesOwnStart) bindItem(w, binding);
  else if (!namesOwnStart) w.out.bind(items, binding);
  // In `use anyhow::anyhow`, the first name goes on meaning the crate.
  else if (segments.length > 1)
    for (const space of ["value", "macro"] as const) w.out.bind(items, { ...binding, space });
  else if (!binding.private)
    w.out.bind(items, { ...binding, space: "type", value: { is: "name", name, scope: w.prelude } });
}

function readUseTree(
  w: Walker,
  statement: SyntaxNode,
  node: SyntaxNode | undefined,
  prefix: readonly SyntaxNode[],
): void {
  const extended = (path: SyntaxNode | undefined): SyntaxNode[] => [...prefix, ...segmentsOf(w, path)];
  if (node?.type === "use_list") for (const each of node.children) readUseTree(w, statement, each, prefix);
  else if (node?.type === "scoped_use_list")
    readUseTree(w, statement, child(node, "list"), extended(child(node, "path")));
  else if (node?.type === "use_as_clause") bindUse(w, statement, extended(child(node, "path")), child(node, "alias"));
  else if (node?.type === "use_wildcard") {
    const segments = extended(node.children[0]);
    const { target, id } = pathOf(w, segments, true);
    link(w, inTypes(target), id);
    // A module sees the private names of those that it lies within.
    const within = segments.every((each) => /^(self|super|crate)$/.test(w.text(each)));
    w.out.wildcard(w.context.items, { of: inTypes(target), private: w.isPrivate(statement), publicOnly: !within });
    const condition = conditionOf(w);
    if (condition) w.conditionalGlobs.push({ scope: w.context.items, condition });
  } else if (node) bindUse(w, statement, extended(node));
}

/** The files that `#[path]` attributes name, and whether one of them holds in every build. */
function pathAttributes(w: Walker): { paths: string[]; always: boolean } {
  const texts = w.context.attributes.map((each) => w.text(each.children[0]));
  const paths = texts.flatMap((text) => /^(?:cfg_attr\b[\s\S]*,\s*)?path\s*=\s*"([^"]*)"/.exec(text)?.[1] ?? []);
  return { paths, always: texts.some((text) => /^path\b/.test(text)) };
}

function declareModule(w: Walker, node: SyntaxNode): void {
  const [id, body] = [child(node, "name"), child(node, "body")];
  if (!id) return;
  const name = w.identifier(id);
  const { items, module: parent } = w.context;
  const { paths, always } = pathAttributes(w);
  const bind = (value: Expr): void =>
    bindItem(w, { name, space: "type", alias: true, value, private: w.isPrivate(node) });
  const exposesMacros = w.hasAttribute(/^macro_use\b/);
  if (body) {
    const scope = w.out.scope("module", w.prelude);
    const listing = { ...w.listing(id, node, w.signature({ start: node.start, end: body.start })), tag: "mod" };
    const owner = w.out.declare({ name, kind: "namespace", listing });
    noteAttributes(w, w.out.declarationAt(owner));
    const module: LocalModule = {
      scope,
      parent,
      folder: `${parent.folder}${(always && paths[0]) || name}/`,
      exposesMacros: exposesMacros && parent.exposesMacros,
    };
    bind({ is: "object", scope });
    // Whatever condition the module is under, its items are under it together.
    const walk = (): void =>
      w.within({ scope, items: scope, module, owner, isWrapped: false }, () => w.each(body.children));
    if (exposesMacros) walk();
    else withOwnMacros(w, walk);
    return;
  }
  const add = (form: string, specifier: string, tentative: boolean): void =>
    bind({
      is: "import",
      import: w.out.import(
        { specifier, form, timing: "load", tentative, member: exposesMacros ? MACRO_USE : undefined },
        node.start,
      ),
    });
  for (const path of paths) add(parent.parent ? "inner-path" : "path", parent.folder + path, false);
  if (!always) add("mod", parent.folder + name, paths.length > 0);
  link(w, inTypes({ is: "name", name, scope: items }), id);
}

function externCrate(w: Walker, node: SyntaxNode): void {
  const [id, alias] = [child(node, "name"), child(node, "alias")];
  const name = w.identifier(alias ?? id);
  const request = { specifier: w.identifier(id), member: name, form: "extern", timing: "load" } as const;
  const value: Expr = { is: "import", import: w.out.import(request, node.start) };
  w.out.bind(w.context.items, { name, space: "type", alias: true, value, private: w.isPrivate(node) });
  link(w, value, id);
  if (w.hasAttribute(/^macro_use\b/)) w.outer(MACRO_USE, request.specifier);
}

/** A `use` brings a name into every namespace that has it, and so cannot be in the one where an item has that name. */
export function separateNamespaces(w: Walker): void {
  for (const { bindings } of w.out.facts.scopes) {
    if (!bindings.some((each) => each.alias && !each.space)) continue;
    for (const namesakes of groupBy(bindings, (each) => each.name).values()) {
      const item = namesakes.find((each) => each.space && each.space !== "macro");
      if (!item) continue;
      // Under a build condition the two may be twins instead.
      for (const each of namesakes) {
        if (!each.alias || each.space || w.conditionalItems.has(each)) continue;
        each.space = item.space === "type" ? "value" : "type";
        bindings.push({ ...each, space: "macro" });
      }
    }
  }
}

/** A path that starts with a name that the file doesn't bind starts at a crate, unless a glob supplies it. */
export function bindCrates(w: Walker): void {
  const { out } = w;
  const bound = new Set<string>();
  const chainOf = (scope: number | undefined): number[] => {
    const chain: number[] = [];
    for (let at = scope; at !== undefined && at !== w.prelude; at = out.scopeAt(at).parent) chain.push(at);
    return chain;
  };
  // Names that were only picked out of tokens come last, since they make no edge.
  for (const { name, scope, at, imported, silent } of w.heads.toSorted(
    (a, b) => Number(a.silent ?? 0) - Number(b.silent ?? 0),
  )) {
    if (bound.has(name) || isPrelude(name) || (!imported && /^\p{Lu}/u.test(name))) continue;
    const chain = chainOf(scope).map((index) => out.scopeAt(index));
    if (chain.some(({ bindings }) => bindings.some((each) => each.name === name && (each.space ?? "type") === "type")))
      continue;
    bound.add(name);
    const tentative = !imported || chain.some((each) => each.wildcards || each.bindings.some((b) => b.name === name));
    const index = out.import({ specifier: name, form: "crate", timing: "load", tentative, silent }, at);
    out.bind(w.prelude, { name, space: "type", alias: true, value: { is: "import", import: index } });
  }
}

export const moduleHandlers: Handlers = {
  use_declaration: (w, node) => readUseTree(w, node, child(node, "argument"), []),
  mod_item: declareModule,
  extern_crate_declaration: externCrate,
};
