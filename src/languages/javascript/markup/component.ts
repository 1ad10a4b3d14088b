import type { Node } from "oxc-parser";
import type { Expr } from "../../contract/facts.ts";
import { type Span, UNKNOWN } from "../../shared/facts-builder.ts";
import { hashSyntax } from "../hash.ts";
import type { Walker } from "../walker.ts";
import { astroRules } from "./astro.ts";
import { MarkupReader, type MarkupRules } from "./reader.ts";
import { MarkupScanner } from "./scanner.ts";
import { declareReactiveNames, svelteRules } from "./svelte.ts";
import type { Flavour, MarkupNode, MarkupProblem } from "./tree.ts";
import { vueRules, walkBlocks } from "./vue.ts";
import { callHooks, declareInstance, declareProps, hasUnseenNames, optionsIn } from "./vue-instance.ts";

/** The markup of a single-file component. */
export interface Markup {
  flavour: Flavour;
  /** The file with its scripts blanked. */
  text: string;
  nodes: MarkupNode[];
  /** Where script may stand in it, in order and with none inside another. */
  codes: Span[];
  flaws: MarkupProblem[];
}

function directiveValues(roots: MarkupNode[]): Span[] {
  const nodes = [...roots];
  for (const node of nodes) if (node.is === "element") for (const child of node.children) nodes.push(child);
  return nodes
    .flatMap((node) => (node.is === "element" ? node.attributes : []))
    .flatMap(({ name, value }) => (/^(v-|[:.@#])/.test(name) ? (value ?? []) : []));
}

export function scanMarkup(text: string, flavour: Flavour): Markup {
  const scanner = new MarkupScanner(text, flavour);
  const nodes = scanner.nodes();
  const codes: Span[] = [];
  const found = [...scanner.codes, ...(flavour === "vue" ? directiveValues(nodes) : [])];
  for (const code of found.sort((a, b) => a.start - b.start))
    if (code.start >= (codes.at(-1)?.end ?? 0)) codes.push(code);
  return { flavour, text, nodes, codes, flaws: scanner.flaws };
}

/** The declaration that the script exports as its default, with the value that it holds. */
function writtenComponent({ out }: Walker): { declaration?: number; value?: Expr } {
  const exported = out.find(out.facts.exports, "default")?.bindings[0];
  const { value } = exported ?? {};
  if (value?.is === "declaration") return { declaration: value.declaration };
  return (value?.is === "name" ? out.find(0, value.name)?.bindings[0] : exported) ?? {};
}

/** The compiler makes a component of the whole file, and exports it as the default. */
function declareComponent(w: Walker, whole: Span): number {
  const hashes = { signatureHash: hashSyntax(), bodyHash: "" };
  const listing = { ...w.out.linesOf(0, whole), signature: "export default component", exported: true, ...hashes };
  const declaration = w.out.declare({ name: "default", kind: "function", listing });
  w.out.declarationAt(declaration).parameters = [{ name: "props", rest: "positional" }];
  if (!w.out.find(w.out.facts.exports, "default"))
    w.out.bind(w.out.facts.exports, { name: "default", space: "value", declaration });
  return declaration;
}

function rulesFor(w: Walker, markup: Markup, statements: Node[], options: number | undefined): MarkupRules {
  if (markup.flavour === "astro") return astroRules;
  if (markup.flavour === "svelte") {
    declareReactiveNames(w, statements);
    return svelteRules();
  }
  const seesScript = markup.nodes.some(
    (node) => node.is === "element" && node.name === "script" && node.attributes.some(({ name }) => name === "setup"),
  );
  // Props and mixins may come from elsewhere, and then no name is provably missing from the template.
  if (hasUnseenNames(w, statements, options)) w.out.wildcard(w.context.scope, { of: UNKNOWN, at: -1 });
  if (seesScript) declareProps(w, statements, w.context.scope);
  if (options !== undefined) {
    declareInstance(w.out, options, w.context.scope);
    callHooks(w, options);
  }
  return vueRules({ options, seesScript });
}

/** Makes the component a symbol, which owns all that its markup uses. Gives what could not be read. */
export function walkComponent(w: Walker, markup: Markup, statements: Node[]): MarkupProblem[] {
  const whole = { start: 0, end: markup.text.trimEnd().length };
  const written = writtenComponent(w);
  const owner = written.declaration ?? declareComponent(w, whole);
  const scope = w.out.scope("block", 0);
  return w.within({ owner, scope, varScope: scope, local: true, deferred: true }, () => {
    const rules = rulesFor(w, markup, statements, optionsIn(w.out, written.value));
    const reader = new MarkupReader(w, markup.text, rules);
    if (markup.flavour === "vue") walkBlocks(reader, markup.nodes);
    else reader.walk(markup.nodes);
    const { name, listing } = w.out.declarationAt(owner);
    if (listing && written.declaration !== undefined) listing.wholeHash ??= listing.bodyHash;
    if (listing) listing.bodyHash = hashSyntax(listing.bodyHash, reader.hash.digest());
    if (listing && name === "default") Object.assign(listing, w.out.linesOf(0, whole), { namedAfterFile: true });
    return [...markup.flaws, ...reader.flaws];
  });
}
