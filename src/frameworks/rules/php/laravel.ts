import { append, by } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, type Handler, placeOf } from "../../detections.ts";
import { atRoot, methodsOf, route } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { setting } from "../../emit/settings.ts";
import { arg, calledName, chainOf, codeOf, option } from "../../picks.ts";
import { settledTexts, stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { HOLE, isWhole, plain, type Text } from "../../text.ts";
import { callsIn, eachCall, entryOf } from "../shared/conventions.ts";
import { eventRules } from "./laravel-events.ts";
import { facadeRule } from "./laravel-facades.ts";
import { below, type Group, groupsIn, isOnRouter } from "./laravel-groups.ts";
import { modelRules } from "./laravel-models.ts";
import { MODIFIERS, ResourceOptions, resourceRoutes, resourceVerbs } from "./laravel-resources.ts";
import { laravelRouteUses, namedRoute } from "./named-routes.ts";
import { classNamed, methodOf, PHP_FILE } from "./syntax.ts";

const SINGLE = "get post put patch delete options any match view redirect permanentRedirect fallback";
const RESOURCES = `resource apiResource singleton apiSingleton resources apiResources softDeletableResources singletons
  apiSingletons`;

/** Reads the routes that one call adds to one group. */
class Registration {
  constructor(
    private readonly program: LinkedProgram,
    private readonly site: Site,
    private readonly group: Group,
    /** The calls that follow it in its chain. */
    private readonly modifiers: Site[],
  ) {}

  private controller(given: TracedValues | string): Code | undefined {
    const name = typeof given === "string" ? given : stringOf(given);
    if (name === undefined) return codeOf(given as TracedValues)[0];
    const { namespace } = this.group;
    // Where the provider is not in sight, the namespace is the one that applications start with.
    const names = name.startsWith("\\")
      ? [name]
      : [`${namespace}\\${name}`, name, `App\\Http\\Controllers\\${namespace}\\${name}`];
    return names
      .map((each) => classNamed(this.program, each.replace(/\\{2,}/g, "\\"), this.site.file.path))
      .find(Boolean);
  }

  private action(given: TracedValues): Code | undefined {
    const [{ code, items, entries } = {}] = given;
    if (code) return code.kind === "class" ? methodOf(code, "__invoke") : code;
    if (entries) return this.action(entries.find(([key]) => key === "uses" || key === "0")?.[1] ?? []);
    if (items)
      return items.length === 1
        ? this.action(items[0] ?? [])
        : methodOf(this.controller(items[0] ?? []), stringOf(items[1]));
    const [first = "", method] = stringOf(given)?.split("@") ?? [];
    if (method) return methodOf(this.controller(first), method);
    return methodOf(this.controller(this.group.controller), first) ?? methodOf(this.controller(first), "__invoke");
  }

  private routes(methods: string[], path: Text[], code: Code | undefined, name?: string): Detection[] {
    const { prefix, fallbacks } = this.group;
    // A prefix that is given to the route itself comes before its group's.
    const own = this.modifiers.filter(({ name }) => name === "prefix").map(({ args }) => textsOf(args[0]));
    const node = `laravel ${this.site.file.path}:${this.site.line} ${prefix.map(({ value }) => value)}`;
    const handlers: Handler[] = code ? [{ code }] : [];
    const at = placeOf(this.site.blame);
    const isNamed = name !== undefined || chainOf(this.site).some((link) => /^(name|as)$/.test(link.name));
    const fullName = isNamed ? this.group.name + (name ?? "") : undefined;
    return [
      { is: "router", kind: "group", node, prefix: own.reduce((all, step) => below(step, all), prefix), at },
      ...path.map((text): Detection => ({ is: "route", methods, path: text, handlers, on: [node], fallbacks, at })),
      ...namedRoute("laravel route", fullName, code ?? this.site.file, at),
    ];
  }

  /** Each `name` adds to the one before. A name may also come first in the chain, and is then the group's. */
  private nameOf(action: TracedValues): string | undefined {
    const given = this.modifiers.filter(({ name }) => name === "name").sort(by((call) => chainOf(call).length));
    const parts = [entryOf(action, "as"), ...given.map(({ args }) => args[0] ?? [])].filter((each) => each.length > 0);
    return parts.length > 0 ? parts.map((each) => stringOf(each) ?? HOLE).join("") : undefined;
  }

  single(path: Text): Detection[] {
    const { site } = this;
    const { name } = site;
    if (name === "view") return this.routes(["GET"], [path], undefined, this.nameOf([]));
    if (/redirect/i.test(name)) return this.routes(["ANY"], [path], undefined, this.nameOf([]));
    const methods = methodsOf(name === "match" ? arg(0, "methods")(site) : name === "fallback" ? "get" : name);
    const action = arg(name === "match" ? 2 : name === "fallback" ? 0 : 1, "action")(site);
    return this.routes(methods.length > 0 ? methods : ["ANY"], [path], this.action(action), this.nameOf(action));
  }

  resources(): Detection[] {
    const { site } = this;
    const isMany = site.name.endsWith("s");
    const options = new ResourceOptions(arg(isMany ? 1 : 2, "options")(site), this.modifiers);
    const named: [Text, TracedValues][] = isMany
      ? (site.args[0]?.[0]?.entries ?? []).map(([name, controller]) => [plain(name), controller])
      : textsOf(arg(0, "name")(site)).map((name) => [name, arg(1, "controller")(site)]);
    return named.flatMap(([name, controller]) =>
      resourceRoutes(site.name, name.value, options, resourceVerbs(this.program)).flatMap((each) =>
        this.routes(
          each.methods,
          [{ ...name, value: each.path }],
          methodOf(this.controller(controller), each.action),
          each.name,
        ),
      ),
    );
  }
}

const pathAt = (site: Site): Text[] =>
  site.name === "fallback"
    ? [plain("{fallbackPlaceholder}")]
    : textsOf(arg(site.name === "match" ? 1 : 0, "uri")(site));

const routes: Emit<SourceFile> = (file, program) => {
  const sites = callsIn(program, file, `${SINGLE} ${RESOURCES}`).filter(isOnRouter);
  const modifiers = new Map<object, Site[]>();
  for (const call of sites.length > 0 ? callsIn(program, file, MODIFIERS) : [])
    for (const link of chainOf(call).slice(1)) append(modifiers, link.key, call);
  return sites
    .flatMap((site) => site.turns())
    .flatMap((site) =>
      groupsIn(program)
        .around(site)
        .flatMap((group) => {
          const at = (seen: Site): Registration =>
            new Registration(program, seen, group, modifiers.get(site.key) ?? []);
          if (/resource|singleton/i.test(site.name)) return at(site).resources();
          return settledTexts(site, pathAt, isWhole).flatMap((settled) => at(settled.site).single(settled.text));
        }),
    );
};

/** `$this->getJson("/orders")` in a test case. */
const testRequest: Emit<Site> = (site, program) => {
  const owner = site.owner?.parent;
  const isClient = owner
    ? isFrom(owner.outsideBases, "Illuminate\\Foundation\\Testing") &&
      site.receiver.some(({ instanceOf, calls }) => instanceOf ?? calls.length > 0)
    : false;
  const hasPath = textsOf(site.args[0]).some(({ value }) => /^(\/|api\/)/.test(value));
  return isClient && hasPath ? request({ method: calledName, url: arg(0), on: () => [] })(site, program) : [];
};

export const laravel: Framework = {
  id: "laravel",
  label: "Laravel",
  docs: "https://laravel.com/docs/routing",
  uses: ["Illuminate", "laravel", "illuminate"],
  rules: [
    { id: "route", file: PHP_FILE, emit: routes },
    laravelRouteUses,
    facadeRule,
    ...modelRules,
    ...eventRules,
    {
      id: "route",
      call: "withRouting",
      from: "Illuminate\\Foundation",
      where: (site) => site.option("health").length > 0 && site.option("using").length === 0,
      emit: route({ method: "GET", path: option("health"), handler: () => [], on: atRoot }),
    },
    { id: "env", call: "env", from: "env", emit: setting(arg(0, "key")) },
    {
      id: "env",
      call: "get getOrFail",
      from: "Illuminate\\Support\\Env",
      emit: setting(arg(0, "key"), ({ name }) => name === "getOrFail"),
    },
    {
      id: "request",
      file: /Test\.php$/,
      inTests: true,
      emit: eachCall("get post put patch delete getJson postJson putJson patchJson deleteJson", testRequest),
    },
  ],
};
