import type { Code, LinkedProgram, SourceFile, TracedValues } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { itemsOf, memberOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { HOLE } from "../../text.ts";
import { fixedStartOf, rewritten, upstreamOf } from "./proxies.ts";

/** The objects that a config is, returns, or hands to wrappers such as `defineConfig`. */
function objectsOf(term: TracedValues, wrappers = 4): TracedValues {
  return term.flatMap((each) => {
    if (each.entries || each.items || wrappers === 0) return each;
    const inner = each.code?.returned ?? each.calls.at(-1)?.args.flat() ?? [];
    return objectsOf(inner, wrappers - 1);
  });
}

const configOf = (file: SourceFile): TracedValues => objectsOf(file.exported("default"));

/** Facts don't keep regular expressions, so the usual `path.replace(/^\/api/, "")` is read from the text. */
const REPLACE = /\.replace\(\s*(?:\/((?:\\.|[^/\\\n])+)\/\w*|["'`]([^"'`\n]+)["'`])\s*,\s*["'`]([^"'`\n]*)["'`]/;

function rewrittenBy(prefix: string, { file, startLine, endLine }: Code): string | undefined {
  const lines = file.program.tree.text(file.path)?.split("\n") ?? [];
  const [, pattern, text, result = ""] = REPLACE.exec(lines.slice(startLine - 1, endLine).join("\n")) ?? [];
  const from = pattern ?? text;
  return from && rewritten(prefix, from, result);
}

/** Where a config names a prefix, since its keys have no place of their own. */
function placeOf(prefix: string, { path }: SourceFile, { tree }: LinkedProgram): Detection["at"] {
  const lines = tree.text(path)?.split("\n") ?? [];
  return { file: path, line: lines.findIndex((line) => line.includes(prefix)) + 1 || 1 };
}

function devServer(file: SourceFile, program: LinkedProgram): Detection[] {
  const config = configOf(file);
  const tables = memberOf([...config, ...memberOf(config, "server", "devServer")], "proxy");
  return tables
    .flatMap(({ entries = [] }) => entries)
    .flatMap(([key, options]): Detection[] => {
      const prefix = fixedStartOf(key);
      const hasOptions = options.some(({ entries }) => entries);
      const [target] = textsOf(hasOptions ? memberOf(options, "target") : options);
      const rewrite = hasOptions ? memberOf(options, "rewrite")[0]?.code : undefined;
      const [pattern, result] = (hasOptions && memberOf(options, "pathRewrite")[0]?.entries?.[0]) || [];
      const replacement = rewrite
        ? rewrittenBy(prefix, rewrite)
        : pattern
          ? rewritten(prefix, pattern, stringOf(result) ?? "")
          : prefix;
      if (!prefix.startsWith("/") || replacement === undefined) return [];
      const base = /\/\/[^/]*(\/[^\0]*)$/.exec(target?.value ?? "")?.[1] ?? "";
      return [
        {
          is: "proxy",
          inCode: true,
          prefix,
          replacement: base + replacement,
          ...upstreamOf(target?.value ?? ""),
          at: placeOf(key, file, program),
        },
      ];
    });
}

const beforeParameters = (path: string): string => path.replace(/[:(].*/, "");

function nextRewrites(file: SourceFile, program: LinkedProgram): Detection[] {
  const returned = memberOf(configOf(file), "rewrites").flatMap(({ code }) => code?.returned ?? []);
  const lists = returned.flatMap((each) => (each.entries ? each.entries.flatMap(([, list]) => list) : each));
  return itemsOf(lists).flatMap((rewrite): Detection[] => {
    const source = stringOf(rewrite.member("source"));
    const [destination] = textsOf(rewrite.member("destination"));
    const [, origin = "", path = ""] = /^((?:[^/]*\/\/)?[^/]*)(.*)$/.exec(destination?.value ?? "") ?? [];
    if (!source || !path || path.includes(HOLE)) return [];
    const at = placeOf(source, file, program);
    return [
      {
        is: "proxy",
        inCode: true,
        prefix: beforeParameters(source),
        replacement: beforeParameters(path),
        ...upstreamOf(origin),
        at,
      },
    ];
  });
}

export const proxyConfigs: Framework[] = [
  {
    id: "dev-server",
    label: "Development server",
    docs: "https://vite.dev/config/server-options#server-proxy",
    rules: [{ id: "proxy", file: /(^|\/)(vite|webpack|vue|nuxt|rsbuild)\.config\.[cm]?[jt]s$/, emit: devServer }],
  },
  {
    id: "next",
    label: "Next.js",
    docs: "https://nextjs.org/docs/app/api-reference/config/next-config-js/rewrites",
    uses: ["next"],
    rules: [{ id: "proxy", file: /(^|\/)next\.config\.[cm]?[jt]s$/, emit: nextRewrites }],
  },
];
