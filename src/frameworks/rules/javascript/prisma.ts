import { groupBy, unique } from "../../../model/collections.ts";
import { Limit } from "../../../model/limits.ts";
import type { LinkedProgram, Site, TracedValues } from "../../../model/linked.ts";
import { closesAll, DOUBLE_QUOTED } from "../../../model/syntax-checks.ts";
import type { Actor, Detection, TableAccess } from "../../detections.ts";
import { sql } from "../../emit/data.ts";
import { queryRule } from "../../emit/handed.ts";
import { arg, itemsOf, memberOf, originsOf } from "../../picks.ts";
import { documentsOf } from "../../readers/document.ts";
import { type Document, type Emit, type Framework, namesOf, type Rule } from "../../rule.ts";
import { plain } from "../../text.ts";
import { perProgram, savedPaths } from "../shared/memos.ts";
import { columnsOf, type Model, modelsIn } from "./prisma-schema.ts";
import { nearest } from "./projects.ts";
import { productNamed } from "./sql.ts";

const from = "@prisma/client";
const SCHEMA = /\.prisma$/;

const checkSchema = closesAll([/\/\/.*/, /\/\*[\s\S]*?\*\//, DOUBLE_QUOTED], /\/\*|["()[\]{}]/);

const schemaFiles = savedPaths("Prisma files", (path) => SCHEMA.test(path));

const schemas = perProgram((program: LinkedProgram) => {
  const documents = schemaFiles(program).map((path) => ({ path, text: documentsOf(program).text(path, checkSchema) }));
  const providers = documents.flatMap(({ path, text }) => {
    const provider = /^\s*datasource\s+\w+\s*\{[^}]*?^\s*provider\s*=\s*"(\w+)"/m.exec(text)?.[1];
    return provider ? { path, provider } : [];
  });
  // The client spells a model with a small first letter.
  return { providers, models: groupBy(documents.flatMap(modelsIn), ({ name }) => name.toLowerCase()) };
});

const modelNamed = (name: string, file: string, program: LinkedProgram): Model | undefined =>
  nearest(schemas(program).models.get(name.toLowerCase()) ?? [], (model) => model.file, file)[0];

/** Where a query lists the relations that it also reads or writes, and what counts as doing so. */
interface Nesting {
  fieldsIn(query: TracedValues): TracedValues;
  reaches(inner: TracedValues): boolean;
}

const FETCHED: Nesting = {
  fieldsIn: (query) => memberOf(query, "include", "select"),
  reaches: (inner) => !inner.some(({ literal }) => literal === false),
};

/** `connect` is left out: which side's table holds the key that it sets is not read from the schema. */
const NESTED_WRITES = namesOf("create createMany connectOrCreate update updateMany upsert delete deleteMany");

const CHANGED: Nesting = {
  fieldsIn: (query) => itemsOf(memberOf(query, "data", "create", "update")),
  reaches: (inner) => inner.some(({ entries }) => entries?.some(([name]) => NESTED_WRITES.includes(name))),
};

const RELATIONS = new Limit(4, "nested relations in a Prisma query");

function relatedTo(model: Model, query: TracedValues, nesting: Nesting, program: LinkedProgram, depth = 0): Model[] {
  const asked = nesting.fieldsIn(query).flatMap(({ entries }) => entries ?? []);
  return asked.flatMap(([field, inner]) => {
    const type = model.fields.get(field)?.type ?? "";
    const other = modelNamed(type, model.file, program);
    if (other?.name !== type || !nesting.reaches(inner) || RELATIONS.isPassedBy(depth + 1)) return [];
    return [other, ...relatedTo(other, inner, nesting, program, depth + 1)];
  });
}

function accessesAt(mode: TableAccess["mode"], site: Site): Detection[] {
  const { program, path } = site.file;
  const names = site.paths.flatMap((each) => /(?:\)|PrismaClient)\.(\w+)\.\w+$/.exec(each)?.[1] ?? []);
  const models = unique(names).flatMap((name) => modelNamed(name, path, program) ?? []);
  const access = (mode: TableAccess["mode"], { table }: Model): Detection => ({
    is: "access",
    mode,
    table: { name: plain(table) },
    by: site,
    fallbacks: models.length > 1 ? ["several-values"] : [],
  });
  return models.flatMap((model) => {
    const nested = (mode: TableAccess["mode"], nesting: Nesting): Detection[] =>
      relatedTo(model, arg(0)(site), nesting, program).map((each) => access(mode, each));
    return [access(mode, model), ...nested("reads", FETCHED), ...nested("writes", CHANGED)];
  });
}

function query(id: string, mode: TableAccess["mode"], call: string): Rule {
  const isQuery = ({ name }: Site): boolean => /^find|Many|^upsert$/.test(name);
  const { file, emit } = queryRule({ id, call, from, mode, isQuery }, (site) => accessesAt(mode, site));
  return { id, file, emit: (source, program) => (schemas(program).models.size > 0 ? emit(source, program) : []) };
}

const tablesIn: Emit<Document> = (document, program) =>
  modelsIn(document).map((model) => {
    const related = (name: string): Model | undefined =>
      [modelNamed(name, model.file, program)].find((each) => each?.name === name);
    const { table, file, line } = model;
    return { is: "table", name: plain(table), columns: columnsOf(model, related), at: { file, line } };
  });

function connection(by: Actor & { file: { path: string } }, program: LinkedProgram): Detection[] {
  const product = productNamed(nearest(schemas(program).providers, ({ path }) => path, by.file.path)[0]?.provider);
  return product ? [{ is: "store", product, by }] : [];
}

/** The text itself, or that of the `Prisma.sql` around it. */
const rawText = (site: Site): TracedValues =>
  originsOf(arg(0)(site)).find(({ name }) => name === "sql" || name === "raw")?.args[0] ?? arg(0)(site);

export const prisma: Framework = {
  id: "prisma",
  label: "Prisma",
  docs: "https://www.prisma.io/docs/orm/prisma-client/queries/relation-queries",
  callbacks: "$transaction",
  rules: [
    { id: "model", document: SCHEMA, check: checkSchema, emit: tablesIn },
    { id: "connect", call: "PrismaClient", from, emit: connection },
    { id: "connect", extends: `${from}.PrismaClient`, emit: connection },
    query("read", "reads", "findMany findFirst findFirstOrThrow findUnique findUniqueOrThrow count aggregate groupBy"),
    query(
      "write",
      "writes",
      "create createMany createManyAndReturn update updateMany updateManyAndReturn upsert delete deleteMany",
    ),
    { id: "sql", call: "$queryRaw $executeRaw $queryRawUnsafe $executeRawUnsafe", from, emit: sql(rawText) },
  ],
};
