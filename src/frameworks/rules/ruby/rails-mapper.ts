import { groupBy, memoize } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { joinPath } from "../../../model/paths.ts";
import { type Detection, type Handler, type Node, placeOf } from "../../detections.ts";
import { codeOf, isTrue } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { edited, HOLE, isWhole, type Text } from "../../text.ts";
import { entryOf, wordsOf } from "../shared/conventions.ts";
import { perProgram, savedPaths } from "../shared/memos.ts";
import {
  actionsOf,
  below,
  isStandardAction,
  nameIn,
  nested,
  type Options,
  orElse,
  partOf,
  type RailsScope,
  resourceScope,
  routeName,
  scoped,
  segmentFor,
  variantsOf,
} from "./rails-scope.ts";
import { classNamed, isBare, isSymbol, keyword, methodOf, positional } from "./syntax.ts";

const VERB = /^(get|post|put|patch|delete|options|match)$/;
/** Concerns and drawn files may use each other without end. */
const DEPTH = new Limit(40, "nested blocks of Rails routes");
const STEPS = new Limit(50_000, "calls in the Rails routes");

const viewFiles = savedPaths("Rails view files", (path) => path.includes("app/views/"));

/** `app/views/pages/about` for `about.html.erb`. */
const templatesOf = perProgram((program) => new Set(viewFiles(program).map((path) => path.replace(/\.[^/]*$/, ""))));

/** A route that has a name, or shares one with an earlier route of another method. */
export interface NamedRoute {
  name: string;
  methods: string[];
  handlers: Handler[];
  site: Site;
}

export interface RouteSet {
  /** The folder that holds `config` and `app`. */
  root: string;
  /** The engine, where they are not the application's routes. */
  on?: Node[];
  isApi: boolean;
}

/** Reads the calls in a `routes.draw` block as Rails would run them. */
export class Mapper {
  readonly detections: Detection[] = [];
  readonly named: NamedRoute[] = [];
  private readonly concerns = new Map<string, Site>();
  private readonly openBlocks = new Set<Site["key"]>();
  private depth = 0;
  private steps = 0;

  /** The calls of a file's top level or of one symbol, by the call whose block holds them. */
  private readonly blocksOf = memoize((home: Code | SourceFile) => groupBy(home.sites, (site) => site.within?.key));

  constructor(
    private readonly program: LinkedProgram,
    private readonly set: RouteSet,
  ) {}

  readBlock(site: Site, scope: RailsScope): void {
    if (!site.block || this.openBlocks.has(site.key)) return;
    this.openBlocks.add(site.key);
    this.readAll(site.owner ?? site.file, site, scope);
    this.openBlocks.delete(site.key);
  }

  private readAll(home: Code | SourceFile, within: Site | undefined, scope: RailsScope): void {
    if (DEPTH.isPassedBy(this.depth)) return;
    this.depth++;
    for (const site of this.blocksOf(home).get(within?.key) ?? [])
      for (const turn of this.steps < STEPS.most && isBare(site) ? site.turns(within) : [site])
        if (!STEPS.isPassedBy(++this.steps)) this.read(turn, scope);
    this.depth--;
  }

  private read(site: Site, scope: RailsScope): void {
    const { name } = site;
    const options = orElse((key) => keyword(site, key), scope.shared);
    const [first = []] = positional(site);
    const [helper] = isBare(site) ? codeOf(site.callee.filter((each) => !each.guessed)) : [];
    if (!isBare(site) || site.argumentOf) {
      if (name.startsWith("each")) this.readBlock(site, scope);
    } else if (helper) this.readAll(helper, undefined, scope);
    else if (VERB.test(name)) this.match(site, scope, options);
    else if (name === "root") this.root(site, scope, options);
    else if (name === "resources" || name === "resource") this.resources(site, scope, options);
    else if (name === "member" || name === "collection" || name === "nested") this.readBlock(site, partOf(scope, name));
    else if (name === "namespace") this.namespace(site, scope, options);
    else if (name === "scope") this.scope(site, scope, options);
    else if (name === "controller") this.readBlock(site, { ...scope, controller: nameIn(first) });
    else if (name === "shallow") this.readBlock(site, { ...scope, shallow: true });
    else if (name === "with_options") this.readBlock(site, { ...scope, shared: options });
    else if (name === "concern") this.concerns.set(stringOf(first) ?? "", site);
    else if (name === "concerns") this.readConcerns(positional(site).flat(), scope);
    else if (name === "draw") this.draw(first, scope);
    else if (name === "mount") this.mount(site, scope, options);
    // Such as `constraints`, `defaults` and `authenticate`, which leave paths as they are.
    else if (!/^(direct|resolve|lambda|proc)$/.test(name)) this.readBlock(site, scope);
    // `new` is asked of `self`, and so has a receiver.
    if (name === "new" && scope.level === "resource" && !site.argumentOf) this.readBlock(site, partOf(scope, "new"));
  }

  private scope(site: Site, scope: RailsScope, options: Options): void {
    const steps = positional(site).filter((step) => step.length > 0);
    const path = steps.reduce<Text[] | undefined>((all, step) => (all ? below(all, step) : textsOf(step)), undefined);
    this.readBlock(site, scoped(scope, options, path));
  }

  private namespace(site: Site, scope: RailsScope, own: Options): void {
    const [name = []] = positional(site);
    const options = orElse(own, (key) =>
      key === "module" || (/^(path|as)$/.test(key) && !hasKeyword(site, key)) ? name : [],
    );
    const withShallow = orElse(options, (key) =>
      key === "shallow_path" ? options("path") : key === "shallow_prefix" ? options("as") : [],
    );
    this.readBlock(site, scoped(nested(scope), withShallow));
  }

  private readConcerns(names: TracedValues, scope: RailsScope): void {
    for (const name of wordsOf(names)) {
      const concern = this.concerns.get(name);
      if (concern) this.readBlock(concern, scope);
    }
  }

  private draw(name: TracedValues, scope: RailsScope): void {
    for (const { value } of textsOf(name)) {
      const file = this.program.file(joinPath(this.set.root, "config/routes", `${value}.rb`));
      if (file) this.readAll(file, undefined, scope);
    }
  }

  private mount(site: Site, scope: RailsScope, options: Options): void {
    const [first = []] = positional(site);
    const [app = first, at = options("at")] = first[0]?.items ?? [];
    const prefix = below(scope.path, at).flatMap(variantsOf);
    this.detections.push({ is: "mount", children: codeOf(app), parents: this.set.on, prefix, at: placeOf(site) });
  }

  private resources(site: Site, outer: RailsScope, options: Options): void {
    const given = positional(site).flat();
    const texts = given.flatMap((each) =>
      each.items ? wordsOf([each]).flatMap((word) => textsOf(word)) : textsOf([each]),
    );
    for (const name of texts) {
      const scope = resourceScope(outer, name.value, site.name === "resources", options);
      scope.fallbacks = [...scope.fallbacks, ...name.fallbacks];
      this.readBlock(site, scope);
      this.readConcerns(options("concerns"), scope);
      for (const { action, methods, level } of actionsOf(scope, options, this.set.isApi)) {
        const part = partOf(scope, level);
        const path = below(part.path, action === "edit" ? segmentFor(scope, action) : undefined);
        const handlers = this.action(scope, scope.controller, action);
        this.add(site, part, [...methods], path, handlers, routeName(part, action));
      }
    }
  }

  private root(site: Site, scope: RailsScope, options: Options): void {
    const { path } = scope.level === "resource" ? partOf(scope, "collection") : scope;
    const [to = options("to")] = positional(site);
    const name = routeName(scope, "", nameIn(options("as")) ?? "root");
    this.add(site, scope, ["GET"], path, this.target(scope, to, orElse(options, scope.defaults)), name);
  }

  private match(site: Site, outer: RailsScope, own: Options): void {
    const options = orElse(
      orElse(own, (key) => entryOf(own("defaults"), key)),
      outer.defaults,
    );
    const on = stringOf(own("on"));
    const scope = on === "member" || on === "collection" || on === "new" ? partOf(outer, on) : this.implied(outer);
    const verbs = site.name === "match" ? wordsOf(options("via")) : [site.name];
    const methods = verbs.length === 0 || verbs.includes("all") ? ["ANY"] : verbs.map((verb) => verb.toUpperCase());
    for (const given of positional(site)) {
      const [written = given, to = options("to")] = given[0]?.items?.length === 2 ? given[0].items : [];
      for (const text of textsOf(written)) {
        const isStandard = isSymbol(written) && isStandardAction(scope, text.value);
        const segment = isSymbol(written) ? { ...text, value: segmentFor(scope, text.value) } : text;
        const step = own("path").length > 0 ? own("path") : isStandard ? undefined : segment;
        const as = nameIn(own("as"));
        const name = as === undefined && hasKeyword(site, "as") ? undefined : routeName(scope, text.value, as);
        this.add(site, scope, methods, below(scope.path, step), this.target(scope, to, options, text.value), name);
      }
    }
  }

  /** A route directly in a resource's block is one of its members'. */
  private implied(scope: RailsScope): RailsScope {
    return scope.level === "resource" && !scope.resource?.param ? partOf(scope, "member") : nested(scope);
  }

  private target(scope: RailsScope, to: TracedValues, options: Options, path = ""): Handler[] {
    const [app] = codeOf(to);
    if (app) return [{ code: (app.kind === "class" && methodOf(app, "call")) || app }];
    const [named, given] = [nameIn(to), nameIn(options("action"))];
    const controller = nameIn(options("controller")) ?? scope.controller;
    if (named?.includes("#")) return this.action(scope, ...(named.split("#") as [string, string]));
    if (named !== undefined)
      return isSymbol(to) || !given ? this.action(scope, controller, named) : this.action(scope, named, given);
    if (given) return this.action(scope, controller, given);
    // `get "photos/search"` names both, and `get "search"` the action.
    const [, folder, last] =
      /^\/?(?:([\w/]+)\/)?(\w+)$/.exec(path.replace("(.:format)", "").replaceAll("-", "_")) ?? [];
    return this.action(scope, folder ?? controller, last);
  }

  /** An action that only renders its template has no method, and the controller answers for it. */
  private action({ module }: RailsScope, controller: string | undefined, action: string | undefined): Handler[] {
    if (!controller || !action || controller.includes(HOLE)) return [];
    const path = controller.startsWith("/") ? controller.slice(1) : joinPath(module, controller);
    const owner = classNamed(this.program, `${path}_controller`, joinPath(this.set.root, "app/controllers"));
    const hasTemplate = (): boolean =>
      templatesOf(this.program).has(joinPath(this.set.root, "app/views", path, action));
    const code = owner && (methodOf(owner, action) ?? (hasTemplate() ? owner : undefined));
    return code ? [{ code }] : [];
  }

  private add(
    site: Site,
    scope: RailsScope,
    methods: string[],
    paths: Text[],
    handlers: Handler[],
    name?: string,
  ): void {
    const { fallbacks } = scope;
    if (name) this.named.push({ name, methods, handlers, site });
    const needsFormat = isTrue(hasKeyword(site, "format") ? keyword(site, "format") : scope.defaults("format"));
    for (const given of paths) {
      const written = needsFormat
        ? edited(given, (path) => (path.includes(":format") ? path : `${path}.:format`))
        : given;
      for (const path of isWhole(written) ? variantsOf(written) : [written])
        this.detections.push({ is: "route", methods, path, handlers, on: this.set.on, at: placeOf(site), fallbacks });
    }
  }
}

/** Even as `nil`. */
const hasKeyword = (site: Site, name: string): boolean =>
  site.args.flat().some(({ entries }) => entries?.some(([key]) => key === name));
