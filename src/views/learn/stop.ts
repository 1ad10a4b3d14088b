import { isRanked } from "../../analysis/ranks.ts";
import { formatCount, listOf, plural, quote } from "../../analysis/wording.ts";
import { by } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import type { AtlasContext } from "../shared/context.ts";
import { writtenNameOf } from "./names.ts";
import type { Leg } from "./request-legs.ts";
import type { Stop, Worded } from "./schema.ts";
import { declarationOf, mainSubjectOf } from "./subject.ts";

const MOST_NEIGHBOURS = 5;
/** How many times more one way than the other makes a module a foundation, or a coordinator. */
const LOPSIDED = 3;
const FEW = 3;

export interface StopDraft {
  file: FileRecord;
  isHome: boolean;
  /** By centrality, from 1. */
  rank: number;
  route: string[];
  /** Most central first. */
  users: string[];
  used: string[];
  leg?: Leg;
}

const ADVICE = {
  Home: "This is where the program starts, so it is where to start reading.",
  hub: "Much of the work passes through here: it is widely used, and uses much itself.",
  foundation: "Far more modules use this than it uses, so you will meet it again and again.",
  coordinator: "This puts other parts to work, so it shows how they fit together.",
  part: "This is one of the main pieces of its part of the code.",
};

function kindOf({ isHome, users: { length: users }, used: { length: used } }: StopDraft): keyof typeof ADVICE {
  if (isHome) return "Home";
  if (users >= FEW && users >= LOPSIDED * used) return "foundation";
  if (used >= FEW && used >= LOPSIDED * users) return "coordinator";
  return Math.min(users, used) >= FEW ? "hub" : "part";
}

function whyOf({ entries, ranks, modules }: AtlasContext, draft: StopDraft): Worded {
  const { file, isHome, rank, users, used } = draft;
  const degrees = `Fan-in ${formatCount(users.length)}, fan-out ${formatCount(used.length)}`;
  const entry = isHome ? entries.find((each) => each.file === file.path) : undefined;
  if (entry) {
    const runs = !/^(library|subpackage|configured)$/.test(entry.kind);
    const opening = runs ? ADVICE.Home : "This is the way into the code, so it is where to start reading.";
    const reach = plural(entry.reach, "other module");
    return {
      easy: entry.reach > 0 ? `${opening} From here you can get to ${reach}.` : opening,
      expert: `Entry point (${entry.kind}). ${degrees}; its imports, possible ones too, reach ${reach}.`,
    };
  }
  const among = formatCount(modules.files.filter(isRanked).length);
  const callers = plural(ranks.callersOfModule(file.path), "distinct caller");
  const [busiest] = modules.symbolsIn(file.path).toSorted(by(({ id }) => -ranks.callersOf(id)));
  const called = busiest?.kind === "constructor" ? (busiest.parent ?? busiest.id) : busiest?.id;
  const favourite = called && ranks.callersOf(busiest?.id ?? "") > 1 && writtenNameOf({ id: called, file: file.path });
  return {
    easy: ADVICE[kindOf(draft)] + (favourite ? ` What other modules call most here is ${quote(favourite)}.` : ""),
    expert: `Number ${rank} of ${among} by centrality. ${degrees} over certain edges; ${callers} in other modules.`,
  };
}

export function describeStop(context: AtlasContext, draft: StopDraft): Stop {
  const { file, isHome, route, users, used, leg } = draft;
  const subject = context.index.symbol(leg?.code) ?? mainSubjectOf(context, file, isHome);
  const own = whyOf(context, draft);
  const say = (wording: keyof Worded): string =>
    [(isHome || !leg) && own[wording], leg?.why[wording]].filter(Boolean).join(" ");
  return {
    file: file.path,
    component: context.chainOf(file.path).at(-1),
    kind: leg && !isHome ? listOf(leg.parts) : kindOf(draft),
    lines: file.lines,
    summary: context.summaryOf(file.path),
    why: { easy: say("easy"), expert: say("expert") },
    route,
    comesIn: { total: users.length, files: users.slice(0, MOST_NEIGHBOURS) },
    goesOut: { total: used.length, files: used.slice(0, MOST_NEIGHBOURS) },
    declaration: subject && declarationOf(context, subject),
    request: leg && { parts: leg.parts, way: leg.way },
  };
}
