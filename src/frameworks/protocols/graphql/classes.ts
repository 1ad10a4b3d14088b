import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { arg, codeOf, decorated, option } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import type { Rule } from "../../rule.ts";
import { annotationsOf, isConcrete, lineageOf } from "../../rules/shared/annotations.ts";
import { onCalls } from "../calls.ts";
import { lowerFirst } from "../names.ts";
import { camelCase, ROOTS, type Root, resolves, rootNamed, type Traits } from "./operations.ts";

// Libraries in which a root's fields are the methods of a class.

/** Each method resolves the field that `nameOf` gives for it, if it gives one. */
const methodsOf = (
  root: Root | undefined,
  type: Code,
  nameOf: (method: Code) => string | undefined,
  traits: Traits = {},
): Detection[] =>
  lineageOf(type)
    .filter(({ kind }) => kind !== "interface")
    .flatMap(({ members }) => members)
    .filter(({ kind }) => kind === "method" || kind === "property")
    .flatMap((code) => resolves(root, nameOf(code), [{ code }], { ...traits, at: placeOf(code) }));

const IF_DECLARED = { ifDeclared: true };

const publicName = ({ name, exported }: Code): string | undefined => (exported ? name : undefined);

/** A text; or the last name of a constant or a type, which a generator or the library declares. */
function nameIn(term: TracedValues): string | undefined {
  const [{ code, instanceOf, paths: [path] = [], missingName } = {}] = term;
  const written = (code ?? instanceOf)?.name ?? path ?? missingName;
  return stringOf(term) ?? written?.replace(/(\.TYPE_NAME|\(\))$/, "").replace(/^.*\./, "");
}

export const resolversInGo: Rule[] = [
  {
    id: "gqlgen",
    symbol: ({ kind, name }) => kind === "class" && /^(query|mutation|subscription)Resolver$/i.test(name),
    emit: (type) =>
      type.members.flatMap((code) => {
        const field = /^[A-Z]/.test(code.name) ? code.name : undefined;
        return resolves(rootNamed(type.name.slice(0, -"Resolver".length)), field, [{ code }], {
          ...IF_DECLARED,
          at: placeOf(code),
        });
      }),
  },
  {
    id: "graphql-go",
    call: "MustParseSchema ParseSchema",
    from: "github.com/graph-gophers/graphql-go",
    emit: ({ args }) =>
      codeOf(args[1] ?? []).flatMap((type) =>
        ROOTS.flatMap((root) => methodsOf(root, type, ({ name }) => /^[A-Z].*/.exec(name)?.[0], IF_DECLARED)),
      ),
  },
];

const SPRING = "org.springframework.graphql";
const DGS = "com.netflix.graphql.dgs";

function annotatedResolver(site: Site, root: Root | undefined): Detection[] {
  const given = arg(0, "value", "name", "field")(site);
  const field = given.length > 0 ? nameIn(given) : site.decorates?.name;
  return resolves(root, field, decorated(site), { ifDeclared: given.length > 0 && stringOf(given) === undefined });
}

function schemaMapping(site: Site): Detection[] {
  if (site.decorates?.kind !== "method") return [];
  const ofClass = site.decorates.parent ? annotationsOf(site.decorates.parent, "SchemaMapping", SPRING) : [];
  const [type = []] = [site, ...ofClass].map(option("typeName", "parentType")).filter((each) => each.length > 0);
  return annotatedResolver(site, rootNamed(nameIn(type)));
}

const withoutGet = (name: string): string => lowerFirst(name.replace(/^[gG]et(?=[A-Z])/, ""));

export const resolversInJava: Rule[] = [
  {
    id: "resolver",
    call: "QueryMapping MutationMapping SubscriptionMapping DgsQuery DgsMutation DgsSubscription",
    from: [SPRING, DGS],
    emit: (site) => annotatedResolver(site, rootNamed(site.name.replace(/^Dgs|Mapping$/, ""))),
  },
  { id: "resolver", call: "SchemaMapping DgsData", from: [SPRING, DGS], emit: schemaMapping },
  {
    id: "microprofile",
    call: "Query Mutation Subscription",
    from: ["org.eclipse.microprofile.graphql", "io.smallrye.graphql.api"],
    where: ({ decorates }) => decorates?.parent?.kind === "class",
    emit: (site) =>
      resolves(
        rootNamed(site.name),
        stringOf(arg(0, "value")(site)) ?? withoutGet(site.decorates?.name ?? ""),
        decorated(site),
      ),
  },
  {
    id: "kickstart",
    extends: ["graphql.kickstart.tools", "com.coxautodev.graphql.tools"],
    emit: (type) =>
      ROOTS.filter((root) =>
        type.outsideBases.some((base) => base.toLowerCase().endsWith(`graphql${root}resolver`)),
      ).flatMap((root) =>
        [publicName, ({ name }: Code) => withoutGet(name)].flatMap((nameOf) =>
          methodsOf(root, type, nameOf, IF_DECLARED),
        ),
      ),
  },
];

/** Its attributes need no `using`, since its package adds them to every file. */
const attribute = ({ decorators }: Code, name: string): Site | undefined =>
  decorators.find((site) => site.name === name || site.name === `${name}Attribute`);

function chocolateName(method: Code): string | undefined {
  if (
    !/\bpublic\b/.test(method.signature) ||
    attribute(method, "GraphQLIgnore") ||
    (attribute(method, "NodeResolver") && !attribute(method, "Query"))
  )
    return undefined;
  return stringOf(attribute(method, "GraphQLName")?.args[0]) ?? withoutGet(method.name.replace(/Async$/, ""));
}

function chocolateRoot(type: Code): Root | undefined {
  const extended = attribute(type, "ExtendObjectType");
  if (extended) return rootNamed(nameIn(extended.typeArguments[0] ?? arg(0, "Name")(extended)));
  return ROOTS.find((root) => type.decorators.some(({ name }) => name.toLowerCase() === `${root}type`));
}

export const resolversInCSharp: Rule[] = [
  {
    id: "hot-chocolate",
    symbol: ({ kind }) => kind === "class",
    emit: (type) => (chocolateRoot(type) ? methodsOf(chocolateRoot(type), type, chocolateName) : []),
  },
  onCalls("hot-chocolate", /^Add(Query|Mutation|Subscription)Type$/, (site) =>
    codeOf(site.typeArguments[0] ?? [])
      // A descriptor class names the type that has the methods.
      .flatMap((type) => (type.baseTypeArguments.length > 0 ? codeOf(type.baseTypeArguments.flat()) : type))
      .flatMap((type) => methodsOf(rootNamed(site.name.slice("Add".length)), type, chocolateName)),
  ),
];

/** A merged object is a tuple of the objects that have the methods. */
const withMerged = (type: Code): Code[] =>
  type.members.length > 0 ? [type] : codeOf(type.fields.flatMap((field) => field.type));

export const resolversInRust: Rule[] = [
  {
    id: "async-graphql",
    call: "build new",
    from: "async_graphql",
    on: /\bSchema\b/,
    emit: ({ args }) =>
      ROOTS.flatMap((root, position) =>
        codeOf((args[position] ?? []).flatMap((each) => [each, ...(each.calls[0]?.receiver ?? [])]))
          .flatMap(withMerged)
          .flatMap((type) =>
            methodsOf(root, type, ({ name, signature }) => (/\basync\b/.test(signature) ? camelCase(name) : undefined)),
          ),
      ),
  },
];

/** Lighthouse looks for a class of the field's name in a namespace for each root. */
function lighthouseClass(type: Code): Detection[] {
  const folder = /GraphQL\/(Queries|Mutations|Subscriptions)\/[^/]+$/.exec(type.file.path)?.[1];
  const [code = type] = codeOf(type.member("__invoke"));
  return resolves(rootNamed(folder?.replace(/ies$/, "y").replace(/s$/, "")), type.name, [{ code }], IF_DECLARED);
}

export const resolversInPhp: Rule[] = [{ id: "lighthouse", symbol: isConcrete, emit: lighthouseClass }];
