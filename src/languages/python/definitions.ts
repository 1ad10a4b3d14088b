import type { Base, Declaration, Expr, Parameter } from "../contract/facts.ts";
import { either, sample, UNKNOWN } from "../shared/facts-builder.ts";
import type { SignatureText } from "../shared/source-code.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { dedent } from "../shared/text.ts";
import { mayMakeAnother } from "./allocation.ts";
import { bindTypeParameters, typeOf } from "./annotations.ts";
import { recordCall } from "./expressions.ts";
import { readPytestRole, requestFixture, requestMarkedFixtures } from "./pytest.ts";
import { type Context, type Handlers, isDocstring, lastName, plainString, type Walker } from "./walker.ts";

export function docstringOf(w: Walker, body: SyntaxNode | undefined): string | undefined {
  const first = body?.children[0];
  return isDocstring(first) ? dedent(plainString(w, first?.children[0])?.replace(/\\\n/g, "") ?? "") : undefined;
}

const IMPLICITLY_STATIC = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

/** Reads the parameters where the function stands, since that is where defaults and annotations are worked out. */
function readParameters(w: Walker, list: SyntaxNode | undefined): { parameter: Parameter; value?: Expr; at: number }[] {
  let keywordOnly: true | undefined;
  return (list?.children ?? []).flatMap((node) => {
    const target = node.type.endsWith("parameter") ? (node.children[0] as SyntaxNode) : node;
    if (target.type === "keyword_separator") keywordOnly = true;
    if (target.type.endsWith("_separator")) return [];
    const rest =
      target.type === "list_splat_pattern"
        ? "positional"
        : target.type === "dictionary_splat_pattern"
          ? "keyword"
          : undefined;
    const [written, fallback] = [child(node, "type"), child(node, "value")];
    const firstUse = w.out.facts.uses.length;
    const parameter: Parameter = {
      name: w.text(rest ? target.children[0] : target),
      type: written && typeOf(w, written),
      optional: fallback && true,
      rest,
      keywordOnly,
    };
    if (rest) keywordOnly = true;
    const value = fallback && w.visit(fallback);
    // Calls in its annotation or default, such as `Depends(…)`, are how Python marks a parameter.
    const marks = w.out.facts.uses.length - firstUse;
    if (marks > 0) parameter.decorators = Array.from({ length: marks }, (_, at) => firstUse + at);
    return [{ parameter, value, at: target.start }];
  });
}

function bindParameters(
  w: Walker,
  parameters: ReturnType<typeof readParameters>,
  { expected, role, index }: FunctionParts,
): void {
  for (const [position, { parameter, value: fallback, at }] of parameters.entries()) {
    const { name, type, rest } = parameter;
    const item: Expr = type ? { is: "typed", type } : UNKNOWN;
    const injected = role && !rest && !fallback ? requestFixture(w, name, at, index) : undefined;
    const given: Expr = injected ?? (expected ? { is: "parameter", of: expected, position } : UNKNOWN);
    if (rest)
      w.bind(
        { name, value: rest === "keyword" ? { is: "map", keys: [], items: [item] } : { is: "list", items: [item] } },
        0,
      );
    else w.bind({ name, type, value: type ? undefined : either([given, ...(fallback ? [fallback] : [])]) }, 0);
  }
}

interface FunctionParts {
  index: number;
  node: SyntaxNode;
  /** What its first parameter is, if it is a method. */
  receives?: "instance" | "class";
  expected?: Expr;
  /** pytest fills in the parameters of both. */
  role?: "test" | "fixture";
}

function walkFunction(w: Walker, parts: FunctionParts): void {
  const { index, node, receives, role } = parts;
  const declaration = w.out.declarationAt(index);
  const parameters = readParameters(w, child(node, "parameters"));
  const returns = child(node, "return_type");
  declaration.type = returns && typeOf(w, returns);
  const { inClass, closure, timing, receiver: outer } = w.context;
  const first =
    inClass !== undefined && receives && !parameters[0]?.parameter.rest ? parameters.shift()?.parameter : undefined;
  declaration.parameters = parameters.map((each) => each.parameter);

  const scope = w.out.scope("function", closure);
  declaration.scope = scope;
  const [returned, yielded]: [Expr[], Expr[]] = [[], []];
  const hidden = declaration.parameters.some((each) => each.name === outer?.name);
  const receiver =
    first && inClass !== undefined
      ? { name: first.name, owner: inClass, static: receives === "class" }
      : hidden
        ? undefined
        : outer;
  const inside: Context = {
    scope,
    body: scope,
    closure: scope,
    owner: w.context.owner,
    receiver,
    timing: timing === "type" ? timing : "deferred",
    outerNames: new Map(),
    returned,
    yielded,
  };
  const around = w.context;
  w.context = inside;
  if (first && receiver)
    w.bind(
      {
        name: first.name,
        value: {
          is: "self",
          of: { is: "declaration", declaration: receiver.owner },
          static: receiver.static || undefined,
        },
      },
      0,
    );
  bindParameters(w, parameters, parts);
  const result = w.visit(child(node, "body"));
  w.context = around;

  if (node.type === "lambda") returned.push(result);
  if (role === "fixture") {
    // A test gets what its fixture yields, or awaits.
    declaration.returned = [...returned, ...sample(yielded)];
    if (yielded.length > 0 && declaration.type?.is === "named") declaration.type = declaration.type.args?.[0];
  } else if (yielded.length > 0) declaration.returned = [{ is: "list", items: sample(yielded) }];
  else {
    declaration.returned = returned;
    declaration.async = node.tokens.includes("async") || undefined;
  }
}

/** Runs `walk` with the definition's own type parameters in scope. */
function withTypeParameters(w: Walker, node: SyntaxNode, declaration: Declaration, walk: () => void): void {
  const list = child(node, "type_parameters");
  if (list) {
    const [scope, closure] = [w.out.scope("block", w.context.scope), w.out.scope("block", w.context.closure)];
    w.within({ scope, closure }, () => {
      declaration.typeParameters = bindTypeParameters(w, list);
      for (const { name } of w.out.scopeAt(scope).bindings)
        w.out.bind(closure, { name, alias: true, value: { is: "name", name, scope } });
      walk();
    });
  } else walk();
}

function applyDecorators(w: Walker, decorators: readonly SyntaxNode[], index: number): void {
  const decorated = { value: { is: "declaration", declaration: index } } as const;
  const uses = decorators.flatMap(({ children: [expression] }) => {
    // `@total.setter` only joins a setter to its property.
    if (!expression || (expression.type === "attribute" && /^(setter|deleter|getter)$/.test(lastName(w, expression))))
      return [];
    const made = expression.type === "call" ? w.visit(expression) : undefined;
    return made ? (made.is === "result" ? made.use : []) : recordCall(w, expression, [], [decorated]);
  });
  requestMarkedFixtures(w, decorators);
  if (uses.length > 0) w.out.declarationAt(index).decorators = uses;
}

const signatureOf = (w: Walker, node: SyntaxNode): SignatureText =>
  w.signature({ start: node.start, end: child(node, "body")?.start ?? node.end });

/** The `@overload` stubs seen so far for each name, which the next plain definition takes. */
function takeOverloads(w: Walker, name: string): { declaration: number; node: SyntaxNode }[] {
  const key = `${w.context.body} ${name}`;
  const stubs = w.pendingOverloads.get(key) ?? [];
  w.pendingOverloads.delete(key);
  return stubs;
}

function defineFunction(w: Walker, node: SyntaxNode, whole: SyntaxNode, decorators: readonly SyntaxNode[]): void {
  const id = child(node, "name");
  if (!id) return;
  const name = w.text(id);
  const marks = decorators.map((each) => lastName(w, each));
  const inClass = w.context.inClass !== undefined;
  const accessor = inClass ? marks.find((mark) => mark === "setter" || mark === "deleter") : undefined;
  const isProperty = inClass && (accessor || marks.some((mark) => /property$|^(lazy_attribute|reify)$/i.test(mark)));
  const kind = isProperty
    ? "property"
    : !inClass
      ? "function"
      : name === "__init__" || name === "__new__"
        ? "constructor"
        : "method";
  const receives = marks.includes("staticmethod")
    ? undefined
    : marks.some((mark) => /^class(only)?(method|property)$/.test(mark)) || IMPLICITLY_STATIC.has(name)
      ? "class"
      : "instance";
  // A name with two leading underscores is mangled with its class's, so no subclass can override it.
  const declaration: Declaration = {
    name,
    kind,
    sealed: marks.includes("final") || /^__.*(?<!__)$/.test(name) || undefined,
    abstract: inClass && marks.includes("abstractmethod") ? "when-constructed" : undefined,
    makesOthers: (inClass && name === "__new__" && mayMakeAnother(w, node)) || undefined,
  };
  const index = w.out.declare(declaration);

  const stubs = takeOverloads(w, name);
  const isStub = marks.includes("overload") && w.isRedefined(whole, name);
  if (isStub) w.pendingOverloads.set(`${w.context.body} ${name}`, [...stubs, { declaration: index, node }]);
  else {
    const signatures = [...stubs.map((each) => each.node), node].flatMap((each) =>
      each.children.filter((part) => part.field !== "name" && part.field !== "body"),
    );
    declaration.listing = w.listing(id, whole, {
      ...signatureOf(w, node),
      doc: docstringOf(w, child(node, "body")),
      tag: accessor && (accessor === "setter" ? "set" : "delete"),
      signatureHash: w.hash({ ...node, children: signatures }),
      bodyHash: w.hash(...decorators, child(node, "body")),
    });
    if (stubs.length > 0)
      declaration.overloads = [
        ...stubs.map((each) => each.declaration),
        ...(marks.includes("overload") ? [index] : []),
      ];
  }
  w.within({ owner: isStub ? w.context.owner : index }, () => {
    applyDecorators(w, decorators, index);
    const role = readPytestRole(w, name, index, decorators);
    withTypeParameters(w, node, declaration, () => walkFunction(w, { index, node, receives, role }));
  });
  if (!isStub && accessor !== "deleter") w.bind({ name: accessor ? `${name}=` : name, declaration: index }, whole.end);
}

function readBases(w: Walker, node: SyntaxNode, declaration: Declaration): void {
  const bases = (child(node, "superclasses")?.children ?? []).flatMap((each): Base[] => {
    const isBase = each.type !== "keyword_argument" && each.type !== "dictionary_splat";
    if (!isBase) w.visit(each);
    return isBase ? [{ type: typeOf(w, each, true), line: w.out.lines.line(each.start) }] : [];
  });
  if (bases.length > 0) declaration.bases = bases;
  // `class Hero(SQLModel, table=True)` has the trait `table`.
  const flags = (child(node, "superclasses")?.children ?? []).filter(
    (each) => each.type === "keyword_argument" && each.children[1]?.type === "true",
  );
  if (flags.length > 0) declaration.traits = flags.map((each) => w.text(each.children[0]));
  // The type variables in the bases are the class's own parameters, in the order that `Generic[…]` gives if it is there.
  const subscripted = bases.flatMap(({ type }) => (type.is === "named" && type.args ? [type] : []));
  const generic = subscripted.filter(({ name }) => "name" in name && /^(Generic|Protocol)$/.test(name.name ?? ""));
  const variables = (generic.length > 0 ? generic : subscripted).flatMap(({ args = [] }) =>
    args.flatMap((arg) => (arg.is === "named" ? arg.name : [])),
  );
  if (variables.length > 0) declaration.typeParameters ??= variables;
}

function defineClass(w: Walker, node: SyntaxNode, whole: SyntaxNode, decorators: readonly SyntaxNode[]): void {
  const [id, body] = [child(node, "name"), child(node, "body")];
  if (!id) return;
  const name = w.text(id);
  // Methods are symbols with hashes of their own.
  const statements = (body?.children ?? []).filter((each) => !each.type.endsWith("_definition"));
  const listing = w.listing(id, whole, {
    ...signatureOf(w, node),
    doc: docstringOf(w, body),
    signatureHash: w.hash(child(node, "type_parameters"), child(node, "superclasses")),
    bodyHash: "",
    wholeHash: w.hash(...decorators, ...statements),
  });
  const declaration: Declaration = {
    name,
    kind: "class",
    listing,
    sealed: decorators.some((each) => lastName(w, each) === "final") || undefined,
  };
  const index = w.out.declare(declaration);
  w.within({ owner: index }, () => {
    applyDecorators(w, decorators, index);
    withTypeParameters(w, node, declaration, () => {
      readBases(w, node, declaration);
      const scope = w.out.scope("class", w.context.closure);
      declaration.statics = scope;
      declaration.members = w.out.scope("class");
      w.within({ scope, body: scope, inClass: index, until: undefined, loop: undefined, outerNames: new Map() }, () =>
        w.visit(body),
      );
    });
  });
  // So are fields, which are known by now.
  const isOwn = (each: SyntaxNode): boolean =>
    !w.isDeclarative(each) && !isDocstring(each) && each.type !== "pass_statement";
  listing.bodyHash = w.hash(...decorators, ...statements.filter(isOwn));
  w.bind({ name, declaration: index }, whole.end);
}

/** A lambda is a symbol when an assignment names it. */
export function defineLambda(w: Walker, node: SyntaxNode, named?: { id: SyntaxNode; whole: SyntaxNode }): number {
  const { expected } = w;
  w.expected = undefined;
  const isMethod = named && w.context.inClass !== undefined;
  const listing =
    named &&
    w.listing(named.id, named.whole, {
      ...w.signature({ start: named.whole.start, end: child(node, "body")?.start ?? node.end }),
      signatureHash: w.hash(child(node, "parameters")),
      bodyHash: w.hash(child(node, "body")),
    });
  const index = w.out.declare({
    name: w.text(named?.id),
    kind: isMethod ? "method" : "function",
    listing,
    inline: named ? undefined : w.out.inline(w.code, node, w.context.owner),
  });
  w.within({ owner: named ? index : w.context.owner }, () =>
    walkFunction(w, { index, node, receives: isMethod ? "instance" : undefined, expected }),
  );
  return index;
}

export const definitionHandlers: Handlers = {
  function_definition: (w, node) => defineFunction(w, node, node, []),
  class_definition: (w, node) => defineClass(w, node, node, []),
  decorated_definition: (w, node) => {
    const definition = child(node, "definition");
    const decorators = node.children.filter((each) => each.type === "decorator");
    if (definition)
      (definition.type === "class_definition" ? defineClass : defineFunction)(w, definition, node, decorators);
  },
  lambda: (w, node) => ({ is: "declaration", declaration: defineLambda(w, node) }),
};
