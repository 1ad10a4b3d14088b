import { RoutineLimit } from "../../../model/limits.ts";
import type { Code, Site, SourceFile, Traced, TracedValues } from "../../../model/linked.ts";
import { type Detection, type Handler, placeOf } from "../../detections.ts";
import { codeOf, handlersOf, itemsOf, memberOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Rule } from "../../rule.ts";
import { declaredIn, parsed } from "./documents.ts";
import { ROOTS, type Root, resolves, rootNamed, type Traits } from "./operations.ts";

const MERGES = new RoutineLimit(4, "lists and merges around a resolver map");

const ROOT_TYPES = ["Query", "Mutation", "Subscription", "RootQuery", "RootMutation"];

const entriesOf = (term: TracedValues): [string, TracedValues][] => term.flatMap(({ entries = [] }) => entries);

/** What a function gives, and anything else as it is. */
const unwrapped = (term: TracedValues): TracedValues => term.flatMap((each) => each.code?.returned ?? each);

/** A resolver is a function, or an object or a builder's call that has one. */
function resolverOf(field: TracedValues): Handler[] {
  return field.flatMap((value) => {
    const options = value.entries
      ? [value]
      : value.calls.flatMap(({ args }) => args.flat()).filter(({ entries }) => entries);
    const [given] = ["subscribe", "resolve"]
      .map((name) => handlersOf(memberOf(options, name)))
      .filter((found) => found.length > 0);
    return given ?? (value.entries ? [] : handlersOf([value]));
  });
}

function placeOfResolver([first]: Handler[]): Traits {
  return first && "kind" in first.code ? { at: placeOf(first.code) } : {};
}

function resolversIn(root: Root | undefined, fields: TracedValues, traits: Traits): Detection[] {
  return entriesOf(root ? fields : []).flatMap(([name, field]) => {
    const handlers = resolverOf(field);
    return resolves(root, name, handlers, { ...placeOfResolver(handlers), ...traits });
  });
}

/** The maps that a value is, lists, or was merged from. */
function mapsIn(term: TracedValues, depth = 0): Traced[] {
  return itemsOf(term).flatMap((each) => {
    if (each.entries) return each;
    return MERGES.reach(depth + 1, each.calls.at(-1)?.args ?? []).flatMap((arg) => mapsIn(arg, depth + 1));
  });
}

const ofMaps = (maps: TracedValues, traits: Traits): Detection[] =>
  entriesOf(maps).flatMap(([type, fields]) => resolversIn(rootNamed(type), fields, traits));

/** Servers often load their maps by folder, so every map that a file exports counts for the fields that a schema has. */
function exportedMaps(file: SourceFile): Detection[] {
  const names = file.symbols
    .filter(({ kind, exported, parent }) => exported && !parent && kind === "constant")
    .map(({ name }) => name);
  const traits = { ifDeclared: true, unregistered: true };
  const found = [...names, "default"].flatMap((name) => {
    const exported = file.exported(name);
    return ROOT_TYPES.flatMap((type) =>
      resolversIn(rootNamed(type), name === type ? exported : memberOf(exported, type), traits),
    );
  });
  return found.filter((each) => each.is === "implementation" && each.handlers.length > 0);
}

function server(site: Site): Detection[] {
  const options = site.args.flat().filter(({ entries }) => entries);
  const resolvers = memberOf(options, "resolvers");
  const rootValue = memberOf(options, "rootValue");
  const typeDefs = itemsOf(memberOf(options, "typeDefs")).filter(
    ({ constant, calls }) => !constant && calls.length === 0,
  );
  const written = typeDefs.map((each) => parsed(stringOf([each]) ?? ""));
  if (site.name === "register" && resolvers.length === 0) return [];
  return [
    { is: "protocol-server", protocol: "graphql" },
    ...written.flatMap((each) => (typeof each === "number" ? [] : declaredIn(each, placeOf(site)))),
    ...ofMaps(mapsIn(resolvers), { ifDeclared: true }),
    ...ROOTS.flatMap((root) => resolversIn(root, rootValue, { ifDeclared: true })),
  ];
}

function schemaOfTypes({ args: [options = []] }: Site): Detection[] {
  return ROOTS.flatMap((root) => {
    const configs = memberOf(options, root).flatMap(({ calls }) => calls.at(-1)?.args[0] ?? []);
    return resolversIn(root, unwrapped(memberOf(configs, "fields")), {});
  });
}

/** NestJS and TypeGraphQL: the method's name, unless a text or the `name` option gives another. */
function decoratedResolver({ name, args, decorates: code }: Site): Detection[] {
  const [first = []] = args;
  const options = args.flat().filter(({ entries }) => entries);
  const given =
    first.some(({ code, entries }) => code || entries) || first.length === 0 ? memberOf(options, "name") : first;
  return code ? resolves(rootNamed(name), given.length > 0 ? stringOf(given) : code.name, [{ code }]) : [];
}

const rootOfCall = ({ name }: Site): Root | undefined => ROOTS.find((root) => name.startsWith(root));

/** Pothos: `queryField(name, t => …)`, `queryFields(t => ({ … }))` and `queryType({ fields })`. */
function pothosFields(site: Site): Detection[] {
  const [first = [], second = []] = site.args;
  if (site.name.endsWith("Field")) return resolves(rootOfCall(site), stringOf(first), resolverOf(unwrapped(second)));
  return resolversIn(rootOfCall(site), unwrapped(site.name.endsWith("Type") ? memberOf(first, "fields") : first), {});
}

/** Nexus: each call on `t` that starts with a name adds a field. */
const nexusDefinition = (root: Root | undefined, definitions: Code[]): Detection[] =>
  definitions
    .flatMap(({ sites }) => sites)
    .filter(
      ({ receiver, name }) => /^(field|string|int|float|boolean|id|connectionField)$/.test(name) && receiver.length > 0,
    )
    .flatMap((site) => {
      const [name = [], options = name] = site.args;
      const field = stringOf(
        options === name
          ? memberOf(
              name.filter(({ entries }) => entries),
              "name",
            )
          : name,
      );
      return resolves(root, field, resolverOf(options), { at: placeOf(site) });
    });

function nexusFields(site: Site): Detection[] {
  const [first = [], second] = site.args;
  if (second) return resolves(rootOfCall(site), stringOf(first), resolverOf(unwrapped(second)));
  const root =
    rootOfCall(site) ?? rootNamed(stringOf(memberOf(first, "type", "name").filter(({ literal }) => literal)));
  return nexusDefinition(root, codeOf(site.name.endsWith("Field") ? first : memberOf(first, "definition")));
}

const SERVERS = [
  "@apollo",
  ...["", "-express", "-koa", "-fastify", "-lambda", "-micro", "-hapi"].map((each) => `apollo-server${each}`),
  "@graphql-tools",
  "graphql-tools",
  "graphql-yoga",
  "graphql-modules",
  "graphql-http",
  "express-graphql",
  "fastify",
];

const callsOfRoots = (...endings: string[]): string =>
  ROOTS.flatMap((root) => endings.map((each) => root + each)).join(" ");

export const resolversInJavaScript: Rule[] = [
  {
    id: "resolver-map",
    call: "ApolloServer GraphQLServer makeExecutableSchema createSchema createModule buildSubgraphSchema addResolversToSchema graphqlHTTP createHandler register",
    from: SERVERS,
    emit: server,
  },
  { id: "resolver-map", file: /./, emit: exportedMaps },
  { id: "schema-types", call: "GraphQLSchema", from: "graphql", emit: schemaOfTypes },
  {
    id: "resolver",
    call: "Query Mutation Subscription",
    from: ["@nestjs/graphql", "type-graphql"],
    emit: decoratedResolver,
  },
  { id: "pothos", call: callsOfRoots("Field", "Fields", "Type"), from: "@pothos", emit: pothosFields },
  {
    id: "nexus",
    call: `${callsOfRoots("Field", "Type")} extendType objectType`,
    from: ["nexus", "@nexus"],
    emit: nexusFields,
  },
];
