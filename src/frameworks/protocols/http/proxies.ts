import type { ProxyRoute } from "../../detections.ts";

// Every proxy is brought to one form: a path's start is swapped for another. No pattern from the repository is ever run.

/** The fixed text that all matches of a regular expression start with. */
export const fixedStartOf = (pattern: string): string =>
  (/^\^?((?:\\[/.-]|[\w/~-])*)/.exec(pattern)?.[1] ?? "").replaceAll("\\", "");

/** What becomes of a prefix under a rewrite such as `^/api/(.*)$` to `/v1/$1`. */
export function rewritten(prefix: string, pattern: string, result: string): string {
  const start = fixedStartOf(pattern);
  const kept = result.replace(/(\$|\\\d).*/, "");
  if (prefix.startsWith(start)) return kept + prefix.slice(start.length);
  return start.startsWith(prefix) && /^\/?$/.test(start.slice(prefix.length)) ? kept : prefix;
}

/** The host in an address, or the setting that gives it. Credentials and the port are dropped. */
export function upstreamOf(address: string): Pick<ProxyRoute, "host" | "setting"> {
  const authority = address.replace(/^[\w+-]+:\/\//, "").replace(/^[^/]*@/, "");
  const setting = /^\$\{?(\w+)/.exec(authority)?.[1];
  return setting ? { setting } : { host: /^[\w.-]+/.exec(authority)?.[0] };
}
