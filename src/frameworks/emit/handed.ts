import { Limit, RoutineLimit } from "../../model/limits.ts";
import type { Code, Site, SiteInContext, SourceFile, Traced } from "../../model/linked.ts";
import { type Detection, type Node, placeOf, type TableAccess } from "../detections.ts";
import { type CallMatch, type Emit, isFrom, matches, type Rule } from "../rule.ts";
import { eachCall } from "../rules/shared/conventions.ts";

// A generic repository's query names no table: `select(self.model)`. The table belongs to the code that picked the
// instance or passed the model, and never to the shared method, whose other users would all seem to touch it.

const STEPS = new RoutineLimit(4, "calls from a query to the code that gave its model");
const USERS = new Limit(2000, "users of one query in a generic repository");

export interface TableQuery {
  /** What the site does to tables, as it is seen. Nothing where no table can be told. */
  read(site: Site): Detection[];
  /** It is known to do this to some table, so it leaves an unmatched use where that stays untold. */
  mode?: TableAccess["mode"];
}

function targetsOf(detections: Detection[]): Set<unknown> {
  const tables = detections.flatMap((each) => (each.is === "access" ? [each.table] : []));
  return new Set(
    tables.flatMap((table): unknown[] =>
      "models" in table
        ? table.models.map((model) => (typeof model === "string" ? model : model.key))
        : ["name" in table && table.name.value],
    ),
  );
}

function haveSameTargets(ours: Detection[], theirs: Detection[]): boolean {
  const [a, b] = [targetsOf(ours), targetsOf(theirs)];
  return a.size === b.size && [...a].every((each) => b.has(each));
}

/** One user of a shared query, and what the query does for it. */
interface Use {
  user: SiteInContext;
  subclass?: Code;
  found: Detection[];
}

/** These say nothing of who calls a method. */
const LANGUAGES_OWN = /^(typing|abc|functools|builtins|java\.lang|System|property|staticmethod|classmethod|Override)\b/;

/** A method that nothing here calls is the same for all instances, or else may be a framework's to call, on each subclass. */
function usesBySubclasses(method: SiteInContext, query: TableQuery): Use[] {
  const all = method.toInstances().map((user) => ({ user, subclass: user.subclass, found: query.read(user.site) }));
  // A subclass that tells nothing may be only the base of others.
  const uses = all.filter(({ subclass, found }) => !subclass || found.length > 0);
  const found = uses[0]?.found ?? [];
  if (uses.every((each) => haveSameTargets(each.found, found)))
    return [{ user: method, found: found.map((each) => (each.is === "access" ? { ...each, by: method.site } : each)) }];
  const { owner } = method.site.blame;
  const marks = [
    ...(owner?.decorators.flatMap(({ paths }) => paths.slice(0, 1)) ?? []),
    ...(owner?.parent?.outsideBases ?? []),
  ];
  const ofSubclasses = marks.some((path) => !LANGUAGES_OWN.test(path)) ? uses.filter(({ subclass }) => subclass) : [];
  return ofSubclasses.length > 0 ? ofSubclasses : [{ user: method, found: [] }];
}

function usesBehind(start: SiteInContext, query: TableQuery): Use[] {
  const uses: Use[] = [];
  let [open, count] = [[start], 0];
  for (let step = 1; open.length > 0; step++) {
    open = open.flatMap((inner) => {
      const isCut = STEPS.isPassedBy(step) || USERS.isPassedBy(count);
      const callers = isCut ? [] : inner.toCallers();
      count += callers.length;
      if (callers.length === 0) uses.push(...usesBySubclasses(inner, query));
      return callers.filter((user) => {
        const found = query.read(user.site);
        if (found.length > 0 || !user.isOpen) uses.push({ user, found });
        return found.length === 0 && user.isOpen;
      });
    });
  }
  return uses;
}

const unknownTableAccess = (site: Site, { mode }: TableQuery): Detection[] =>
  mode ? [{ is: "access", mode, table: { untold: `${site.name}({})` }, by: site, at: placeOf(site.blame) }] : [];

function givenTo({ user: { site, isPossible }, subclass, found }: Use, through: Site): Detection[] {
  return found.map((each) =>
    each.is !== "access"
      ? each
      : {
          ...each,
          ...(subclass && { by: subclass }),
          through,
          at: placeOf(subclass ?? site.blame),
          fallbacks: [...(each.fallbacks ?? []), ...(isPossible ? (["possible-link"] as const) : [])],
        },
  );
}

/** What a query does: for its own function if that can tell the table, and otherwise for each user that can. */
export function accessesOfQuery(site: Site, query: TableQuery): Detection[] {
  const alone = site.alone();
  const own = query.read(alone?.site ?? site);
  if (own.length > 0) return own;
  const merged = alone ? query.read(site) : [];
  const uses = alone?.isOpen ? usesBehind(alone, query) : [];
  const told = uses.filter(({ found }) => found.length > 0);
  if (told.length === 0) return merged.length > 0 ? merged : unknownTableAccess(site, query);
  // Where all users agree, the function is no more generic than they are.
  if (merged.length > 0 && uses.every(({ found }) => haveSameTargets(found, merged))) return merged;
  return uses.flatMap((use) => (use.found.length > 0 ? givenTo(use, site) : unknownTableAccess(use.user.site, query)));
}

/** The same for a call that only looks like a query, until some instance shows its receiver to be a model. */
export function accessesIfOnModel(site: Site, query: TableQuery): Detection[] {
  const instances = site.isThroughSelf ? (site.alone()?.toInstances() ?? []) : [];
  return instances.some((each) => query.read(each.site).length > 0) ? accessesOfQuery(site, query) : [];
}

interface QueryMatch extends CallMatch {
  id: string;
  mode: TableAccess["mode"];
  /** Whether a call that fits surely touches some table. By default any does. */
  isQuery?(site: Site): boolean;
  /** Further ways to be the library's call. */
  or?(site: Site): boolean;
}

/** A rule for a query, which follows its model through shared code. */
export function queryRule(rule: QueryMatch, read: TableQuery["read"]): Rule & { emit: Emit<SourceFile>; file: RegExp } {
  const { id, mode, call, from } = rule;
  const fits = (site: Site): boolean => matches(site, rule) || (rule.or?.(site) ?? false);
  const isOthers = ({ code, paths, guessed }: Traced): boolean =>
    !guessed && (code !== undefined || (paths.length > 0 && !isFrom(paths, from)));
  const emit: Emit<Site> = (site) => {
    if (site.owner?.test) return [];
    if (!fits(site))
      return site.callee.some(isOthers)
        ? []
        : accessesIfOnModel(site, { mode, read: (seen) => (fits(seen) ? read(seen) : []) });
    const found = accessesOfQuery(site, { read, mode: (rule.isQuery?.(site) ?? true) ? mode : undefined });
    const isGuessed = site.callee.every(({ guessed, paths }) => guessed || paths.length === 0);
    return isGuessed
      ? found.map((each) => ({ ...each, fallbacks: [...(each.fallbacks ?? []), "possible-link"] }))
      : found;
  };
  return { id, file: /./, emit: eachCall(call, emit) };
}

export interface QueryRule extends QueryMatch {
  /** The models that the call works on. */
  models(site: Site): Node[];
}

/** Makes the rules for one library's queries. `isModel` tells its models from whatever else a value may be. */
export const queriesOn =
  (isModel: (node: Node) => boolean) =>
  (rule: QueryRule): Rule =>
    queryRule(rule, (site) => {
      const models = rule.models(site).filter(isModel);
      return models.length > 0 ? [{ is: "access", mode: rule.mode, table: { models }, by: site }] : [];
    });
