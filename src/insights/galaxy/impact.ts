import { groupBy, memoize } from "../../model/collections.ts";
import { IMPACT_DEPTH, type Planet } from "../../model/galaxy.ts";
import type { Graph } from "../../model/graph.ts";
import type { ModuleGraph } from "../module-graph.ts";

const MOST_LISTED = 40;
/** Bounds the work for a symbol that much of a large project depends on. */
const MOST_FOLLOWED = 20_000;

/** A symbol, or a module's top-level code. */
interface Code {
  users: User[];
  /** The last search that met it, which saves a set for each of the many searches. */
  metIn: number;
}

interface User {
  code: Code;
  star: number;
  certain: boolean;
}

export type Impact = Pick<Planet, "impact" | "impacted" | "cut">;

function usersIn({ edges }: Graph, { nodeOf }: ModuleGraph): (id: string) => Code {
  const codeOf = memoize((_: string): Code => ({ users: [], metIn: 0 }));
  const inProject = edges.filter(({ scope, kind }) => scope === "project" && kind !== "import");
  const uses = inProject.filter(({ kind }) => kind !== "override");
  for (const [id, sites] of groupBy(uses, (edge) => edge.to)) {
    for (const [user, [edge, ...more]] of groupBy(sites, (site) => site.from)) {
      const star = nodeOf.get(edge?.fromFile ?? edge?.file ?? "");
      const certain = [edge, ...more].some((site) => site?.certainty === "certain");
      if (star !== undefined) codeOf(id).users.push({ code: codeOf(user), star, certain });
    }
  }
  // A possible call of a method may end up in what overrides it.
  const dispatched = inProject
    .filter(({ kind }) => kind === "override")
    .map(({ from, to }) => ({ from, callers: codeOf(to).users.filter((user) => !user.certain) }));
  for (const { from, callers } of dispatched) for (const caller of callers) codeOf(from).users.push(caller);
  return codeOf;
}

/** Gives the modules whose code calls, names or extends a symbol, directly or through a few others. */
export function symbolImpactFinder(graph: Graph, modules: ModuleGraph): (id: string, star: number) => Impact {
  const codeOf = usersIn(graph, modules);
  let search = 0;

  return (id, home) => {
    const reached = new Map<number, Planet["impact"][number]>();
    let cut: true | undefined;
    // Certain routes first, so that a module is shown by one wherever it has one.
    for (const onlyCertain of [true, false]) {
      const code = codeOf(id);
      code.metIn = ++search;
      let level: User[] = [{ code, star: home, certain: true }];
      let followed = 0;
      for (let depth = 1; depth <= IMPACT_DEPTH; depth++) {
        const next: User[] = [];
        for (const via of level) {
          if (followed > MOST_FOLLOWED) cut = true;
          for (const user of followed > MOST_FOLLOWED ? [] : via.code.users) {
            followed++;
            if ((onlyCertain && !user.certain) || user.code.metIn === search) continue;
            user.code.metIn = search;
            next.push(user);
            if (user.star !== home && !reached.has(user.star))
              reached.set(user.star, [user.star, via.star, depth, onlyCertain ? 1 : 0]);
          }
        }
        level = next;
      }
    }
    return { impact: [...reached.values()].slice(0, MOST_LISTED), impacted: reached.size, cut };
  };
}
