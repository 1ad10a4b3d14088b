import type { WrittenName } from "../../../model/linked.ts";
import type { Declaration, Expr, Facts } from "../../contract/facts.ts";
import { FactsBuilder, type Span } from "../../shared/facts-builder.ts";
import { Fingerprint } from "../../shared/fingerprint.ts";
import { blank, blankRanges } from "../../shared/lines.ts";
import { child, childOfType, hashNodes, type Parse, type SyntaxNode, type SyntaxTree } from "../../shared/syntax.ts";
import { walkType } from "../declarations.ts";
import { readDirectives } from "../directives.ts";
import { finish, loadCSharp, walkerFor } from "../extract.ts";
import { IMPORTS_PREFIX, OPENED_CLASSES, OWN_CLASS, withArity } from "../names.ts";
import { open, openGlobals, readUsing } from "../namespaces.ts";
import { memberAt } from "../patterns.ts";
import { parseSource } from "../source.ts";
import { namespaceValue, typeOf } from "../types.ts";
import type { Handlers, Walker } from "../walker.ts";
import { GeneratedSource } from "./generated-source.ts";
import { NAMESPACE_LEVELS } from "./places.ts";
import { RazorScanner } from "./scanner.ts";

const byStart = (a: Span, b: Span): number => a.start - b.start;

/** The class that the Razor compiler would write, without its name and its method that renders. */
function classDraft({ text, head, members }: RazorScanner): GeneratedSource {
  const generated = new GeneratedSource(text);
  const listed = (spans: Span[]): (string | Span)[] => spans.flatMap((span, index) => (index > 0 ? [",", span] : span));
  for (const using of head.usings) generated.add("using ", using, ";\n");
  const ends = head.typeParameters.map(({ start, end }) => start + text.slice(start, end).search(/\s|$/));
  generated.add(...head.attributes, "class _");
  if (ends.length > 0)
    generated.add(
      "<",
      ...listed(head.typeParameters.map(({ start }, at) => ({ start, end: ends[at] as number }))),
      ">",
    );
  const bases = [...(head.inherits ? [head.inherits] : []), ...head.bases];
  if (bases.length > 0) generated.add(":", ...listed(bases));
  generated.add(...head.typeParameters.map(({ end }, at) => ({ start: ends[at] as number, end })));
  return generated.add("{\n").append(members).add("}");
}

/** The file with all but its C# blanked. Markup is a value, and is not to be quoted as code. */
function onlyCode(text: string, spans: Span[]): string {
  let code = "";
  for (const { start, end } of spans.sort(byStart))
    code += blank(text.slice(code.length, start)) + text.slice(Math.max(start, code.length), end);
  return code + blank(text.slice(code.length));
}

function hashMarkup({ text, apart }: RazorScanner): string {
  const outermost: Span[] = [];
  for (const span of apart.toSorted(byStart)) if (span.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(span);
  const hash = new Fingerprint();
  hash.add(blankRanges(text, outermost).replace(/\s+/g, ""));
  return hash.digest();
}

const isWritten = (w: Walker, node: SyntaxNode, keyword: string): boolean =>
  /^\w+\b/.exec(w.code.slice(node.start, node.start + keyword.length + 1))?.[0] === keyword;

/** A component, or a tag in one that is its parameter if it has one of that name. */
function element(w: Walker, node: SyntaxNode): void {
  const [subject, content] = node.children;
  const { component: around, scope } = w.context;
  const component = w.within({}, () => {
    if (subject?.type !== "identifier" || isWritten(w, node, "lock")) return w.visit(subject);
    if (around) open(w, around);
    w.visit(subject);
    return { is: "typed", type: { is: "named", name: { is: "name", name: w.text(subject), scope } } } satisfies Expr;
  });
  w.within({ component }, () => w.visit(content));
}

function yielded(w: Walker, node: SyntaxNode): void {
  const [path] = node.children;
  if (path && !isWritten(w, node, "yield")) memberAt(w, { is: "name", name: "Model", scope: w.context.scope }, path);
  else w.visit(path);
}

const templateHandlers: Handlers = { lock_statement: element, yield_statement: yielded };

function declareClass(w: Walker, scanner: RazorScanner, node: SyntaxNode): number {
  const { text, head } = scanner;
  const arity = head.typeParameters.length;
  const spans = node.children.filter((each) => /^(type_parameter|base)_list$/.test(each.type));
  const declaration: Declaration = {
    name: "",
    kind: "class",
    listing: {
      ...w.out.linesOf(0, { start: 0, end: text.trimEnd().length }),
      signature: "",
      exported: true,
      signatureHash: hashNodes(w.code, spans),
      bodyHash: hashMarkup(scanner),
    },
    statics: w.out.scope("class"),
    mergeKey: withArity(OWN_CLASS, arity),
    decorators: [],
  };
  const index = w.out.declare(declaration);
  w.out.bind(0, { name: OWN_CLASS, declaration: index });
  // A tag names a generic component without its type arguments.
  for (const specifier of new Set([OWN_CLASS, withArity(OWN_CLASS, arity)])) namespaceValue(w, specifier, "class");
  return index;
}

/** An imports file passes its base class and what it injects on to the files below it. */
function inherit(w: Walker, { head, hasComponents }: RazorScanner, index: number, scope: number): void {
  const declaration = w.out.declarationAt(index);
  const name = hasComponents ? "ComponentBase" : "RazorPage`1";
  const { bases = [] } = declaration;
  const written = head.inherits && bases[0]?.type.is === "named" ? bases[0].type.name : undefined;
  if (written) w.out.bind(0, { name: IMPORTS_PREFIX + name, alias: true, value: written });
  else declaration.bases = [{ type: { is: "named", name: { is: "name", name, scope } }, line: 1 }, ...bases];
  if (w.out.scopeAt(declaration.statics ?? 0).bindings.length > 0)
    w.out.bind(0, {
      name: IMPORTS_PREFIX + OPENED_CLASSES,
      alias: true,
      value: { is: "declaration", declaration: index },
    });
}

/** The pages that a file is, and the other views that it names in a tag or as its layout. */
function writtenNamesOf(w: Walker, scanner: RazorScanner, nodes: SyntaxNode[]): WrittenName[] {
  const layouts = nodes
    .filter((node) => node.type === "assignment_expression" && w.text(child(node, "left")) === "Layout")
    .flatMap(({ children }) => children.filter(({ type }) => type === "string_literal"));
  const named = (kind: string, span: Span): WrittenName => ({
    kind,
    name: scanner.written(span).replace(/^"(.*)"$/, "$1"),
    line: w.out.lines.line(span.start),
  });
  return [
    ...scanner.head.pages.map((span) => named("page", span)),
    ...[...scanner.partials, ...layouts].map((span) => named("view", span)),
  ];
}

function parseGenerated(parse: Parse, generated: GeneratedSource): SyntaxTree {
  return generated.placed(parseSource(parse, generated.text));
}

export async function extractRazor(text: string, extension: string): Promise<Facts> {
  const scanner = new RazorScanner(text, extension === ".razor");
  scanner.markup();
  const { head } = scanner;
  const parse = await loadCSharp();
  const model = head.model ? ["return default(", head.model, ");"] : [];
  const drafts = [
    classDraft(scanner),
    new GeneratedSource(text)
      .add("{", ...model)
      .append(scanner.render)
      .add("\n}"),
  ];
  const [ofClass, ofMarkup] = drafts.map((generated) => parseGenerated(parse, generated)) as [SyntaxTree, SyntaxTree];
  const code = onlyCode(
    text,
    drafts.flatMap(({ spans }) => spans),
  );
  const type = childOfType(ofClass.root, "class_declaration");
  const usings = ofClass.root.children.filter((each) => each.type === "using_directive");
  const statements = ofMarkup.root.children.flatMap((each) => childOfType(each, "block")?.children ?? each);
  const parts = [...usings, ...(type?.children ?? [ofClass.root]), ...statements].flatMap((each) =>
    each.field === "body" ? each.children : each,
  );
  const tree: SyntaxTree = {
    ...ofClass,
    text: code,
    root: { ...ofClass.root, children: parts.toSorted(byStart) },
    comments: [...ofClass.comments, ...ofMarkup.comments].sort(byStart),
    errors: [...ofClass.errors, ...ofMarkup.errors, ...scanner.unclosed].sort((a, b) => a - b),
  };

  const out = new FactsBuilder(text);
  const w = walkerFor(out, code, tree, readDirectives(code, out.lines), templateHandlers);
  out.facts.packageName = head.namespace && scanner.written(head.namespace);
  openGlobals(w);
  const openNamespaces = (): void => {
    for (let level = NAMESPACE_LEVELS; level >= 0; level--) open(w, namespaceValue(w, `${level}`, "enclosing"));
  };
  const lookup = w.within({}, () => {
    openNamespaces();
    return w.context.scope;
  });
  for (const using of usings) readUsing(w, using, lookup, IMPORTS_PREFIX);
  openNamespaces();
  const node = type ?? { ...ofClass.root, children: [] };
  const index = declareClass(w, scanner, node);
  walkType(w, node, index, () => {
    const members = w.context.members as number;
    w.inBlock(() => {
      const [first, ...rest] = statements;
      if (head.model)
        w.out.bind(members, { name: "Model", space: "value", type: typeOf(w, child(first?.children[0], "type")) });
      for (const each of head.model ? rest : statements) w.visit(each);
    });
  });
  inherit(w, scanner, index, w.context.scope);
  out.facts.writtenNames = writtenNamesOf(w, scanner, ofMarkup.nodes);
  return finish(w, tree);
}
