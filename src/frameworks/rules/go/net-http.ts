import type { Site } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { app, route } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { arg, calledName, type TextPick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Emit, Framework } from "../../rule.ts";
import { edited } from "../../text.ts";
import { routerNodes } from "../shared/made-routers.ts";
import { isRouter, routersIn, routersOf, servedBy } from "./handlers.ts";
import { HTTP } from "./packages.ts";

const from = HTTP;

/** A pattern is `[METHOD ][HOST]/[PATH]`. */
export const patternRoute = (keepsSlash: boolean): Emit<Site> =>
  route({
    method: (site) => textsOf(arg(0)(site)).flatMap(({ value }) => /^(\S+)\s/.exec(value)?.[1] ?? []),
    path: (site) =>
      textsOf(arg(0)(site)).map((text) => edited(text, (value) => value.replace(/^(\S+\s+)?([^/\0]+(?=\/))?/, ""))),
    handler: servedBy(arg(1)),
    on: routersOf,
    keepsSlash,
  });

/** A router that is another's handler sees the whole path, less what is stripped on the way. */
export const handle =
  (otherwise: Emit<Site>): Emit<Site> =>
  (site, program) => {
    const inner = routersIn(arg(-1)(site));
    if (inner.length === 0) return isRouter(arg(-1)(site)) ? [] : otherwise(site, program);
    return inner.map(
      ({ router, stripped }): Detection => ({
        is: "mount",
        children: routerNodes([router]),
        parents: routersOf(site),
        prefix: stripped,
      }),
    );
  };

/** A constant such as `http.MethodPut` says more than the type of the parameter that it came through. */
const methodAt =
  (position: number): TextPick =>
  (site) => {
    const given = arg(position)(site);
    // The client takes an empty method for GET.
    if (given.length === 1 && given[0]?.literal === "") return "GET";
    const named = given.filter(({ paths }) => !paths.includes("string()"));
    return named.length > 0 ? named : given;
  };

export const netHttp: Framework = {
  id: "net-http",
  label: "net/http",
  docs: "https://pkg.go.dev/net/http",
  uses: [from],
  rules: [
    { id: "app", call: "NewServeMux", from, emit: app() },
    { id: "route", call: "Handle HandleFunc", from, emit: handle(patternRoute(true)) },
    {
      id: "request",
      call: "Get Head Post PostForm",
      from,
      on: /^net\/http(\.DefaultClient|.*\.Client(\(\))?)?\.\w+$/,
      inTests: true,
      emit: request({ method: calledName, url: arg(0) }),
    },
    { id: "request", call: "NewRequest", from, inTests: true, emit: request({ method: methodAt(0), url: arg(1) }) },
    {
      id: "request",
      call: "NewRequestWithContext",
      from,
      inTests: true,
      emit: request({ method: methodAt(1), url: arg(2) }),
    },
  ],
};
