import type { CallExpression, NewExpression, Node } from "oxc-parser";
import type { Expr, Facts, Import, Use } from "../contract/facts.ts";
import type { FactsBuilder } from "../shared/facts-builder.ts";
import { writtenText } from "./commonjs.ts";
import { FORM, INERT_SPECIFIER, PATTERN_SEPARATOR } from "./forms.ts";
import { scriptRules } from "./lookup.ts";
import { bare, dottedName, keyName, type Walker } from "./walker.ts";

// Files that bundlers, frameworks and test runners load, though no import statement names them.

function propertyOf(object: Node | undefined, name: string): Node | undefined {
  if (object?.type !== "ObjectExpression") return undefined;
  const found = object.properties.find((each) => each.type === "Property" && keyName(each.key, each.computed) === name);
  return found?.type === "Property" ? found.value : undefined;
}

const isOfMeta = (node: Node): boolean => node.type === "MemberExpression" && bare(node.object).type === "MetaProperty";

const literalOf = (node: Node | undefined): unknown => (node?.type === "Literal" ? node.value : undefined);

/** See https://vite.dev/guide/features#glob-import. */
function globImport(w: Walker, node: CallExpression, isEager: boolean): void {
  const [first, options] = node.arguments;
  const patterns = (first?.type === "ArrayExpression" ? first.elements : [first]).map(writtenText);
  if (!first || patterns.includes(undefined)) return;
  const query = writtenText(propertyOf(options, "query") ?? propertyOf(options, "as")) ?? "";
  const runs = (isEager || literalOf(propertyOf(options, "eager")) === true) && !INERT_SPECIFIER.test(`?${query}`);
  const base = writtenText(propertyOf(options, "base"));
  const specifier = patterns
    .map((pattern = "") => (base ? pattern.replace(/^(!?)(?=\.)/, (_, not) => `${not}${base}/`) : pattern))
    .join(PATTERN_SEPARATOR);
  w.out.import({ specifier, timing: runs ? "load" : "deferred", form: FORM.glob }, node.start);
}

/** See https://webpack.js.org/guides/dependency-management/#requirecontext. */
function contextImport(w: Walker, node: CallExpression): void {
  const [folder, deep, filter, mode] = node.arguments;
  const pattern = filter?.type === "Literal" && "regex" in filter ? filter.regex : undefined;
  const path = writtenText(folder);
  if (path === undefined || (filter && !pattern)) return;
  const specifier = `${path.replace(/\/$/, "")}/${literalOf(deep) === false ? "*" : "**"}`;
  const member = pattern && `/${pattern.pattern}/${pattern.flags}`;
  const runs = !w.context.deferred && (writtenText(mode) ?? "sync") === "sync";
  w.out.import({ specifier, member, timing: runs ? "load" : "deferred", form: FORM.context }, node.start);
}

/** The path in `new URL("./job.js", import.meta.url)`, also through a variable or `href`. */
function urlPath(out: FactsBuilder, given: Expr | undefined): string | undefined {
  const url = given?.is === "member" && given.name === "href" ? given.of : given;
  const value = url?.is === "name" ? out.find(url.scope, url.name)?.bindings[0]?.value : url;
  const use = value?.is === "result" ? out.facts.uses[value.use] : undefined;
  const [path, base] = use?.name === "URL" ? (use.args ?? []).map((each) => each.value) : [];
  const isBeside = base?.is === "member" && base.of.is === "name" && base.of.name === "import.meta";
  return isBeside && path?.is === "literal" && typeof path.value === "string" ? path.value : undefined;
}

const WORKERS = /^(Worker|SharedWorker|register|addModule|fork)$/;

/** Notes what a call loads besides running. */
export function noteLoads(w: Walker, node: CallExpression | NewExpression, use: Use): void {
  const [first, second] = node.arguments;
  if (WORKERS.test(use.name)) {
    const specifier = urlPath(w.out, use.args?.[0]?.value);
    if (specifier) w.out.import({ specifier, timing: "deferred", form: FORM.worker }, node.start);
  }
  if (node.type !== "CallExpression") return;
  if (/^glob(Eager)?$/.test(use.name)) {
    const isAstro = dottedName(node.callee) === "Astro.glob";
    if (isAstro || isOfMeta(bare(node.callee))) globImport(w, node, use.name === "globEager");
  } else if (use.name === "context" && dottedName(node.callee) === "require.context") contextImport(w, node);
  else if (/^(mock|doMock|(require|import)Actual)$/.test(use.name)) {
    const runner = /^(jest|vi)\.\w+$/.exec(dottedName(node.callee) ?? "")?.[1];
    const specifier = writtenText(first?.type === "ImportExpression" ? first.source : first);
    const isActual = use.name.endsWith("Actual");
    if (!runner || !specifier || (second && !isActual)) return;
    const form = isActual ? "require" : runner === "vi" ? FORM.vitestMock : FORM.jestMock;
    w.out.import({ specifier, timing: "deferred", form, silent: true, direct: true }, node.start);
  }
}

/** A bundler takes `` import(`./locales/${name}.js`) `` for any file that fits. */
export function noteVariableImport(w: Walker, source: Node): void {
  if (source.type !== "TemplateLiteral" || source.expressions.length === 0) return;
  const specifier = source.quasis.map(({ value }) => value.cooked).join("*");
  if (/^[.@~$][^*]*\/.*\.\w+$/.test(specifier))
    w.out.import({ specifier, timing: "deferred", form: FORM.variable, silent: true, direct: true }, source.start);
}

/** The compiler imports the functions that JSX turns into. Without a pragma, the project's settings say from where. */
export function noteJsxRuntime(w: Walker, comments: { value: string }[]): void {
  const pragmas = comments.slice(0, 10).map(({ value }) => value);
  if (!w.hasJsx || pragmas.some((text) => /@jsxRuntime\s+classic|@jsx\s/.test(text))) return;
  const source = pragmas.map((text) => /@jsxImportSource\s+([^\s*]+)/.exec(text)?.[1]).find(Boolean);
  const request: Omit<Import, "line"> = source
    ? { specifier: `${source}/jsx-runtime`, timing: "load" }
    : { specifier: "jsx-runtime", timing: "load", form: FORM.jsxRuntime, tentative: true };
  w.out.import(request, 0);
}

/** A framework may import, unasked, any name that the file uses and does not declare. */
export function noteFreeNames(out: FactsBuilder, { uses, imports }: Facts): void {
  const lines = new Map<string, number>();
  for (const { kind, target, line } of uses) {
    if (target.is !== "name" || kind === "type" || scriptRules.isGlobal(target.name)) continue;
    if (!out.find(target.scope, target.name)) lines.set(target.name, Math.min(line, lines.get(target.name) ?? line));
  }
  for (const [specifier, line] of lines) {
    // A tag is only looked up as its component renders.
    const timing = specifier.startsWith("<") ? "deferred" : "load";
    imports.push({ specifier, line, timing, form: FORM.free, silent: true, direct: true });
  }
}
