import { groupBy } from "../../../model/collections.ts";
import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, type Handler, placeOf } from "../../detections.ts";
import { arg, codeOf, decorated, handlersOf, itemsOf, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom, type Rule } from "../../rule.ts";
import { lineageOf } from "../../rules/shared/annotations.ts";
import { camelCase, ROOTS, type Root, resolves, rootNamed } from "./operations.ts";

const STRAWBERRY = ["strawberry", "strawberry_django"];
const MUTATES = /^(mutate|mutate_and_get_payload|perform_mutate|perform_mutation)$/;

/** Makes a field's name of its attribute's. */
type Naming = (name: string) => string;

const namingOf = (setting: TracedValues): Naming =>
  setting.some(({ literal }) => literal === false) ? (name) => name : camelCase;

const nameOf = (field: Site | undefined, attribute: string, naming: Naming): string =>
  stringOf(field?.option("name")) ?? naming(attribute);

/** A class's attributes, own and inherited, each with the call that made it and the class that has it. */
function attributesOf(type: Code): { name: string; made?: Site; owner: Code }[] {
  const all = lineageOf(type).flatMap((owner) =>
    owner.fields.map(({ name, value }) => ({ name, made: value[0]?.calls[0], owner })),
  );
  return [...groupBy(all, ({ name }) => name).values()].flatMap(([first]) =>
    first && !first.name.startsWith("_") ? first : [],
  );
}

function strawberryFields(root: Root, code: Code, naming: Naming): Detection[] {
  const functions = code.kind === "class" ? lineageOf(code).flatMap(({ members }) => members) : [code];
  const ofMethods = functions.flatMap((method) => {
    const field = method.decorators.find(({ paths }) => isFrom(paths, STRAWBERRY));
    if (!field || method.kind === "class") return [];
    return resolves(root, nameOf(field, method.name, naming), [{ code: method }], { at: placeOf(method) });
  });
  const ofAttributes = attributesOf(code).flatMap(({ name, made, owner }) => {
    const handlers = made ? handlersOf(arg(0, "resolver")(made).filter(({ code }) => code?.kind !== "class")) : [];
    return resolves(root, nameOf(made, name, naming), handlers, { at: placeOf(made ?? owner) });
  });
  return [...ofMethods, ...ofAttributes];
}

function strawberrySchema(site: Site): Detection[] {
  const naming = namingOf(originsOf(site.option("config")).flatMap((config) => config.option("auto_camel_case")));
  return ROOTS.flatMap((root, position) => {
    const given = arg(position, root)(site);
    // `merge_types` and `create_type` list the parts after a name.
    const parts = originsOf(given).flatMap((call) => itemsOf(arg(1, "types", "fields")(call)));
    return codeOf([...given, ...parts]).flatMap((code) => strawberryFields(root, code, naming));
  });
}

/** A field's resolver is given, is a method beside it, or is the method of a mutation's class. */
function grapheneResolver(type: Code, name: string, field: Site): Handler[] {
  const candidates = [field.option("resolver"), type.member(`subscribe_${name}`), type.member(`resolve_${name}`)];
  const given = candidates.map((each) => handlersOf(each)).find((found) => found.length > 0);
  // Where a mutation inherits the method, its class is what tells it from the others.
  const ownMethod = (mutation: Code): Code => mutation.members.find((each) => MUTATES.test(each.name)) ?? mutation;
  return given ?? codeOf(field.name === "Field" ? field.receiver : []).map((each) => ({ code: ownMethod(each) }));
}

const grapheneFields = (root: Root | undefined, type: Code, naming: Naming, unregistered?: boolean): Detection[] =>
  attributesOf(type).flatMap(({ name, made }) =>
    made
      ? resolves(root, nameOf(made, name, naming), grapheneResolver(type, name, made), {
          at: placeOf(made),
          unregistered,
        })
      : [],
  );

const grapheneSchema = (site: Site): Detection[] =>
  ROOTS.flatMap((root, position) =>
    codeOf(arg(position, root)(site)).flatMap((type) =>
      grapheneFields(root, type, namingOf(site.option("auto_camelcase"))),
    ),
  );

/** Ariadne binds a resolver to a field of the schema by its name. */
function ariadneField(site: Site): Detection[] {
  const [type] = originsOf(site.receiver);
  const root = rootNamed(type?.name === "ObjectType" ? stringOf(type.args[0]) : type?.name);
  return resolves(root, stringOf(site.args[0]), site.decorates ? decorated(site) : handlersOf(site.args[1] ?? []));
}

export const resolversInPython: Rule[] = [
  { id: "strawberry", call: "Schema", from: "strawberry", emit: strawberrySchema },
  { id: "graphene", call: "Schema build_schema", from: ["graphene", "graphene_federation"], emit: grapheneSchema },
  {
    id: "graphene",
    extends: "graphene.ObjectType",
    // A class named Subscription is as likely to be a billing model.
    where: ({ name }) => name === "Query" || name === "Mutation",
    emit: (type) => grapheneFields(rootNamed(type.name), type, camelCase, true),
  },
  { id: "ariadne", call: "field set_field source set_source", from: "ariadne", emit: ariadneField },
  {
    id: "ariadne",
    call: "make_executable_schema",
    from: "ariadne",
    emit: () => [{ is: "protocol-server", protocol: "graphql" }],
  },
];
