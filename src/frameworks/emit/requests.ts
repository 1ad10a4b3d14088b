import { RoutineLimit } from "../../model/limits.ts";
import type { Code, Site, SiteInContext } from "../../model/linked.ts";
import { type Node, placeOf } from "../detections.ts";
import { nodes, type Pick, pickText, receiver, type TextPick } from "../picks.ts";
import { settledTexts, textsOf } from "../read-text.ts";
import type { Emit } from "../rule.ts";
import { doubted, type Text } from "../text.ts";
import { methodsOf } from "./http.ts";

const STEPS = new RoutineLimit(2, "calls from a base class's request to the code that picked its instance");

interface RequestParts {
  method?: TextPick;
  /** Where none is given. */
  defaultMethod?: string;
  url: TextPick;
  /** By default the receiver. */
  on?: Pick<Node[]>;
}

/** A hole may be one of a path's parameters, or the address before it. These ones are the path itself. */
const HIDDEN_PATHS = [
  // Straight after the host, a version or another hole: `${base}/v1/${path}`.
  /^[^/]*(\/\/[^/]*)?(\/(api|v\d+))*\/\0/,
  // Joined on with no slash: `/api${path}`.
  /(^|[^/=?&])\0(?=$|[?#])/,
];

const showsItsPath = ({ value }: Text): boolean => !HIDDEN_PATHS.some((pattern) => pattern.test(value));

/** One address of a request, as some code sends it. */
interface Sent {
  site: Site;
  text: Text;
  /** It stands for the code that sends it, where none is seen to. */
  subclass?: Code;
  through?: Site;
}

/** A base class's method sends what each subclass says, so the request belongs to the code that picked the instance. */
function sentByUsers(matched: Site, read: (site: Site) => Text[]): Sent[] {
  const shown = ({ site, isPossible, subclass }: SiteInContext): Sent[] =>
    read(site)
      .filter(showsItsPath)
      .map((text) => ({ site, text: isPossible ? doubted(text, "possible-link") : text, subclass }));
  const behind = (user: SiteInContext, step: number): Sent[] => {
    const own = shown(user);
    return own.length > 0 || !user.isOpen
      ? own
      : STEPS.reach(step, user.toCallers()).flatMap((caller) => behind(caller, step + 1));
  };
  const alone = matched.alone();
  if (!alone || shown(alone).length > 0 || !alone.isOpen) return [];
  const byCallers = behind(alone, 1);
  const known = new Set(byCallers.map(({ text }) => text.value));
  const bySubclasses = alone.toInstances().flatMap((each) => (each.subclass ? shown(each) : []));
  const unseen = bySubclasses.filter(({ text }) => !known.has(text.value));
  return [...byCallers, ...unseen.map((each) => ({ ...each, text: doubted(each.text, "inherited-request") }))];
}

function sentFrom(matched: Site, read: (site: Site) => Text[]): Sent[] {
  const settled = settledTexts(matched, read, showsItsPath);
  const isSettled = settled.every(({ text }) => showsItsPath(text) && !text.fallbacks.includes("several-values"));
  const byUsers = isSettled || !matched.owner?.parent ? [] : sentByUsers(matched, read);
  return byUsers.length > 0 ? byUsers.map((each) => ({ ...each, through: matched })) : settled;
}

export const request =
  ({ method, defaultMethod, url, on = nodes(receiver) }: RequestParts): Emit<Site> =>
  (matched) =>
    sentFrom(matched, (site) => textsOf(pickText(url, site))).flatMap(({ site, text, subclass, through }) => {
      const given = [pickText(method, site) ?? []].flat();
      const methods = given.length === 0 ? [defaultMethod] : methodsOf(given);
      return (methods.length > 0 ? methods : [undefined]).map((each) => ({
        is: "request",
        method: each,
        url: text,
        on: on(site),
        by: subclass ?? site,
        through,
        at: placeOf(subclass ?? site.blame),
      }));
    });
