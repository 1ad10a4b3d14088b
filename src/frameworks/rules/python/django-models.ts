import type { Code, LinkedProgram, Site, Term } from "../../../model/linked.ts";
import { baseNameOf, folderOf, joinPath } from "../../../model/paths.ts";
import { access, modelTable } from "../../emit/data.ts";
import { arg, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom, namesOf, type Rule } from "../../rule.ts";
import type { Sighting } from "../../sightings.ts";
import { plain } from "../../text.ts";
import { innerClass, isTrue, ownValue } from "./picks.ts";

const MODEL_BASES = namesOf(`django.db.models.Model django.db.models.base.Model django.contrib.gis.db.models.Model
  django.contrib.auth.models.AbstractUser django.contrib.auth.models.AbstractBaseUser django.contrib.auth.base_user.AbstractBaseUser
  model_utils.models django_extensions.db.models mptt.models.MPTTModel polymorphic.models.PolymorphicModel`);

const isModel = (code: Code): boolean => isFrom(code.outsideBases, MODEL_BASES);

const metaOption = (model: Code, name: string): Term => ownValue(innerClass(model, "Meta"), name);

const isAbstract = (model: Code): boolean => isTrue(metaOption(model, "abstract"));

/** A model and the abstract bases whose fields and `Meta` it takes over. Those above a model with a table stay there. */
function withAbstractBases(model: Code): Code[] {
  const taken = model.ancestors.filter((each) => isModel(each) && !isAbstract(each)).flatMap((each) => each.ancestors);
  return [model, ...model.ancestors.filter((each) => isAbstract(each) && !taken.includes(each))];
}

const inheritedOption = (model: Code, name: string): Term =>
  withAbstractBases(model)
    .flatMap((each) => innerClass(each, "Meta") ?? [])[0]
    ?.member(name) ?? [];

/** An application is the folder that holds `models`, and goes by that folder's name unless its `apps.py` gives a label. */
function appLabelOf(model: Code, program: LinkedProgram): string {
  const { path } = model.file;
  const folder = /^(.*)\/models\//.exec(path)?.[1] ?? folderOf(path);
  const configs = program.file(joinPath(folder, "apps.py"))?.symbols.filter(({ kind }) => kind === "class") ?? [];
  const labels = [inheritedOption(model, "app_label"), ...configs.map((each) => each.member("label"))];
  return labels.map(stringOf).find(Boolean) ?? baseNameOf(folder);
}

function tablesOf(model: Code, program: LinkedProgram): Sighting[] {
  if (isAbstract(model)) return [];
  const hasTable = (each: Code): boolean =>
    isModel(each) && !isTrue([...metaOption(each, "proxy"), ...metaOption(each, "abstract")]);
  const concrete = [model, ...model.ancestors].find(hasTable);
  if (!concrete) return [];
  const named = inheritedOption(concrete, "db_table");
  const conventional = [appLabelOf(concrete, program), concrete.name.toLowerCase()].filter(Boolean).join("_");
  const fields = withAbstractBases(model).flatMap((each) => each.fields);
  const joins = fields
    .filter((field) => fields.find(({ name }) => name === field.name) === field)
    .flatMap(({ name, value }): Sighting[] =>
      originsOf(value)
        .filter(
          (field) =>
            field.name === "ManyToManyField" && isFrom(field.paths, "django") && !field.optionNames.includes("through"),
        )
        .map((field) => {
          const given = stringOf(field.option("db_table"));
          return {
            is: "table",
            name: given ? plain(given) : plain(`${stringOf(named) ?? conventional}_${name}`, "conventional-name"),
          };
        }),
    );
  return [...modelTable(model, named, conventional), ...joins];
}

const withAsync = (names: string): string => `${names} ${names.replace(/\b(?=\w)/g, "a")}`;

const READS = `all filter exclude values values_list order_by select_related prefetch_related annotate select_for_update raw only defer distinct alias dates datetimes extra ${withAsync("get first last latest earliest count exists contains aggregate in_bulk iterator get_or_create update_or_create")}`;
const WRITES = withAsync(
  "create bulk_create bulk_update get_or_create update_or_create update delete save create_user create_superuser",
);

const QUERIES = namesOf(
  `${READS} ${withAsync("create")} using none reverse union intersection difference get_queryset`,
).join("|");

/** A manager and the queries after it. An attribute or another call on the way leads away from its rows. */
const ON_MANAGER = new RegExp(
  String.raw`(\.(objects|_default_manager)|(Manager|QuerySet|as_manager)(\(\))?|\.get_object_or_404\(\))(\.(${QUERIES})\(\))*\.\w+$`,
);

/** These give one row or a dict, whose `update` is no query. */
const ON_RESULT = /\.a?(get|first|last|latest|earliest|aggregate|in_bulk)\(\)\.update$/;

/** The model whose rows a value is, or manages. */
function modelOf(term: Term): Code[] {
  return term.flatMap(({ code, instanceOf, holders, paths }) => {
    const isRows = instanceOf || paths.some((path) => ON_MANAGER.test(`${path}.x`));
    return [...(isRows ? holders : []), code ?? instanceOf ?? []].flat().findLast(isModel) ?? [];
  });
}

function subjectOf(site: Site): Code[] {
  const { receiver, owner, paths } = site;
  const [fetched] = originsOf(receiver);
  if (fetched?.name === "get_object_or_404" && paths.some((path) => ON_MANAGER.test(path)))
    return modelOf(arg(0, "klass")(fetched));
  // `super().save()`, in a model's own `save`.
  const isOnSuper = owner?.name === site.name && receiver.every((each) => each.paths.length === 0 && !each.instanceOf);
  return isOnSuper && owner.parent ? [owner.parent] : modelOf(receiver);
}

const from = ["django", ...MODEL_BASES];

export const modelRules: Rule[] = [
  // A migration's classes only describe what the models once were.
  { id: "model", extends: MODEL_BASES, where: ({ file }) => !file.path.includes("/migrations/"), emit: tablesOf },
  { id: "read", call: READS, from, on: ON_MANAGER, emit: access("reads", subjectOf) },
  {
    id: "read",
    call: withAsync("get_object_or_404 get_list_or_404"),
    from: "django.shortcuts",
    emit: access("reads", (site) => modelOf(arg(0, "klass")(site))),
  },
  { id: "read", call: withAsync("refresh_from_db"), from, emit: access("reads", subjectOf) },
  {
    id: "write",
    call: WRITES,
    from,
    where: ({ paths }) => !paths.some((path) => ON_RESULT.test(path)),
    emit: access("writes", subjectOf),
  },
];
