import { asList, asRecord, asText, asTexts, dig } from "../../../model/data.ts";
import type { Detection } from "../../detections.ts";
import { type Parsed, parseYaml } from "../../readers/yaml.ts";
import type { Document, Framework } from "../../rule.ts";
import { fixedStartOf, rewritten, upstreamOf } from "./proxies.ts";

const NGINX_FILE =
  /(^|\/)[^/]*(nginx|default|site|proxy|gateway|app)[^/]*\.conf(\.[\w]+)?$|(^|\/)(nginx|conf\.d)\/.*\.conf(\.\w+)?$/;

/** A block's directives end where a block inside it starts. A variable's braces are no block. */
const LOCATION =
  /\blocation\s+(=|\^~|~\*?)?\s*["']?([^\s"'{]+)["']?\s*\{((?:\$\{\w+\}|\bif\s*\([^{]*\{[^{}]*\}|[^{}])*)/g;

function nginx({ path: file, text: written }: Document): Detection[] {
  const text = written.replace(/#.*/g, "");
  const servers = new Map(
    [...text.matchAll(/\bupstream\s+(\S+)\s*\{[^{}]*?\bserver\s+([^\s;]+)/g)].map(([, name, host]) => [name, host]),
  );
  const variables = new Map(
    [...text.matchAll(/\bset\s+(\$\w+)\s+["']?([^\s;"']+)/g)].map(([, name, value]) => [name, value]),
  );
  return [...text.matchAll(LOCATION)].flatMap(
    ({ 1: modifier = "", 2: location = "", 3: body = "", index }): Detection[] => {
      const target = /\b(?:proxy|uwsgi)_pass\s+([^\s;]+)/
        .exec(body)?.[1]
        ?.replace(/\$\w+/, (name) => variables.get(name) ?? name);
      const prefix = modifier.startsWith("~") ? fixedStartOf(location) : location;
      if (!target || !prefix.startsWith("/")) return [];
      const [, host = "", uri] = /^(?:\w+:\/\/)?([^/]*)(\/[^$]*)?/.exec(target) ?? [];
      const [, pattern, result] = /\brewrite\s+["']?([^\s"']+)["']?\s+["']?([^\s;"']+)/.exec(body) ?? [];
      // With a path of its own, `proxy_pass` puts that in the location's place.
      const replacement = pattern && result ? rewritten(prefix, pattern, result) : (uri ?? prefix);
      const at = { file, line: text.slice(0, index).split("\n").length };
      return [{ is: "proxy", prefix, replacement, ...upstreamOf(servers.get(host) ?? host), at }];
    },
  );
}

type Path = (string | number)[];

/** Every map in a document, with the way to it. */
function* mapsIn(value: unknown, path: Path = []): Generator<[Record<string, unknown>, Path]> {
  if (typeof value !== "object" || value === null) return;
  if (!Array.isArray(value)) yield [asRecord(value), path];
  for (const [key, inner] of Object.entries(value))
    yield* mapsIn(inner, [...path, Array.isArray(value) ? Number(key) : key]);
}

/** Whoever reads these files as deployments or settings warns of their faults. */
const documentsIn = ({ path, text }: Document, word: string): Parsed[] =>
  text.includes(word) ? parseYaml(path, text, { warn: () => {} }) : [];

function envoy(document: Document): Detection[] {
  return documentsIn(document, "virtual_hosts").flatMap(({ data, at }) => {
    const maps = [...mapsIn(data)];
    const hostOf = (cluster: unknown): string | undefined =>
      [
        ...mapsIn(
          maps.find(([{ name, load_assignment, hosts }]) => name === cluster && (load_assignment ?? hosts))?.[0],
        ),
      ]
        .map(([map]) => asText(dig(map, "socket_address", "address")))
        .find(Boolean);
    return maps.flatMap(([{ match, route }, path]): Detection[] => {
      const prefix = asText(dig(match, "prefix") ?? dig(match, "path_separated_prefix") ?? dig(match, "path"));
      const host = prefix && hostOf(dig(route, "cluster"));
      if (!prefix || !host) return [];
      const [pattern, result] = [
        asText(dig(route, "regex_rewrite", "pattern", "regex")),
        dig(route, "regex_rewrite", "substitution"),
      ];
      const replacement = pattern
        ? rewritten(prefix, pattern, String(result))
        : (asText(dig(route, "prefix_rewrite")) ?? prefix);
      return [{ is: "proxy", prefix, replacement, ...upstreamOf(host), at: at(...path) }];
    });
  });
}

/** A predicate or filter in its short form, `Name=argument, argument`. */
const argumentsOf = (entries: unknown, name: string): string[] =>
  asTexts(entries).flatMap((each) => (each.startsWith(`${name}=`) ? each.slice(name.length + 1).split(/\s*,\s*/) : []));

function springGateway(document: Document): Detection[] {
  return documentsIn(document, "predicates").flatMap(({ data, at }) =>
    [...mapsIn(data)].flatMap(([{ uri, predicates, filters }, path]) =>
      argumentsOf(asText(uri) && asList(predicates), "Path").map((pattern): Detection => {
        const prefix = fixedStartOf(pattern.replace(/[*{].*/, ""));
        const [[strip = "0"], [from, to = ""]] = [
          argumentsOf(filters, "StripPrefix"),
          argumentsOf(filters, "RewritePath"),
        ];
        const stripped = `/${prefix
          .split("/")
          .slice(Number(strip) + 1)
          .join("/")}`;
        return {
          is: "proxy",
          prefix,
          replacement: from ? rewritten(prefix, from, to) : stripped,
          ...upstreamOf(String(uri)),
          at: at(...path),
        };
      }),
    ),
  );
}

const proxy = (
  id: string,
  label: string,
  docs: string,
  document: RegExp,
  emit: (document: Document) => Detection[],
): Framework => ({
  id,
  label,
  docs,
  rules: [{ id: "proxy", document, emit }],
});

export const proxyFiles: Framework[] = [
  proxy("nginx", "nginx", "https://nginx.org/en/docs/http/ngx_http_proxy_module.html#proxy_pass", NGINX_FILE, nginx),
  proxy(
    "envoy",
    "Envoy",
    "https://www.envoyproxy.io/docs/envoy/latest/api-v3/config/route/v3/route_components.proto",
    /envoy.*\.ya?ml(\.\w+)?$/,
    envoy,
  ),
  proxy(
    "spring-gateway",
    "Spring Cloud Gateway",
    "https://docs.spring.io/spring-cloud-gateway/reference/",
    /(^|\/)[\w-]*(application|gateway)[\w-]*\.ya?ml$/,
    springGateway,
  ),
];
