import type { Code, Site } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { codeOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Rule } from "../../rule.ts";
import { inherits, keyword, macrosOf, methodOf } from "../../rules/ruby/syntax.ts";
import { lineageOf } from "../../rules/shared/annotations.ts";
import { camelCase, resolves, rootNamed } from "./operations.ts";

/** A field is resolved by the class that it names, or else by the method of its name. */
function fieldAt(site: Site, type: Code): Detection[] {
  const name = stringOf(site.args[0]);
  if (name === undefined) return [];
  const classes = codeOf(["resolver", "mutation", "subscription"].flatMap((each) => keyword(site, each)));
  const own = methodOf(type, stringOf(keyword(site, "resolver_method")) ?? name);
  const resolvers = classes.length > 0 ? classes.map((each) => methodOf(each, "resolve") ?? each) : [own ?? []].flat();
  const keepsName = keyword(site, "camelize").some(({ literal }) => literal === false);
  const handlers = resolvers.map((code) => ({ code }));
  return resolves(rootNamed(type.name), keepsName ? name : camelCase(name), handlers, { at: placeOf(site) });
}

function fieldsOf(type: Code): Detection[] {
  const fields = lineageOf(type).flatMap((each) => macrosOf(each, "field"));
  // A type with an id is an entity, such as a customer's Subscription, and not a root type.
  return fields.some(({ args }) => stringOf(args[0]) === "id") ? [] : fields.flatMap((site) => fieldAt(site, type));
}

export const resolversInRuby: Rule[] = [
  {
    id: "graphql-ruby",
    symbol: (code) => rootNamed(code.name) !== undefined && inherits(code, /^GraphQL\.Schema\.Object$/),
    emit: fieldsOf,
  },
];
