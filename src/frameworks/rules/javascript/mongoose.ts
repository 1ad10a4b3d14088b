import type { Code, Site, TracedValues } from "../../../model/linked.ts";
import { type Detection, isCode, type Node } from "../../detections.ts";
import { store } from "../../emit/data.ts";
import { queriesOn } from "../../emit/handed.ts";
import { pluralize } from "../../names.ts";
import { arg, chainOf, codeOf, itemsOf, memberOf, modelsOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import type { Framework } from "../../rule.ts";
import { doubted, edited, isWhole, type Text } from "../../text.ts";
import { fieldsOfAll, flagOf, type ModelColumn, tiedTo, typeNamedBy } from "../shared/columns.ts";
import { entryOf } from "../shared/conventions.ts";
import { declaredType } from "./typeorm-columns.ts";

const from = ["mongoose", "@nestjs/mongoose"];

/** `mongoose.model("User")` and `mongoose.models.User` find a model by its name. */
const registered = (name: string | undefined): Node[] => (name ? [`mongoose ${name}`] : []);

/** Where Mongoose parts from Rails: a final `s` mostly stays, as does a digit, and Latin plurals get an `s` too. */
function pluralOf(name: string): string {
  if (/^(status|media)$|[^a-z]$|(?<!s|si|bu|alia|statu|viru|axi|testi)s$/.test(name)) return name;
  if (/(x|ss|status|virus)$/.test(name)) return `${name}es`;
  return /[ti]a$/.test(name) ? `${name}s` : pluralize(name);
}

/** A collection is named outright, or else after its model: in small letters, and plural. */
function collectionOf(model: Text[], ...given: TracedValues[]): Text[] {
  const plural = (text: Text): Text =>
    isWhole(text)
      ? doubted(
          edited(text, (name) => pluralOf(name.toLowerCase())),
          "conventional-name",
        )
      : text;
  return given.map((each) => textsOf(each)).find((texts) => texts.length > 0) ?? model.map(plural);
}

const collectionIn = (options: TracedValues | undefined): TracedValues =>
  memberOf(options?.filter(({ entries }) => entries) ?? [], "collection");

/** A path of a schema, which is given as a type, as options, or as a list of either. */
function pathOf(name: string, given: TracedValues): ModelColumn {
  const options = itemsOf(given);
  const typed = entryOf(options, "type").length > 0 ? entryOf(options, "type") : options;
  const type = typed.some(({ entries }) => entries) ? "Object" : typeNamedBy(itemsOf(typed));
  const ref = [...entryOf(options, "ref"), ...entryOf(itemsOf(typed), "ref")];
  const required = entryOf(options, "required");
  return {
    name,
    type: type && [...given, ...typed].some(({ items }) => items) ? `${type}[]` : type,
    nullable: required.length === 0 || flagOf(required) === false,
    references: ref.length > 0 ? { models: [...registered(stringOf(ref)), ...codeOf(ref)] } : undefined,
  };
}

const ID: ModelColumn = { name: "_id", primaryKey: true };

const pathsOfSchema = (made: Site[]): ModelColumn[] => [
  ID,
  ...made
    .flatMap(({ args }) => args[0] ?? [])
    .flatMap(({ entries = [] }) => entries.map(([name, given]) => pathOf(name, given))),
];

const pathsOfClass = (code: Code): ModelColumn[] => [
  ID,
  ...fieldsOfAll([code, ...code.ancestors]).flatMap((field) =>
    field.decorators
      .filter(({ name }) => name === "Prop")
      .map(({ args }) => pathOf(field.name, args[0] ?? []))
      .map((path) => ({ ...path, type: declaredType(field) ?? path.type, ...tiedTo(field) })),
  ),
];

function model(site: Site): Detection[] {
  const [name, schema = [], collection = []] = site.args;
  const code = site.owner?.kind === "constant" ? site.owner : undefined;
  const options = originsOf(schema).flatMap(({ args }) => collectionIn(args[1]));
  return collectionOf(textsOf(name), collection, options).map((text) => ({
    is: "table",
    name: text,
    models: [site, ...registered(stringOf(name))],
    code,
    columns: pathsOfSchema(originsOf(schema)),
  }));
}

/** A class with `@Schema` may be a part of another's documents. Only `forFeature` gives it a collection. */
const features = (site: Site): Detection[] =>
  itemsOf(arg(0)(site)).flatMap((feature) => {
    const made = originsOf(feature.member("schema"));
    const [code] = made.flatMap((call) => (call.name === "createForClass" ? codeOf(arg(0)(call)) : []));
    const name = stringOf(feature.member("name")) ?? code?.name;
    const decorated = code?.decorators.flatMap((each) => (each.name === "Schema" ? collectionIn(each.args[0]) : []));
    const options = decorated ?? made.flatMap(({ args }) => collectionIn(args[1]));
    return collectionOf(textsOf(name), collectionIn([feature]), options).map(
      (text): Detection => ({
        is: "table",
        name: text,
        models: [...(code ? [code] : []), ...registered(name)],
        code,
        columns: code ? pathsOfClass(code) : pathsOfSchema(made),
      }),
    );
  });

/** The model that a call is on, or that made or found the document that it is on. */
function modelOf(site: Site): Node[] {
  const chain = chainOf(site);
  const values = [...chain.flatMap(({ receiver }) => receiver), ...(chain.at(-1)?.callee ?? [])];
  const calls = [...chain, ...originsOf(values)].filter(({ name }) => name === "model" || name === "InjectModel");
  return [
    ...calls.flatMap((call) => [call, ...registered(stringOf(call.args[0]))]),
    ...site.paths.flatMap((path) => registered(/\.models\.(\w+)/.exec(path)?.[1])),
    ...modelsOf(values.flatMap(({ typeArguments }) => typeArguments.flat())),
  ];
}

const ON_MODEL = /((model|Model)\(\)|\.models\.\w+)\.\w+$/;

const query = queriesOn((node) => !isCode(node) || node.decorators.some(({ name }) => name === "Schema"));

const isQuery = ({ paths }: Site): boolean => paths.some((path) => ON_MODEL.test(path));

export const mongoose: Framework = {
  id: "mongoose",
  label: "Mongoose",
  docs: "https://mongoosejs.com/docs/models.html",
  uses: from,
  rules: [
    { id: "model", call: "model", from, where: (site) => site.args.length > 1, emit: model },
    { id: "model", call: "forFeature", from, emit: features },
    { id: "connect", call: "connect createConnection forRoot forRootAsync", from, emit: store("MongoDB") },
    query({
      id: "read",
      call: "find findOne findById count countDocuments estimatedDocumentCount exists distinct aggregate where",
      from,
      on: ON_MODEL,
      mode: "reads",
      models: modelOf,
      isQuery,
    }),
    query({
      id: "write",
      call: `create insertOne insertMany update updateMany replaceOne deleteMany bulkWrite bulkSave findByIdAndUpdate
        findByIdAndDelete findByIdAndRemove findOneAndUpdate findOneAndDelete findOneAndRemove findOneAndReplace`,
      from,
      on: ON_MODEL,
      mode: "writes",
      models: modelOf,
      isQuery,
    }),
    // Documents have these too.
    query({
      id: "write",
      call: "save remove updateOne deleteOne",
      from,
      on: /\)\.\w+$|\.models\.\w+\.\w+$/,
      mode: "writes",
      models: modelOf,
      isQuery,
    }),
  ],
};
