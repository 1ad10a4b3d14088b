import type { Expr } from "../contract/facts.ts";
import type { SyntaxNode } from "../shared/syntax.ts";
import { lastName, plainString, type Walker } from "./walker.ts";

const argumentsOf = (decorator: SyntaxNode): readonly SyntaxNode[] =>
  decorator.children[0]?.type === "call" ? (decorator.children[0].children[1]?.children ?? []) : [];

/** Mentions the fixture of a name, and returns what it gives. */
export function requestFixture(w: Walker, name: string, at: number, asker?: number): Expr {
  const target: Expr = { is: "injected", name, skip: asker };
  w.out.mention("reference", target, name, at, w.context.owner);
  return { is: "result", use: w.out.call({ kind: "call", target: { ...target }, name: "" }, at).index };
}

/** `@pytest.mark.usefixtures("db")`. */
export function requestMarkedFixtures(w: Walker, decorators: readonly SyntaxNode[]): void {
  for (const node of decorators.filter((each) => lastName(w, each) === "usefixtures").flatMap(argumentsOf)) {
    const name = plainString(w, node);
    if (name) requestFixture(w, name, node.start + 1);
  }
}

/** Whether pytest calls the function. A fixture is offered under its name, and under `*` if it runs unasked. */
export function readPytestRole(
  w: Walker,
  name: string,
  declaration: number,
  decorators: readonly SyntaxNode[],
): "test" | "fixture" | undefined {
  const { facts } = w.out;
  const fixture = decorators.find((each) => lastName(w, each) === "fixture");
  if (!fixture) {
    const isTest = name.startsWith("test") && (w.context.body === 0 || w.context.inClass !== undefined);
    if (isTest && !w.hasTests) w.out.mention("reference", { is: "injected", name: "*" }, "autouse", 0, undefined);
    w.hasTests ||= isTest;
    return isTest ? "test" : undefined;
  }
  const option = (keyword: string): SyntaxNode | undefined =>
    argumentsOf(fixture).find((each) => each.type === "keyword_argument" && w.text(each.children[0]) === keyword)
      ?.children[1];
  facts.injectables ??= w.out.scope("block");
  w.out.bind(facts.injectables, { name: plainString(w, option("name")) ?? name, declaration });
  if (option("autouse")?.type === "true") w.out.bind(facts.injectables, { name: "*", declaration });
  return "fixture";
}
