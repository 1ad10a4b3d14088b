import { append, groupBy } from "../model/collections.ts";
import { certaintyOf, codeEndOf, type Relation } from "../model/services.ts";
import type { Dependent } from "./dependents.ts";

/** For each way of providing an entity, the ways of relying on it. */
const RELYING: Partial<Record<Relation["kind"], Relation["kind"][]>> = {
  "routes-to": ["consumes"],
  publishes: ["listens"],
  implements: ["reads", "writes"],
};

/** The code that relies on other code through an endpoint, a channel or a table, in any language. */
export function crossingsOf(relations: Relation[]): Map<string, Dependent[]> {
  const users = groupBy(
    relations.filter(({ codeFile }) => codeFile),
    ({ kind, to }) => `${kind} ${to}`,
  );
  const crossings = new Map<string, Dependent[]>();
  for (const provider of relations) {
    const [code, through] = [codeEndOf(provider), provider.kind === "routes-to" ? provider.from : provider.to];
    for (const user of (RELYING[provider.kind] ?? []).flatMap((kind) => users.get(`${kind} ${through}`) ?? [])) {
      const certain = certaintyOf(provider) === "certain" && certaintyOf(user) === "certain";
      if (code)
        append(crossings, code, { id: user.from, file: user.codeFile ?? user.file, line: user.line, certain, through });
    }
  }
  return crossings;
}
