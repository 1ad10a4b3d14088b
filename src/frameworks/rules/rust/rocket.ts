import { Limit } from "../../../model/limits.ts";
import type { Site, TracedValues } from "../../../model/linked.ts";
import type { Node } from "../../detections.ts";
import { atRoot, mount } from "../../emit/http.ts";
import { arg, calledName, codeOf, itemsOf, option, originsOf, type TextPick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { edited } from "../../text.ts";
import { attributeRoute } from "./attribute-routes.ts";

const from = ["rocket", "rocket_codegen"];

/** `<name>`, `<rest..>` and `<_>` are parameters. The query is no part of the path. */
const path: TextPick = (site) =>
  textsOf(arg(site.name === "route" ? -1 : 0, "uri", "path")(site)).map((text) =>
    edited(text, (value) =>
      value.replace(/\?.*/, "").replace(/<(\w+)(\.\.)?>/g, (_, name: string) => (name === "_" ? "*" : `{${name}}`)),
    ),
  );

/** Up to version 0.5 the method comes first, and the path has a keyword. */
const methodOf: TextPick = (site) => (option("uri", "path")(site).length > 0 ? arg(0)(site) : option("method")(site));

const JOINS = new Limit(4, "calls that join Rocket's lists of routes");

/** The calls that add to a list in the function that makes it. */
const additionsTo = (made: Site): Site[] =>
  (made.owner?.sites ?? [])
    .filter(({ name }) => name === "append" || name === "extend")
    .filter((site) => originsOf(site.receiver).some(({ key }) => key === made.key));

/** The functions in `routes![…]`, and in the lists that are joined to it by `append` or as in `[a, b].concat()`. */
const functionsIn = (term: TracedValues, depth = 0): Node[] =>
  originsOf(itemsOf(term)).flatMap((made) => {
    const isList = /routes(_spec)?$/.test(made.name) && !made.callee.some(({ code }) => code);
    const parts = [...(isList ? [] : [made.receiver, ...made.args]), ...additionsTo(made).flatMap(({ args }) => args)];
    const joined = JOINS.reach(depth + 1, parts).flatMap((part) => functionsIn(part, depth + 1));
    return [...(isList ? codeOf(made.args.flat()) : []), ...joined];
  });

export const rocket: Framework = {
  id: "rocket",
  label: "Rocket",
  docs: "https://rocket.rs/guide/v0.5/requests/",
  uses: from,
  rules: [
    {
      id: "mount",
      call: "mount",
      from,
      emit: mount({ prefix: arg(0), child: (site: Site) => functionsIn(arg(1)(site)), parent: atRoot }),
    },
    { id: "route", call: "get post put patch delete head options", from, emit: attributeRoute(calledName, path) },
    { id: "route", call: "route", from, emit: attributeRoute(methodOf, path) },
  ],
};
