import { unique } from "../../model/collections.ts";
import type { Site, SourceFile, Traced } from "../../model/linked.ts";
import { isInside } from "../../model/paths.ts";
import { relaxed, snakeCase } from "../names.ts";
import { plain, type Text } from "../text.ts";
import { type Configured, configuredNames } from "./files.ts";

// Code reaches its settings in many ways, but nearly always spells the same keys that the file does.

const HOLDS_SETTINGS =
  /(^|_)(cfg|conf|config|configuration|settings|env|environ|environment|getenv|viper|options|properties)(_|$)/;
const READS_A_KEY =
  /^(get|getenv|env|var|config|fetch|lookupenv|get(string|value|property|orthrow|orelse|section|environmentvariable|connectionstring))$/i;

const holdsSettings = (name: string): boolean =>
  HOLDS_SETTINGS.test(snakeCase(name).toLowerCase().replace(/\W+/g, "_"));

interface Reading {
  file: SourceFile;
  keys: string[];
}

/** As in `config.get("kafka.topic")` and `os.Getenv("TOPIC")`. */
function readBy(call: Site): Reading | undefined {
  if (!READS_A_KEY.test(call.name)) return undefined;
  const key = call.args[0]?.[0]?.literal;
  const isOfSettings = [call.name, call.receiverName ?? "", ...call.paths].some(holdsSettings);
  return typeof key === "string" && isOfSettings ? { file: call.file, keys: [key] } : undefined;
}

/** As in `cfg.Kafka.Topic` and `process.env["TOPIC"]`. */
function readThrough({ spelling, holders }: Traced): Reading | undefined {
  if (!spelling) return undefined;
  const start = spelling.names.slice(0, -1).findIndex(holdsSettings);
  const isOfSettings = start >= 0 || holders.some(({ name }) => holdsSettings(name));
  return isOfSettings ? { file: spelling.file, keys: spelling.names.slice(Math.max(start, 0) + 1) } : undefined;
}

const tailsOf = (keys: string[]): string[] => keys.map((_, at) => keys.slice(at).join(""));

/** How much of a key two spellings share. One of them must be used up, since either may start above the other. */
function overlapOf(wanted: string[], { keys }: Configured): number {
  const [ours, theirs] = [tailsOf(wanted), tailsOf(keys)];
  const shared = ours.find((tail) => theirs.includes(tail));
  return shared !== undefined && (shared === ours[0] || shared === theirs[0]) ? shared.length : 0;
}

function best(settings: Configured[], score: (each: Configured) => number): Configured[] {
  const most = settings.reduce((highest, each) => Math.max(highest, score(each)), 0);
  return settings.filter((each) => score(each) === most);
}

/** The name that the repository's settings give a value that code reads from them, if they agree on one. */
export function configuredText(value: Traced): Text | undefined {
  const call = value.calls.at(-1);
  const reading = (call && readBy(call)) ?? readThrough(value);
  if (!reading) return undefined;
  const { file } = reading;
  const wanted = reading.keys.flatMap((key) => key.split(/[.:]|__/)).map(relaxed);
  const fitting = (configuredNames(file.program).get(wanted.join("").slice(-3)) ?? []).filter(
    (each) => isInside(file.path, each.scope) && overlapOf(wanted, each) > 0,
  );
  const closest = best(fitting, (each) => overlapOf(wanted, each));
  const nearest = best(closest, ({ scope }) => scope.length);
  const [only, ...others] = unique(best(nearest, ({ isVariant }) => Number(!isVariant)).map((each) => each.value));
  return only === undefined || others.length > 0 ? undefined : plain(only, "configured-value");
}
