import type { Code, LinkedProgram, Site, TracedValues, Variable } from "../../../model/linked.ts";
import { baseNameOf, folderOf, joinPath } from "../../../model/paths.ts";
import { type Detection, isCode, type Node } from "../../detections.ts";
import { modelTable } from "../../emit/data.ts";
import { queriesOn } from "../../emit/handed.ts";
import { arg, codeOf, isTrue, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { isFrom, namesOf, type Rule } from "../../rule.ts";
import type { KeyTarget } from "../../table-shapes.ts";
import { plain } from "../../text.ts";
import { fieldsOfAll, type ModelColumn, tiedTo } from "../shared/columns.ts";
import { saved } from "../shared/memos.ts";
import { productFiles } from "../shared/searches.ts";
import { columnOfField, joinColumns, relatedBy } from "./django-fields.ts";
import { innerClass, ownValue } from "./picks.ts";

const MODEL_BASES = namesOf(`django.db.models.Model django.db.models.base.Model django.contrib.gis.db.models.Model
  django.contrib.auth.models.AbstractUser django.contrib.auth.models.AbstractBaseUser django.contrib.auth.base_user.AbstractBaseUser
  model_utils.models django_extensions.db.models mptt.models.MPTTModel polymorphic.models.PolymorphicModel`);

const isModel = (code: Code): boolean => isFrom(code.outsideBases, MODEL_BASES);

const metaOption = (model: Code, name: string): TracedValues => ownValue(innerClass(model, "Meta"), name);

const isAbstract = (model: Code): boolean => isTrue(metaOption(model, "abstract"));

/** A model and the abstract bases whose fields and `Meta` it takes over. Those above a model with a table stay there. */
function withAbstractBases(model: Code): Code[] {
  const taken = model.ancestors.filter((each) => isModel(each) && !isAbstract(each)).flatMap((each) => each.ancestors);
  return [model, ...model.ancestors.filter((each) => isAbstract(each) && !taken.includes(each))];
}

const inheritedOption = (model: Code, name: string): TracedValues =>
  withAbstractBases(model)
    .flatMap((each) => innerClass(each, "Meta") ?? [])[0]
    ?.member(name) ?? [];

/** An application goes by its folder's name, unless its `apps.py` gives a label. */
export function labelOfApp(folder: string, program: LinkedProgram): string {
  const configs = program.file(joinPath(folder, "apps.py"))?.symbols.filter(({ kind }) => kind === "class") ?? [];
  return configs.map((each) => stringOf(each.member("label"))).find(Boolean) ?? baseNameOf(folder);
}

/** A model's application is the folder that holds `models`. */
function appLabelOf(model: Code, program: LinkedProgram): string {
  const { path } = model.file;
  const folder = /^(.*)\/models\//.exec(path)?.[1] ?? folderOf(path);
  return stringOf(inheritedOption(model, "app_label")) ?? labelOfApp(folder, program);
}

const userModelSetting = saved("Django user model", (program) => {
  const settings = productFiles(program, "python").filter(({ path }) => /settings|config/.test(path));
  return settings.map((file) => stringOf(file.exported("AUTH_USER_MODEL"))).find(Boolean) ?? "auth.User";
});

/** `app.Model`, where a value stands for the model of users. */
export const userModelName = (term: TracedValues, program: LinkedProgram): string | undefined =>
  term.some(({ paths }) =>
    paths.some((path) => /^django\..*\.(AUTH_USER_MODEL|get_user_model\(\)|auth\.models\.User)$/.test(path)),
  )
    ? userModelSetting(program)
    : undefined;

/** A relation may name a model in a text. */
const labelled = (name: string): Node => `django ${name.toLowerCase()}`;

/** The name of the model that a relation leads to, and how to find its table. */
function relatedTo(model: Code, related: TracedValues): [string | undefined, KeyTarget<Node> | undefined] {
  const { program } = model.file;
  const written = userModelName(related, program) ?? stringOf(related);
  const [code] = written === "self" ? [model] : codeOf(related);
  if (code || !written) return [code?.name, code && { models: [code] }];
  const full = written.includes(".") ? written : `${appLabelOf(model, program)}.${written}`;
  return [full.split(".")[1], { models: [labelled(full)], table: full.toLowerCase().replace(".", "_") }];
}

/** A model without a key gets one: an `id`, or a link to the row of the model that it extends. */
function columnsOf(model: Code, fields: Variable[]): ModelColumn[] {
  const columns = fields.flatMap((field) =>
    originsOf(field.value).flatMap((made) => {
      const column = columnOfField(field.name, made, (related) => relatedTo(model, related)[1]);
      return column ? { ...column, ...tiedTo(field), conventional: !isFrom(made.paths, "django") } : [];
    }),
  );
  if (columns.some(({ primaryKey }) => primaryKey)) return columns;
  const parent = model.ancestors.find(hasTable);
  const key = parent
    ? { name: `${parent.name.toLowerCase()}_ptr_id`, references: { models: [parent] } }
    : { name: "id" };
  return [{ ...key, primaryKey: true, conventional: true }, ...columns];
}

const hasTable = (model: Code): boolean =>
  isModel(model) && !isTrue([...metaOption(model, "proxy"), ...metaOption(model, "abstract")]);

function tablesOf(model: Code, program: LinkedProgram): Detection[] {
  if (isAbstract(model)) return [];
  const concrete = [model, ...model.ancestors].find(hasTable);
  if (!concrete) return [];
  const named = inheritedOption(concrete, "db_table");
  const conventional = [appLabelOf(concrete, program), concrete.name.toLowerCase()].filter(Boolean).join("_");
  const fields = fieldsOfAll(withAbstractBases(model));
  const joins = fields.flatMap(({ name, value }): Detection[] =>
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
          columns: joinColumns([model.name, { models: [model] }], relatedTo(model, relatedBy(field))),
        };
      }),
  );
  const models = [model, labelled(`${appLabelOf(model, program)}.${model.name}`)];
  const own = modelTable(model, named, conventional, concrete === model ? columnsOf(model, fields) : []);
  return [...own.map((table) => ({ ...table, models })), ...joins];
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
function modelOf(term: TracedValues): Code[] {
  return term.flatMap(({ code, instanceOf, holders, paths, typeArguments }) => {
    const isRows = instanceOf || paths.some((path) => ON_MANAGER.test(`${path}.x`));
    return (
      [...(isRows ? [...holders, ...codeOf(instanceOf ? [] : (typeArguments[0] ?? []))] : []), code ?? instanceOf ?? []]
        .flat()
        .findLast(isModel) ?? []
    );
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

/** The first call on a manager, unless that is the manager of one of Django's own models. */
const isQuery = ({ paths }: Site): boolean =>
  paths.some((path) => /^django\.db\..*(\.objects|\._default_manager|Manager\(\)|QuerySet\(\))\.\w+$/.test(path));

const query = queriesOn((node) => isCode(node) && isModel(node) && !isAbstract(node));

export const modelRules: Rule[] = [
  // A migration's classes only describe what the models once were.
  { id: "model", extends: MODEL_BASES, where: ({ file }) => !file.path.includes("/migrations/"), emit: tablesOf },
  query({ id: "read", call: READS, from, on: ON_MANAGER, mode: "reads", models: subjectOf, isQuery }),
  query({
    id: "read",
    call: withAsync("get_object_or_404 get_list_or_404"),
    from: "django.shortcuts",
    mode: "reads",
    models: (site) => modelOf(arg(0, "klass")(site)),
    // A query that it is given was read where that was made.
    isQuery: (site) => arg(0, "klass")(site).every(({ paths, calls }) => paths.length + calls.length === 0),
  }),
  query({ id: "read", call: withAsync("refresh_from_db"), from, mode: "reads", models: subjectOf, isQuery }),
  query({
    id: "write",
    call: WRITES,
    from,
    where: ({ paths }) => !paths.some((path) => ON_RESULT.test(path)),
    mode: "writes",
    models: subjectOf,
    isQuery,
  }),
];
