import type { CallExpression, Node } from "oxc-parser";
import type { Binding, Expr } from "../../contract/facts.ts";
import { type FactsBuilder, UNKNOWN } from "../../shared/facts-builder.ts";
import { offsetsOf } from "../../shared/lines.ts";
import { callAt } from "../calls.ts";
import { bare, dottedName, keyName, type Walker } from "../walker.ts";

// What a Vue component's template and `this` can see. See https://vuejs.org/api/options-state.html.

/** The scope of the object that a value is, or that is handed to a function such as `defineComponent`. */
export function optionsIn(out: FactsBuilder, value: Expr | undefined, seen = new Set<Expr>()): number | undefined {
  if (!value || seen.has(value)) return undefined;
  seen.add(value);
  if (value.is === "object") return value.scope;
  if (value.is === "typed") return optionsIn(out, value.of, seen);
  if (value.is === "name") return optionsIn(out, out.find(value.scope, value.name)?.bindings[0]?.value, seen);
  return value.is === "result" ? optionsIn(out, out.facts.uses[value.use]?.args?.[0]?.value, seen) : undefined;
}

export const optionOf = (out: FactsBuilder, options: number | undefined, name: string): Binding | undefined =>
  options === undefined ? undefined : out.find(options, name)?.bindings.at(-1);

/** The names in a list of texts, or the keys of an object. */
function listedNames(out: FactsBuilder, value: Expr | undefined): string[] {
  if (value?.is === "object") return out.scopeAt(value.scope).bindings.map(({ name }) => name);
  return value?.is === "list" ? value.items.flatMap((item) => (item.is === "literal" ? String(item.value) : [])) : [];
}

const declareAll = (out: FactsBuilder, scope: number, names: string[]): void => {
  for (const name of names) out.bind(scope, { name, space: "value", value: UNKNOWN });
};

/** Fills a scope with what the options give an instance, and lets `this` in each of the options see it. */
export function declareInstance(out: FactsBuilder, options: number, scope: number): void {
  const option = (name: string): Binding | undefined => optionOf(out, options, name);
  const returnedBy = (name: string): Expr[] => {
    const declaration = option(name)?.declaration;
    return declaration === undefined ? [] : (out.declarationAt(declaration).returned ?? []);
  };
  const mixins = option("mixins")?.value;
  const bases = [...(mixins?.is === "list" ? mixins.items : []), option("extends")?.value ?? []].flat();
  const sources = [
    ...bases.flatMap((of) => ["methods", "computed"].map((name): Expr => ({ is: "member", of, name }))),
    ...["filters", "computed", "methods"].flatMap((name) => option(name)?.value ?? []),
    ...["data", "asyncData", "setup"].flatMap(returnedBy),
  ];
  // Of namesakes the later one holds, so a component's own method hides a mixin's.
  for (const [at, of] of sources.entries()) out.wildcard(scope, { of, at });
  for (const name of ["props", "inject"]) declareAll(out, scope, listedNames(out, option(name)?.value));
  const groups = ["methods", "computed", "watch"].map((name) => option(name)?.value);
  for (const receiver of [options, ...groups.flatMap((group) => (group?.is === "object" ? group.scope : []))])
    out.wildcard(receiver, { of: { is: "object", scope }, at: -1 });
}

const HOOK =
  /^(setup|data|provide|render|head|fetch|asyncData|errorCaptured|serverPrefetch|(before[A-Z]\w+)|created|mounted|updated|(de)?activated|unmounted|destroyed)$/;

/** Vue itself calls a component's hooks and watchers. */
export function callHooks(w: Walker, options: number): void {
  const watch = optionOf(w.out, options, "watch")?.value;
  const watchers = watch?.is === "object" ? w.out.scopeAt(watch.scope).bindings : [];
  for (const { name, declaration } of [
    ...w.out.scopeAt(options).bindings.filter((each) => HOOK.test(each.name)),
    ...watchers,
  ]) {
    const listing = declaration === undefined ? undefined : w.out.declarationAt(declaration).listing;
    const at = listing && offsetsOf(listing)?.nameAt;
    if (declaration !== undefined && at !== undefined)
      callAt(w, { target: { is: "declaration", declaration }, name, at });
  }
}

function membersOfType(type: Node | undefined, statements: Node[], seen = new Set<Node>()): string[] {
  if (!type || seen.has(type)) return [];
  seen.add(type);
  const membersOf = (inner: Node | undefined): string[] => membersOfType(inner, statements, seen);
  switch (type.type) {
    case "TSTypeLiteral":
      return type.members.flatMap(membersOf);
    case "TSInterfaceDeclaration":
      return [...type.body.body, ...type.extends.map(({ expression }) => expression)].flatMap(membersOf);
    case "TSPropertySignature":
    case "TSMethodSignature":
      return [keyName(type.key, type.computed) ?? []].flat();
    case "TSIntersectionType":
    case "TSUnionType":
      return type.types.flatMap(membersOf);
    case "TSTypeAliasDeclaration":
      return membersOf(type.typeAnnotation);
    case "TSTypeReference":
      return membersOf(type.typeName);
    case "Identifier":
      return statements
        .map((each) => (each.type === "ExportNamedDeclaration" ? (each.declaration ?? each) : each))
        .filter((each) => "id" in each && each.id && dottedName(each.id) === type.name)
        .flatMap(membersOf);
    default:
      return [];
  }
}

/** The calls of `defineProps` at the top level. */
const propsCalls = (statements: Node[]): CallExpression[] =>
  statements
    .flatMap((each): Node[] => {
      if (each.type === "VariableDeclaration") return each.declarations.flatMap(({ init }) => init ?? []);
      return each.type === "ExpressionStatement" ? [each.expression] : [];
    })
    .map(bare)
    .map((each) =>
      each.type === "CallExpression" && dottedName(each.callee) === "withDefaults" ? each.arguments[0] : each,
    )
    .flatMap((call) => (call?.type === "CallExpression" && dottedName(call.callee) === "defineProps" ? call : []));

export function hasUnseenNames({ out }: Walker, statements: Node[], options: number | undefined): boolean {
  const isWrittenOut = ({ typeArguments, arguments: [given] }: CallExpression): boolean =>
    /^(TSTypeLiteral|ObjectExpression|ArrayExpression)$/.test((typeArguments?.params[0] ?? given)?.type ?? "");
  const props = optionOf(out, options, "props")?.value;
  return (
    !propsCalls(statements).every(isWrittenOut) ||
    (props !== undefined && props.is !== "object" && props.is !== "list") ||
    ["mixins", "extends"].some((name) => optionOf(out, options, name))
  );
}

/** The props of `<script setup>` are names in its template, unless the script has the name itself. */
export function declareProps({ out }: Walker, statements: Node[], scope: number): void {
  const typed = propsCalls(statements).flatMap(({ typeArguments }) =>
    membersOfType(typeArguments?.params[0], statements),
  );
  const listed = listedNames(out, out.facts.uses.find(({ name }) => name === "defineProps")?.args?.[0]?.value);
  declareAll(
    out,
    scope,
    [...typed, ...listed].filter((name) => !out.find(0, name)),
  );
}
