import type { Transition } from "../../analysis/journeys/network.ts";
import { quote } from "../../analysis/wording.ts";
import { groupBy } from "../../model/collections.ts";
import { baseNameOf } from "../../model/paths.ts";
import { certaintyOf } from "../../model/services.ts";
import type { AtlasContext } from "../shared/context.ts";
import { spokenNameOf } from "./names.ts";
import type { TracedRequest } from "./request.ts";
import type { RequestPart, RequestStep, Worded } from "./schema.ts";

/** What one module does for the request that a tour follows. */
export interface Leg {
  file: string;
  parts: RequestPart[];
  /** The symbol that does it, or the file for its top level. */
  code: string;
  why: Worded;
  /** From the code of the leg before. */
  way: RequestStep[];
}

/** The legs of a request, one for each module that has a part in it. */
export function legsOf({ index }: AtlasContext, { endpoint, screen, sender, handler, query }: TracedRequest): Leg[] {
  const stepAt = (id: string, certain = true): Required<RequestStep> => {
    const symbol = index.symbol(id);
    return { id, file: symbol?.file ?? id, name: symbol ? spokenNameOf(symbol) : baseNameOf(id), certain };
  };
  const stepsAlong = (way: Transition[]): RequestStep[] =>
    way.flatMap(({ from, to, certain }, at) => [...(at === 0 ? [stepAt(from)] : []), stepAt(to, certain)]);
  const legs: Leg[] = [];
  const add = (part: RequestPart, code: string, way: RequestStep[], say: (name: string) => Worded): void => {
    const { file, name } = stepAt(code);
    legs.push({ file, parts: [part], code, why: say(quote(name)), way });
  };
  const may = (isCertain: boolean, does: string): string => (isCertain ? does : `probably ${does}`);

  const request = quote(endpoint.name);
  if (screen) {
    const { target, label, rule } = screen.role;
    const address = label ? ` at ${quote(label)}` : "";
    add("screen", target, [], (name) => ({
      easy: `The request starts on the screen${address}, which ${name} draws.`,
      expert: `Screen${address}, by ${rule}.`,
    }));
  }
  let crossing: RequestStep[] = [];
  if (sender) {
    const isSent = certaintyOf(sender) === "certain";
    const steps = screen?.way.length ? stepsAlong(screen.way) : [stepAt(sender.from)];
    // Nobody should have to read a generated client, so the stop is at the code that calls it.
    const last = steps.findLastIndex(({ file = "" }) => !index.file(file)?.generated);
    crossing = [...steps.slice(last), { id: endpoint.id, name: endpoint.name, certain: isSent }];
    const sends = may(
      crossing.slice(1).every(({ certain }) => certain),
      "sends",
    );
    const place = `${baseNameOf(sender.file)}:${sender.line}`;
    add("request", (steps[last] as RequestStep).id, last > 0 ? steps.slice(0, last + 1) : [], (name) => ({
      easy: `${name} ${sends} the request, ${request}.`,
      expert: `${name} ${sends} ${request}, at ${place}.`,
    }));
  }
  const isRouted = certaintyOf(handler) === "certain";
  add("handler", handler.to, sender ? [...crossing, stepAt(handler.to, isRouted)] : [], (name) => {
    // A handler that is written in place is named after its route.
    const who = name === request ? "A function here" : name;
    return {
      easy: `${who} ${may(isRouted, "receives")} ${request}, and answers it.`,
      expert: `${who} ${may(isRouted, "handles")} ${request}, as routed at ${baseNameOf(handler.file)}:${handler.line}.`,
    };
  });
  if (query) {
    const { relation, table, way } = query;
    const uses = may(certaintyOf(relation) === "certain", relation.kind === "writes" ? "writes to" : "reads");
    add("table", relation.from, stepsAlong(way), (name) => ({
      easy: `${name} ${uses} the table ${quote(table.name)}.`,
      expert: `${name} ${uses} the table ${quote(table.name)}, at line ${relation.line}.`,
    }));
  }
  return [...groupBy(legs, ({ file }) => file).values()].map(joined);
}

/** One module may play several parts, as a handler does that runs its own query. */
function joined(legs: Leg[]): Leg {
  const [first] = legs as [Leg];
  const say = (wording: keyof Worded): string => legs.map(({ why }) => why[wording]).join(" ");
  // Each leg's way starts where the one before it ended.
  const way = legs.flatMap((leg) => leg.way).filter(({ id }, at, steps) => id !== steps[at - 1]?.id);
  return {
    ...first,
    parts: legs.flatMap(({ parts }) => parts),
    why: { easy: say("easy"), expert: say("expert") },
    way,
  };
}
