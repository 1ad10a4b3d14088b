import type { Code, Site } from "../../model/linked.ts";
import type { Handler, Node, Router } from "../detections.ts";
import { nodes, type Pick, pickText, receiver, type TextPick } from "../picks.ts";
import { eachTextOf, settledTexts, stringOf, textsOf } from "../read-text.ts";
import type { Emit } from "../rule.ts";
import { isWhole, orEmpty, type Text, type Textual } from "../text.ts";

const VERB = /(?<![a-z])(get|post|put|patch|delete|del|head|options|trace|connect)(?![a-z])/;

/** These are common words too, so they only count as a request spells them. */
const RARE_METHOD = /^(QUERY|SEARCH|REPORT|PURGE|PROPFIND|PROPPATCH|MKCOL|COPY|MOVE|LOCK|UNLOCK)$/;

/** The method in a name such as `get`, `MapPost`, `HttpMethod.PUT` or `getForObject`. */
export function methodIn(name: string): string | undefined {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return VERB.exec(words)?.[1]?.replace(/^del$/, "delete").toUpperCase();
}

/** The methods that some texts or outside constants name. Where one is unknown, none. */
export function methodsOf(source: Textual): string[] {
  const items = [source ?? []]
    .flat()
    .flatMap((each) => (typeof each === "object" && "paths" in each ? (each.items?.flat() ?? each) : each));
  const methods = items.map((each) => {
    const [path] = typeof each === "object" && "paths" in each ? each.paths : [];
    const name = stringOf([each]) ?? path?.slice(path.lastIndexOf(".") + 1) ?? "";
    return RARE_METHOD.test(name) ? name : methodIn(name);
  });
  return methods.every((method) => method !== undefined) ? methods : [];
}

interface RouteParts {
  /** A name such as `all`, which holds no method, means any. */
  method?: TextPick;
  /** Where none is given. By default any. */
  defaultMethod?: string;
  /** It may be a list. Where none is given, the router's own path. */
  path?: TextPick;
  handler: Pick<Handler[]>;
  /** By default the receiver. */
  on?: Pick<Node[] | undefined>;
  keepsSlash?: boolean;
  schemas?: Pick<Code[]>;
}

/** For `on`: the route stands at the root. */
export const atRoot = (): undefined => undefined;

export const route =
  ({ method, defaultMethod, path, handler, on = nodes(receiver), keepsSlash, schemas }: RouteParts): Emit<Site> =>
  (matched) =>
    settledTexts(matched, (site) => orEmpty(eachTextOf(pickText(path, site))), isWhole).map(({ site, text }) => {
      const given = [pickText(method, site) ?? []].flat();
      const methods = methodsOf(given);
      return {
        is: "route",
        methods: methods.length > 0 ? methods : [(given.length === 0 && defaultMethod) || "ANY"],
        path: text,
        handlers: handler(site),
        on: on(site),
        keepsSlash,
        schemas: schemas?.(site),
        at: { file: site.blame.file.path, line: site.blame.line },
      };
    });

const prefixAt = (site: Site, prefix: TextPick | undefined): Text[] =>
  settledTexts(site, (each) => eachTextOf(pickText(prefix, each)), isWhole).map(({ text }) => text);

const made =
  (kind: Router["kind"]) =>
  ({ prefix }: { prefix?: TextPick } = {}): Emit<Site> =>
  (site) => [{ is: "router", kind, node: site, prefix: prefixAt(site, prefix) }];

/** The call makes something that serves by itself. */
export const app = made("app");

/** The call makes something that serves once it is mounted. */
export const router = made("router");

interface GroupParts {
  prefix?: TextPick;
  /** By default the receiver. */
  parent?: Pick<Node[] | undefined>;
  /** The group is what its callback is handed, or what its block holds, and not its result. */
  inside?: boolean;
}

export const group =
  ({ prefix, parent = nodes(receiver), inside }: GroupParts): Emit<Site> =>
  (matched) =>
    // Each caller's prefix goes under that caller's parent alone.
    settledTexts(matched, (site) => orEmpty(eachTextOf(pickText(prefix, site))), isWhole).map(({ site, text }) => ({
      is: "router",
      kind: "group",
      node: inside ? matched.inside : matched,
      prefix: [text],
      parents: parent(site),
    }));

interface MountParts {
  child: Pick<Node[]>;
  prefix?: TextPick;
  /** By default the receiver. */
  parent?: Pick<Node[] | undefined>;
  /** A prefix that is given takes the place of the child's own. */
  replaces?: boolean;
}

export const mount =
  ({ child, prefix, parent = nodes(receiver), replaces }: MountParts): Emit<Site> =>
  (matched) =>
    settledTexts(matched, (site) => orEmpty(eachTextOf(pickText(prefix, site))), isWhole).map(({ site, text }) => ({
      is: "mount",
      children: child(site),
      parents: parent(site),
      prefix: [text],
      replaces: replaces && eachTextOf(pickText(prefix, site)).length > 0,
    }));

/** The call makes a client, or gives one its base address. */
export const client =
  ({ base }: { base: TextPick }): Emit<Site> =>
  (site) => [{ is: "client", node: site, base: textsOf(pickText(base, site)) }];
