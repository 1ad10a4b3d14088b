import { groupBy } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { baseNameOf } from "../../../model/paths.ts";
import { type Migration, placeOf } from "../../detections.ts";
import { arg, itemsOf, originsOf } from "../../picks.ts";
import { stringOf } from "../../read-text.ts";
import { inDependencyOrder } from "../../readers/migration-paths.ts";
import { type Framework, isFrom } from "../../rule.ts";
import { type KeyTarget, redefinition, type SchemaChange, type TableChange } from "../../table-shapes.ts";
import { flagOf } from "../shared/columns.ts";
import { entryOf, wordsOf } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { changesInText, inLineOrder } from "../shared/migrations.ts";
import { productSymbols } from "../shared/searches.ts";
import { columnOfField, isManyToMany, joinColumns, relatedBy } from "./django-fields.ts";
import { labelOfApp, userModelName } from "./django-models.ts";

const MIGRATIONS = "django.db.migrations";

/** A model as the migrations so far describe it. Operations name models and fields, and these tell what those are in SQL. */
interface ModelState {
  app: string;
  name: string;
  /** Its `db_table`. */
  named?: string;
  /** Django makes no table for a proxy, or for a model that it doesn't manage. */
  isManaged: boolean;
  fields: Map<string, Site>;
}

const tableOf = ({ app, name, named }: ModelState): string => named ?? `${app}_${name.toLowerCase()}`;

const hasJoinTable = (field: Site): boolean => isManyToMany(field) && !field.optionNames.includes("through");

const joinTableOf = (model: ModelState, name: string, field: Site): string =>
  stringOf(field.option("db_table")) ?? `${tableOf(model)}_${name}`;

type Step = [table: string, change: TableChange];

/** Runs the operations of all applications' migrations. */
class Project {
  private readonly models = new Map<string, ModelState>();

  constructor(private readonly program: LinkedProgram) {}

  private related(app: string, term: TracedValues): ModelState | undefined {
    const written = userModelName(term, this.program) ?? stringOf(term);
    const [, label = app, name] = /^(?:(\w+)\.)?(\w+)$/.exec(written?.toLowerCase() ?? "") ?? [];
    return name
      ? (this.models.get(`${label}.${name}`) ?? { app: label, name, isManaged: true, fields: new Map() })
      : undefined;
  }

  private targetOf(model: ModelState | undefined): KeyTarget | undefined {
    return model && { table: tableOf(model) };
  }

  private columnOf(model: ModelState, name: string, field: Site) {
    return columnOfField(name, field, (term) => this.targetOf(this.related(model.app, term)));
  }

  private added(model: ModelState, name: string, field: Site): Step[] {
    model.fields.set(name, field);
    const column = this.columnOf(model, name, field);
    if (column) return [[tableOf(model), { does: "add column", column }]];
    const other = this.related(model.app, relatedBy(field));
    const columns = joinColumns([model.name, this.targetOf(model)], [other?.name, this.targetOf(other)]);
    return hasJoinTable(field) ? [[joinTableOf(model, name, field), { does: "create", columns }]] : [];
  }

  private removed(model: ModelState, name: string): Step[] {
    const field = model.fields.get(name);
    model.fields.delete(name);
    if (field && hasJoinTable(field)) return [[joinTableOf(model, name, field), { does: "drop" }]];
    const column = field ? this.columnOf(model, name, field)?.name : name;
    return column ? [[tableOf(model), { does: "drop column", name: column }]] : [];
  }

  private redefined(model: ModelState, name: string, to: string, field: Site | undefined): Step[] {
    const old = model.fields.get(name) ?? field;
    if (!old || !field) return [];
    model.fields.delete(name);
    model.fields.set(to, field);
    if (hasJoinTable(old))
      return [[joinTableOf(model, name, old), { does: "rename", to: joinTableOf(model, to, field) }]];
    const [before, after] = [this.columnOf(model, name, old), this.columnOf(model, to, field)];
    const changes =
      before && after ? redefinition(before.name, { ...after, primaryKey: after.primaryKey ?? false }) : [];
    return changes.map((change) => [tableOf(model), change]);
  }

  /** The tables between a model and others are named after its own, and their columns after the two models. */
  private moved(model: ModelState, change: Partial<ModelState>): Step[] {
    const next = { ...model, ...change };
    this.models.delete(`${model.app}.${model.name.toLowerCase()}`);
    this.models.set(`${next.app}.${next.name.toLowerCase()}`, next);
    const key: TableChange = {
      does: "rename column",
      name: `${model.name.toLowerCase()}_id`,
      to: `${next.name.toLowerCase()}_id`,
    };
    const joins = [...model.fields].filter(([, field]) => hasJoinTable(field));
    return [
      [tableOf(model), { does: "rename", to: tableOf(next) }],
      ...joins.flatMap(([name, field]): Step[] => [
        [joinTableOf(model, name, field), key],
        [joinTableOf(model, name, field), { does: "rename", to: joinTableOf(next, name, field) }],
      ]),
    ];
  }

  private created(app: string, name: string, site: Site): Step[] {
    const option = (key: string): TracedValues => entryOf(arg(2, "options")(site), key);
    const isManaged = flagOf(option("proxy")) !== true && flagOf(option("managed")) !== false;
    const model: ModelState = { app, name, named: stringOf(option("db_table")), isManaged, fields: new Map() };
    this.models.set(`${app}.${name.toLowerCase()}`, model);
    // The model itself tells of any fields that a long list loses.
    const pairs = arg(1, "fields")(site).flatMap(({ keptItems = [] }) => keptItems.flat());
    const fields = pairs.flatMap(({ items: [key, value = []] = [] }) =>
      originsOf(value).flatMap((field) => this.added(model, stringOf(key) ?? "", field)),
    );
    return [[tableOf(model), { does: "create", columns: [] }], ...fields];
  }

  private stepsOf(site: Site, model: ModelState): Step[] {
    const name = stringOf(arg(1, "name", "old_name")(site)) ?? "";
    const [field] = /^(Add|Alter)Field$/.test(site.name) ? originsOf(arg(2, "field")(site)) : [];
    switch (site.name) {
      case "DeleteModel":
        return [
          ...[...model.fields.keys()].flatMap((each) => this.removed(model, each)),
          [tableOf(model), { does: "drop" }],
        ];
      case "RenameModel":
        return this.moved(model, { name: stringOf(arg(1, "new_name")(site)) ?? model.name });
      case "AlterModelTable":
        return this.moved(model, { named: stringOf(arg(1, "table")(site)) });
      case "AddField":
        return field ? this.added(model, name, field) : [];
      case "RemoveField":
        return this.removed(model, name);
      case "AlterField":
        return this.redefined(model, name, name, field);
      default:
        return this.redefined(model, name, stringOf(arg(2, "new_name")(site)) ?? name, model.fields.get(name));
    }
  }

  run(app: string, site: Site): SchemaChange[] {
    if (site.name === "RunSQL") return itemsOf(arg(0, "sql")(site)).flatMap((sql) => changesInText([sql], site));
    const keywords = site.name.endsWith("Field") ? ["model_name"] : ["name", "old_name"];
    const name = stringOf(arg(0, ...keywords)(site)) ?? "";
    const known = (): ModelState | undefined => this.models.get(`${app}.${name.toLowerCase()}`);
    const before = known();
    const steps =
      site.name === "CreateModel" ? this.created(app, name, site) : before ? this.stepsOf(site, before) : [];
    const model = known() ?? before;
    if (!model?.isManaged || isStateOnly(site)) return [];
    const isNamed = (table: string, change: TableChange): boolean =>
      ("to" in change ? change.to : table) === known()?.named;
    return steps
      .filter(([table, change]) => change.does !== "rename" || change.to !== table)
      .map(([table, change]) => ({
        ...change,
        table,
        at: placeOf(site),
        fallbacks: isNamed(table, change) ? [] : ["conventional-name"],
      }));
  }
}

function isStateOnly({ key, argumentOf }: Site): boolean {
  if (!argumentOf) return false;
  const listed = arg(argumentOf.name === "RunSQL" ? 2 : 1, "state_operations")(argumentOf);
  return originsOf(itemsOf(listed)).some((each) => each.key === key);
}

const OPERATION = /^((Create|Delete|Rename)Model|AlterModelTable|(Add|Remove|Alter|Rename)Field|RunSQL)$/;

const idsIn = (code: Code, list: string): string[] =>
  itemsOf(code.member(list)).flatMap((pair) => (pair.items ? wordsOf([pair]).join(" ") : []));

const isMigration = (code: Code): boolean => code.name === "Migration" && isFrom(code.outsideBases, MIGRATIONS);

const migrationClasses = productSymbols(
  "Django migrations",
  "python",
  (code) => /(^|\/)migrations\/[^/]+$/.test(code.file.path) && isMigration(code),
);

/** What each migration does, by its path. A squashed one repeats those that it replaces, as long as they are there. */
const migrations = perProgram((program) => {
  const all = migrationClasses(program).map((code) => {
    const { path } = code.file;
    const app = labelOfApp(path.replace(/\/?migrations\/[^/]+$/, ""), program);
    const replaces = idsIn(code, "replaces");
    return {
      code,
      app,
      id: `${app} ${baseNameOf(path).replace(/\.py$/, "")}`,
      replaces,
      after: [...idsIn(code, "dependencies"), ...replaces],
    };
  });
  const byId = groupBy(all, ({ id }) => id);
  const project = new Project(program);
  const ordered = inDependencyOrder(all, ({ after }) => after.flatMap((id) => byId.get(id) ?? []));
  return new Map(
    ordered.map(({ code, app, id, replaces }, at): [string, Migration] => {
      const operations = replaces.some((each) => byId.has(each))
        ? []
        : code.sites.filter(({ name }) => OPERATION.test(name));
      const changes = inLineOrder(operations).flatMap((site) => project.run(app, site));
      return [
        code.file.path,
        { is: "migration", form: "step", history: "\0django", id, after: [ordered[at - 1]?.id ?? ""], changes },
      ];
    }),
  );
});

export const djangoMigrations: Framework = {
  id: "django",
  label: "Django",
  docs: "https://docs.djangoproject.com/en/stable/ref/migration-operations/",
  uses: ["django.db"],
  rules: [
    {
      id: "migration",
      extends: MIGRATIONS,
      where: isMigration,
      emit: ({ file }, program) => [migrations(program).get(file.path) ?? []].flat(),
    },
  ],
};
