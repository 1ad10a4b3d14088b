import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, isCode, isSite, type Node, placeOf } from "../../detections.ts";
import { modelTable, sql } from "../../emit/data.ts";
import { queriesOn } from "../../emit/handed.ts";
import { snakeCase } from "../../names.ts";
import { arg, chainOf, codeOf, either, itemsOf, memberOf, modelsOf, originsOf, property } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { edited, plain } from "../../text.ts";
import type { ModelColumn } from "../shared/columns.ts";
import { entryOf } from "../shared/conventions.ts";
import { storeNamed } from "./sql.ts";
import { classGivenBy, columnsOfEntity, columnsOfSchema, decoratorIn, optionOf, TYPEORM } from "./typeorm-columns.ts";

const from = TYPEORM;

const NAMES_ENTITY = /^(get(Tree|Mongo)?Repository|InjectRepository|from|into|(left|inner)Join(AndSelect)?)$/;
const ON_MANAGER = /(manager|Manager\(\)|transaction\(…\)|(DataSource|Connection)\(\)|createQueryBuilder\(\))\.\w+$/;

const entitiesIn = (term: TracedValues): Node[] => [...codeOf(itemsOf(term)), ...originsOf(term)];

/** The entities that a call works on: those of its repository, or else those that it or its chain is given. */
const entitiesOf = (site: Site): Node[] =>
  chainOf(site).flatMap((call) => {
    const isGiven = NAMES_ENTITY.test(call.name) || call.paths.some((path) => ON_MANAGER.test(path));
    const types = call.receiver.flatMap(({ typeArguments, holders }) => [
      ...typeArguments,
      ...holders.flatMap((holder) => holder.baseTypeArguments),
    ]);
    const owners = [...call.receiver.flatMap(({ holders }) => holders), ...codeOf(call.receiver)];
    return [
      ...(isGiven ? entitiesIn(arg(0)(call)) : []),
      ...modelsOf(types.flat()),
      ...owners,
      ...owners.flatMap((owner) => modelsOf(owner.baseTypeArguments.flat())),
    ];
  });

function entity(site: Site): Detection[] {
  const { decorates: code } = site;
  if (!code) return [];
  const schema = stringOf(
    memberOf(
      site.args.flat().filter(({ entries }) => entries),
      "schema",
    ),
  );
  const [named, conventional] = [textsOf(nameIn(site)), snakeCase(code.name)];
  const inSchema = (name: string): string => (schema && schema !== "public" ? `${schema}.${name}` : name);
  return [
    ...modelTable(
      code,
      named.map((text) => edited(text, inSchema)),
      inSchema(conventional),
      columnsOfEntity(code),
    ),
    ...joinTables(code),
  ];
}

const nameIn = (site: Site | undefined): TracedValues =>
  (site?.args[0] ?? []).flatMap((each) => (each.entries ? each.member("name") : each));

const tableOf = (code: Code): string => stringOf(nameIn(decoratorIn(code.decorators, "Entity"))) ?? code.name;

/** Unless it is named, a relation's own table goes by its owner's table, its property and the other side's table. */
const joinTables = (code: Code): Detection[] =>
  code.fields.flatMap(({ name, decorators }): Detection[] => {
    const site = decoratorIn(decorators, "JoinTable");
    if (!site) return [];
    const others = classGivenBy(decoratorIn(decorators, "ManyToMany")?.args[0]);
    const conventional = others.map((other) =>
      plain(snakeCase(`${tableOf(code)}_${name}_${tableOf(other)}`), "conventional-name"),
    );
    const [table] = [...textsOf(nameIn(site)), ...conventional];
    const key = (option: string, model: Code): ModelColumn => {
      const named = stringOf(entryOf(itemsOf([...optionOf(site, option), ...optionOf(site, `${option}s`)]), "name"));
      return {
        name: named ?? `${tableOf(model).replace(/^./, (first) => first.toLowerCase())}Id`,
        conventional: !named,
        primaryKey: true,
        references: { models: [model] },
      };
    };
    const columns = [key("joinColumn", code), ...others.map((other) => key("inverseJoinColumn", other))];
    return table ? [{ is: "table", name: table, columns, at: placeOf(site) }] : [];
  });

function entitySchema(site: Site): Detection[] {
  const name = stringOf(property(arg(0), "name")(site));
  const conventional = name ? [plain(snakeCase(name), "conventional-name")] : [];
  const [table] = [...textsOf(property(arg(0), "tableName")(site)), ...conventional];
  const code = site.owner?.kind === "constant" ? site.owner : undefined;
  return table ? [{ is: "table", name: table, models: [site], code, columns: columnsOfSchema(arg(0)(site)) }] : [];
}

/** What a repository or a manager gives is data, and its methods are not theirs. */
const on = /^(?!.*\.(find\w*|getMany|getOne|save|create|query)\(\))/;

const query = queriesOn((node) =>
  isCode(node) ? !!decoratorIn(node.decorators, /^(View)?Entity$/) : isSite(node) && node.name === "EntitySchema",
);

const isQuery = ({ paths }: Site): boolean =>
  paths.some((path) => /(Repository|Manager|\.manager)(\(\))?\.\w+$/.test(path));

const fromFactory = (site: Site): TracedValues =>
  codeOf(property(arg(0), "useFactory")(site)).flatMap(({ returned }) =>
    returned.flatMap((each) => each.member("type")),
  );

export const typeorm: Framework = {
  id: "typeorm",
  label: "TypeORM",
  docs: "https://typeorm.io/docs/working-with-entity-manager/repository-api",
  uses: from,
  callbacks: "transaction",
  rules: [
    { id: "model", call: "Entity ViewEntity", from, emit: entity },
    { id: "model", call: "EntitySchema", from, emit: entitySchema },
    {
      id: "connect",
      call: "DataSource createConnection forRoot forRootAsync",
      from,
      emit: storeNamed(either(property(arg(0), "type"), fromFactory)),
    },
    query({
      id: "read",
      call: `find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount findAndCountBy findByIds count countBy
        exists existsBy exist sum average minimum maximum preload getOne getOneOrFail getMany getManyAndCount getCount
        getExists getRawOne getRawMany getRawAndEntities`,
      from,
      on,
      mode: "reads",
      models: entitiesOf,
      isQuery,
    }),
    query({
      id: "write",
      call: "save insert update upsert delete remove softDelete softRemove restore recover increment decrement clear into",
      from,
      on,
      mode: "writes",
      models: entitiesOf,
      isQuery,
    }),
    query({
      id: "write",
      call: "execute",
      from,
      where: (site) => chainOf(site).some(({ name }) => /^(delete|softDelete)$/.test(name)),
      mode: "writes",
      models: entitiesOf,
      isQuery,
    }),
    // A migration's statements are history: they also name tables that are long gone.
    { id: "sql", call: "query", from, where: (site) => !isMigration(site), emit: sql(arg(0)) },
  ],
};

const isMigration = ({ owner }: Site): boolean =>
  owner?.parent?.outsideBases.includes("typeorm.MigrationInterface") ?? false;
