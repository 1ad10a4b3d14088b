import { unique } from "../../model/collections.ts";
import type { Binding, Facts } from "../contract/facts.ts";
import type { Outline, OutlinedBinding, OutlinedScope } from "../contract/outline.ts";

/** What every language's outline holds. */
export const plainOutline = ({ imports, packageName, main }: Facts): Outline => ({
  imports: imports.map((request) => ({ ...request, line: 0, span: undefined })),
  packageName,
  runnable: main && true,
});

export function outlinedScope(facts: Facts, scope: number, keeps?: (binding: Binding) => boolean): OutlinedScope {
  const { bindings = [], wildcards } = facts.scopes[scope] ?? {};
  const outlined = ({ name, value, at, until, declaration = -1 }: Binding): OutlinedBinding => ({
    name,
    value: value?.is === "import" || value?.is === "object" || value?.is === "nothing" ? value : undefined,
    ordered: at !== undefined || undefined,
    conditional: until !== undefined || undefined,
    merges: facts.declarations[declaration]?.mergeKey !== undefined || undefined,
  });
  return { bindings: (keeps ? bindings.filter(keeps) : bindings).map(outlined), hasWildcards: wildcards && true };
}

export const mergeKeysOf = ({ declarations }: Facts): string[] =>
  unique(declarations.flatMap((each) => each.mergeKey ?? []));

export const staticMethodsOf = ({ declarations }: Facts): number =>
  declarations.filter(
    ({ kind, listing }) => kind === "method" && listing?.exported && /\bstatic\b/.test(listing.signature),
  ).length;
