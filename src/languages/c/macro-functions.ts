import type { Expr } from "../contract/facts.ts";
import { UNKNOWN } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { asType } from "./names.ts";
import type { Declarator } from "./types.ts";
import type { Walker } from "./walker.ts";

/** The macros of GoogleTest, Catch2, doctest, Boost.Test, Check and Criterion, and those named after them. */
const TEST = /^(Test|SCENARIO|(\w+_)?TEST(_[FP]|_CASE\w*|_IMPL|_SUITE)?)$/;

/** The first argument of these is a class, whose members the body sees. */
const WITH_FIXTURE = /^(TEST_[FP]|TYPED_TEST(_P)?|TEST_CASE_(METHOD|FIXTURE)|SCENARIO_METHOD|BENCHMARK(_DEFINE)?_F)$/;

/** `TEST(Cart, Adds) { … }` and its like. What the macro calls the function is not known, so its arguments name it. */
export function declareMacroFunction(w: Walker, node: SyntaxNode, id: SyntaxNode, declarator: Declarator): void {
  const [macro, body, list] = [w.text(id), child(node, "body"), child(declarator.function, "parameters")];
  const args = (list ? w.tokens.in(list) : []).filter(({ kind }) => kind === "word" || kind === "text");
  const isTest = TEST.test(macro);
  const title = isTest ? args.find(({ kind, text }) => kind === "text" && /\w/.test(text)) : undefined;
  const [first, second] = args.filter(({ kind }) => kind === "word");
  const isInSuite = (isTest || WITH_FIXTURE.test(macro)) && !macro.startsWith("BOOST");
  const named = title ?? (isInSuite ? (second ?? first) : first);
  // An id's own separators must not occur in a name.
  const name = title
    ? title.text
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim()
        .replaceAll(" ", "_")
    : (named?.text ?? macro);
  const whole = w.wholeOf(node);
  const head = { start: node.start, end: body?.start ?? node.end };
  const listing = w.listing(named ?? id, whole, w.signature(head), {
    signatureHash: w.tokens.hash(w.tokens.outside(head, [named])),
    bodyHash: w.tokens.hash(body ? w.tokens.in(body) : []),
  });
  Object.assign(listing, { tag: macro, exported: false, test: isTest || undefined });
  if (isInSuite && first !== named) listing.qualifier = first?.text;
  const owner = w.out.declare({ name, kind: "function", listing, traits: [isTest ? "test" : "by-macro"] });
  w.over(whole, { owner, template: undefined }, () => {
    const args = [{ value: UNKNOWN, spread: true }];
    w.out.call({ kind: "call", target: w.name(macro, id.start, true), name: macro, owner, args }, id.start);
    const fixture = WITH_FIXTURE.test(macro) ? first : macro === "BOOST_FIXTURE_TEST_CASE" ? second : undefined;
    const scope = w.out.scope("block", w.context.scope);
    let { self } = w.context;
    if (fixture) {
      const type: Expr = w.name(fixture.text, fixture.start);
      w.out.mention("type", type, fixture.text, fixture.start, owner);
      self = { is: "self", of: asType(type) };
      w.out.scopeAt(scope).opens = self;
    }
    w.within({ scope, self }, () => w.visit(body));
  });
}
