import { groupBy } from "../../model/collections.ts";
import type { Edge, SymbolRecord } from "../../model/graph.ts";
import { isDataMember, runnerOf } from "../../model/members.ts";
import { baseNameOf } from "../../model/paths.ts";
import type { AtlasContext } from "../shared/context.ts";
import { communitiesOf, communityName } from "./communities.ts";
import { rounded } from "./geometry.ts";
import { groupsOf } from "./groups.ts";
import { symbolImpactFinder } from "./impact.ts";
import { layOut, starRadiusOf } from "./layout.ts";
import type { Galaxy, Star } from "./schema.ts";
import { systemOf } from "./system.ts";

/** Lays out a star for each module, in clusters by component, and each module's symbols around it. */
export function composeGalaxy(context: AtlasContext): Galaxy {
  const { graph, index, modules, ranks } = context;
  const { files, nodeOf } = modules;
  const { clusters, placeOf } = layOut(groupsOf(context), (path) => files[nodeOf(path) ?? -1]?.lines ?? 0);
  const communities = communitiesOf(context);
  const communityOf = new Map(communities.flatMap((members, community) => members.map((node) => [node, community])));
  const linksFrom = groupBy(modules.links, (link) => link.from);
  const namesakes = groupBy(files, ({ path }) => baseNameOf(path));
  // Generated code is called from everywhere, and would otherwise be brighter than all hand-written code.
  const written = files.filter(({ generated }) => !generated);
  const mostCallers = written.reduce((most, { path }) => Math.max(most, ranks.callersOfModule(path)), 1);

  const stars = files.map(({ path, lines, language, hash, test, generated }, node): Star => {
    const callers = ranks.callersOfModule(path);
    const links = linksFrom.get(node) ?? [];
    const isAmbiguous = (namesakes.get(baseNameOf(path))?.length ?? 0) > 1;
    return {
      path,
      name: isAmbiguous ? path.split("/").slice(-2).join("/") : baseNameOf(path),
      ...(placeOf.get(path) ?? { at: [0, 0, 0], cluster: 0 }),
      radius: rounded(starRadiusOf(lines)),
      glow: generated ? 0 : rounded(Math.log(callers + 1) / Math.log(mostCallers + 1)),
      lines,
      callers,
      language,
      hash,
      test,
      generated: generated || undefined,
      community: communityOf.get(node),
      uses: links.flatMap(({ to, certain }) => (certain ? to : [])),
      mayUse: links.flatMap(({ to, certain }) => (certain ? [] : to)),
    };
  });

  const impactOf = symbolImpactFinder(graph);
  const callsWithin = (path: string): Pick<Edge, "from" | "to" | "certainty">[] =>
    index
      .edgesIn(path)
      .filter(({ kind, toFile }) => (kind === "call" || kind === "flow") && toFile === path)
      .map(({ from, to, certainty }) => ({ from: runnerOf(from, index.symbol), to, certainty }));
  const planetsOf = (path: string): SymbolRecord[] =>
    modules.symbolsIn(path).filter((each) => !isDataMember(each, index.symbol));
  return {
    clusters,
    stars,
    communities: communities.map((members) => ({
      name: communityName(members.flatMap((node) => files[node]?.path ?? [])),
      stars: members.length,
    })),
    systems: files.map(({ path }, node) =>
      systemOf(planetsOf(path), callsWithin(path), (id) => ({
        callers: ranks.callersOf(id),
        ...impactOf(id, node),
      })),
    ),
  };
}
