import { packageKey } from "../../frameworks/assemble/services.ts";
import { by, compareText, memoize, unique } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { isInside } from "../../model/paths.ts";
import type { UnmatchedUse } from "../../model/services.ts";
import { SURFACE_FORMAT, SURFACE_PROFILE, type Surface } from "../../model/surface.ts";
import { importsOf } from "./imports.ts";
import type { SurfaceInput } from "./input.ts";
import { networkContractsOf } from "./network.ts";
import { packagesOf } from "./packages.ts";
import { tablesOf } from "./tables.ts";

/** Maven lists `group:artifact`, and a project there goes by the second. An address in place of a name may hold a value. */
const dependencyKey = (family: string, name: string): string | [] =>
  name.includes("://") ? [] : packageKey(family, name.replace(/^.*:/, ""));

const GRPC_LIBRARY =
  /^(grpc|grpc\/grpc|@grpc\/grpc-js|google\.golang\.org\/grpc|io\.grpc(\..*)?|Grpc\.(Core|Net|AspNetCore).*|tonic|@connectrpc\/connect|connectrpc\.com\/connect)$/;

/** Its contract is kept elsewhere, and its stubs are made when it is built. */
const lacksContract = ({ packages, entities }: Graph): boolean =>
  packages.some(({ name }) => GRPC_LIBRARY.test(name)) && !entities.some(({ protocol }) => protocol === "grpc");

/** What a repository offers to others, and what it uses of them. */
export function surfaceOf(input: SurfaceInput): Surface {
  const { graph, identity, peers } = input;
  const services = graph.entities.filter(({ kind, folder }) => kind === "service" && folder !== undefined);
  const nearestFirst = services.toSorted(by(({ folder = "" }) => -folder.length));
  const serviceOf = memoize((file: string) =>
    services.length > 1 ? nearestFirst.find(({ folder = "" }) => isInside(file, folder))?.name : undefined,
  );
  const deployed = new Map(graph.outgoing?.services.map((each) => [each.name, each]));
  const { endpoints, rpcHandlers, requests, publishers, listeners, within } = networkContractsOf(input);
  const tables = tablesOf(input);
  const untold = (wanted: UnmatchedUse["kind"]): number =>
    graph.looseEnds.filter(({ kind, reason }) => kind === wanted && /^(computed|untraced)$/.test(reason)).length;
  return {
    profile: SURFACE_PROFILE,
    format: SURFACE_FORMAT,
    ...identity,
    services: services.map(({ name }) => deployed.get(name) ?? { name, hosts: [], needs: [] }),
    dependencies: unique(
      graph.projects.flatMap(({ family, dependencies }) => dependencies.flatMap((name) => dependencyKey(family, name))),
    ).sort(compareText),
    sharesDatabaseWith: peers.flatMap(({ name, sharesDatabase }) => (sharesDatabase && name ? name : [])),
    offers: {
      endpoints,
      rpcHandlers,
      channels: publishers,
      tables: tables.offered,
      packages: packagesOf(input, serviceOf),
    },
    uses: { requests, channels: listeners, tables: tables.used, packages: importsOf(input, serviceOf) },
    within,
    unseen: {
      files: graph.files.filter(({ status, test }) => status !== "parsed" && !test).length,
      requests: requests.filter(({ hidden, ifServed }) => hidden && !ifServed).length,
      channels: untold("channel"),
      tables: untold("table"),
      rpcs: lacksContract(graph) || undefined,
    },
  };
}
