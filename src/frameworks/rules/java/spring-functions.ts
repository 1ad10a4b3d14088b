import { Limit } from "../../../model/limits.ts";
import type { Site, TracedValues } from "../../../model/linked.ts";
import type { Node } from "../../detections.ts";
import { group, route } from "../../emit/http.ts";
import { arg, calledName, chainOf, handler, originsOf, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { HOLE, joined, plain, type Text } from "../../text.ts";
import { isString } from "./picks.ts";
import { contextPathOf } from "./spring-web.ts";

export const FUNCTIONAL = [
  "org.springframework.web.servlet.function",
  "org.springframework.web.reactive.function.server",
];
const from = FUNCTIONAL;
const VERBS = "GET POST PUT PATCH DELETE HEAD OPTIONS";
const onBuilder = /\.(RouterFunctions?)\b/;
const isVerb = ({ name }: Site): boolean => VERBS.split(" ").includes(name);

const PREDICATES = new Limit(8, "joined Spring request predicates");

/** The tests that a predicate is made of, all of which hold. Nothing where it isn't known to be such a list. */
function testsIn(predicate: TracedValues, depth = 0): Site[] | undefined {
  const [made, ...others] = originsOf(predicate);
  if (!made || others.length > 0 || !isFrom(made.paths, from) || /^(or|negate)$/.test(made.name)) return undefined;
  if (PREDICATES.isPassedBy(depth)) return undefined;
  if (made.name !== "and") return [made];
  const [left, right] = [made.receiver, made.args[0] ?? []].map((each) => testsIn(each, depth + 1));
  return left && right && [...left, ...right];
}

/** The path that a call's first argument asks for, as a text or as a predicate. */
const pathAsked: Pick<Text[]> = ({ args: [first = [], ...rest] }) => {
  if (rest.length === 0) return [plain("")];
  if (isString(first)) return textsOf(first);
  const tests = testsIn(first);
  const test = tests?.find((each) => each.name === "path" || isVerb(each));
  return test ? textsOf(test.args[0]) : [plain(tests ? "" : HOLE)];
};

const methodAsked: Pick<TracedValues | string> = ({ args: [first = []] }) => {
  const test = testsIn(first)?.find((each) => each.name === "method" || isVerb(each));
  return test?.name === "method" ? (test.args[0] ?? []) : (test?.name ?? []);
};

/** A call stands for the router that its chain starts. A builder that nobody is seen to pass may have any prefix. */
const owningRouter: Pick<Node[]> = (site) =>
  chainOf(site)
    .at(-1)
    ?.receiver.some(({ parameterOf, handedBy }) => parameterOf && !handedBy)
    ? []
    : [site];

/** What is nested is a finished router, or a function that gives one. */
const nestedRouters = ({ args }: Site): Node[] =>
  originsOf((args[1] ?? []).flatMap((each) => (each.code?.parameters.length === 0 ? each.code.returned : each)));

const nesting: Emit<Site> = (site, program) => [
  ...group({ prefix: pathAsked, parent: owningRouter, inside: true })(site, program),
  { is: "mount", children: nestedRouters(site), parents: [site.inside], replaces: true },
];

/** Only the outermost router keeps the context path, since each mount replaces it. */
const start: Emit<Site> = (site) => [
  { is: "router", kind: "app", node: site, prefix: joined(contextPathOf(site.file), "/") },
];

export const springFunctions: Framework = {
  id: "spring-functions",
  label: "Spring",
  docs: "https://docs.spring.io/spring-framework/reference/web/webmvc-functional.html",
  uses: from,
  callbacks: "path nest",
  rules: [
    { id: "router", call: "route nest", from, on: /RouterFunctions\.\w+$/, emit: start },
    {
      id: "route",
      call: VERBS,
      from,
      on: onBuilder,
      where: ({ receiver }) => receiver.some(({ paths }) => /\)$/.test(paths[0] ?? "")),
      emit: route({ method: calledName, path: pathAsked, handler: handler(arg(-1)), on: owningRouter }),
    },
    {
      id: "route",
      call: "route andRoute",
      from,
      on: onBuilder,
      where: ({ args }) => args.length === 2,
      emit: route({ method: methodAsked, path: pathAsked, handler: handler(arg(1)), on: owningRouter }),
    },
    {
      id: "group",
      call: "path nest andNest",
      from,
      on: onBuilder,
      where: ({ args }) => args.length === 2,
      emit: nesting,
    },
    {
      id: "mount",
      call: "add and andOther",
      from,
      on: onBuilder,
      emit: (site) => [{ is: "mount", children: originsOf(site.args[0] ?? []), parents: [site], replaces: true }],
    },
  ],
};
