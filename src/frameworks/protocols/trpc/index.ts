import { Limit } from "../../../model/limits.ts";
import type { Site, Traced, TracedValues } from "../../../model/linked.ts";
import { type Detection, type Node, placeOf } from "../../detections.ts";
import { handlersOf, memberOf } from "../../picks.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { plain } from "../../text.ts";
import { clientRule } from "./clients.ts";

const SERVER = "@trpc/server";
const NESTING = new Limit(8, "objects nested in a tRPC router");

const isRouterCall = ({ name, paths }: Site): boolean => /^(router|mergeRouters)$/.test(name) && isFrom(paths, SERVER);

/** The call that gives a procedure its resolver. Middleware may hide where its builder comes from, but the router shows what it is. */
const definitionOf = ({ calls }: Traced): Site | undefined =>
  calls.findLast(({ name, args }) => /^(query|mutation|subscription)$/.test(name) && args.length > 0);

const nodeOf = ({ key }: Site): Node => ({ key });

const routersIn = (term: TracedValues): Node[] =>
  term.flatMap(({ calls }) => calls.filter(isRouterCall).slice(-1).map(nodeOf));

/** An entry is a procedure, a router, or a plain object of more entries. */
function entriesIn(router: Site, record: TracedValues, path: string[]): Detection[] {
  const on = [nodeOf(router)];
  return record
    .flatMap(({ entries = [] }) => entries)
    .flatMap(([key, term]): Detection[] => {
      const name = [...path, key].join(".");
      const children = routersIn(term);
      if (children.length > 0) return [{ is: "mount", children, parents: on, prefix: [plain(name)] }];
      const definitions = term.flatMap((each) => definitionOf(each) ?? []);
      if (definitions.length === 0) return entriesIn(router, NESTING.reach(path.length + 1, [...term]), [...path, key]);
      return definitions.map((site) => {
        const handlers = handlersOf(site.args[0] ?? []);
        return { is: "procedure", name, on, handlers, at: placeOf(site) };
      });
    });
}

/** Clients are typed by the outermost router, whose type its file exports for them. */
const exportsItsType = ({ file, owner }: Site): boolean =>
  file.symbols.some(
    ({ kind, signature }) =>
      kind === "type" && owner && signature.endsWith(`typeof ${owner.name}`) && /App|Root/i.test(signature),
  );

function router(site: Site): Detection[] {
  const node = nodeOf(site);
  const parts = site.args.flat();
  const found: Detection[] =
    site.name === "router"
      ? entriesIn(site, parts, [])
      : [{ is: "mount", children: routersIn(parts), parents: [node] }];
  const isOutermost = found.some(({ is }) => is === "mount") || exportsItsType(site);
  return [{ is: "router", kind: isOutermost ? "app" : "router", node }, ...found];
}

/** An adapter serves the router that its options name. */
function adapter(site: Site): Detection[] {
  const [node, children] = [nodeOf(site), routersIn(memberOf(site.args.flat(), "router"))];
  return [
    { is: "router", kind: "app", node },
    { is: "mount", children, parents: [node] },
  ];
}

export const trpc: Framework = {
  id: "trpc",
  label: "tRPC",
  docs: "https://trpc.io/docs/server/routers",
  uses: ["@trpc"],
  rules: [
    { id: "router", call: "router mergeRouters", from: SERVER, emit: router },
    {
      id: "adapter",
      call: "fetchRequestHandler createNextApiHandler createExpressMiddleware createHTTPServer createHTTPHandler applyWSSHandler awsLambdaRequestHandler trpcServer",
      from: [SERVER, "@hono/trpc-server"],
      emit: adapter,
    },
    clientRule,
  ],
};
