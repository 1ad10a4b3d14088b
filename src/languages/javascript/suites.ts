import { groupBy } from "../../model/collections.ts";
import type { Expr, Facts, Use } from "../contract/facts.ts";

/** `describe` of `describe.each`. */
const rootOf = (expr: Expr): string | undefined =>
  expr.is === "name" ? expr.name : expr.is === "member" ? rootOf(expr.of) : undefined;

const DECLARES_TESTS = /^(test|it|describe|suite)$/;

const declaresTests = ({ kind, name, target }: Use): boolean =>
  kind === "call" &&
  (DECLARES_TESTS.test(name) ||
    (/^(each|for|only|skip|concurrent|skipIf|runIf)$/.test(name) && DECLARES_TESTS.test(rootOf(target) ?? "")));

/** Whether loading a test file declares tests: at its top level, or in a helper that its top level runs. */
export function isSuite(
  path: string,
  { uses, declarations, scopes, imports, declaresExports, exportValue }: Facts,
): boolean {
  if (/[.-](test|spec|cy)\.\w+$/.test(path)) return true;
  const usesOf = groupBy(uses, ({ owner }) => declarations[owner ?? -1]?.name);
  const run = new Set<string | undefined>([undefined]);
  for (const owner of run) {
    for (const use of usesOf.get(owner) ?? []) {
      // In a helper, `test` is as likely to be a regular expression's.
      if (declaresTests(use) && (owner === undefined || DECLARES_TESTS.test(rootOf(use.target) ?? ""))) return true;
      if (use.kind === "call" || (use.kind === "reference" && !declaresExports && !exportValue)) run.add(use.name);
    }
  }
  // Another file's helper is out of sight, so only its name can tell: `runStoreTests(memoryStore)`.
  const helpers = (scopes[0]?.bindings ?? []).filter(({ name, value }) => {
    const source = value?.is === "member" ? value.of : value;
    const isOwn = source?.is === "import" && imports[source.import]?.specifier.startsWith(".");
    return isOwn && /^(test|describe)[A-Z]|(Tests|Suite|Specs)$/.test(name) && !/^set[uU]p/.test(name);
  });
  return (usesOf.get(undefined) ?? []).some(
    ({ kind, name }) => kind === "call" && helpers.some((each) => each.name === name),
  );
}
