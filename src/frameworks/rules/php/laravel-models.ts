import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { chainOf, codeOf, itemsOf } from "../../picks.ts";
import { type Emit, isFrom, type Rule } from "../../rule.ts";
import { eachCall, isOwnCall, passedOn, wordsOf } from "../shared/conventions.ts";
import { savedNames } from "../shared/memos.ts";
import type { Rows } from "../shared/records.ts";
import { isModel, recordsIn } from "./eloquent.ts";
import { attributesOf, classesWhere, methodNamesOf, methodOf, PHP_FILE } from "./syntax.ts";

const ELOQUENT = "Illuminate\\Database\\Eloquent";

const isScope = (method: Code): boolean =>
  /^scope[A-Z]/.test(method.name) || attributesOf(method, `${ELOQUENT}\\Attributes\\Scope`).length > 0;

/** What a call is made on. In a scope, that may be the query that it is handed. */
function rowsAt(site: Site, program: LinkedProgram): Pick<Rows, "model" | "form">[] {
  const found = recordsIn(program).receiverOf(site);
  const { owner } = site;
  if (found.length > 0 || !owner?.parent || !isScope(owner) || site.within) return found;
  const isHanded = chainOf(site)
    .at(-1)
    ?.receiver.some(({ parameterOf, paths }) => parameterOf === owner || isFrom(paths, `${ELOQUENT}\\Builder`));
  return isHanded ? [{ model: owner.parent, form: "query" }] : [];
}

const modelsOf = classesWhere("Eloquent models", isModel);

/** The names by which models' methods are called: `scopeActive` also as `active`. */
const modelMethods = savedNames("Eloquent methods", (program) => {
  const names = methodNamesOf(modelsOf(program));
  const scopes = names.map((name) => name.replace(/^scope([A-Z])/, (_, first: string) => first.toLowerCase()));
  return [...names, ...scopes];
});

/** A model and its queries answer to its scopes, and the records that a query gives have its methods. */
const modelCalls =
  (wanted: "scope" | "method"): Emit<SourceFile> =>
  (file, program) =>
    (modelMethods(program).size > 0 ? program.sitesNamed(file, modelMethods(program)) : [])
      .filter((site) => site.receiver.length > 0 && !isOwnCall(site))
      .flatMap((site) =>
        rowsAt(site, program).flatMap(({ model, form }) => {
          const own = methodOf(model, site.name);
          const scope = own && isScope(own) ? own : methodOf(model, `scope${site.name}`);
          const isNamed = site.receiver.length === 1 && site.receiver[0]?.code === model && !site.receiver[0].guessed;
          if (wanted === "scope") return passedOn(site, scope, isNamed ? [] : ["possible-link"]);
          return form === "record" && !scope ? passedOn(site, own, ["possible-link"]) : [];
        }),
      );

const TAKE_MANY = "with load loadMissing withCount loadCount withExists withOnly without";
const TAKE_ONE = `has orHas doesntHave orDoesntHave whereHas orWhereHas whereDoesntHave orWhereDoesntHave withWhereHas
  whereRelation withSum withAvg withMin withMax relationLoaded`;

/** Each relation on a path such as `author.profile:id`. */
function relationsAlong(start: Code, path: string): Code[] {
  const found: Code[] = [];
  let model: Code | undefined = start;
  for (const name of path.replace(/[: ].*/, "").split(".")) {
    const method = methodOf(model, name);
    if (!model || !method) break;
    found.push(method);
    [model] = codeOf(model.member(`$${name}`).flatMap((each) => [each, ...each.typeArguments.flat()]));
  }
  return found;
}

/** Eager loading and conditions name relations in strings. */
const namedRelations: Emit<Site> = (site, program) => {
  const given = TAKE_MANY.split(" ").includes(site.name) ? site.args.flat() : (site.args[0] ?? []);
  const keyed = given.flatMap(({ entries = [] }) =>
    entries.flatMap(([key, value]) => (/^\d/.test(key) ? wordsOf(value) : key)),
  );
  const paths = [...wordsOf(given), ...keyed];
  const rows = paths.length > 0 && !isOwnCall(site) ? rowsAt(site, program) : [];
  return rows
    .flatMap(({ model }) => paths.flatMap((path) => relationsAlong(model, path)))
    .map((target) => ({
      is: "link",
      kind: "reference",
      by: site,
      to: { target },
      name: target.name,
      fallbacks: rows.length > 1 ? ["several-values"] : [],
    }));
};

const MODEL_EVENT = /^(retrieved|(creat|updat|sav|delet|restor|forceDelet|replicat)(ing|ed)|trashed)$/;

/** A model calls its observers' methods as its records change. */
const observing = (model: Code | undefined, site: Site): Detection[] =>
  codeOf(itemsOf(site.args.flat()))
    .flatMap(({ members }) => members.filter(({ name }) => MODEL_EVENT.test(name)))
    .flatMap((target) =>
      model && isModel(model)
        ? { is: "link", kind: "call", by: model, to: { target }, name: target.name, at: placeOf(site) }
        : [],
    );

export const modelRules: Rule[] = [
  { id: "scope", file: PHP_FILE, inTests: true, emit: modelCalls("scope") },
  { id: "record-method", file: PHP_FILE, inTests: true, emit: modelCalls("method") },
  { id: "relation", file: PHP_FILE, inTests: true, emit: eachCall(`${TAKE_MANY} ${TAKE_ONE}`, namedRelations) },
  { id: "observer", file: PHP_FILE, emit: eachCall("observe", (site) => observing(codeOf(site.receiver)[0], site)) },
  {
    id: "observer",
    symbol: ({ kind }) => kind === "class",
    emit: (code) => attributesOf(code, `${ELOQUENT}\\Attributes\\ObservedBy`).flatMap((site) => observing(code, site)),
  },
];
