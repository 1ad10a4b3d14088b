import type { Site, Traced, TracedValues } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { methodIn, methodsOf } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { snakeCase } from "../../names.ts";
import { chainOf, memberOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom, namesOf } from "../../rule.ts";
import { type Text, underBases } from "../../text.ts";

// Clients differ in little but their names, and most are reached through an object that cannot be traced. So a call is
// known by its shape here. Unless it comes from a known library, it counts only if an endpoint fits it.

const LIBRARIES = namesOf(`
  ky got superagent ofetch $fetch useFetch useLazyFetch swr jquery $ jQuery k6/http k6 request request-promise needle wretch
  redaxios openapi-fetch @angular/common/http locust urllib3 github.com/go-resty/resty resty.dev retrofit2 Refit RestSharp
  reqwest ureq awc GuzzleHttp Illuminate.Support.Facades.Http Faraday HTTParty RestClient HTTP`);

const WITH_VERB =
  /^[$_]?(http|api|do|send|make|use)?_?(get|post|put|patch|delete)(_?(json|form|async|request|data|text|blob|api))*$/i;
const SENDER =
  /^[$_]*((use|api|http|do|send|make|custom|auth|lazy|o)_?)*(fetch|fetcher|request|ajax|api|http|swr|call|client|instance|open|ky|got)(_?(json|api|async|with_?auth))*$/i;
const NAMES = { has: (name: string): boolean => WITH_VERB.test(name) || SENDER.test(name) };

/** What is called so has a `get` that takes a path, and sends nothing. */
const NO_CLIENT = /\b(map|dict|cache|storage|store|redis|mock|nock|msw|router|routes|fs|files?|paths?|headers?)\b/;
const CLIENT = /\b(http|https|axios|ajax|api|client|requests|rest|fetch|fetcher|agent|transport)\b/;
const ADDRESS_KEYS = ["url", "path", "uri", "endpoint"];
const BASE_KEYS = ["baseURL", "baseUrl", "prefixUrl", "base_url", "base_uri"];

const isFunction = ({ code }: Traced): boolean => code !== undefined && code.kind !== "class";
const written = (term: TracedValues): TracedValues => term.filter(({ entries }) => entries);

const optionOf = (site: Site, ...names: string[]): TracedValues =>
  [...names.map((name) => site.option(name)), ...site.args.map((arg) => memberOf(written(arg), ...names))].find(
    (term) => term.length > 0,
  ) ?? [];

/** As in `open("GET", url)`. */
const startsWithMethod = ({ name, args: [first = [], second] }: Site): boolean =>
  !WITH_VERB.test(name) &&
  second !== undefined &&
  first.some(({ literal }) => /^[A-Za-z]+$/.test(String(literal)) && methodIn(String(literal)));

function addressOf(site: Site): Text[] {
  const given = site.args[Number(startsWithMethod(site))] ?? [];
  const paths = textsOf(given.length > 0 && written(given).length === 0 ? given : optionOf(site, ...ADDRESS_KEYS));
  const bases = chainOf(site).flatMap((each) => textsOf(optionOf(each, ...BASE_KEYS)));
  return paths.flatMap((path) => underBases(bases, path));
}

function methodOf(site: Site): TracedValues | string {
  // C# knows `[Post]` by its class's name.
  const name = site.name.replace(/Attribute$/, "");
  if (WITH_VERB.test(name)) return name;
  if (startsWithMethod(site)) return site.args[0] ?? [];
  const given = optionOf(site, "method", "type");
  // A wrapper may take its method in any way, but one that is given nothing else can only fetch.
  const later = site.args.slice(1).find((arg) => arg.some(({ literal }) => literal) && methodsOf(arg).length > 0);
  return given.length > 0
    ? given
    : (later ?? (site.args.length === 1 || /fetch|ajax|swr/i.test(site.name) ? "GET" : "?"));
}

const send = request({ url: addressOf, method: methodOf, on: () => [] });

/** A word alone is a key far more often than a path. */
const isGivenAKey = (site: Site): boolean =>
  !startsWithMethod(site) &&
  (site.args[0] ?? []).some(({ literal }) => literal !== undefined && !String(literal).includes("/"));

const ON_PART_OF_MESSAGE = /\.(\w*headers|cookies|\w*params|json|data|body|\w+\(\)\.\w+)(\(\))?\.\w+$/i;

/** A name that nothing declares has a path in every opened namespace, and those of other libraries say nothing. */
function isOfLibrary({ paths }: Site): boolean {
  const own = paths.filter((path) => isFrom([path], LIBRARIES));
  return own.length > 0 && !own.some((path) => ON_PART_OF_MESSAGE.test(path));
}

const wordsOf = (name = ""): string => snakeCase(name).replace(/[^a-z]+/g, " ");

/** Whether a call may send a request, though nothing shows that it does. */
function maySend(site: Site): boolean {
  const holder = wordsOf(site.receiverName ?? (site.receiver.length > 0 ? "" : site.name));
  const isNamedLikeAClient = CLIENT.test(holder) || (site.receiver.length === 0 && SENDER.test(site.name));
  if (NO_CLIENT.test(holder) || site.decorates || site.block || isGivenAKey(site)) return false;
  // What is traced outside the project is some other library's, and a capital there starts a type's name.
  if (site.paths.length > 0 && (!isNamedLikeAClient || /^(Request|\w*Client)$/.test(site.name))) return false;
  const made = site.receiver.flatMap(({ calls, instanceOf }) => [...calls, ...(instanceOf ? [instanceOf] : [])]);
  // A route looks the same, but for its handler.
  if (made.some(({ name }) => NO_CLIENT.test(wordsOf(name))) || site.args.slice(1).flat().some(isFunction))
    return false;
  // Following every key of every map to its callers would take long, and find nothing.
  return isNamedLikeAClient || addressOf(site).some(({ value }) => value.includes("/"));
}

const requestsAt: Emit<Site> = (site, program) => {
  if (site.args.length + site.optionNames.length === 0 || (site.name === "open" && !startsWithMethod(site))) return [];
  const byShape = isOfLibrary(site) ? "library" : "alone";
  if (byShape === "alone" && !maySend(site)) return [];
  const isSure = byShape === "library" && (WITH_VERB.test(site.name) || /fetch|ajax/i.test(site.name));
  return send(site, program).flatMap((each): Detection[] =>
    each.is === "request" && (isSure || /\/[^/\0]/.test(each.url.value))
      ? [{ ...each, by: site.decorates ?? each.by, byShape }]
      : [],
  );
};

export const otherClients: Framework = {
  id: "http-client",
  label: "HTTP",
  docs: "https://www.rfc-editor.org/rfc/rfc9110#name-methods",
  rules: [
    {
      id: "request",
      file: /./,
      inTests: true,
      emit: (file, program) => program.sitesNamed(file, NAMES).flatMap((site) => requestsAt(site, program)),
    },
  ],
};
