import { groupBy } from "../../../model/collections.ts";
import type { Code, Site, SourceFile } from "../../../model/linked.ts";
import { type Actor, type Detection, isCode, type Node, placeOf } from "../../detections.ts";
import { access, modelTable, sql, sqlDetections } from "../../emit/data.ts";
import { queriesOn } from "../../emit/handed.ts";
import { arg, codeOf, models, option } from "../../picks.ts";
import { settledTexts, stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { doubted, edited, joined, saysSomething, type Text } from "../../text.ts";
import { annotationsOf, buildOf, lineageOf, sitesIn } from "../shared/annotations.ts";
import { perProgram, savedNames } from "../shared/memos.ts";
import { productFiles } from "../shared/searches.ts";
import { columnsOfEntity, JPA, keysElsewhere } from "./jpa-columns.ts";
import { madeBy } from "./picks.ts";
import { propertyOf } from "./properties.ts";

export const DATA = "org.springframework.data";
const SESSIONS = [...JPA, "org.hibernate"];

const entityMarks = (code: Code): Site[] => annotationsOf(code, "Entity", JPA);
const entityName = (code: Code): string => stringOf(entityMarks(code).flatMap(option("name"))) ?? code.name;

const springBuilds = savedNames("Spring builds", (program) =>
  productFiles(program, "java")
    .filter(({ imports }) => isFrom(imports, ["org.springframework.boot", DATA]))
    .map(buildOf),
);

/** Spring Boot spells names in snake case, unless it is given another strategy. */
function physicalName(name: string, file: SourceFile): string {
  const strategy = propertyOf(file, "spring.jpa.hibernate.naming.physical-strategy")?.value ?? "";
  const isSnake = springBuilds(file.program).size > 0 && !strategy.includes("Standard");
  return isSnake ? name.replace(/(?<=[a-z\d])(?=[A-Z][a-z\d])/g, "_").toLowerCase() : name;
}

function tableNames(site: Site): Text[] {
  const names = textsOf(option("name")(site)).map((text) => {
    const name = text.value.replace(/[`"]/g, "");
    const physical = physicalName(name, site.file);
    const isAsWritten = name !== text.value || physical === name.toLowerCase() || physical === name;
    return isAsWritten ? edited(text, () => name) : doubted({ ...text, value: physical }, "conventional-name");
  });
  const schemas = textsOf(option("schema")(site));
  return schemas.length > 0 && names.length > 0 ? joined([schemas, names], ".") : names;
}

const strategyOf = (entity: Code): string =>
  lineageOf(entity)
    .flatMap((each) => annotationsOf(each, "Inheritance", JPA))
    .flatMap(option("strategy"))[0]?.paths[0] ?? "";

/** With a table for each class, an abstract one has none. */
const hasNoRows = (entity: Code): boolean =>
  entity.traits.includes("abstract") && strategyOf(entity).endsWith("TABLE_PER_CLASS");

/** By default the entities of one hierarchy share the table of its root. */
function holderOf(entity: Code): Code {
  const above = entity.ancestors.filter((each) => entityMarks(each).length > 0);
  const isApart = /JOINED|TABLE_PER_CLASS/.test(strategyOf(entity));
  return (isApart ? undefined : above.at(-1)) ?? entity;
}

function entityTable(entity: Code): Detection[] {
  const holder = holderOf(entity);
  const named = annotationsOf(holder, "Table", JPA).flatMap(tableNames);
  const naming = (name: string): string => physicalName(name, holder.file);
  const elsewhere = keysElsewhere(entity, naming).flatMap(({ table, models, columns }): Detection[] =>
    table
      ? tableNames(table).map((name) => ({ is: "table", name, columns, at: placeOf(table) }))
      : [{ is: "columns", models, columns }],
  );
  return [...modelTable(entity, named, naming(entityName(holder)), columnsOfEntity(entity, naming)), ...elsewhere];
}

const entitiesByName = perProgram((program) =>
  groupBy(
    sitesIn(program, "java", "Entity", JPA).flatMap(({ decorates }) => decorates ?? []),
    entityName,
  ),
);

/** JPQL names entities, and not tables. */
export function jpqlDetections({ value, fallbacks }: Text, file: SourceFile, by: Actor): Detection[] {
  const query = value.replace(/'[^']*'/g, "''");
  const named = [
    ...query.matchAll(
      /(\bdelete\s+(?:from\s+)?|\bupdate\s+|\binto\s+|\bfrom\s+|\bjoin\s+|,\s*)(?:[a-z_]\w*\.)*([\w$]+)/gi,
    ),
  ];
  const firstSource = query.search(/\b(from|update|delete|into)\b/i);
  return named.flatMap(({ 1: word = "", 2: name = "", index }): Detection[] => {
    const all = index < firstSource ? [] : (entitiesByName(file.program).get(name) ?? []);
    const meant = all.length > 1 ? all.filter((each) => buildOf(each.file) === buildOf(file)) : all;
    const mode = /^(delete|update|into)/i.test(word) ? "writes" : "reads";
    return meant.length === 1 ? [{ is: "access", mode, table: { models: meant }, by, fallbacks }] : [];
  });
}

const jpql: Emit<Site> = (matched) =>
  settledTexts(matched, (site) => textsOf(site.args[0]), saysSomething).flatMap(({ site, text }) =>
    jpqlDetections(text, site.file, site).map((each) => ({ ...each, at: placeOf(site.blame) })),
  );

const namedQueries = perProgram((program) =>
  groupBy(sitesIn(program, "java", "NamedQuery NamedNativeQuery", SESSIONS), (site) => stringOf(site.option("name"))),
);

/** A named query does what its text says. One that isn't found at least reads the class that is asked for. */
const namedQuery: Emit<Site> = (site, program) => {
  const name = stringOf(site.args[0]);
  const [query, ...others] = (name && namedQueries(program).get(name)) || [];
  if (!query || others.length > 0) return access("reads", models(arg(1)))(site, program);
  return textsOf(query.option("query")).flatMap((text) =>
    query.name === "NamedQuery" ? jpqlDetections(text, query.file, site) : sqlDetections(text, site),
  );
};

/** The class of an object, which may be one that the session was asked for. */
const entityGiven = ({ args: [given = []] }: Site): Code[] => [
  ...codeOf(given),
  ...madeBy(given, "find getReference get load")
    .filter(({ paths }) => isFrom(paths, SESSIONS))
    .flatMap((found) => codeOf(found.args[0] ?? [])),
];

const isOnSession =
  /\.(EntityManager|Session|StatelessSession|createEntityManager|openSession|getCurrentSession)\(\)\.\w+$/;

export const isEntity = (node: Node): boolean => isCode(node) && entityMarks(node).length > 0;

const onEntities = queriesOn(isEntity);

export const jpa: Framework = {
  id: "jpa",
  label: "JPA",
  docs: "https://jakarta.ee/specifications/persistence/3.1/jakarta-persistence-spec-3.1",
  uses: SESSIONS,
  rules: [
    {
      id: "model",
      symbol: (code) => code.kind === "class" && entityMarks(code).length > 0 && !hasNoRows(code),
      emit: entityTable,
    },
    {
      id: "model",
      call: "JoinTable CollectionTable SecondaryTable",
      from: JPA,
      emit: (site) => tableNames(site).map((name) => ({ is: "table", name })),
    },
    onEntities({
      id: "read",
      call: "find getReference get load refresh",
      from: SESSIONS,
      on: isOnSession,
      mode: "reads",
      models: models(arg(0)),
    }),
    onEntities({
      id: "read",
      call: "from",
      from: JPA,
      on: /Criteria(Query|Builder)/,
      mode: "reads",
      models: models(arg(0)),
    }),
    onEntities({
      id: "write",
      call: "persist merge remove save saveOrUpdate update delete",
      from: SESSIONS,
      on: isOnSession,
      mode: "writes",
      models: entityGiven,
    }),
    {
      id: "query",
      call: "createQuery createSelectionQuery createMutationQuery",
      from: SESSIONS,
      on: isOnSession,
      emit: jpql,
    },
    { id: "query", call: "createNamedQuery", from: SESSIONS, on: isOnSession, emit: namedQuery },
    { id: "sql", call: "createNativeQuery createSQLQuery", from: SESSIONS, emit: sql(arg(0)) },
  ],
};
