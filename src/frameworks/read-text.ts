import { groupBy, unique } from "../model/collections.ts";
import { Limit, RoutineLimit } from "../model/limits.ts";
import type { Code, Site, Traced } from "../model/linked.ts";
import { configuredText } from "./config/values.ts";
import { matches } from "./rule.ts";
import { TEXT_RULES } from "./rules/texts.ts";
import { doubted, HOLE, joined, plain, saysSomething, type Text, type Textual } from "./text.ts";

// Past these the text is a hole, which shows as an unmatched use.
const PIECES = new RoutineLimit(8, "nested pieces of a text");
const STEPS = new RoutineLimit(300, "pieces of a text in all");
const TEXTS = new RoutineLimit(8, "texts that one value may be");
const WRAPPERS = new RoutineLimit(3, "nested wrappers that hand a text on");
/** The calls of a wrapper multiply those of the one inside it. */
const WRAPPED_CALLS = new Limit(2000, "calls that lead through nested wrappers to one place");

/** How far one text has been read. A variable that is rewritten from itself branches at every step. */
interface Progress {
  depth: number;
  steps: { count: number };
}

function textsOfValue(value: Traced, { depth, steps }: Progress): Text[] {
  const read = (source: Textual): Text[] =>
    PIECES.isPassedBy(depth + 1) || STEPS.isPassedBy(++steps.count)
      ? [plain(HOLE)]
      : textsIn(source, { depth: depth + 1, steps });
  const { literal, parts, parameterOf } = value;
  if (literal !== undefined) return [plain(String(literal))];
  if (parts) return joined(parts.map(read));
  const configured = configuredText(value);
  if (configured) return [configured];
  const call = value.calls.at(-1);
  const rule = call && TEXT_RULES[call.file.family]?.find((each) => matches(call, each));
  const built = call && rule ? rule.text(call, read) : [];
  return built.length > 0 ? built : [{ ...plain(HOLE), waitsFor: parameterOf ? [parameterOf] : [] }];
}

function textsIn(source: Textual, progress: Progress): Text[] {
  const given = [source ?? []].flat();
  const all = given.flatMap((each): Text[] => {
    if (typeof each === "string") return [plain(each)];
    if ("waitsFor" in each) return [each];
    return textsOfValue(each, progress).map((text) => (each.guessed ? doubted(text, "possible-link") : text));
  });
  // What the settings say takes the place of a default in the code.
  const configured = all.filter(({ fallbacks }) => fallbacks.includes("configured-value"));
  if (configured.length === 1 && given.length > 1) return configured;
  const known = [...groupBy(all.filter(saysSomething), (text) => text.value).values()].map(([first]) => first as Text);
  const waitsFor = unique(all.flatMap((text) => text.waitsFor));
  if (known.length === 0 || TEXTS.isPassedBy(known.length)) return all.length > 0 ? [{ ...plain(HOLE), waitsFor }] : [];
  if (!given.some((each) => typeof each === "object" && "paths" in each)) return known;
  if (known.length > 1) return known.map((text) => doubted(text, "several-values"));
  return all.every(saysSomething) ? known : known.map((text) => doubted({ ...text, waitsFor }, "default-value"));
}

/** Every text that something may be. Nothing where it isn't given; a hole where it isn't known. */
export const textsOf = (source: Textual): Text[] => textsIn(source, { depth: 0, steps: { count: 0 } });

/** The same for a value that may also be a list of texts, all of which hold. */
export function eachTextOf(source: Textual): Text[] {
  const given = [source ?? []].flat();
  const lists = given.flatMap((each) => (typeof each === "object" && "paths" in each ? (each.items ?? []) : []));
  return lists.length > 0 ? lists.flatMap((item) => textsOf(item)) : textsOf(source);
}

/** The one text that something is for certain. */
export function stringOf(source: Textual): string | undefined {
  const [only, ...others] = textsOf(source);
  return only && others.length === 0 && !only.value.includes(HOLE) ? only.value : undefined;
}

/**
 * The texts that `read` finds at a site. Where one is of no use until a parameter is known, it is read again for each
 * call of that function, and the site then blames that call. A text is no surer than the calls that handed it on.
 */
export function settledTexts(
  start: Site,
  read: (site: Site) => Text[],
  isUsable: (text: Text) => boolean,
): { site: Site; text: Text }[] {
  let calls = 0;
  const settle = (site: Site, depth: number): { site: Site; text: Text }[] => {
    const texts = read(site);
    const awaited = texts.filter((text) => !isUsable(text)).flatMap((text) => text.waitsFor);
    // Where the site says enough by itself, code that only sets a base for it is not its user.
    const setsOnly = (each: Code): boolean => /^set[A-Z_]/.test(each.name) && each.key !== site.owner?.key;
    const [code] = WRAPPERS.reach(depth, texts.some(isUsable) ? awaited.filter((each) => !setsOnly(each)) : awaited);
    const views = code && !WRAPPED_CALLS.isPassedBy(calls) ? site.fromCallersOf(code) : [];
    calls += views.length;
    if (views.length === 0) return texts.map((text) => ({ site, text }));
    return views.flatMap((view) =>
      settle(view, depth + 1).map((each) =>
        view.blame.isCertain ? each : { ...each, text: doubted(each.text, "possible-link") },
      ),
    );
  };
  return settle(start, 1);
}
