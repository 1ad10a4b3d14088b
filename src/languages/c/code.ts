import type { Expr } from "../contract/facts.ts";
import { ADDRESS_OF } from "../contract/linkage.ts";
import { either, forTracing, NOTHING, UNKNOWN } from "../shared/facts-builder.ts";
import { builtin, typed } from "../shared/static-types.ts";
import { child, childrenAt, type SyntaxNode } from "../shared/syntax.ts";
import { call, constructType, memberOf } from "./calls.ts";
import { walkDeclarations } from "./declarations.ts";
import { pathOf, targetOf } from "./names.ts";
import { readParameters } from "./parameters.ts";
import { INDEX } from "./standard.ts";
import { declaratorOf, textValue, typeOf } from "./types.ts";
import { declareLocal } from "./variables.ts";
import type { Handlers, Walker } from "./walker.ts";

function named(w: Walker, node: SyntaxNode): Expr {
  const path = pathOf(w, node);
  const target = targetOf(w, path);
  w.visit(path.last.args);
  if (path.qualifiers[0]?.name !== "std")
    w.out.mention("reference", target, path.last.name, path.last.id.start, w.context.owner);
  return target;
}

function literalText(w: Walker, node: SyntaxNode): Expr {
  const pieces = w.tokens.in(node).map(({ text }) => text);
  if (pieces.some((piece) => /^[LuU]["']/.test(piece))) return UNKNOWN;
  if (pieces[0]?.startsWith("'")) return builtin("char");
  const inner = pieces.map(
    (piece) =>
      /^(?:u8)?R"[^(]*\(([\s\S]*)\)[^)]*"$/.exec(piece)?.[1] ??
      /^(?:u8)?"([\s\S]*)"$/
        .exec(piece)?.[1]
        ?.replace(/\\([\s\S])/g, (_, char: string) => (/[nrt\n]/.test(char) ? " " : char)),
  );
  return inner.includes(undefined) ? builtin("char*") : textValue(inner.join(""));
}

function number(w: Walker, node: SyntaxNode): Expr {
  const text = w.text(node).replace(/^[-+]\s*/, "");
  if (/^(0x[\da-f']+|[\d']+)$/i.test(text)) return text.length < 10 ? builtin("int") : UNKNOWN;
  return /^\d*\.\d*(e[-+]?\d+)?f?$/i.test(text) ? builtin(/f$/i.test(text) ? "float" : "double") : UNKNOWN;
}

function initialiserList(w: Walker, node: SyntaxNode): void {
  const { expected = UNKNOWN } = w.context;
  for (const item of node.children) {
    const designators = item.type === "initializer_pair" ? childrenAt(item, "designator") : [];
    const slot = designators.reduce<Expr>((of, designator) => {
      const id = designator.type === "field_identifier" ? designator : designator.children[0];
      if (id?.type !== "field_identifier") {
        w.visit(designator);
        return { is: "element", of };
      }
      const target: Expr = { is: "member", of, name: w.text(id) };
      w.out.mention("reference", target, target.name, id.start, w.context.owner);
      return target;
    }, expected);
    const value = designators.length > 0 ? child(item, "value") : item;
    if (value?.type !== "initializer_list") w.visit(value);
    else w.within({ expected: designators.length > 0 ? slot : { is: "element", of: expected } }, () => w.visit(value));
  }
}

function lambda(w: Walker, node: SyntaxNode): void {
  w.inBlock(node, () => {
    for (const capture of child(node, "captures")?.children ?? []) {
      const [id, value] = [child(capture, "left"), w.visit(child(capture, "right"))];
      if (id)
        w.bind(
          { name: w.text(id), space: "value", type: { is: "type-of", value: { is: "widened", of: value } } },
          capture.end,
        );
    }
    readParameters(w, child(child(node, "declarator"), "parameters"));
    w.visit(child(node, "body"));
  });
}

function rangeLoop(w: Walker, node: SyntaxNode): void {
  w.inBlock(node, () => {
    w.visit(child(node, "initializer"));
    const [range, own] = [w.visit(child(node, "right")), child(node, "declarator")];
    const base = () => typeOf(w, child(node, "type"));
    if (own) declareLocal(w, { node, own, declarator: declaratorOf(own), base }, { is: "element", of: range });
    w.visit(child(node, "body"));
  });
}

const block = (w: Walker, node: SyntaxNode): void => w.inBlock(node, () => walkDeclarations(w, node.children));
const type = (w: Walker, node: SyntaxNode): void => void typeOf(w, node);

export const codeHandlers: Handlers = {
  compound_statement: block,
  if_statement: block,
  for_statement: block,
  while_statement: block,
  switch_statement: block,
  for_range_loop: rangeLoop,
  catch_clause: (w, node) =>
    w.inBlock(node, () => {
      readParameters(w, child(node, "parameters"));
      w.visit(child(node, "body"));
    }),
  lambda_expression: lambda,
  // A constructor's initialiser list is walked with the constructor.
  field_initializer_list: () => {},
  parameter_declaration: (w, node) => {
    typeOf(w, child(node, "type"));
    for (const each of declaratorOf(child(node, "declarator")).others) w.visit(each);
  },

  identifier: named,
  qualified_identifier: named,
  template_function: named,
  type_identifier: type,
  template_type: type,
  type_descriptor: type,
  field_expression: (w, node) => {
    const { target = UNKNOWN, last } = memberOf(w, node) ?? {};
    if (last) w.out.mention("reference", target, last.name, last.id.start, w.context.owner);
    return target;
  },
  this: (w, node) => (w.file.isC ? named(w, node) : w.context.self),
  call_expression: call,
  new_expression: (w, node) => {
    for (const field of ["placement", "declarator"]) w.visit(child(node, field));
    return child(node, "declarator")
      ? typed(typeOf(w, child(node, "type")))
      : constructType(w, child(node, "type"), child(node, "arguments"));
  },
  compound_literal_expression: (w, node) => constructType(w, child(node, "type"), child(node, "value")),
  initializer_list: initialiserList,
  cast_expression: (w, node) => {
    const cast = typeOf(w, child(node, "type"));
    return forTracing(w.visit(child(node, "value")), cast);
  },
  parenthesized_expression: (w, node) => node.children.map((each) => w.visit(each))[0],
  pointer_expression: (w, node) => {
    const of = w.visit(child(node, "argument"));
    return of.is === "self"
      ? of
      : { is: "pointee", of, operator: node.tokens.includes("&") ? ADDRESS_OF : "operator*" };
  },
  subscript_expression: (w, node) => {
    const of = w.visit(child(node, "argument"));
    w.visit(child(node, "indices"));
    return { is: "pointee", of, operator: INDEX };
  },
  conditional_expression: (w, node) => {
    w.visit(child(node, "condition"));
    return either(["consequence", "alternative"].map((field) => ({ is: "widened", of: w.visit(child(node, field)) })));
  },
  binary_expression: (w, node) => {
    w.visitChildren(node);
    return node.tokens.some((token) => token === "&&" || token === "||") ? builtin("bool") : UNKNOWN;
  },
  string_literal: literalText,
  concatenated_string: literalText,
  number_literal: number,
  true: () => builtin("bool"),
  false: () => builtin("bool"),
  null: () => NOTHING,
};
