import type { Site, TracedValues } from "../../../model/linked.ts";
import type { Node } from "../../detections.ts";
import { group, route } from "../../emit/http.ts";
import { arg, calledName, chainOf, handler, nodesOf, originsOf, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, namesOf } from "../../rule.ts";
import { isWhole } from "../../text.ts";

const from = ["Microsoft.AspNetCore.Builder", "Microsoft.AspNetCore.Routing"];
const path = arg(0, "pattern");

const isApplication = (term: TracedValues): boolean => term.some(({ paths }) => paths.includes("WebApplication()"));

/** A parameter that nobody is seen to pass may have any prefix, and so may what is made from it. */
function isFromUnseenBuilder(made: Site): boolean {
  const chain = chainOf(made);
  const start = chain.at(-1)?.receiver ?? [];
  const isUnseen = start.length > 0 && start.every(({ parameterOf, handedBy }) => parameterOf && !handedBy);
  return isUnseen && !isApplication(start) && !chain.some(({ name }) => name === "MapGroup");
}

/** The builder that a call is made on. One that is declared as the application is the root, whoever passes it. */
const builder: Pick<Node[] | undefined> = ({ receiver }) => {
  const origins = originsOf(receiver);
  if (origins.length === 0) return isApplication(receiver) ? undefined : nodesOf(receiver);
  return origins.every(isFromUnseenBuilder) ? [] : origins;
};

const endpoint =
  (parts: Parameters<typeof route>[0]): Emit<Site> =>
  (site, program) =>
    route({ path, on: builder, ...parts })(site, program).map((each) => ({ ...each, ignoresCase: true }));

/** `Map` also branches the pipeline, and is then given a function of the application's builder. */
const mapsHandler = ({ args: [, given = []] }: Site): boolean =>
  given.some(({ code }) => {
    const [type] = code?.parameters[0]?.type ?? [];
    return code?.parameters.length === 1
      ? type !== undefined && type.paths[0] !== "IApplicationBuilder()"
      : code !== undefined;
  });

const IDENTITY_ROUTES = {
  GET: "confirmEmail manage/info",
  POST: "register login refresh resendConfirmationEmail forgotPassword resetPassword manage/2fa manage/info",
};

const identityRoutes: Emit<Site> = (site, program) =>
  Object.entries(IDENTITY_ROUTES).flatMap(([method, paths]) =>
    namesOf(paths).flatMap((path) => endpoint({ method, path, handler: () => [] })(site, program)),
  );

export const minimalApis: Framework = {
  id: "aspnet",
  label: "ASP.NET Core",
  docs: "https://learn.microsoft.com/aspnet/core/fundamentals/minimal-apis/route-handlers",
  uses: from,
  callbacks: "UseEndpoints",
  rules: [
    {
      id: "app",
      call: "CreateBuilder CreateSlimBuilder Create",
      from,
      on: /\.WebApplication\.\w+$/,
      emit: (site) => [{ is: "router", kind: "app", node: site }],
    },
    {
      id: "path-base",
      call: "UsePathBase",
      from,
      emit: (site) =>
        textsOf(site.args[0])
          .filter(isWhole)
          .map((prefix) => ({ is: "path-base", prefix })),
    },
    { id: "group", call: "MapGroup", from, emit: group({ prefix: arg(0, "prefix"), parent: builder }) },
    {
      id: "route",
      call: "MapGet MapPost MapPut MapPatch MapDelete",
      from,
      emit: endpoint({ method: calledName, handler: handler(arg(1, "handler", "requestDelegate")) }),
    },
    {
      id: "route",
      call: "MapMethods",
      from,
      emit: endpoint({ method: arg(1, "httpMethods"), handler: handler(arg(2, "handler")) }),
    },
    { id: "route", call: "Map", from, where: mapsHandler, emit: endpoint({ handler: handler(arg(1)) }) },
    { id: "identity", call: "MapIdentityApi", from, emit: identityRoutes },
    { id: "route", call: "MapHealthChecks MapHub", from, emit: endpoint({ handler: () => [] }) },
  ],
};
